"""The primitives of many draws in blocks, so that numpy works on arrays that are neither tiny nor huge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from frustumlab.geometry.arrays import Colors, Corners, Indices, Mask, Matrices4, MatrixRows, Points4, Table
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR, rgb_bytes
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.mesh import CORNER_COUNTS, Mesh, Primitive
from frustumlab.scene.draw import Draw

BLOCK_PRIMITIVES = 1 << 14  # small enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Block:
    """Primitives of one kind in draw order: part of one large draw, or several small draws in a row."""

    draws: Sequence[Draw]
    counts: Sequence[int]  # how many primitives of each draw
    first_draw: int = 0  # where its draws begin in the list that was split
    first_primitive: int = 0  # where it begins within a large draw

    @property
    def primitive(self) -> Primitive:
        return self.draws[0].mesh.primitive

    @cached_property
    def owners(self) -> Indices:
        """For each primitive, its draw's place in `draws`."""
        return np.repeat(np.arange(len(self.draws)), self.counts)

    @cached_property
    def primitive_indices(self) -> Indices:
        """For each primitive, its number within its own mesh."""
        starts = np.cumsum(self.counts) - self.counts
        return np.asarray(np.arange(len(self.owners)) - starts[self.owners] + self.first_primitive)

    @cached_property
    def models(self) -> Matrices4:
        return np.array([draw.model for draw in self.draws])

    @cached_property
    def front_signs(self) -> Indices:
        """Each draw's `front_sign`."""
        return np.array([draw.front_sign for draw in self.draws])

    @cached_property
    def is_double_sided(self) -> Mask:
        """For each primitive, whether its mesh says that it is never culled."""
        if all(draw.mesh.double_sided is None for draw in self.draws):
            return np.zeros(len(self.owners), bool)
        return np.concatenate([mesh.is_double_sided[self._part(count)] for mesh, count in self._mesh_parts])

    @cached_property
    def corners(self) -> Corners:
        """Each primitive's corners, in its own object space."""
        parts = {(mesh, count): mesh.corners(self._part(count)) for mesh, count in set(self._mesh_parts)}
        return np.concatenate([parts[key] for key in self._mesh_parts])

    @cached_property
    def corner_colors(self) -> Colors:
        """The colour that each corner is drawn in: its object's, or else its mesh's."""
        by_draw = np.array([rgb_bytes(draw.object.color or DEFAULT_MESH_COLOR) for draw in self.draws], np.uint8)
        colors = np.repeat(by_draw[self.owners, None], CORNER_COUNTS[self.primitive], axis=1)
        uses_mesh_colors = np.array([draw.mesh.has_colors and not draw.object.color for draw in self.draws])
        keys = [key for key, is_used in zip(self._mesh_parts, uses_mesh_colors, strict=True) if is_used]
        if keys:
            parts = {(mesh, count): np.asarray(mesh.corner_colors(self._part(count))) for mesh, count in set(keys)}
            colors[uses_mesh_colors[self.owners]] = np.concatenate([parts[key] for key in keys])
        return colors

    @cached_property
    def _mesh_parts(self) -> list[tuple[Mesh, int]]:
        """Each draw's mesh and count. Draws often share these, and each is looked up once."""
        return [(draw.mesh, count) for draw, count in zip(self.draws, self.counts, strict=True)]

    def _part(self, count: int) -> slice:
        return slice(self.first_primitive, self.first_primitive + count)

    @allow_nan
    def transformed(self, from_world: MatrixRows) -> Table:
        """Every corner through its model matrix and then these rows, indexed [corner, coordinate, primitive]."""
        matrices = from_world @ self.models
        if len(self.draws) == 1:
            return np.asarray(matrices[0, :, :3] @ self.corners.transpose(1, 2, 0) + matrices[0, :, 3:])
        return np.ascontiguousarray(_each_transformed(matrices, self.owners, self.corners).transpose(1, 2, 0))

    @allow_nan
    def corners_world(self, which: Indices | slice) -> Points4:
        """The corners of these primitives in the world, before any divide: (n, corners, 4)."""
        return _each_transformed(self.models, self.owners[which], self.corners[which])


def _each_transformed(matrices: MatrixRows, owners: Indices, corners: Corners) -> Points4:
    """Each primitive's corners through its owner's matrix."""
    if len(matrices) == 1:
        points = corners.reshape(-1, 3) @ matrices[0, :, :3].T + matrices[0, :, 3]
        return np.asarray(points.reshape(*corners.shape[:2], matrices.shape[1]))
    transposed = np.take(matrices.transpose(0, 2, 1), owners, axis=0)
    return np.asarray(corners @ transposed[:, :3] + transposed[:, 3:])


def split_into_blocks(draws: Sequence[Draw], counts: Sequence[int]) -> Iterator[Block]:
    """The first `counts` primitives of each draw, in order."""
    start = 0
    while start < len(draws):
        stop, total = start + 1, counts[start]
        primitive = draws[start].mesh.primitive
        while (
            stop < len(draws) and total + counts[stop] <= BLOCK_PRIMITIVES and draws[stop].mesh.primitive == primitive
        ):
            total += counts[stop]
            stop += 1
        if total > BLOCK_PRIMITIVES:
            for first in range(0, total, BLOCK_PRIMITIVES):
                yield Block([draws[start]], [min(BLOCK_PRIMITIVES, total - first)], start, first)
        elif total:
            yield Block(draws[start:stop], counts[start:stop], start)
        start = stop
