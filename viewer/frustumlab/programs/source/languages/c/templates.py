"""The program's own templates. Specialisations and packs are not followed."""

from dataclasses import dataclass, field, replace
from typing import Any

from frustumlab.programs.origins import Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.c.declaration_nodes import (
    DeclareVariable,
    DefineAlias,
    DefineFunction,
    DefineStruct,
)
from frustumlab.programs.source.languages.c.type_nodes import AUTO, AutoType, ParameterType, PointerTo, TemplateUse
from frustumlab.programs.source.libraries.cpp_containers import StdVector, Template
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import EXACT, NO_MATCH, Place
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Name
from frustumlab.programs.source.nodes.functions import Function, FunctionDefinition
from frustumlab.programs.source.pointers import Pointer, decayed
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.structs import StructType
from frustumlab.programs.source.values import Call, Constant, Location

Parameters = dict[str, Node | None]  # each one's default
_ARGUMENTS = "template arguments"  # the name under which an instance's scope holds them


def _scope_with(parameters: Parameters, given: dict[str, Any], run: Interpreter, outer: Scope) -> Scope:
    """A parameter that has no value yet takes any."""
    scope = Scope(outer)
    for name, default in parameters.items():
        if name in given:
            scope.variables[name] = Constant(given[name])
        else:
            scope.variables[name] = Constant(default.evaluate(run, scope) if default else AUTO)
    return scope


@dataclass(eq=False)
class TemplateFunction(Function):
    parameters: Parameters = field(default_factory=dict)
    given: tuple[Any, ...] = ()  # in angle brackets

    def with_template_arguments(self, arguments: list[Any]) -> Function:
        return replace(self, given=tuple(arguments))

    def match(self, call: Call) -> int:
        return Function(self.definition, _scope_with(self.parameters, {}, call.run, self.scope)).match(call)

    def call_for_location(self, call: Call) -> Location:
        known = dict(zip(self.parameters, self.given, strict=False))
        for parameter, value in zip(self.definition.parameters, call.arguments, strict=False):
            known = _deduced(parameter.type, value, call) | known
        scope = _scope_with(self.parameters, known, call.run, self.scope)
        return Function(self.definition, scope, self.this).call_for_location(call)


def _deduced(declared: Node | None, value: Any, call: Call) -> dict[str, Any]:
    """The types and numbers that the names in a parameter's type stand for, given its argument."""
    if isinstance(declared, ParameterType):
        return _deduced(declared.declared, value, call)
    if isinstance(declared, Name):
        return {declared.name: AUTO.new_variable(value, call.where, call.run).type}
    if isinstance(declared, PointerTo) and isinstance(declared.target, Name):
        pointer = decayed(value)
        return {declared.target.name: pointer.type} if isinstance(pointer, Pointer) else {}
    if not isinstance(declared, TemplateUse):
        return {}
    arguments = [value.element_type] if isinstance(value, StdVector) else []
    if isinstance(value, Place) and isinstance(value.type, StructType):
        arguments = value.type.scope.value(_ARGUMENTS, call.run) or []
    return {
        node.name: each for node, each in zip(declared.arguments, arguments, strict=False) if isinstance(node, Name)
    }


@dataclass(eq=False)
class TemplateFunctionDefinition(FunctionDefinition):
    template_parameters: Parameters = field(default_factory=dict)

    def evaluate(self, run: Interpreter, scope: Scope) -> Function:
        return TemplateFunction(self, scope, parameters=self.template_parameters)


class _AnyInstance(AutoType):
    """Such as `Vector<T>`, before T is known."""

    def match(self, value: Any) -> int:
        return EXACT if isinstance(value, Place) and value.type.name == self.name else NO_MATCH


class _Instances:
    def __init__(self, definition: "DefineTemplate", run: Interpreter, scope: Scope) -> None:
        self._definition, self._run, self._scope = definition, run, scope
        self._made: dict[tuple[Any, ...], Scope] = {}
        self._methods: list[DefineFunction] = []  # that are defined outside the class

    def make(self, *given: Any) -> Any:
        run, parameters, body = self._run, self._definition.parameters, self._definition.body
        scope = _scope_with(parameters, dict(zip(parameters, given, strict=False)), run, self._scope)
        arguments = tuple(location.load() for location in scope.variables.values())
        if AUTO in arguments:
            return _AnyInstance(body.name)
        if arguments not in self._made:
            run.step(body.where)
            self._made[arguments] = scope
            scope.variables[_ARGUMENTS] = Constant(arguments)
            scope.variables[f"{body.name}<>"] = Constant(ClassTemplate(self.make, self))
            _unused_copy(body).evaluate(run, scope)
            for method in self._methods:
                method.evaluate(run, scope)
        return self._made[arguments].variables[body.name].load()

    def add_method(self, method: DefineFunction, names: list[str]) -> None:
        if names != list(self._definition.parameters):
            raise NotUnderstoodError("a method that names its class's template parameters differently")
        self._methods.append(method)
        for scope in self._made.values():
            method.evaluate(self._run, scope)


@dataclass(frozen=True)
class ClassTemplate(Template):
    instances: _Instances


def _unused_copy(node: Any) -> Any:
    """Without the types and static variables that it has made."""
    if isinstance(node, DefineStruct):
        return replace(node, members=[_unused_copy(member) for member in node.members])
    return replace(node) if isinstance(node, DeclareVariable | DefineAlias) else node


@dataclass(eq=False)
class DefineTemplate(Node):
    parameters: Parameters
    body: DefineStruct | DefineAlias

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        instances = _Instances(self, run, scope)
        scope.variables[self.body.name] = Constant(ClassTemplate(instances.make, instances))


@dataclass(eq=False)
class DefineTemplateMethod(Node):
    """Outside its class. Either the class or the method is the template."""

    parameters: Parameters
    method: DefineFunction

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        owner = scope.value(self.method.owners[-1], run)
        if isinstance(owner, ClassTemplate):
            owner.instances.add_method(self.method, list(self.parameters))
        else:
            _as_template(self.method, self.parameters).evaluate(run, scope)


def _as_template(function: DefineFunction, parameters: Parameters) -> DefineFunction:
    definition = TemplateFunctionDefinition(**vars(function.definition), template_parameters=parameters)
    return replace(function, definition=definition)


def templated(node: Node, parameters: Parameters, where: Where) -> Node:
    """A declaration that has `template <...>` before it."""
    if isinstance(node, DefineFunction):
        return DefineTemplateMethod(where, parameters, node) if node.owners else _as_template(node, parameters)
    return DefineTemplate(where, parameters, node) if isinstance(node, DefineStruct | DefineAlias) else node
