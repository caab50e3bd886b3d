"""OpenTK's vectors and Matrix4. Its vectors are rows, so its rows lie in memory as GL's columns do."""

import math
import operator as operators
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.arithmetic import BINARY_OPERATORS
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.joml.base import Numbers, computing, flattened, numbers_or_unknown
from frustumlab.programs.source.libraries.joml.matrices import Matrix, Result
from frustumlab.programs.source.libraries.jvm.objects import INT, LibraryClass, Methods
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import FLOAT32, FLOAT64, Block, Place
from frustumlab.programs.source.values import Accessor, Builtin, Call, Cells, Constant, Location, Value, pure

_VECTOR_NAMES = [f"Vector{size}{letter}" for size in (2, 3, 4) for letter in ("", "d", "i")]
_SCALARS = {"d": FLOAT64, "i": INT}
_ARITHMETIC = {"+": operators.add, "-": operators.sub, "*": operators.mul, "/": BINARY_OPERATORS["/"]}
_CELLS = {f"M{row + 1}{column + 1}": 4 * row + column for row in range(4) for column in range(4)}
_ROWS = {f"Row{row}": row for row in range(4)}


class Struct(Numbers):
    """It is copied when it is assigned or passed."""

    def copy(self) -> Self:
        cells, duplicate = self.cells(self.count), copy(self)
        wheres = {index: where for index, where in enumerate(cells.wheres) if where}
        duplicate.block = Block(self.block.type, list(cells.values), wheres)
        return duplicate


class Vector(Struct):
    methods = Methods(Normalize=computing(lambda own, _: own / np.linalg.norm(own), 0))

    @classmethod
    def of(cls, name: str, values: Any) -> "Vector":
        return cls(name, [0] * int(name[6]), _SCALARS.get(name[-1], FLOAT32)).set(values)

    def member(self, name: str, run: Interpreter) -> Location | None:
        letters = "XYZW"[: self.count]
        if name in list(letters):
            return self.place(letters.index(name))
        if name in ("Xy", "Xyz") and len(name) <= self.count:
            return Constant(_Part(self, 0, len(name)))
        if name in ("Length()", "LengthSquared()"):
            return Constant(Builtin(lambda call: run.member(self, name.removesuffix("()"), call.where).load()))
        if name in ("Length", "LengthSquared"):
            own = numbers_or_unknown(self.cells(4).values)
            power = 0.5 if name == "Length" else 1
            return Constant(own if isinstance(own, Unknown) else float(own @ own) ** power)
        if name == "Normalized()":
            return Constant(Builtin(lambda call: _calculated(_normalised, call.with_arguments(self))))
        return super().member(name, run)

    def element(self, index: Any, run: Interpreter) -> Location:
        return self.place(index)

    def operate(self, operator: str, call: Call) -> Any:
        if operator not in _ARITHMETIC or not all(isinstance(each, Vector | int | float) for each in call.arguments):
            return NotImplemented
        operands = call.arguments if len(call.arguments) == 2 else [0, self]
        sides = [each.cells(4).values if isinstance(each, Vector) else [each] * self.count for each in operands]
        unknown = next((value for side in sides for value in side if isinstance(value, Unknown)), None)
        return Vector.of(self.name, unknown or [_ARITHMETIC[operator](*pair) for pair in zip(*sides, strict=True)])


class _Part(Vector):
    """A matrix's row, or a vector's first numbers. To change it is to change the whole."""

    def __init__(self, whole: Numbers, start: int, count: int) -> None:
        self.name = f"Vector{count}"
        self.block = whole.block
        self._start = whole.place(start).offset
        self._count = count

    @property
    def count(self) -> int:
        return self._count

    def place(self, index: int) -> Place:
        return Place(self.block, self._start + super().place(index).offset, self.block.type)

    def cells(self, most: int) -> Cells:
        return self.block.cells(self._start, min(most, self._count))

    def copy(self) -> Any:
        return Vector.of(self.name, self.cells(4).values)

    def store(self, value: Any, where: Where) -> None:
        self.set(value if isinstance(value, Unknown) else value.cells(4).values, [where] * self._count)


class RowMatrix(Struct, Matrix):
    """`read` and `write` deal in the same transformation for column vectors."""

    methods = Methods(
        Invert=lambda this, call: this.write(_changed(linalg.inverse, this, call)),
        Transpose=lambda this, call: this.write(_changed(np.transpose, this, call)),
        Inverted=lambda this, call: _new_matrix(_changed(linalg.inverse, this, call), call),
        ExtractTranslation=lambda this, call: _Part(this, 12, 3).copy(),
    )

    def __init__(self) -> None:
        super().__init__(4)
        self.name = "Matrix4"

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name in _CELLS:
            return self.place(_CELLS[name])
        return self.element(_ROWS[name], run) if name in _ROWS else super().member(name, run)

    def element(self, index: Any, run: Interpreter) -> Location:
        row = _Part(self, 4 * index, 4)
        return Accessor(lambda: row, row.store)

    def operate(self, operator: str, call: Call) -> Any:
        if operator != "*" or not all(isinstance(operand, Struct) for operand in call.arguments):
            return NotImplemented
        if all(isinstance(operand, RowMatrix) for operand in call.arguments):
            return _new_matrix(_product(call), call)
        left, right = (numbers_or_unknown(operand.cells(16).values) for operand in call.arguments)
        if isinstance(left, Unknown) or isinstance(right, Unknown):
            return left if isinstance(left, Unknown) else right
        return Vector.of("Vector4", left.reshape(4, 4) @ right if len(left) == 16 else left @ right.reshape(4, 4))


def zero_of(type_name: str) -> Struct | None:
    """A new struct of zeros, if this is the name of one."""
    if type_name in ("Matrix4", "Matrix4d"):
        return RowMatrix().set([0] * 16)
    return Vector.of(type_name, [0] * int(type_name[6])) if type_name in _VECTOR_NAMES else None


def _new_matrix(matrix: Result, call: Call) -> RowMatrix:
    result = RowMatrix()
    result.write(matrix)
    call.run.returned_new_matrix = result
    return result


def _read(value: Any, call: Call) -> Result:
    matrix: Result = value if isinstance(value, Unknown) else value.read(call)
    return matrix


def _changed(change: Callable[[Matrix4], Matrix4], value: Any, call: Call) -> Result:
    matrix = _read(value, call)
    return matrix if isinstance(matrix, Unknown) else change(matrix)


def _product(call: Call) -> Result:
    first, second = (_read(operand, call) for operand in call.arguments)
    return makers.product(call, second, first, (call.where_of(1), call.where_of(0)))


def _vectors(call: Call, count: int) -> list[Argument]:
    """Each is given as a vector, as three numbers, or as one number for all three."""
    if len(call.arguments) == count:
        values = [[value] * 3 if isinstance(value, int | float) else value for value in call.arguments]
        return [Argument(value, call.where_of(index)) for index, value in enumerate(values)]
    return [
        Argument(call.arguments[index : index + 3], replace(call.where_of(index), end=call.where_of(index + 2).end))
        for index in range(0, 3 * count, 3)
    ]


def _perspective(call: Call) -> Result:
    fov_y, aspect, near, far = (call.argument(index) for index in range(4))
    numbers = [value for value in call.arguments if isinstance(value, int | float)]
    is_too_wide = isinstance(fov_y.value, int | float) and fov_y.value > FLOAT32.convert(math.pi)
    if is_too_wide or any(number <= 0 for number in numbers):
        call.run.assume("OpenTK throws an exception here. The program was followed past it.", call.where, "flow")
    return makers.perspective(call, fov_y, aspect, near, far)


def _centred_orthographic(call: Call) -> Result:
    if unknown := call.first_unknown():
        return unknown
    width, height, near, far = call.arguments
    sides = [-width / 2, width / 2, -height / 2, height / 2, near, far]
    return makers.orthographic(
        call, makers.side_arguments(replace(call, arguments=sides, wheres=[call.where] * 4 + call.wheres[2:]))
    )


def _rotation_about(axis: list[float], call: Call) -> Result:
    return makers.rotation(call, call.argument(0), Argument(axis, call.where))


_MAKERS: dict[str, Callable[[Call], Result]] = {
    "CreatePerspectiveFieldOfView": _perspective,
    "CreatePerspectiveOffCenter": lambda call: makers.frustum(call, makers.side_arguments(call)),
    "CreateOrthographicOffCenter": lambda call: makers.orthographic(call, makers.side_arguments(call)),
    "CreateOrthographic": _centred_orthographic,
    "LookAt": lambda call: makers.look_at(call, *_vectors(call, 3)),
    "CreateTranslation": lambda call: makers.translation(call, *_vectors(call, 1)),
    "CreateScale": lambda call: makers.scaling(call, *_vectors(call, 1)),
    "CreateFromAxisAngle": lambda call: makers.rotation(call, call.argument(1), call.argument(0)),
    "CreateRotationX": partial(_rotation_about, [1, 0, 0]),
    "CreateRotationY": partial(_rotation_about, [0, 1, 0]),
    "CreateRotationZ": partial(_rotation_about, [0, 0, 1]),
    "Mult": _product,
    "Invert": lambda call: _changed(linalg.inverse, call.value(0), call),
    "Transpose": lambda call: _changed(np.transpose, call.value(0), call),
}


def _make_matrix(make: Callable[[Call], Result], call: Call) -> RowMatrix:
    return _new_matrix(make(call), call)


def _construct(type_name: str, call: Call) -> Struct:
    struct, cells = zero_of(type_name), flattened(call)
    if struct is None:
        raise NotUnderstoodError("this kind of struct")
    call.run.allocate(struct.count)
    if not call.arguments:
        return struct
    if len(cells.values) != struct.count and (unknown := call.first_unknown()):
        return struct.set(unknown)
    if len(cells.values) == 1:
        return struct.set([*cells.values] * struct.count, [*cells.wheres] * struct.count)
    padding = [0] * (struct.count - len(cells.values))
    return struct.set([*cells.values[: struct.count], *padding], cells.wheres if not padding else ())


def _normalised(vector: Any) -> Any:
    return vector / np.linalg.norm(vector)


def _calculated(function: Callable[..., Any], call: Call) -> Any:
    operands = [
        numbers_or_unknown(each.cells(16).values if isinstance(each, Struct) else [each]) for each in call.arguments
    ]
    if unknown := next((operand for operand in operands if isinstance(operand, Unknown)), None):
        return unknown
    result = function(*operands)
    return Vector.of(call.value(0).name, result) if np.ndim(result) else float(result)


_VECTOR_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Normalize": _normalised,
    "Cross": lambda left, right: np.cross(left, right),
    "Dot": lambda left, right: left @ right,
    "Add": lambda left, right: left + right,
    "Subtract": lambda left, right: left - right,
    "Multiply": lambda left, right: left * right,
    "Distance": lambda left, right: np.linalg.norm(left - right),
    "Lerp": lambda start, end, blend: start + (end - start) * blend,
    "TransformPosition": lambda vector, rows: (np.append(vector, 1) @ rows.reshape(4, 4))[:3],
    "TransformVector": lambda vector, rows: (np.append(vector, 0) @ rows.reshape(4, 4))[:3],
}


def _vector_constant(type_name: str, name: str) -> Any:
    size = int(type_name[6])
    if name == "SizeInBytes":
        return size * _SCALARS.get(type_name[-1], FLOAT32).byte_size
    constants = {"Zero": np.zeros(size), "One": np.ones(size)}
    constants |= {f"Unit{letter}": row for letter, row in zip("XYZW", np.eye(size), strict=False)}
    return Vector.of(type_name, constants[name]) if name in constants else None


def _matrix_constant(name: str) -> Struct | None:
    if name == "Identity":
        return RowMatrix()
    return zero_of("Matrix4") if name == "Zero" else None


def struct_classes() -> dict[str, Value]:
    makers_by_name = {name: Builtin(partial(_make_matrix, make)) for name, make in _MAKERS.items()}
    matrix_class = LibraryClass(makers_by_name, {}, partial(_construct, "Matrix4"), find_other=_matrix_constant)
    classes: dict[str, Value] = {"Matrix4": matrix_class, "Matrix4d": matrix_class}
    functions = {name: Builtin(partial(_calculated, function)) for name, function in _VECTOR_FUNCTIONS.items()}
    for name in _VECTOR_NAMES:
        classes[name] = LibraryClass(functions, {}, partial(_construct, name), None, partial(_vector_constant, name))
    classes["MathHelper"] = LibraryClass(
        {
            "DegreesToRadians": pure(math.radians),
            "RadiansToDegrees": pure(math.degrees),
            "Clamp": pure(lambda number, low, high: max(min(number, high), low)),
        },
        {"Pi": math.pi, "TwoPi": math.tau} | {f"PiOver{divisor}": math.pi / divisor for divisor in (2, 3, 4, 6)},
    )
    return classes
