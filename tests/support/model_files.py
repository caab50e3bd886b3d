"""Small model files, made here so that each byte of them is known."""

import base64
import json
import struct
from pathlib import Path

import numpy as np

import frustumlab as fl

SQUARE = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], "<f4")
TRIANGLES = SQUARE[[(0, 1, 2), (0, 2, 3)],]

OBJ = "# carré\no carré\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n"
PLY = """ply
format ascii 1.0
comment carré
element vertex 4
property float x
property float y
property float z
element face 2
property list uchar int vertex_indices
end_header
0 0 0
1 0 0
1 1 0
0 1 0
3 0 1 2
3 0 2 3
"""
STL = "".join(
    "solid carré\nfacet normal 0 0 1\nouter loop\n"
    + "".join(f"vertex {x} {y} {z}\n" for x, y, z in triangle)
    + "endloop\nendfacet\nendsolid carré\n"
    for triangle in TRIANGLES
)


def binary_stl(header=b"", count=2):
    records = b"".join(bytes(12) + triangle.tobytes() + bytes(2) for triangle in TRIANGLES)
    return header.ljust(80) + struct.pack("<I", count) + records


def binary_ply(order="<", faces=((0, 1, 2), (0, 2, 3))):
    """With a colour and an extra property on each vertex, and an extra one after each face's list."""
    header = f"""ply
format binary_{"little" if order == "<" else "big"}_endian 1.0
element vertex 4
property double x
property double y
property double z
property float quality
property uchar red
property uchar green
property uchar blue
element face {len(faces)}
property list uchar ushort vertex_index
property int flags
end_header
"""
    vertices = b"".join(struct.pack(f"{order}3df3B", *corner, 0.5, 10, 20, 30) for corner in SQUARE)
    lists = b"".join(struct.pack(f"{order}B{len(face)}Hi", len(face), *face, 7) for face in faces)
    return header.encode() + vertices + lists


BUFFER = SQUARE.tobytes() + np.array([0, 1, 2, 0, 2, 3], "<u2").tobytes()


def gltf_document(data=BUFFER, **changes):
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "name": "carré"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
        "buffers": [
            {"byteLength": len(data), "uri": f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"}
        ],
    } | changes


def gltf(data=BUFFER, **changes):
    return json.dumps(gltf_document(data, **changes), indent=1, ensure_ascii=False)


def draco_gltf(data, attributes):
    extension = {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": attributes}}
    accessors = {name: index for index, name in enumerate(attributes)}
    return gltf(
        data,
        extensionsRequired=list(extension),
        nodes=[{"mesh": 0, "translation": [5, 0, 0]}],
        meshes=[{"primitives": [{"attributes": accessors, "indices": 2, "extensions": extension}]}],
        accessors=[
            {"componentType": 5126, "count": 42, "type": "VEC3"},
            {"componentType": 5121, "count": 42, "type": "VEC3", "normalized": True},
            {"componentType": 5123, "count": 240, "type": "SCALAR"},
        ],
        bufferViews=[{"buffer": 0, "byteLength": len(data)}],
    )


def glb():
    text = json.dumps(gltf_document(buffers=[{"byteLength": len(BUFFER)}])).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(BUFFER), b"BIN\0") + BUFFER
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


VERTICES = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
POSITIONS = {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}


def load_content(suffix, content):
    """The mesh in a file that has this suffix and this text or these bytes."""
    path = Path(f"mon modèle.{suffix}")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return fl.load_mesh(path)


def unindexed(mode):
    return [{"primitives": [{"attributes": {"POSITION": 0}, "mode": mode}]}]


def areas(triangles):
    """Signed, as seen from +z."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])[:, 2] / 2
