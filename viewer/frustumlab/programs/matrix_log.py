"""How each matrix of a program was made.

Matrices are copied, stored in arrays and passed around in many ways, so they are recognised by their numbers. Whoever
sees one being made or multiplied logs it, and whoever meets those numbers later can ask where they came from.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Literal

import numpy as np

from frustumlab.camera.poses import Pose
from frustumlab.camera.projections import Projection
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.linalg import allow_nan
from frustumlab.programs.origins import NOWHERE, Remark, Where

# What its maker meant it to be. A hand-written matrix is "other": only its numbers can tell.
Role = Literal["projection", "view", "model", "product", "other"]

_MOST_LEAVES = 40
_KEPT_LEAVES = 12


@dataclass(frozen=True)
class Argument:
    """One argument of the call that made a matrix."""

    value: object
    where: Where = NOWHERE
    parameter: str = ""  # what the program's own function calls it


@dataclass(frozen=True, eq=False)
class MatrixRecord:
    """A matrix and its making."""

    matrix: Matrix4  # for column vectors, as on paper
    role: Role
    where: Where = NOWHERE
    maker: str = ""  # the function, such as "glm::perspective"
    # By meaning: fov_degrees or fov_radians, aspect, left, right, bottom, top, near, far; or eye, target, up.
    # Of a product: "left" and "right". Of the program's own function: any other parameter too, by its own name.
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    given: Projection | Pose | None = None  # the same with named numbers, where a scene has a kind for it
    factors: tuple["MatrixRecord", ...] = ()  # of a product, from left to right
    cell_writes: Mapping[tuple[int, int], Where] = field(default_factory=dict)  # the value's text, by row and column
    assumptions: tuple[Remark, ...] = ()  # what stood in for unknown arguments
    is_transposed: bool = False  # whether this is the transpose of what was made
    transposed_at: tuple[Where, ...] = ()  # the last two calls that transposed it, where a library tells
    is_left_handed: bool = False  # of a library's projection or view
    is_zero_to_one: bool = False  # of a library's projection: its depth range

    def transposed(self) -> "MatrixRecord":
        return replace(
            self,
            matrix=self.matrix.T,
            factors=tuple(factor.transposed() for factor in reversed(self.factors)),
            cell_writes={(column, row): where for (row, column), where in self.cell_writes.items()},
            is_transposed=not self.is_transposed,
        )

    def leaves(self) -> list["MatrixRecord"]:
        """The matrices that it is the product of, from left to right; just itself if it is no product."""
        return [leaf for factor in self.factors for leaf in factor.leaves()] or [self]

    @cached_property
    def is_identity(self) -> bool:
        """Kept, since thousands of draws may share a record."""
        return np.array_equal(self.matrix, np.eye(4))

    @cached_property
    def leaf_count(self) -> int:
        return sum(factor.leaf_count for factor in self.factors) or 1


def factors_of(left: MatrixRecord, right: MatrixRecord) -> tuple[MatrixRecord, MatrixRecord]:
    """The factors of left · right, each with a history of bounded length."""
    return _shortened(left), _shortened(right)


def _shortened(record: MatrixRecord) -> MatrixRecord:
    """A matrix that was multiplied in a loop keeps its first leaves, and the rest as one."""
    if record.leaf_count <= _MOST_LEAVES:
        return record
    leaves = record.leaves()
    rest = leaves[_KEPT_LEAVES:]
    matrix = reduce(np.matmul, [leaf.matrix for leaf in rest])
    assumptions = tuple(dict.fromkeys(remark for leaf in rest for remark in leaf.assumptions))
    named = next((leaf for leaf in rest if leaf.assumptions), rest[-1])
    merged = MatrixRecord(matrix, "model", named.where, named.maker, assumptions=assumptions)
    product = leaves[0]
    for leaf in [*leaves[1:_KEPT_LEAVES], merged]:
        product = MatrixRecord(product.matrix @ leaf.matrix, "product", record.where, factors=(product, leaf))
    return product


class MatrixLog:
    """The records of one run, by their numbers as 32-bit floats. The newest record of the same numbers wins."""

    def __init__(self) -> None:
        self._records: dict[bytes, MatrixRecord] = {}
        self.cameras: dict[Where, MatrixRecord] = {}  # each call's last projection or view; the newest is last

    def add(self, record: MatrixRecord) -> MatrixRecord:
        self._records[_key(record.matrix)] = record
        return record

    def clear(self) -> None:
        self._records.clear()
        self.cameras.clear()

    def note_camera(self, record: MatrixRecord) -> None:
        """Notes a projection or a view that GL or a library has made from its arguments."""
        self.cameras.pop(record.where, None)
        self.cameras[record.where] = record

    @property
    def newest_camera(self) -> MatrixRecord | None:
        return next(reversed(self.cameras.values()), None)

    def add_product(
        self,
        product: Matrix4,
        left: Matrix4,
        right: Matrix4,
        where: Where,
        maker: str = "",
        operand_wheres: tuple[Where, Where] | None = None,
    ) -> None:
        """Logs that `product` was computed as left · right. A product with the identity keeps the other's record."""
        if _key(product) not in (_key(left), _key(right)) or not product.any():
            left_where, right_where = operand_wheres or (NOWHERE, NOWHERE)
            factors = factors_of(self.record_of(left, left_where), self.record_of(right, right_where))
            arguments = {}
            if operand_wheres:
                arguments = {"left": Argument(left, operand_wheres[0]), "right": Argument(right, operand_wheres[1])}
            self.add(MatrixRecord(product, "product", where, maker, arguments, factors=factors))

    def find(self, matrix: Matrix4) -> MatrixRecord | None:
        """The record of these numbers, which may have been transposed since they were made."""
        if record := self._records.get(_key(matrix)):
            return record
        record = self._records.get(_key(matrix.T))
        return record.transposed() if record else None

    def first_not_finite(self) -> MatrixRecord | None:
        """The first matrix that was made with NaN or infinity in it."""
        return next((record for record in self._records.values() if not np.isfinite(record.matrix).all()), None)

    def record_of(self, matrix: Matrix4, where: Where = NOWHERE) -> MatrixRecord:
        """The record of these numbers, or else one that knows only that they were met here."""
        return self.find(matrix) or MatrixRecord(matrix, "other", where)


@allow_nan
def _key(matrix: Matrix4) -> bytes:
    """The same bytes for the same 32-bit floats, whatever the sign of a zero or the bits of a NaN."""
    floats = matrix.astype(np.float32) + np.float32(0)
    return np.where(np.isnan(floats), np.float32("nan"), floats).tobytes()
