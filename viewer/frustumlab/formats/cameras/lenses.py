"""Makes a Calibration from what most formats give: K, coefficients, and perhaps the name of their model."""

from collections.abc import Iterable

import numpy as np

from frustumlab.camera.calibration import Calibration, whole_size
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.mapping import Keys, errors_at, plain_key
from frustumlab.geometry import linalg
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
    "pinholefull",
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
_USUAL_COEFFICIENTS = ("k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6")
_FISHEYE_COEFFICIENTS = ("k1", "k2", "k3", "k4")
_K_KEYS = (("fx",), ("fy",), ("cx", "ppx", "u0"), ("cy", "ppy", "v0"))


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
    """None if a side is missing or both are 0 or -1, which programs write for a size that they do not know."""
    width, height = keys.number(*widths), keys.number(*heights)
    if width is None or height is None or (width == height and width in (0, -1)):
        return None
    return whole_size(width, height)


def named_calibration(
    keys: Keys, size: Size | None, model: str = "", coefficients: list[float] | None = None, k: Matrix3 | None = None
) -> Calibration:
    """From a key for each number, such as fx or k1. The `coefficients` or `k` that are given are used instead."""
    if k is None:
        k = k_of(*(keys.required(*spellings, counts=(1,))[0] for spellings in _K_KEYS))
    if coefficients is None:
        if not model and keys.has("k4") and not keys.has("p1"):
            model = "fisheye"
        names = _FISHEYE_COEFFICIENTS if is_fisheye_model(model) else _USUAL_COEFFICIENTS
        count = max((place for place, name in enumerate(names, 1) if keys.has(name)), default=0)
        coefficients = [keys.number(name) or 0.0 for name in names[:count]]
        model = model or "opencv"  # the names say which
    return calibration_of(k, size, coefficients, model)


@linalg.allow_nan
def rectified_cameras(format_name: str, projections: dict[str, Floats]) -> Dataset | None:
    """A camera for each P = K [I t], by name. They share a rotation, and t places each from the first of the rig."""
    cameras, rows = [], []
    for name, cells in projections.items():
        with errors_at(name):
            projection = cells.reshape(3, 4)
            k = camera_matrix(projection[:, :3].ravel())
            cameras.append(DatasetCamera(name, calibration_of(k)))
            rows.append(np.append(np.eye(3), linalg.inverse(k) @ projection[:, 3]))
    poses = StoredPoses(np.array(rows), "rotation matrix")
    return Dataset(format_name, tuple(cameras), poses, world="the first rectified camera") if cameras else None
