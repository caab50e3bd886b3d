"""An array that is an object of its own: a Java or JavaScript array, a Python list, a C++ vector."""

from collections.abc import Iterator, Sequence
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import NotUnderstoodError, require_size
from frustumlab.programs.source.memory import ANY, Block, Place, Type
from frustumlab.programs.source.values import Cells, Location, Value

_MOST_CELLS_OF_ROWS = 64  # an array of arrays is read as numbers only if it is small enough to be a matrix


class Array(Value):
    """Each language subclasses it to add its methods."""

    def __init__(self, values: Sequence[Any] = (), wheres: Sequence[Where] = (), element_type: Type = ANY) -> None:
        require_size(len(values))
        self.element_type = element_type
        self.block = Block(element_type, [element_type.convert(value) for value in values], dict(enumerate(wheres)))
        self.unknown: Unknown | None = None  # set once not even its length is known

    @property
    def length(self) -> int:
        return len(self.block.slots) // max(self.element_type.slot_count, 1)

    def values(self) -> list[Any]:
        if self.unknown:
            raise NotUnderstoodError(self.unknown.what)
        return [self.at(index).load() for index in range(self.length)]

    def at(self, index: int) -> Place:
        if not 0 <= index < self.length:
            raise NotUnderstoodError(f"element {index} of an array of {self.length}")
        return Place(self.block, index * self.element_type.slot_count, self.element_type)

    def grow(self) -> Place:
        """A new last element, of zeros."""
        require_size(len(self.block.slots) + self.element_type.slot_count)
        self.block.slots += self.element_type.zeros()
        return self.at(self.length - 1)

    def append(self, value: Any, where: Where) -> None:
        self.grow().store(value, where)

    def element(self, index: Any, run: Interpreter) -> Location:
        if self.unknown:
            raise NotUnderstoodError(self.unknown.what)
        if index != int(index):
            raise NotUnderstoodError(f"element {index} of an array")
        return self.at(int(index))

    def elements(self, run: Interpreter) -> Iterator[Location]:
        if self.unknown:
            raise NotUnderstoodError(f"a loop over {self.unknown.what}")
        index = 0
        while index < self.length:
            yield self.at(index)
            index += 1

    def cells(self, most: int) -> Cells | None:
        if self.unknown:
            return Cells([self.unknown] * most)
        slots = self.block.slots
        if not slots or not isinstance(slots[0], Array):
            return self.block.cells(0, most)
        if len(slots) > _MOST_CELLS_OF_ROWS or not all(isinstance(row, Array) for row in slots):
            return None
        rows = [row.block.cells(0, most) for row in slots]
        values = [value for row in rows for value in row.values]
        wheres = [where for row in rows for where in row.wheres]
        return Cells(values[:most], wheres[:most])

    def memory(self) -> bytes | Unknown:
        if self.element_type is ANY:
            raise NotUnderstoodError("using an array without a type of number as memory")
        return self.unknown or self.block.memory(0)

    def stored_type(self) -> str:
        return self.block.stored_type()

    def forget(self, unknown: Unknown) -> None:
        self.unknown = unknown
