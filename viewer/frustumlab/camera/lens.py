"""A projection as bounds and conventions: the one place that builds its matrix, or reads one back.

A point at distance d in front of the eye has z = -d, and the depth row (a, b) gives it the clip z = -a d + b.

With perspective w = d, so its NDC z is b / d - a. Asking for z_near at d = near and for z_far at d = far:

    b = (z_near - z_far) near far / (far - near)        a = (z_near near - z_far far) / (far - near)

and, the other way round, the plane at an NDC z lies at d = b / (z + a). Its NDC x is P00 x / d - P02. Asking for -1
at x / d = left and for 1 at right gives P00 = 2 / (right - left) and P02 = (right + left) / (right - left), so the
sides are (P02 ± 1) / P00. The same holds for y.

Without perspective w = 1. The NDC z is b - a d, so a plane lies at d = (b - z) / a, and the sides are
(-P03 ± 1) / P00.
"""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.linalg import allow_nan, is_finite

SIDES = ("left", "right", "bottom", "top")


@dataclass(frozen=True)
class Lens:
    """The visible volume and its conventions. With perspective, the sides are measured at distance 1."""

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
        """The vertical field of view, in degrees."""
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
    def matrix(self) -> Matrix4:
        # As numpy's floats, which divide by zero as a GPU does.
        left, right, bottom, top = np.array([self.left, self.right, self.bottom, self.top])
        near, far = np.array([self.near, self.far])
        z_near, z_far = (1.0, self.rules.lowest_z) if self.reversed_z else (self.rules.lowest_z, 1.0)
        shift_x, shift_y = (right + left) / (right - left), (top + bottom) / (top - bottom)
        matrix = np.zeros((4, 4))
        matrix[0, :2] = 2 / (right - left), self.skew
        matrix[1, 1] = 2 / (top - bottom)
        if not self.perspective:
            slope = (z_near - z_far) / (far - near)
            matrix[:, 3] = -shift_x, -shift_y, z_near + slope * near, 1
            matrix[2, 2] = slope
        elif math.isinf(far):
            matrix[:, 2] = shift_x, shift_y, -z_far, -1
            matrix[2, 3] = (z_near - z_far) * near
        else:
            matrix[:, 2] = shift_x, shift_y, (z_near * near - z_far * far) / (far - near), -1
            matrix[2, 3] = (z_near - z_far) * near * far / (far - near)
        if self.rules.y_down:
            matrix[1] *= -1
        if self.left_handed:
            matrix[:, 2] *= -1
        return matrix + 0.0  # turns -0.0 into 0.0


# The cells that each family of projection may fill.
_PERSPECTIVE_CELLS = np.array([[1, 1, 1, 0], [0, 1, 1, 0], [0, 0, 1, 1], [0, 0, 1, 0]], bool)
_ORTHOGRAPHIC_CELLS = np.array([[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1], [0, 0, 0, 1]], bool)


@allow_nan
def read_lens(matrix: Matrix4, rules: ClipRules) -> Lens | None:
    """What the matrix does under these rules, sensible or not; None if it is not shaped like a projection."""
    perspective = bool(abs(matrix[3, 2]) > abs(matrix[3, 3]))
    # Any multiple of a matrix draws the same picture, so it is scaled to make w the distance, or 1.
    cells = matrix / (abs(matrix[3, 2]) if perspective else matrix[3, 3])
    if not is_finite(cells) or not cells[0, 0] or not cells[1, 1]:
        return None
    is_filled = np.abs(cells) > 1e-6 * np.abs(cells).max(axis=1, keepdims=True)
    if (is_filled & ~(_PERSPECTIVE_CELLS if perspective else _ORTHOGRAPHIC_CELLS)).any():
        return None
    left_handed = _is_left_handed(cells, perspective, rules)
    if left_handed:
        cells[:, 2] *= -1
    if rules.y_down:
        cells[1] *= -1
    near, far, reversed_z = _read_depth_row(cells, perspective, rules)
    shift = cells[:2, 2] if perspective else -cells[:2, 3]
    left, bottom = ((shift - 1) / np.diag(cells)[:2] + 0.0).tolist()
    right, top = ((shift + 1) / np.diag(cells)[:2] + 0.0).tolist()
    return Lens(perspective, left, right, bottom, top, near, far, rules, reversed_z, left_handed, float(cells[0, 1]))


def _is_left_handed(cells: Matrix4, perspective: bool, rules: ClipRules) -> bool:
    """Whether it looks down +z."""
    if perspective:
        return bool(cells[3, 2] > 0)
    # An orthographic matrix cannot tell reversed z from left-handed, so it is taken to look towards its own volume.
    middle_z = ((rules.lowest_z + 1) / 2 - cells[2, 3]) / cells[2, 2]
    if middle_z:
        return bool(middle_z > 0)
    return bool(cells[2, 2] > 0)


def _read_depth_row(cells: Matrix4, perspective: bool, rules: ClipRules) -> tuple[float, float, bool]:
    """Near, far, and whether z is reversed, from a right-handed matrix."""
    a, b = cells[2, 2:]
    reversed_z = bool(b > 0 if perspective else a > 0)
    z_near, z_far = (1.0, rules.lowest_z) if reversed_z else (rules.lowest_z, 1.0)
    if not perspective:
        return float((b - z_near) / a) + 0.0, float((b - z_far) / a) + 0.0, reversed_z
    near, far = b / (z_near + a), b / (z_far + a)
    # Some infinite matrices keep a small epsilon in hand, which reads as a far plane a long way behind the eye.
    if abs(z_far + a) < 1e-15 or (near > 0 and far < -1e5 * near):
        far = math.inf
    return float(near) + 0.0, float(far) + 0.0, reversed_z
