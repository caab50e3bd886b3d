"""The settings of ORB-SLAM, OpenVSLAM and stella_vslam: keys such as Camera.fx, flat or nested."""

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.lenses import named_calibration, size_in
from frustumlab.formats.cameras.mapping import Keys, errors_at
from frustumlab.geometry import linalg


def read_orb_slam(file: CameraFile) -> Dataset | None:
    top = file.keys
    sections = {name: _section(top, name) for name in ("Camera", "Camera1", "Camera2")}
    shared = sections["Camera"]
    found = {name: keys for name, keys in sections.items() if keys.has("fx")}
    if not found and not (shared.has("cols") and shared.has("model")):
        return None
    with errors_at("Camera"):
        model = shared.text("type", "model") or ("fisheye" if shared.number("bFishEye") else "")
        size = size_in(shared, ("width", "cols"), ("height", "rows"))
    if not found:  # an equirectangular camera has no focal length
        return Dataset("orb-slam", (DatasetCamera("Camera", Calibration(size=size, other_model=model[:40])),))
    cameras = []
    for name, keys in found.items():
        with errors_at(name):
            cameras.append(DatasetCamera(name, named_calibration(keys, size, model)))
    has_imu = top.has("IMU.T_b_c1", "Tbc")
    poses = _poses(top, len(cameras), has_imu=has_imu)
    world = "the IMU" if has_imu else cameras[0].name
    return Dataset("orb-slam", tuple(cameras), poses, world=world if poses else "")


def _section(top: Keys, name: str) -> Keys:
    nested = top.get(name)
    flat = {
        key.partition(".")[2]: value for key, value in top.values.items() if key.lower().startswith(f"{name.lower()}.")
    }
    return Keys(nested if isinstance(nested, dict) else flat)


@linalg.allow_nan
def _poses(top: Keys, camera_count: int, *, has_imu: bool) -> StoredPoses | None:
    """ORB-SLAM3 may give the transforms from the first camera to the IMU, and from the second camera to the first."""
    is_stereo = camera_count == 2 and top.has("Stereo.T_c1_c2", "Tlr")
    if not has_imu and not is_stereo:
        return None
    matrices = np.full((camera_count, 4, 4), np.nan)
    matrices[0] = top.transform("IMU.T_b_c1", "Tbc") if has_imu else np.eye(4)
    if is_stereo:
        matrices[1] = matrices[0] @ top.transform("Stereo.T_c1_c2", "Tlr")
    return StoredPoses(matrices.reshape(-1, 16), "matrix", PoseConvention(camera_to_world=True))
