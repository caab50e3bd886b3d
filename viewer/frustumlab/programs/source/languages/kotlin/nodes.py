"""The expressions and statements that only Kotlin has."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.java.classes import MEMBERS, JavaObject, OwnMember
from frustumlab.programs.source.languages.java.nodes import Leaving
from frustumlab.programs.source.languages.kotlin.names import KotlinMember, Receiver
from frustumlab.programs.source.libraries.kotlin.values import FunctionReference, Lambda, items_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import Place, variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Invoke, Literal
from frustumlab.programs.source.nodes.functions import Function, FunctionDefinition
from frustumlab.programs.source.nodes.statements import Compound, Declare, If, Throw
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Accessor, Call, Constant, Location

_RESULT = "<result>"


@dataclass(eq=False)
class Block(Compound):
    """A block, whose value is that of its last statement."""

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        if not self.statements:
            return None
        *others, last = self.statements
        inner = Scope(scope, {_RESULT: Constant(Unknown("the value of this block", self.where))})
        for statement in [*others, Declare(last.where, _RESULT, last)]:
            statement.execute(run, inner)
        return inner.variables[_RESULT].load()


@dataclass(eq=False)
class Choice(If):
    """An `if`, which has a value."""

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        truth = run.truth(self.condition.evaluate(run, scope))
        if isinstance(truth, Unknown):
            If(self.where, Literal(self.condition.where, truth), self.then, self.otherwise).evaluate(run, scope)
            return truth
        branch = self.then if truth else self.otherwise
        return branch.evaluate(run, scope) if branch else None


@dataclass(eq=False)
class Elvis(Node):
    value: Node
    otherwise: Node

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        location = self.value.locate(run, scope)
        return self.otherwise.locate(run, scope) if location.load() is None else location


@dataclass(eq=False)
class NotNull(Node):
    value: Node

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        location = self.value.locate(run, scope)
        if location.load() is None:
            Throw(self.where).evaluate(run, scope)
        return location


@dataclass(eq=False)
class KotlinCall(Invoke):
    """A call of a function or of a class."""

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        function = self.function.evaluate(run, scope)
        if function is None and isinstance(self.function, KotlinMember) and self.function.is_safe:
            return None
        known = Literal(self.function.where, function)
        return Invoke(self.where, known, self.name, self.arguments, self.keywords, is_new=True).evaluate(run, scope)


@dataclass(eq=False)
class Destructure(Node):
    """`val (a, b) = value`."""

    names: list[str]
    value: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        value = self.value.evaluate(run, scope)
        if isinstance(value, JavaObject):
            items = [location.load() for location in value.fields.values()]
        else:
            items = [value] * len(self.names) if isinstance(value, Unknown) else items_of(value, run)
        scope.variables |= {name: variable(items[index]) for index, name in enumerate(self.names)}


@dataclass(eq=False)
class LambdaLiteral(Node):
    """Each binding declares a parameter, from the variable that `argument_name` names."""

    bindings: list[Node]
    body: Block
    label: str  # that a return names to leave it

    @staticmethod
    def argument_name(index: int) -> str:
        return f"<argument {index}>"

    def evaluate(self, run: Interpreter, scope: Scope) -> Lambda:
        return _Closure(self, scope)


class _Closure(Lambda):
    """A plain return passes through it, to the function around it."""

    def __init__(self, literal: LambdaLiteral, scope: Scope) -> None:
        self._literal = literal
        self._scope = scope

    def call(self, call: Call) -> Any:
        return self._run(call, Scope(self._scope))

    def call_on(self, this: Any, call: Call) -> Any:
        names: dict[str, Location] = dict.fromkeys(("this", f"{self._literal.label}.this"), Constant(this))
        return self._run(call, Scope(Scope(self._scope, names, Receiver(this))))

    def _run(self, call: Call, scope: Scope) -> Any:
        literal = self._literal
        for index, value in enumerate(call.arguments):
            scope.variables[literal.argument_name(index) if literal.bindings else "it"] = variable(value)
        for binding in literal.bindings:
            binding.evaluate(call.run, scope)
        try:
            return literal.body.evaluate(call.run, scope)
        except Leaving as leaving:
            if leaving.label != f"return {literal.label}":
                raise
            return leaving.value


@dataclass(eq=False)
class Reference(Node):
    """`::name`."""

    function: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Lambda:
        return FunctionReference(self.function.evaluate(run, scope))


@dataclass(eq=False)
class ExtensionBody(Node):
    """The body of an extension function. Its first parameter is named `this`."""

    name: str
    body: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        parameters = {**scope.variables, f"{self.name}.this": scope.variables["this"]}
        self.body.execute(run, Scope(scope, parameters, Receiver(scope.value("this", run))))


@dataclass(eq=False)
class ParameterProperty(Node):
    """`val` or `var` before a constructor's parameter. From here on, the name means the property."""

    name: str

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        location, parameter = OwnMember(self.where, self.name).locate(run, scope), scope.variables[self.name]
        location.store(parameter.load(), parameter.block.wheres[0] if isinstance(parameter, Place) else self.where)
        scope.variables[self.name] = location


@dataclass(eq=False)
class ComputedProperty(Node):
    """A property with a getter or a setter, or a lazy one. `field` is the variable that it has had so far."""

    name: str
    getter: FunctionDefinition | None
    setter: FunctionDefinition | None
    is_lazy: bool
    is_member: bool  # of an object

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        holder: Scope = scope.value(MEMBERS, run) if self.is_member else scope
        field = holder.variables.get(self.name) or variable(None)
        inner = Scope(scope, {} if self.is_lazy else {"field": field})

        def load() -> Any:
            return run.call_back(Function(self.getter, inner), self.where) if self.getter else field.load()

        def store(value: Any, where: Where) -> None:
            if self.setter:
                run.call(Function(self.setter, inner), Call(run, self.name, where, [value], [where]))
            elif self.is_lazy:
                raise NotUnderstoodError("an assignment to a lazy property")
            else:
                field.store(value, where)

        holder.variables[self.name] = Accessor(cache(load) if self.is_lazy else load, store)
        if isinstance(holder.implicit, JavaObject):
            holder.implicit.fields[self.name] = holder.variables[self.name]
