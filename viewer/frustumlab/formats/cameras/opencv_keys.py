"""One camera's keys in an OpenCV calibration. Each program spells them its own way, so each has a list."""

import re

import numpy as np

from frustumlab.camera.calibration import Calibration, whole_size
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.lenses import (
    calibration_of,
    camera_matrix,
    is_fisheye_model,
    named_calibration,
    size_in,
)
from frustumlab.formats.cameras.mapping import Keys, errors_at, plain_key
from frustumlab.geometry.image_size import Size

MATRIX_KEYS = (
    *("camera_matrix", "K", "intrinsic_matrix", "intrinsics", "intrinsic", "mtx", "M", "intrinsics_matrix"),
    *("camera_mat", "cam_matrix", "cam_mat", "camera_mtx", "cam_mtx", "cam_K", "camera_K", "K_matrix", "CM"),
    *("camera_intrinsics", "camera_intrinsic", "camera_intrinsic_matrix", "intrinsic_parameters", "intrinsic_mat"),
)
ROTATION_KEYS = ("R", "rotation_matrix", "rotation", "rot")
TRANSLATION_KEYS = ("T", "tvec", "translation_vector", "translation", "trans", "translation_matrix")
# As plain keys: distortion_coefficients, distCoeffs, dist, D, and their misspellings.
_DISTORTION_KEY = re.compile(
    r"(cam|camera|lens)?(dist(or[st]ions?)?(coe?f[a-z]*|param[a-z]*|mat(rix)?|vec(tor)?)?|d|coeffs)"
)
_POSE_KEY = re.compile(r"extrinsic|rotation|translation|transform|pose|^t$|^[rt]vec")
_WIDTH_KEYS = ("image_width", "image_size_width", "frame_width", "img_width", "camera_width", "width", "w")
_HEIGHT_KEYS = ("image_height", "image_size_height", "frame_height", "img_height", "camera_height", "height", "h")
_SIZE_KEYS = (
    "image_size",
    "camera_resolution",
    "resolution",
    "image_resolution",
    "img_size",
    "frame_size",
    "DIM",
)
_FLAGS = {"1": True, "true": True, "0": False, "false": False}


def has_camera(keys: Keys) -> bool:
    """Whether K is here, as a matrix or cell by cell. A lone number under "k" is a coefficient, and is not."""
    return keys.count(*MATRIX_KEYS) > 1 or all(keys.count(name) == 1 for name in ("fx", "fy"))


def opencv_calibration(keys: Keys, shared: Keys) -> Calibration:
    """`shared` is the file's top level, which may have the size and the model for all of its cameras."""
    size = _image_size(keys) or _image_size(shared)
    model = _model(keys) or _model(shared)
    coefficients = _coefficients(keys)
    if keys.count(*MATRIX_KEYS) <= 1 and keys.has("fx"):
        return named_calibration(keys, size, model, coefficients)
    cells = keys.required(*MATRIX_KEYS)
    with errors_at(str(keys.spelling(*MATRIX_KEYS))):
        k = camera_matrix(cells)
    if coefficients is None and keys.count("k1") == 1:
        return named_calibration(keys, size, model, k=k)
    return calibration_of(k, size, coefficients, model)


def unread_distortion(keys: Keys) -> list[str]:
    """The keys that seem to hold coefficients, if none were read."""
    if _coefficients(keys) is not None:
        return []
    return [key[:40] for key in keys.values if "distor" in plain_key(key) and keys.count(key) > 1][:3]


def unread_pose(keys: Keys) -> list[str]:
    """The keys that seem to hold a pose, for a file from which none was read."""
    return [key[:40] for key in keys.values if _POSE_KEY.search(plain_key(key)) and keys.count(key) > 2][:3]


def _coefficients(keys: Keys) -> list[float] | None:
    key = next((key for key in keys.values if _DISTORTION_KEY.fullmatch(plain_key(key))), None)
    if key is None or not keys.has(key):
        return None
    if isinstance(keys.get(key), dict) and Keys(keys.get(key)).has("k1"):
        named = Keys(keys.get(key))
        names = ("k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6") if named.has("p1") else ("k1", "k2", "k3", "k4")
        return [named.number(name) or 0.0 for name in names]
    return [*keys.required(key).tolist()]


def _model(keys: Keys) -> str:
    model = keys.text("distortion_model", "dist_model")
    if keys.count("xi") == 1:
        return "omnidir"
    if not keys.has("fisheye_model"):
        if model:
            return model
        is_flagged = keys.count("fisheye", "is_fisheye") == 1 and keys.number("fisheye", "is_fisheye") == 1
        words = [keys.get(key) for key in ("model", "camera_model", "fisheye", "is_fisheye")]
        is_named = any(word is True or (isinstance(word, str) and is_fisheye_model(word)) for word in words)
        return "fisheye" if is_flagged or is_named else ""
    # FileStorage writes the flag as 1, as true in OpenCV 5, or as 1. if it was given a float.
    flag = re.sub(r"\.0*$", "", keys.text("fisheye_model").lower())
    if flag not in _FLAGS:
        raise InputError("fisheye_model: expected 1, 0, true or false.")
    if model and _FLAGS[flag] != is_fisheye_model(model):
        raise InputError(
            f"fisheye_model is {flag}, but distortion_model is {model[:40]}. Remove the one that is wrong."
        )
    return model or ("fisheye" if _FLAGS[flag] else "opencv")


def _image_size(keys: Keys) -> Size | None:
    if size := size_in(keys, _WIDTH_KEYS, _HEIGHT_KEYS):
        return size
    if keys.count(*_SIZE_KEYS) == 2:
        sides = keys.required(*_SIZE_KEYS)
        return whole_size(*sides) if sides.any() else None
    value = keys.get(*_SIZE_KEYS)
    return size_in(Keys(value), _WIDTH_KEYS, _HEIGHT_KEYS) if isinstance(value, dict) else None


def view_poses(keys: Keys) -> StoredPoses | None:
    """The poses that are given as Rodrigues vectors: from the board or the world, to the camera."""
    if keys.count("extrinsic_parameters") in (12, 16):  # one matrix, unless it is two views
        matrix = StoredPoses(keys.transform("extrinsic_parameters").reshape(1, 16), "matrix")
        if matrix.is_rigid[0]:
            return matrix
    rows = keys.numbers("extrinsic_parameters")
    if rows is None:
        rotations = keys.numbers("rvec", "rvecs", "rotation_vector", "rotation_vectors")
        translations = keys.numbers("tvec", "tvecs", "translation_vector", "translation_vectors")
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


def rotation_and_translation(keys: Keys) -> StoredPoses | None:
    """R and T, where R is a matrix or a Rodrigues vector."""
    if keys.count(*ROTATION_KEYS) not in (9, 3) or keys.count(*TRANSLATION_KEYS) != 3:
        return None
    rotation = keys.required(*ROTATION_KEYS)
    numbers = np.append(rotation, keys.required(*TRANSLATION_KEYS))
    return StoredPoses(numbers[None], "rotation matrix" if len(rotation) == 9 else "rotation vector")
