"""Column-vector matrices, stored as rows. Degenerate input gives NaN, as it does on a GPU."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Vector3 = tuple[float, float, float]
Row = tuple[float, float, float, float]
Rows = tuple[Row, Row, Row, Row]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def allow_nan(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Wrong scenes are legal, so dividing by zero is an answer here, not a warning."""

    @wraps(function)
    def quiet(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with np.errstate(all="ignore"):
            return function(*args, **kwargs)

    return quiet


def is_finite(values: ArrayLike) -> bool:
    return bool(np.isfinite(values).all())


def length(vector: ArrayLike) -> float:
    return math.hypot(*np.asarray(vector, float))


@allow_nan
def unit(vector: ArrayLike) -> Array:
    return np.asarray(np.divide(vector, length(vector)))


def cross(a: Array, b: Array) -> Array:
    """np.cross, at a tenth of its cost for a single pair."""
    return np.array([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])


def translation(offset: ArrayLike) -> Array:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def scaling(x: float, y: float, z: float) -> Array:
    return np.diag([x, y, z, 1.0])


def rotation(axis: ArrayLike, degrees: float) -> Array:
    """Right-handed about the axis. A zero axis does not turn."""
    matrix = np.eye(4)
    if degrees and length(axis):
        x, y, z = unit(axis)
        across = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        angle = math.radians(degrees % 360)
        matrix[:3, :3] += math.sin(angle) * across + (1 - math.cos(angle)) * across @ across
    return matrix


def rotation_vector(turn: Array) -> Array:
    """Axis times angle in radians, through the quaternion, which stays exact at half a turn."""
    r = turn[:3, :3]
    twist = np.array([r[2, 1] - r[1, 2], r[0, 2] - r[2, 0], r[1, 0] - r[0, 1]])
    outer = np.empty((4, 4))  # 4 q q^T, with the real part last
    outer[:3, :3] = r + r.T + (1 - np.trace(r)) * np.eye(3)
    outer[3, :3] = outer[:3, 3] = twist
    outer[3, 3] = 1 + np.trace(r)
    quaternion = unit(outer[np.argmax(np.diag(outer))])
    quaternion = quaternion * math.copysign(1, quaternion[3])
    sine = length(quaternion[:3])
    return quaternion[:3] * (2 * math.atan2(sine, quaternion[3]) / sine) if sine else np.zeros(3)


def quaternion_rotation(w: float, x: float, y: float, z: float) -> Array:
    return rotation((x, y, z), math.degrees(2 * math.atan2(math.hypot(x, y, z), w)))


@allow_nan
def look_at(eye: ArrayLike, target: ArrayLike, up: ArrayLike) -> Array:
    """gluLookAt."""
    forward = unit(np.subtract(target, eye))
    across = cross(forward, unit(up))
    # Parallel vectors that are not along an axis leave rounding noise instead of zero.
    right = unit(across if length(across) > 1e-12 else np.zeros(3))
    view = np.eye(4)
    view[:3, :3] = right, cross(right, forward), -forward
    view[:3, 3] = -view[:3, :3] @ np.asarray(eye, float)
    return view


@allow_nan
def inverse(matrix: Array) -> Array:
    """NaN where there is none."""
    try:
        return np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        return np.full_like(matrix, np.nan)


@allow_nan
def transform(matrix: Array, points: ArrayLike) -> Array:
    """Points (..., 3) through a matrix, before any divide: (..., 4)."""
    moved: Array = np.asarray(points, float) @ matrix[:, :3].T + matrix[:, 3]
    return moved


@allow_nan
def project(matrix: Array, points: ArrayLike) -> Array:
    """Points (..., 3) through a matrix and the divide by w: (..., 3)."""
    moved = transform(matrix, points)
    divided: Array = moved[..., :3] / moved[..., 3:]
    return divided


def box_corners(bounds: Array) -> Array:
    """The eight corners of [lowest, highest]. Bit k of a corner's index is its side along axis k."""
    return np.asarray(np.where(np.arange(8)[:, None] >> np.arange(3) & 1, bounds[1], bounds[0]))


BOX_EDGES = np.array([(i, i | bit) for bit in (1, 2, 4) for i in range(8) if not i & bit])


def as_vector(values: ArrayLike, digits: int = 7) -> Vector3:
    """For a scene: rounded against the largest component, so that 1e-16 shows as 0."""
    numbers = np.asarray(values, float)
    largest = float(np.abs(numbers).max())
    places = digits - 1 - math.floor(math.log10(largest)) if 0 < largest < math.inf else 0
    x, y, z = (round(float(number), places) + 0.0 for number in numbers)
    return x, y, z


def as_rows(matrix: Array) -> Rows:
    a, b, c, d = (tuple(row) for row in (matrix + 0.0).tolist())
    return a, b, c, d
