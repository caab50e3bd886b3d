"""YAML for cv2.FileStorage, with the keys of OpenCV's calibration sample."""

import json
import textwrap
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset
from frustumlab.formats.cameras.writers.needs import rigid_pose

_COEFFICIENT_COUNTS = (5, 8, 12, 14)  # those that OpenCV takes; four would pass for a fisheye's


def opencv_yaml_files(dataset: Dataset, path: Path) -> tuple[dict[Path, str], list[str]]:
    """Cameras that share a calibration are its views. Any others each get a section."""
    poses = [rigid_pose(dataset, index) for index in range(len(dataset.cameras))]
    text = "%YAML:1.0\n---\n"
    is_shared = len({camera.calibration for camera in dataset.cameras}) == 1
    if is_shared and all(poses):
        text += _calibration(dataset.cameras[0].calibration)
        text += _matrix("extrinsic_parameters", [(*pose.rvec, *pose.tvec) for pose in poses if pose])
        text += "view_names:\n" + "".join(f"   - {_quoted(camera.name)}\n" for camera in dataset.cameras)
    elif len(dataset.cameras) == 1:
        text += _calibration(dataset.cameras[0].calibration)
    else:
        for index, (camera, pose) in enumerate(zip(dataset.cameras, poses, strict=True)):
            section = f"name: {_quoted(camera.name)}\n{_calibration(camera.calibration)}"
            if pose:
                section += _matrix("rvec", np.c_[list(pose.rvec)]) + _matrix("tvec", np.c_[list(pose.tvec)])
            text += f"camera_{index}:\n{textwrap.indent(section, '   ')}"
    return {path: text}, ["The points were not written."] if dataset.points else []


def _calibration(calibration: Calibration) -> str:
    text = ""
    if calibration.size:
        text += f"image_width: {calibration.size[0]}\nimage_height: {calibration.size[1]}\n"
    text += _matrix("camera_matrix", calibration.intrinsics().k())
    given = calibration.distortion
    count = next(count for count in _COEFFICIENT_COUNTS if count >= len(given)) if calibration.fisheye is False else 4
    text += _matrix("distortion_coefficients", [np.pad(given, (0, count - len(given)))])
    if calibration.fisheye is not None:
        text += f"fisheye_model: {int(calibration.fisheye)}\n"
    return text


def _matrix(key: str, rows: ArrayLike) -> str:
    matrix = np.asarray(rows, float)
    data = ",\n       ".join(", ".join(map(repr, row)) for row in matrix.tolist())
    shape = f"   rows: {matrix.shape[0]}\n   cols: {matrix.shape[1]}\n"
    return f"{key}: !!opencv-matrix\n{shape}   dt: d\n   data: [ {data} ]\n"


def _quoted(name: str) -> str:
    return json.dumps("".join(letter if letter.isprintable() else " " for letter in name), ensure_ascii=False)
