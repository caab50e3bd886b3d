"""The evidence for findings: what happens at a grid of samples, at several moments of the spin."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.analysis.depth_test import Fate, run_depth_test
from frustumlab.analysis.rasteriser import Grid, TooManyFragments, rasterise
from frustumlab.common.errors import Progress
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array
from frustumlab.scene.frame import Frame, Placed
from frustumlab.scene.scene import turn_seconds
from frustumlab.scene.settings import Display

_SAMPLES = 12_000
_MOST_FRAGMENTS = 600_000
_MOMENTS = 7  # odd, so that a symmetric object does not look the same at each
_TRIANGLES_FOR_ALL_MOMENTS = 300_000


def _grid(frame: Frame) -> Grid:
    """Over the part of the picture that has objects in it."""
    boxes = [frame.window_bounds(item).clip(0, frame.size) for item in frame.placed]
    points = np.vstack([box for box in boxes if (box[1] > box[0]).all()] or [np.array([(0, 0), frame.size])])
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    step = max(math.sqrt(extent.prod() / _SAMPLES), extent.max() / 400, min(1.0, extent.max() / 8), 1e-9)
    columns, rows = np.maximum(extent // step, 1).astype(int).tolist()
    left, top = low + (extent - step * np.array([columns - 1, rows - 1])) / 2
    return Grid((left, top), step, columns, rows)


class Moment:
    def __init__(self, frame: Frame, progress: Progress) -> None:
        self.frame, self.grid = frame, _grid(frame)
        while True:
            try:
                self.fragments = rasterise(
                    frame, self.grid, _MOST_FRAGMENTS if self.grid.count > 1 else np.inf, progress
                )
                break
            except TooManyFragments:
                grid = self.grid
                self.grid = replace(grid, step=2 * grid.step, columns=-(-grid.columns // 2), rows=-(-grid.rows // 2))
        outcome = run_depth_test(self.fragments, frame.scene.state, self.grid.count)
        self.fate, self.winner = outcome.fate, outcome.winner
        self.distance = frame.distance(self.fragments.point_eye)
        self.is_drawn = self.fate >= Fate.failed  # it got as far as the depth test
        self._by_distance = np.lexsort((self.distance, self.fragments.sample))

    def nearest(self, among: Array) -> Array:
        """For each sample that has any of these fragments, the nearest one."""
        rows = self._by_distance[among[self._by_distance]]
        return np.asarray(rows[np.diff(self.fragments.sample[rows], prepend=-1) != 0])

    def nearest_pairs(self) -> tuple[Array, Array]:
        """Where a sample has two or more drawn fragments: the nearest, and the one just behind it."""
        rows = self._by_distance[self.is_drawn[self._by_distance]]
        is_first = np.diff(self.fragments.sample[rows], prepend=-1) != 0
        places = np.flatnonzero(is_first[:-1] & ~is_first[1:])
        return rows[places], rows[places + 1]

    def look_different(self, one: Array, other: Array) -> Array:
        differ = (self.fragments.color[one] != self.fragments.color[other]).any(axis=1)
        return np.asarray(differ | (self.frame.scene.style.lit & (self.cosine(one, other) < 0.995)))

    def cosine(self, one: Array, other: Array) -> Array:
        return np.asarray(np.abs((self.fragments.normal_eye[one] * self.fragments.normal_eye[other]).sum(axis=1)))

    def patches(self, rows: Array) -> Array:
        """Which of these fragments are part of an area, not just of the line where two surfaces meet."""
        marked = np.zeros((self.grid.rows + 1, self.grid.columns + 1), bool)
        row, column = np.divmod(self.fragments.sample[rows], self.grid.columns)
        marked[row, column] = True
        return np.asarray(marked[row + 1, column] & marked[row, column + 1] & marked[row + 1, column + 1])

    def region(self, rows: Array) -> tuple[float, float, float, float]:
        points = self.grid.window(self.fragments.sample[rows])
        corners = np.array([points.min(axis=0) - self.grid.step, points.max(axis=0) + self.grid.step])
        left, top, right, bottom = (corners / self.frame.size).clip(0.003, 0.997).ravel().tolist()
        return left, top, right, bottom

    def share(self, rows: Array, among: Array) -> float:
        return len(rows) / max(len(self.nearest(among)), 1)

    def objects(self, rows: Array) -> tuple[int, ...]:
        """The most affected first."""
        indices, counts = np.unique(self.fragments.object[rows], return_counts=True)
        return tuple(indices[np.argsort(-counts, kind="stable")].tolist())

    def sighted(self, item: Placed) -> Array:
        """The distances at which the object lies between the picture's sides, even if it misses every sample."""
        own = self.distance[self.fragments.object == item.index]
        if len(own):
            return np.asarray(own)
        clip = linalg.transform(item.to_clip, item.mesh.sample)
        between = np.abs(clip[:, :2]).max(axis=1) < clip[:, 3]
        return self.frame.distance(linalg.transform(item.to_eye, item.mesh.sample[between])[:, :3])


class Survey:
    """The moments are spread over a whole turn, so findings do not come and go as an object spins."""

    def __init__(self, frame: Frame, progress: Progress) -> None:
        self.frame, self.scene = frame, frame.scene
        # The scrubber's half-drawn picture is not a mistake, and edge lines are not rasterised here.
        plain = frame.scene.replace(display=Display(), style=frame.scene.style.replace(edges=False))
        turn = turn_seconds(frame.scene)
        count = 1 if not turn else _MOMENTS if frame.triangle_count <= _TRIANGLES_FOR_ALL_MOMENTS else 3
        times = [frame.time + step / count * turn for step in range(count)]
        self._moments = [Moment(Frame(plain, frame.size, time, frame.assets), progress) for time in times]

    def __iter__(self) -> Iterator[Moment]:
        return iter(self._moments)

    @property
    def first(self) -> Moment:
        return self._moments[0]

    @property
    def is_blank(self) -> bool:
        return not any((moment.winner >= 0).any() for moment in self)

    def sighted(self, items: list[Placed] | None = None) -> Array:
        indices = {item.index for item in items or self.frame.placed}
        parts = [moment.sighted(item) for moment in self for item in moment.frame.placed if item.index in indices]
        return np.concatenate([np.zeros(0), *parts])

    def is_drawn(self, item: Placed) -> bool:
        return any((moment.fate[moment.fragments.object == item.index] != Fate.clipped).any() for moment in self)

    def names(self, indices: tuple[int, ...]) -> str:
        names = [f'"{self.scene.objects[index].name[:40]}"' for index in indices[:2]]
        return ", ".join(names) + f" and {len(indices) - 2} more" if len(indices) > 2 else " and ".join(names)
