"""COLMAP's text model: cameras.txt, images.txt and points3D.txt in one folder."""

import io
import re
from pathlib import Path

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, SparsePoints
from frustumlab.camera.poses import OpenCvPose
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.colmap import CAMERA_MODELS, PIXEL_CENTRE
from frustumlab.formats.cameras.writers.needs import complete_intrinsics, rigid_pose, unposed_remarks
from frustumlab.geometry import linalg

_OTHER_MODEL_FILES = ("cameras.bin", "rigs.txt", "frames.txt")  # COLMAP would read these instead, or as well
_GREY = 128


def colmap_text_files(dataset: Dataset, path: Path) -> tuple[dict[Path, str], list[str]]:
    """`path` is the folder, or its cameras.txt."""
    if path.suffix and not path.is_dir() and path.name not in ("cameras.txt", "images.txt"):
        raise InputError("COLMAP's text is three files with fixed names. Give a folder, or its cameras.txt.")
    folder = path.parent if path.suffix and not path.is_dir() else path
    for name in _OTHER_MODEL_FILES:
        if (folder / name).exists():
            raise InputError(
                f"the folder has another model's {name}, which COLMAP would read. Write to another folder."
            )
    calibrations = dict.fromkeys(camera.calibration for camera in dataset.cameras)
    camera_ids = {calibration: number for number, calibration in enumerate(calibrations, 1)}
    cameras = "# CAMERA_ID, MODEL, WIDTH, HEIGHT, PARAMS[]\n"
    cameras += "".join(f"{number} {_camera(calibration)}\n" for calibration, number in camera_ids.items())
    images = ["# IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME\n# POINTS2D[] as (X, Y, POINT3D_ID)\n"]
    for index, camera in enumerate(dataset.cameras):
        if pose := rigid_pose(dataset, index):
            name = re.sub(r"\s", "_", camera.name)
            images.append(f"{index + 1} {_pose(pose)} {camera_ids[camera.calibration]} {name}\n\n")
    remarks = unposed_remarks(dataset)
    if dataset.poses is None:
        remarks.append("There are no poses, so images.txt lists no images.")
    elif any(re.search(r"\s", camera.name) for camera in dataset.cameras):
        remarks.append("COLMAP's text has no spaces in names, so they became underscores.")
    if dataset.observations:
        remarks.append("The points were written without their observations.")
    texts = {"cameras.txt": cameras, "images.txt": "".join(images), "points3D.txt": _points(dataset.points)}
    return {folder / name: text for name, text in texts.items()}, remarks


def _camera(calibration: Calibration) -> str:
    lens = complete_intrinsics(calibration, "COLMAP", most_coefficients=8)
    (cx, cy), names = lens.principal_point, ["OPENCV_FISHEYE"] if lens.fisheye else ["PINHOLE", "OPENCV", "FULL_OPENCV"]
    given = [lens.fx, lens.fy, cx + PIXEL_CENTRE, cy + PIXEL_CENTRE, *lens.distortion]
    model = next(model for model in CAMERA_MODELS if model.name in names and model.parameter_count >= len(given))
    parameters = np.pad(given, (0, model.parameter_count - len(given))).tolist()
    return " ".join(map(str, [model.name, lens.width, lens.height, *parameters]))


def _pose(pose: OpenCvPose) -> str:
    half_angle = linalg.length(pose.rvec) / 2
    xyz = np.multiply(pose.rvec, np.sinc(half_angle / np.pi) / 2)  # the axis times the half angle's sine
    return " ".join(map(repr, np.r_[np.cos(half_angle), xyz, pose.tvec].tolist()))


def _points(points: SparsePoints | None) -> str:
    text = io.StringIO()
    text.write("# POINT3D_ID, X, Y, Z, R, G, B, ERROR, TRACK[] as (IMAGE_ID, POINT2D_IDX)\n")
    if points:
        count = len(points.positions)
        colors = np.full((count, 3), _GREY) if points.colors is None else points.colors
        # An error of -1 is COLMAP's for one that is not known.
        np.savetxt(text, np.c_[np.arange(1, count + 1), points.positions, colors], "%d %.17g %.17g %.17g %d %d %d -1")
    return text.getvalue()
