"""The world's grid. It follows the viewpoint and never the camera, so it holds still while the camera moves."""

import math
from functools import lru_cache

import numpy as np

from frustumlab.common.numbers import round_step
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Lines, Shape
from frustumlab.figures.side_view.viewpoint import Viewpoint, ViewSize
from frustumlab.geometry.arrays import Floats, Point2, Segments

_SMALLEST_CELL_PIXELS = 30
_GROUND_RINGS = ((0.55, 0.76), (0.7, 0.66), (0.85, 0.51), (1.0, 0.3))  # outer radius and opacity: it fades out


def grid_step(viewpoint: Viewpoint, size: ViewSize) -> float:
    """The side of a cell: 1, 2 or 5 times a power of ten."""
    return round_step(max(_SMALLEST_CELL_PIXELS, max(size) / 40) / viewpoint.pixels_per_unit(size))


def grid_lines_between(low: float, high: float, step: float) -> Floats:
    """The multiples of the step in this range. Where floats cannot tell them apart, there are none."""
    if not max(abs(low), abs(high)) < 1e12 * step:
        return np.zeros(0)
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step


@lru_cache(maxsize=2)  # it stays the same all through a drag of the camera
def grid_shapes(viewpoint: Viewpoint, size: ViewSize, palette: Palette) -> tuple[Shape, ...]:
    """Squared paper behind a view along an axis, and otherwise the ground. The world's axes are in their colours."""
    step, scale = grid_step(viewpoint, size), viewpoint.pixels_per_unit(size)
    centre = np.array(viewpoint.centre)
    if viewpoint.is_along_an_axis:
        normal, rings = viewpoint.axes[2], [(math.hypot(*size) / 2 / scale, 0.8)]
        offset = centre * np.abs(normal).round()
    else:
        normal = np.array(viewpoint.up)
        rings = [(0.55 * max(size) / scale * radius, opacity) for radius, opacity in _GROUND_RINGS]
        offset = np.zeros(3)
    plane = np.delete(np.arange(3), np.argmax(np.abs(normal)))
    to_world = np.eye(3)[plane]
    cells: list[Shape] = []
    axes: list[Shape] = []
    inner = 0.0
    for outer, opacity in rings:
        for along in (0, 1):
            lines = _lines_in_ring(centre[plane], inner, outer, step, along)
            is_axis, in_world = lines[:, 0, 1 - along] == 0, lines @ to_world + offset
            cells.append(Lines(in_world[~is_axis], palette.grid, opacity=opacity, behind=True))
            axes.append(Lines(in_world[is_axis], palette.axes[plane[along]], 1.1, opacity=0.65 * opacity, behind=True))
        inner = outer
    return (*cells, *axes)


def _lines_in_ring(centre: Point2, inner: float, outer: float, step: float, along: int) -> Segments:
    """The grid's lines along one of its two axes, between two circles."""
    across = 1 - along
    places = grid_lines_between(centre[across] - outer, centre[across] + outer, step)
    offsets = (places - centre[across]) / outer
    gaps, ends = (outer * np.sqrt(np.maximum((radius / outer) ** 2 - offsets**2, 0)) for radius in (inner, outer))
    is_cut = gaps > 0  # by the inner circle, into two
    first = np.column_stack([-ends, np.where(is_cut, -gaps, ends)])
    spans = np.vstack([first, np.column_stack([gaps, ends])[is_cut]])
    lines = np.empty((len(spans), 2, 2))
    lines[..., across] = np.concatenate([places, places[is_cut]])[:, None]
    lines[..., along] = centre[along] + spans
    return lines
