"""Makes a Calibration from what most formats give: K, coefficients, and perhaps the name of their model."""

from collections.abc import Iterable

import numpy as np

from frustumlab.camera.calibration import Calibration, whole_size
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.mapping import Keys, plain_key
from frustumlab.geometry.arrays import Floats, Matrix3
from frustumlab.geometry.image_size import Size

# What formats call OpenCV's two models, as plain keys.
_USUAL_MODELS = (
    "plumbbob",
    "rationalpolynomial",
    "radtan",
    "radialtangential",
    "pinhole",
    "perspective",
    "opencv",
    "brownconrady",
    "radial",
    "rectified",
    "none",
)
_FISHEYE_MODELS = (
    "equidistant",
    "equi",
    "equidistant4",
    "fisheye",
    "kannalabrandt",
    "kannalabrandt8",
    "kb4",
    "opencvfisheye",
)


def is_fisheye_model(model: str) -> bool:
    return plain_key(model) in _FISHEYE_MODELS


def camera_matrix(cells: Floats) -> Matrix3:
    """K from its nine cells, row by row. Raises InputError if they are not a K."""
    expected = "expected fx, skew, cx, 0, fy, cy, 0, 0, 1"
    if len(cells) != 9:
        raise InputError(f"{expected}; found {len(cells)} numbers.")
    if np.allclose(cells[[3, 6, 7, 8]], (0, 0, 0, 1)):
        return cells.reshape(3, 3)
    if np.allclose(cells[[1, 2, 5, 8]], (0, 0, 0, 1)):
        raise InputError(f"{expected}; found cx and cy in the last row, as MATLAB has them. Transpose it.")
    raise InputError(f"{expected}; found a last row that is not 0, 0, 1.")


def k_of(fx: float, fy: float, cx: float, cy: float) -> Matrix3:
    return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])


def calibration_of(
    k: Matrix3, size: Size | None = None, coefficients: Iterable[float] | None = None, model: str = ""
) -> Calibration:
    """With no `model`, four coefficients may be a fisheye's or not, and any other number of them are not."""
    distortion = () if coefficients is None else tuple(map(float, coefficients))
    fisheye: bool | None = is_fisheye_model(model)
    is_other = bool(model) and not fisheye and plain_key(model) not in _USUAL_MODELS
    if not model and len(distortion) == 4 and any(distortion):
        fisheye = None
    if fisheye and not any(distortion[4:]):  # ROS messages pad them to five
        distortion = distortion[:4]
    (fx, skew, cx), (_, fy, cy), _ = k.tolist()
    return Calibration(fx, fy, cx, cy, skew, size, distortion, fisheye, model[:40] if is_other else "")


def size_in(keys: Keys, widths: tuple[str, ...], heights: tuple[str, ...]) -> Size | None:
    """None if a side is missing or both are 0, which programs write for a size that they do not know."""
    width, height = keys.number(*widths), keys.number(*heights)
    if width is None or height is None or width == height == 0:
        return None
    return whole_size(width, height)
