"""The EuRoC dataset's sensor.yaml of a camera, and its trajectories, whose quaternions have w first."""

import re

from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.kalibr import kalibr_calibration
from frustumlab.formats.cameras.tum import quaternion_trajectory

_W_BEFORE_X = re.compile(rb"(?i)\bq_?(RS_)?w\b[^\n]{1,9}\bq_?(RS_)?x\b")  # in the columns' titles
_REMARK = "The poses are read as a camera's with OpenCV's axes, but in EuRoC's own files they are the drone's body's."


def read_euroc_sensor(file: CameraFile) -> Dataset | None:
    keys = file.keys
    if keys.count("intrinsics") in (0, 1, 9) or not keys.has("T_BS", "resolution"):
        return None
    cameras = (DatasetCamera(keys.text("camera_id") or file.path.stem, kalibr_calibration(keys)),)
    if not keys.has("T_BS"):
        return Dataset("euroc", cameras)
    poses = StoredPoses(keys.transform("T_BS").reshape(1, 16), "matrix", PoseConvention(camera_to_world=True))
    return Dataset("euroc", cameras, poses, world="the body", length_unit="m")


def read_euroc_trajectory(file: CameraFile) -> Dataset | None:
    if len(file.first_row) < 8 or not _W_BEFORE_X.search(file.head):
        return None
    return quaternion_trajectory("euroc-trajectory", file, "wxyz", _REMARK)
