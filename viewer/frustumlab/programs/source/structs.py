"""C's structs and C++'s classes, whose values are copied."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import NotUnderstoodError, require_size
from frustumlab.programs.source.memory import CONVERTIBLE, EXACT, NO_MATCH, SIMILAR, Braces, Place, Type
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.functions import Overloads
from frustumlab.programs.source.pointers import Aggregate, call_free_operator
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Call, Constant, Location

CONVERSION = "operator T"  # the name that every conversion operator has here


@dataclass(frozen=True)
class Field:
    type: Type
    slot: int
    byte: int
    default: Node | None = None


class StructType(Aggregate):
    """A struct or a C++ class. Its fields are added one by one. A base class's come first."""

    def __init__(self, name: str, scope: Scope | None = None, *, is_union: bool = False) -> None:
        super().__init__(name)
        self.scope = Scope(scope)  # its methods, static members and nested types
        self.fields: dict[str, Field] = {}
        self.parts: list[Field] = []  # what a list in braces fills, in order
        self.bases: dict[StructType, int] = {}  # the slot at which each begins
        self.constructors = Overloads()
        self.deletes_gl_objects = False  # in its destructor
        self.alignment = self.byte_size = 1
        self._is_union = is_union
        self._layout: list[tuple[int, Type]] = []
        self._end_byte = 0

    def add_field(self, name: str, field_type: Type, default: Node | None = None) -> None:
        """A field without a name is a base class, or a nested struct or union whose fields count as this one's."""
        slot = 0 if self._is_union else len(self._layout)
        byte = 0 if self._is_union else _aligned(self._end_byte, field_type.alignment)
        layout = [(byte + offset, kind) for offset, kind in field_type.layout()]
        if self._is_union and any(old != new for old, new in zip(self._layout, layout, strict=False)):
            raise NotUnderstoodError("a union of different kinds of number")
        self._layout[slot : slot + len(layout)] = layout
        self._end_byte = max(self._end_byte, byte + field_type.byte_size)
        self.slot_count = require_size(len(self._layout))
        self.alignment = max(self.alignment, field_type.alignment)
        self.byte_size = _aligned(self._end_byte, self.alignment)
        field = Field(field_type, slot, byte, default)
        if not (self._is_union and self.parts):
            self.parts.append(field)
        if name:
            self.fields[name] = field
        elif isinstance(field_type, StructType):
            for inner_name, inner in field_type.fields.items():
                self.fields[inner_name] = Field(inner.type, slot + inner.slot, byte + inner.byte)

    def layout(self) -> Sequence[tuple[int, Type]]:
        return self._layout or [(0, Type("nothing"))]

    def is_a(self, other: Type) -> bool:
        return self is other or any(base.is_a(other) for base in self.bases)

    def add_base(self, base: "StructType") -> None:
        self.add_field("", base)
        self.bases[base] = self.parts[-1].slot

    def assign(self, place: Place, value: Any, where: Where) -> None:
        super().assign(place, self.part_of(value) if isinstance(value, Place) else value, where)

    def part_of(self, derived: Place) -> Place:
        """The part of an object that is of this class; the object itself if this is none of its bases."""
        bases = derived.type.bases if isinstance(derived.type, StructType) else {}
        for base, slot in bases.items():
            if base.is_a(self):
                return self.part_of(Place(derived.block, derived.offset + slot, base))
        return derived

    def place_of(self, field: Field, place: Place) -> Place:
        return Place(place.block, place.offset + field.slot, field.type)

    def parts_of(self, place: Place) -> list[Place]:
        return [self.place_of(field, place) for field in self.parts]

    def member(self, name: str, run: Interpreter) -> Location | None:
        inherited = (base.member(name, run) for base in self.bases)
        return self.scope.variables.get(name) or next(filter(None, inherited), None)

    def member_of(self, place: Place, name: str, run: Interpreter) -> Location | None:
        if field := self.fields.get(name):
            return Place(place.block, place.offset + field.slot, field.type)
        location = self.member(name, run)
        value = location.load() if location else None
        return Constant(value.bound_to(place)) if isinstance(value, Overloads) else location

    def element_of(self, place: Place, index: Any, run: Interpreter) -> Location:
        call = Call(run, "operator[]", run.where, [index])
        methods = self.member_of(place, call.name, run)
        method = methods.load().best_for(call) if methods else None
        if method is None:
            raise NotUnderstoodError(f"indexing a {self.name}")
        location: Location = method.call_for_location(call)
        return location

    def operate_on(self, operator: str, call: Call) -> Any:
        name, left = f"operator{operator}", call.arguments[0]
        methods = left.member(name, call.run) if isinstance(left, Place) else None
        if methods and (method := methods.load().best_for(call.without_first())):
            return method.call(call.without_first())
        return call_free_operator(operator, call)

    def converted(self, place: Place, call: Call) -> Any:
        conversions = self.member_of(place, CONVERSION, call.run)
        return conversions.load().call(call.with_arguments()) if conversions else place

    def match(self, value: Any) -> int:
        if isinstance(value, Place) and value.type.is_a(self):
            return EXACT if value.type is self else SIMILAR
        return CONVERTIBLE if isinstance(value, Unknown | Braces) else NO_MATCH

    def set_up(self, place: Place, call: Call) -> None:
        only = call.arguments[0] if len(call.arguments) == 1 else None
        if isinstance(only, Place) and only.type.is_a(self):
            self.assign(place, only, call.where)
        elif constructor := self.constructors.best_for(call):
            constructor.bound_to(place).call(call)
        elif not call.arguments:
            self.set_up_fields(place, call)
        elif self.constructors.functions:
            raise NotUnderstoodError(f"which constructor of {self.name} is meant")
        else:
            self.fill_from(place, Braces(call.arguments, call.wheres, [None] * len(call.arguments)), call)

    def set_up_fields(self, place: Place, call: Call, given: dict[int, Call] | None = None) -> None:
        """Gives each part its default, or the arguments that a constructor has `given` for its slot."""
        for field in self.parts:
            part = self.place_of(field, place)
            if given and field.slot in given:
                set_up_from(part, given[field.slot])
            elif field.default:
                value = field.default.evaluate(call.run, Scope(self.scope, implicit=place))
                field.type.initialise(part, value, Call(call.run, self.name, field.default.where))
            else:
                field.type.set_up(part, call.with_arguments())

    def initialise(self, place: Place, value: Any, call: Call) -> None:
        if call.name == "=":
            note_copied(self, call)
        if isinstance(value, Unknown):
            place.forget(value)
        elif not isinstance(value, Braces):
            self.set_up(place, Call(call.run, self.name, call.where, [value], call.wheres[:1]))
        elif self.has_constructors() or not value.values:
            place.fill(self.zeros())
            self.set_up(place, Call(call.run, self.name, call.where, value.values, value.wheres))
        else:
            self.fill_from(place, value, call)

    def has_constructors(self) -> bool:
        return bool(self.constructors.functions)

    def fill_from(self, place: Place, braces: Braces, call: Call) -> None:
        place.fill(self.zeros())
        self.set_up_fields(place, call)
        self.fill_parts(place, braces, call)


def note_copied(copied: Type, call: Call) -> None:
    """Says what a destructor, which is not followed, does to a copy that shares the names of GL objects."""
    if not isinstance(copied, StructType) or not copied.deletes_gl_objects:
        return
    if call.name == "=":
        has_own_way = copied.member("operator=", call.run) is not None
    else:
        original = Place.of(copied, copied.zeros())
        has_own_way = copied.constructors.best_for(call.with_arguments(original)) is not None
    if not has_own_way:
        text = (
            f"A {copied.name} is copied here, and its destructor deletes GL objects. Once the original ends, the copy"
            " draws nothing. Destructors are not followed. Give the class move operations, or keep it by pointer."
        )
        call.run.leave_unchecked(text, call.where, "geometry")


def set_up_from(place: Place, call: Call) -> None:
    """Initialises a variable from arguments in brackets, or from one list in braces. `x()` makes a number zero."""
    if not call.arguments:
        place.fill(place.type.zeros())
    if len(call.arguments) == 1 and isinstance(call.arguments[0], Braces):
        place.type.initialise(place, call.arguments[0], call)
    else:
        place.type.set_up(place, call)


def _aligned(byte: int, alignment: int) -> int:
    return -(-byte // alignment) * alignment
