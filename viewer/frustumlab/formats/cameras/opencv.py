"""Calibrations as OpenCV's FileStorage holds them, in YAML, XML or JSON. Each program chooses its own keys."""

import re

import numpy as np

from frustumlab.camera.calibration import Calibration, whole_size
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.lenses import calibration_of, camera_matrix, is_fisheye_model, size_in
from frustumlab.formats.cameras.mapping import Keys, errors_at
from frustumlab.geometry.image_size import Size

_MATRIX_KEYS = ("camera_matrix", "K", "intrinsic_matrix", "intrinsics", "intrinsic", "mtx", "M", "M1", "K1")
_DISTORTION_KEYS = (
    "distortion_coefficients",
    "distortion_coeffs",
    "dist_coeffs",
    "dist_coeff",
    "dist_coefs",
    "distortion",
    "dist",
    "D",
    "D1",
)
_WIDTH_KEYS = ("image_width", "image_size_width", "frame_width", "width")
_HEIGHT_KEYS = ("image_height", "image_size_height", "frame_height", "height")
_SIZE_KEYS = ("image_size", "camera_resolution", "resolution")
_FLAGS = {"1": True, "true": True, "0": False, "false": False}


def read_opencv(file: CameraFile) -> Dataset | None:
    keys = file.keys
    if not keys.has(*_MATRIX_KEYS):
        return None
    calibration = _calibration(keys)
    poses = _poses(keys)
    names = [f"view {index}" for index in range(len(poses.numbers))] if poses else [file.path.stem]
    return Dataset(f"opencv-{file.syntax}", tuple(DatasetCamera(name, calibration) for name in names), poses)


def _calibration(keys: Keys) -> Calibration:
    cells = keys.required(*_MATRIX_KEYS)
    with errors_at(str(keys.spelling(*_MATRIX_KEYS))):
        k = camera_matrix(cells)
    return calibration_of(k, _image_size(keys), keys.numbers(*_DISTORTION_KEYS), _model(keys))


def _model(keys: Keys) -> str:
    model = keys.text("distortion_model")
    if not keys.has("fisheye_model"):
        return model
    # FileStorage writes the flag as 1, as true in OpenCV 5, or as 1. if it was given a float.
    flag = re.sub(r"\.0*$", "", keys.text("fisheye_model").lower())
    if flag not in _FLAGS:
        raise InputError("fisheye_model: expected 1, 0, true or false.")
    if model and _FLAGS[flag] != is_fisheye_model(model):
        raise InputError(f"fisheye_model is {flag}, but distortion_model is {model}. Remove the one that is wrong.")
    return model or ("fisheye" if _FLAGS[flag] else "opencv")


def _image_size(keys: Keys) -> Size | None:
    if size := size_in(keys, _WIDTH_KEYS, _HEIGHT_KEYS):
        return size
    sides = keys.numbers(*_SIZE_KEYS)
    return whole_size(*sides) if sides is not None and len(sides) == 2 else None


def _poses(keys: Keys) -> StoredPoses | None:
    rows = keys.numbers("extrinsic_parameters")
    if rows is None:
        rotations = keys.numbers("rvec", "rvecs", "rotation_vector")
        translations = keys.numbers("tvec", "tvecs", "translation_vector")
        is_stereo_pair = keys.has("M1", "K1", "E")  # whose R and T are not a pose
        if rotations is None and not is_stereo_pair:
            rotations = keys.numbers("R", "rotation_matrix")
            translations = keys.numbers("T", "tvec", "translation_vector")
        if rotations is None or translations is None:
            return None
        if len(rotations) == 9 and len(translations) == 3:
            return StoredPoses(np.append(rotations, translations)[None], "rotation matrix")
        if len(rotations) != len(translations) or len(rotations) % 3:
            raise InputError("rvec and tvec: expected three numbers each for every view.")
        rows = np.hstack([rotations.reshape(-1, 3), translations.reshape(-1, 3)])
    if rows.size % 6:
        raise InputError("extrinsic_parameters: expected six numbers for every view.")
    return StoredPoses(rows.reshape(-1, 6), "rotation vector") if rows.size else None
