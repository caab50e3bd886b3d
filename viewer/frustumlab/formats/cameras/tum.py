"""A TUM trajectory: a line of `timestamp tx ty tz qx qy qz qw` for each pose, camera to world, and no intrinsics."""

import re
from typing import Literal

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.geometry.linalg import allow_nan

_TITLES = re.compile(rb"tz\W+qx\W+qy\W+qz\W+qw")  # under which more columns may follow, such as covariances
_REMARK = "A TUM trajectory does not say what moved. It is read as a camera with OpenCV's axes, but may be an IMU's."


def read_tum(file: CameraFile) -> Dataset | None:
    count = len(file.first_row)
    if count == 8 or (count > 8 and _TITLES.search(file.head)):
        return quaternion_trajectory("tum", file, "xyzw", _REMARK)
    return None


@allow_nan
def quaternion_trajectory(format_name: str, file: CameraFile, order: Literal["wxyz", "xyzw"], remark: str) -> Dataset:
    """A trajectory read from lines that begin with a time, a position and a quaternion."""
    meaning = "timestamp tx ty tz " + " ".join(f"q{part}" for part in order)
    times, rows = file.rows(meaning)
    if not (np.abs(np.linalg.norm(rows[:, 4:8], axis=1) - 1) < 0.05).any():
        raise InputError(f"expected {meaning}, but the fifth to the eighth number are no unit quaternion.")
    unknown = Calibration()
    convention = PoseConvention(camera_to_world=True, quaternion_order=order)
    poses = StoredPoses(rows[:, [4, 5, 6, 7, 1, 2, 3]], "quaternion", convention)
    cameras = tuple(DatasetCamera(time, unknown) for time in times)
    return Dataset(format_name, cameras, poses, is_trajectory=True, remarks=(remark,))
