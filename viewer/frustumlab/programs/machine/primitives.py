"""Primitive assembly: from GL's ten modes to triangles, lines or points, in GL's order and winding."""

from dataclasses import dataclass, replace

import numpy as np

from frustumlab.geometry.arrays import Indices, Table
from frustumlab.geometry.mesh import CORNER_COUNTS, Primitive
from frustumlab.programs.machine.constants import GL

_MODE_NAMES = "POINTS LINES LINE_LOOP LINE_STRIP TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN QUADS QUAD_STRIP POLYGON"
MODES = {getattr(GL, name): f"GL_{name}" for name in _MODE_NAMES.split()}


@dataclass(frozen=True, eq=False)
class Elements:
    """The primitives of one draw."""

    primitive: Primitive
    vertices: Indices  # those that are used, as indices into the arrays
    corners: Table  # (primitives, corners of each): indices into `vertices`
    polygon_sides: int = 3  # 4 if pairs of triangles are quads, and 0 if all of them are one polygon


def sequential_elements(mode: int, first: int, count: int) -> Elements:
    return _elements(mode, _assembled(mode, count) + first)


def indexed_elements(mode: int, indices: Indices, restart_index: int | None, base_vertex: int) -> Elements:
    numbers = indices.astype(np.int64)
    runs = [numbers]
    if restart_index is not None:
        first, *others = np.split(numbers, np.flatnonzero(numbers == restart_index))
        runs = [first, *(run[1:] for run in others)]
    return _elements(mode, np.concatenate([run[_assembled(mode, len(run))] for run in runs]) + base_vertex)


def elements_below(elements: Elements, vertex_count: int) -> Elements:
    """The primitives that use only the first so many vertices of the arrays."""
    corners = elements.vertices[elements.corners]
    is_kept = ((corners >= 0) & (corners < vertex_count)).all(axis=1)
    if elements.polygon_sides == 4:
        is_kept = is_kept.reshape(-1, 2).all(axis=1).repeat(2)
    vertices, inverse = np.unique(corners[is_kept], return_inverse=True)
    return replace(elements, vertices=vertices, corners=inverse.reshape(-1, corners.shape[1]))


def polygon_outlines(corners: Table, polygon_sides: int) -> Table:
    """The (n, 2) sides of the quads or the polygon that these triangles were made from."""
    if polygon_sides == 4:
        loops = np.column_stack([corners[0::2], corners[1::2, 2]])
    else:
        loops = np.concatenate([corners[0, :2], corners[:, 2]])[None]
    return np.stack([loops, np.roll(loops, -1, axis=1)], axis=2).reshape(-1, 2)


def _elements(mode: int, corners: Table) -> Elements:
    primitive = next(name for name, count in CORNER_COUNTS.items() if count == corners.shape[1])
    vertices, inverse = np.unique(corners, return_inverse=True)
    sides = {GL.QUADS: 4, GL.QUAD_STRIP: 4, GL.POLYGON: 0}.get(mode, 3)
    return Elements(primitive, vertices, inverse.reshape(corners.shape), sides)


def _assembled(mode: int, count: int) -> Table:
    """Each primitive's corners, among this many vertices. Vertices that are left over are dropped."""

    def repeated(pattern: list[int], step: int) -> Table:
        return np.arange(0, count - max(pattern), step)[:, None] + pattern

    if mode in (GL.POINTS, GL.LINES, GL.TRIANGLES):
        size = {GL.POINTS: 1, GL.LINES: 2, GL.TRIANGLES: 3}[mode]
        return repeated(list(range(size)), size)
    if mode == GL.LINE_LOOP and count > 1:
        return np.vstack([repeated([0, 1], 1), [count - 1, 0]])
    if mode in (GL.LINE_STRIP, GL.LINE_LOOP):
        return repeated([0, 1], 1)
    if mode == GL.QUADS:
        return repeated([0, 1, 2, 0, 2, 3], 4).reshape(-1, 3)
    if mode == GL.QUAD_STRIP:
        return repeated([0, 1, 3, 0, 3, 2], 2).reshape(-1, 3)
    triangles = repeated([0, 1, 2], 1)
    if mode == GL.TRIANGLE_STRIP:
        triangles[1::2] = triangles[1::2, [1, 0, 2]]  # every other one is turned over, to keep the winding
    else:
        triangles[:, 0] = 0  # a fan, or a polygon
    return triangles
