"""Functions and classes, with `this`, `new` and `super`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript.arrays import FLOAT32_ELEMENT, JsArray
from frustumlab.programs.source.libraries.javascript.event_loop import EventLoop
from frustumlab.programs.source.libraries.javascript.objects import JsCallable, JsObject, Property, call_with
from frustumlab.programs.source.libraries.javascript.primitives import to_text
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Invoke, Member, make_call, value_and_definition
from frustumlab.programs.source.nodes.functions import Function, FunctionDefinition, Parameter
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Call, Constant, Location, Value

# Variables that the program cannot name.
THIS = "<this>"
EVENT_LOOP = "<event loop>"
_HOME = "<home>"  # the object that a method was defined on
_CONSTRUCTING = "<constructing>"  # the class whose constructor runs, and the class after `new`


class _Body(Function):
    def missing_argument(self, parameter: Parameter) -> None:
        return None

    def rest_arguments(self, values: list[Any]) -> Value:
        return JsArray(values)

    def sample_array(self, numbers: Sequence[float]) -> Value:
        return JsArray(numbers, element_type=FLOAT32_ELEMENT)


@dataclass(eq=False)
class FunctionExpression(FunctionDefinition):
    is_arrow: bool = False
    is_async: bool = False
    names_itself: bool = False

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        function = JsFunction(self, Scope(scope) if self.names_itself else scope)
        if self.names_itself:
            function.scope.variables[self.name] = variable(function)
        return function


class JsFunction(JsCallable):
    def __init__(self, definition: FunctionExpression, scope: Scope) -> None:
        super().__init__()
        self.definition = definition
        self.scope = scope

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if name == "prototype":
            self.put(name, JsObject())
            return self.fields[name]
        return super().library_member(name, run)

    def call(self, call: Call) -> Any:
        return self.call_on(None, call)

    def call_on(self, this: Any, call: Call) -> Any:
        result = self.body_for(this, call).call(call)
        loop: EventLoop = call.run.globals.value(EVENT_LOOP, call.run)
        return loop.resolved(result) if self.definition.is_async else result

    def body_for(self, this: Any, call: Call | None = None) -> Function:
        """It as the shared evaluator calls it."""
        if self.definition.is_arrow:
            return _Body(self.definition, self.scope)
        variables: dict[str, Location] = {THIS: variable(this)}
        if call:
            variables["arguments"] = _Arguments(call.arguments)
        return _Body(self.definition, Scope(self.scope, variables), this)

    def construct(self, call: Call) -> Any:
        return self.build(self, call)

    def build(self, wanted: JsObject, call: Call) -> Any:
        """A new object, whose prototype is that of the class after `new`."""
        this = JsObject(prototype=_prototype_of(wanted, call.run))
        result = self.body_for(this, call).call(call)
        return result if isinstance(result, JsObject) else this


@dataclass(slots=True)
class _Arguments:
    """`arguments`, which is made only if it is read."""

    values: list[Any]

    def load(self) -> Any:
        return JsArray(self.values)

    def store(self, value: Any, where: object) -> None:
        raise NotUnderstoodError("an assignment to arguments")


@dataclass(eq=False)
class Entry(Node):
    """One member of a class or of an object in braces. Without a key, its value is spread, or only run."""

    key: Node | None
    value: Node
    kind: str = "field"  # or "method", "get" or "set"
    is_static: bool = False

    def add_to(self, owner: JsObject, run: Interpreter, scope: Scope) -> None:
        if self.kind != "field":
            scope = Scope(scope, {_HOME: Constant(owner)})
        value = value_and_definition(self.value, run, scope)
        if self.key is None:
            if isinstance(value, Unknown):
                owner.unknown = value
            elif isinstance(value, JsObject):
                for name in value.keys():  # noqa: SIM118
                    owner.put(name, value.element(name, run).load(), self.where)
            return
        name = to_text(self.key.evaluate(run, scope))
        if self.kind == "get":
            owner.properties.setdefault(name, Property()).getter = value
        elif self.kind == "set":
            owner.properties.setdefault(name, Property()).setter = value
        else:
            owner.put(name, value, self.value.where)


@dataclass(eq=False)
class ObjectLiteral(Node):
    entries: list[Entry]

    def evaluate(self, run: Interpreter, scope: Scope) -> JsObject:
        result = JsObject()
        for entry in self.entries:
            entry.add_to(result, run, scope)
        return result


@dataclass(eq=False)
class ClassExpression(Node):
    name: str
    base: Node | None
    entries: list[Entry] = field(default_factory=list)

    def evaluate(self, run: Interpreter, scope: Scope) -> "JsClass":
        base = self.base.evaluate(run, scope) if self.base else None
        result = JsClass(self, Scope(scope), base)
        result.scope.variables |= {self.name: variable(result), THIS: variable(result)}
        methods = JsObject(prototype=_prototype_of(base, run))
        result.put("prototype", methods)
        for entry in sorted(self.entries, key=lambda entry: entry.kind == "field"):
            if entry.is_static:
                entry.add_to(result, run, result.scope)
            elif entry.kind != "field":
                entry.add_to(methods, run, result.scope)
        result.constructor = methods.get("constructor")
        methods.put("constructor", result)
        return result


class JsClass(JsCallable):
    def __init__(self, definition: ClassExpression, scope: Scope, base: Any) -> None:
        super().__init__({"name": definition.name}, base if isinstance(base, JsClass | JsFunction) else None)
        self.definition = definition
        self.scope = scope
        self.base = base
        self.constructor: JsFunction | None = None

    def construct(self, call: Call) -> Any:
        return self.build(self, call)

    def build(self, wanted: JsObject, call: Call) -> Any:
        if self.constructor is None:
            return self.start_object(wanted, call)
        body = self.constructor.body_for(self.start_object(wanted, call) if self.base is None else None, call)
        body.scope.variables[_CONSTRUCTING] = Constant((self, wanted))
        result = body.call(call)
        return result if isinstance(result, JsObject) else body.scope.value(THIS, call.run)

    def start_object(self, wanted: JsObject, call: Call) -> JsObject:
        """What the base class makes, with this class's fields."""
        run = call.run
        if isinstance(self.base, JsClass | JsFunction):
            this = self.base.build(wanted, call)
        else:
            this = JsObject() if self.base is None else run.call(self.base, call, is_new=True)
            if not isinstance(this, JsObject):
                this = JsObject()
                this.unknown = Unknown(f"what {self.definition.name} inherits", self.definition.where)
            this.prototype = _prototype_of(wanted, run)
        if not isinstance(this, JsObject):
            raise NotUnderstoodError("a constructor that does not call super()")
        self.add_fields_to(this, run)
        return this

    def add_fields_to(self, this: JsObject, run: Interpreter) -> None:
        for entry in self.definition.entries:
            if entry.kind == "field" and not entry.is_static:
                entry.add_to(this, run, Scope(self.scope, {THIS: variable(this)}))


@dataclass(eq=False)
class This(Node):
    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        return scope.value(THIS, run)


@dataclass(eq=False)
class SuperMember(Member):
    def locate(self, run: Interpreter, scope: Scope) -> Location:
        this: JsObject = scope.value(THIS, run)
        return this.inherited(self.name, scope.value(_HOME, run).prototype, run)


@dataclass(eq=False)
class SuperCall(Invoke):
    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        current, wanted = scope.value(_CONSTRUCTING, run)
        this = current.start_object(wanted, make_call(current.definition.name, self.where, self.arguments, run, scope))
        if location := scope.find(THIS, run):
            location.store(this, self.where)


def call_method(function: Any, this: Any, node: Invoke, run: Interpreter, scope: Scope) -> Any:
    call = make_call(node.name, node.where, node.arguments, run, scope)
    return call_with(function, this, call) if isinstance(function, JsFunction) else run.call(function, call)


def _prototype_of(constructor: Any, run: Interpreter) -> JsObject | None:
    prototype = constructor.member("prototype", run).load() if isinstance(constructor, JsClass | JsFunction) else None
    return prototype if isinstance(prototype, JsObject) else None
