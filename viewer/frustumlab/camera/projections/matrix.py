"""`kind = "matrix"`: sixteen numbers, used as they are."""

from dataclasses import replace
from typing import Annotated, ClassVar, Self

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens, read_lens
from frustumlab.camera.projections.base import Projection, SingularCause, cell_name
from frustumlab.common.numbers import number_text
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.linalg import Rows, as_rows, is_singular, scaling
from frustumlab.records.declarations import LARGEST_NUMBER, FieldSpec


class ProjectionMatrix(Projection, frozen=True, kw_only=True, tag="matrix"):
    rows: Annotated[
        Rows,
        FieldSpec(
            "Rows",
            "The matrix as on paper, used exactly as given under the API's clip rules.",
            "glUniformMatrix4fv(location, 1, GL_FALSE, columns)",
        ),
    ] = as_rows(np.eye(4))

    is_raw_matrix: ClassVar[bool] = True
    has_perspective: ClassVar[bool | None] = None

    @classmethod
    def of(cls, matrix: Matrix4) -> Self:
        return cls(rows=as_rows(matrix))

    @classmethod
    def from_lens(cls, lens: Lens, size: Size) -> Self:
        return cls.of(lens.matrix())

    def lens(self, aspect: float, rules: ClipRules) -> Lens | None:
        return read_lens(np.array(self.rows), rules)

    def matrix(self, aspect: float, rules: ClipRules) -> Matrix4:
        return np.array(self.rows)

    def with_planes(self, near: float, far: float, rules: ClipRules) -> Self:
        lens = self.lens(1, rules)
        if lens is None:
            return self
        matrix = np.array(self.rows)
        scale = abs(matrix[3, 2]) if lens.perspective else matrix[3, 3]
        matrix[2] = replace(lens, near=near, far=far).matrix()[2] * scale
        return self._with_numbers(matrix)

    def widened(self, factor: float, digits: int = 4) -> Self:
        return self._with_numbers(np.array(self.rows) / [[factor], [factor], [1], [1]])

    def fitted_to_image(self, size: Size, rules: ClipRules) -> Self:
        lens = self.lens(1, rules)
        if lens is None:
            return self
        stretch = size[0] / size[1] / lens.aspect
        return self._with_numbers(np.array(self.rows) / [[stretch], [1], [1], [1]])

    def fitted_to_sphere(self, radius: float, aspect: float, rules: ClipRules) -> Self:
        lens = self.lens(aspect, rules)
        if lens is None or lens.perspective:
            return self
        narrowest = min(abs(lens.top - lens.bottom), abs(lens.right - lens.left))
        return self.widened(2.1 * radius / narrowest) if narrowest else self

    def flipped(self, in_x: bool, in_y: bool) -> Self:
        return self.of(scaling(-1 if in_x else 1, -1 if in_y else 1, 1) @ self.rows)

    def flip_cause(self, axis: int, aspect: float) -> str:
        value = self.rows[axis][axis]
        return f"the projection's {cell_name((axis, axis))} holds {number_text(value, 6)}, not {number_text(-value, 6)}"

    def singular_cause(self, aspect: float, rules: ClipRules, good_far: float) -> SingularCause | None:
        return SingularCause("Its rows are not independent") if is_singular(np.array(self.rows)) else None

    def _with_numbers(self, matrix: Matrix4) -> Self:
        """The projection with this matrix; or this one still, if a scene cannot hold those numbers."""
        return self.of(matrix) if np.abs(matrix).max() <= LARGEST_NUMBER else self
