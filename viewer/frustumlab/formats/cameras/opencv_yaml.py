"""Camera calibrations in YAML, as OpenCV and ROS write them."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from frustumlab.camera.poses import OpenCvPose
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError, Progress
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.formats.files import MEGABYTE, errors_naming, read_text
from frustumlab.geometry.arrays import Floats, Matrix3, Point2
from frustumlab.geometry.linalg import rotation_vector

MOST_BYTES = 8 * MEGABYTE
# Keys are compared in lower case and without punctuation.
_MATRIX_KEYS = ("cameramatrix", "k", "intrinsicmatrix", "intrinsics", "intrinsic", "mtx", "m", "m1", "k1")
_DISTORTION_KEYS = (
    "distortioncoefficients",
    "distortioncoeffs",
    "distcoeffs",
    "distcoeff",
    "distcoefs",
    "distortion",
    "dist",
    "d",
    "d1",
)
_PINHOLE_MODELS = ("plumb_bob", "rational_polynomial")
_FISHEYE_MODELS = ("equidistant", "fisheye")
_FLAGS = {"1": True, "true": True, "0": False, "false": False}
_MOST_NUMBERS = 100_000  # under one key; YAML's aliases can make a small file hold a great many


def read_opencv_yaml(path: Path, progress: Progress) -> tuple[Viewpoint, ...]:
    """One viewpoint for each pose in the file, or one with no pose. The file is small, so no progress is reported."""
    with errors_naming(path):
        values = _load(read_text(path, MOST_BYTES, errors="replace"))  # only names and comments have accents
        k = _camera_matrix(values)
        fisheye = _is_fisheye(values)
        size = _image_size(values)
        assumption = ""
        if size is None:
            size = np.round(2 * k[:2, 2] + 1)
            assumption = f"The file gives no image size. Assumed {size[0]:.0f}x{size[1]:.0f}, from the principal point."
        distortion = _numbers(values, *_DISTORTION_KEYS)
        coefficients = () if distortion is None else tuple(np.trim_zeros(distortion, "b"))
        intrinsics = Intrinsics(distortion=coefficients, fisheye=fisheye).replace(
            fx=k[0, 0], skew=k[0, 1], cx=k[0, 2], fy=k[1, 1], cy=k[1, 2], width=size[0], height=size[1]
        )
        poses = _poses(values)
        if not poses:
            return (Viewpoint(path.stem, intrinsics, None, assumption),)
        return tuple(Viewpoint(f"view {index}", intrinsics, pose, assumption) for index, pose in enumerate(poses))


def _load(text: str) -> dict[str, Any]:
    """The first YAML document's values, by key in lower case and without punctuation."""
    if "\0" in text:
        raise InputError("it is not UTF-8 text. Save the file with the encoding UTF-8.")
    # OpenCV's old header, "%YAML:1.0", is not YAML. The base loader builds only text, lists and tables.
    text = re.sub(r"(?m)^[ \t]*%YAML.*$", "", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        document = next(filter(None, yaml.load_all(text.expandtabs(4), yaml.BaseLoader)), None)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"line {mark.line + 1}" if mark else "it"
        problem = getattr(error, "problem", "a character is not allowed")
        message = f"{where} is not valid YAML: {problem}."
        if "\n\t" in text:
            message += " Some lines are indented with tabs: use spaces throughout."
        raise InputError(message) from None
    if not isinstance(document, dict):
        return {}
    return {re.sub(r"[\W_]", "", key.lower()): value for key, value in document.items()}


def _numbers(values: dict[str, Any], *keys: str) -> Floats | None:
    """The numbers under the first of these keys that is present: one, a list, rows, or a table with `data`."""
    key = next((key for key in keys if key in values), None)
    if key is None:
        return None
    value = values[key].get("data") if isinstance(values[key], dict) else values[key]
    rows = _as_list(value)
    error = InputError(f"{key}: expected finite numbers, with a point for decimals.")
    if sum(len(row) for row in rows if isinstance(row, list)) > _MOST_NUMBERS:
        raise error
    try:
        numbers = np.array([float(cell) for row in rows for cell in _as_list(row)])
    except (ValueError, TypeError):
        raise error from None
    if not np.isfinite(numbers).all():
        raise error
    return numbers


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _camera_matrix(values: dict[str, Any]) -> Matrix3:
    cells = _numbers(values, *_MATRIX_KEYS)
    if cells is None:
        raise InputError("it has no camera_matrix (or K), so it is not an OpenCV or ROS calibration.")
    if len(cells) != 9 or not np.allclose(cells[[3, 6, 7, 8]], (0, 0, 0, 1)):
        found = f"{len(cells)} numbers" if len(cells) != 9 else "a last row that is not 0, 0, 1"
        raise InputError(f"camera_matrix: expected fx, skew, cx, 0, fy, cy, 0, 0, 1; found {found}.")
    return cells.reshape(3, 3)


def _is_fisheye(values: dict[str, Any]) -> bool:
    model = values.get("distortionmodel", "")
    known = (*_PINHOLE_MODELS, *_FISHEYE_MODELS)
    if not isinstance(model, str) or (model and model.lower() not in known):
        raise InputError(f"distortion_model: expected one of {', '.join(known)}.")
    is_fisheye = model.lower() in _FISHEYE_MODELS
    if "fisheyemodel" not in values:
        return is_fisheye
    # FileStorage writes the flag as 1, as true in OpenCV 5, or as 1. if it was given a float.
    flag = re.sub(r"\.0*$", "", str(values["fisheyemodel"]).strip().lower())
    if flag not in _FLAGS:
        raise InputError("fisheye_model: expected 1, 0, true or false.")
    if model and _FLAGS[flag] != is_fisheye:
        raise InputError(f"fisheye_model is {flag}, but distortion_model is {model}. Remove the one that is wrong.")
    return _FLAGS[flag]


def _image_size(values: dict[str, Any]) -> Point2 | None:
    width = _numbers(values, "imagewidth", "width")
    height = _numbers(values, "imageheight", "height")
    if width is None or height is None:
        size = _numbers(values, "imagesize", "cameraresolution", "resolution")
    else:
        size = np.append(width, height)
    return size if size is not None and len(size) == 2 else None


def _poses(values: dict[str, Any]) -> list[OpenCvPose]:
    rows = _numbers(values, "extrinsicparameters")
    if rows is None:
        rotations = _numbers(values, "rvec", "rvecs", "rotationvector")
        translations = _numbers(values, "tvec", "tvecs", "translationvector")
        is_stereo_pair = any(key in values for key in ("m1", "k1", "e"))  # whose R and T are not a pose
        if rotations is None and not is_stereo_pair:
            rotations = _numbers(values, "r", "rotationmatrix")
            translations = _numbers(values, "t", "tvec", "translationvector")
        if rotations is None or translations is None:
            return []
        if len(rotations) == 9 and len(translations) == 3:
            rotations = rotation_vector(rotations.reshape(3, 3))
        if len(rotations) != len(translations) or len(rotations) % 3:
            raise InputError("rvec and tvec: expected three numbers each for every view.")
        rows = np.hstack([rotations.reshape(-1, 3), translations.reshape(-1, 3)])
    if rows.size % 6:
        raise InputError("extrinsic_parameters: expected six numbers for every view.")
    return [OpenCvPose().replace(rvec=row[:3], tvec=row[3:]) for row in rows.reshape(-1, 6)]
