"""The names that a part of a program can see."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from frustumlab.programs.source.values import Location, Value

if TYPE_CHECKING:
    from frustumlab.programs.source.interpreter import Interpreter


@dataclass(slots=True, eq=False)
class Scope:
    parent: "Scope | None" = None
    variables: dict[str, Location] = field(default_factory=dict)
    implicit: Value | None = None  # whose members need no `this.` here: a method's object, or a class

    def find(self, name: str, run: "Interpreter") -> Location | None:
        scope: Scope | None = self
        while scope:
            if location := scope.variables.get(name):
                return location
            if scope.implicit and (location := scope.implicit.member(name, run)):
                return location
            scope = scope.parent
        return None

    def value(self, name: str, run: "Interpreter") -> Any:
        """The value of a name; None if there is no such name."""
        location = self.find(name, run)
        return location.load() if location else None
