"""The expressions and declarations that C# has and Java does not."""

import re
from dataclasses import dataclass, replace
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.classes import Instance
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.csharp.types import StructDefinition
from frustumlab.programs.source.languages.java.classes import JavaClass, JavaObject, Method
from frustumlab.programs.source.languages.java.nodes import DeclareTyped, NewArray
from frustumlab.programs.source.libraries.jvm.objects import JavaArray
from frustumlab.programs.source.memory import Type
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Invoke, Member, Name, make_call
from frustumlab.programs.source.nodes.functions import FunctionDefinition, Overloads
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Accessor, Builtin, Call, Constant, Location

_HOLDS_CONSTANTS = re.compile(r"Buffer|(?i:constants)|Matrices|Uniforms|Per[A-Z]|Data$|Transforms")


@dataclass(eq=False)
class Length(Member):
    def locate(self, run: Interpreter, scope: Scope) -> Location:
        owner = self.owner.evaluate(run, scope)
        return Constant(owner.length) if isinstance(owner, JavaArray) else run.member(owner, self.name, self.where)


@dataclass(eq=False)
class NewVariable(Node):
    """As in `out int status`."""

    name: str
    type: Type

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        scope.variables[self.name] = self.type.new_variable(self.type.zero(), self.where, run)
        return scope.variables[self.name]


@dataclass(eq=False)
class InvokeWithOutput(Invoke):
    """A call whose last argument has `out`. A library's function is called without it, and its result is stored.

    It is taken to succeed, as an inversion says that it has.
    """

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        function = self.function.evaluate(run, scope)
        call = make_call(self.name, self.where, self.arguments, run, scope)
        if isinstance(function, Overloads):
            return run.call(function, call)
        if not isinstance(function, Builtin):
            call.locations[-1].store(Unknown(f"what {self.name}() may have written", self.where), self.where)
            return run.call(function, call)
        result = run.call(function, replace(call, arguments=call.arguments[:-1], wheres=call.wheres[:-1]))
        call.locations[-1].store(result, self.where)
        return True


@dataclass(eq=False)
class NewObject(Invoke):
    """A struct for a constant buffer is often not shown. It has whichever fields it is given."""

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        if self.arguments or not _HOLDS_CONSTANTS.search(self.name):
            return super().evaluate(run, scope)
        is_unknown = isinstance(self.function.evaluate(run, scope), Unknown)
        return _OpenStruct() if is_unknown else super().evaluate(run, scope)


@dataclass(eq=False)
class DeclareLocal(DeclareTyped):
    """A struct needs no `new` before its fields are set."""

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        super().evaluate(run, scope)
        of_class = None if self.value or scope is run.globals else Name(self.where, self.type.name).evaluate(run, scope)
        if isinstance(of_class, JavaClass) and isinstance(of_class.definition, StructDefinition):
            scope.variables[self.name].store(JavaObject(of_class), self.where)
        elif isinstance(of_class, Unknown) and _HOLDS_CONSTANTS.search(self.type.name):
            scope.variables[self.name].store(_OpenStruct(), self.where)


class _OpenStruct(Instance):
    def member(self, name: str, run: Interpreter) -> Location:
        return self.fields.get(name) or self.new_field(name, Unknown(f"the member {name}", run.where))


@dataclass(eq=False)
class Initialised(Node):
    """As in `new Camera { Fov = 45 }`."""

    construction: Node
    members: dict[str, Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        made = self.construction.evaluate(run, scope)
        for name, value in self.members.items():
            run.member(made, name, value.where).store(value.evaluate(run, scope), value.where)
        return made


@dataclass(eq=False)
class NewStructArray(NewArray):
    """Each element is a struct of its own."""

    def evaluate(self, run: Interpreter, scope: Scope) -> JavaArray | Unknown:
        array = super().evaluate(run, scope)
        if isinstance(array, Unknown):
            return array
        run.allocate(16 * array.length)
        return JavaArray(array.block.slots, element_type=array.element_type)


@dataclass(eq=False)
class SetElsewhere(Node):
    """The value of a field that nothing in the text sets."""

    name: str

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        return run.undeclared(self.name, self.where).load()


@dataclass(eq=False)
class DeclareProperty(Node):
    name: str
    accessors: dict[str, FunctionDefinition]  # by "get" and "set"

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        def access(kind: str, where: Where, *values: Any) -> Any:
            method = Method(self.accessors[kind], scope) if kind in self.accessors else None
            return run.call(method, Call(run, self.name, where, list(values)))

        location = Accessor(lambda: access("get", self.where), lambda value, where: access("set", where, value))
        scope.variables[self.name] = location
        if isinstance(scope.implicit, JavaObject):
            scope.implicit.fields[self.name] = location
