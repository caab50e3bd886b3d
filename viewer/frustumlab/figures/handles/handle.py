"""A handle, a drag of it, and which handle is under the pointer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from frustumlab.common.numbers import round_step, significant
from frustumlab.figures.handles.flat_view import FlatView
from frustumlab.figures.outlines import contains
from frustumlab.geometry.arrays import Floats, Point2, Points2, Segments
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.scene import Scene

FINE_FRACTION = 0.1  # of the pointer's motion, and of the step that a number is rounded to

_KNOB_REACH_PIXELS = 10
_LINE_REACH_PIXELS = 5
_SMALLEST_SNAP_PIXELS = 10
_KEY_PIXELS = 4  # how far an arrow key drags
_MOST_KEY_STEPS = 12


@dataclass(frozen=True, eq=False)
class Drag:
    start: Point2
    end: Point2
    is_fine: bool = False
    is_snapped: bool = False

    def along(self, pixels_per_unit: Point2) -> float:
        """How many units the pointer has gone in a direction, of which one unit shows as these pixels."""
        return float((self.end - self.start) @ pixels_per_unit / (pixels_per_unit @ pixels_per_unit))

    def step(self, usual: float, snapped: float) -> float:
        """What the dragged number is to be a multiple of."""
        step = snapped if self.is_snapped else usual
        return step * FINE_FRACTION if self.is_fine else step

    def length_step(self, view: FlatView) -> float:
        """The same for a length: a power of ten that is under a pixel, or a round number that can be felt."""
        pixel = 1 / view.pixels_per_unit
        return self.step(10.0 ** math.floor(math.log10(pixel)), round_step(_SMALLEST_SNAP_PIXELS * pixel))


def rounded(value: float, step: float) -> float:
    """The nearest multiple of the step, as it would be typed."""
    return significant(float(np.round(value / step)) * step, 13)


@dataclass(frozen=True, eq=False)
class Handle:
    """Something to drag. It is grabbed by its knob, its lines or its area, which are all in pixels."""

    name: str  # the same from frame to frame, such as "near" or "move x"
    text: str  # the name of its number, and the present value
    key: str  # the scene key that it changes most
    color: str
    at: Point2  # the knob
    dragged: Callable[[Drag], Scene]  # the scene of the frame that it was made for, after this drag
    increase: Point2 | None = None  # the direction in which its number grows; None if it can be dragged any way
    knob: str = "dot"  # dot, ring, arrow or square
    lines: Segments = field(default_factory=lambda: np.zeros((0, 2, 2)))
    draws_lines: bool = False  # otherwise they are the figure's own, and only drawn over when they are lit
    area: Points2 | None = None  # a convex polygon

    def stepped(self, right: int, down: int, *, is_fine: bool, is_snapped: bool) -> Scene:
        """The scene after an arrow key. Right and Up increase a single number."""
        direction = np.array([right, down], float)
        if self.increase is not None:
            direction = (right - down) * self.increase / np.hypot(*self.increase)
        step = direction * _KEY_PIXELS * (FINE_FRACTION if is_fine else 1)
        unmoved = scene = self.dragged(Drag(self.at, self.at, is_fine, is_snapped))
        for count in range(1, _MOST_KEY_STEPS + 1):  # on until the rounded number changes
            scene = self.dragged(Drag(self.at, self.at + count * step, is_fine, is_snapped))
            if scene != unmoved:
                break
        return scene


@allow_nan
def nearest_on_segments(segments: Segments, pixel: Point2) -> tuple[int, float, float]:
    """The segment that is nearest to the pixel, the fraction along it of its nearest point, and the distance."""
    starts, steps = segments[:, 0], segments[:, 1] - segments[:, 0]
    fractions: Floats = np.nan_to_num(((pixel - starts) * steps).sum(axis=1) / (steps * steps).sum(axis=1)).clip(0, 1)
    distances = np.nan_to_num(np.hypot(*(starts + fractions[:, None] * steps - pixel).T), nan=np.inf)
    index = int(np.argmin(distances))
    return index, float(fractions[index]), float(distances[index])


def is_on_knob(at: Point2, pixel: Point2) -> bool:
    return math.dist(at, pixel) <= _KNOB_REACH_PIXELS


def handle_at(handles: Sequence[Handle], pixel: Point2) -> Handle | None:
    """The handle with the nearest knob in reach, or else the first whose lines or area are there."""
    if knobs := [handle for handle in handles if is_on_knob(handle.at, pixel)]:
        return min(knobs, key=lambda handle: round(math.dist(handle.at, pixel)))
    for handle in handles:
        if len(handle.lines) and nearest_on_segments(handle.lines, pixel)[2] <= _LINE_REACH_PIXELS:
            return handle
        if handle.area is not None and contains(handle.area, pixel):
            return handle
    return None
