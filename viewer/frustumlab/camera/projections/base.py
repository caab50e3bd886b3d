"""What every kind of projection can do, and the fields that most of them share."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import significant
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.image_size import Size
from frustumlab.records.declarations import LARGEST_NUMBER, FieldSpec
from frustumlab.records.fields import Record

Cell = tuple[int, int]  # row and column

Near = Annotated[
    float,
    FieldSpec(
        "Near",
        "Distance to the near plane. Anything closer is clipped. Most depth precision is spent just "
        "behind it, so keep it as far out as the scene allows.",
        "gluPerspective(fovy, aspect, zNear, zFar)",
        slider=(0.001, 100),
        logarithmic=True,
    ),
]
Far = Annotated[
    float,
    FieldSpec(
        "Far",
        "Distance to the far plane. Anything beyond is clipped. inf is allowed, and costs a perspective "
        "projection little precision.",
        "gluPerspective(fovy, aspect, zNear, zFar)",
        slider=(1, 10000),
        logarithmic=True,
        limits=(-LARGEST_NUMBER, math.inf),
    ),
]
ReversedZ = Annotated[
    bool,
    FieldSpec(
        "Reversed z",
        "Near gets depth 1 and far gets 0. It needs the function greater and a clear value of 0, and gains "
        "precision only with a float buffer and a 0..1 clip range.",
        "glDepthFunc(GL_GREATER); glClearDepthf(0)",
    ),
]


@dataclass(frozen=True)
class SingularCause:
    """Why a projection has no inverse, and the projection with that mended, where a small change will do."""

    text: str
    mended: "Projection | None" = None
    fix_label: str = ""


class Projection(Record, frozen=True, kw_only=True, tag_field="kind"):
    """A way to give the matrix from eye space to clip space."""

    # Whether the user gave the matrix itself, so that it may hold any mistake.
    is_raw_matrix: ClassVar[bool] = False
    # Whether this kind always has perspective (True), never has it (False), or may be either (None).
    has_perspective: ClassVar[bool | None] = True
    # The function that GLM and its relatives have for this kind; empty if they have none.
    library_call: ClassVar[str] = ""
    # The formulas for the x and y rows. Those for the other two follow from the lens.
    cell_formulas: ClassVar[dict[Cell, str]] = {}

    @classmethod
    def from_lens(cls, lens: Lens, size: Size) -> Self:
        """The projection of this kind that is closest to the lens, following an image of this size where it fits."""
        raise NotImplementedError

    def lens(self, aspect: float, rules: ClipRules) -> Lens | None:
        """Its bounds and conventions in a viewport of this aspect; None if it is not shaped like a projection."""
        raise NotImplementedError

    def matrix(self, aspect: float, rules: ClipRules) -> Matrix4:
        """The matrix for a viewport of this aspect, in the clip space of these rules."""
        lens = self.lens(aspect, rules)
        assert lens is not None
        return lens.matrix()

    @property
    def image_size(self) -> Size | None:
        """The size of image that it was made for, if it says."""
        return None

    @property
    def given_fov_y(self) -> float | None:
        """The field of view in degrees, if it was given as an angle. Unlike the lens's, it may be any number."""
        return None

    @property
    def given_aspect(self) -> float | None:
        """The aspect, if it was given as a number of its own."""
        return None

    @property
    def height_on_near_plane(self) -> float | None:
        """The picture's height, if its sides were given on the near plane."""
        return None

    @property
    def follows_image(self) -> bool:
        """Whether its aspect is always the viewport's."""
        return False

    def with_planes(self, near: float, far: float, rules: ClipRules) -> Self:
        """A copy with other near and far planes, and the same picture between them."""
        return self.replace(near=_storable(near), far=far if far == math.inf else _storable(far))

    def widened(self, factor: float, digits: int = 4) -> Self:
        """A copy that takes in this many times the width and the height."""
        raise NotImplementedError

    def fitted_to_image(self, size: Size, rules: ClipRules) -> Self:
        """A copy that does not stretch a picture of this size, with the same height of view."""
        raise NotImplementedError

    def flipped(self, in_x: bool, in_y: bool) -> Self:
        """A copy whose picture is turned over from left to right, from top to bottom, or both."""
        raise NotImplementedError

    def flip_cause(self, axis: int, aspect: float) -> str:
        """Which of its numbers turn the picture over along x (0) or y (1), given that some do."""
        raise NotImplementedError

    def fitted_to_sphere(self, radius: float, aspect: float, rules: ClipRules) -> Self:
        """A copy whose picture holds a sphere on its axis. With perspective it is the same: the eye moves instead."""
        return self

    def singular_cause(self, aspect: float, rules: ClipRules, good_far: float) -> SingularCause | None:
        """Why its x and y rows, or its own numbers, flatten the scene; None if they do not."""
        raise NotImplementedError

    def _scaled(self, names: tuple[str, ...], factor: float, digits: int) -> Self:
        """A copy with those of these fields that are set multiplied by the factor."""
        values = {name: getattr(self, name) for name in names}
        scaled = {name: _storable(significant(value * factor, digits)) for name, value in values.items() if value}
        return self.replace(**scaled)


def column_major_index(cell: Cell) -> int:
    return 4 * cell[1] + cell[0]


def cell_name(cell: Cell) -> str:
    """Such as "row 3, column 2 (m[11])". All three count from 0."""
    return f"row {cell[0]}, column {cell[1]} (m[{column_major_index(cell)}])"


def planes_of(lens: Lens) -> dict[str, float | bool]:
    """A lens's near, far and reversed z, as a projection's fields."""
    return {"near": significant(lens.near, 10), "far": significant(lens.far, 10), "reversed_z": lens.reversed_z}


def has_shape_of(lens: Lens, size: Size) -> bool:
    """Whether the lens has the aspect of an image of this size."""
    return math.isclose(lens.aspect, size[0] / size[1], rel_tol=1e-6)


def _storable(value: float) -> float:
    """The value, kept within a 32-bit float: it may have been worked out from one near the end of that range."""
    return min(max(value, -LARGEST_NUMBER), LARGEST_NUMBER)
