"""The C++ standard library, as far as it bears on a picture."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.c_standard import file_text
from frustumlab.programs.source.libraries.cpp_containers import (
    StdArrayType,
    StdVector,
    Template,
    VectorType,
    as_type,
    places_between,
)
from frustumlab.programs.source.libraries.cpp_maps import MapType
from frustumlab.programs.source.memory import ANY, CONVERTIBLE, EXACT, NO_MATCH, SIMILAR, Place, Type
from frustumlab.programs.source.pointers import Pointer, PointerType, address_of, decayed
from frustumlab.programs.source.text import Text, joined, part_of
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, Value, pure


class StdString(Text):
    """A std::string. Adding a number to it adds a character; adding one to any other text moves a pointer."""


def as_std_string(parts: Sequence[str]) -> StdString:
    text = joined(parts)
    return StdString(text, text.origins)


def names() -> dict[str, Any]:
    """The library's values, by their names without `std::`."""
    return {
        **dict.fromkeys(("map", "unordered_map"), Template(MapType)),
        **dict.fromkeys(("vector", "stack", "deque", "list"), Template(VectorType)),
        **dict.fromkeys(("unique_ptr", "shared_ptr"), Template(lambda target: PointerType(as_type(target)))),
        **dict.fromkeys(("make_unique", "make_shared"), Template(_maker_of)),
        **dict.fromkeys(("string", "string_view"), _StringType("string")),
        **dict.fromkeys(("ifstream", "fstream"), _StreamType("ifstream")),
        **dict.fromkeys(("stringstream", "ostringstream", "istringstream"), _StreamType("stringstream")),
        **dict.fromkeys(("move", "forward"), Builtin(lambda call: call.value(0))),
        "array": Template(lambda element, length: StdArrayType(as_type(element), length)),
        "function": Template(lambda *signature: ANY),
        "istreambuf_iterator": Template(lambda character: Builtin(lambda call: call.value(0))),
        "ofstream": Irrelevant("a file that is written"),
        "getline": Builtin(_get_line),
        "to_string": pure(lambda number: as_std_string([format(number, "f" if isinstance(number, float) else "d")])),
        "min": pure(min),
        "max": pure(max),
        "clamp": pure(lambda value, low, high: min(max(value, low), high)),
        "isnan": pure(math.isnan),
        "swap": Builtin(_swap),
        "size": pure(lambda container: len(places_between(*_ends(container)))),
        "begin": pure(lambda container: _ends(container)[0]),
        "end": pure(lambda container: _ends(container)[1]),
        "copy": Builtin(_copy),
        "fill": Builtin(_fill),
    }


def string_method(text: str, name: str) -> Builtin | None:
    methods: dict[str, Callable[..., Any]] = {
        **dict.fromkeys(("c_str", "data"), lambda: joined([text])),
        **dict.fromkeys(("size", "length"), lambda: len(text)),
        "empty": lambda: not text,
        "substr": lambda start, count=None: part_of(text, start, None if count is None else start + count),
    }
    return pure(methods[name]) if name in methods else None


class _StringType(Type):
    def zero(self) -> str:
        return StdString("", [])

    def convert(self, value: Any) -> Any:
        text = value.text() if isinstance(value, Value) else value
        return as_std_string([text]) if isinstance(text, str) else text

    def match(self, value: Any) -> int:
        if isinstance(value, str):
            return EXACT if isinstance(value, StdString) else SIMILAR
        return CONVERTIBLE if isinstance(value, Unknown | Pointer) else NO_MATCH


@dataclass(eq=False)
class _Stream(Value):
    """A file that is read as text, or a string that is built."""

    contents: str | Unknown = ""
    position: int = 0

    def member(self, name: str, run: Interpreter) -> Location | None:
        methods: dict[str, Callable[[Call], Any]] = {
            **dict.fromkeys(("close", "exceptions", "clear"), lambda call: None),
            **dict.fromkeys(("is_open", "good"), lambda call: True),
            **dict.fromkeys(("fail", "bad"), lambda call: False),
            **dict.fromkeys(("rdbuf", "str"), lambda call: self.contents),
            "open": self.open,
        }
        return Constant(Builtin(methods[name])) if name in methods else None

    def open(self, call: Call) -> None:
        self.contents = file_text(call.value(0), call)

    def operate(self, operator: str, call: Call) -> Any:
        if operator == ">>":
            call.run.leave_unchecked("Reading values from a stream is not followed.", call.where, "geometry")
        if operator != "<<":
            return NotImplemented
        added = call.value(1)
        if isinstance(added, int | float):
            added = f"{added:g}"
        if isinstance(self.contents, str):
            self.contents = joined([self.contents, added]) if isinstance(added, str) else Unknown("a built text")
        if isinstance(added, Unknown):
            self.contents = added
        return self

    def text(self) -> str | Unknown:
        return self.contents


class _StreamType(Type):
    def zero(self) -> _Stream:
        return _Stream()

    def set_up(self, place: Place, call: Call) -> None:
        if call.arguments and self.name == "ifstream":
            place.load().open(call)
        elif call.arguments:
            place.load().contents = call.value(0)


def _get_line(call: Call) -> Any:
    stream, line = call.value(0), call.locations[1]
    if isinstance(stream.contents, Unknown):
        line.store(stream.contents, call.where)
        return stream.contents
    if stream.position >= len(stream.contents):
        return False
    end = (stream.contents + "\n").index("\n", stream.position)
    line.store(part_of(stream.contents, stream.position, end), call.where)
    stream.position = end + 1
    return True


def _maker_of(target: Any) -> Any:
    def make(call: Call) -> Pointer:
        place = Place.of(target, target.zeros())
        target.set_up(place, call)
        return address_of(place)

    return Builtin(make) if isinstance(target, Type) else target


def _swap(call: Call) -> None:
    first, second = call.locations
    if not isinstance(first, Place):
        raise TypeError
    kept = first.type.new_variable(first.load(), call.where, call.run)
    first.store(second.load(), call.where)
    second.store(kept.load(), call.where)


def _ends(container: Any) -> tuple[Pointer, Pointer]:
    if isinstance(container, StdVector):
        return container.pointer_to(0), container.pointer_to(len(container.values()))
    start = Pointer(container.block, container.offset, container.type.element_type)
    return start, start.moved(container.type.length)


def _copy(call: Call) -> None:
    target = decayed(call.value(2))
    for index, place in enumerate(places_between(*call.arguments[:2])):
        target.target(index).store(place.load(), place.block.wheres.get(place.offset, call.where))


def _fill(call: Call) -> None:
    for place in places_between(*call.arguments[:2]):
        place.store(call.value(2), call.where_of(2))
