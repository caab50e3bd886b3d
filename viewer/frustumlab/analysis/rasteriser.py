"""A rasteriser for a grid of sample points. It keeps what a GPU throws away: clipped and culled fragments."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np

from frustumlab.common.errors import Progress, no_progress
from frustumlab.geometry import linalg
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.draw_order import drawn_batches
from frustumlab.scene.frame import Frame, Placed

_BLOCK = 1 << 14
_MOST_PAIRS = 1 << 18  # of a triangle and a sample, tested at once
_NUDGE = (1.3e-5, 0.7e-5)  # pixels: a sample exactly on a shared edge would land in both triangles, or neither


class TooManyFragments(Exception):
    pass


@dataclass(frozen=True)
class Grid:
    first: tuple[float, float]  # in window coordinates
    step: float = 1.0
    columns: int = 1
    rows: int = 1

    @property
    def count(self) -> int:
        return self.columns * self.rows

    def window(self, samples: Array) -> Array:
        return np.asarray(np.column_stack([samples % self.columns, samples // self.columns]) * self.step + self.first)


@dataclass(frozen=True, eq=False)
class Fragments:
    """One row for each place where a triangle covers a sample: sample by sample, and then in draw order."""

    sample: Array
    object: Array
    triangle: Array
    weights: Array  # of the triangle's corners
    point_eye: Array
    normal_eye: Array
    color: Array
    depth: Array  # window depth; outside 0..1 where near or far clips it
    is_front: Array
    is_culled: Array

    def __len__(self) -> int:
        return len(self.sample)


@allow_nan
def rasterise(frame: Frame, grid: Grid, most: float = np.inf, progress: Progress = no_progress) -> Fragments:
    (width, height), (left, top) = frame.size, np.add(grid.first, _NUDGE)
    to_grid = np.array(
        [[width / 2, 0, 0, width / 2 - left], [0, -height / 2, 0, height / 2 - top], [0, 0, 0, grid.step]]
    )
    whole, triples = np.zeros(0, int), np.zeros((0, 3))
    parts = [Fragments(whole, whole, whole, triples, triples, triples, triples, np.zeros(0), whole > 0, whole > 0)]
    for batch in drawn_batches(frame):
        item = batch.item
        if batch.is_lines or not linalg.is_finite(item.to_clip):
            continue
        for start in range(0, batch.count, _BLOCK):
            progress(start / batch.count)
            block = slice(start, min(start + _BLOCK, batch.count))
            find = _cover_points if item.mesh.is_cloud else _cover_triangles
            for found in find(item, block, to_grid @ item.to_clip, grid):
                parts.append(_describe(frame, item, *found))
                if (most := most - len(parts[-1])) < 0:
                    raise TooManyFragments
    order = np.argsort(np.concatenate([part.sample for part in parts]), kind="stable")
    return Fragments(
        *(np.concatenate([getattr(part, field.name) for part in parts])[order] for field in fields(Fragments))
    )


Found = tuple[Array, Array, Array, Array]  # sample, triangle, weights, and whether it is counterclockwise


def _cover_points(item: Placed, block: slice, to_grid: Array, grid: Grid) -> Iterator[Found]:
    x, y, w = linalg.transform(to_grid, item.mesh.vertices[block]).T
    column, row = np.round(x / w), np.round(y / w)
    is_close = np.maximum(np.abs(x / w - column), np.abs(y / w - row)) * grid.step <= 1  # points are 2 pixels wide
    hit = np.flatnonzero(is_close & (w > 0) & (column >= 0) & (column < grid.columns) & (row >= 0) & (row < grid.rows))
    yield ((row * grid.columns + column)[hit].astype(int), hit + block.start, np.full((len(hit), 3), 1 / 3), hit >= 0)


def _cover_triangles(item: Placed, block: slice, to_grid: Array, grid: Grid) -> Iterator[Found]:
    corners = item.mesh.corners(block).transpose(1, 2, 0)
    projected = to_grid[:, :3] @ corners + to_grid[:, 3:]  # corner, coordinate (x w, y w, w), triangle
    xy, w = projected[:, :2], projected[:, 2:]
    last = np.array([[grid.columns - 1], [grid.rows - 1]])
    is_outside = ((xy < 0).all(axis=0) | (xy > last * w).all(axis=0)).any(axis=0) | (w[:, 0] <= 0).all(axis=0)
    ahead, divided = (w > 0).all(axis=0), xy / w
    # A triangle that crosses the eye plane has no bounds in the picture.
    low = np.where(ahead, np.ceil(divided.min(axis=0)).clip(0, None), 0)
    spans = np.where(ahead, np.minimum(np.floor(divided.max(axis=0)), last), last) - low + 1
    chosen = np.flatnonzero(~is_outside & (spans > 0).all(axis=0))
    low, spans = low[:, chosen].astype(int), spans[:, chosen].astype(int)
    homogeneous = projected[:, :, chosen].transpose(2, 0, 1)
    edges = np.cross(np.roll(homogeneous, -1, axis=1), np.roll(homogeneous, -2, axis=1))
    determinant = np.einsum("ti,ti->t", edges[:, 0], homogeneous[:, 0])
    edges /= determinant[:, None, None]
    counts = spans.prod(axis=0)
    for group in np.split(np.arange(len(chosen)), np.flatnonzero(np.diff(np.cumsum(counts) // _MOST_PAIRS)) + 1):
        which = np.repeat(group, counts[group])
        row, column = np.divmod(
            np.arange(len(which)) - np.repeat(np.cumsum(counts[group]) - counts[group], counts[group]), spans[0, which]
        )
        column, row = column + low[0, which], row + low[1, which]
        own = np.take(edges, which, axis=0)
        a, b, c = (own[:, k, 0] * column + own[:, k, 1] * row + own[:, k, 2] for k in range(3))
        hit = np.flatnonzero((a >= 0) & (b >= 0) & (c >= 0) & np.isfinite(a + b + c))
        weights = np.column_stack([a[hit], b[hit], c[hit]]) / (a + b + c)[hit, None]
        # The grid's y points down, which turns the sign.
        yield (
            (row * grid.columns + column)[hit],
            chosen[which[hit]] + block.start,
            weights,
            determinant[which[hit]] < 0,
        )


def _describe(frame: Frame, item: Placed, sample: Array, triangle: Array, weights: Array, is_ccw: Array) -> Fragments:
    mesh = item.mesh
    if mesh.is_cloud:
        corners = np.repeat(mesh.vertices[triangle][:, None], 3, axis=1)
        own = None if mesh.vertex_colors is None else mesh.vertex_colors[triangle][:, None]
        is_front, is_culled = is_ccw, ~is_ccw
    else:
        corners, own = mesh.corners(triangle), mesh.corner_colors(triangle)
        is_front = is_ccw == (frame.front_sign(item) > 0)
        is_culled = frame.is_culled(is_front)
    corners_eye = (corners.reshape(-1, 3) @ item.to_eye[:3, :3].T + item.to_eye[:3, 3]).reshape(-1, 3, 3)
    point = np.einsum("fk,fki->fi", weights, corners_eye)
    normal = np.cross(corners_eye[:, 1] - corners_eye[:, 0], corners_eye[:, 2] - corners_eye[:, 0])
    normal /= np.sqrt(np.einsum("fi,fi->f", normal, normal))[:, None]
    if item.object.color or own is None:
        color = np.broadcast_to(list(bytes.fromhex((item.object.color or DEFAULT_MESH_COLOR)[1:])), point.shape)
    else:
        color = own[:, 0]
    # In the API's own range: going through -1..1 would round away a reversed depth near 0.
    z, w = linalg.transform(frame.projection[2:], point).T
    depth = z / w if frame.rules.zero_to_one else (z / w + 1) / 2
    return Fragments(
        sample, np.full(len(sample), item.index), triangle, weights, point, normal, color, depth, is_front, is_culled
    )
