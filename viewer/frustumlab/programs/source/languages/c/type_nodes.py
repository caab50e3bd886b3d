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
    outermost: Node | None = None  # the first part, if it has template arguments

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        name = "::".join(self.parts)
        location = Constant(self.outermost.evaluate(run, scope)) if self.outermost else scope.find(self.parts[0], run)
        if location is None:
            if (value := run.language.library_value(name)) is not None:
                return Constant(value)
            outermost = run.language.library_value(self.parts[0])  # a library's class, or a namespace that is in use
            if not isinstance(outermost, Type | UserNamespace):
                return run.undeclared(name, self.where)
            location = Constant(outermost)
        owner = None
        for part in self.parts[1:]:
            owner = location.load()
            location = run.member(owner, part, self.where)
        this = scope.value("this", run)
        if isinstance(owner, StructType) and isinstance(this, Place) and this.type.is_a(owner):
            # A base class's method or field, named from inside a derived class.
            is_field = self.parts[-1] in owner.fields
            location = owner.member_of(owner.part_of(this) if is_field else this, self.parts[-1], run) or location
        return location


@dataclass(eq=False)
class TemplateUse(Node):
    template: Node
    arguments: list[Node]
    _results: dict[tuple[Any, ...], Any] = field(default_factory=dict, init=False)

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        # Inside an instance of a class template, the plain name is that of the instance.
        template = scope.value(f"{self.template.name}<>", run) if isinstance(self.template, Name) else None
        template = template or self.template.evaluate(run, scope)
        if not isinstance(template, Template | Overloads):
            return template
        arguments = [argument.evaluate(run, scope) for argument in self.arguments]
        if isinstance(template, Overloads):
            return Overloads([function.with_template_arguments(arguments) for function in template.functions])
        # A pointer's or an array's type is made anew each time that it is named.
        key = (id(template), *(each.name if isinstance(each, PointerType | ArrayType) else each for each in arguments))
        if key not in self._results:
            self._results[key] = template.make(*arguments)
        return self._results[key]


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
