"""What sixteen numbers are: a projection, a view matrix or their product, in either storage order."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.decode_projection import (
    FLOAT_ROUNDING,
    Candidate,
    candidates,
    degrees_taken_as_radians,
    roundest,
)
from frustumlab.camera.lens import Lens, read_lens
from frustumlab.camera.poses import LookAt, Pose, ViewMatrix
from frustumlab.camera.product import split_product
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text, round_down
from frustumlab.formats.paste.printed import PrintedMatrix
from frustumlab.formats.paste.reading import Reading
from frustumlab.geometry.arrays import Matrix4

Scored = tuple[float, Reading]  # the oddness first: the lower, the likelier
_MOST_READINGS = 6
_ODDNESS_CUTOFF = 50  # a reading that is this much odder than the likeliest is not offered


def read_matrices(printed: list[PrintedMatrix]) -> list[Reading]:
    """The readings of one matrix, or of a projection and a view matrix pasted together. The likeliest is first."""
    if len(printed) == 1:
        return _readings_of(printed[0])
    per_matrix = [_readings_of(matrix) for matrix in printed]
    views = [readings for readings in per_matrix if readings[0].kind == "view"]
    projections = [readings for readings in per_matrix if readings[0].kind == "projection"]
    if len(views) != 1 or len(projections) != 1:
        raise InputError("found 32 numbers, but not one projection and one view matrix. Paste them one at a time.")
    view = views[0][0].rows
    return [replace(each, kind="projection and view", camera=_camera(view, each.lens)) for each in projections[0]]


def _readings_of(printed: PrintedMatrix) -> list[Reading]:
    orders = [("printed row by row", printed.values, printed.rounding)]
    if not np.array_equal(printed.values, printed.values.T):
        orders.append(("printed column by column", printed.values.T, printed.rounding.T))
    scored: list[Scored] = []
    for source, matrix, printed_rounding in orders:
        rounding = np.maximum(printed_rounding, FLOAT_ROUNDING * np.abs(matrix))
        scored += _as_view(source, matrix, rounding)
        scored += _as_projection(source, matrix, rounding)
        if not candidates(matrix):
            scored += _as_product(source, matrix, rounding)
    if not scored:
        for source, matrix, _ in orders:
            scored += _as_projection_with_near_zero(source, matrix)
    if not scored:
        raise InputError(
            "found 16 numbers, but in neither storage order are they a projection, a view matrix or their product. "
            "Is it a model matrix, or a product with an uneven scale in it?"
        )
    scored.sort(key=lambda each: each[0])
    least_oddness = scored[0][0]
    return [reading for oddness, reading in scored if oddness < least_oddness + _ODDNESS_CUTOFF][:_MOST_READINGS]


def _camera(view: Matrix4, lens: Lens | None = None) -> Pose:
    """The view matrix as a look-at camera, or as its numbers if it mirrors or is for a left-handed projection."""
    camera = ViewMatrix.of(view)
    if np.linalg.det(view) < 0 or (lens is not None and lens.left_handed):
        return camera
    return LookAt.from_view(view, abs(float(view[2, 3])) or 1.0)


def _as_view(source: str, matrix: Matrix4, rounding: Matrix4) -> Iterator[Scored]:
    """A view matrix is rigid: its last row is 0, 0, 0, 1, and its upper left 3x3 part R has R Rᵀ = I."""
    rotation = matrix[:3, :3]
    is_orthonormal = np.abs(rotation @ rotation.T - np.eye(3)).max() < 1e-5 + 4 * rounding[:3, :3].max()
    if not (is_orthonormal and np.array_equal(matrix[3], (0, 0, 0, 1))):
        return
    notes = []
    if np.array_equal(matrix, np.eye(4)):
        notes.append("This is the identity. If it should be a projection, it was never set.")
    yield -1, Reading("view", source, matrix, camera=_camera(matrix), notes=tuple(notes))


def _as_projection(source: str, matrix: Matrix4, rounding: Matrix4) -> Iterator[Scored]:
    scale = abs(matrix[3, 2]) or abs(matrix[3, 3])  # the one cell of the w row that is not 0, and is usually ±1
    is_scaled = abs(scale - 1) > max(rounding[3].max(), 1e-6)
    for candidate in candidates(matrix, rounding):
        lens = _with_round_fov_and_aspect(candidate.lens, matrix, rounding)
        notes = _notes(candidate)
        oddness = candidate.oddness
        if is_scaled:
            # Transposed, a perspective matrix is another one that is scaled. Offer it only if nothing else fits.
            oddness += 2 * _ODDNESS_CUTOFF
            notes.append(f"Every number is scaled by {number_text(scale)}.")
        yield oddness, Reading("projection", source, matrix, lens, notes=tuple(notes))


def _as_projection_with_near_zero(source: str, matrix: Matrix4) -> Iterator[Scored]:
    lens = read_lens(matrix, ClipRules())
    if lens is not None and lens.perspective and abs(matrix[3, 2]) == 1 and not matrix[2, 3]:
        note = "Near is 0, so every point gets the same depth. The far plane cannot be recovered."
        yield 0, Reading("projection", source, matrix, replace(lens, near=0.0, far=math.inf), notes=(note,))


def _with_round_fov_and_aspect(lens: Lens, matrix: Matrix4, rounding: Matrix4) -> Lens:
    """The lens with the roundest angle and aspect that would print as these numbers."""
    if not (lens.perspective and lens.is_symmetric and lens.right > 0):
        return lens
    # P[1, 1] = 1 / tan(fov_y / 2) and aspect = P[1, 1] / P[0, 0]. So the tangent has the relative error of P[1, 1],
    # and the aspect the sum of both cells' relative errors.
    x_error, y_error = np.diag(rounding)[:2] / np.abs(np.diag(matrix)[:2])
    low = 2 * math.degrees(math.atan(lens.top * (1 - y_error)))
    high = 2 * math.degrees(math.atan(lens.top * (1 + y_error)))
    fov_y = roundest(lens.fov_y, low, high)[0] if low > 0 else lens.fov_y
    simple_ratio = float(Fraction(lens.aspect).limit_denominator(20))
    aspect = simple_ratio if abs(simple_ratio / lens.aspect - 1) <= x_error + y_error else lens.aspect
    top = math.tan(math.radians(fov_y) / 2)
    return replace(lens, left=-top * aspect, right=top * aspect, bottom=-top, top=top)


def _notes(candidate: Candidate) -> list[str]:
    lens = candidate.lens
    low, high = candidate.far_range
    notes = []
    if math.isinf(high) and math.isfinite(low):
        notes.append(
            "The far plane is infinite, or rounding has lost it:"
            f" anything beyond {number_text(round_down(low))} prints the same."
        )
    elif high > 1.02 * low > 0:
        notes.append(
            f"Rounding has blurred the far plane: anything from {number_text(low, 3)} to {number_text(high, 3)} prints"
            " the same."
        )
    if lens.perspective and lens.is_symmetric and (degrees := degrees_taken_as_radians(lens)):
        notes.append(f"This is what {degrees} radians gives. Did degrees go to a function that takes radians?")
    return notes


def _as_product(source: str, matrix: Matrix4, rounding: Matrix4) -> Iterator[Scored]:
    for split in split_product(matrix, rounding):
        is_scaled = abs(split.scale - 1) > 1e-3 + 3 * rounding[3, :3].max()
        for candidate in candidates(split.projection, split.projection_error):
            lens = _with_round_fov_and_aspect(candidate.lens, split.projection, split.projection_error)
            notes = _notes(candidate)
            oddness = 2 + candidate.oddness
            if is_scaled:
                oddness += 10
                notes.append(f"It includes a scale of {number_text(split.scale)}; distances are in the model's units.")
            if not split.is_perspective:
                notes.append("An orthographic product does not say where the eye is; it is put level with the origin.")
            if not lens.is_symmetric:
                oddness += 3
            if split.view[1, 1] < -1e-3:  # cameras are seldom upside down
                oddness += 2
            if lens.left_handed:
                oddness += 0.1
            yield oddness, Reading("product", source, matrix, lens, _camera(split.view, lens), tuple(notes))
