"""A dataset whose truth is known: cameras on a ring around some points, with a photo of one colour from each."""

import json
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

K = np.array([[300.0, 0, 159.5], [0, 300, 119.5], [0, 0, 1]])
MIDDLE = np.array([0.5, -0.3, 0.4])
POINTS = MIDDLE + np.random.default_rng(0).uniform(-0.6, 0.6, (60, 3))
COUNT = 8


def camera_to_world(index):
    """In OpenCV's axes, with z up in the world."""
    turn = 2 * np.pi * index / COUNT
    offset = np.array([4 * np.cos(turn), 4 * np.sin(turn), 1 + 0.4 * (index % 3)])
    forward, right = -offset / np.linalg.norm(offset), np.array([-np.sin(turn), np.cos(turn), 0])
    return np.vstack([np.column_stack([right, np.cross(forward, right), forward, MIDDLE + offset]), (0, 0, 0, 1)])


def photo_color(index):
    return (250 - 25 * index, 10, 25 * index)


def pixels_seen_by(index):
    to_camera = np.linalg.inv(camera_to_world(index))
    return cv2.projectPoints(POINTS, cv2.Rodrigues(to_camera[:3, :3])[0], to_camera[:3, 3], K, None)[0][:, 0]


def write_ring(*, scale=1.0, offset=0.0, has_points=True, has_photos=True, axes="opengl"):
    """As nerfstudio's transforms.json, whose own axes are OpenGL's. Returns the folder."""
    folder, frames = Path("ring"), []
    folder.mkdir(exist_ok=True)
    for index in range(COUNT):
        matrix = camera_to_world(index) * ((1, -1, -1, 1) if axes == "opengl" else 1)
        matrix[:3, 3] = matrix[:3, 3] * scale + offset
        frames.append({"file_path": f"view{index}.png", "transform_matrix": matrix.tolist()})
        if has_photos:
            Image.new("RGB", (320, 240), photo_color(index)).save(folder / f"view{index}.png")
    data = {"fl_x": 300, "fl_y": 300, "cx": 160, "cy": 120, "w": 320, "h": 240, "frames": frames}
    if has_points:
        data["ply_file_path"] = "points.ply"
        header = f"ply\nformat ascii 1.0\nelement vertex {len(POINTS)}\n"
        header += "".join(f"property double {axis}\n" for axis in "xyz") + "end_header"
        np.savetxt(folder / "points.ply", POINTS * scale + offset, header=header, comments="")
    (folder / "transforms.json").write_text(json.dumps(data))
    return folder


def write_model():
    corners = "".join(f"v {x} {y} {z}\n" for x, y, z in MIDDLE + np.array([*np.eye(3) / 2, (-0.3, -0.3, -0.3)]))
    Path("model.obj").write_text(f"{corners}f 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n")
    return Path("model.obj")
