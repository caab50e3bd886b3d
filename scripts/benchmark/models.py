"""Writes the benchmark's model, a ball of radius 1, into the current folder in each format: models.py big|huge"""

import sys

import numpy as np
import trimesh


def ball(side):
    """Vertices and quads; twice side squared triangles."""
    latitude, longitude = np.meshgrid(np.linspace(-np.pi / 2, np.pi / 2, side + 1), np.linspace(0, 2 * np.pi, side + 1))
    vertices = np.stack(
        [np.cos(latitude) * np.sin(longitude), np.sin(latitude), np.cos(latitude) * np.cos(longitude)], -1
    )
    index = np.arange((side + 1) ** 2).reshape(side + 1, -1)
    quads = np.stack([index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]], -1)
    return vertices.reshape(-1, 3), quads.reshape(-1, 4)


def write_obj(path, vertices, faces):
    with open(path, "w") as file:
        for rows, line in ((vertices, "v %.6f %.6f %.6f\n"), (faces + 1, "f" + " %d" * faces.shape[1] + "\n")):
            for block in np.array_split(rows, 100):
                file.write(line * len(block) % tuple(block.ravel().tolist()))


trimesh.creation.box().export("cube.obj")
name = sys.argv[1]
vertices, quads = ball({"big": 807, "huge": 2552}[name])
triangles = quads[:, [(0, 1, 2), (0, 2, 3)]].reshape(-1, 3)
for suffix in ("stl", "ply", "glb"):
    trimesh.Trimesh(vertices, triangles, process=False).export(f"{name}.{suffix}")
write_obj(f"{name}.obj", vertices, triangles)
write_obj(f"{name}-quads.obj", vertices, quads)
