"""Binary PLY, for saving a mesh that was made from arrays."""

import numpy as np

from frustumlab.geometry.linalg import Array
from frustumlab.geometry.mesh import Mesh


def ply_bytes(mesh: Mesh) -> bytes:
    header, body = ["ply", "format binary_little_endian 1.0"], []

    def add(name: str, properties: list[str], parts: list[Array], colors: Array | None) -> None:
        if colors is not None:
            properties, parts = [*properties, "uchar red", "uchar green", "uchar blue"], [*parts, colors]
        header.extend([f"element {name} {len(parts[0])}", *(f"property {item}" for item in properties)])
        body.append(np.hstack([part.view(np.uint8) for part in parts]).tobytes())

    add("vertex", ["float x", "float y", "float z"], [mesh.vertices.astype("<f4")], mesh.vertex_colors)
    threes = np.full((len(mesh.faces), 1), 3, np.uint8)
    add("face", ["list uchar int vertex_indices"], [threes, mesh.faces.astype("<i4")], mesh.face_colors)
    return "\n".join([*header, "end_header\n"]).encode() + b"".join(body)
