"""The expressions and statements that are particular to JavaScript."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.javascript.functions import EVENT_LOOP, THIS, SuperMember, call_method
from frustumlab.programs.source.libraries.javascript.arrays import JsArray, items_of
from frustumlab.programs.source.libraries.javascript.event_loop import Thrown
from frustumlab.programs.source.libraries.javascript.objects import JsCallable, JsObject, NativeFunction
from frustumlab.programs.source.libraries.javascript.primitives import (
    NULL,
    NotKnownError,
    is_loosely_equal,
    is_nullish,
    is_strictly_equal,
    known,
    to_text,
)
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.base import Breaking, Continuing, Node, Returning
from frustumlab.programs.source.nodes.expressions import Index, Invoke, Member, Name, Spread, value_and_definition
from frustumlab.programs.source.nodes.statements import Break, Throw
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.text import joined
from frustumlab.programs.source.values import Accessor, Call, Constant, Irrelevant, Location, Value


@dataclass(eq=False)
class AssignedName(Name):
    """Assigning to a name that was never declared makes a global variable."""

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        return scope.find(self.name, run) or run.globals.variables.setdefault(self.name, variable(None))


@dataclass(eq=False)
class DeclaredName(Node):
    """A new variable, as the target of a pattern."""

    name: str

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        scope.variables[self.name] = variable(None)
        return scope.variables[self.name]


@dataclass(eq=False)
class Hoisted(Node):
    """The names that a function or a script declares with `var`."""

    names: list[str]

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        for name in self.names:
            if name not in scope.variables:
                # In a script, `var` leaves a member of the window as it is.
                window = scope.value(THIS, run) if scope is run.globals else None
                scope.variables[name] = variable(window.member(name, run).load() if window else None)


@dataclass(eq=False)
class DefaultValue(Node):
    """A parameter takes its default if it is given undefined, too."""

    name: str
    value: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if scope.value(self.name, run) is None:
            scope.variables[self.name] = variable(self.value.evaluate(run, scope), self.value.where)


@dataclass(eq=False)
class PatternPart(Node):
    key: Node
    target: Node
    default: Node | None = None


@dataclass(eq=False)
class Pattern(Node):
    """A target that takes an array or an object apart."""

    parts: list[PatternPart]
    rest: Node | None
    is_array: bool

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        return Accessor(lambda: None, lambda value, where: self._take_apart(value, where, run, scope))

    def _take_apart(self, whole: Any, where: Where, run: Interpreter, scope: Scope) -> None:
        keys = []
        for part in self.parts:
            key = part.key.evaluate(run, scope)
            keys.append(key)
            location = run.member(whole, key, where) if isinstance(key, str) else run.element(whole, key, where)
            value, value_where = location.load(), where
            if value is None and part.default:
                value, value_where = part.default.evaluate(run, scope), part.default.where
            part.target.locate(run, scope).store(value, value_where)
        if self.rest is None:
            return
        rest = whole
        if isinstance(whole, JsArray) and self.is_array:
            rest = JsArray(whole.values()[keys[-1] + 1 if keys else 0 :])
        elif isinstance(whole, JsObject):
            rest = JsObject({name: whole.get(name) for name in whole.fields if name not in keys})
        self.rest.locate(run, scope).store(rest, where)


@dataclass(eq=False)
class ArrayLiteral(Node):
    elements: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        items = []
        for node in self.elements:
            if not isinstance(node, Spread):
                items.append((value_and_definition(node, run, scope), node.where))
                continue
            try:
                items += items_of(node.array.evaluate(run, scope), Call(run, "...", node.where))
            except NotKnownError as error:
                return error.unknown
        run.allocate(len(items))
        return JsArray([value for value, _ in items], [where for _, where in items])


@dataclass(eq=False)
class Computation(Node):
    """A function of its operands' values, which is unknown if it needs one that is."""

    function: Callable[..., Any]  # takes the interpreter first
    operands: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        values = [operand.evaluate(run, scope) for operand in self.operands]
        try:
            return self.function(run, *values)
        except NotKnownError as error:
            return error.unknown


def template(run: Interpreter, *parts: Any) -> str:
    text = joined([to_text(part) for part in parts])
    run.allocate(len(text))
    return text


def equality(operator: str) -> Callable[..., bool]:
    is_equal = is_strictly_equal if len(operator) == 3 else is_loosely_equal

    def compare(run: Interpreter, left: Any, right: Any) -> bool:
        for side, other in ((left, right), (right, left)):
            if isinstance(known(side), Irrelevant) and not is_nullish(other):
                raise NotKnownError(Unknown(side.name, run.where))
        return is_equal(left, right) == operator.startswith("=")

    return compare


def has_member(run: Interpreter, name: Any, owner: Any) -> bool:
    if not isinstance(known(owner), JsObject):
        raise NotKnownError(Unknown("whether there is such a member", run.where))
    return owner.has(to_text(name)) or known(owner.element(name, run).load()) is not None


def is_instance(run: Interpreter, value: Any, of_class: Any) -> bool:
    if not isinstance(known(of_class), JsObject) or isinstance(known(value), Irrelevant):
        raise NotKnownError(Unknown("the class of a value", run.where))
    prototype = of_class.get("prototype")
    if isinstance(prototype, JsArray):
        return isinstance(value, JsArray) and value.element_type is prototype.element_type
    if isinstance(of_class, NativeFunction) and of_class.makes:
        return isinstance(value, of_class.makes)
    if isinstance(of_class, NativeFunction):
        raise NotKnownError(Unknown("the class of a value", run.where))
    return isinstance(value, JsObject) and any(each is prototype for each in value.lineage())


def keys_of(run: Interpreter, owner: Any) -> JsArray:
    return JsArray(owner.keys() if isinstance(known(owner), JsObject) else [])


def delete_member(run: Interpreter, owner: Any, name: Any) -> bool:
    if isinstance(owner, JsArray):
        owner.element(name, run).store(None, run.where)
    elif isinstance(owner, JsObject):
        owner.fields.pop(to_text(name), None)
    return True


def awaited(run: Interpreter, value: Any) -> Any:
    return run.globals.value(EVENT_LOOP, run).wait_for(value, run.where)


@dataclass(eq=False)
class TypeOf(Node):
    operand: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = self.operand.evaluate(run, scope)
        if isinstance(value, Unknown):
            is_undeclared = isinstance(self.operand, Name) and not scope.find(self.operand.name, run)
            return "undefined" if is_undeclared else value
        kinds = {bool: "boolean", int: "number", float: "number", str: "string", JsCallable: "function"}
        otherwise = "undefined" if value is None else "object"
        return next((name for kind, name in kinds.items() if isinstance(value, kind)), otherwise)


@dataclass(eq=False)
class Coalesce(Node):
    left: Node
    right: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = self.left.evaluate(run, scope)
        return self.right.evaluate(run, scope) if is_nullish(value) else value


class _ChainEnded(Exception):
    """The value before a `?.` is null or undefined."""


@dataclass(eq=False)
class OptionalLink(Node):
    """The value before a `?.`."""

    value: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        return _unless_nullish(self.value.evaluate(run, scope))


@dataclass(eq=False)
class OptionalChain(Node):
    chain: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        try:
            return self.chain.evaluate(run, scope)
        except _ChainEnded:
            return None


def _unless_nullish(value: Any) -> Any:
    if is_nullish(value):
        raise _ChainEnded
    return value


@dataclass(eq=False)
class MethodCall(Invoke):
    """A call whose `this` is what comes before the last dot or brackets."""

    is_optional: bool = False

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        node, this = self.function, None
        if isinstance(node, SuperMember):
            this, location = node.owner.evaluate(run, scope), node.locate(run, scope)
        elif isinstance(node, Member):
            this = node.owner.evaluate(run, scope)
            location = run.member(this, node.name, node.where)
        elif isinstance(node, Index):
            this = node.array.evaluate(run, scope)
            location = run.element(this, node.index.evaluate(run, scope), node.where)
        else:
            location = Constant(node.evaluate(run, scope))
        function = _unless_nullish(location.load()) if self.is_optional else location.load()
        if function is NULL or (isinstance(function, Value) and isinstance(this, Unknown)):
            raise NotUnderstoodError(f"calling {self.name}")
        return call_method(function, this, self, run, scope)


@dataclass(eq=False)
class ThrowValue(Throw):
    value: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        raise Thrown(self.value.evaluate(run, scope), self.where)


@dataclass(eq=False)
class Try(Node):
    body: Node
    caught: Node | None
    handler: Node | None
    finalizer: Node | None

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        try:
            self._try(run, scope)
        except (Thrown, Returning, Breaking, Continuing, _Jumping):
            if self.finalizer:
                self.finalizer.execute(run, scope)
            raise
        if self.finalizer:
            self.finalizer.execute(run, scope)

    def _try(self, run: Interpreter, scope: Scope) -> None:
        try:
            self.body.execute(run, scope)
        except Thrown as thrown:
            if self.handler is None:
                raise
            inner = Scope(scope)
            if self.caught:
                self.caught.locate(run, inner).store(thrown.value, thrown.where)
            self.handler.execute(run, inner)


class _Jumping(Exception):
    """A break or a continue on its way to its label."""


@dataclass(eq=False)
class Jump(Break):
    label: str

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        raise _Jumping(self.label)


@dataclass(eq=False)
class Labelled(Node):
    """What a jump to this label leaves: the statement for a break, and the loop's body for a continue."""

    label: str
    body: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        try:
            self.body.execute(run, scope)
        except _Jumping as jumping:
            if jumping.args[0] != self.label:
                raise
