"""The ways to read sixteen numbers as a projection. The one with the roundest planes is the likeliest."""

import math
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens, read_lens
from frustumlab.common.numbers import significant
from frustumlab.geometry.linalg import Array, allow_nan

FLOAT_ROUNDING = 2.5e-7  # relative: a few roundings of a 32-bit float
USUAL_ANGLES = (10, 150)  # fields of view that people mean, in degrees


@dataclass(frozen=True)
class Candidate:
    lens: Lens  # with the roundest near and far that give these numbers
    oddness: float
    far_range: tuple[float, float]  # all that the numbers' rounding allows


def roundest(value: float, low: float, high: float) -> tuple[float, int]:
    """The number with the fewest digits in a range, and how many it has."""
    if low <= 0 <= high:
        return 0.0, 1
    for digits in range(1, 12):
        if low <= significant(value, digits) <= high:
            return significant(value, digits), digits
    return value, 12


@allow_nan
def candidates(matrix: Array, rounding: Array | None = None) -> list[Candidate]:
    """The sensible readings, the likeliest first. `rounding` is how far off each cell may be."""
    rounding = np.maximum(np.abs(matrix) * FLOAT_ROUNDING, 0 if rounding is None else rounding)
    y_down = bool(matrix[1, 1] * matrix[0, 0] < 0)
    found = filter(
        None, (_candidate(matrix, rounding, ClipRules(zero_to_one, y_down)) for zero_to_one in (False, True))
    )
    return sorted(found, key=lambda candidate: candidate.oddness)


def _candidate(matrix: Array, rounding: Array, rules: ClipRules) -> Candidate | None:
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
    # Flipped y, left-handedness and reversed z all come from the APIs whose depth runs from 0 to 1.
    usual = lens.left_handed or lens.reversed_z or (rules.y_down and lens.perspective)
    oddness = near_digits + far_digits + 0.5 * (rules.zero_to_one != usual)
    oddness += 0.6 * (f"{abs(near):e}"[0] not in "015")  # an infinite matrix reads as near 0.1 or 0.2
    return Candidate(replace(lens, near=near, far=far), oddness, (float(fars.min()), float(fars.max())))


def degrees_taken_as_radians(lens: Lens) -> int | None:
    """The whole number of degrees that gives exactly this matrix when it is taken as radians."""
    if abs(lens.fov_y * 2 - round(lens.fov_y * 2)) < 1e-3 and lens.right > 0:
        return None  # a round angle was meant as it is
    # 44 radians is almost exactly seven turns, so angles alias: the usual multiples of 5 come first.
    angles = sorted(range(USUAL_ANGLES[0], USUAL_ANGLES[1] + 1), key=lambda angle: angle % 5 > 0)
    top = math.copysign(lens.top, lens.right)
    tolerance = {True: 1e-4, False: 1e-4 if top < 0 else 2e-6}
    return next(
        (angle for angle in angles if math.isclose(math.tan(angle / 2), top, rel_tol=tolerance[angle % 5 == 0])), None
    )
