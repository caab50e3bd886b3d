"""Open3D's pinhole intrinsics, parameters and trajectories in JSON, stored by columns, and its .log trajectories."""

import re

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.camera_file import CameraFile, words_of
from frustumlab.formats.cameras.lenses import calibration_of, camera_matrix, size_in
from frustumlab.formats.cameras.mapping import Keys, errors_at


def read_open3d(file: CameraFile) -> Dataset | None:
    keys = file.keys
    # Other programs have this key too, with K by rows.
    if (
        keys.count("intrinsic_matrix") == 9
        and keys.has("width")
        and not keys.required("intrinsic_matrix")[[2, 5]].any()
    ):
        return Dataset("open3d", (DatasetCamera(file.path.stem, _calibration(keys)),))
    is_trajectory = keys.get("class_name") == "PinholeCameraTrajectory"
    if not is_trajectory and keys.get("class_name") != "PinholeCameraParameters":
        return None
    cameras, rows = [], []
    for index, entry in enumerate(keys.entries("parameters") if is_trajectory else [keys.values]):
        with errors_at(f"camera {index}"):
            rows.append(Keys(entry).required("extrinsic", counts=(16,), finite=False))
            with errors_at("intrinsic"):
                cameras.append(DatasetCamera(f"camera {index}", _calibration(Keys(Keys(entry).get("intrinsic")))))
    poses = StoredPoses(np.reshape(rows, (-1, 16)), "matrix", PoseConvention(column_major=True))
    return Dataset("open3d", tuple(cameras), poses, is_trajectory=is_trajectory)


def _calibration(keys: Keys) -> Calibration:
    k = camera_matrix(keys.required("intrinsic_matrix", counts=(9,)).reshape(3, 3).T.ravel())
    return calibration_of(k, size_in(keys, ("width",), ("height",)))


def read_open3d_log(file: CameraFile) -> Dataset | None:
    """For each pose, a line of three whole numbers and then four rows, camera to world."""
    first_lines = file.first_lines
    if len(first_lines) < 2 or not re.fullmatch(r"(-?\d+\s+){2}-?\d+", first_lines[0]):
        return None
    if len(words_of(first_lines[1])) != 4:
        return None
    rows = []
    for index, (number, line) in enumerate(file.lines()):
        if index % 5:
            try:
                a, b, c, d = map(float, words_of(line))
            except ValueError:
                raise InputError(f"line {number}: expected a matrix's row of four numbers.") from None
            rows.append((a, b, c, d))
    if len(rows) % 4:
        raise InputError(f"it ends within pose {len(rows) // 4 + 1}.")
    cameras = tuple(DatasetCamera(f"camera {index}", Calibration()) for index in range(len(rows) // 4))
    poses = StoredPoses(np.reshape(rows, (-1, 16)), "matrix", PoseConvention(camera_to_world=True))
    return Dataset("open3d-log", cameras, poses, is_trajectory=True)
