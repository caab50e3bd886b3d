"""transforms.json as nerfstudio and instant-ngp read it."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.poses import OPENCV_TO_OPENGL
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.writers.needs import complete_intrinsics, unposed_remarks


def transforms_files(dataset: Dataset, path: Path) -> tuple[dict[Path, str], list[str]]:
    """The intrinsics are at the top if all frames share them, and else in each."""
    if dataset.poses is None or not dataset.poses.is_posed.any():
        raise InputError("transforms.json needs poses, and the cameras have none. Set camera.rvec and camera.tvec.")
    lenses = {each: _lens(each) for each in dict.fromkeys(camera.calibration for camera in dataset.cameras)}
    is_fisheye, *others = {calibration.fisheye for calibration in lenses}
    if others:
        raise InputError("transforms.json has one lens model for all frames, and only some of these are fisheyes.")
    document: dict[str, Any] = {"camera_model": "OPENCV_FISHEYE" if is_fisheye else "OPENCV", "is_fisheye": is_fisheye}
    if len(lenses) == 1:
        document |= lenses[dataset.cameras[0].calibration]
    matrices = dataset.poses.camera_to_world @ OPENCV_TO_OPENGL + 0.0  # no -0.0
    document["frames"] = [
        {"file_path": _file_path(camera, path), "transform_matrix": matrices[index].tolist()}
        | (lenses[camera.calibration] if len(lenses) > 1 else {})
        for index, camera in enumerate(dataset.cameras)
        if dataset.is_posed(index)
    ]
    remarks = unposed_remarks(dataset)
    if dataset.points:
        remarks.append("The points were not written.")
    return {path: json.dumps(document, indent=2) + "\n"}, remarks


def _lens(calibration: Calibration) -> dict[str, float]:
    lens = complete_intrinsics(calibration, "transforms.json", most_coefficients=5)
    cx, cy = lens.principal_point
    values = {"w": lens.width, "h": lens.height, "fl_x": lens.fx, "fl_y": lens.fy, "cx": cx + 0.5, "cy": cy + 0.5}
    names = ("k1", "k2", "k3", "k4") if lens.fisheye else ("k1", "k2", "p1", "p2", "k3")
    return values | dict.fromkeys(names, 0.0) | dict(zip(names, lens.distortion, strict=False))


def _file_path(camera: DatasetCamera, path: Path) -> str:
    """The way from the file to the camera's photo, or its name if there is none."""
    if camera.photo is None:
        return camera.name
    with suppress(ValueError):  # they are on different drives
        return Path(os.path.relpath(camera.photo, path.parent)).as_posix()
    return Path(camera.photo).as_posix()
