"""Matrices that act on column vectors, stored as on paper. Degenerate input gives NaN, as it does on a GPU."""

import math
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.geometry.arrays import Bounds3, Floats, Matrices4, Matrix4, MatrixRows, Point3, Points3, Points4

# As a scene stores them: tuples, which are immutable and compare by value.
Vector3 = tuple[float, float, float]
Row = tuple[float, float, float, float]
Rows = tuple[Row, Row, Row, Row]

AXES: dict[str, Vector3] = {"X": (1.0, 0.0, 0.0), "Y": (0.0, 1.0, 0.0), "Z": (0.0, 0.0, 1.0)}

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def allow_nan(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorator that silences numpy's floating-point warnings: in a wrong scene, NaN is the right answer."""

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
def unit(vector: ArrayLike) -> Floats:
    """The vector at length 1; NaN for a zero vector."""
    return np.asarray(np.divide(vector, length(vector)))


def unit_or_zero(vector: Floats) -> Floats:
    """The vector at length 1; a zero vector as it is."""
    return vector / (np.linalg.norm(vector) or 1)


def cross(a: Point3, b: Point3) -> Point3:
    """np.cross, at a tenth of its cost for a single pair."""
    return np.array([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])


def translation(offset: ArrayLike) -> Matrix4:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def scaling(x: float, y: float, z: float) -> Matrix4:
    return np.diag([x, y, z, 1.0])


def rotation(axis: ArrayLike, degrees: float) -> Matrix4:
    """A right-handed rotation about the axis, by Rodrigues' formula. A zero axis gives the identity."""
    matrix = np.eye(4)
    if degrees and length(axis):
        x, y, z = unit(axis)
        cross_with_axis = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        angle = math.radians(degrees % 360)
        matrix[:3, :3] += math.sin(angle) * cross_with_axis + (1 - math.cos(angle)) * cross_with_axis @ cross_with_axis
    return matrix


@allow_nan
def rotations(axes: Points3, degrees: Floats) -> Matrices4:
    """`rotation` for many axes and angles at once."""
    largest = np.abs(axes).max(axis=1, keepdims=True)  # dividing by it first keeps the squares within range
    directions = np.nan_to_num(axes / largest / np.linalg.norm(axes / largest, axis=1, keepdims=True))
    cross_with_axis = np.cross(np.eye(3), directions[:, None])
    angles = np.radians(degrees % 360)[:, None, None]
    matrices = np.tile(np.eye(4), (len(axes), 1, 1))
    matrices[:, :3, :3] += np.sin(angles) * cross_with_axis + (1 - np.cos(angles)) * cross_with_axis @ cross_with_axis
    return matrices


def rotation_vector(matrix: Matrix4) -> Point3:
    """A rotation's axis times its angle in radians. It goes through the quaternion, which is exact at half a turn."""
    r = matrix[:3, :3]
    antisymmetric = np.array([r[2, 1] - r[1, 2], r[0, 2] - r[2, 0], r[1, 0] - r[0, 1]])
    outer = np.empty((4, 4))  # 4 q q^T, with the real part last
    outer[:3, :3] = r + r.T + (1 - np.trace(r)) * np.eye(3)
    outer[3, :3] = outer[:3, 3] = antisymmetric
    outer[3, 3] = 1 + np.trace(r)
    quaternion = unit(outer[np.argmax(np.diag(outer))])
    quaternion = quaternion * math.copysign(1, quaternion[3])
    sine = length(quaternion[:3])
    if not sine:
        return np.zeros(3)
    return np.asarray(quaternion[:3] * (2 * math.atan2(sine, quaternion[3]) / sine))


def quaternion_rotation(w: float, x: float, y: float, z: float) -> Matrix4:
    return rotation((x, y, z), math.degrees(2 * math.atan2(math.hypot(x, y, z), w)))


@allow_nan
def look_at(eye: ArrayLike, target: ArrayLike, up: ArrayLike) -> Matrix4:
    """The view matrix that gluLookAt makes; NaN if there is no direction, or up is parallel to it."""
    forward = unit(np.subtract(target, eye))
    across = cross(forward, unit(up))
    # Parallel vectors that are not along an axis leave rounding noise instead of zero.
    right = unit(across if length(across) > 1e-12 else np.zeros(3))
    view = np.eye(4)
    view[:3, :3] = right, cross(right, forward), -forward
    view[:3, 3] = -view[:3, :3] @ np.asarray(eye, float)
    return view


@allow_nan
def inverse(matrix: Matrix4) -> Matrix4:
    """The inverse of a square matrix; all NaN for a singular one."""
    try:
        return np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        return np.full_like(matrix, np.nan)


@allow_nan
def is_singular(matrix: Matrix4) -> bool:
    """Whether a square matrix flattens space."""
    # Rows and columns are scaled first: a tiny near plane or a wide box makes small numbers, not a flat matrix.
    scaled = np.nan_to_num(matrix / np.abs(matrix).max(axis=1, keepdims=True))
    scaled = np.nan_to_num(scaled / np.abs(scaled).max(axis=0))
    return bool(np.linalg.matrix_rank(scaled, tol=1e-13) < len(matrix))


@allow_nan
def transform(matrix: MatrixRows, points: ArrayLike) -> Points4:
    """Points (..., 3) times a matrix, before any divide: one coordinate for each of its rows."""
    moved: Points4 = np.asarray(points, float) @ matrix[:, :3].T + matrix[:, 3]
    return moved


@allow_nan
def project(matrix: Matrix4, points: ArrayLike) -> Points3:
    """Points (..., 3) times a matrix, and divided by w."""
    moved = transform(matrix, points)
    divided: Points3 = moved[..., :3] / moved[..., 3:]
    return divided


def box_corners(bounds: Bounds3) -> Points3:
    """The eight corners (..., 8, 3) of each box. Bit k of a corner's index is its side along axis k."""
    is_high = np.arange(8)[:, None] >> np.arange(3) & 1
    return np.asarray(np.where(is_high, bounds[..., 1:, :], bounds[..., :1, :]))


# Pairs of indices into box_corners: four along x, then y, then z.
BOX_EDGES = np.array([(i, i | bit) for bit in (1, 2, 4) for i in range(8) if not i & bit])


def as_vector(values: ArrayLike, digits: int = 7) -> Vector3:
    """A vector for a scene, rounded to digits of its largest component, so that 1e-16 shows as 0."""
    numbers = np.asarray(values, float)
    largest = float(np.abs(numbers).max())
    places = digits - 1 - math.floor(math.log10(largest)) if 0 < largest < math.inf else 0
    x, y, z = (round(float(number), places) + 0.0 for number in numbers)
    return x, y, z


def as_rows(matrix: Matrix4) -> Rows:
    """A matrix for a scene, with -0.0 written as 0.0."""
    a, b, c, d = (tuple(row) for row in (matrix + 0.0).tolist())
    return a, b, c, d
