"""A row of swatches with their meanings."""

import numpy as np

from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import LETTER_PIXELS, Label, Polygon, Shape, rectangle
from frustumlab.geometry.arrays import Point2


def legend(entries: list[tuple[str, str, str]], start: Point2, palette: Palette) -> list[Shape]:
    """Entries are text, colour and pattern; `start` is the middle of the row's left end."""
    shapes: list[Shape] = []
    for text, color, pattern in entries:
        shapes.append(Polygon(rectangle(0, -6, 14, 6) + start, color, pattern=pattern))
        shapes.append(Label(np.add(start, (12, 0)), text, palette.faint, (1, 0)))
        start = np.add(start, (30 + LETTER_PIXELS * len(text), 0))
    return shapes
