"""Kalibr's camera chains, and OpenVINS's form of them."""

import re
from dataclasses import replace

import numpy as np

from frustumlab.camera.calibration import Calibration, whole_size
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.lenses import calibration_of, k_of
from frustumlab.formats.cameras.mapping import Keys, errors_at
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4

_NO_POSE = np.full((4, 4), np.nan)


def read_kalibr(file: CameraFile) -> Dataset | None:
    sections = {
        name: Keys(value)
        for name, value in file.keys.values.items()
        if re.fullmatch(r"cam\d{1,4}", name) and isinstance(value, dict)
    }
    if not any(keys.has("intrinsics") and keys.count("intrinsics") != 9 for keys in sections.values()):
        return None
    sections = dict(sorted(sections.items(), key=lambda item: int(item[0].removeprefix("cam"))))
    has_imu = any(keys.has("T_cam_imu", "T_imu_cam") for keys in sections.values())
    is_inverted = all(keys.has("T_imu_cam") and not keys.has("T_cam_imu") for keys in sections.values())
    cameras = []
    matrices: list[Matrix4] = []
    for name, keys in sections.items():
        with errors_at(name):
            cameras.append(DatasetCamera(name, kalibr_calibration(keys)))
            if is_inverted:
                matrices.append(keys.transform("T_imu_cam"))
            elif matrices or has_imu:
                matrices.append(_world_to_camera(keys, matrices[-1] if matrices else _NO_POSE))
            else:
                matrices.append(np.eye(4))
    poses = StoredPoses(np.reshape(matrices, (-1, 16)), "matrix", PoseConvention(camera_to_world=is_inverted))
    return Dataset("kalibr", tuple(cameras), poses, world="the IMU" if has_imu else cameras[0].name, length_unit="m")


@linalg.allow_nan
def _world_to_camera(keys: Keys, world_to_previous: Matrix4) -> Matrix4:
    if keys.has("T_cam_imu"):
        return keys.transform("T_cam_imu")
    if keys.has("T_imu_cam"):
        return linalg.inverse(keys.transform("T_imu_cam"))
    return keys.transform("T_cn_cnm1") @ world_to_previous if keys.has("T_cn_cnm1") else _NO_POSE


def kalibr_calibration(keys: Keys) -> Calibration:
    """`intrinsics` ends in fx, fy, cx, cy. The omni, ds and eucm models put numbers of their own before those."""
    model = keys.text("camera_model") or "pinhole"
    is_pinhole = model.lower() == "pinhole"
    intrinsics = keys.required("intrinsics", counts=(4,) if is_pinhole else ())
    if len(intrinsics) < 4:
        raise InputError(f"intrinsics: expected at least 4 numbers; found {len(intrinsics)} numbers.")
    sides = keys.numbers("resolution", counts=(2,))
    calibration = calibration_of(
        k_of(*intrinsics[-4:]),
        None if sides is None else whole_size(*sides),
        keys.numbers("distortion_coeffs", "distortion_coefficients"),
        keys.text("distortion_model"),
    )
    return calibration if is_pinhole else replace(calibration, other_model=model[:40], fisheye=False)
