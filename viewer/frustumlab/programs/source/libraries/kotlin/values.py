"""Lambdas, ranges, and the members that a value has of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.jvm.objects import LibraryObject, PartlyRelevant
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.values import Call, Constant, Irrelevant, Location, Value


class Lambda(Value):
    """A lambda, which also serves as an object whose one method may have any name."""

    def member(self, name: str, run: Interpreter) -> Location:
        return Constant(self)

    def call_on(self, this: Any, call: Call) -> Any:
        """Calls it with a receiver, whose members a lambda names without `this`, and which a function takes first."""
        return self.call(call.with_arguments(this))


@dataclass(frozen=True)
class FunctionReference(Lambda):
    function: Any

    def call(self, call: Call) -> Any:
        return call.run.call(self.function, call, is_new=True)


@dataclass(frozen=True)
class Range(Value):
    first: Any
    last: Any
    step: int = 1

    def numbers(self) -> range:
        return range(self.first, self.last + (1 if self.step > 0 else -1), self.step)

    def has(self, number: Any) -> bool:
        return bool(self.first <= number <= self.last) if self.step == 1 else number in self.numbers()

    def member(self, name: str, run: Interpreter) -> Location | None:
        return Constant(getattr(self, name)) if name in ("first", "last") else None

    def elements(self, run: Interpreter) -> Iterator[Location]:
        return map(variable, self.numbers())


def items_of(collection: Any, run: Interpreter) -> list[Any]:
    if not isinstance(collection, Value) or isinstance(collection, Irrelevant):
        raise NotUnderstoodError("a collection that is not known")
    if isinstance(collection, Range):
        run.allocate(len(collection.numbers()))
    items = []
    for location in collection.elements(run):
        run.step(run.where)
        items.append(location.load())
    return items


def own_member(value: Any, name: str, run: Interpreter) -> Location | None:
    """None for a name that it only accepts, as a library's object accepts any method, so that others can be tried."""
    if isinstance(value, PartlyRelevant):
        return value.member(name, run) if name in value.members else None
    if isinstance(value, LibraryObject) and name.endswith("()") and name.removesuffix("()") not in value.methods:
        return None
    if isinstance(value, Value):
        return None if isinstance(value, Irrelevant | Lambda) else value.member(name, run)
    return run.language.plain_member(value, name) if isinstance(value, str) and name.endswith("()") else None
