"""JOML's Matrix4f and Matrix3f. `perspective` and `translate` multiply; `setPerspective` and `translation` replace."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix4
from frustumlab.geometry.linalg import AXES
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.joml.base import Numbers, flattened, numbers_or_unknown, split_destination
from frustumlab.programs.source.libraries.joml.vectors import (
    EULER_ORDERS,
    Quaternion,
    projected,
    rotation_of,
    transformed,
)
from frustumlab.programs.source.libraries.jvm.objects import Methods
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.matrix_tracking import log_written
from frustumlab.programs.source.values import Call, Location

Result = Matrix4 | Unknown
Maker = Callable[[Call], Result]

REPLACING_METHODS = {"identity"}  # whose result does not depend on what the matrix held
_CELL_NAMES = {f"m{column}{row}": (column, row) for column, row in product(range(4), repeat=2)}


class Matrix(Numbers):
    """A Matrix3f is worked with as the upper left of a 4x4 matrix."""

    methods = Methods()

    def __init__(self, size: int) -> None:
        super().__init__(f"Matrix{size}f", np.eye(size).ravel().tolist())
        self.size = size

    def member(self, name: str, run: Interpreter) -> Location | None:
        """Its first versions had public fields, as LWJGL 2's matrix has."""
        cell = _CELL_NAMES.get(name)
        return self.place(cell[0] * self.size + cell[1]) if cell else super().member(name, run)

    def read(self, call: Call) -> Result:
        numbers = numbers_or_unknown(self.block.slots)
        if isinstance(numbers, Unknown):
            return numbers
        if self.size == 4 and self.block.wheres:
            log_written(self.cells(16), call.where, call.run)
        matrix = np.eye(4)
        matrix[: self.size, : self.size] = numbers.reshape(self.size, -1).T
        return matrix

    def write(self, matrix: Result) -> "Matrix":
        return self.set(matrix if isinstance(matrix, Unknown) else matrix[: self.size, : self.size].T.ravel())


def _operand(call: Call) -> Result:
    value = call.value(0)
    if isinstance(value, Quaternion):
        return _rotation(call)
    result: Result = value if isinstance(value, Unknown) else value.read(call)
    return result


def _vector(call: Call, index: int, count: int) -> Argument:
    """A vector, or three numbers in a row, or one number for all three."""
    if count == 1:
        value = call.value(index)
        return Argument([value] * 3 if isinstance(value, int | float) else value, call.where_of(index))
    first, last = call.where_of(index), call.where_of(index + 2)
    return Argument(call.arguments[index : index + count], Where(first.file, first.line, first.start, last.end))


def _vectors(call: Call, count: int) -> list[Argument]:
    step = len(call.arguments) // count
    if len(call.arguments) not in (count, 3 * count):
        raise NotUnderstoodError("this number of arguments")
    return [_vector(call, index * step, step) for index in range(count)]


def _translation(call: Call) -> Result:
    return makers.translation(call, *_vectors(call, 1))


def _scaling(call: Call) -> Result:
    return makers.scaling(call, *_vectors(call, 1))


def _rotation(call: Call) -> Result:
    """An axis is not normalised: one that is not of unit length also stretches."""
    numbers, matrix = numbers_or_unknown(flattened(call).values), np.eye(4)
    if len(call.arguments) == 1:
        if isinstance(numbers, Unknown):
            return numbers
        if not isinstance(call.value(0), Quaternion):
            raise NotUnderstoodError("this kind of rotation")
        matrix[:3, :3] = rotation_of(numbers)
        return makers.log_matrix(call, matrix, "model")
    axis = _vector(call, 1, len(call.arguments) - 1)
    if isinstance(numbers, Unknown) or abs(np.linalg.norm(numbers[1:]) - 1) < 1e-6:
        return makers.rotation(call, call.argument(0), axis)
    cosine, sine, direction = np.cos(numbers[0]), np.sin(numbers[0]), numbers[1:]
    matrix[:3, :3] = cosine * np.eye(3) + (1 - cosine) * np.outer(direction, direction)
    matrix[:3, :3] += sine * np.cross(np.eye(3), direction)
    arguments = {"radians": call.argument(0), "axis": Argument(tuple(direction.tolist()), axis.where)}
    return makers.log_matrix(call, matrix, "model", arguments)


def _euler_rotation(order: str, call: Call) -> Result:
    angles = [call.argument(index) for index in range(len(order))]
    if len(call.arguments) < len(order):
        numbers = dict(zip("XYZ", flattened(call).values, strict=True))
        angles = [Argument(numbers[letter], call.where_of(0)) for letter in order]
    matrix: Result = np.eye(4)
    for letter, angle in zip(order, angles, strict=True):
        matrix = makers.product(call, matrix, makers.rotation(call, angle, Argument(AXES[letter], call.where)))
    return matrix


def _perspective(is_left_handed: bool, call: Call) -> Result:
    fov_y, aspect, near, far = (call.argument(index) for index in range(4))
    is_zero_to_one = call.value(4) is True
    return makers.perspective(
        call, fov_y, aspect, near, far, is_left_handed=is_left_handed, is_zero_to_one=is_zero_to_one
    )


def _by_sides(make: Callable[..., Result], is_left_handed: bool, call: Call) -> Result:
    sides = makers.side_arguments(call)
    return make(call, sides, is_left_handed=is_left_handed, is_zero_to_one=call.value(6) is True)


def _ortho_2d(is_left_handed: bool, call: Call) -> Result:
    return _by_sides(makers.orthographic, is_left_handed, replace(call, arguments=[*call.arguments, -1.0, 1.0]))


def _ortho_symmetric(is_left_handed: bool, call: Call) -> Result:
    if unknown := call.first_unknown():
        return unknown
    width, height, *others = call.arguments
    sides = [-width / 2, width / 2, -height / 2, height / 2]
    call = replace(call, arguments=[*sides, *others], wheres=[call.where] * 4 + call.wheres[2:])
    return _by_sides(makers.orthographic, is_left_handed, call)


def _look_at(is_left_handed: bool, call: Call) -> Result:
    eye, target, up = _vectors(call, 3)
    return makers.look_at(call, eye, target, up, is_left_handed=is_left_handed)


def _look_along(call: Call) -> Result:
    direction, up = _vectors(call, 2)
    return makers.look_at(call, Argument([0.0] * 3, call.where), direction, up)


def _declare_destination(call: Call, index: int) -> None:
    """A destination that a fragment does not declare becomes a matrix."""
    destination = call.value(index)
    if isinstance(destination, Unknown):
        call.arguments[index] = Matrix(4)
        if destination.name:
            call.run.undeclared(destination.name, call.where).store(call.arguments[index], call.where)


def _multiplying(make: Maker, is_on_left: bool, this: Matrix, call: Call) -> Any:
    if make is _operand:
        _declare_destination(call, 1)
    destination, call = split_destination(this, call, 1)
    factors = [this.read(call), make(call)]
    left, right = reversed(factors) if is_on_left else factors
    return destination.write(makers.product(call, left, right))


def _replacing(make: Maker, this: Matrix, call: Call) -> Matrix:
    return this.write(make(call))


def _changing(change: Callable[[Matrix4], Matrix4], this: Matrix, call: Call) -> Any:
    _declare_destination(call, 0)
    destination, _ = split_destination(this, call, 0)
    matrix = this.read(call)
    return destination.write(matrix if isinstance(matrix, Unknown) else change(matrix))


def _linear_part(matrix: Matrix4) -> Matrix4:
    linear = np.eye(4)
    linear[:3, :3] = matrix[:3, :3]
    return linear


@Matrix.methods.add("set")
def set_matrix(this: Matrix, call: Call) -> Matrix:
    if len(call.arguments) == 1 and isinstance(call.value(0), Matrix | Quaternion | Unknown):
        return this.write(_operand(call))
    if len(call.arguments) == 3 and isinstance(call.value(0), int):
        this.place(call.value(0) * this.size + call.value(1)).store(call.value(2), call.where_of(2))
        return this
    cells = flattened(call)
    return this.set(cells.values, cells.wheres)


@Matrix.methods.add("get")
def _get(this: Matrix, call: Call) -> Any:
    if isinstance(call.arguments[-1], int) and isinstance(call.value(0), int):
        return this.place(call.value(0) * this.size + call.value(1)).load()
    this.read(call)  # so that cells that were set by hand are logged
    return this.copy_out(call)


@Matrix.methods.add("setTranslation")
def _set_translation(this: Matrix, call: Call) -> Matrix:
    cells = flattened(call)
    for row in range(3):
        this.place(12 + row).store(cells.values[row], cells.wheres[row] or call.where)
    return this


@Matrix.methods.add("translationRotateScale")
def _translation_rotate_scale(this: Matrix, call: Call) -> Matrix:
    offset, turn, factors = (call.with_arguments(argument) for argument in call.arguments)
    return this.write(
        makers.product(call, makers.product(call, _translation(offset), _rotation(turn)), _scaling(factors))
    )


def _cell(column: int, row: int, this: Matrix, call: Call) -> Any:
    place = this.place(column * this.size + row)
    if not call.arguments:
        return place.load()
    place.store(call.value(0), call.where_of(0))
    return this


def _transforming(transform: Callable[[Floats, Floats], Floats], this: Matrix, call: Call) -> Any:
    """The vector is changed, unless a destination follows it."""
    sources = replace(call, arguments=call.arguments[:-1]) if len(call.arguments) > 1 else call
    vector, columns = numbers_or_unknown(flattened(sources).values), numbers_or_unknown(this.block.slots)
    if isinstance(vector, Unknown) or isinstance(columns, Unknown):
        return call.arguments[-1].set(vector if isinstance(vector, Unknown) else columns)
    return call.arguments[-1].set(transform(vector, columns))


def _add_methods(multiplying_name: str, replacing_name: str, make: Maker) -> None:
    Matrix.methods[multiplying_name] = partial(_multiplying, make, False)
    Matrix.methods[replacing_name] = partial(_replacing, make)
    REPLACING_METHODS.add(replacing_name)


_add_methods("translate", "translation", _translation)
_add_methods("scale", "scaling", _scaling)
_add_methods("rotate", "rotation", _rotation)
_add_methods("lookAlong", "setLookAlong", _look_along)
for _order in (*AXES, *EULER_ORDERS):
    _add_methods(f"rotate{_order}", f"rotation{_order}", partial(_euler_rotation, _order))
_CAMERAS: dict[str, Callable[[bool, Call], Result]] = {
    "perspective": _perspective,
    "frustum": partial(_by_sides, makers.frustum),
    "ortho": partial(_by_sides, makers.orthographic),
    "ortho2D": _ortho_2d,
    "orthoSymmetric": _ortho_symmetric,
    "lookAt": _look_at,
}
for _name, _suffix in product(_CAMERAS, ("", "LH")):
    _make = partial(_CAMERAS[_name], bool(_suffix))
    _add_methods(_name + _suffix, f"set{_name[0].upper()}{_name[1:]}{_suffix}", _make)
_ON_THE_LEFT: dict[str, Maker] = {
    "mulLocal": _operand,
    "translateLocal": _translation,
    "scaleLocal": _scaling,
    "rotateLocal": _rotation,
    **{f"rotateLocal{letter}": partial(_euler_rotation, letter) for letter in AXES},
}
Matrix.methods.update({name: partial(_multiplying, make, True) for name, make in _ON_THE_LEFT.items()})
Matrix.methods.update({name: partial(_cell, *cell) for name, cell in _CELL_NAMES.items()})
Matrix.methods.update(
    identity=lambda this, call: this.write(np.eye(4)),
    zero=lambda this, call: this.write(np.zeros((4, 4))),
    mul=partial(_multiplying, _operand, False),
    invert=partial(_changing, linalg.inverse),
    transpose=partial(_changing, np.transpose),
    normal=partial(_changing, lambda matrix: linalg.inverse(_linear_part(matrix)).T),
    getTranslation=lambda this, call: call.value(0).set(this.block.slots[12:15]),
    transform=partial(_transforming, lambda vector, columns: vector @ columns.reshape(len(vector), len(vector))),
    transformPosition=partial(_transforming, lambda vector, columns: transformed(vector, columns, 1)[:3]),
    transformDirection=partial(_transforming, lambda vector, columns: transformed(vector, columns, 0)[:3]),
    transformProject=partial(_transforming, projected),
)
