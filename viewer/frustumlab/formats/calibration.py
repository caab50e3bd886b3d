"""Camera calibrations in YAML, as OpenCV and ROS write them."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from frustumlab.camera.poses import OpenCvPose
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.formats.files import MEGABYTE, about, read_text
from frustumlab.geometry.linalg import Array, rotation_vector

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
_MODELS = {"": False, "plumb_bob": False, "rational_polynomial": False, "equidistant": True, "fisheye": True}


def read_calibration(path: Path) -> tuple[Viewpoint, ...]:
    with about(path):
        values = _load(read_text(path, MOST_BYTES, errors="replace"))  # only names and comments have accents
        k = _first(values, *_MATRIX_KEYS)
        if k is None:
            raise InputError("it has no camera_matrix (or K), so it is not an OpenCV or ROS calibration.")
        if len(k) != 9 or not np.allclose(k[[3, 6, 7, 8]], (0, 0, 0, 1)):
            found = f"{len(k)} numbers" if len(k) != 9 else "a last row that is not 0, 0, 1"
            raise InputError(f"camera_matrix: expected fx, skew, cx, 0, fy, cy, 0, 0, 1; found {found}.")
        model = values.get("distortionmodel", "")
        if not isinstance(model, str) or model.lower() not in _MODELS:
            raise InputError(f"distortion_model: expected one of {', '.join(filter(None, _MODELS))}.")
        fisheye = _MODELS[model.lower()] or values.get("fisheyemodel") == "1"
        size, assumption = _size(values), ""
        if size is None:
            size = np.round(2 * k[[2, 5]] + 1)
            assumption = f"The file gives no image size. Assumed {size[0]:.0f}x{size[1]:.0f}, from the principal point."
        distortion = _first(values, *_DISTORTION_KEYS)
        coefficients = () if distortion is None else tuple(np.trim_zeros(distortion, "b"))
        cells = {"fx": k[0], "skew": k[1], "cx": k[2], "fy": k[4], "cy": k[5], "width": size[0], "height": size[1]}
        camera = Intrinsics(distortion=coefficients, fisheye=fisheye).replace(**cells)
        poses = _poses(values)
        views = [Viewpoint(f"view {index}", camera, pose, assumption) for index, pose in enumerate(poses)]
        return tuple(views) or (Viewpoint(path.stem, camera, None, assumption),)


def _load(text: str) -> dict[str, Any]:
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
        hint = " Some lines are indented with tabs: use spaces throughout." * ("\n\t" in text)
        raise InputError(f"{where} is not valid YAML: {problem}.{hint}") from None
    return (
        {re.sub(r"[\W_]", "", key.lower()): value for key, value in document.items()}
        if isinstance(document, dict)
        else {}
    )


def _first(values: dict[str, Any], *keys: str) -> Array | None:
    """The numbers under the first of these keys: one, a list, rows, or a table with `data`."""
    for key in keys:
        if key in values:
            value = values[key].get("data") if isinstance(values[key], dict) else values[key]
            rows = value if isinstance(value, list) else [value]
            try:
                if sum(len(row) for row in rows if isinstance(row, list)) > 100_000:  # aliases can multiply
                    raise ValueError
                numbers = np.array([float(cell) for row in rows for cell in (row if isinstance(row, list) else [row])])
                if not np.isfinite(numbers).all():
                    raise ValueError
                return numbers
            except (ValueError, TypeError):
                raise InputError(f"{key}: expected finite numbers, with a point for decimals.") from None
    return None


def _size(values: dict[str, Any]) -> Array | None:
    width, height = _first(values, "imagewidth", "width"), _first(values, "imageheight", "height")
    size = (
        _first(values, "imagesize", "cameraresolution", "resolution")
        if width is None or height is None
        else np.append(width, height)
    )
    return size if size is not None and len(size) == 2 else None


def _poses(values: dict[str, Any]) -> list[OpenCvPose]:
    rows = _first(values, "extrinsicparameters")
    if rows is None:
        turns, shifts = (
            _first(values, "rvec", "rvecs", "rotationvector"),
            _first(values, "tvec", "tvecs", "translationvector"),
        )
        if turns is None and not values.keys() & {"m1", "k1", "e"}:  # a stereo pair's R and T are not a pose
            turns, shifts = _first(values, "r", "rotationmatrix"), _first(values, "t", "tvec", "translationvector")
        if turns is None or shifts is None:
            return []
        turns = rotation_vector(turns.reshape(3, 3)) if (len(turns), len(shifts)) == (9, 3) else turns
        if len(turns) != len(shifts) or len(turns) % 3:
            raise InputError("rvec and tvec: expected three numbers each for every view.")
        rows = np.hstack([turns.reshape(-1, 3), shifts.reshape(-1, 3)])
    if rows.size % 6:
        raise InputError("extrinsic_parameters: expected six numbers for every view.")
    return [OpenCvPose().replace(rvec=row[:3], tvec=row[3:]) for row in rows.reshape(-1, 6)]
