"""Finds each label a place near its point, where it covers no other label and no object."""

from dataclasses import dataclass

import numpy as np

from frustumlab.figures.shapes import Drawing, Label
from frustumlab.geometry.arrays import Floats, Mask, Point2, Points2
from frustumlab.geometry.linalg import allow_nan

_PADDING = np.array([4.0, 3.0])  # between a label and its point
_BORDER = 2.0  # between a label and the picture's edge
_SIDES = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y], float)
_SIDE_DIRECTIONS = _SIDES / np.linalg.norm(_SIDES, axis=1, keepdims=True)
_GAPS = np.array([0, 6, 14, 24, 38, 56, 80, 110, 150, 200, 270, 360, 480], float)
# The places that are tried: each side, at each gap. Costs are in pixels of gap.
_TRIED_SIDES = np.tile(_SIDES, (len(_GAPS), 1))
_TRIED_DIRECTIONS = np.tile(_SIDE_DIRECTIONS, (len(_GAPS), 1))
_TRIED_GAPS = np.repeat(_GAPS, len(_SIDES))
_FIRST_BATCH = 30  # of places
_COST_OF_OPPOSITE_SIDE = 22
_COST_OF_CROSSING_A_LINE = 26
_ANGLES = np.arange(24) * np.pi / 24
_AXES = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True, eq=False)
class Place:
    top_left: Point2
    size: Point2
    needs_plate: bool = False


class LabelPlacer:
    """Hands out places within a drawing. Earlier labels get the better places.

    Two convex shapes are apart if their shadows on some axis are. A fixed fan of axes is tried, which can only err
    towards keeping a label too far off.
    """

    @allow_nan
    def __init__(self, drawing: Drawing) -> None:
        self._size = np.array(drawing.size)
        self._line_middles = drawing.avoided_lines.mean(axis=1)
        self._line_halves = drawing.avoided_lines[:, 1] - self._line_middles
        shadows = [points @ _AXES for points in drawing.obstacles if np.isfinite(points).all()]
        self._lows = np.array([shadow.min(axis=0) for shadow in shadows]).reshape(-1, len(_ANGLES))
        self._highs = np.array([shadow.max(axis=0) for shadow in shadows]).reshape(-1, len(_ANGLES))
        self._taken: list[Floats] = []  # each label's centre and half size

    def fixed(self, label: Label, size: Point2) -> Place:
        """The label's own place, whatever is there."""
        half = size / 2
        return self._take(self._inside(label.at + label.side * (half + _PADDING), half), half, needs_plate=False)

    @allow_nan
    def free(self, label: Label, size: Point2) -> Place | None:
        """The best place that covers nothing; None if there is none."""
        half = size / 2
        offsets = _TRIED_SIDES * (half + _PADDING) + _TRIED_DIRECTIONS * _TRIED_GAPS[:, None]
        centres = self._inside(label.at + np.vstack([label.side * (half + _PADDING), offsets]), half)
        turns = (1 - _TRIED_DIRECTIONS @ label.side / (np.hypot(*label.side) or 1)) / 2
        costs = np.concatenate([[0], _TRIED_GAPS + _COST_OF_OPPOSITE_SIDE * turns + 1])
        if any(label.side):  # the picture's edge may have pushed a place onto the point itself
            costs[(np.abs(centres - label.at) < half).all(axis=1)] = np.inf
        # The cheapest places are looked at first, as the others can seldom win.
        best_cost, best, needs_plate = np.inf, None, False
        for rows in np.split(np.argsort(costs, kind="stable"), [_FIRST_BATCH]):
            if costs[rows[0]] >= best_cost:
                break
            free = rows[~self._covers_something(centres[rows], half)]
            if not len(free):
                continue
            is_on_a_line = self._crosses_a_line(centres[free], half)
            totals = costs[free] + _COST_OF_CROSSING_A_LINE * is_on_a_line
            if totals[index := np.argmin(totals)] < best_cost:
                best_cost, best, needs_plate = totals[index], free[index], bool(is_on_a_line[index])
        if best is None:
            return None
        # A drawing that does not say where its lines are may have one anywhere.
        return self._take(centres[best], half, needs_plate=needs_plate or not len(self._line_middles))

    def _inside(self, centres: Points2, half: Point2) -> Points2:
        return np.asarray(np.maximum(np.minimum(centres, self._size - half - _BORDER), half + _BORDER))

    def _take(self, centre: Point2, half: Point2, *, needs_plate: bool) -> Place:
        self._taken.append(np.concatenate([centre, half]))
        return Place(centre - half, 2 * half, needs_plate)

    def _covers_something(self, centres: Points2, half: Point2) -> Mask:
        taken = np.array(self._taken).reshape(-1, 4)
        covers_label = (np.abs(centres[:, None] - taken[:, :2]) < half + taken[:, 2:]).all(axis=2)
        middles, reach = (centres @ _AXES)[:, None], half @ np.abs(_AXES)
        covers_obstacle = ((middles > self._lows - reach) & (middles < self._highs + reach)).all(axis=2)
        return np.asarray(covers_label.any(axis=1) | covers_obstacle.any(axis=1))

    def _crosses_a_line(self, centres: Points2, half: Point2) -> Mask:
        (x, y), (half_x, half_y) = (centres.T[:, :, None] - self._line_middles.T[:, None]), self._line_halves.T
        is_near = (np.abs(x) < half[0] + np.abs(half_x)) & (np.abs(y) < half[1] + np.abs(half_y))
        is_astride = np.abs(x * half_y - y * half_x) < half[0] * np.abs(half_y) + half[1] * np.abs(half_x)
        return np.asarray((is_near & is_astride).any(axis=1))
