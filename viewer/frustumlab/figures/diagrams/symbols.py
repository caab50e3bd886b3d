"""Arrows, dimension lines, markers and boxes, in a page's pixels."""

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.figures.diagrams.page import Area
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Label, Lines, Polygon, Shape
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point2

_HEAD_LENGTH, _HEAD_HALF_WIDTH = 9, 3.6


def line(start: ArrayLike, end: ArrayLike, color: str, width: float = 1.0, dash: float = 0.0) -> Lines:
    return Lines(np.array([[start, end]], float), color, width, dash)


def arrow(start: ArrayLike, end: ArrayLike, color: str, width: float = 1.4) -> list[Shape]:
    step = np.subtract(end, start)
    if not linalg.length(step) > _HEAD_LENGTH:
        return []
    along = linalg.unit(step)
    base, across = end - _HEAD_LENGTH * along, _HEAD_HALF_WIDTH * along[::-1] * (1, -1)
    return [line(start, base, color, width), Polygon(np.array([end, base + across, base - across]), color)]


def dimension(start: Point2, end: Point2, text: str, color: str, palette: Palette) -> list[Shape]:
    """A level line with a bar at each end, and its text below."""
    bars = [np.add(at, [(0, -5), (0, 5)]) for at in (start, end)]
    return [
        Lines(np.array([(start, end), *bars]), color, 1.4),
        Label((start + end) / 2, text, color, (0, 1), palette.background),
    ]


def marker(at: Point2, color: str, palette: Palette, *, can_be_dragged: bool = False) -> list[Shape]:
    """A dot that stands out from what is under it. A ring says that it can be dragged."""
    shapes: list[Shape] = [Dot(at, palette.background, 6.5), Dot(at, color, 5)]
    if can_be_dragged:
        shapes.append(Dot(at, color, 9.5, hollow=True))
    return shapes


def vertex_name(at: Point2, name: str, middle: Point2, color: str, palette: Palette) -> Label:
    """The name on the vertex's side that is away from the polygon's middle."""
    outwards = np.nan_to_num(linalg.unit(at - middle))
    x, y = np.round(outwards).astype(int).tolist()
    return Label(at + 6 * outwards, name, color, (x, y) if x or y else (0, -1), palette.background)


def rounded_box(area: Area, color: str, opacity: float, radius: float = 8) -> Polygon:
    centres = area.inset(radius, radius, radius, radius).corners
    angles = np.radians(180 + 90 * np.arange(4)[:, None] + np.linspace(0, 90, 5))
    corners = centres[:, None] + radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return Polygon(corners.reshape(-1, 2), color, opacity)
