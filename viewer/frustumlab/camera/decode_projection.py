"""The ways to read sixteen numbers as a projection.

The numbers do not say which depth range they were made for. A depth row of (-1.222, -2.222) is near 1 and far 10
under -1..1, and near 1.818 and far 10 under 0..1 (see lens.py). People choose round planes, so the reading whose
planes need the fewest digits is the likeliest.

Printing has rounded the numbers, and far = b / (1 + a) is very sensitive to a. So each plane is worked out again with
the depth row at the corners of its rounding, and the roundest number in that range is taken.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens, read_lens
from frustumlab.common.numbers import significant
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.linalg import allow_nan

FLOAT_ROUNDING = 2.5e-7  # relative: a few roundings of a 32-bit float
USUAL_ANGLES = (10, 150)  # fields of view that people mean, in degrees


@dataclass(frozen=True)
class Candidate:
    """One reading of a matrix."""

    lens: Lens  # with the roundest near and far that give these numbers
    oddness: float  # lower is likelier; about the number of digits in near and far
    far_range: tuple[float, float]  # all that the numbers' rounding allows


def roundest(value: float, low: float, high: float) -> tuple[float, int]:
    """The value rounded to the fewest digits that keep it within the range, and how many those are."""
    if low <= 0 <= high:
        return 0.0, 1
    for digits in range(1, 12):
        if low <= significant(value, digits) <= high:
            return significant(value, digits), digits
    return value, 12


@allow_nan
def candidates(matrix: Matrix4, rounding: Matrix4 | None = None) -> list[Candidate]:
    """The readings with near before far, the likeliest first. `rounding` is how far off each cell may be."""
    rounding = np.maximum(np.abs(matrix) * FLOAT_ROUNDING, 0 if rounding is None else rounding)
    y_down = bool(matrix[1, 1] * matrix[0, 0] < 0)
    readings = [_candidate(matrix, rounding, ClipRules(zero_to_one, y_down)) for zero_to_one in (False, True)]
    return sorted(filter(None, readings), key=lambda candidate: candidate.oddness)


def _candidate(matrix: Matrix4, rounding: Matrix4, rules: ClipRules) -> Candidate | None:
    lens = read_lens(matrix, rules)
    if lens is None:
        return None
    planes = [(lens.near, lens.far)]
    for signs in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        nudged = matrix.copy()
        nudged[2, 2:] += rounding[2, 2:] * signs
        other = read_lens(nudged, rules)
        if other is not None and (other.reversed_z, other.left_handed) == (lens.reversed_z, lens.left_handed):
            planes.append((other.near, other.far))
    nears, fars = np.array(planes).T
    if lens.perspective:
        if not 0 < lens.near < math.inf or (fars < 0).all():
            return None
        fars = np.where(fars < 0, math.inf, fars)
    if not fars[0] > lens.near or not math.isfinite(lens.near):
        return None
    near, near_digits = roundest(lens.near, nears.min(), nears.max())
    far, far_digits = (math.inf, 1) if math.isinf(fars.max()) else roundest(lens.far, fars.min(), fars.max())
    oddness = float(near_digits + far_digits)
    # Flipped y, left-handedness and reversed z all come from the APIs whose depth runs from 0 to 1.
    suggests_zero_to_one = lens.left_handed or lens.reversed_z or (rules.y_down and lens.perspective)
    if rules.zero_to_one != suggests_zero_to_one:
        oddness += 0.5
    # An infinite matrix reads equally well as near 0.1 or 0.2, and people prefer the first.
    first_digit = f"{abs(near):e}"[0]
    if first_digit not in "015":
        oddness += 0.6
    return Candidate(replace(lens, near=near, far=far), oddness, (float(fars.min()), float(fars.max())))


def degrees_taken_as_radians(lens: Lens) -> int | None:
    """The whole number of degrees that gives exactly this lens when it is taken as radians, if there is one."""
    if abs(lens.fov_y * 2 - round(lens.fov_y * 2)) < 1e-3 and lens.right > 0:
        return None  # a round angle was meant as it is
    top = math.copysign(lens.top, lens.right)
    # 44 radians is almost exactly seven turns, so several angles can fit: the usual multiples of 5 come first.
    angles = range(USUAL_ANGLES[0], USUAL_ANGLES[1] + 1)
    multiples_of_5 = [angle for angle in angles if angle % 5 == 0]
    others = [angle for angle in angles if angle % 5 != 0]
    for angle in multiples_of_5 + others:
        is_plausible = angle % 5 == 0 or top < 0
        if math.isclose(math.tan(angle / 2), top, rel_tol=1e-4 if is_plausible else 2e-6):
            return angle
    return None
