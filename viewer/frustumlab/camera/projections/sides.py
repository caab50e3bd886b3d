"""`kind = "frustum"` and `kind = "orthographic"`: four sides and two planes, as glFrustum and glOrtho take them."""

import math
from typing import Annotated, ClassVar, Self

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import SIDES, Lens
from frustumlab.camera.projections.base import (
    Cell,
    Far,
    Near,
    Projection,
    ReversedZ,
    SingularCause,
    has_shape_of,
    planes_of,
)
from frustumlab.common.numbers import number_text, round_up, significant
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.linalg import allow_nan
from frustumlab.records.declarations import LARGEST_NUMBER, FieldSpec


def _side_doc(name: str, call: str, where: str, slider_end: float) -> FieldSpec:
    return FieldSpec(
        name.title(),
        f"The picture's {name} edge, {where}.",
        f"{call}(left, right, bottom, top, near, far)",
        slider=(-slider_end, slider_end),
        unset="follows the image" if name in ("left", "right") else "",
    )


def _frustum_side(name: str) -> FieldSpec:
    return _side_doc(name, "glFrustum", "on the near plane", 2)


def _orthographic_side(name: str) -> FieldSpec:
    return _side_doc(name, "glOrtho", "in world units", 6)


class _FourSides(Projection, frozen=True, kw_only=True):
    """What the two kinds share. Each declares the sides again, with its own help and defaults."""

    left: float | None = None
    right: float | None = None
    bottom: float = 0.0
    top: float = 0.0
    near: Near = 1.0
    far: Far = 10.0
    reversed_z: ReversedZ = False

    @classmethod
    def from_lens(cls, lens: Lens, size: Size) -> Self:
        planes = planes_of(lens)
        scale = planes["near"] if cls.has_perspective else 1.0
        sides = {side: significant(getattr(lens, side) * scale, 10) for side in SIDES}
        if has_shape_of(lens, size) and lens.right > 0 and math.isclose(lens.left, -lens.right):
            del sides["left"], sides["right"]
        return cls().replace(**sides, **planes)

    def _left_and_right(self, aspect: float) -> tuple[float, float]:
        """A side that is left out mirrors the other; with neither, they follow the image."""
        if self.left is not None:
            return self.left, -self.left if self.right is None else self.right
        right = abs(self.top - self.bottom) * aspect / 2 if self.right is None else self.right
        return -right, right

    @allow_nan
    def lens(self, aspect: float, rules: ClipRules) -> Lens:
        sides = np.array([*self._left_and_right(aspect), self.bottom, self.top])
        if self.has_perspective:
            sides /= self.near
        left, right, bottom, top = sides.tolist()
        return Lens(bool(self.has_perspective), left, right, bottom, top, self.near, self.far, rules, self.reversed_z)

    def widened(self, factor: float, digits: int = 4) -> Self:
        return self._scaled(SIDES, factor, digits)

    def fitted_to_image(self, size: Size, rules: ClipRules) -> Self:
        aspect = size[0] / size[1]
        if self.lens(aspect, rules).is_symmetric:
            return self.replace(left=None, right=None)
        left, right = self._left_and_right(aspect)
        middle = (left + right) / 2
        half_width = math.copysign(abs(self.top - self.bottom) * aspect / 2, right - left)
        return self.replace(left=significant(middle - half_width, 6), right=significant(middle + half_width, 6))

    def flipped(self, in_x: bool, in_y: bool) -> Self:
        changed = self
        if in_x:
            left, right = self._left_and_right(1.0)
            changed = changed.replace(left=right, right=left)
        return changed.replace(bottom=self.top, top=self.bottom) if in_y else changed

    def flip_cause(self, axis: int, aspect: float) -> str:
        if axis == 1:
            return f"top, {number_text(self.top)}, is less than bottom, {number_text(self.bottom)}"
        left, right = self._left_and_right(aspect)
        return f"right, {number_text(right)}, is less than left, {number_text(left)}"

    def singular_cause(self, aspect: float, rules: ClipRules, good_far: float) -> SingularCause | None:
        left, right = self._left_and_right(aspect)
        if left == right or self.bottom == self.top:
            half = (abs(self.top - self.bottom) or abs(right - left) or 1) / 2
            opened = self.replace(left=None, right=None, bottom=-half, top=half)
            return SingularCause("Two opposite sides are in the same place", opened, "Open the sides")
        if not self.has_perspective and math.isinf(self.far):
            text = "An orthographic far plane at infinity gives everything one depth"
            return SingularCause(text, self.replace(far=good_far), f"Set far to {number_text(good_far)}")
        return None


class Frustum(_FourSides, frozen=True, kw_only=True, tag="frustum"):
    left: Annotated[float | None, _frustum_side("left")] = None
    right: Annotated[float | None, _frustum_side("right")] = None
    bottom: Annotated[float, _frustum_side("bottom")] = -0.5
    top: Annotated[float, _frustum_side("top")] = 0.5

    library_call: ClassVar[str] = "frustum"
    cell_formulas: ClassVar[dict[Cell, str]] = {
        (0, 0): "2 * n / (r - l)",
        (1, 1): "2 * n / (t - b)",
        (0, 2): "(r + l) / (r - l)",
        (1, 2): "(t + b) / (t - b)",
    }

    @property
    def height_on_near_plane(self) -> float:
        return abs(self.top - self.bottom)

    def with_planes(self, near: float, far: float, rules: ClipRules) -> Self:
        # The sides are on the near plane, so they move with it.
        moved = self._scaled(SIDES, abs(near / self.near), 10) if self.near else self
        return Projection.with_planes(moved, near, far, rules)


class Orthographic(_FourSides, frozen=True, kw_only=True, tag="orthographic"):
    left: Annotated[float | None, _orthographic_side("left")] = None
    right: Annotated[float | None, _orthographic_side("right")] = None
    bottom: Annotated[float, _orthographic_side("bottom")] = -1.0
    top: Annotated[float, _orthographic_side("top")] = 1.0

    has_perspective: ClassVar[bool | None] = False
    library_call: ClassVar[str] = "ortho"
    cell_formulas: ClassVar[dict[Cell, str]] = {
        (0, 0): "2 / (r - l)",
        (1, 1): "2 / (t - b)",
        (0, 3): "(r + l) / (l - r)",
        (1, 3): "(t + b) / (b - t)",
    }

    def fitted_to_sphere(self, radius: float, aspect: float, rules: ClipRules) -> Self:
        top = min(round_up(1.05 * radius * max(1, 1 / aspect), 2), LARGEST_NUMBER)
        if self.top < self.bottom:
            top = -top
        return self.replace(left=None, right=None, bottom=-top, top=top)
