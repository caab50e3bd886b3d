"""C's pointers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from frustumlab.programs.origins import NOWHERE, Uninitialised, Unknown, Where
from frustumlab.programs.source.arithmetic import BINARY_OPERATORS
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import NotUnderstoodError, require_size
from frustumlab.programs.source.memory import CONVERTIBLE, EXACT, INT8, NO_MATCH, Block, Braces, Place, Scalar, Type
from frustumlab.programs.source.nodes.functions import Overloads
from frustumlab.programs.source.values import Call, Cells, Location, Value

VOID = Type("void")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class NullBlock(Block):
    """What a null pointer is taken to point at, so that `&((Vertex *)0)->normal` gives an offset."""


@dataclass(frozen=True, slots=True)
class Pointer(Value):
    block: Block | None  # None for a pointer that was made from a number
    offset: int  # in slots of the block; in bytes without one
    type: Type
    end: int | None = None  # of the array or struct that it was made from

    def target(self, index: int = 0) -> Place:
        if self.block is None:
            return Place(NullBlock(self.type, self.type.zeros()), 0, self.type)
        offset = self.offset + index * self.type.slot_count
        if not 0 <= offset <= len(self.block.slots):
            raise NotUnderstoodError("a pointer outside its array")
        slot_type = self.block.type.layout()[offset % self.block.type.slot_count][1]
        if isinstance(self.type, Scalar) and isinstance(slot_type, Scalar) and slot_type.code != self.type.code:
            raise NotUnderstoodError(f"reading {slot_type.name} memory as {self.type.name}")
        return Place(self.block, offset, self.type)

    def moved(self, count: int) -> "Pointer":
        size = 1 if self.type is VOID else self.type.byte_size
        if self.block is None:
            return replace(self, offset=self.offset + count * size)
        if size == 1:
            return replace(self, offset=self.block.slot_at(self.block.byte_offset(self.offset) + count))
        return replace(self, offset=self.offset + count * self.type.slot_count)

    def element(self, index: Any, run: Interpreter) -> Location:
        if self.block is None:
            raise NotUnderstoodError("an element of a null pointer")
        return self.target(index)

    def operate(self, operator: str, call: Call) -> Any:
        if len(call.arguments) != 2 or call.first_unknown():
            return NotImplemented
        left, right = (decayed(operand) for operand in call.arguments)
        if operator == "+" and isinstance(left, int):
            return self.moved(left)
        if operator in ("+", "-") and isinstance(right, int):
            return self.moved(right if operator == "+" else -right)
        left, right = (operand or Pointer(None, 0, VOID) for operand in (left, right))
        if not isinstance(left, Pointer) or not isinstance(right, Pointer) or left.block is not right.block:
            return operator == "!=" if operator in ("==", "!=") else NotImplemented
        if operator == "-":
            return (left.offset - right.offset) // self.type.slot_count
        return BINARY_OPERATORS[operator](left.offset, right.offset) if operator in _COMPARISONS else NotImplemented

    def is_true(self) -> bool:
        return self.block is not None or self.offset != 0

    def address(self) -> int | None:
        return self.offset if self.block is None else None

    def cells(self, most: int) -> Cells | None:
        if self.block is None:
            return None
        cells = self.block.cells(self.offset, most if self.end is None else min(most, self.end - self.offset))
        if cells.values and isinstance(cells.values[0], Unknown):
            return Cells([cells.values[0]] * most)
        return cells

    def memory(self) -> bytes | Unknown:
        return self.block.memory(self.offset) if self.block else b""

    def stored_type(self) -> str:
        return self.block.stored_type() if self.block else ""

    def text(self) -> str | Unknown:
        return self.block.text if self.block and self.block.text is not None else Value.text(self)

    def forget(self, unknown: Unknown) -> None:
        if self.block:
            end = len(self.block.slots) if self.end is None else self.end
            self.block.slots[self.offset : end] = [unknown] * (end - self.offset)


def address_of(place: Place, *, is_in_array: bool = False) -> Pointer:
    if isinstance(place.block, NullBlock):
        return Pointer(None, place.block.byte_offset(place.offset), place.type)
    is_bounded = place.type.is_aggregate and not is_in_array
    return Pointer(place.block, place.offset, place.type, place.offset + place.type.slot_count if is_bounded else None)


@dataclass(frozen=True, slots=True)
class Allocation(Value):
    """What malloc returns. It gets its type from the first pointer that it is given to."""

    byte_count: int
    is_zeroed: bool
    where: Where

    def as_pointer(self, element_type: Type) -> Pointer:
        element_type = INT8 if element_type is VOID else element_type
        count = self.byte_count // element_type.byte_size
        require_size(count * element_type.slot_count)
        slots = []
        for _ in range(count):
            slots += element_type.zeros() if self.is_zeroed else uninitialised(element_type, "allocated", self.where)
        return Pointer(Block(element_type, slots), 0, element_type)


def uninitialised(value_type: Type, name: str, where: Where = NOWHERE) -> list[Any]:
    """The slots of a new variable whose numbers have no value yet."""
    unset = Uninitialised(f"the uninitialised memory of {name}", where)
    return [unset if isinstance(slot_type, Scalar) else slot_type.zero() for _, slot_type in value_type.layout()]


class PointerType(Type):
    """It holds a Pointer. It holds a text, a function or a library's handle as it is."""

    def __init__(self, target: Type) -> None:
        super().__init__(f"{target.name} *")
        self.target = target

    def convert(self, value: Any) -> Any:
        if isinstance(value, Allocation):
            return value.as_pointer(self.target)
        if value is None or isinstance(value, int):
            return Pointer(None, value or 0, self.target)
        value = decayed(value)
        # A pointer to a base class keeps the object's own type, so that its virtual methods are found.
        is_typed = isinstance(self.target, Scalar) or self.target.is_aggregate
        if isinstance(value, Pointer) and is_typed and not value.type.is_a(self.target):
            return replace(value, type=self.target)
        return value

    def match(self, value: Any) -> int:
        value = decayed(value)
        if isinstance(value, Pointer):
            return EXACT if value.type.is_a(self.target) else CONVERTIBLE
        if isinstance(value, str):
            return EXACT if self.target is INT8 else NO_MATCH
        return NO_MATCH if isinstance(value, float | Place) or (isinstance(value, int) and value) else CONVERTIBLE

    def holding(self, array: Value) -> Value | None:
        cells = array.cells(16)
        if (
            not cells
            or self.target.slot_count > len(cells.values)
            or not isinstance(self.target.layout()[0][1], Scalar)
        ):
            return None
        return Pointer(Block(self.target, list(cells.values)), 0, self.target)


class Aggregate(Type):
    """A struct or a C array: a value that is copied slot by slot."""

    is_aggregate = True

    def assign(self, place: Place, value: Any, where: Where) -> None:
        if isinstance(value, Unknown):
            place.forget(value)
        elif isinstance(value, Place) and value.type.is_a(self):
            cells = value.block.cells(value.offset, self.slot_count)
            slots = zip(self.layout(), cells.values, strict=True)
            place.fill([kind.copy_of(slot) for (_, kind), slot in slots], cells.wheres)
        else:
            raise NotUnderstoodError(f"making a {self.name} of this value")

    def parts_of(self, place: Place) -> list[Place]:
        """The fields or elements that a list in braces fills, in order."""
        raise NotImplementedError

    def has_constructors(self) -> bool:
        return False

    def initialise(self, place: Place, value: Any, call: Call) -> None:
        if isinstance(value, Braces):
            place.fill(self.zeros())
            self.fill_parts(place, value, call)
        else:
            self.assign(place, value, call.where)

    def fill_parts(self, place: Place, braces: Braces, call: Call) -> None:
        if self._fill_from(place, braces, 0, call, has_own_braces=True) < len(braces.values):
            raise NotUnderstoodError(f"more values in braces than a {self.name} holds")

    def _fill_from(self, place: Place, braces: Braces, index: int, call: Call, has_own_braces: bool) -> int:
        """Returns the index of the first value that is left. Inner braces may be left out, as C allows."""
        parts = self.parts_of(place)
        position = 0
        while index < len(braces.values):
            value, where, designator = braces.values[index], braces.wheres[index], braces.designators[index]
            if designator is not None and not has_own_braces:
                break
            if designator is not None:
                named = place.member(designator, call.run) if isinstance(designator, str) else parts[designator]
                if not isinstance(named, Place):
                    raise NotUnderstoodError(f"the field {designator}")
                part = named
                position = sum(other.offset <= part.offset for other in parts)
            elif position < len(parts):
                part = parts[position]
                position += 1
            else:
                break
            if isinstance(part.type, Aggregate) and isinstance(value, int | float) and not part.type.has_constructors():
                index = part.type._fill_from(part, braces, index, call, has_own_braces=False)
            else:
                part.type.initialise(part, value, Call(call.run, self.name, where))
                index += 1
        return index

    def holding(self, array: Value) -> Value | None:
        cells = array.cells(self.slot_count)
        return Place.of(self, list(cells.values)) if cells and len(cells.values) == self.slot_count else None


class ArrayType(Aggregate):
    decays = True  # to a pointer, wherever it is passed

    def __init__(self, element_type: Type, length: int) -> None:
        super().__init__(f"{element_type.name}[{length}]")
        self.element_type = element_type
        self.length = length
        self.slot_count = max(require_size(length * element_type.slot_count), 1)
        self.byte_size = length * element_type.byte_size
        self.alignment = element_type.alignment
        self._layout: list[tuple[int, Type]] = []

    def layout(self) -> list[tuple[int, Type]]:
        if not self._layout:
            size, element_layout = self.element_type.byte_size, self.element_type.layout()
            starts = range(0, max(self.byte_size, 1), max(size, 1))
            self._layout = [(start + offset, kind) for start in starts for offset, kind in element_layout]
        return self._layout

    def innermost(self) -> Type:
        """The type of its elements, however many dimensions it has."""
        return self.element_type.innermost() if isinstance(self.element_type, ArrayType) else self.element_type

    def is_a(self, other: Type) -> bool:
        return (
            isinstance(other, ArrayType) and other.length == self.length and self.element_type.is_a(other.element_type)
        )

    def parts_of(self, place: Place) -> list[Place]:
        step = self.element_type.slot_count
        return [Place(place.block, place.offset + index * step, self.element_type) for index in range(self.length)]

    def elements_of(self, place: Place) -> Iterable[Location]:
        return self.parts_of(place)

    def element_of(self, place: Place, index: Any, run: Interpreter) -> Location:
        if not 0 <= index < self.length:
            raise NotUnderstoodError(f"element {index} of an array of {self.length}")
        return Place(place.block, place.offset + index * self.element_type.slot_count, self.element_type)

    def set_up(self, place: Place, call: Call) -> None:
        if call.arguments:
            self.initialise(place, call.arguments[0], call)
        elif not isinstance(self.innermost(), Scalar):
            for part in self.parts_of(place):
                part.type.set_up(part, call)

    def initialise(self, place: Place, value: Any, call: Call) -> None:
        if isinstance(value, str):
            place.fill(self.zeros())
            place.block.text = value if place.type.slot_count == len(place.block.slots) else None
        else:
            super().initialise(place, value, call)

    def operate_on(self, operator: str, call: Call) -> Any:
        pointers = [operand for operand in map(decayed, call.arguments) if isinstance(operand, Pointer)]
        if pointers:
            return pointers[0].operate(operator, call)
        return call_free_operator(operator, call)

    def match(self, value: Any) -> int:
        return EXACT if isinstance(value, Place) and value.type.is_a(self) else NO_MATCH


def call_free_operator(operator: str, call: Call) -> Any:
    """The result of the program's own operator function; NotImplemented if none takes these operands."""
    functions = call.run.globals.value(f"operator{operator}", call.run)
    function = functions.best_for(call) if isinstance(functions, Overloads) else None
    return function.call(call) if function else NotImplemented


def decayed(value: Any) -> Any:
    """A C array as the pointer to its first element; any other value as it is."""
    if isinstance(value, Place) and isinstance(value.type, ArrayType) and value.type.decays:
        return replace(address_of(value), type=value.type.element_type)
    return value
