"""Classes whose objects are shared, not copied: those of Java, JavaScript and Python."""

from dataclasses import dataclass, field
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.functions import Function, Overloads
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Accessor, Call, Cells, Constant, Location, Value


@dataclass(eq=False)
class Class(Value):
    """A language subclasses it to say how an object is set up, in `call`."""

    name: str
    scope: Scope  # holds its methods and static fields; its parent is where the class was defined
    base: Any = None  # a Class, a library's class, Unknown or None
    static_names: set[str] = field(default_factory=set)  # methods that are not bound to an object

    def member(self, name: str, run: Interpreter) -> Location | None:
        if location := self.scope.variables.get(name):
            return location
        return self.base.member(name, run) if isinstance(self.base, Value) else None

    def lineage(self) -> list["Class"]:
        """Itself and those of its bases that the program defines, nearest first."""
        return [self, *self.base.lineage()] if isinstance(self.base, Class) else [self]

    def member_for(self, this: Value, name: str, run: Interpreter) -> Location | None:
        """A member as one of its objects sees it: a method is bound to that object."""
        location = self.member(name, run)
        value = location.load() if location else None
        is_static = any(name in ancestor.static_names for ancestor in self.lineage())
        if isinstance(value, Function | Overloads) and not is_static:
            return Constant(value.bound_to(this))
        return location


@dataclass(eq=False)
class Instance(Value):
    """An object with named fields."""

    of_class: Class | None = None
    fields: dict[str, Location] = field(default_factory=dict)
    library_part: Value | None = None  # what a library's base class gave it

    def member(self, name: str, run: Interpreter) -> Location | None:
        if location := self.fields.get(name):
            return location
        if self.of_class and (location := self.of_class.member_for(self, name, run)):
            return location
        return self.library_part.member(name, run) if self.library_part else None

    def cells(self, most: int) -> Cells | None:
        """Those of its one array, if it is a program's own matrix class."""
        arrays = [value for location in self.fields.values() if isinstance(value := location.load(), Array)]
        return arrays[0].cells(most) if len(self.fields) == len(arrays) == 1 and arrays[0].length == 16 else None

    def new_field(self, name: str, absent: Any) -> Location:
        """A field that reads as `absent` until it is assigned to, for a language whose objects grow."""

        def add(value: Any, where: Where) -> None:
            self.fields[name] = variable(value, where)

        return Accessor(lambda: self.fields[name].load() if name in self.fields else absent, add)

    def call_method(self, name: str, call: Call) -> Any:
        """NotImplemented if it has no such method."""
        method = self.of_class.member_for(self, name, call.run) if self.of_class else None
        return call.run.call(method.load(), call) if method else NotImplemented

    def forget(self, unknown: Unknown) -> None:
        for name, location in self.fields.items():
            if isinstance(location.load(), int | float):
                self.fields[name] = variable(unknown)
