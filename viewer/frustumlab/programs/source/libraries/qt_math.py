"""Qt's QMatrix4x4 and QVector3D, in C++. A matrix's methods multiply it from the right, in place."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glm.types import (
    MatrixType,
    UnknownOperandError,
    VectorType,
    as_numbers,
    as_value,
)
from frustumlab.programs.source.memory import FLOAT32, Place
from frustumlab.programs.source.pointers import Pointer
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, pure

Maker = Callable[[Call], Matrix4 | Unknown]


def _vector(call: Call, first: int, last_default: float | None = None) -> Argument:
    """One vector, or its numbers one by one."""
    if isinstance(call.value(first), Place):
        return call.argument(first)
    numbers = call.arguments[first:]
    if len(numbers) == 1:
        return Argument(numbers * 3, call.where_of(first))
    return Argument([*numbers, last_default][:3], call.where)


def _sides(call: Call) -> dict[str, Argument]:
    return {name: call.argument(index) for index, name in enumerate(makers.SIDES)}


def _perspective(call: Call) -> Matrix4 | Unknown:
    fov_y, aspect, near, far = (call.argument(index) for index in range(4))
    return makers.perspective(call, fov_y, aspect, near, far, is_in_degrees=True)


_MAKERS: dict[str, Maker] = {
    "perspective": _perspective,
    "frustum": lambda call: makers.frustum(call, _sides(call)),
    "ortho": lambda call: makers.orthographic(call, _sides(call)),
    "lookAt": lambda call: makers.look_at(call, call.argument(0), call.argument(1), call.argument(2)),
    "translate": lambda call: makers.translation(call, _vector(call, 0, 0.0)),
    "scale": lambda call: makers.scaling(call, _vector(call, 0, 1.0)),
    "rotate": lambda call: makers.rotation(call, call.argument(0), _vector(call, 1, 0.0), is_in_degrees=True),
}


class _QMatrixType(MatrixType):
    def set_up(self, place: Place, call: Call) -> None:
        super().set_up(place, call if call.arguments else call.with_arguments(1.0))
        if call.arguments and not isinstance(call.value(0), Place):  # numbers are given row by row
            cells = place.cells(16)
            order = np.arange(16).reshape(4, 4).T.ravel().tolist()
            place.fill([cells.values[index] for index in order], [cells.wheres[index] for index in order])

    def member_of(self, place: Place, name: str, run: Interpreter) -> Location | None:
        methods: dict[str, Callable[[Call], Any]] = {
            **{word: partial(_multiply, place, maker) for word, maker in _MAKERS.items()},
            **dict.fromkeys(("data", "constData"), lambda call: Pointer(place.block, place.offset, FLOAT32)),
            "setToIdentity": lambda call: self.set_up(place, call),
            "transposed": lambda call: self.of(as_numbers(place).T),
            "inverted": lambda call: self.of(linalg.inverse(as_numbers(place))),
            "operator()": lambda call: Place(place.block, place.offset + 4 * call.value(1) + call.value(0), FLOAT32),
        }
        return Constant(Builtin(partial(_unless_unknown, methods[name]))) if name in methods else None


class _QVectorType(VectorType):
    def set_up(self, place: Place, call: Call) -> None:
        super().set_up(place, call if call.arguments else call.with_arguments(0.0))

    def member(self, name: str, run: Interpreter) -> Location | None:
        functions: dict[str, Callable[..., Any]] = {"crossProduct": linalg.cross, "dotProduct": np.dot}
        if name not in functions:
            return None
        return Constant(pure(lambda *vectors: _as_qt(functions[name](*map(as_numbers, vectors)))))

    def member_of(self, place: Place, name: str, run: Interpreter) -> Location | None:
        methods: dict[str, Callable[[Call], Any]] = {
            **{axis: partial(_component, place, index) for index, axis in enumerate("xyz")},
            "length": lambda call: linalg.length(as_numbers(place)),
            "normalized": lambda call: _as_qt(np.nan_to_num(linalg.unit(as_numbers(place)))),
        }
        return Constant(Builtin(partial(_unless_unknown, methods[name]))) if name in methods else None


_MATRIX, _VECTOR = _QMatrixType(4, FLOAT32), _QVectorType(3, FLOAT32)
NAMES: dict[str, Any] = {
    "QMatrix4x4": _MATRIX,
    "QVector3D": _VECTOR,
    "qreal": FLOAT32,
    "qDegreesToRadians": pure(math.radians),
    "initializeOpenGLFunctions": Irrelevant("initializeOpenGLFunctions"),
}


def _as_qt(numbers: Any) -> Any:
    return _VECTOR.of(numbers) if np.ndim(numbers) else float(numbers)


def _component(place: Place, index: int, call: Call) -> Any:
    return place.slots[index]


def _unless_unknown(method: Callable[[Call], Any], call: Call) -> Any:
    try:
        return method(call)
    except UnknownOperandError as error:
        return error.unknown


def _multiply(place: Place, maker: Maker, call: Call) -> None:
    factor = maker(call)
    if not isinstance(factor, Unknown) and not linalg.is_finite(factor):
        text = "Qt ignores this call, as it would divide by zero. The picture is shown as if it did not."
        call.run.assume(text, call.where, "flow")
    place.store(as_value(makers.product(call, as_numbers(place), factor)), call.where)
