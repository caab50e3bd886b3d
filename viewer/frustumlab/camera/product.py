"""Splits a product M = s P V into a scale, a projection and a rigid view matrix.

Let V = [R | t], where the rows of R are the camera's axes X, Y and Z in the world. Every projection has this form,
with e = ±1 and f = 0 in perspective, and e = 0 and f = 1 otherwise:

        | a  k  p  u |                                         | a X + k Y + p Z |
    P = | 0  b  q  v |    so the first three columns of P V    |       b Y + q Z |
        | 0  0  c  d |    have these rows:                     |             c Z |
        | 0  0  e  f |                                         |             e Z |

1. The w row gives s, since Z has length 1. Without perspective, s = M[3, 3].
2. The w row, or without perspective the z row, is along Z. The y row less its part along Z is along Y, and X is
   across both. This is Gram-Schmidt from the bottom up, the RQ decomposition that splits a camera matrix.
3. Multiplying by Rᵀ undoes the rotation: M Rᵀ / s = P [I | t]. Its first three columns are those of P, and its last is
   P (t, 1). In perspective u = v = f = 0, so rows x, y and w give three equations for t. Without perspective, a shift
   of the eye cannot be told from a shift of the box, so the box is taken as centred (u = v = 0) and t's z as 0.
4. P = M V⁻¹ / s.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix3, Matrix4

_MOST_SKEW = 0.02  # k / a; more than this means that the product has an uneven scale in it


@dataclass(frozen=True, eq=False)
class Split:
    scale: float
    projection: Matrix4
    projection_error: Matrix4  # how far each cell may be off, given the product's rounding
    view: Matrix4
    is_perspective: bool


def split_product(product: Matrix4, rounding: Matrix4) -> Iterator[Split]:
    """The ways to split it: with the camera looking down -z, and down +z. `rounding` is each cell's error."""
    is_perspective = bool(product[3, :3].any())
    scale = linalg.length(product[3, :3]) if is_perspective else product[3, 3]
    unscaled = product / scale
    for rotation in _rotations(unscaled, is_perspective):
        view = _view_matrix(unscaled, rotation, is_perspective)
        error = _projection_error(rounding / abs(scale), view)
        projection = _without_noise(unscaled @ linalg.inverse(view), error)
        if linalg.is_finite(projection) and abs(projection[0, 1]) <= _MOST_SKEW * abs(projection[0, 0]):
            yield Split(scale, projection, error, view, is_perspective)


def _rotations(product: Matrix4, is_perspective: bool) -> list[Matrix3]:
    """The choices of R that make a positive (step 2), or none if the rows give no axes."""
    forward = linalg.unit(product[3, :3] if is_perspective else product[2, :3])
    up = linalg.unit(product[1, :3] - (product[1, :3] @ forward) * forward)
    right = linalg.cross(forward, up)
    if not linalg.is_finite([forward, up]) or not linalg.is_finite(product):
        return []
    # Vulkan's flipped y and a left-handed program each mirror the picture, so each can stand in for the other.
    sign = 1 if product[0, :3] @ right > 0 else -1
    return [np.array([sign * right, sign * up, -forward]), np.array([sign * right, -sign * up, forward])]


def _view_matrix(product: Matrix4, rotation: Matrix3, is_perspective: bool) -> Matrix4:
    """V, with its translation solved for (step 3)."""
    view = np.eye(4)
    view[:3, :3] = rotation
    unrotated = product @ view.T
    if is_perspective:
        view[:3, 3] = linalg.inverse(unrotated[[0, 1, 3], :3]) @ unrotated[[0, 1, 3], 3]
    else:
        view[:2, 3] = unrotated[:2, 3] / np.diag(unrotated)[:2]
    return view


def _projection_error(rounding: Matrix4, view: Matrix4) -> Matrix4:
    """An estimate of each cell's error in P = M V⁻¹.

    A cell in the first three columns sums three cells of M's row, each times at most 1. One in the last column is M's
    own, less those three times t.
    """
    error: Matrix4 = 3 * rounding[:, :3].max(axis=1, keepdims=True) * np.ones(4)
    error[:, 3] = 2 * rounding[:, 3] + error[:, 3] * np.abs(view[:3, 3]).sum()
    return error


def _without_noise(projection: Matrix4, error: Matrix4) -> Matrix4:
    """The projection with 0 in each cell that rounding alone could have filled. a, b, c and d are always kept."""
    is_noise = np.abs(projection) <= 2 * error * (1 + np.abs(projection[:, :3]).max(axis=1, keepdims=True))
    is_noise[[0, 1, 2, 2], [0, 1, 2, 3]] = False
    return np.where(is_noise, 0.0, projection)
