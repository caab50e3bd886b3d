"""Calibrations as OpenCV's FileStorage holds them, in YAML, XML or JSON: one camera, a stereo pair, or more."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np

from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.formats.cameras import opencv_keys
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.lenses import rectified_cameras
from frustumlab.formats.cameras.mapping import Keys, errors_at, plain_key
from frustumlab.formats.cameras.opencv_keys import has_camera, opencv_calibration

# What marks a camera's keys where a file has several, as in M1, cameraMatrix_left and rgb_intrinsics.
_LABELS = ("left", "right", "l", "r", *"0123456789", "rgb", "color", "depth", "ir")
_MOST_SECTIONS = 20_000
_NO_POSE = np.full((4, 4), np.nan)


def read_opencv(file: CameraFile) -> Dataset | None:
    return dataset_of_keys(file.keys, f"opencv-{file.syntax}", file.path.stem)


def dataset_of_keys(top: Keys, format_name: str, stem: str) -> Dataset | None:
    """`stem` is the file's, and names a lone camera."""
    dataset = _read_cameras(top, format_name, stem)
    if dataset and dataset.poses is None and (unread := opencv_keys.unread_pose(top)):
        remark = f"These keys may hold a pose, but do not say how to read it: {', '.join(unread)}."
        return replace(dataset, remarks=(*dataset.remarks, remark))
    return dataset


def _read_cameras(top: Keys, name: str, stem: str) -> Dataset | None:
    found = {stem: top} if has_camera(top) else {}
    if not found or top.count("camera_matrix2", "K2", "M2") > 1:
        found = _labelled_cameras(top, found) or _nested_cameras(top)
    if not found and top.has("camera_matrix", "K", "M1"):  # which does not hold numbers; reading it will say so
        found = {stem: top if top.has("camera_matrix", "K") else top.labelled("1")}
    if not found:
        return rectified_cameras(name, {key: top.required(key) for key in ("P1", "P2") if top.count(key) == 12})
    unread = dict.fromkeys(key for keys in found.values() for key in opencv_keys.unread_distortion(keys))
    remarks = (
        (f"These keys were not read, so the lens is taken as undistorted: {', '.join(unread)}.",) if unread else ()
    )
    if len(found) == 1:
        return _one_camera(name, stem, next(iter(found.values())), top, remarks)
    cameras, matrices = [], []
    for label, keys in found.items():
        with errors_at(label):
            cameras.append(DatasetCamera(keys.text("name") or label, opencv_calibration(keys, top)))
            own = opencv_keys.view_poses(keys)
            matrices.append(own.world_to_camera[0] if own and len(own.numbers) == 1 else _NO_POSE)
    if len(found) == 2 and (first_to_second := opencv_keys.rotation_and_translation(top)):
        rows = np.array([np.eye(4), first_to_second.world_to_camera[0]]).reshape(-1, 16)
        return Dataset(name, tuple(cameras), StoredPoses(rows, "matrix"), world=cameras[0].name, remarks=remarks)
    poses = StoredPoses(np.reshape(matrices, (-1, 16)), "matrix") if np.isfinite(matrices).any() else None
    return Dataset(name, tuple(cameras), poses, remarks=remarks)


def _one_camera(format_name: str, name: str, keys: Keys, top: Keys, remarks: tuple[str, ...]) -> Dataset:
    """A camera for each view, or one with no pose."""
    calibration = opencv_calibration(keys, top)
    poses = opencv_keys.view_poses(keys) or opencv_keys.view_poses(top)
    if poses is None and not keys.has("E"):  # beside an essential matrix, R and T join a stereo pair
        poses = opencv_keys.rotation_and_translation(keys)
    names = [f"view {index}" for index in range(len(poses.numbers))] if poses else [name]
    given = keys.get("view_names")
    if isinstance(given, list) and len(given) == len(names) and all(isinstance(each, str) for each in given):
        names = [Keys({"name": each}).text("name") for each in given]
    return Dataset(format_name, tuple(DatasetCamera(each, calibration) for each in names), poses, remarks=remarks)


def _labelled_cameras(top: Keys, unlabelled: dict[str, Keys]) -> dict[str, Keys]:
    found = {"camera 1": top} if unlabelled else {}
    for label in _LABELS:
        keys = top.labelled(label)
        if has_camera(keys):
            found[f"camera {label}" if len(label) == 1 else label] = keys
    return found


def _nested_cameras(top: Keys) -> dict[str, Keys]:
    """The cameras that have a section each, at any depth, by the section's key. A left one comes before a right."""
    found: dict[str, Keys] = {}
    sections = list(top.values.items())
    visited = set()  # YAML's aliases can make a section hold itself
    for key, value in islice(sections, _MOST_SECTIONS):
        if id(value) in visited:
            continue
        visited.add(id(value))
        if isinstance(value, list):
            sections += [(f"{key} {index}", each) for index, each in enumerate(value) if isinstance(each, dict)]
        elif isinstance(value, dict) and has_camera(Keys(value)):
            found[key if key not in found else f"{key} {len(found)}"] = Keys(value)
        elif isinstance(value, dict):
            sections += value.items()
    return dict(sorted(found.items(), key=lambda item: bool(re.search("right", plain_key(item[0])))))
