"""Lines, polygons, dots and labels. In space they make the side view; in pixels, overlays and figures."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from frustumlab.geometry.arrays import Points, Points2, Segments

LETTER_PIXELS = 7.2  # a generous average width: text is only measured when it is painted


@dataclass(frozen=True, eq=False)
class Lines:
    segments: Segments
    color: str
    width: float = 1.0
    dash: float = 0.0  # the length of a dash; 0 is solid
    opacity: float = 1.0
    behind: bool = False  # drawn before everything else
    joined: bool = False  # one curve, whose dashes run on from segment to segment


@dataclass(frozen=True, eq=False)
class Polygon:
    corners: Points  # it must be convex
    color: str
    opacity: float = 1.0
    pattern: str = ""  # hatch or dots


@dataclass(frozen=True, eq=False)
class Dot:
    at: Points  # one point
    color: str
    radius: float = 3.5
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Label:
    at: Points  # one point
    text: str
    color: str
    side: tuple[int, int] = (0, -1)  # where the text sits from its point: -1, 0 or 1, across and down
    plate: str = ""  # a colour behind the text; such labels step aside, and are left out if there is no room
    upright: bool = True
    is_tag: bool = False  # stands out: the text has the plate's colour, on a plate of its own colour


@dataclass(frozen=True)
class Term:
    """Part of a formula, in a colour of its own."""

    text: str
    color: str


@dataclass(frozen=True)
class Fraction:
    top: "Sequence[Part]"
    bottom: "Sequence[Part]"


Part = str | Term | Fraction


@dataclass(frozen=True, eq=False)
class Formula:
    """One line of text and fractions. Unlike a label, it never steps aside."""

    at: Points  # one point, level with the fractions' bars
    parts: Sequence[Part]
    color: str
    size: int = 14  # of the text, in pixels
    align: float = 0.0  # how much of it is left of its point: 0, 0.5 or 1
    width: float = math.inf  # it shrinks to fit this
    bold: bool = False


Shape = Lines | Polygon | Dot | Label | Formula


@dataclass(frozen=True, eq=False)
class Drawing:
    """Shapes in a picture of this size, from the top left, painted in order."""

    size: tuple[float, float]
    shapes: list[Shape] = field(default_factory=list)
    # Labels with a plate never cover an obstacle, which is the convex hull of its points, and cross these lines seldom.
    obstacles: list[Points2] = field(default_factory=list)
    avoided_lines: Segments = field(default_factory=lambda: np.zeros((0, 2, 2)))


def points_of(shape: Shape) -> Points:
    if isinstance(shape, Lines):
        return shape.segments
    if isinstance(shape, Polygon):
        return shape.corners
    return shape.at


def moved(shape: Shape, move: Callable[[Points], Points]) -> Shape:
    """The shape with all its points put through a function."""
    if isinstance(shape, Lines):
        return replace(shape, segments=move(shape.segments))
    if isinstance(shape, Polygon):
        return replace(shape, corners=move(shape.corners))
    return replace(shape, at=move(shape.at))


def segments_to_avoid(shapes: Sequence[Shape], dimensions: int = 2, most_each: int = 2000) -> Segments:
    """The segments that labels should keep off: those of each Lines in front that has no more than `most_each`."""
    lines = (shape for shape in shapes if isinstance(shape, Lines) and not shape.behind)
    few = [each.segments for each in lines if len(each.segments) <= most_each]
    return np.vstack([np.zeros((0, 2, dimensions)), *few])


def chain(points: Points) -> Segments:
    """The segments from each point to the next."""
    return np.stack([points[:-1], points[1:]], axis=1)


def loop(points: Points) -> Segments:
    """The segments around a closed outline."""
    return chain(np.concatenate([points, points[:1]]))


def rectangle(left: float, top: float, right: float, bottom: float) -> Points2:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)
