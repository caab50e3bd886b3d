"""Finds GLU's cameras again. A trace has only the GL calls that they made."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.capture.reader import TraceCall
from frustumlab.programs.machine.records import is_rigid

_SET_BY_PERSPECTIVE = [0, 1, 2, 2, 3], [0, 1, 2, 3, 2]


def with_glu_calls(calls: Iterable[TraceCall]) -> Iterator[TraceCall]:
    """gluPerspective multiplies by doubles. gluLookAt multiplies by a turn, in floats, and moves, in doubles."""
    turn: TraceCall | None = None
    for call in calls:
        if turn:
            look_at = _as_look_at(turn, call)
            yield look_at or turn
            turn = None
            if look_at:
                continue
        if call.name == "glMultMatrixf":
            turn = call
        elif call.name == "glMultMatrixd":
            yield _as_perspective(call) or call
        else:
            yield call


def _as_perspective(call: TraceCall) -> TraceCall | None:
    matrix = _matrix_from_glu(call)
    if matrix is None:
        return None
    a, b, c, d, e = matrix[_SET_BY_PERSPECTIVE].tolist()
    if np.count_nonzero(matrix) != 5 or not (a and b and d) or e != -1 or abs(c) == 1:
        return None
    numbers = 2 * math.degrees(math.atan(1 / b)), b / a, d / (c - 1), d / (c + 1)
    return replace(call, name="gluPerspective", arguments=[float(f"{each:.9g}") for each in numbers])


def _as_look_at(turn: TraceCall, move: TraceCall) -> TraceCall | None:
    matrix = _matrix_from_glu(turn)
    if move.name != "glTranslated" or not _are_numbers(move.arguments, 3):
        return None
    if matrix is None or not is_rigid(matrix) or matrix[:3, 3].any():
        return None
    eye = -np.array(move.arguments)
    target = eye - matrix[2, :3] * max(abs(eye @ matrix[2, :3]), 1)  # how far away it was is not kept
    return replace(turn, name="gluLookAt", arguments=np.concatenate([eye, target, matrix[1, :3]]).tolist())


def _matrix_from_glu(call: TraceCall) -> Matrix4 | None:
    """None if its backtrace shows that the program made the call itself."""
    if call.backtrace and "glu" not in call.backtrace[0].module.lower().replace("glut", ""):
        return None
    numbers = call.arguments[0] if call.arguments else None
    return np.reshape(numbers, (4, 4), order="F") if numbers and _are_numbers(numbers, 16) else None


def _are_numbers(values: object, count: int) -> bool:
    if not isinstance(values, list) or len(values) != count:
        return False
    return all(isinstance(each, float) and math.isfinite(each) for each in values)
