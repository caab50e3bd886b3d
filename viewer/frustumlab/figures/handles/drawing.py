"""Adds handles to a figure: their knobs, and for the lit one its lines and its number."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from frustumlab.figures.chart import within
from frustumlab.figures.handles.handle import Handle
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Drawing, Label, Lines, Polygon, Shape

_KNOB_PIXELS = 4.5
_LIT_KNOB_PIXELS = 6.5
_SQUARE = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])
_ARROW_HEAD = np.array([(1.7, 0), (-1, 1.15), (-1, -1.15)])  # pointing to the right


def with_handles(drawing: Drawing, handles: Sequence[Handle], lit: Handle | None, palette: Palette) -> Drawing:
    """The drawing with the handles on top. Its labels keep clear of them."""
    shapes, lines, knobs, obstacles = drawing.shapes, [], [], []
    size = np.array(drawing.size)
    topmost_first = sorted(handles, key=lambda each: each is not lit)
    for handle in reversed(topmost_first):
        if handle is lit or handle.draws_lines:
            lines.append(Lines(handle.lines, handle.color, 3.2 if handle is lit else 2))
        knobs += _knob(handle, palette, is_lit=handle is lit)
        obstacles.append(handle.at + _LIT_KNOB_PIXELS * _SQUARE)
        if handle.draws_lines:
            obstacles.append(handle.lines.reshape(-1, 2))
    if lit is not None:  # its number takes the place of the figure's own label, and gets the best place
        shapes = [shape for shape in shapes if not _is_label_of(shape, lit)]
        at = lit.at.clip(1, size - 1)  # it may have been dragged out of view
        shapes.insert(0, Label(at, lit.text, lit.color, (1, -1), palette.background, is_tag=True))
    shapes = [*shapes, *within([*lines, *knobs], np.zeros(2), size)]
    return replace(drawing, shapes=shapes, obstacles=[*drawing.obstacles, *obstacles])


def _is_label_of(shape: Shape, handle: Handle) -> bool:
    return isinstance(shape, Label) and shape.text.removeprefix("to ") in (handle.name, handle.text)


def _knob(handle: Handle, palette: Palette, *, is_lit: bool) -> list[Shape]:
    at, radius = handle.at, _LIT_KNOB_PIXELS if is_lit else _KNOB_PIXELS
    glow: list[Shape] = [Dot(at, handle.color, radius + 3.5, hollow=True)] if is_lit else []
    if handle.knob == "dot":
        return [*glow, Dot(at, palette.background, radius + 1.3), Dot(at, handle.color, radius)]
    if handle.knob == "ring":
        return [
            *glow,
            Dot(at, palette.background, radius, hollow=True),
            Dot(at, handle.color, radius - 1.5, hollow=True),
        ]
    corners = _SQUARE * 0.9
    if handle.knob == "arrow":
        assert handle.increase is not None
        x, y = handle.increase / np.hypot(*handle.increase)
        corners = _ARROW_HEAD @ np.array([(x, y), (-y, x)])
    return [Polygon(at + corners * (radius + 1.3), palette.background), Polygon(at + corners * radius, handle.color)]
