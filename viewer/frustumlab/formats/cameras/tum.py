"""A TUM trajectory: a line of `timestamp tx ty tz qx qy qz qw` for each pose, camera to world, and no intrinsics."""

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.geometry.linalg import allow_nan

_CONVENTION = PoseConvention(camera_to_world=True, quaternion_order="xyzw")
_REMARK = "A TUM trajectory does not say what moved. It is read as a camera with OpenCV's axes, but may be an IMU's."


@allow_nan
def read_tum(file: CameraFile) -> Dataset | None:
    if len(file.first_row) != 8:
        return None
    times, rows = file.rows("timestamp tx ty tz qx qy qz qw")
    if not (np.abs(np.hypot.reduce(rows[:, 4:], axis=1) - 1) < 0.05).any():
        raise InputError("its lines have 8 numbers, as in a TUM trajectory, but the last four are no unit quaternion.")
    unknown = Calibration()
    cameras = tuple(DatasetCamera(time, unknown) for time in times)
    poses = StoredPoses(rows[:, [4, 5, 6, 7, 1, 2, 3]], "quaternion", _CONVENTION)
    return Dataset("tum", cameras, poses, is_trajectory=True, remarks=(_REMARK,))
