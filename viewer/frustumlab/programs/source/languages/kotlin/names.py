"""What a name means in Kotlin: a variable, a member of a receiver, an extension, or a property of Java's."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.java.classes import JavaClass
from frustumlab.programs.source.libraries.jvm.objects import JavaArray, MethodBody, call_method, counted
from frustumlab.programs.source.libraries.jvm.util import JavaList, JavaMap
from frustumlab.programs.source.libraries.kotlin.extensions import EXTENSIONS, PROPERTIES, SCOPE_FUNCTIONS
from frustumlab.programs.source.libraries.kotlin.values import Lambda, own_member
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Index, Member, Name
from frustumlab.programs.source.nodes.functions import Function, Overloads
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Accessor, Builtin, Call, Constant, Irrelevant, Location, Value


@dataclass(frozen=True)
class Receiver(Value):
    """What `this` is in a lambda or an extension, as a scope sees it."""

    value: Any

    def member(self, name: str, run: Interpreter) -> Location | None:
        return own_member(self.value, name, run)


@dataclass(eq=False)
class KotlinName(Name):
    """A name. That of a function ends in "()", and may also mean a class or a variable that holds a lambda."""

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        name = self.name
        if location := scope.find(name, run):
            if name.endswith("()") and _extensions_in(location.load()) and (this := scope.find("this", run)):
                return Constant(_with_receiver(location.load(), this.load(), self.where))
            return location
        held = scope.value(name.removesuffix("()"), run)
        if isinstance(held, JavaClass | Lambda):
            return Constant(held)
        if location := _java_property(scope, name, self.where, run):
            return location
        this = scope.value("this", run)
        for spelling in (name, name.removesuffix("()")):
            if (value := run.language.library_value(spelling)) is not None:
                return Constant(value)
        if isinstance(this, Irrelevant):
            return this.member(name, run)
        is_known = this is not None and not isinstance(this, Unknown)
        return (_standard_member(this, name, run) if is_known else None) or run.undeclared(name, self.where)


@dataclass(eq=False)
class KotlinMember(Member):
    is_safe: bool = False  # as `?.` is

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        if isinstance(self.owner, Name) and self.owner.name == "this" and not scope.find("this", run):
            return KotlinName(self.where, self.name).locate(run, run.globals)  # a fragment without its class
        owner = self.owner.evaluate(run, scope)
        if owner is None and self.is_safe:
            return Accessor(lambda: None, lambda value, where: None)
        return member_of(owner, self.name, self.where, run, scope)


@dataclass(eq=False)
class KotlinIndex(Index):
    """On anything but an array, brackets call `get` and `set`."""

    later_indices: list[Node]

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        owner, index = self.array.evaluate(run, scope), self.index.evaluate(run, scope)
        if not own_member(owner, "get()", run) and not self.later_indices:
            return run.element(owner, index, self.where)
        indices = [index, *(each.evaluate(run, scope) for each in self.later_indices)]
        setter = "set" if own_member(owner, "set()", run) or isinstance(owner, JavaList) else "put"
        return Accessor(
            lambda: call_method(owner, "get", self.where, run, *indices),
            lambda value, where: call_method(owner, setter, self.where, run, *indices, value),
        )


def member_of(owner: Any, name: str, where: Where, run: Interpreter, scope: Scope) -> Location:
    if location := own_member(owner, name, run):
        return location
    if name.endswith("()") and (extensions := _extensions_in(scope.value(name, run))):
        return Constant(_with_receiver(Overloads(extensions), owner, where))
    held = own_member(owner, name.removesuffix("()"), run)
    if held and isinstance(held.load(), JavaClass | Lambda):
        return held
    return (
        _standard_member(owner, name, run)
        or _java_property(Scope(implicit=Receiver(owner)), name, where, run)
        or run.member(owner, name, where)
    )


def _extensions_in(value: Any) -> list[Function]:
    functions = value.functions if isinstance(value, Overloads) else [value]
    return [
        function
        for function in functions
        if isinstance(function, Function) and [each.name for each in function.definition.parameters[:1]] == ["this"]
    ]


def _with_receiver(function: Value, this: Any, where: Where) -> Builtin:
    return Builtin(
        lambda call: function.call(replace(call, arguments=[this, *call.arguments], wheres=[where, *call.wheres]))
    )


def _standard_member(this: Any, name: str, run: Interpreter) -> Location | None:
    bare_name = name.removesuffix("()")
    if name != bare_name and bare_name in SCOPE_FUNCTIONS:
        return Constant(Builtin(partial(SCOPE_FUNCTIONS[bare_name], this)))
    if isinstance(this, Irrelevant):
        return None
    if name != bare_name and bare_name in EXTENSIONS:
        return Constant(Builtin(partial(_call_extension, EXTENSIONS[bare_name], this)))
    if name == "size" and isinstance(this, JavaMap):
        return Constant(call_method(this, name, run.where, run))
    if name in PROPERTIES and isinstance(this, JavaArray | JavaList | str | int | float):
        return Constant(PROPERTIES[name](this))
    return None


def _call_extension(extension: MethodBody, this: Any, call: Call) -> Any:
    if isinstance(this, Unknown) and not any(isinstance(argument, Value) for argument in call.arguments):
        return this
    try:
        return counted(extension(this, call), call.run)
    except FAILURES:
        if isinstance(this, Value):
            this.forget(Unknown(f"the result of {call.name}()", call.where))
        raise


def _java_property(scope: Scope, name: str, where: Where, run: Interpreter) -> Location | None:
    """As `renderMode` stands for getRenderMode() and setRenderMode()."""
    if not name.isidentifier() or not name[0].islower():
        return None
    getter, setter = (scope.value(f"{verb}{name[0].upper()}{name[1:]}()", run) for verb in ("get", "set"))
    if not any(isinstance(method, Value) for method in (getter, setter)):
        return None
    return Accessor(
        lambda: run.call_back(getter, where) if getter else Unknown(name, where),
        lambda value, value_where: run.call(setter, Call(run, name, where, [value], [value_where])),
    )
