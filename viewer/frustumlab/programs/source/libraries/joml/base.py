"""What JOML's vectors, quaternions and matrices share: a few numbers, any of which may be unknown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from frustumlab.geometry.arrays import Floats
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.libraries.jvm.nio import Buffer, buffer_of
from frustumlab.programs.source.libraries.jvm.objects import JavaArray, LibraryObject, MethodBody
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import FLOAT32, Block, Place, Scalar
from frustumlab.programs.source.values import Call, Cells, Value

_MOST_NUMBERS = 16


class Numbers(LibraryObject):
    def __init__(self, name: str, values: Sequence[Any], scalar: Scalar = FLOAT32) -> None:
        self.name = name
        self.block = Block(scalar, [scalar.convert(value) for value in values])

    @property
    def count(self) -> int:
        return len(self.block.slots)

    def type_names(self) -> tuple[str, ...]:
        return (self.name, f"{self.name}c")

    def place(self, index: int) -> Place:
        if not 0 <= index < self.count:
            raise NotUnderstoodError(f"number {index} of a {self.name}")
        return Place(self.block, index, self.block.type)

    def cells(self, most: int) -> Cells:
        return self.block.cells(0, most)

    def set(self, values: Sequence[Any] | Floats | Unknown, wheres: Sequence[Where | None] = ()) -> Self:
        numbers = [values] * self.count if isinstance(values, Unknown) else list(values)
        if len(numbers) != self.count:
            raise NotUnderstoodError(f"making a {self.name} of {len(numbers)} numbers")
        self.place(0).fill([self.block.type.convert(number) for number in numbers], wheres)
        return self

    def forget(self, unknown: Unknown) -> None:
        self.set(unknown)

    def copy_out(self, call: Call) -> Any:
        """`get`, into an array or a buffer. The buffer's position stays where it is."""
        first, last, cells = call.value(0), call.arguments[-1], self.cells(self.count)
        if isinstance(first, JavaArray):
            first.write(call.value(1, default=0), cells.values, cells.wheres)
            return first
        if isinstance(last, Buffer):
            last.write(last.position if first is last else first, cells, FLOAT32)
        elif isinstance(last, Numbers):
            last.set(cells.values, cells.wheres)
        elif isinstance(last, Unknown) and last.name:  # a buffer that a fragment does not declare
            buffer = buffer_of(FLOAT32, cells.values, cells.wheres, call.run)
            call.run.undeclared(last.name, call.where).store(buffer, call.where)
            return buffer
        else:
            raise NotUnderstoodError("this form of get")
        return last


def flattened(call: Call) -> Cells:
    """The numbers of all the arguments, each of which is a number, a vector, an array or a buffer."""
    values: list[Any] = []
    wheres: list[Where | None] = []
    for index, argument in enumerate(call.arguments):
        cells = argument.cells(_MOST_NUMBERS) if isinstance(argument, Value) else None
        cells = cells or Cells([argument], [call.where_of(index)])
        values += cells.values
        wheres += cells.wheres or [None] * len(cells.values)
    return Cells(values, wheres)


def numbers_or_unknown(values: Sequence[Any]) -> Floats | Unknown:
    """The values as an array, or the first of them that is unknown."""
    return next((value for value in values if isinstance(value, Unknown)), None) or np.array(values, float)


def split_destination(this: Numbers, call: Call, operand_count: int) -> tuple[Any, Call]:
    """Where the result goes, and the call without that argument. `operand_count` is the fewest that it can have."""
    if len(call.arguments) > operand_count and type(call.arguments[-1]) is type(this):
        return call.arguments[-1], replace(call, arguments=call.arguments[:-1], wheres=call.wheres[:-1])
    return this, call


def computing(function: Callable[[Floats, Floats], Any], operand_count: int) -> MethodBody:
    """A method made of a function of the object's numbers and the arguments'."""

    def method(this: Numbers, call: Call) -> Any:
        destination, call = split_destination(this, call, operand_count)
        own, others = numbers_or_unknown(this.block.slots), numbers_or_unknown(flattened(call).values)
        if isinstance(own, Unknown) or isinstance(others, Unknown):
            return destination.set(own if isinstance(own, Unknown) else others)
        return destination.set(function(own, others))

    return method


def measuring(function: Callable[[Floats, Floats], Any]) -> MethodBody:
    """A method that returns a number, and changes nothing."""

    def method(this: Numbers, call: Call) -> Any:
        own, others = numbers_or_unknown(this.block.slots), numbers_or_unknown(flattened(call).values)
        if isinstance(own, Unknown) or isinstance(others, Unknown):
            return own if isinstance(own, Unknown) else others
        return float(function(own, others))

    return method
