"""A card of sentences, formulas, tables and matrices, filled from the top."""

import textwrap
from collections.abc import Iterable, Sequence

import numpy as np

from frustumlab.common.numbers import number_text
from frustumlab.figures.diagrams.page import Area
from frustumlab.figures.diagrams.symbols import rounded_box
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Formula, Fraction, Lines, Part, Shape, chain
from frustumlab.geometry.arrays import Floats

_PADDING = 12
_LETTERS_IN_A_LINE = 41
_LIT_OPACITY = 0.16


def number(value: float, digits: int = 3) -> str:
    """The number with a true minus sign."""
    return number_text(value, digits).replace("-", "−")


def factor(value: float) -> str:
    """The number, in brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def numbers(values: Floats, digits: int = 3) -> list[str]:
    """The numbers, with 0 for what is only rounding noise beside the others."""
    noise = 1e-12 * np.abs(values[np.isfinite(values)]).max(initial=0)
    return [number(0 if abs(value) < noise else value, digits) for value in values.tolist()]


def vector(values: Floats) -> str:
    return "(" + ",\N{NO-BREAK SPACE}".join(numbers(values)) + ")"


class Card:
    """Collects its shapes in `shapes`. `y` is where the next line's top goes."""

    def __init__(self, area: Area, heading: str, palette: Palette, heading_color: str = "") -> None:
        self._palette = palette
        self.inner = area.inset(_PADDING, 0, _PADDING, 0)
        self.y = area.top + 36
        at = np.array([self.inner.left, area.top + 19])
        self.shapes: list[Shape] = [
            rounded_box(area, palette.grid, 0.38),
            Formula(at, [heading], heading_color or palette.ink, width=self.inner.width, bold=True),
        ]

    def text(self, sentences: str, color: str = "") -> None:
        for line in textwrap.wrap(sentences, _LETTERS_IN_A_LINE):
            at = np.array([self.inner.left, self.y + 9])
            self.shapes.append(Formula(at, [line], color or self._palette.ink, 13, width=self.inner.width))
            self.y += 18

    def formula(self, *parts: Part, size: int = 15) -> None:
        height = size * (3.2 if any(isinstance(part, Fraction) for part in parts) else 1.7)
        at = np.array([self.inner.centre[0], self.y + height / 2])
        self.shapes.append(Formula(at, parts, self._palette.ink, size, 0.5, self.inner.width))
        self.y += height

    def row(self, name: str, cells: Sequence[str], color: str, name_width: float, *, is_lit: bool = False) -> None:
        """A table's row: a name, and cells of equal width that are set flush right."""
        height, inner = 23, self.inner
        if is_lit:
            self.light(Area(inner.left - 6, self.y, inner.right + 6, self.y + height))
        middle, width = self.y + height / 2, (inner.width - name_width) / len(cells)
        self.shapes.append(Formula(np.array([inner.left, middle]), [name], color, 13, width=name_width))
        for column, cell in enumerate(cells, 1):
            at = np.array([inner.left + name_width + column * width, middle])
            self.shapes.append(Formula(at, [cell], color, 13, 1, width - 7))
        self.y += height

    def light(self, area: Area) -> None:
        self.shapes.append(rounded_box(area, self._palette.selected, _LIT_OPACITY, 5))

    def matrix(
        self, area: Area, rows: Sequence[Sequence[Sequence[Part]]], lit: Iterable[tuple[int, int]] = (), size: int = 13
    ) -> None:
        """The cells between brackets, filling the area. `lit` are the rows and columns of those that stand out."""
        inside = area.inset(3, 2, 3, 2)
        width, height = inside.width / len(rows[0]), inside.height / len(rows)

        def cell_area(row: int, column: int) -> Area:
            left, top = inside.left + column * width, inside.top + row * height
            return Area(left + 1, top + 1, left + width - 1, top + height - 1)

        for row, column in lit:
            self.light(cell_area(row, column))
        for row, cells in enumerate(rows):
            for column, parts in enumerate(cells):
                self.shapes.append(
                    Formula(cell_area(row, column).centre, parts, self._palette.ink, size, 0.5, width - 4)
                )
        for x, hook in ((area.left, 5), (area.right, -5)):
            bracket = np.array([(x + hook, area.top), (x, area.top), (x, area.bottom), (x + hook, area.bottom)])
            self.shapes.append(Lines(chain(bracket), self._palette.faint, 1.3))
