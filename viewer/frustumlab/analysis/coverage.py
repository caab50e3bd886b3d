"""Which samples of a grid each triangle, line or point covers.

Vertices come in homogeneous grid coordinates (X, Y, W): the vertex is at column X / W and row Y / W, and W is its
clip w. Nothing is divided by W before it must be, so triangles that cross the eye plane need no clipping.

A point of the triangle A, B, C is a A + b B + c C. It lies on the sample S = (column, row, 1) if that sum is a
positive multiple of S. Solving a A + b B + c C = S by Cramer's rule gives

    a = S . (B x C) / D        b = S . (C x A) / D        c = S . (A x B) / D        D = A . (B x C)

So the sample is covered where a, b and c are all at least 0. Divided by their sum they are the weights of the corners
in space, which is perspective-correct interpolation. The sign of D is the winding.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from frustumlab.geometry.arrays import Bounds2, Indices, Mask, Table
from frustumlab.geometry.mesh import POINT_SIZE

_MOST_PAIRS = 1 << 18  # of a triangle and a sample, tested at once
_DENSE_POINTS = 4096  # so many in one block are sure to meet some samples


@dataclass(frozen=True, eq=False)
class Coverage:
    """One entry for each sample that a primitive covers."""

    column: Indices
    row: Indices
    primitive: Indices  # its place among those that were given
    weights: Table  # of its corners
    is_counterclockwise: Mask  # True for lines and points, which have no back


def _numbered(counts: Indices) -> tuple[Indices, Indices]:
    """For runs of these lengths, laid end to end: each place's run, and its number within that run."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) - np.repeat(np.cumsum(counts) - counts, counts)


def _in_groups(counts: Indices) -> list[Indices]:
    """The indices of the counts, split so that each part's sum stays near _MOST_PAIRS."""
    return np.split(np.arange(len(counts)), np.flatnonzero(np.diff(np.cumsum(counts) // _MOST_PAIRS)) + 1)


def cover_triangles(vertices: Table, limits: Bounds2, step_pixels: float) -> Iterator[Coverage]:
    """`vertices` is indexed [corner, coordinate, triangle]. `limits` are the first and last column and row."""
    xy, w = vertices[:, :2], vertices[:, 2:]
    first, last = limits[..., None]
    is_outside = ((xy < first * w).all(axis=0) | (xy > last * w).all(axis=0)).any(axis=0) | (w[:, 0] <= 0).all(axis=0)
    # A triangle that crosses the eye plane has no bounds in the picture, so every sample is tried.
    is_ahead, divided = (w > 0).all(axis=0), xy / w
    low = np.where(is_ahead, np.maximum(np.ceil(divided.min(axis=0)), first), first)
    spans = np.where(is_ahead, np.minimum(np.floor(divided.max(axis=0)), last), last) - low + 1
    chosen = np.flatnonzero(~is_outside & (spans > 0).all(axis=0))
    low, spans = low[:, chosen].astype(int), spans[:, chosen].astype(int)

    corners = vertices[:, :, chosen].transpose(2, 0, 1)
    opposite_edges = np.cross(np.roll(corners, -1, axis=1), np.roll(corners, -2, axis=1))
    determinant = np.einsum("ti,ti->t", opposite_edges[:, 0], corners[:, 0])
    opposite_edges /= determinant[:, None, None]
    counts = spans.prod(axis=0)
    for group in _in_groups(counts):
        run, place = _numbered(counts[group])
        triangle = group[run]
        row, column = np.divmod(place, spans[0, triangle])
        column, row = column + low[0, triangle], row + low[1, triangle]
        edges = np.take(opposite_edges, triangle, axis=0)
        a, b, c = (edges[:, k, 0] * column + edges[:, k, 1] * row + edges[:, k, 2] for k in range(3))
        hit = np.flatnonzero((a >= 0) & (b >= 0) & (c >= 0) & np.isfinite(a + b + c))
        weights = np.column_stack([a[hit], b[hit], c[hit]]) / (a + b + c)[hit, None]
        is_counterclockwise = determinant[triangle[hit]] < 0  # rows count downwards, which turns the sign
        yield Coverage(column[hit], row[hit], chosen[triangle[hit]], weights, is_counterclockwise)


def cover_lines(vertices: Table, limits: Bounds2, step_pixels: float) -> Iterator[Coverage]:
    """The samples on each line, found as a GPU finds them: the nearest one at each step along its longer axis."""
    start, end = vertices
    # A line is start + (end - start) t. From t = enter to t = leave it is within half a step of the grid.
    enter, leave = np.zeros(start.shape[1]), np.ones(start.shape[1])
    for edge, inwards in ((limits[0] - 0.5, 1), (limits[1] + 0.5, -1)):
        at_start, at_end = (inwards * (point[:2] - edge[:, None] * point[2]) for point in (start, end))
        crossing = at_start / (at_start - at_end)
        enter = np.maximum(enter, np.where(at_start < 0, np.where(at_end < 0, np.inf, crossing), 0).max(axis=0))
        leave = np.minimum(leave, np.where(at_end < 0, crossing, 1).min(axis=0))
    entry, way_out = (start + (end - start) * t for t in (enter, leave))
    ends = np.array([entry[:2] / entry[2], way_out[:2] / way_out[2]])
    chosen = np.flatnonzero((enter < leave) & np.isfinite(ends).all(axis=(0, 1)))
    major_axis = np.abs(ends[1] - ends[0])[:, chosen].argmax(axis=0)
    along = ends[:, major_axis, chosen]
    low = np.ceil(along.min(axis=0)).astype(int)
    counts = np.maximum(np.floor(along.max(axis=0)).astype(int) - low + 1, 0)
    for group in _in_groups(counts):
        run, place = _numbered(counts[group])
        line, axis, position = chosen[group[run]], major_axis[group[run]], low[group[run]] + place
        at_start, at_end = (point[axis, line] - position * point[2, line] for point in (start, end))
        t = at_start / (at_start - at_end)
        x, y, w = start[:, line] + (end - start)[:, line] * t
        samples = np.round(np.column_stack([x, y]) / w[:, None])
        hit = np.flatnonzero(((limits[0] <= samples) & (samples <= limits[1])).all(axis=1))
        column, row = samples[hit].astype(int).T
        yield Coverage(column, row, line[hit], np.column_stack([1 - t, t])[hit], np.ones(len(hit), bool))


def cover_points(vertices: Table, limits: Bounds2, step_pixels: float) -> Iterator[Coverage]:
    """The samples under each point. A coarse grid would miss sparse points, so those take the nearest sample."""
    x, y, w = vertices[0]
    radius = POINT_SIZE / 2 / max(step_pixels, 1.0)  # in steps of the grid
    if len(w) < _DENSE_POINTS:
        radius = max(radius, 0.5)
    centres = np.column_stack([x, y]) / w[:, None]
    reach = math.ceil(radius)
    near_grid = np.flatnonzero((w > 0) & ((limits[0] - reach <= centres) & (centres <= limits[1] + reach)).all(axis=1))
    steps = range(1 - reach, 1 + reach)
    samples = np.floor(centres[near_grid, None]) + np.array([(across, down) for down in steps for across in steps])
    is_hit = (np.abs(samples - centres[near_grid, None]) <= radius) & (limits[0] <= samples) & (samples <= limits[1])
    point, corner = np.nonzero(is_hit.all(axis=2))
    column, row = samples[point, corner].astype(int).T
    yield Coverage(column, row, near_grid[point], np.ones((len(point), 1)), np.ones(len(point), bool))


COVER_BY_PRIMITIVE = {"triangles": cover_triangles, "lines": cover_lines, "points": cover_points}
