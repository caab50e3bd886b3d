"""Stored depth against distance, with a toy buffer's steps marked on both axes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.analysis.frustum import shown_distance
from frustumlab.analysis.precision import (
    BUFFERS,
    buffer_name,
    distance_at_depth,
    has_valid_depth_range,
    smallest_gap,
    window_depth,
)
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import significant
from frustumlab.figures.chart import ticks
from frustumlab.figures.diagrams.card import Card, factor, number
from frustumlab.figures.diagrams.page import Area, DrawnDiagram, Page, PageHandle
from frustumlab.figures.diagrams.symbols import line, marker
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Formula, Fraction, Label, Lines, Part, Polygon, Shape, Term, chain
from frustumlab.geometry.arrays import Floats, Point2, Points2
from frustumlab.scene.frame import Frame

_TITLE = "Depth against distance"
_CURVE_POINTS = 160
_TICK_LENGTH = 7
_LEFT_MARGIN = 48


def toy_depths(buffer: str, bits: int) -> Floats:
    """Every depth from 0 to 1 that a buffer of so few bits can store, in order.

    A toy float has half its bits, rounded down, as mantissa, and is laid out as a real one: each halving of the depth
    gets as many values as the one before, until subnormal numbers go evenly down to 0.
    """
    if buffer == "integer":
        return np.linspace(0, 1, 2**bits)
    per_halving = 2 ** (bits // 2)
    exponents, mantissas = np.divmod(np.arange(2**bits + 1), per_halving)
    values = np.where(exponents, (per_halving + mantissas) * 2.0 ** (exponents - 1), mantissas)
    return np.asarray(values / values[-1])


def distances_stored_alike(lens: Lens, depths: Floats, distance: float) -> tuple[float, float]:
    """The nearest and the farthest distance that round to the same one of these depths as this one does."""
    borders = np.concatenate([[0], (depths[:-1] + depths[1:]) / 2, [1]])
    index = np.abs(depths - window_depth(lens, distance)).argmin()
    nearest, farthest = sorted(distance_at_depth(lens, borders[index : index + 2]).tolist())
    return nearest, farthest


@dataclass(frozen=True)
class _Axes:
    area: Area
    start: float
    end: float
    is_logarithmic: bool

    def _along(self, distance: ArrayLike) -> Floats:
        return np.log10(distance) if self.is_logarithmic else np.asarray(distance, float)

    def to_pixels(self, distance: ArrayLike, depth: ArrayLike) -> Points2:
        start, end = self._along([self.start, self.end])
        across = (self._along(np.clip(distance, self.start, self.end)) - start) / (end - start)
        x, y = self.area.left + across * self.area.width, self.area.bottom - np.multiply(depth, self.area.height)
        return np.stack(np.broadcast_arrays(x, y), axis=-1)

    def distance_at(self, x: float) -> float:
        start, end = self._along([self.start, self.end])
        along = start + np.clip((x - self.area.left) / self.area.width, 0, 1) * (end - start)
        return float(10**along if self.is_logarithmic else along)

    def ticks(self) -> dict[float, str]:
        """Round distances, by their place on the page."""
        start, end = self._along([self.start, self.end]).tolist()
        spacing = 27 if self.is_logarithmic and end - start < 3 else 55  # close enough to get 2 and 5 as well
        found = ticks(start, end, self.area.width / spacing, logarithmic=self.is_logarithmic)
        return {self.area.left + (at - start) / (end - start) * self.area.width: text for at, text in found.items()}


def depth_curve(frame: Frame, page: Page, fitted: Sequence[Frame]) -> DrawnDiagram:
    lens, settings = frame.shown_camera.lens, frame.diagram
    if not has_valid_depth_range(lens):
        return page.with_message(_TITLE, "This projection has no usable range of depth.")
    ranges = np.array([found for each in (*fitted, frame) if (found := _range_of(each))])
    is_logarithmic = settings.logarithmic and ranges.min() > 0
    start, end = ranges[:, 0].min(), ranges[:, 1].max()
    distance = settings.distance
    if distance is None:
        distance = significant(frame.shown_group.subject_distance, 3)
    distance = min(max(distance, lens.near), lens.far)
    directions = {"both": (False, True), "ordinary": (False,), "reversed": (True,)}[settings.direction]
    shapes: list[Shape] = []
    handles, margins = [], []
    for is_reversed, area in zip(directions, _plot_areas(page.figure, len(directions)), strict=True):
        axes = _Axes(area, start if is_logarithmic else min(start, 0), end, is_logarithmic)
        its_lens = replace(lens, reversed_z=is_reversed)
        depths = toy_depths(settings.buffer, settings.bits)
        shapes += _axis_shapes(axes, its_lens, page.palette) + _steps(axes, its_lens, depths, page.palette)
        shapes += _marked_distance(axes, its_lens, depths, distance, page.palette)
        margins.append(Area(area.left - _LEFT_MARGIN, area.top, area.left - 2, area.bottom).corners)
        handles.append(_handle(axes, its_lens, distance))
    shapes += _formula_card(page, replace(lens, reversed_z=directions[0]), distance)
    shapes += _real_buffers_card(page, frame, lens, distance)
    return page.finished(f"{_TITLE}, in a {settings.bits}-bit {settings.buffer} buffer", shapes, handles, margins)


def _range_of(frame: Frame) -> tuple[float, float] | None:
    """From the near plane to the far one or, if there is none, to well beyond the objects."""
    lens = frame.shown_camera.lens
    if not has_valid_depth_range(lens):
        return None
    if math.isfinite(lens.far):
        return lens.near, lens.far
    return lens.near, max(shown_distance(frame.shown_group), 10 * lens.near, frame.diagram.distance or 0)


def _plot_areas(figure: Area, count: int) -> list[Area]:
    """The plots' insides, with room for their titles and axes. Two are stacked if each is then tall enough."""
    areas = [figure]
    if count == 2 and figure.height > 400:
        areas = [figure.inset(0, 0, 0, figure.height / 2), figure.inset(0, figure.height / 2, 0, 0)]
    elif count == 2:
        areas = [figure.inset(0, 0, figure.width / 2, 0), figure.inset(figure.width / 2, 0, 0, 0)]
    return [area.inset(_LEFT_MARGIN, 34, 16, 48) for area in areas]


def _axis_shapes(axes: _Axes, lens: Lens, palette: Palette) -> list[Shape]:
    area = axes.area
    title = "Reversed z: near is 1" if lens.reversed_z else "Ordinary z: near is 0"
    shapes: list[Shape] = [
        Formula(np.array([area.left, area.top - 20]), [title], palette.ink, bold=True),
        Lines(chain(area.corners[[0, 3, 2]]), palette.faint, 1.2),
        Formula(np.array([area.centre[0], area.bottom + 37]), ["distance d"], palette.faint, 13, 0.5),
        Label(np.array([area.left - 32, area.centre[1]]), "stored depth", palette.faint, (0, 0), upright=False),
    ]
    for x, text in axes.ticks().items():
        shapes.append(Formula(np.array([x, area.bottom + 19]), [text.replace("-", "−")], palette.faint, 13, 0.5))
    for text, y in (("0", area.bottom), ("1", area.top)):
        shapes.append(Formula(np.array([area.left - 12, y]), [text], palette.faint, 13, 1))
    for name, distance, color in (("near", lens.near, palette.near), ("far", lens.far, palette.far)):
        if axes.start <= distance <= axes.end:
            bottom, top = axes.to_pixels(distance, [0, 1])
            shapes.append(line(bottom, top, color, 1.6, 6))
            side = (1, 0) if name == "near" and top[0] < area.left + 45 else (-1, 0)
            shapes.append(Label((bottom + top) / 2, name, color, side, palette.background))
    return shapes


def _steps(axes: _Axes, lens: Lens, depths: Floats, palette: Palette) -> list[Shape]:
    """The curve. Each storable depth has a tick, a line across to the curve and down, and a tick at its distance."""
    distances = distance_at_depth(lens, depths)
    is_shown = distances <= axes.end * (1 + 1e-9)
    on_curve = axes.to_pixels(distances, depths)
    on_left, below = axes.to_pixels(axes.start, depths), axes.to_pixels(distances, 0)[is_shown]
    guides = np.concatenate([np.stack([on_left, on_curve], axis=1), np.stack([on_curve[is_shown], below], axis=1)])
    leftwards, downwards = _TICK_LENGTH * np.array([(-1, 0), (0, 1)])
    marks = [np.stack([on_left, on_left + leftwards], axis=1), np.stack([below, below + downwards], axis=1)]
    spacing = np.geomspace if lens.perspective or axes.is_logarithmic else np.linspace
    samples = spacing(lens.near, min(lens.far, axes.end), _CURVE_POINTS)
    curve = axes.to_pixels(samples, window_depth(lens, samples))
    is_dense = len(depths) > 40
    return [
        Lines(guides, palette.frustum, 0.5 if is_dense else 0.9, opacity=0.5),
        Lines(np.concatenate(marks), palette.ink, 0.6 if is_dense else 1.1),
        Lines(chain(curve), palette.ink, 2.6, joined=True),
    ]


def _marked_distance(axes: _Axes, lens: Lens, depths: Floats, distance: float, palette: Palette) -> list[Shape]:
    """The point on the curve, and a band over the distances that the toy buffer cannot tell from it."""
    nearest, farthest = distances_stored_alike(lens, depths, distance)
    band = axes.to_pixels([nearest, farthest, farthest, nearest], [0, 0, 1, 1])
    depth = float(window_depth(lens, distance))
    at = axes.to_pixels(distance, depth)
    text = f"{number(nearest)} to {number(farthest)}: one value"
    beside = np.array([band[:, 0].mean(), axes.area.top + (0.78 if depth > 0.5 else 0.2) * axes.area.height])
    return [
        Polygon(band, palette.selected, 0.17),
        Lines(band[None, :2], palette.selected, 3.5),
        *marker(at, palette.selected, palette, can_be_dragged=True),
        Label(beside, text, palette.selected, (0, 0), palette.background),
    ]


def _handle(axes: _Axes, lens: Lens, distance: float) -> PageHandle:
    def changes_at(pixel: Point2) -> dict[str, Any]:
        return {"diagram.distance": min(max(significant(axes.distance_at(pixel[0]), 3), lens.near), lens.far)}

    name = "reversed distance" if lens.reversed_z else "distance"
    return PageHandle(name, axes.to_pixels(distance, window_depth(lens, distance)), changes_at, axes.area)


def _formula_card(page: Page, lens: Lens, distance: float) -> list[Shape]:
    palette = page.palette
    heading = "A straight line in 1 / d" if lens.perspective else "Without perspective, it is straight"
    card = Card(page.cards[0], heading, palette)
    colors = {"n": palette.near, "f": palette.far, "d": palette.selected}

    def difference(first: str, second: str, texts: dict[str, str]) -> list[Part]:
        one, other = Term(texts[first], colors[first]), Term(texts[second], colors[second])
        return ["1/", one, " − 1/", other] if lens.perspective else [other, " − ", one]

    def quotient(texts: dict[str, str]) -> Fraction:
        top = difference("d", "f", texts) if lens.reversed_z else difference("n", "d", texts)
        return Fraction(top, difference("n", "f", texts))

    card.formula("depth = ", quotient({name: name for name in colors}), size=16)
    filled_in = quotient({"n": factor(lens.near), "f": factor(lens.far), "d": factor(distance)})
    depth = float(window_depth(lens, distance))
    card.formula("= ", filled_in, " = ", number(depth, 7 if depth > 0.999 else 4), size=16)
    card.y += 4
    card.text(f"Depth is 0.5 at a distance of {number(float(distance_at_depth(lens, 0.5)))}.")
    card.text("Ordinary and reversed depth add up to 1.", palette.faint)
    return card.shapes


def _real_buffers_card(page: Page, frame: Frame, lens: Lens, distance: float) -> list[Shape]:
    palette = page.palette
    card = Card(page.cards[1], f"One step of a real buffer, at {number(distance)}", palette)
    in_use = buffer_name(frame.shown_pass)
    for name, (bits, lens_for) in BUFFERS.items():
        gap = float(smallest_gap(lens_for(lens), bits, distance))
        card.row(name, [number(gap, 2)], palette.ink, 160, is_lit=name == in_use)
    card.y += 10
    note = "The lit one is the scene's." if in_use in BUFFERS else "The scene has no depth buffer."
    card.text(f"In scene units. {note} Reversed float needs a 0..1 clip range.", palette.faint)
    return card.shapes
