"""What tells direction and size in the world view: the three axes in a corner, and along an axis, a scale."""

import numpy as np

from frustumlab.common.numbers import number_text
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Label, Lines, Shape, chain
from frustumlab.figures.side_view.layout import SideViewLayout
from frustumlab.figures.side_view.world_grid import grid_step

_AXIS_PIXELS = 20
_SHORTEST_BAR_PIXELS = 50


def corner_axes(layout: SideViewLayout, palette: Palette) -> list[Shape]:
    """The world's axes as they point on the screen, at the top right. One that points at the viewer is left out."""
    origin = np.array([layout.size[0] - 2 * _AXIS_PIXELS - 2, 2 * _AXIS_PIXELS + 2])
    shapes: list[Shape] = []
    for direction, name, color in zip(layout.viewpoint.axes[:2].T * (1, -1), "xyz", palette.axes, strict=True):
        if (length := np.hypot(*direction)) > 0.2:
            tip = origin + _AXIS_PIXELS * direction
            shapes += [
                Lines(np.array([[origin, tip]]), color, 1.6),
                Label(tip + 9 * direction / length, name, color, (0, 0)),
            ]
    return shapes


def scale_bar(layout: SideViewLayout, palette: Palette) -> list[Shape]:
    """A bar of one or two of the grid's cells, with its length, at the bottom right."""
    length, scale = grid_step(layout.viewpoint, layout.size), layout.viewpoint.pixels_per_unit(layout.size)
    if length * scale < _SHORTEST_BAR_PIXELS:
        length *= 2
    right, bottom = layout.size[0] - 14, layout.size[1] - 10
    left = right - length * scale
    bar = np.array([(left, bottom - 5), (left, bottom), (right, bottom), (right, bottom - 5)])
    text = "1 unit" if length == 1 else f"{number_text(length)} units"
    return [Lines(chain(bar), palette.ink, 1.4), Label(np.array([(left + right) / 2, bottom - 2]), text, palette.ink)]
