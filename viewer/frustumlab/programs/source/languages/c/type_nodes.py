"""Nodes that evaluate to types, and names with `::` in them."""

from dataclasses import dataclass, field
from typing import Any

from frustumlab.programs.origins import Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.cpp_containers import StdVector, Template, VectorType
from frustumlab.programs.source.libraries.cpp_maps import MapType, StdMap
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import FLOAT64, INT32, Place, Type
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Name
from frustumlab.programs.source.nodes.functions import Overloads, type_of
from frustumlab.programs.source.pointers import ArrayType, PointerType, decayed
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.structs import StructType
from frustumlab.programs.source.values import Builtin, Constant, Location, Value


class AutoType(Type):
    """`auto`, or a template's parameter: the type of the first value."""

    def new_variable(self, value: Any, where: Where, run: Interpreter) -> Place:
        value = decayed(value)
        if isinstance(value, Place):
            return value.type.new_variable(value, where, run)
        if isinstance(value, StdVector):
            return VectorType(value.element_type).new_variable(value, where, run)
        if isinstance(value, StdMap):
            return MapType(None, value.value_type).new_variable(value, where, run)
        if type(value) in (int, float):
            number_type = FLOAT64 if isinstance(value, float) else INT32
            return number_type.new_variable(value, where, run)
        place = Place.of(self, [value])
        place.block.wheres[0] = where
        return place

    def can_refer_to(self, place: Place) -> bool:
        return True


AUTO = AutoType("auto")


@dataclass(eq=False)
class UserNamespace(Value):
    scope: Scope

    def member(self, name: str, run: Interpreter) -> Location | None:
        return self.scope.variables.get(name)


@dataclass(eq=False)
class VariableName(Name):
    """A name that is not called. In a fragment, `scale` or `time` is then a variable, and not a library's function."""

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        if location := scope.find(self.name, run):
            return location
        value = run.language.library_value(self.name)
        is_plain_function = isinstance(value, Builtin | Template) and self.name.islower()
        return run.undeclared(self.name, self.where) if value is None or is_plain_function else Constant(value)


@dataclass(eq=False)
class QualifiedName(Node):
    parts: list[str]

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        name = "::".join(self.parts)
        location = scope.find(self.parts[0], run)
        if location is None:
            if (value := run.language.library_value(name)) is not None:
                return Constant(value)
            outermost = run.language.library_value(self.parts[0])  # a library's class, or a namespace that is in use
            if not isinstance(outermost, StructType | UserNamespace):
                return run.undeclared(name, self.where)
            location = Constant(outermost)
        owner = None
        for part in self.parts[1:]:
            owner = location.load()
            location = run.member(owner, part, self.where)
        this = scope.value("this", run)
        if isinstance(owner, StructType) and isinstance(this, Place) and this.type.is_a(owner):
            # A base class's method or field, named from inside a derived class.
            location = owner.member_of(this, self.parts[-1], run) or location
        return location


@dataclass(eq=False)
class TemplateUse(Node):
    """The program's own templates take their types from the values that they are given."""

    template: Node
    arguments: list[Node]
    _result: Any = field(default=None, init=False)

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        if self._result is None:
            self._result = self.template.evaluate(run, scope)
            if isinstance(self._result, Template):
                self._result = self._result.make(*[argument.evaluate(run, scope) for argument in self.arguments])
            elif isinstance(self._result, StructType | Overloads):
                # A float that is given a whole number stays whole, and then divides differently.
                text = "This template's own arguments were not followed: its types are taken from its values."
                run.assume(text, self.where, "flow")
        return self._result


@dataclass(eq=False)
class PointerTo(Node):
    target: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Type:
        return PointerType(type_of(self.target, run, scope))


@dataclass(eq=False)
class ArrayOf(Node):
    element: Node
    length: Node | None  # None if the first value gives it

    def evaluate(self, run: Interpreter, scope: Scope) -> Type:
        length = self.length.evaluate(run, scope) if self.length else 0
        if not isinstance(length, int):
            raise NotUnderstoodError("an array whose length is not known")
        return ArrayType(type_of(self.element, run, scope), length)


@dataclass(eq=False)
class ParameterType(Node):
    """An array that is passed is a pointer."""

    declared: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        declared = self.declared.evaluate(run, scope)
        is_c_array = isinstance(declared, ArrayType) and declared.decays
        return PointerType(declared.element_type) if is_c_array else declared
