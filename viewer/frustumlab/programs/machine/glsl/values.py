"""The values of a shader, for all vertices at once.

A vector is either plain numbers, or a linear function of a Transformed: some positions with the chain of matrices
that has been applied to them. Swizzles, scales and offsets keep it linear, so the chain survives them. Anything else
falls back to the numbers, and a new chain starts from those.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from frustumlab.geometry.arrays import Matrix4, Points4, Table
from frustumlab.geometry.linalg import is_singular
from frustumlab.programs.machine.recording import MatrixUse, ShaderPosition
from frustumlab.programs.machine.records import is_affine, is_identity, product_of
from frustumlab.programs.matrix_log import MatrixRecord, Role
from frustumlab.programs.origins import NOWHERE, Where

WHOLE = np.eye(4, 5)  # the rows of a vector that is its source, unchanged
_AT_FAR_PLANE = WHOLE[[0, 1, 3, 3]]


@dataclass(frozen=True, eq=False)
class Transformed:
    base: Points4
    chain: tuple[MatrixUse, ...] = ()
    notes: ShaderPosition = ShaderPosition(NOWHERE)  # noqa: RUF009 - it is immutable

    @cached_property
    def matrix(self) -> Matrix4:
        return product_of(use.record.matrix for use in self.chain)

    @cached_property
    def numbers(self) -> Points4:
        return self.base @ self.matrix.T if self.chain else self.base

    @property
    def has_unit_w(self) -> bool:
        """Whether the base has w = 1 throughout."""
        return bool((self.base[:, 3] == 1).all())


@dataclass(frozen=True, eq=False)
class Vector:
    """A vector or a scalar."""

    # With no source, (vertices or 1, size) numbers. With one, (size, 5): the factors of its x, y, z, w, and of 1.
    table: Table
    source: Transformed | None = None
    where: Where = NOWHERE  # the text that made it
    w_where: Where = NOWHERE  # the text of its fourth component

    @property
    def size(self) -> int:
        return int(self.table.shape[0 if self.source else 1])

    @property
    def is_constant(self) -> bool:
        return self.source is None and len(self.table) == 1

    @property
    def numbers(self) -> Table:
        if self.source is None:
            return self.table
        numbers: Table = self.source.numbers @ self.table[:, :4].T + self.table[:, 4]
        return numbers

    @property
    def rows(self) -> Table:
        """The factors, for one that has a source or is constant."""
        return self.table if self.source else np.column_stack([np.zeros((self.size, 4)), self.table[0]])

    def components(self, indices: Sequence[int]) -> "Vector":
        return Vector(np.take(self.table, indices, axis=0 if self.source else 1), self.source)


@dataclass(frozen=True, eq=False)
class Matrix:
    """A matrix, which is the same for all vertices."""

    numbers: Table  # as on paper
    uses: tuple[MatrixUse, ...] = ()  # the 4x4 matrices that it is the product of, or was cut from


def constant(*numbers: float) -> Vector:
    return Vector(np.array([numbers]))


def shared_source(vectors: Sequence[Vector]) -> Transformed | None:
    """The one source that they all have, but for the constant ones."""
    sources = {vector.source for vector in vectors if not vector.is_constant}
    return sources.pop() if len(sources) == 1 else None


def joined(vectors: Sequence[Vector]) -> Vector:
    if source := shared_source(vectors):
        return Vector(np.vstack([vector.rows for vector in vectors]), source)
    tables = [vector.numbers for vector in vectors]
    count = max(map(len, tables))
    return Vector(np.hstack([np.broadcast_to(table, (count, table.shape[1])) for table in tables]))


def made_in_shader(matrix: Matrix4, name: str, where: Where, role: Role = "other") -> MatrixUse:
    return MatrixUse(MatrixRecord(matrix, role, where, name), "shader", name, where)


def as_final_position(vector: Vector) -> Transformed:
    """Like `as_transformed`, but z = w is noted instead of becoming a matrix, which would be singular."""
    if vector.source and np.array_equal(vector.table, _AT_FAR_PLANE):
        return replace(vector.source, notes=replace(vector.source.notes, is_at_far_plane=True))
    return as_transformed(vector)


def as_transformed(vector: Vector) -> Transformed:
    """A vector of four as a chain, in which whatever was done to its source is one more matrix."""
    source = vector.source
    if source is None or (not source.chain and not source.has_unit_w):
        return _from_numbers(vector)
    if np.array_equal(vector.table, WHOLE):
        return source
    matrix, offset = vector.table[:, :4].copy(), vector.table[:, 4]
    if not offset.any() and matrix[3].any():
        return replace(source, chain=(made_in_shader(matrix, "swizzle", vector.where), *source.chain))
    if not source.has_unit_w:
        return _from_numbers(vector)
    if not is_affine(source.matrix):
        return _with_projection_changed(vector, source)
    matrix[:, 3] += offset  # since w is 1
    if is_singular(matrix[:3, :3]) or matrix[3, :3].any():
        return _from_numbers(vector)
    notes = source.notes
    if not source.chain or matrix[3, 3] != 1:
        notes = replace(notes, w=float(matrix[3, 3]), w_where=vector.w_where)
    return Transformed(source.base, (*_position_uses(matrix, vector.where), *source.chain), notes)


def _from_numbers(vector: Vector) -> Transformed:
    numbers = vector.numbers.astype(float)
    w = float(numbers[0, 3])
    if not (numbers[:, 3] == w).all():
        return Transformed(numbers, (), ShaderPosition(NOWHERE, None, vector.w_where))
    numbers[:, 3] = 1
    uses = _position_uses(np.diag([1, 1, 1, w]), vector.where)
    return Transformed(numbers, uses, ShaderPosition(NOWHERE, w, vector.w_where))


def _position_uses(matrix: Matrix4, where: Where) -> tuple[MatrixUse, ...]:
    if is_identity(matrix):
        return ()
    return (MatrixUse(MatrixRecord(matrix, "model", where, "position"), "position", "position", where),)


def _with_projection_changed(vector: Vector, source: Transformed) -> Transformed:
    """For an offset after a projection, which no further matrix can give: it goes into the projection itself."""
    count = max(index for index, use in enumerate(source.chain) if not is_affine(use.record.matrix)) + 1
    matrix = vector.table[:, :4] @ product_of(use.record.matrix for use in source.chain[:count])
    matrix[:, 3] += vector.table[:, 4]
    notes = replace(source.notes, written_chain=source.notes.written_chain or source.chain)
    if not vector.table[3, :4].any():
        notes = replace(notes, discarded_w=vector.where)
    use = made_in_shader(matrix, "changed projection", vector.where, "projection")
    return Transformed(source.base, (use, *source.chain[count:]), notes)
