"""Writes a binary COLMAP model of N cameras that circle a hill of 400 N points into `dataset-N`: dataset.py N"""

import struct
import sys
from pathlib import Path

import numpy as np
import pycolmap

CAMERAS = int(sys.argv[1])
POINTS, TRACK_LENGTH = 400 * CAMERAS, 4
FOCAL, WIDTH, HEIGHT = 1200.0, 1600, 1200
POINT = [("id", "<i8"), ("position", "<f8", 3), ("color", "u1", 3), ("error", "<f8"), ("length", "<u8")]
SIGHTING = [("pixel", "<f8", 2), ("point_id", "<i8")]

ground = np.random.default_rng(0).uniform(-50, 50, (POINTS, 2))
heights = 25 * np.exp(-(ground**2).sum(axis=1) / 600)
points = np.zeros(POINTS, [*POINT, ("track", "<u4", (TRACK_LENGTH, 2))])
points["id"], points["length"] = np.arange(POINTS), TRACK_LENGTH
points["position"] = np.column_stack([ground, heights])
points["color"] = (60, 130, 70) + heights[:, None] * (7, 4, 6)
seen = np.arange(POINTS * TRACK_LENGTH).reshape(CAMERAS, -1) % POINTS  # each camera's points
points["track"] = np.stack(np.indices(seen.shape), axis=-1).reshape(TRACK_LENGTH, POINTS, 2).swapaxes(0, 1)

folder = Path(f"dataset-{CAMERAS}")
folder.mkdir(exist_ok=True)
lens = struct.pack("<QIiQQ3d", 1, 1, 0, WIDTH, HEIGHT, FOCAL, WIDTH / 2, HEIGHT / 2)
(folder / "cameras.bin").write_bytes(lens)
(folder / "points3D.bin").write_bytes(struct.pack("<Q", POINTS) + points.tobytes())
with open(folder / "images.bin", "wb") as file:
    file.write(struct.pack("<Q", CAMERAS))
    for index, ids in enumerate(seen):
        turn = 2 * np.pi * index / 500
        centre = np.array([130 * np.cos(turn), 130 * np.sin(turn), 30 + 83 * index / CAMERAS])
        forward = -centre / np.linalg.norm(centre)
        right = np.array([-np.sin(turn), np.cos(turn), 0])
        rotation = np.array([right, np.cross(forward, right), forward])
        in_camera = (points["position"][ids] - centre) @ rotation.T
        sightings = np.zeros(len(ids), SIGHTING)
        sightings["pixel"] = FOCAL * in_camera[:, :2] / in_camera[:, 2:] + (WIDTH / 2, HEIGHT / 2)
        sightings["point_id"] = ids
        file.write(struct.pack("<I7dI", index, *np.roll(pycolmap.Rotation3d(rotation).quat, 1), *-rotation @ centre, 1))
        file.write(f"{index:04}.jpg\0".encode() + struct.pack("<Q", len(ids)) + sightings.tobytes())
