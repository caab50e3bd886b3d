"""The world's grid. It follows the viewpoint and never the camera, so it holds still while the camera moves."""

import math

import numpy as np

from frustumlab.common.numbers import round_step
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Lines, Shape
from frustumlab.figures.side_view.viewpoint import Viewpoint, ViewSize
from frustumlab.geometry.arrays import Floats, Point2, Segments

_SMALLEST_CELL_PIXELS = 30
_DISC_RADII = (0.55, 0.7, 0.85, 1.0)  # faint discs, one over the other, fade the ground towards its rim


def grid_step(viewpoint: Viewpoint, size: ViewSize) -> float:
    """The side of a cell: 1, 2 or 5 times a power of ten."""
    return round_step(max(_SMALLEST_CELL_PIXELS, max(size) / 40) / viewpoint.pixels_per_unit(size))


def grid_lines_between(low: float, high: float, step: float) -> Floats:
    """The multiples of the step in this range. Where floats cannot tell them apart, there are none."""
    if not max(abs(low), abs(high)) < 1e12 * step:
        return np.zeros(0)
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step


def grid_shapes(viewpoint: Viewpoint, size: ViewSize, palette: Palette) -> list[Shape]:
    """Squared paper behind a view along an axis, and otherwise the ground. The world's axes are in their colours."""
    step, scale = grid_step(viewpoint, size), viewpoint.pixels_per_unit(size)
    centre = np.array(viewpoint.centre)
    if viewpoint.is_along_an_axis:
        normal, radii, opacity = viewpoint.axes[2], [math.hypot(*size) / 2 / scale], 0.8
        offset = centre * np.abs(normal).round()
    else:
        normal, radii, opacity = np.array(viewpoint.up), [0.55 * max(size) / scale * r for r in _DISC_RADII], 0.3
        offset = np.zeros(3)
    plane = np.delete(np.arange(3), np.argmax(np.abs(normal)))
    to_world = np.eye(3)[plane]
    cells: list[Segments] = []
    axes: list[Shape] = []
    for along in (0, 1):
        chords = np.vstack([_chords(centre[plane], radius, step, along) for radius in radii])
        is_axis = chords[:, 0, 1 - along] == 0
        cells.append(chords[~is_axis] @ to_world + offset)
        color = palette.axes[plane[along]]
        axes.append(Lines(chords[is_axis] @ to_world + offset, color, 1.1, opacity=0.6 * opacity, behind=True))
    return [Lines(np.vstack(cells), palette.grid, opacity=opacity, behind=True), *axes]


def _chords(centre: Point2, radius: float, step: float, along: int) -> Segments:
    """The grid's lines along one of its two axes, within a circle."""
    across = 1 - along
    places = grid_lines_between(centre[across] - radius, centre[across] + radius, step)
    half_lengths = radius * np.sqrt(np.maximum(1 - ((places - centre[across]) / radius) ** 2, 0))
    chords = np.empty((len(places), 2, 2))
    chords[..., across] = places[:, None]
    chords[..., along] = centre[along] + half_lengths[:, None] * (-1, 1)
    return chords
