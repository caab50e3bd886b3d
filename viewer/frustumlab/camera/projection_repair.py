"""What is wrong with a hand-written projection: the likeliest small change that makes it a sound one.

Several changes may do. A wrong sign in the depth row is cured by turning any one of three cells, which gives an
ordinary, a reversed or a left-handed matrix. So each change has a cost, about the number of slips that it supposes, and
more if the result does not suit the scene.

Nearly any matrix is a valid product of a projection and a view. One that is valid is only repaired where a common slip
explains its numbers better.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.decode_projection import Candidate, candidates
from frustumlab.camera.eye_space import split_off_view
from frustumlab.camera.lens import Lens, read_lens
from frustumlab.camera.projections.base import Cell
from frustumlab.camera.repairs import Repair, with_cells
from frustumlab.camera.view_repair import has_translation_in_last_row
from frustumlab.common.numbers import round_down, round_up, significant
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Points3

DEPTH_SCALE, DEPTH_OFFSET, W_FROM_Z, W_CONSTANT = (2, 2), (2, 3), (3, 2), (3, 3)
_USED_CELLS = [(0, 0), (1, 1), DEPTH_SCALE, DEPTH_OFFSET, W_FROM_Z, W_CONSTANT, (0, 2), (1, 2), (0, 3), (1, 3)]
_ROUND = 5.5  # the oddness up to which near and far look as if a person chose them
_CLEARLY_ROUNDER = 1.5  # digits in near and far


@dataclass(frozen=True, eq=False)
class Purpose:
    """What a projection is used for."""

    rules: ClipRules
    aspect: float
    wants_reversed_z: bool  # by the depth function
    points_eye: Points3  # of the objects

    def fraction_in_depth_range(self, matrix: Matrix4) -> float:
        if not len(self.points_eye):
            return 1.0
        z, w = linalg.transform(matrix[2:], self.points_eye).T
        return float(((w > 0) & (self.rules.lowest_z * w <= z) & (z <= w)).mean())

    @property
    def planes(self) -> tuple[float, float]:
        """A round near and far that hold the objects."""
        distances = np.abs(self.points_eye[:, 2])
        if not 1e-30 < distances.max(initial=0) < 1e30:
            return 0.1, 100.0
        return round_down(max(distances.min() / 4, distances.max() / 1000)), round_up(2 * distances.max())


@linalg.allow_nan
def repair_projection(matrix: Matrix4, purpose: Purpose) -> Repair | None:
    """The likeliest repair; None if the matrix is valid, its near is plainly not positive, or no small change helps."""
    if _has_near_not_positive(matrix, purpose.rules):
        return None
    if _is_valid(matrix, purpose.rules) and not _looks_transposed(matrix, purpose.rules):
        return _slip_in_valid_matrix(matrix, purpose)
    costs = [(cost + _cost_of_result(repair, purpose), repair) for cost, repair in _changes(matrix, purpose)]
    cost, best = min(costs, key=lambda pair: pair[0])
    is_change = best.is_transposed or best.cells
    return best if is_change and cost < math.inf else None


def _reading(matrix: Matrix4) -> Candidate | None:
    """The likeliest lens, allowing for the digits that the matrix was written with."""
    if not matrix[W_FROM_Z] and not matrix[W_CONSTANT] > 0:
        return None  # w is never positive
    if not candidates(matrix):
        return None
    digits = next((count for count in range(5, 8) if all(significant(x, count) == x for x in matrix.flat)), 8)
    places = next((count for count in range(4, 8) if np.array_equal(matrix.round(count), matrix)), 12)
    rounding = np.maximum(np.abs(matrix) * 5 * 10.0**-digits, 0.5 * 10.0**-places)
    return next(iter(candidates(matrix, rounding)), None)


def _reading_as_product(matrix: Matrix4, rules: ClipRules) -> Candidate | None:
    split = split_off_view(matrix, rules)
    return None if split is None else _reading(split[0])


def _is_oblique(matrix: Matrix4, rules: ClipRules) -> bool:
    """Whether it is a perspective matrix whose near plane is tilted, as that of a mirror's camera is."""
    lens = read_lens(with_cells(matrix, {(2, 0): 0, (2, 1): 0}), rules)
    return bool(lens and lens.perspective and matrix[2, :2].any() and matrix[2, 2:].all())


def _is_valid(matrix: Matrix4, rules: ClipRules) -> bool:
    return bool(_reading(matrix) or _is_oblique(matrix, rules) or _reading_as_product(matrix, rules))


def _has_near_not_positive(matrix: Matrix4, rules: ClipRules) -> bool:
    """Whether it is what the right formulas give for a near of 0, or for a round negative near and a round far."""
    lens = read_lens(matrix, rules)
    if lens is None or not lens.perspective or not _is_one(matrix[W_FROM_Z]):
        return False
    if not matrix[DEPTH_OFFSET]:
        return math.isclose(matrix[DEPTH_SCALE], matrix[W_FROM_Z], rel_tol=1e-7)
    # A negative near reads as reversed z, with the planes changing places.
    are_round = all(math.isclose(plane, significant(plane, 2), rel_tol=1e-3) for plane in (lens.near, lens.far))
    return are_round and lens.reversed_z and 0 < -lens.far < 0.99 * lens.near


def _is_one(value: float) -> bool:
    return abs(abs(value) - 1) < 1e-6


def _has_one_misplaced(matrix: Matrix4) -> bool:
    """A perspective matrix keeps its shape when transposed, so only the place of its 1 gives it away."""
    return _is_one(matrix[DEPTH_OFFSET]) and abs(abs(matrix[W_FROM_Z]) - 1) > 1e-3


def _looks_transposed(matrix: Matrix4, rules: ClipRules) -> bool:
    """Whether it has the shape of a transposed off-axis or orthographic matrix, which passes for a product."""
    if matrix[W_CONSTANT] == 1 and has_translation_in_last_row(matrix):
        return True
    if matrix[W_CONSTANT] not in (0, 1) or not _has_one_misplaced(matrix) or not matrix[2, :2].any():
        return False
    return read_lens(with_cells(matrix.T, {W_CONSTANT: 0}), rules) is not None


def _slip_in_valid_matrix(matrix: Matrix4, purpose: Purpose) -> Repair | None:
    as_it_stands = _reading(matrix) or _reading_as_product(matrix, purpose.rules)
    oddness = as_it_stands.oddness if as_it_stands else math.inf
    has_one_misplaced = _has_one_misplaced(matrix)
    if has_one_misplaced and not matrix[W_CONSTANT]:
        if _reading(matrix.T):
            return Repair(matrix.T, matrix.T, is_transposed=True)
        # An off-axis matrix with these two cells swapped has the shape of a transposed oblique one, and is commoner.
        swapped = with_cells(matrix, {DEPTH_OFFSET: matrix[W_FROM_Z], W_FROM_Z: matrix[DEPTH_OFFSET]})
        if _reading(swapped):
            return Repair(matrix, swapped)
    if matrix[W_CONSTANT] == 1 and (matrix[W_FROM_Z] or has_one_misplaced):
        before = matrix.T if has_one_misplaced else matrix
        after = with_cells(before, {W_CONSTANT: 0})
        reading = _reading(after)
        if reading and _is_one(after[W_FROM_Z]) and reading.oddness < oddness + _CLEARLY_ROUNDER:
            return Repair(before, after, has_one_misplaced)
    if _reading(matrix) is None or matrix[W_FROM_Z]:
        return None
    return _slip_in_orthographic_matrix(matrix, purpose)


def _slip_in_orthographic_matrix(matrix: Matrix4, purpose: Purpose) -> Repair | None:
    """A perspective matrix that kept the identity's last row, or a box that a sign puts behind the eye."""
    as_it_stands = _reading(matrix)
    shown = purpose.fraction_in_depth_range(matrix)
    assert as_it_stands is not None
    for sign in (-1, 1):
        after = with_cells(matrix, {W_FROM_Z: sign, W_CONSTANT: 0})
        if matrix[W_CONSTANT] == 1 and (reading := _reading(after)):
            shown_after = purpose.fraction_in_depth_range(after)
            digits_saved = as_it_stands.oddness - reading.oddness
            is_rounder = digits_saved > _CLEARLY_ROUNDER and shown_after >= shown
            is_doubtful = digits_saved > 0.5 or as_it_stands.oddness > _ROUND
            if shown_after > 0 and (is_rounder or (is_doubtful and not shown)):
                return Repair(matrix, after)
    is_backwards = as_it_stands.lens.reversed_z != purpose.wants_reversed_z
    after = with_cells(matrix, {DEPTH_OFFSET: -matrix[DEPTH_OFFSET]})
    if is_backwards and not shown and purpose.fraction_in_depth_range(after) > 0.5:
        return Repair(matrix, after)
    return None


def _changes(matrix: Matrix4, purpose: Purpose) -> Iterator[tuple[float, Repair]]:
    """Each small change with its cost, whether it helps or not."""
    for is_transposed, before in ((False, matrix), (True, matrix.T)):
        starts = [(0.9 if is_transposed else 0.0, before)]
        if before[W_CONSTANT] == 1:
            starts.append((starts[0][0] + 0.9, with_cells(before, {W_CONSTANT: 0})))
        for cost, start in starts:
            yield cost, Repair(before, start, is_transposed)
            if _is_oblique(start, purpose.rules) and _is_one(start[W_FROM_Z]):
                continue
            for values in _slips_undone(start, purpose):
                yield cost + 1, Repair(before, with_cells(start, values), is_transposed)
            for values in _depth_values_chosen(start, purpose):
                after = with_cells(start, values)
                yield cost + 1.3 * len(values), Repair(before, after, is_transposed, is_value_chosen=True)


def _slips_undone(matrix: Matrix4, purpose: Purpose) -> Iterator[dict[Cell, float]]:
    """New values that undo a wrong sign, a stray or a misplaced term, or a missing one that the others tell."""
    for cell in product(range(4), range(4)):
        if value := matrix[cell]:
            yield {cell: -value}
            yield {cell: 0}
            for home in _USED_CELLS:
                yield {cell: matrix[home], home: value}
    yield {(row, column): -value for (row, column), value in np.ndenumerate(matrix)}
    if not matrix[W_FROM_Z]:
        yield from ({W_FROM_Z: -1.0}, {W_FROM_Z: 1.0}, {W_CONSTANT: 1.0})
    if not matrix[0, 0]:
        yield {(0, 0): abs(matrix[1, 1]) / purpose.aspect}
    if not matrix[1, 1]:
        yield {(1, 1): abs(matrix[0, 0]) * purpose.aspect * (-1 if purpose.rules.y_down else 1)}


def _depth_values_chosen(matrix: Matrix4, purpose: Purpose) -> Iterator[dict[Cell, float]]:
    """Values for one cell of the depth row, or both, that put the objects between near and far."""
    lens = read_lens(matrix, purpose.rules)
    if lens is None:
        return
    near, far = purpose.planes
    scale = abs(matrix[W_FROM_Z]) or matrix[W_CONSTANT]
    is_left_handed = lens.left_handed if lens.perspective else bool(purpose.points_eye[:, 2].sum() > 0)
    wanted: Lens = replace(lens, near=near, far=far, reversed_z=purpose.wants_reversed_z, left_handed=is_left_handed)
    a, b = wanted.matrix()[2, 2:] * scale
    yield {DEPTH_SCALE: a, DEPTH_OFFSET: b}
    z_far = purpose.rules.lowest_z if wanted.reversed_z else 1.0
    forward = 1 if is_left_handed else -1
    # Either cell alone can put the far plane in its place: forward a far + b = z_far w.
    clip_z_far = z_far * scale * (far if lens.perspective else 1)
    yield {DEPTH_SCALE: (clip_z_far - matrix[DEPTH_OFFSET]) / (forward * far)}
    yield {DEPTH_OFFSET: clip_z_far - forward * matrix[DEPTH_SCALE] * far}
    if lens.perspective:
        yield {DEPTH_OFFSET: b}


def _cost_of_result(repair: Repair, purpose: Purpose) -> float:
    """How unlikely it is that the repaired matrix was meant; infinite if it is not a sound one."""
    after = repair.after
    reading = _reading(after)
    if reading is None and not set(repair.cells) <= {W_CONSTANT}:
        return math.inf
    if reading is None and (_looks_transposed(after, purpose.rules) or not _is_valid(after, purpose.rules)):
        return math.inf
    if reading is None and _slip_in_valid_matrix(after, purpose):
        return math.inf
    shown = purpose.fraction_in_depth_range(after)
    cost = 0.05 * (1 - shown) if shown else 2.0
    if not _is_one(linalg.length(after[3, :3]) or after[W_CONSTANT]):
        cost += 1.5
    if reading is None:
        return cost + 0.5
    lens = reading.lens
    if lens.reversed_z != purpose.wants_reversed_z:
        cost += 0.75
    if lens.right < lens.left or not math.isclose(lens.aspect, purpose.aspect, rel_tol=0.02):
        cost += 0.5
    if all(each.lens.rules.zero_to_one != purpose.rules.zero_to_one for each in candidates(after)):
        cost += 0.6
    if not repair.is_value_chosen:
        cost += 0.01 * reading.oddness if reading.oddness <= _ROUND else 0.3
    return cost
