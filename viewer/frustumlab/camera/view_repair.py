"""What is wrong with a hand-written look-at.

Its first three rows are the camera's right, up and back in the world: each of length 1 and across the other two, and
followed by -axis · eye. Its last row is 0, 0, 0, 1. A mirror or a scale of the whole world keeps it valid.
"""

from itertools import combinations, product

import numpy as np

from frustumlab.camera.repairs import Repair
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Mask, Matrix3, Matrix4

_TOLERANCE = 0.02  # people type 0.71 for the root of a half


def has_translation_in_last_row(matrices: Matrix4) -> Mask:
    """For one matrix or many: whether the last row has an x, y or z where the last column has none."""
    in_last_row = np.abs(matrices[..., 3, :3]).max(axis=-1) > 1e-6
    in_last_column = np.abs(matrices[..., :3, 3]).max(axis=-1) >= 1e-6
    return np.asarray(in_last_row & ~in_last_column)


@linalg.allow_nan
def are_at_right_angles(rows: Matrix3) -> bool:
    units = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return _are_orthonormal(units)


def _are_orthonormal(rows: Matrix3) -> bool:
    return bool(np.abs(rows @ rows.T - np.eye(len(rows))).max() < _TOLERANCE)


@linalg.allow_nan
def keeps_shapes(axes: Matrix3) -> bool:
    """Whether it only turns, mirrors and scales evenly."""
    return _are_orthonormal(axes / linalg.length(axes[2]))


def could_be_model_view(view: Matrix4) -> bool:
    """Whether its axes are as likely to come from a model's uneven scale as from a faulty look-at."""
    axes = view[:3, :3]
    if linalg.is_singular(axes) or view[3, :3].any() or not view[3, 3] > 0:
        return False
    # A look-at's faults leave two axes sound, or right across the other two.
    has_sound_pair = any(_are_orthonormal(axes[list(pair)]) for pair in combinations(range(3), 2))
    has_sound_right = all(abs(linalg.unit(axes[0]) @ linalg.unit(axis)) < 1e-4 for axis in axes[1:])
    return are_at_right_angles(axes.T) or not (has_sound_pair or has_sound_right)


@linalg.allow_nan
def repair_view(view: Matrix4) -> Repair | None:
    """The likeliest repair; None if the matrix is valid, if it is merely transposed, or if too little of it is left."""
    is_transposed = bool(has_translation_in_last_row(view))
    before = view.T if is_transposed else view
    after = before.copy()
    if np.abs(before[3, :3]).max() > 1e-6 or not before[3, 3] > 0:
        after[3] = 0, 0, 0, 1
        if keeps_shapes(before[:3, :3]):  # so what stood there is a translation's
            after[:3, 3] = np.where(before[:3, 3] == 0, before[3, :3], before[:3, 3])
    axes = before[:3, :3]
    is_scaled_before_turning = are_at_right_angles(axes.T) and not are_at_right_angles(axes)
    if not keeps_shapes(axes) and not is_scaled_before_turning:
        after[:3, :3] = _repaired_axes(axes)
        if are_at_right_angles(axes) or _was_worked_out_wrongly(axes, after[:3, :3]):
            eye = -linalg.inverse(axes) @ before[:3, 3]  # the translation was worked out with the faulty axes
            after[:3, 3] = -after[:3, :3] @ eye
        after = np.where(np.isclose(after, before, rtol=1e-3, atol=1e-3), before, after.round(9))
    repair = Repair(before, after, is_transposed)
    return repair if linalg.is_finite(after) and repair.cells else None


def _differing(one: Matrix3, other: Matrix3) -> int:
    return int((np.abs(one - other) > 1e-3).sum())


def _was_worked_out_wrongly(axes: Matrix3, repaired: Matrix3) -> bool:
    """Whether whole axes are wrong, and not just a cell or the places of two."""
    has_same_numbers = np.allclose(np.sort(axes, axis=None), np.sort(repaired, axis=None))
    return _differing(axes, repaired) > 1 and not has_same_numbers and not linalg.is_singular(axes)


def _repaired_axes(axes: Matrix3) -> Matrix3:
    """The orthonormal axes that differ from these in the fewest cells; NaN if there is nothing to go by."""
    if are_at_right_angles(axes):
        return np.asarray(axes / np.linalg.norm(axes, axis=1, keepdims=True))
    options = []
    for row in (1, 0, 2):  # up is the axis most often taken as given
        option = axes.copy()
        option[row] = linalg.cross(axes[(row + 1) % 3], axes[(row + 2) % 3])
        options.append(option)
    for one, other in combinations(product(range(3), range(3)), 2):
        option = axes.copy()
        option[one], option[other] = axes[other], axes[one]
        options.append(option)
    back = linalg.unit(axes[2])
    right = linalg.unit(axes[0] - (axes[0] @ back) * back)
    options.append(np.array([right, linalg.cross(back, right), back]))
    sound = [option for option in options if _are_orthonormal(option) and np.linalg.det(option) > 0]
    return min(sound, key=lambda option: _differing(option, axes), default=np.full((3, 3), np.nan))
