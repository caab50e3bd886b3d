"""A TUM trajectory: a line of `timestamp tx ty tz qx qy qz qw` for each pose, camera to world, and no intrinsics."""

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.formats.cameras.camera_file import CameraFile

_CONVENTION = PoseConvention(camera_to_world=True, quaternion_order="xyzw")
_REMARK = "A TUM trajectory does not say what moved. It is read as a camera with OpenCV's axes, but may be an IMU's."


def read_tum(file: CameraFile) -> Dataset | None:
    if len(file.first_row) != 8:
        return None
    rows = file.rows("timestamp tx ty tz qx qy qz qw")
    unknown = Calibration()
    cameras = tuple(DatasetCamera(repr(seconds), unknown) for seconds in rows[:, 0].tolist())
    poses = StoredPoses(rows[:, [4, 5, 6, 7, 1, 2, 3]], "quaternion", _CONVENTION)
    return Dataset("tum", cameras, poses, is_trajectory=True, remarks=(_REMARK,))
