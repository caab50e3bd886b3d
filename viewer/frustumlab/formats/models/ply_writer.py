"""Binary PLY, for saving a mesh that was made from arrays."""

import numpy as np

from frustumlab.geometry.arrays import Colors, Table
from frustumlab.geometry.mesh import Mesh


def ply_bytes(mesh: Mesh) -> bytes:
    header = ["ply", "format binary_little_endian 1.0"]
    body = []

    def add_element(name: str, properties: list[str], columns: list[Table], colors: Colors | None) -> None:
        if colors is not None:
            properties = [*properties, "uchar red", "uchar green", "uchar blue"]
            columns = [*columns, colors]
        header.extend([f"element {name} {len(columns[0])}", *(f"property {item}" for item in properties)])
        body.append(np.hstack([column.view(np.uint8) for column in columns]).tobytes())

    add_element("vertex", ["float x", "float y", "float z"], [mesh.vertices.astype("<f4")], mesh.vertex_colors)
    corner_counts = np.full((len(mesh.faces), 1), 3, np.uint8)
    face_properties = ["list uchar int vertex_indices"]
    face_columns: list[Table] = [corner_counts, mesh.faces.astype("<i4")]
    if mesh.double_sided is not None:
        face_properties.append("uchar double_sided")  # our own; other programs pass over it
        face_columns.append(mesh.double_sided[:, None])
    add_element("face", face_properties, face_columns, mesh.face_colors)
    return "\n".join([*header, "end_header\n"]).encode() + b"".join(body)
