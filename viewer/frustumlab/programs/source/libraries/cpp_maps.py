"""std::map and std::unordered_map, with numbers or texts as keys. They are looked into, but not looped over."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.cpp_containers import as_type
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import Braces, Place, Type
from frustumlab.programs.source.values import Builtin, Call, Constant, Location, Value


@dataclass(eq=False)
class StdMap(Value):
    value_type: Type
    entries: dict[Any, Place] = field(default_factory=dict)

    def element(self, index: Any, run: Interpreter) -> Place:
        if not isinstance(index, int | float | str):
            raise NotUnderstoodError("a key that is not a number or a text")
        if index not in self.entries:
            self.entries[index] = Place.of(self.value_type, self.value_type.zeros())
            self.value_type.set_up(self.entries[index], Call(run, self.value_type.name, run.where))
        return self.entries[index]

    def member(self, name: str, run: Interpreter) -> Location | None:
        methods: dict[str, Callable[[Call], Any]] = {
            "at": lambda call: self.entries[call.value(0)],
            "count": lambda call: int(call.value(0) in self.entries),
            "contains": lambda call: call.value(0) in self.entries,
            "find": lambda call: _Iterator(self, call.value(0) if call.value(0) in self.entries else None),
            **dict.fromkeys(("end", "cend"), lambda call: _Iterator(self, None)),
            **dict.fromkeys(("emplace", "try_emplace"), lambda call: self._add(call.value(0), call.value(1), call)),
            "insert": lambda call: self._add(call.value(0).values[0], call.value(0).values[1], call),
            "erase": lambda call: int(self.entries.pop(call.value(0), None) is not None),
            "empty": lambda call: not self.entries,
            "size": lambda call: len(self.entries),
            "clear": lambda call: self.entries.clear(),
        }
        return Constant(Builtin(methods[name], takes_unknowns=False)) if name in methods else None

    def _add(self, key: Any, value: Any, call: Call) -> Unknown:
        if key not in self.entries:
            self.value_type.initialise(self.element(key, call.run), value, call)
        return Unknown(f"the result of {call.name}()", call.where)


@dataclass(frozen=True)
class _Iterator(Value):
    """What `find` gives. It cannot be moved on."""

    map: StdMap
    key: Any  # None at the end

    def member(self, name: str, run: Interpreter) -> Location | None:
        if self.key not in self.map.entries:
            return None
        members: dict[str, Location] = {"first": Constant(self.key), "second": self.map.entries[self.key]}
        return members.get(name)

    def operate(self, operator: str, call: Call) -> Any:
        if operator not in ("==", "!=") or call.first_unknown():
            return NotImplemented
        return (call.value(0) == call.value(1)) == (operator == "==")


class MapType(Type):
    def __init__(self, key_type: Any, value_type: Any) -> None:
        super().__init__("map")
        self._value_type = as_type(value_type)

    def zero(self) -> StdMap:
        return StdMap(self._value_type)

    def copy_of(self, value: Any) -> Any:
        return self.convert(value)

    def convert(self, value: Any) -> Any:
        if not isinstance(value, StdMap):
            return value
        copy = self.zero()
        for key, place in value.entries.items():
            slots = zip(place.type.layout(), place.slots, strict=True)
            copy.entries[key] = Place.of(place.type, [kind.copy_of(slot) for (_, kind), slot in slots])
        return copy

    def initialise(self, place: Place, value: Any, call: Call) -> None:
        if not isinstance(value, Braces):
            self.assign(place, value, call.where)
            return
        new_map = self.zero()
        for key, item in (pair.values for pair in value.values):
            self._value_type.initialise(new_map.element(key, call.run), item, call)
        place.fill([new_map])
