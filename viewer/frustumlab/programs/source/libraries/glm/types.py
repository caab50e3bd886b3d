"""GLM's types, their constructors and operators, and their values as numpy arrays."""

import operator as operators
from collections.abc import Callable
from typing import Any

import numpy as np

from frustumlab.geometry import quaternions
from frustumlab.geometry.arrays import Floats
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source import matrix_makers
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.matrix_tracking import log_written, matrix_cells
from frustumlab.programs.source.memory import EXACT, FLOAT32, FLOAT64, INT32, UINT32, Braces, Place, Scalar, Type
from frustumlab.programs.source.pointers import call_free_operator
from frustumlab.programs.source.structs import StructType
from frustumlab.programs.source.values import Call, Location, Value

_ELEMENTWISE: dict[str, Callable[[Any, Any], Any]] = {
    "+": operators.add,
    "-": operators.sub,
    "*": operators.mul,
    "/": operators.truediv,
}


class UnknownOperandError(Exception):
    """An operand holds an unknown number, which is then the result."""

    def __init__(self, unknown: Unknown) -> None:
        self.unknown = unknown


class GlmType(StructType):
    number_type: Scalar

    def has_constructors(self) -> bool:
        return True

    def is_a(self, other: Type) -> bool:
        return isinstance(other, GlmType) and other.name == self.name and other.number_type is self.number_type

    def match(self, value: Any) -> int:
        return EXACT if is_glm(value) and value.type.is_a(self) else super().match(value)

    def element_of(self, place: Place, index: Any, run: Interpreter) -> Location:
        if not 0 <= index < len(self.parts):
            raise NotUnderstoodError(f"element {index} of a {self.name}")
        return self.place_of(self.parts[index], place)

    def elements_of(self, place: Place) -> list[Place]:
        return self.parts_of(place)

    def of(self, numbers: Floats) -> Place:
        """A new value. A matrix is given as on paper."""
        return Place.of(self, [self.number_type.convert(number) for number in numbers.T.ravel().tolist()])

    def assign(self, place: Place, value: Any, where: Any) -> None:
        if isinstance(value, Place) and isinstance(value.type, GlmType) and value.type.name == self.name:
            self._fill(place, value.slots, value.cells(self.slot_count).wheres)
        else:
            super().assign(place, value, where)

    def _fill(self, place: Place, numbers: list[Any], wheres: Any = ()) -> None:
        if len(numbers) != self.slot_count:
            raise NotUnderstoodError(f"a {self.name} made of {len(numbers)} numbers")
        place.fill([self.number_type.convert(number) for number in numbers], wheres)

    def operate_on(self, operator: str, call: Call) -> Any:
        if (result := call_free_operator(operator, call)) is not NotImplemented:
            return result
        if any(isinstance(operand, Value) and not is_glm(operand) for operand in call.arguments):
            return NotImplemented
        try:
            return _operate(operator, call)
        except UnknownOperandError as error:
            return error.unknown if operator in (*_ELEMENTWISE, "==", "!=") else NotImplemented


class VectorType(GlmType):
    def __init__(self, length: int, number_type: Scalar) -> None:
        super().__init__(f"vec{length}")
        self.number_type = number_type
        for names in ("xrs", "ygt", "zbp", "waq")[:length]:
            self.add_field(names[0], number_type)
            self.fields.update(dict.fromkeys(names, self.fields[names[0]]))

    def set_up(self, place: Place, call: Call) -> None:
        numbers, _ = _flattened(call)
        if len(numbers) == 1:
            numbers *= self.slot_count
        elif len(numbers) < self.slot_count and (unknown := call.first_unknown()):
            numbers = [unknown] * self.slot_count
        if numbers:
            self._fill(place, numbers[: self.slot_count])


class MatrixType(GlmType):
    """A square matrix type, whose parts are its columns."""

    def __init__(self, size: int, number_type: Scalar) -> None:
        super().__init__(f"mat{size}")
        self.size = size
        self.number_type = number_type
        for column in range(size):
            self.add_field(f"column {column}", VECTORS[size, number_type])

    def set_up(self, place: Place, call: Call) -> None:
        numbers, wheres = _flattened(call)
        only = call.value(0) if len(call.arguments) == 1 else None
        if len(numbers) == self.slot_count and not is_quaternion(only):
            self._fill(place, numbers, wheres)
        elif unknown := next((number for number in numbers if isinstance(number, Unknown)), None):
            place.forget(unknown)
        elif isinstance(only, int | float):
            self._fill(place, (np.eye(self.size) * only).ravel().tolist())
        elif only is not None:
            source = quaternions.to_matrix(as_numbers(only)) if is_quaternion(only) else as_numbers(only)
            matrix = np.eye(self.size)
            shared = min(self.size, len(source))
            matrix[:shared, :shared] = source[:shared, :shared]
            self._fill(place, matrix.T.ravel().tolist())
        elif numbers:
            self._fill(place, numbers)


class QuaternionType(GlmType):
    """It is stored as x, y, z, w, and made from w, x, y, z."""

    def __init__(self) -> None:
        super().__init__("quat")
        self.number_type = FLOAT32
        for name in "xyzw":
            self.add_field(name, FLOAT32)

    def set_up(self, place: Place, call: Call) -> None:
        numbers, _ = _flattened(call)
        if unknown := next((number for number in numbers if isinstance(number, Unknown)), None):
            place.forget(unknown)
        elif len(call.arguments) == 1 and len(numbers) == 3:
            pitch, yaw, roll = (
                quaternions.about_axis(axis, angle) for axis, angle in zip(np.eye(3), numbers, strict=True)
            )
            self._fill(place, quaternions.product(roll, quaternions.product(yaw, pitch)).tolist())
        elif len(call.arguments) == 1:
            self.assign(place, call.value(0), call.where)
        elif numbers:
            self._fill(place, [*numbers[1:], numbers[0]])


PREFIXES = {"": FLOAT32, "d": FLOAT64, "i": INT32, "u": UINT32}
VECTORS = {(length, kind): VectorType(length, kind) for length in (2, 3, 4) for kind in PREFIXES.values()}
MATRICES = {(size, kind): MatrixType(size, kind) for size in (2, 3, 4) for kind in (FLOAT32, FLOAT64)}
QUATERNION = QuaternionType()
MAT4 = MATRICES[4, FLOAT32]


def is_glm(value: Any) -> bool:
    return isinstance(value, Place) and isinstance(value.type, GlmType)


def is_quaternion(value: Any) -> bool:
    return isinstance(value, Place) and value.type is QUATERNION


def as_numbers(value: Any) -> Floats:
    """A number, a vector, or a matrix as on paper. Raises UnknownOperandError."""
    slots = [value]
    if isinstance(value, Braces):
        slots = value.values
    elif is_glm(value):
        slots = value.slots
    for slot in slots:
        if isinstance(slot, Unknown):
            raise UnknownOperandError(slot)
    numbers = np.array(slots, float)
    if not isinstance(value, Value):
        return numbers.reshape(())
    if isinstance(value, Place) and isinstance(value.type, MatrixType):
        return numbers.reshape(value.type.size, -1).T
    return numbers


def as_value(numbers: Floats | Unknown, like: Any = None) -> Any:
    """The value of an array's shape, with the kind of number that `like` has."""
    if isinstance(numbers, Unknown):
        return numbers
    if numbers.ndim == 0:
        return float(numbers)
    number_type = like.type.number_type if is_glm(like) else FLOAT32
    is_same_size = is_glm(like) and like.type.slot_count == numbers.size
    if is_same_size and isinstance(like.type, MatrixType) == (numbers.ndim == 2):
        return like.type.of(numbers)
    if numbers.ndim == 2:
        return MATRICES[len(numbers), number_type].of(numbers)
    return VECTORS[len(numbers), number_type].of(numbers)


def as_operand(value: Any, index: int, call: Call) -> Floats:
    """As `as_numbers`. A 4x4 matrix that was filled by hand is logged first."""
    if cells := matrix_cells(value):
        log_written(cells, call.where_of(index), call.run)
    return as_numbers(value)


def _flattened(call: Call) -> tuple[list[Any], list[Any]]:
    """All the numbers in a constructor's arguments, and the text of each."""
    numbers: list[Any] = []
    wheres: list[Any] = []
    for index, value in enumerate(call.arguments):
        if isinstance(value, Braces):
            numbers += value.values
            wheres += value.wheres
        elif isinstance(value, Value) and (cells := value.cells(16)):
            numbers += cells.values
            wheres += cells.wheres or [None] * len(cells.values)
        else:
            numbers.append(value)
            wheres.append(call.where_of(index))
    return numbers, wheres


def _operate(operator: str, call: Call) -> Any:
    like = next(operand for operand in call.arguments if is_glm(operand))
    operands = [as_operand(operand, index, call) for index, operand in enumerate(call.arguments)]
    if len(operands) == 1:
        return as_value(-operands[0] if operator == "-" else operands[0], like)
    left, right = operands
    if operator in ("==", "!="):
        return np.array_equal(left, right) == (operator == "==")
    if operator not in _ELEMENTWISE:
        return NotImplemented
    if operator != "*" or not left.ndim or not right.ndim:
        return as_value(_ELEMENTWISE[operator](left, right), like)
    if left.shape == right.shape == (4, 4):
        return as_value(matrix_makers.product(call, left, right, (call.where_of(0), call.where_of(1))), like)
    if left.ndim == 2 or right.ndim == 2:
        return as_value(left @ right, like)
    if call.value(0).type is not QUATERNION:
        return as_value(left * right, like)
    if call.value(1).type is QUATERNION:
        return QUATERNION.of(quaternions.product(left, right))
    return as_value(np.r_[quaternions.to_matrix(left) @ right[:3], right[3:]])
