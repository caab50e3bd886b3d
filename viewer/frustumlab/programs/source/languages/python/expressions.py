"""The expressions that are particular to Python."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.python.targets import bind
from frustumlab.programs.source.libraries.python.containers import Dict, List, Set, Slice, Tuple
from frustumlab.programs.source.libraries.python.functions import YIELD
from frustumlab.programs.source.libraries.python.objects import (
    NotKnownError,
    PythonObject,
    ValueIterator,
    iterate,
    known,
    or_unknown,
)
from frustumlab.programs.source.libraries.python.strings import concatenated, text_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Invoke, Spread, make_call, value_and_definition
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Irrelevant


@dataclass(eq=False)
class Starred(Spread):
    def values_of(self, array: Any, run: Interpreter) -> list[Any]:
        return list(iterate(array, run))


@dataclass(eq=False)
class Display(Node):
    """A list, a tuple or a set, written out."""

    kind: str
    items: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        call = or_unknown(make_call, self.kind, self.where, self.items, run, scope)
        if isinstance(call, Unknown):
            return call
        run.allocate(len(call.arguments))
        if self.kind == "set":
            return Set([(value, None) for value in call.arguments], run)
        return List(call.arguments, call.wheres) if self.kind == "list" else Tuple(call.arguments, call.wheres)


@dataclass(eq=False)
class DictDisplay(Node):
    entries: list[tuple[Node | None, Node]]  # no key for **other

    def evaluate(self, run: Interpreter, scope: Scope) -> Dict:
        made = Dict([], run)
        for key, value in self.entries:
            if key:
                made.store_item(key.evaluate(run, scope), value_and_definition(value, run, scope), value.where, run)
            else:
                made.entries |= Dict(known(value.evaluate(run, scope)).pairs(), run).entries
        return made


@dataclass(eq=False)
class SliceDisplay(Node):
    parts: list[Node | None]

    def evaluate(self, run: Interpreter, scope: Scope) -> Slice:
        return Slice(*(part.evaluate(run, scope) if part else None for part in self.parts))


@dataclass(eq=False)
class Comprehension(Node):
    """A generator expression is worked out at once, as a list is."""

    kind: str
    item: Node
    clauses: list[tuple[Node | None, Node]]  # a target and what it loops over; or no target, and a condition

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        values: list[Any] = []
        try:
            self._visit(0, run, Scope(scope), values.append)
        except NotKnownError as error:
            if any(isinstance(node, Invoke) for node in self.item.walk()):
                run.leave_unchecked(f"This loop was not followed, as {error.unknown.what} is not known.", self.where)
            return error.unknown
        if self.kind == "dictionary":
            return Dict([pair.values() for pair in values], run)
        if self.kind == "set":
            return Set([(value, None) for value in values], run)
        return List(values, [self.item.where] * len(values)) if self.kind == "list" else ValueIterator(values)

    def _visit(self, index: int, run: Interpreter, scope: Scope, take: Callable[[Any], None]) -> None:
        if index == len(self.clauses):
            take(self.item.evaluate(run, scope))
            return
        target, source = self.clauses[index]
        value = source.evaluate(run, scope)
        if target is None:
            if known(run.truth(value)):
                self._visit(index + 1, run, scope, take)
            return
        for item in iterate(value, run):
            bind(target, item, target.where, run, scope)
            self._visit(index + 1, run, scope, take)


@dataclass(eq=False)
class Comparison(Node):
    """A chain of comparisons, or a test of identity or membership."""

    operands: list[Node]
    operators: list[str]

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        left = self.operands[0].evaluate(run, scope)
        for operator, operand in zip(self.operators, self.operands[1:], strict=True):
            right = operand.evaluate(run, scope)
            truth = run.truth(or_unknown(self._compare, operator, left, right, run))
            if truth is not True:
                return truth
            left = right
        return True

    def _compare(self, operator: str, left: Any, right: Any, run: Interpreter) -> Any:
        if operator in ("is", "is not"):
            is_plain = isinstance(known(left), int | str) and type(left) is type(known(right))
            return (left is known(right) or (is_plain and left == right)) == (operator == "is")
        if operator not in ("in", "not in"):
            return run.operate(operator, [left, right], [], self.where)
        if isinstance(known(right), str):
            is_inside = known(left) in right
        elif isinstance(right, PythonObject):
            is_inside = known(right.contains(known(left), run))
        else:
            return Unknown(right.name if isinstance(right, Irrelevant) else "what this holds", self.where)
        return bool(is_inside) == (operator == "in")


@dataclass(eq=False)
class FormattedText(Node):
    parts: list[tuple[Node, Node | None]]  # each with its format

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        values = [(part.evaluate(run, scope), form.evaluate(run, scope) if form else "") for part, form in self.parts]
        try:
            return concatenated([text_of(value, form) for value, form in values], run)
        except NotKnownError as error:
            return error.unknown
        except (TypeError, ValueError):
            return Unknown("a text in this format", self.where)


@dataclass(eq=False)
class InvokeWithMappings(Invoke):
    """A call with **keywords."""

    mappings: list[Node] = field(default_factory=list)

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        function = self.function.evaluate(run, scope)
        call = make_call(self.name, self.where, self.arguments, run, scope)
        for name, node in self.keywords.items():
            call.keywords[name] = Argument(value_and_definition(node, run, scope), node.where)
        for node in self.mappings:
            mapping = known(node.evaluate(run, scope))
            for name, (_, place) in mapping.entries.items():
                call.keywords[str(name)] = Argument(place.load(), place.block.wheres.get(0, node.where))
        return run.call(function, call)


@dataclass(eq=False)
class Yield(Node):
    value: Node
    is_from: bool

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        take = scope.value(YIELD, run)
        if take is None:
            raise NotUnderstoodError("a yield outside a function")
        value = self.value.evaluate(run, scope)
        for item in iterate(value, run) if self.is_from else [value]:
            run.call_back(take, self.where, item)
