"""The layout that all diagrams share, and what a finished one holds."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from frustumlab.figures.chart import within
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Drawing, Formula, Lines, Shape, rectangle
from frustumlab.geometry.arrays import Point2, Points2

CARD_WIDTH, CARD_HEIGHT = 304, 212
_MARGIN, _GAP, _TITLE_HEIGHT = 12, 10, 44
# A page is scaled to be at least this large: with its cards beside the figure, or below it.
_WIDE_PAGE = (900, 506)
_TALL_PAGE = (2 * (CARD_WIDTH + _MARGIN) + _GAP, 600)
_LEAST_WIDE_ASPECT = 1.25
_GROWTH_OF_TEXT = 0.7  # on a large tall page, text grows by only this power, and leaves more to the figure
_MOST_AVOIDED_LINES = 400


@dataclass(frozen=True)
class Area:
    """A rectangle on the page."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point2:
        return np.array([(self.left + self.right) / 2, (self.top + self.bottom) / 2])

    @property
    def corners(self) -> Points2:
        return rectangle(self.left, self.top, self.right, self.bottom)

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Area":
        return Area(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def nearest(self, pixel: Point2) -> Point2:
        """The place in the area that is nearest to this one."""
        return np.asarray(np.clip(pixel, self.corners[0], self.corners[2]))

    def contains(self, pixel: Point2) -> bool:
        return bool((self.nearest(pixel) == pixel).all())

    def cut(self, shapes: list[Shape]) -> list[Shape]:
        """What is inside the area of these shapes."""
        return within(shapes, self.corners[0], self.corners[2])


@dataclass(frozen=True, eq=False)
class PageHandle:
    """A place on the page that can be dragged."""

    name: str
    at: Point2
    changes_at: Callable[[Point2], dict[str, Any]]  # the scene keys that put it at another place
    track: Area | None = None  # a press anywhere in this takes it there


@dataclass(frozen=True, eq=False)
class DrawnDiagram:
    drawing: Drawing
    handles: list[PageHandle] = field(default_factory=list)


@dataclass(frozen=True)
class Page:
    size: tuple[float, float]
    palette: Palette
    figure: Area
    cards: tuple[Area, Area]

    def finished(
        self, title: str, shapes: list[Shape], handles: Sequence[PageHandle] = (), solids: Sequence[Points2] = ()
    ) -> DrawnDiagram:
        """The diagram with its title. Labels keep off that, the cards, rings and solids, and off lines if they can."""
        width = self.size[0] - 2 * _MARGIN
        heading = Formula(np.array([_MARGIN + 2, 24]), [title], self.palette.ink, 19, width=width, bold=True)
        obstacles = [rectangle(0, 0, self.size[0], self.figure.top), *(card.corners for card in self.cards)]
        rings = [shape for shape in shapes if isinstance(shape, Dot) and shape.hollow]
        obstacles += [ring.at + 0.7 * ring.radius * rectangle(-1, -1, 1, 1) for ring in rings]
        lines = [shape for shape in shapes if isinstance(shape, Lines) and not shape.behind]
        widest_first = [each.segments for each in sorted(lines, key=lambda each: -each.width)]
        avoided = np.concatenate([np.zeros((0, 2, 2)), *widest_first])[:_MOST_AVOIDED_LINES]
        reachable = [handle for handle in handles if self.figure.contains(handle.at)]
        return DrawnDiagram(Drawing(self.size, [heading, *shapes], [*obstacles, *solids], avoided), reachable)

    def with_message(self, title: str, text: str) -> DrawnDiagram:
        """A diagram that only says why it has nothing to show."""
        x, y = np.divide(self.size, 2)
        lines: list[Shape] = [
            Formula(np.array([x, y - 20 + 26 * row]), [line], self.palette.ink, 16, align=0.5)
            for row, line in enumerate(textwrap.wrap(text, 56))
        ]
        return self.finished(title, lines)


def page_for(size: tuple[float, float], palette: Palette) -> Page:
    """The page that fills a picture of this size. Its own units are such that text is large, and nothing overlaps."""
    is_wide = size[0] >= _LEAST_WIDE_ASPECT * size[1]
    scale = np.divide(size, _WIDE_PAGE if is_wide else _TALL_PAGE).min()
    if not is_wide and scale > 1:
        scale **= _GROWTH_OF_TEXT
    width, height = size[0] / scale, size[1] / scale
    if is_wide:
        left, top = width - _MARGIN - CARD_WIDTH, (_TITLE_HEIGHT + height - _MARGIN - _GAP) / 2 - CARD_HEIGHT
        corners = [(left, top), (left, top + CARD_HEIGHT + _GAP)]
        figure = Area(_MARGIN, _TITLE_HEIGHT, left - _MARGIN, height - _MARGIN)
    else:
        left, top = (width - _GAP) / 2 - CARD_WIDTH, height - _MARGIN - CARD_HEIGHT
        corners = [(left, top), (left + CARD_WIDTH + _GAP, top)]
        figure = Area(_MARGIN, _TITLE_HEIGHT, width - _MARGIN, top - _GAP)
    first, second = (Area(x, y, x + CARD_WIDTH, y + CARD_HEIGHT) for x, y in corners)
    return Page((width, height), palette, figure, (first, second))
