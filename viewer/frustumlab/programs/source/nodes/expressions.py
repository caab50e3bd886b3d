"""Expressions."""

from dataclasses import dataclass, field
from typing import Any

from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import Place
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Call, Constant, Location, Value

_NUMBERS = (int, float)


@dataclass(eq=False)
class Literal(Node):
    value: Any

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        return self.value


@dataclass(eq=False)
class Unreadable(Node):
    """Text with a syntax error, or a construct that is not followed."""

    reason: str = "it has a syntax error"

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        run.leave_unchecked(f"This was not read: {self.reason}.", self.where)
        return Unknown("something that was not read", self.where)


@dataclass(eq=False)
class Name(Node):
    """The program's own name wins over a library's."""

    name: str

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        if location := scope.find(self.name, run):
            return location
        value = run.language.library_value(self.name)
        return run.undeclared(self.name, self.where) if value is None else Constant(value)


@dataclass(eq=False)
class Member(Node):
    owner: Node
    name: str

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        return run.member(self.owner.evaluate(run, scope), self.name, self.where)


@dataclass(eq=False)
class Index(Node):
    array: Node
    index: Node

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        return run.element(self.array.evaluate(run, scope), self.index.evaluate(run, scope), self.where)


@dataclass(eq=False)
class Unary(Node):
    operator: str  # "!" in every language
    operand: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = self.operand.evaluate(run, scope)
        if self.operator != "!":
            return run.operate(self.operator, [value], [self.operand.where], self.where)
        truth = run.truth(value)
        return truth if isinstance(truth, Unknown) else not truth


@dataclass(eq=False)
class Binary(Node):
    operator: str
    left: Node
    right: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        left, right = self.left.evaluate(run, scope), self.right.evaluate(run, scope)
        if type(left) in _NUMBERS and type(right) in _NUMBERS and right:  # most of the time, and cannot fail
            return run.language.number_operators[self.operator](left, right)
        return run.operate(self.operator, [left, right], [self.left.where, self.right.where], self.where)


@dataclass(eq=False)
class Logical(Node):
    is_and: bool
    left: Node
    right: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = self.left.evaluate(run, scope)
        truth = run.truth(value)
        if isinstance(truth, Unknown):
            right_truth = run.truth(self.right.evaluate(run, scope))
            is_decided_by_right = right_truth is (not self.is_and) and not run.language.logic_gives_operand
            return right_truth if is_decided_by_right else truth
        if truth == self.is_and:
            value = self.right.evaluate(run, scope)
        return value if run.language.logic_gives_operand else run.truth(value)


@dataclass(eq=False)
class Conditional(Node):
    condition: Node
    then: Node
    otherwise: Node

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        truth = run.truth(self.condition.evaluate(run, scope))
        if not isinstance(truth, Unknown):
            chosen = self.then if truth else self.otherwise
            return chosen.locate(run, scope)
        if any(isinstance(node, Invoke | Assign | Increment) for node in [*self.then.walk(), *self.otherwise.walk()]):
            run.leave_unchecked(f"Neither side of this choice was followed, as {truth.what} is not known.", self.where)
        return Constant(truth)


@dataclass(eq=False)
class Assign(Node):
    target: Node
    value: Node
    operator: str = ""  # "+" for "+="

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = value_and_definition(self.value, run, scope)
        location = self.target.locate(run, scope)
        if not self.operator:
            if isinstance(location, Place) and location.type.is_aggregate:
                location.type.initialise(location, value, Call(run, "=", self.where, [value], [self.value.where]))
            else:
                location.store(value, self.value.where)
            return location.load()
        current = location.load()
        operands, wheres = [current, value], [self.target.where, self.value.where]
        if isinstance(current, Value):
            in_place = Call(run, f"{self.operator}=", self.where, operands, wheres)
            if current.operate(in_place.name, in_place) is not NotImplemented:
                return current
        location.store(run.operate(self.operator, operands, wheres, self.where), self.where)
        return location.load()


@dataclass(eq=False)
class Increment(Node):
    target: Node
    step: int
    is_prefix: bool

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        location = self.target.locate(run, scope)
        before = location.load()
        location.store(run.operate("+", [before, self.step], [], self.where), self.where)
        return location.load() if self.is_prefix else before


@dataclass(eq=False)
class Series(Node):
    """Expressions with commas between them, or declarations in one statement. Its value is the last one's."""

    parts: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = None
        for part in self.parts:
            value = part.evaluate(run, scope)
        return value


@dataclass(eq=False)
class Spread(Node):
    """An array whose elements each count as an argument or an element."""

    array: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> list[Any]:
        return self.values_of(self.array.evaluate(run, scope), run)

    def values_of(self, array: Any, run: Interpreter) -> list[Any]:
        if not isinstance(array, Value):
            raise NotUnderstoodError("spreading a value that is not known")
        return [location.load() for location in array.elements(run)]


@dataclass(eq=False)
class Invoke(Node):
    function: Node
    name: str  # as it is written, for messages
    arguments: list[Node]
    keywords: dict[str, Node] = field(default_factory=dict)
    is_new: bool = False

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        function = self.function.evaluate(run, scope)
        call = make_call(self.name, self.where, self.arguments, run, scope)
        for keyword, node in self.keywords.items():
            call.keywords[keyword] = Argument(value_and_definition(node, run, scope), node.where)
        return run.call(function, call, is_new=self.is_new)


def make_call(name: str, where: Where, arguments: list[Node], run: Interpreter, scope: Scope) -> Call:
    """Evaluates arguments, or the elements of an array as it is written."""
    locations = []
    call = Call(run, name, where)
    for node in arguments:
        if isinstance(node, Spread):
            array = node.array.evaluate(run, scope)
            values = node.values_of(array, run)
            call.arguments += values
            call.wheres += _places_of_elements(array, values, Where(node.where.file, node.where.line))
            continue
        location = node.locate(run, scope)
        _note_definition(node, location, run)
        locations.append(location)
        call.arguments.append(location.load())
        call.wheres.append(node.where)
    if run.language.passes_references:
        call.locations = locations
    return call


def _places_of_elements(array: Any, values: list[Any], line: Where) -> list[Where]:
    """The texts that gave an array its numbers; `line` for those that are not known."""
    wheres = array.block.wheres if isinstance(array, Array) else {}
    return [wheres.get(index) or line for index in range(len(values))]


def value_and_definition(node: Node, run: Interpreter, scope: Scope) -> Any:
    """A node's value. If it names a variable, the run also learns which text gave the variable that value."""
    if not isinstance(node, Name | Member):
        return node.evaluate(run, scope)
    location = node.locate(run, scope)
    _note_definition(node, location, run)
    return location.load()


def _note_definition(node: Node, location: Location, run: Interpreter) -> None:
    if isinstance(location, Place) and not location.type.is_aggregate:
        definition = location.block.wheres.get(location.offset)
        if definition and definition != node.where:
            run.definitions[node.where] = definition
