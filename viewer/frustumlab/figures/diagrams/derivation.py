"""The perspective matrix, derived from similar triangles a few cells at a time, in the scene's own conventions."""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.formulas import depth_row_formulas
from frustumlab.camera.lens import Lens
from frustumlab.figures.diagrams.card import Card, factor, number, numbers, vector
from frustumlab.figures.diagrams.page import Area
from frustumlab.figures.diagrams.profile import distance_name
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Formula, Fraction, Part, Shape, Term
from frustumlab.geometry.arrays import Point3

TRIANGLES, ROW_W, ROW_Y, ROW_X, ASK_DEPTH, SOLVE_B, SOLVE_A, CHECK = range(8)
STEP_NAMES = ("Triangles", "w", "y", "x", "z", "B", "A", "Check")
_EDGE_NAMES = (("l", "r"), ("b", "t"))  # of the picture plane, along x and y
_ROW_STEPS = (ROW_X, ROW_Y, ASK_DEPTH, ROW_W)  # the step that fills each row
_NEW_CELLS = {
    ROW_W: [(3, 2)],
    ROW_Y: [(1, 1), (1, 2)],
    ROW_X: [(0, 0), (0, 1), (0, 2)],
    ASK_DEPTH: [(2, 2), (2, 3)],
    SOLVE_B: [(2, 3)],
    SOLVE_A: [(2, 2)],
}


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def _parts_of(formula: str) -> list[Part]:
    """A formula such as "2 * f * n / (n - f)" as it is set in print."""
    top, _, bottom = formula.replace(" * ", "").replace("-", "−").partition(" / ")
    return [Fraction([top.strip("()")], [bottom.strip("()")])] if bottom else [top]


def _negated(parts: list[Part]) -> list[Part]:
    first = parts[0]
    if first == "0":
        return parts
    if isinstance(first, str) and first.startswith("−"):
        return [first[1:], *parts[1:]] if first[1:] else parts[1:]
    return ["− " if isinstance(first, Fraction) else "−", *parts]


@dataclass(frozen=True, eq=False)
class Derivation:
    lens: Lens
    point: Point3  # in eye space
    step: int
    palette: Palette

    @staticmethod
    def depth_ends(lens: Lens) -> tuple[float, float]:
        """The NDC z of the near and of the far plane."""
        return (1.0, lens.rules.lowest_z) if lens.reversed_z else (lens.rules.lowest_z, 1.0)

    @property
    def _distance(self) -> np.float64:
        """As numpy's float, which divides by zero as a GPU does."""
        return np.float64(self.point[2] if self.lens.left_handed else -self.point[2])

    def _small(self, text: str) -> Term:
        """A side of the small triangle."""
        return Term(text, self.palette.near)

    def _large(self, text: str) -> Term:
        return Term(text, self.palette.selected)

    def _sides(self, axis: int) -> tuple[float, float]:
        """The picture plane's edges: l and r, or b and t."""
        lens = self.lens
        low, high = (lens.bottom, lens.top) if axis else (lens.left, lens.right)
        return low * lens.near, high * lens.near

    def _is_centred(self, axis: int) -> bool:
        low, high = self._sides(axis)
        return math.isclose(low, -high)

    def reasoning(self, area: Area) -> list[Shape]:
        """The card that explains the step, with the point's numbers."""
        heading, fill = [
            ("Two triangles of one shape", self._triangles),
            ("Leave the divide to w", self._row_w),
            ("Fit y′ to the picture", lambda card: self._side_row(card, 1)),
            ("The same for x′", lambda card: self._side_row(card, 0)),
            ("Depth is divided too", self._ask_depth),
            ("Solve for B", self._solve_b),
            ("Solve for A", self._solve_a),
            ("Put the point through", self._check),
        ][self.step]
        card = Card(area, heading, self.palette)
        fill(card)
        return card.shapes

    def _triangles(self, card: Card) -> None:
        small, large, near, y = self._small, self._large, self.lens.near, self.point[1]
        d = large(distance_name(self.lens))
        card.formula(Fraction([small("y′")], [small("n")]), " = ", Fraction([large("y")], [d]), size=18)
        card.formula(
            small("y′"),
            " = ",
            Fraction([small("n"), " · ", large("y")], [d]),
            " = ",
            Fraction([small(number(near)), " · ", large(factor(y))], [large(number(self._distance))]),
            " = ",
            small(number(near * y / self._distance)),
            size=18,
        )
        card.y += 6
        if self._distance > 0:
            card.text("Twice as far away, a point is drawn half as high.", self.palette.faint)
        else:
            card.text("The point is not in front of the eye, so this is no picture of it.", self.palette.wrong)

    def _row_w(self, card: Card) -> None:
        d = distance_name(self.lens)
        card.text(f"A matrix cannot divide by {d}. But the GPU divides x, y and z by w, so the last row makes")
        card.formula("w = ", self._large(d), " = ", self._large(number(self._distance)), size=18)
        card.formula(self._small("y′"), " = ", Fraction([self._small("n"), " · ", self._large("y")], ["w"]), size=18)

    def _side_row(self, card: Card, axis: int) -> None:
        lens, name, (low_name, high_name) = self.lens, "xy"[axis], _EDGE_NAMES[axis]
        high = self._sides(axis)[1]
        sign = ["− "] if axis and lens.rules.y_down else []
        ends = "+1 and −1" if sign else "−1 and +1"
        card.text(f"Its edges {low_name} and {high_name} must go to {ends}.")
        image, matrix = self._small(f"{name}′"), lens.matrix()
        cell = self._cell(axis, axis)
        result = number(matrix[axis] @ (*self.point, 1) / self._distance)
        if not axis and lens.skew:
            card.text(f"A skew adds {number(lens.skew)} · y / w to that.")
            card.formula("NDC x = ", result)
        elif self._is_centred(axis):
            over_w = Fraction([self._large(name)], ["w"])
            card.formula(
                f"NDC {name} = ", *sign, Fraction([image], [high_name]), " = ", *cell, " · ", over_w, " = ", result
            )
        else:
            fitted = Fraction(["2", image, f" − ({high_name} + {low_name})"], [f"{high_name} − {low_name}"])
            card.formula(f"NDC {name} = ", *sign, fitted, " = ", result)
        if not self._is_centred(axis):
            card.formula(
                *cell, " = ", number(matrix[axis, axis]), "     ", *self._cell(axis, 2), " = ", number(matrix[axis, 2])
            )
            card.text("The shift goes in the z column, so that the divide leaves it constant.", self.palette.faint)
            return
        filled_in = Fraction([self._small(number(lens.near))], [number(high)])
        card.formula(*cell, " = ", *sign, filled_in, " = ", number(matrix[axis, axis]))
        if axis:
            card.text("n / t is also 1 / tan(fov / 2).", self.palette.faint)
        else:
            card.text(f"r is t times the aspect, {number(lens.aspect)}.", self.palette.faint)

    def _condition(self, name: str) -> list[Part]:
        """What the depth row must give at the plane "n" or "f"."""
        color, end = self.palette.near, self.depth_ends(self.lens)[0]
        if name == "f":
            color, end = self.palette.far, self.depth_ends(self.lens)[1]
        return [Fraction(["B"], [Term(name, color)]), " − A = ", Term(signed(end), color)]

    def _ask_depth(self, card: Card) -> None:
        d = distance_name(self.lens)
        card.text("It must not depend on x or y:")
        top = "−A·z + B" if self.lens.left_handed else "A·z + B"
        card.formula("NDC z = ", Fraction([top], [d]), " = ", Fraction(["B"], [d]), " − A")
        card.text("Near and far are the ends of its range, which gives two equations:")
        card.formula(*self._condition("n"), "      ", *self._condition("f"))

    def _solve_b(self, card: Card) -> None:
        z_near, z_far = self.depth_ends(self.lens)
        near, far = self._small("n"), Term("f", self.palette.far)
        card.text("Take one equation from the other, and A drops out:")
        card.formula(Fraction(["B"], [near]), " − ", Fraction(["B"], [far]), " = ", number(z_near - z_far))
        formula = _parts_of(depth_row_formulas(self.lens)[1])
        card.formula("B = ", *formula, " = ", number(self.lens.matrix()[2, 3], 4))
        card.text(f"Here n = {number(self.lens.near)} and f = {number(self.lens.far)}.", self.palette.faint)

    def _solve_a(self, card: Card) -> None:
        z_near = self.depth_ends(self.lens)[0]
        card.text("Put B back into the equation for the near plane:")
        rest = {-1.0: " + 1", 0.0: "", 1.0: " − 1"}[z_near]
        card.formula("A = ", Fraction(["B"], [self._small("n")]), rest)
        a = self.lens.matrix()[2, 2] * (-1 if self.lens.left_handed else 1)
        card.formula("A = ", *_parts_of(depth_row_formulas(self.lens)[0]), " = ", number(a, 4))
        card.text("That was the last cell.", self.palette.faint)

    def _check(self, card: Card) -> None:
        eye, palette = np.append(self.point, 1), self.palette
        clip = self.lens.matrix() @ eye
        card.row("", list("xyzw"), palette.faint, 60)
        card.row("eye", numbers(eye), palette.selected, 60)
        card.row("times P", numbers(clip), palette.ink, 60)
        card.row("÷ w", numbers(clip / clip[3]), palette.ink, 60, is_lit=True)
        card.y += 10
        on_plane = vector(self.lens.near * self.point[:2] / self._distance)
        card.text(f"On the picture plane it is at {on_plane}. NDC is that, measured from edge to edge.", palette.faint)

    def _cell(self, row: int, column: int) -> list[Part]:
        """A cell's finished formula."""
        cells = {(3, 2): "-1", (0, 1): number(self.lens.skew)}
        cells[2, 2], cells[2, 3] = depth_row_formulas(self.lens)
        for axis, (low, high) in enumerate(_EDGE_NAMES):
            if self._is_centred(axis):
                cells[axis, axis] = f"n / {high}"
            else:
                cells[axis, axis] = f"2 * n / ({high} - {low})"
                cells[axis, 2] = f"({high} + {low}) / ({high} - {low})"
        if self.step < SOLVE_A:
            cells[2, 2] = "A"
        if self.step < SOLVE_B:
            cells[2, 3] = "B"
        parts = _parts_of(cells.get((row, column), "0"))
        if row == 1 and self.lens.rules.y_down:
            parts = _negated(parts)
        return _negated(parts) if column == 2 and self.lens.left_handed else parts

    def cells(self) -> list[list[list[Part]]]:
        """The matrix as far as it is built: formulas, and at the last step their numbers."""
        faint = self.palette.faint
        rows: list[list[list[Part]]] = []
        for row, values in enumerate(self.lens.matrix()):
            cells: list[list[Part]] = [[Term("?", faint)]] * 4
            if self.step == CHECK:
                cells = [[text] for text in numbers(values, 4)]
            elif self.step >= _ROW_STEPS[row]:
                cells = [self._cell(row, column) for column in range(4)]
            rows.append([[Term("0", faint)] if parts == ["0"] else parts for parts in cells])
        return rows

    def matrix(self, area: Area) -> list[Shape]:
        """The card with the matrix, and the step's new cells lit."""
        card = Card(area, "The projection matrix P", self.palette)
        box = Area(card.inner.left + 18, card.y, card.inner.right, area.bottom - 8)
        values = self.lens.matrix()
        lit = [cell for cell in _NEW_CELLS.get(self.step, []) if values[cell] or cell[0] == 2]
        card.matrix(box, self.cells(), lit, 14)
        for row, name in enumerate("xyzw"):
            at = np.array([card.inner.left, box.top + (row + 0.5) * box.height / 4])
            card.shapes.append(Formula(at, [name], self.palette.faint, 13))
        return card.shapes
