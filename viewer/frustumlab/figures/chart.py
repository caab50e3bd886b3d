"""Shapes in data units between two axes, and the same laid out as a printable figure."""

import math
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.common.numbers import number_text
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import (
    Drawing,
    Label,
    Lines,
    Polygon,
    Shape,
    loop,
    moved,
    points_of,
    rectangle,
    segments_to_avoid,
)
from frustumlab.geometry.arrays import Bounds2, Point2, Points2
from frustumlab.geometry.clipping import cut_polygon, cut_segments
from frustumlab.geometry.linalg import allow_nan, is_finite


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x_label: str
    y_label: str
    ranges: Bounds2  # of the two axes
    shapes: list[Shape]
    logarithmic: bool = False  # then all coordinates are powers of ten
    labels_avoid_lines: bool = False


@allow_nan
def within(shapes: list[Shape], low: Point2, high: Point2) -> list[Shape]:
    """The shapes cut to a rectangle. Painters stall on a dashed line that is a million pixels long."""
    planes = np.array([(1, 0, -low[0]), (-1, 0, high[0]), (0, 1, -low[1]), (0, -1, high[1])])
    kept: list[Shape] = []
    for shape in shapes:
        points = points_of(shape)
        if ((low <= points) & (points <= high)).all():
            kept.append(shape)
        elif isinstance(shape, Lines):
            kept.append(replace(shape, segments=cut_segments(points[np.isfinite(points).all(axis=(1, 2))], planes)))
        elif isinstance(shape, Polygon) and is_finite(points):
            corners = cut_polygon([(x, y, 0) for x, y in points.tolist()], np.insert(planes, 2, 0, axis=1).tolist())
            if corners:
                kept.append(replace(shape, corners=np.array(corners)[:, :2]))
    return kept


def ticks(low: float, high: float, most: float, *, logarithmic: bool) -> dict[float, str]:
    """About `most` round places along an axis, with their labels."""
    if logarithmic and high - low < 1:
        return {
            math.log10(at): text for at, text in ticks(10**low, 10**high, most, logarithmic=False).items() if at > 0
        }
    rough = (high - low) / max(most, 2)
    if not 0 < rough < math.inf:
        return {}
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor >= rough)
    if not logarithmic:
        return {
            count * step: number_text(count * step, 7)
            for count in range(math.ceil(low / step), math.floor(high / step) + 1)
        }
    factors = (1, 2, 5) if step < 0.5 else (1,)
    powers = [power for power in range(math.floor(low), math.ceil(high) + 1) if power % math.ceil(rough) == 0]
    places = {
        power + math.log10(factor): number_text(float(f"{factor}e{power}")) for power in powers for factor in factors
    }
    return {at: text for at, text in places.items() if low <= at <= high}


def with_equal_scales(ranges: Bounds2, room: Point2) -> Bounds2:
    """The ranges with one of them widened, so that in a plot of this many pixels, shapes and angles are true."""
    low, high = ranges
    spare = (((high - low) / room).max() * room - (high - low)) / 2
    return np.array([low - spare, high + spare])


@allow_nan
def chart_drawing(chart: Chart, size: tuple[float, float], palette: Palette) -> Drawing:
    """The chart in pixels, with its axes, grid and titles."""
    left, top, right, bottom = 76, 44, max(size[0] - 24, 77), max(size[1] - 56, 45)
    room = np.array([right - left, bottom - top])
    low, high = chart.ranges
    if not chart.logarithmic:
        low, high = with_equal_scales(chart.ranges, room)

    def to_pixels(points: Points2) -> Points2:
        return np.asarray((points - low) / (high - low) * room * (1, -1) + (left, bottom))

    shapes: list[Shape] = []
    for axis, spacing, side in ((0, 90, (0, 1)), (1, 45, (-1, 0))):
        for tick, text in ticks(low[axis], high[axis], room[axis] / spacing, logarithmic=chart.logarithmic).items():
            ends = np.array([low, high])
            ends[:, axis] = tick
            shapes += [
                Lines(to_pixels(ends)[None], palette.grid, 0.7),
                Label(to_pixels(ends)[0], text, palette.faint, side),
            ]
    shapes.append(Lines(loop(rectangle(left, top, right, bottom)), palette.faint))
    plotted = [moved(shape, to_pixels) for shape in within(chart.shapes, low, high)]
    shapes += plotted
    shapes += [
        Label(np.array([left - 6, 20]), chart.title, palette.ink, (1, 0)),
        Label(np.array([(left + right) / 2, size[1] - 18]), chart.x_label, palette.ink, (0, 0)),
        Label(np.array([15, (top + bottom) / 2]), chart.y_label, palette.ink, (0, 0), upright=False),
    ]
    return Drawing(size, shapes, avoided_lines=segments_to_avoid(plotted if chart.labels_avoid_lines else []))
