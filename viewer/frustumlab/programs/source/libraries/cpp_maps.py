"""std::map and std::unordered_map, with numbers or texts as keys. They are looked into, but not looped over."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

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
            "size": lambda call: len(self.entries),
            "clear": lambda call: self.entries.clear(),
        }
        return Constant(Builtin(methods[name], takes_unknowns=False)) if name in methods else None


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
