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
from frustumlab.camera.poses import Camera, ViewMatrix, as_look_at
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief, round_down
from frustumlab.formats.paste.printed import Printed
from frustumlab.formats.paste.reading import Reading
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array, as_rows

Scored = tuple[float, Reading]  # lower is likelier


def read_matrices(printed: list[Printed]) -> list[Reading]:
    if len(printed) == 1:
        return _read(printed[0])
    readings = [_read(matrix) for matrix in printed]
    views = [each[0] for each in readings if each[0].kind == "view"]
    lenses = [each for each in readings if each[0].kind == "projection"]
    if len(views) != 1 or len(lenses) != 1:
        raise InputError("found 32 numbers, but not one projection and one view matrix. Paste them one at a time.")
    return [replace(each, kind="projection and view", camera=_camera(views[0].rows, each.lens)) for each in lenses[0]]


def _read(printed: Printed) -> list[Reading]:
    scored: list[Scored] = []
    orders = [
        ("printed row by row", printed.values, printed.rounding),
        ("printed column by column", printed.values.T, printed.rounding.T),
    ]
    for source, matrix, rounding in orders[: 1 if np.array_equal(printed.values, printed.values.T) else 2]:
        rounding = np.maximum(rounding, FLOAT_ROUNDING * np.abs(matrix))
        scored += [*_as_view(source, matrix, rounding), *_as_projection(source, matrix, rounding)]
        if not candidates(matrix):
            scored += _as_product(source, matrix, rounding)
    if not scored:
        scored = [each for order in orders for each in _as_broken_projection(*order[:2])]
    if not scored:
        raise InputError(
            "found 16 numbers, but in neither storage order are they a projection, a view matrix or their product. "
            "Is it a model matrix, or a product with an uneven scale in it?"
        )
    scored.sort(key=lambda each: each[0])
    return [reading for score, reading in scored if score < scored[0][0] + 50][:6]


def _camera(view: Array, lens: Lens | None = None) -> Camera:
    camera = ViewMatrix(rows=as_rows(view))
    if np.linalg.det(view) < 0 or (lens is not None and lens.left_handed):
        return camera
    return as_look_at(camera, abs(float(view[2, 3])) or 1.0)


def _as_view(source: str, matrix: Array, rounding: Array) -> Iterator[Scored]:
    turn = matrix[:3, :3]
    if (
        np.array_equal(matrix[3], (0, 0, 0, 1))
        and np.abs(turn @ turn.T - np.eye(3)).max() < 1e-5 + 4 * rounding[:3, :3].max()
    ):
        notes = ("This is the identity. If it should be a projection, it was never set.",) * np.array_equal(
            matrix, np.eye(4)
        )
        yield -1, Reading("view", source, matrix, camera=_camera(matrix), notes=notes)


def _as_projection(source: str, matrix: Array, rounding: Array) -> Iterator[Scored]:
    w = abs(matrix[3, 2]) or abs(matrix[3, 3])
    # Transposed, a perspective matrix is another one with an odd w; it is only offered if nothing else fits.
    oddness = 0 if abs(w - 1) <= max(rounding[3].max(), 1e-6) else 100
    for candidate in candidates(matrix, rounding):
        lens = _tidied(candidate.lens, matrix, rounding)
        notes = _notes(candidate) + (f"Every number is scaled by {brief(w)}.",) * bool(oddness)
        yield candidate.oddness + oddness, Reading("projection", source, matrix, lens, notes=notes)


def _as_broken_projection(source: str, matrix: Array) -> Iterator[Scored]:
    lens = read_lens(matrix, ClipRules())
    if lens is not None and lens.perspective and abs(matrix[3, 2]) == 1 and not matrix[2, 3]:
        note = "Near is 0, so every point gets the same depth. The far plane cannot be recovered."
        yield 0, Reading("projection", source, matrix, replace(lens, near=0.0, far=math.inf), notes=(note,))


def _tidied(lens: Lens, matrix: Array, rounding: Array) -> Lens:
    """The roundest angle and aspect that would print as these numbers."""
    if not (lens.perspective and lens.is_symmetric and lens.right > 0):
        return lens
    across, up = np.diag(rounding)[:2] / np.abs(np.diag(matrix)[:2])
    low, high = (2 * math.degrees(math.atan(lens.top * (1 + sign * up))) for sign in (-1, 1))
    fov_y = roundest(lens.fov_y, low, high)[0] if low > 0 else lens.fov_y
    simple = float(Fraction(lens.aspect).limit_denominator(20))
    aspect = simple if abs(simple / lens.aspect - 1) <= across + up else lens.aspect
    top = math.tan(math.radians(fov_y) / 2)
    return replace(lens, left=-top * aspect, right=top * aspect, bottom=-top, top=top)


def _notes(candidate: Candidate) -> tuple[str, ...]:
    lens, (low, high), notes = candidate.lens, candidate.far_range, []
    if math.isinf(high) and math.isfinite(low):
        notes.append(
            f"The far plane is infinite, or rounding has lost it: anything beyond {brief(round_down(low))} prints the"
            " same."
        )
    elif high > 1.02 * low > 0:
        notes.append(
            f"Rounding has blurred the far plane: anything from {brief(low, 3)} to {brief(high, 3)} prints the same."
        )
    if lens.perspective and lens.is_symmetric and (degrees := degrees_taken_as_radians(lens)):
        notes.append(f"This is what {degrees} radians gives. Did degrees go to a function that takes radians?")
    return tuple(notes)


def _as_product(source: str, matrix: Array, rounding: Array) -> Iterator[Scored]:
    """The w row is the direction of view; what is left of the y and x rows is up and right."""
    perspective = bool(matrix[3, :3].any())
    scale = linalg.length(matrix[3, :3]) if perspective else matrix[3, 3]
    cells, slack = matrix / scale, rounding / abs(scale)
    ahead = linalg.unit(cells[3 if perspective else 2, :3])
    up = linalg.unit(cells[1, :3] - (cells[1, :3] @ ahead) * ahead)
    right = linalg.cross(ahead, up)
    if not linalg.is_finite([ahead, up]) or not linalg.is_finite(cells):
        return
    # Vulkan's flipped y and a left-handed program each mirror the picture, so each can stand in for the other.
    mirror = 1 if cells[0, :3] @ right > 0 else -1
    for axes in [(mirror * right, mirror * up, -ahead), (mirror * right, -mirror * up, ahead)]:
        view = np.eye(4)
        view[:3, :3] = axes
        turned = cells @ view.T
        if perspective:
            view[:3, 3] = linalg.inverse(turned[[0, 1, 3], :3]) @ turned[[0, 1, 3], 3]
        else:
            view[:2, 3] = turned[:2, 3] / np.diag(turned)[:2]
        projection = cells @ linalg.inverse(view)
        errors = 3 * slack[:, :3].max(axis=1, keepdims=True) * np.ones(4)
        errors[:, 3] = 2 * slack[:, 3] + errors[:, 3] * np.abs(view[:3, 3]).sum()
        is_noise = np.abs(projection) <= 2 * errors * (1 + np.abs(projection[:, :3]).max(axis=1, keepdims=True))
        is_noise[[0, 1, 2, 2], [0, 1, 2, 3]] = False
        projection[is_noise] = 0
        if not linalg.is_finite(projection) or abs(projection[0, 1]) > 0.02 * abs(projection[0, 0]):
            continue
        for candidate in candidates(projection, errors):
            lens = _tidied(candidate.lens, projection, errors)
            is_scaled = abs(scale - 1) > 1e-3 + 3 * rounding[3, :3].max()
            notes = _notes(candidate) + (
                f"It includes a scale of {brief(scale)}; distances are in the model's units.",
            ) * bool(is_scaled)
            notes += ("An orthographic product does not say where the eye is; it is put level with the origin.",) * (
                not perspective
            )
            oddness = 2 + candidate.oddness + 10 * is_scaled + 3 * (not lens.is_symmetric)
            oddness += 2 * (axes[1][1] < -1e-3) + 0.1 * lens.left_handed  # cameras are seldom upside down
            yield oddness, Reading("product", source, matrix, lens, _camera(view, lens), notes)
