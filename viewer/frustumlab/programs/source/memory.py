"""Memory as blocks of slots, each of which holds one number or other value, and the types that lay them out."""

import math
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from frustumlab.programs.origins import Uninitialised, Unknown, Where
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Call, Cells, Location, Value

if TYPE_CHECKING:
    from frustumlab.programs.source.interpreter import Interpreter

_FLOAT32 = struct.Struct("<f")

# How well an argument suits a parameter, for choosing among overloads.
NO_MATCH, CONVERTIBLE, SIMILAR, EXACT = 0, 1, 2, 3


@dataclass(eq=False, slots=True)
class Block:
    """One allocation: values of one type, side by side."""

    type: "Type"
    slots: list[Any]
    wheres: dict[int, Where] = field(default_factory=dict)  # the text that last gave each slot its value
    text: str | None = None  # for a buffer of characters, what was read or copied into it

    def cells(self, start: int, count: int) -> Cells:
        values = self.slots[start : start + count]
        return Cells(values, [self.wheres.get(start + index) for index in range(len(values))])

    def stored_type(self) -> str:
        first, *others = {each.code if isinstance(each, Scalar) else "" for _, each in self.type.layout()} or {""}
        return np.dtype(f"<{first}").name if first and not others else ""

    def byte_offset(self, slot: int) -> int:
        whole, part = divmod(slot, self.type.slot_count)
        return whole * self.type.byte_size + self.type.layout()[part][0]

    def slot_at(self, byte_offset: int) -> int:
        whole, part = divmod(byte_offset, self.type.byte_size)
        return whole * self.type.slot_count + [offset for offset, _ in self.type.layout()].index(part)

    def memory(self, start: int) -> bytes | Unknown:
        """The bytes from a slot on. An unwritten end is left off, as arrays are often larger than they need be."""
        end = len(self.slots)
        while end > start + 1 and isinstance(self.slots[end - 1], Uninitialised):
            end -= 1
        values = self.slots[start:end]
        if unknown := next((value for value in values if isinstance(value, Unknown)), None):
            return unknown
        if isinstance(self.type, Scalar):
            return struct.pack(f"<{len(values)}{self.type.code}", *values)
        layout = self.type.layout()
        data = bytearray(-(-end // len(layout)) * self.type.byte_size)
        for slot, value in enumerate(values, start):
            whole, part = divmod(slot, len(layout))
            offset, scalar = layout[part]
            if isinstance(scalar, Scalar):
                struct.pack_into(f"<{scalar.code}", data, whole * self.type.byte_size + offset, scalar.convert(value))
        return bytes(data[self.byte_offset(start) :])


class Type(Value):
    """A type that holds any one value unchanged: that of every variable in a language without types."""

    slot_count = 1
    byte_size = 8
    alignment = 8
    is_aggregate = False  # whether a value of it is a Place, as for a struct or a C array

    def __init__(self, name: str) -> None:
        self.name = name

    def layout(self) -> Sequence[tuple[int, "Type"]]:
        """Each slot's byte offset and type."""
        return [(0, self)]

    def convert(self, value: Any) -> Any:
        """What a variable of this type holds when it is given the value."""
        return value

    def copy_of(self, value: Any) -> Any:
        """What a copy of a struct holds in a slot of this type."""
        return value

    def is_a(self, other: "Type") -> bool:
        """Whether it is that type, or derives from it."""
        return self is other

    def assign(self, place: "Place", value: Any, where: Where) -> None:
        place.block.slots[place.offset] = self.convert(value)
        place.block.wheres[place.offset] = where

    def zero(self) -> Any:
        return None

    def zeros(self) -> list[Any]:
        return [slot_type.zero() for _, slot_type in self.layout()]

    def set_up(self, place: "Place", call: Call) -> None:
        """Runs the constructor that suits the arguments, on memory that is zero or uninitialised."""
        if call.arguments:
            self.initialise(place, call.arguments[0], call)

    def initialise(self, place: "Place", value: Any, call: Call) -> None:
        """Gives a new variable its first value, which may be a list in braces."""
        if isinstance(value, Braces):
            value = value.values[0] if value.values else self.zero()
        self.assign(place, value, call.where_of(0))

    def new_variable(self, value: Any, where: Where, run: "Interpreter") -> "Place":
        """A variable with this first value, as a parameter or a result is."""
        if self.is_aggregate or isinstance(value, Braces):
            place = Place.of(self, self.zeros())
            self.initialise(place, value, Call(run, self.name, where, [value], [where]))
            return place
        return Place(Block(self, [self.convert(value)], {0: where}), 0, self)

    def holding(self, array: Value) -> Value | None:
        """A sample argument of this type with the numbers of an Array; None if the type holds no such numbers."""
        return array

    def converted(self, place: "Place", call: Call) -> Any:
        """What a C function gets when it is given a value of this type."""
        return place

    def can_refer_to(self, place: "Place") -> bool:
        """Whether a reference of this type names the variable itself, and not a converted copy."""
        return self is ANY or self.match(place.load()) == EXACT or type(place.type) is type(self)

    def call(self, call: Call) -> Any:
        """A cast, or a temporary."""
        place = Place.of(self, self.zeros())
        self.set_up(place, call)
        return place.load()

    def match(self, value: Any) -> int:
        return CONVERTIBLE

    def member_of(self, place: "Place", name: str, run: "Interpreter") -> Location | None:
        return None

    def element_of(self, place: "Place", index: Any, run: "Interpreter") -> Location:
        raise NotUnderstoodError(f"indexing a {self.name}")

    def elements_of(self, place: "Place") -> Iterable[Location]:
        raise NotUnderstoodError(f"looping over a {self.name}")

    def operate_on(self, operator: str, call: Call) -> Any:
        """As `Value.operate`, for an operand of this type."""
        return NotImplemented


ANY = Type("any")


class Scalar(Type):
    """A kind of number. `code` is the struct module's."""

    def __init__(self, name: str, code: str) -> None:
        super().__init__(name)
        self.code = code
        self.byte_size = self.alignment = struct.calcsize(f"<{code}")
        self.is_float = code in "fd"
        self._modulus = 1 << 8 * self.byte_size
        self._lowest = 0 if code.isupper() else -self._modulus // 2

    def zero(self) -> Any:
        return 0.0 if self.is_float else 0

    def convert(self, value: Any) -> Any:
        if isinstance(value, Unknown):
            return value
        if self.code == "?":
            return value.is_true() if isinstance(value, Value) else isinstance(value, str) or bool(value)
        if not isinstance(value, int | float):
            return self.zero() if value is None else Unknown(f"a value that was taken as {self.name}")
        if self.code == "f":
            return as_float32(value)
        if self.code == "d":
            return float(value)
        if isinstance(value, float) and not math.isfinite(value):
            return Unknown(f"{value} as a whole number")
        return (int(value) - self._lowest) % self._modulus + self._lowest

    def holding(self, array: Value) -> None:
        return None

    def match(self, value: Any) -> int:
        if isinstance(value, int | float):
            is_same_kind = isinstance(value, float) == self.is_float and isinstance(value, bool) == (self.code == "?")
            return EXACT if is_same_kind else SIMILAR
        return CONVERTIBLE if isinstance(value, Unknown | Braces) else NO_MATCH


def as_float32(number: float) -> float:
    try:
        rounded: float = _FLOAT32.unpack(_FLOAT32.pack(number))[0]
    except OverflowError:
        return math.copysign(math.inf, number)
    return rounded


BOOL = Scalar("bool", "?")
INT8, UINT8 = Scalar("char", "b"), Scalar("unsigned char", "B")
INT16, UINT16 = Scalar("short", "h"), Scalar("unsigned short", "H")
INT32, UINT32 = Scalar("int", "i"), Scalar("unsigned", "I")
INT64, UINT64 = Scalar("long", "q"), Scalar("unsigned long", "Q")
FLOAT32, FLOAT64 = Scalar("float", "f"), Scalar("double", "d")


@dataclass(frozen=True, slots=True)
class Braces(Value):
    """A list of initial values, whose meaning depends on the type that it is given to."""

    values: list[Any]
    wheres: list[Where]
    designators: list[Any]  # for each value, the field's name or the index that it is meant for; or None

    def elements(self, run: "Interpreter") -> Iterable[Location]:
        return [variable(value) for value in self.values]


@dataclass(slots=True, eq=False)
class Place(Value):
    """A variable, field or element in a block. That of a struct or a C array also stands for its value."""

    block: Block
    offset: int  # in slots
    type: Type

    @staticmethod
    def of(value_type: Type, slots: list[Any]) -> "Place":
        """A new block that holds one value."""
        return Place(Block(value_type, slots), 0, value_type)

    def load(self) -> Any:
        return self if self.type.is_aggregate else self.block.slots[self.offset]

    def store(self, value: Any, where: Where) -> None:
        self.type.assign(self, value, where)

    @property
    def slots(self) -> list[Any]:
        return self.block.slots[self.offset : self.offset + self.type.slot_count]

    def fill(self, values: Sequence[Any], wheres: Sequence[Where | None] = ()) -> None:
        """Writes slots from the first on, as they are."""
        if self.offset + len(values) > len(self.block.slots):
            raise NotUnderstoodError("a write past the end of an array")
        self.block.slots[self.offset : self.offset + len(values)] = values
        for index in range(len(values)):
            where = wheres[index] if wheres else None
            if where:
                self.block.wheres[self.offset + index] = where
            else:
                self.block.wheres.pop(self.offset + index, None)

    def member(self, name: str, run: "Interpreter") -> Location | None:
        return self.type.member_of(self, name, run)

    def element(self, index: Any, run: "Interpreter") -> Location:
        return self.type.element_of(self, index, run)

    def elements(self, run: "Interpreter") -> Iterable[Location]:
        return self.type.elements_of(self)

    def call(self, call: Call) -> Any:
        operator = self.member("operator()", call.run)
        if operator is None:
            raise NotUnderstoodError(f"calling a {self.type.name}")
        return operator.load().call(call)

    def operate(self, operator: str, call: Call) -> Any:
        return self.type.operate_on(operator, call)

    def cells(self, most: int) -> Cells:
        return self.block.cells(self.offset, min(most, self.type.slot_count))

    def memory(self) -> bytes | Unknown:
        return self.block.memory(self.offset)

    def stored_type(self) -> str:
        return self.block.stored_type()

    def text(self) -> str | Unknown:
        return Value.text(self) if self.block.text is None else self.block.text

    def forget(self, unknown: Unknown) -> None:
        self.fill([unknown] * self.type.slot_count)


def variable(value: Any, where: Where | None = None) -> Place:
    """A new variable that can hold anything."""
    return Place(Block(ANY, [value], {0: where} if where else {}), 0, ANY)


def definition_of(location: Location) -> Where | None:
    """The place of the text that gave a variable its value, if that is known."""
    return location.block.wheres.get(location.offset) if isinstance(location, Place) else None
