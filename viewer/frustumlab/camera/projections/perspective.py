"""`kind = "perspective"`: an angle and an aspect, as gluPerspective takes them."""

import math
from typing import Annotated, ClassVar, Self

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens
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
from frustumlab.common.numbers import number_text, significant
from frustumlab.geometry.image_size import Size
from frustumlab.records.declarations import FieldSpec

_CALL = "gluPerspective(fovy, aspect, zNear, zFar)"


class Perspective(Projection, frozen=True, kw_only=True, tag="perspective"):
    fov_y: Annotated[
        float,
        FieldSpec(
            "Fov y",
            "The angle between the top and the bottom of the picture. Small is a telephoto lens, large a wide angle.",
            _CALL,
            unit="°",
            slider=(1, 179),
        ),
    ] = 45.0
    aspect: Annotated[
        float | None,
        FieldSpec(
            "Aspect",
            "Width over height. If it differs from the image's, the picture is stretched.",
            _CALL,
            slider=(0.25, 4),
            logarithmic=True,
            unset="follows the image",
        ),
    ] = None
    near: Near = 1.0
    far: Far = 10.0
    reversed_z: ReversedZ = False

    library_call: ClassVar[str] = "perspective"
    cell_formulas: ClassVar[dict[Cell, str]] = {(0, 0): "1 / (aspect * tan(fov / 2))", (1, 1): "1 / tan(fov / 2)"}

    @classmethod
    def from_lens(cls, lens: Lens, size: Size) -> Self:
        fov_y = significant(2 * math.degrees(math.atan(abs(lens.top - lens.bottom) / 2)), 10)
        aspect = None if has_shape_of(lens, size) else significant(lens.aspect, 10)
        return cls(fov_y=fov_y, aspect=aspect).replace(**planes_of(lens))

    def lens(self, aspect: float, rules: ClipRules) -> Lens:
        top = math.tan(math.radians(self.fov_y) / 2)
        right = top * (aspect if self.aspect is None else self.aspect)
        return Lens(True, -right, right, -top, top, self.near, self.far, rules, self.reversed_z)

    @property
    def given_fov_y(self) -> float:
        return self.fov_y

    @property
    def given_aspect(self) -> float | None:
        return self.aspect

    @property
    def follows_image(self) -> bool:
        return self.aspect is None

    def widened(self, factor: float, digits: int = 4) -> Self:
        top = factor * math.tan(math.radians(self.fov_y) / 2)
        return self.replace(fov_y=significant(2 * math.degrees(math.atan(top)), digits))

    def fitted_to_image(self, size: Size, rules: ClipRules) -> Self:
        return self.replace(aspect=None)

    def flipped(self, in_x: bool, in_y: bool) -> Self:
        aspect = self.aspect
        if in_x != in_y:
            aspect = -(aspect or 1.0)
        return self.replace(fov_y=-self.fov_y if in_y else self.fov_y, aspect=aspect)

    def flip_cause(self, axis: int, aspect: float) -> str:
        if axis == 0 and (self.aspect or 0) < 0:
            return f"the aspect is negative, {number_text(self.aspect or 0)}"
        return f"the fov of {number_text(self.fov_y)}° has a negative tangent"

    def singular_cause(self, aspect: float, rules: ClipRules, good_far: float) -> SingularCause | None:
        if self.aspect != 0:
            return None
        text = "The aspect is 0 (integer division is one possible cause)"
        return SingularCause(text, self.replace(aspect=None), "Follow the image's aspect")
