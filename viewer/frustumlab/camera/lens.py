"""A projection as a box of bounds and conventions: the one place that builds a matrix or reads one back."""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.geometry.linalg import Array, allow_nan, is_finite


@dataclass(frozen=True)
class Lens:
    """With perspective, the four sides are measured at distance 1; without, in world units."""

    perspective: bool
    left: float
    right: float
    bottom: float
    top: float
    near: float
    far: float
    rules: ClipRules
    reversed_z: bool = False
    left_handed: bool = False
    skew: float = 0.0  # the matrix's cell in row 0, column 1

    @property
    def fov_y(self) -> float:
        return math.degrees(math.atan(self.top) - math.atan(self.bottom))

    @property
    def aspect(self) -> float:
        height = self.top - self.bottom
        return abs((self.right - self.left) / height) if height else math.nan

    @property
    def shift(self) -> tuple[float, float]:
        """How far the picture's centre is off the axis, in half widths and half heights."""
        width, height = self.right - self.left, self.top - self.bottom
        return (self.right + self.left) / (width or math.nan), (self.top + self.bottom) / (height or math.nan)

    @property
    def is_symmetric(self) -> bool:
        return math.isclose(self.left, -self.right) and math.isclose(self.bottom, -self.top)

    @allow_nan
    def matrix(self) -> Array:
        left, right, bottom, top, near, far = np.array(
            [self.left, self.right, self.bottom, self.top, self.near, self.far]
        )
        z_near, z_far = (1.0, self.rules.lowest_z) if self.reversed_z else (self.rules.lowest_z, 1.0)
        matrix = np.zeros((4, 4))
        matrix[0, :2] = 2 / (right - left), self.skew
        matrix[1, 1] = 2 / (top - bottom)
        shift = np.array([(right + left) / (right - left), (top + bottom) / (top - bottom)])
        if not self.perspective:
            slope = (z_near - z_far) / (far - near)
            matrix[:, 3] = *-shift, z_near + slope * near, 1
            matrix[2, 2] = slope
        elif math.isinf(far):
            matrix[:, 2] = *shift, -z_far, -1
            matrix[2, 3] = (z_near - z_far) * near
        else:
            matrix[:, 2] = *shift, (z_near * near - z_far * far) / (far - near), -1
            matrix[2, 3] = (z_near - z_far) * near * far / (far - near)
        if self.rules.y_down:
            matrix[1] *= -1
        if self.left_handed:
            matrix[:, 2] *= -1
        return matrix + 0.0


_PERSPECTIVE_CELLS = np.array([[1, 1, 1, 0], [0, 1, 1, 0], [0, 0, 1, 1], [0, 0, 1, 0]], bool)
_ORTHOGRAPHIC_CELLS = np.array([[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1], [0, 0, 0, 1]], bool)


@allow_nan
def read_lens(matrix: Array, rules: ClipRules) -> Lens | None:
    """What the matrix does under these rules, sensible or not; None if it is not shaped like a projection.

    An orthographic matrix cannot tell reversed z from left-handed, so it is taken to look
    towards its own volume.
    """
    perspective = bool(abs(matrix[3, 2]) > abs(matrix[3, 3]))
    cells = matrix / (abs(matrix[3, 2]) if perspective else matrix[3, 3])
    unused = ~(_PERSPECTIVE_CELLS if perspective else _ORTHOGRAPHIC_CELLS)
    if not is_finite(cells) or not cells[0, 0] or not cells[1, 1]:
        return None
    if (np.abs(cells) > 1e-6 * np.abs(cells).max(axis=1, keepdims=True))[unused].any():
        return None
    centre_z = ((rules.lowest_z + 1) / 2 - cells[2, 3]) / cells[2, 2]
    left_handed = bool(cells[3, 2] > 0 if perspective else centre_z > 0 if centre_z else cells[2, 2] > 0)
    if left_handed:
        cells[:, 2] *= -1
    if rules.y_down:
        cells[1] *= -1
    scale, offset = cells[2, 2:]
    ends = np.array([rules.lowest_z, 1.0])
    reversed_z = bool(offset > 0 if perspective else scale > 0)
    if reversed_z:
        ends = ends[::-1]
    near, far = offset / (ends + scale) if perspective else (offset - ends) / scale
    if perspective and (abs(ends[1] + scale) < 1e-15 or (near > 0 and far < -1e5 * near)):
        far = math.inf  # also the infinite matrices that keep a small epsilon in hand
    shift = cells[:2, 2] if perspective else -cells[:2, 3]
    (left, bottom), (right, top) = ((shift + side) / np.diag(cells)[:2] for side in (-1, 1))
    bounds = (float(value) + 0.0 for value in (left, right, bottom, top, near, far))
    left, right, bottom, top, near, far = bounds
    skew = float(cells[0, 1])
    return Lens(perspective, left, right, bottom, top, near, far, rules, reversed_z, left_handed, skew)
