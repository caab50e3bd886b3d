"""std::vector, QVector and std::array. An iterator is a pointer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.memory import ANY, CONVERTIBLE, EXACT, NO_MATCH, Braces, Place, Type
from frustumlab.programs.source.pointers import ArrayType, Pointer, decayed
from frustumlab.programs.source.structs import note_copied
from frustumlab.programs.source.values import Builtin, Call, Constant, Location, Value


@dataclass(frozen=True)
class Template(Value):
    """A library's template. `make` takes the template's arguments; without them, it is called with none."""

    make: Callable[..., Any]

    def call(self, call: Call) -> Any:
        return self.make().call(call)


def as_type(argument: Any) -> Type:
    return argument if isinstance(argument, Type) else ANY


def places_between(first: Any, last: Any) -> list[Place]:
    """The elements from one iterator up to another."""
    first, last = decayed(first), decayed(last)
    return [first.target(index) for index in range((last.offset - first.offset) // first.type.slot_count)]


class StdVector(Array):
    is_reserved = False

    def member(self, name: str, run: Interpreter) -> Location | None:
        method = _VECTOR_METHODS.get(name)
        if self.unknown and name != "clear":
            return Constant(Builtin(lambda call: self.unknown))
        return Constant(Builtin(partial(method, self))) if method else None

    def operate(self, operator: str, call: Call) -> Any:
        if operator != "<<" or call.value(0) is not self:
            return super().operate(operator, call)
        self.push(call.value(1), call.without_first())
        return self

    def pointer_to(self, index: int) -> Pointer:
        return Pointer(self.block, index * self.element_type.slot_count, self.element_type)

    def push(self, value: Any, call: Call) -> None:
        call.run.step(call.where)
        note_copied(self.element_type, call)
        self.element_type.initialise(self.grow(), value, call)

    def emplace(self, call: Call) -> Any:
        if self.length and not self.is_reserved:  # growing copies what it holds
            note_copied(self.element_type, call)
        place = self.grow()
        self.element_type.set_up(place, call)
        return place.load()

    def resize(self, call: Call) -> None:
        length = call.value(0)
        if isinstance(length, Unknown):
            self.unknown = length
            return
        call.run.allocate(length * self.element_type.slot_count)
        del self.block.slots[length * self.element_type.slot_count :]
        self.is_reserved = self.is_reserved or not self.length
        while self.length < length:
            self.emplace(call.without_first())

    def insert(self, call: Call) -> None:
        position, *rest = call.arguments
        if len(rest) == 2:
            values = [place.load() for place in places_between(*rest)]
        else:
            values = rest[0].values if isinstance(rest[0], Braces) else rest
        added = StdVector(element_type=self.element_type)
        for value in values:
            added.push(value, call)
        call.run.allocate(len(added.block.slots))
        self.block.slots[position.offset : position.offset] = added.block.slots

    def clear(self, call: Call) -> None:
        self.block.slots.clear()
        self.unknown = None

    def reserve(self, call: Call) -> None:
        self.is_reserved = True

    def pop(self, call: Call) -> None:
        del self.block.slots[-self.element_type.slot_count :]


_VECTOR_METHODS: dict[str, Callable[[StdVector, Call], Any]] = {
    **dict.fromkeys(("push_back", "push", "append"), lambda vector, call: vector.push(call.value(0), call)),
    **dict.fromkeys(("emplace_back", "emplace"), StdVector.emplace),
    **dict.fromkeys(("pop_back", "pop"), StdVector.pop),
    **dict.fromkeys(("data", "constData", "begin", "cbegin"), lambda vector, call: vector.pointer_to(0)),
    **dict.fromkeys(("end", "cend"), lambda vector, call: vector.pointer_to(vector.length)),
    **dict.fromkeys(("back", "top"), lambda vector, call: vector.at(vector.length - 1)),
    "reserve": StdVector.reserve,
    "shrink_to_fit": lambda vector, call: None,
    "front": lambda vector, call: vector.at(0),
    "at": lambda vector, call: vector.at(call.value(0)),
    **dict.fromkeys(("size", "count", "length"), lambda vector, call: vector.length),
    **dict.fromkeys(("empty", "isEmpty"), lambda vector, call: vector.length == 0),
    "resize": StdVector.resize,
    "insert": StdVector.insert,
    "clear": StdVector.clear,
}


class VectorType(Type):
    """A variable of it holds its own StdVector."""

    byte_size = 24

    def __init__(self, element_type: Any = ANY) -> None:
        self.element_type = as_type(element_type)
        super().__init__(f"vector<{self.element_type.name}>")

    def zero(self) -> StdVector:
        return StdVector(element_type=self.element_type)

    def copy_of(self, value: Any) -> Any:
        return self.convert(value)

    def convert(self, value: Any) -> StdVector:
        copy = self.zero()
        copy.unknown = value if isinstance(value, Unknown) else value.unknown
        if not copy.unknown:
            kinds = [kind for _, kind in self.element_type.layout()]
            copy.block.slots = [kinds[index % len(kinds)].copy_of(slot) for index, slot in enumerate(value.block.slots)]
        return copy

    def set_up(self, place: Place, call: Call) -> None:
        first = decayed(call.value(0))
        if isinstance(first, int):
            place.load().resize(call)
        elif isinstance(first, Pointer):
            for element in places_between(*call.arguments):
                place.load().push(element.load(), call)
        else:
            super().set_up(place, call)

    def initialise(self, place: Place, value: Any, call: Call) -> None:
        if not isinstance(value, Braces):
            self.assign(place, value, call.where)
            return
        vector = self.zero()
        for item, where in zip(value.values, value.wheres, strict=True):
            vector.push(item, Call(call.run, self.name, where))
        place.fill([vector])

    def match(self, value: Any) -> int:
        if isinstance(value, StdVector):
            return EXACT if value.element_type.is_a(self.element_type) else CONVERTIBLE
        return CONVERTIBLE if isinstance(value, Unknown | Braces) else NO_MATCH


class StdArrayType(ArrayType):
    decays = False

    def member_of(self, place: Place, name: str, run: Interpreter) -> Location | None:
        start = Pointer(place.block, place.offset, self.element_type, place.offset + self.slot_count)
        methods: dict[str, Callable[[Call], Any]] = {
            **dict.fromkeys(("data", "begin"), lambda call: start),
            "end": lambda call: start.moved(self.length),
            "size": lambda call: self.length,
            "at": lambda call: self.element_of(place, call.value(0), run),
            "fill": lambda call: place.fill([self.element_type.convert(call.value(0))] * self.length),
        }
        return Constant(Builtin(methods[name])) if name in methods else None

    def initialise(self, place: Place, value: Any, call: Call) -> None:
        inner = value.values[0] if isinstance(value, Braces) and len(value.values) == 1 else None
        super().initialise(place, inner if isinstance(inner, Braces) and self.length > 1 else value, call)
