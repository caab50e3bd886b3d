"""android.opengl.Matrix, whose matrices are 16 floats at an offset in an array, column by column; and GLU."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.libraries.gl import call_gl
from frustumlab.programs.source.libraries.jvm.objects import JavaArray, LibraryClass
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.matrix_tracking import as_matrix, log_written
from frustumlab.programs.source.memory import FLOAT32
from frustumlab.programs.source.unused_transforms import note_replaced, note_transformed
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Value, pure

Maker = Callable[[Call], Matrix4 | Unknown]  # its call has the arguments that follow the arrays


def arguments_from(call: Call, start: int) -> Call:
    return replace(call, arguments=call.arguments[start:], wheres=call.wheres[start:])


def vector_at(call: Call, index: int) -> Argument:
    """Three arguments in a row as one, whose text is all three."""
    first, last = call.where_of(index), call.where_of(index + 2)
    return Argument(call.arguments[index : index + 3], Where(first.file, first.line, first.start, last.end))


def _numbers(call: Call, index: int, count: int) -> list[float] | Unknown:
    array, offset = call.arguments[index : index + 2]
    if isinstance(array, Unknown) or isinstance(offset, Unknown):
        return array if isinstance(array, Unknown) else offset
    return makers.numbers_of(array.block.cells(offset, count).values, count)


def _read(call: Call, index: int) -> Matrix4 | Unknown:
    numbers = _numbers(call, index, 16)
    if isinstance(numbers, Unknown):
        return numbers
    cells = call.value(index).block.cells(call.value(index + 1), 16)
    log_written(cells, call.where_of(index), call.run)
    return as_matrix(cells)


def _write(call: Call, result: Any, count: int = 16) -> None:
    """To the first argument. If that is a name that a fragment does not declare, it gets an array."""
    array, offset = call.arguments[:2]
    if isinstance(array, Unknown) and array.name:
        array = JavaArray.of_zeros(FLOAT32, max(offset + count, 16))
        call.run.undeclared(call.value(0).name, call.where).store(array, call.where)
    if isinstance(array, JavaArray):
        array.write(offset, [result] * count if isinstance(result, Unknown) else result.T.ravel().tolist())
    elif not isinstance(array, Unknown):
        raise NotUnderstoodError("a result that is no array")


def _set(make: Maker, call: Call) -> None:
    _write(call, make(arguments_from(call, 2)))


def _multiply_by(make: Maker, number_count: int, call: Call) -> None:
    """In place, or from a second matrix into the first."""
    first_number = len(call.arguments) - number_count
    matrix = _read(call, first_number - 2)
    _write(call, makers.product(call, matrix, make(arguments_from(call, first_number))))
    note_transformed(call, call.value(1))


def _set_rotation(call: Call) -> None:
    note_replaced(call, call.value(1))
    _set(_rotation, call)


def _projection(make: Callable[..., Matrix4 | Unknown], call: Call) -> Matrix4 | Unknown:
    """Where Android throws an exception, the matrix is still made, so that a finding can say what is wrong with it."""
    matrix = make(call, makers.side_arguments(call))
    if not isinstance(matrix, Unknown):
        left, right, bottom, top, near, far = call.arguments
        if left == right or bottom == top or near == far or (make is makers.frustum and min(near, far) <= 0):
            text = f"{call.name}() throws IllegalArgumentException for these arguments."
            call.run.leave_unchecked(text, call.where, "flow")
    return matrix


def _perspective(call: Call) -> Matrix4 | Unknown:
    fov_y, aspect, near, far = (call.argument(index) for index in range(4))
    return makers.perspective(call, fov_y, aspect, near, far, is_in_degrees=True)


def _look_at(call: Call) -> Matrix4 | Unknown:
    return makers.look_at(call, vector_at(call, 0), vector_at(call, 3), vector_at(call, 6))


def _rotation(call: Call) -> Matrix4 | Unknown:
    return makers.rotation(call, call.argument(0), vector_at(call, 1), is_in_degrees=True)


def _translation(call: Call) -> Matrix4 | Unknown:
    return makers.translation(call, vector_at(call, 0))


def _scaling(call: Call) -> Matrix4 | Unknown:
    return makers.scaling(call, vector_at(call, 0))


def _multiply_matrices(call: Call) -> None:
    """The result is written a column at a time, which spoils a left operand in the same place."""
    left, right = _read(call, 2), _read(call, 4)
    result = makers.product(call, left, right, (call.where_of(2), call.where_of(4)))
    is_aliased = call.value(0) is call.value(2) and call.value(1) == call.value(3)
    if is_aliased and not isinstance(left, Unknown) and not isinstance(right, Unknown):
        spoilt = left.copy()
        for column in range(4):
            spoilt[:, column] = spoilt @ right[:, column]
        if not np.allclose(spoilt, left @ right, rtol=1e-5, atol=1e-6, equal_nan=True):
            result = spoilt
            call.run.log.add_product(result, left, right, call.where, call.name, (call.where_of(2), call.where_of(4)))
    _write(call, result)


def _multiply_vector(call: Call) -> None:
    matrix, vector = _read(call, 2), _numbers(call, 4, 4)
    if isinstance(matrix, Unknown) or isinstance(vector, Unknown):
        _write(call, matrix if isinstance(matrix, Unknown) else vector, 4)
    else:
        _write(call, matrix @ np.array(vector), 4)


def _transpose(call: Call) -> None:
    matrix = _read(call, 2)
    _write(call, matrix if isinstance(matrix, Unknown) else matrix.T)


def _invert(call: Call) -> bool | Unknown:
    matrix = _read(call, 2)
    if isinstance(matrix, Unknown):
        _write(call, matrix)
        return matrix
    if np.linalg.det(matrix) == 0:
        return False
    _write(call, makers.log_matrix(call, linalg.inverse(matrix), "other"))
    return True


def _as_in_c(name: str) -> Builtin:
    """Android's GLU takes the GL10 first."""
    return Builtin(lambda call: call_gl(name, call.without_first()))


_SETTERS: dict[str, Maker] = {
    "setIdentityM": lambda call: np.eye(4),
    "frustumM": partial(_projection, makers.frustum),
    "orthoM": partial(_projection, makers.orthographic),
    "perspectiveM": _perspective,
    "setLookAtM": _look_at,
}
_FUNCTIONS: dict[str, Value] = {
    **{name: Builtin(partial(_set, make)) for name, make in _SETTERS.items()},
    "setRotateM": Builtin(_set_rotation),
    "translateM": Builtin(partial(_multiply_by, _translation, 3)),
    "scaleM": Builtin(partial(_multiply_by, _scaling, 3)),
    "rotateM": Builtin(partial(_multiply_by, _rotation, 4)),
    "multiplyMM": Builtin(_multiply_matrices),
    "multiplyMV": Builtin(_multiply_vector),
    "transposeM": Builtin(_transpose),
    "invertM": Builtin(_invert),
    "length": pure(lambda *numbers: float(np.linalg.norm(numbers))),
}
MATRIX_CLASS = LibraryClass(_FUNCTIONS)
_GLU: dict[str, Value] = {name: _as_in_c(name) for name in ("gluPerspective", "gluLookAt", "gluOrtho2D")}
_GLU["gluErrorString"] = Irrelevant("an error's name")
GLU_CLASS = LibraryClass(_GLU)
