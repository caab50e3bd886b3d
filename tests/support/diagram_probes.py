"""Reads back what a diagram shows: its text, its labels and its handles."""

from frustumlab.figures.diagrams.registry import draw_diagram
from frustumlab.figures.palette import DARK
from frustumlab.figures.shapes import Formula, Fraction, Label
from helpers import frame_of

WIDE, TALL = (1280, 720), (600, 570)


def drawn(scene, name=None, size=WIDE):
    return draw_diagram(name or scene.diagram.show, frame_of(scene), size, DARK)


def spelled(parts):
    """A formula on one line, with each fraction as (top)/(bottom)."""
    return "".join(
        f"({spelled(part.top)})/({spelled(part.bottom)})" if isinstance(part, Fraction) else getattr(part, "text", part)
        for part in parts
    )


def texts(scene, name=None):
    """Every formula and label, with plain minus signs and spaces."""
    shapes = [shape for shape in drawn(scene, name).drawing.shapes if isinstance(shape, Formula | Label)]
    lines = [spelled(shape.parts) if isinstance(shape, Formula) else shape.text for shape in shapes]
    return [line.replace("−", "-").replace("\N{NO-BREAK SPACE}", " ") for line in lines]


def table_row(scene, name, count):
    """The numbers in the row that starts with this name. The tables are drawn last."""
    lines = texts(scene)
    start = max(index for index, line in enumerate(lines) if line == name) + 1
    return [float(cell) for cell in lines[start : start + count]]


def handle(diagram, name):
    return next(each for each in diagram.handles if each.name == name)
