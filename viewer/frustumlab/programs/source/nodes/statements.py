"""Statements, and what is done when a condition is not known."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import NotUnderstoodError, ProgramEnded
from frustumlab.programs.source.matrix_tracking import note_discarded
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.base import Breaking, Continuing, Node, Returning
from frustumlab.programs.source.nodes.endless import ROUNDS_BETWEEN_LOOKS, LoopWatch
from frustumlab.programs.source.nodes.expressions import (
    Assign,
    Increment,
    Invoke,
    Member,
    Name,
    Unreadable,
    value_and_definition,
)
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Constant, Irrelevant, Location, Value


@dataclass(eq=False)
class Compound(Node):
    statements: list[Node]
    has_own_scope: bool = True

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        inner = Scope(scope) if self.has_own_scope else scope
        for statement in self.statements:
            statement.execute(run, inner)


@dataclass(eq=False)
class ExpressionStatement(Node):
    expression: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        result = self.expression.evaluate(run, scope)
        if isinstance(self.expression, Invoke) and isinstance(result, Value):
            note_discarded(result, self.expression.where, run)


@dataclass(eq=False)
class Declare(Node):
    """A new variable that can hold anything."""

    name: str
    value: Node | None

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if self.value is None:
            scope.variables[self.name] = variable(None)
        else:
            scope.variables[self.name] = variable(value_and_definition(self.value, run, scope), self.value.where)


@dataclass(eq=False)
class Return(Node):
    value: Node | None = None

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if self.value is None:
            raise Returning(Constant(None), self.where)
        raise Returning(self.value.locate(run, scope), self.value.where)


@dataclass(eq=False)
class Break(Node):
    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        raise Breaking


@dataclass(eq=False)
class Continue(Node):
    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        raise Continuing


@dataclass(eq=False)
class Throw(Node):
    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        run.leave_unchecked("The program throws an exception here, and was followed no further.", self.where)
        raise ProgramEnded


@dataclass(eq=False)
class If(Node):
    condition: Node
    then: Node
    otherwise: Node | None = None

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        truth = run.truth(self.condition.evaluate(run, scope))
        if isinstance(truth, Unknown):
            if _skip_if_harmless([self.then, self.otherwise], truth, run, scope):
                return
            is_taken = not _leaves(self.then)
            text = f"This condition is taken to be {str(is_taken).lower()}, as {truth.what} is not known."
            run.assume(text, self.condition.where, "flow")
            truth = is_taken
        branch = self.then if truth else self.otherwise
        if branch:
            branch.execute(run, scope)


@dataclass(eq=False)
class Loop(Node):
    """A while, a do-while or a for, after its first clause."""

    condition: Node | None
    body: Node
    update: Node | None = None
    tests_first: bool = True

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if self.tests_first and not self._goes_on(run, scope, if_unknown=True):
            return
        watch = None
        for round_number in count(1):
            if round_number % ROUNDS_BETWEEN_LOOKS == 0:
                watch = watch or LoopWatch(self.condition, run, scope)
                watch.look()
            frames_before = run.window.frames_ended
            if not _run_body(self.body, run, scope):
                return
            if self.update:
                self.update.evaluate(run, scope)
            if not self._goes_on(run, scope, if_unknown=run.window.frames_ended > frames_before):
                return

    def _goes_on(self, run: Interpreter, scope: Scope, if_unknown: bool) -> bool:
        run.step(self.where)
        truth = run.truth(self.condition.evaluate(run, scope)) if self.condition else True
        if not isinstance(truth, Unknown):
            return truth
        if _skip_if_harmless([self.body], truth, run, scope):
            return False
        run.assume(f"This loop is followed once in each frame, as {truth.what} is not known.", self.where, "flow")
        return if_unknown


@dataclass(eq=False)
class ForEach(Node):
    """`binding` is run before the body, with the element in the variable ELEMENT."""

    ELEMENT = "<element>"

    binding: Node
    array: Node
    body: Node
    has_own_scope: bool = True

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        for element in self._elements(run, scope):
            inner = Scope(scope) if self.has_own_scope else scope
            inner.variables[self.ELEMENT] = element
            self.binding.evaluate(run, inner)
            if not _run_body(self.body, run, inner):
                return

    def _elements(self, run: Interpreter, scope: Scope) -> Iterable[Location]:
        array = self.array.evaluate(run, scope)
        if isinstance(array, Value):
            return array.elements(run)
        if isinstance(array, str):
            return [variable(character) for character in array]
        if not isinstance(array, Unknown):
            raise NotUnderstoodError("a loop over something that is no array")
        if _skip_if_harmless([self.body], array, run, scope):
            return []
        run.assume(f"This loop is followed once, as {array.what} is not known.", self.where, "flow")
        return [variable(Unknown(f"an element of {array.what}", array.where))]


@dataclass(eq=False)
class Switch(Node):
    """Control falls from each case into the next."""

    value: Node
    cases: list[tuple[Node | None, list[Node]]] = field(default_factory=list)  # None labels the default

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        first = self._first_case(self.value.evaluate(run, scope), run, scope)
        inner = Scope(scope)
        try:
            for _, statements in self.cases[first:]:
                for statement in statements:
                    statement.execute(run, inner)
        except Breaking:
            return

    def _first_case(self, value: Any, run: Interpreter, scope: Scope) -> int:
        default = len(self.cases)
        for index, (label, _) in enumerate(self.cases):
            if label is None:
                default = index
                continue
            is_equal = run.operate("==", [value, label.evaluate(run, scope)], [], label.where)
            if isinstance(is_equal, Unknown):
                run.assume(f"This case is taken, as {is_equal.what} is not known.", label.where, "flow")
            if is_equal:
                return index
        return default


def _run_body(body: Node, run: Interpreter, scope: Scope) -> bool:
    """Whether the loop goes on."""
    try:
        body.execute(run, scope)
    except Continuing:
        return True
    except Breaking:
        return False
    return True


def _leaves(branch: Node) -> bool:
    """Whether the branch looks like the handling of a failure."""
    last = branch.statements[-1] if isinstance(branch, Compound) and branch.statements else branch
    if isinstance(last, ExpressionStatement) and isinstance(last.expression, Invoke):
        return last.expression.name.endswith(("exit", "abort", "quit"))
    return isinstance(last, Return | Break | Continue | Throw)


def _skip_if_harmless(branches: list[Node | None], cause: Unknown, run: Interpreter, scope: Scope) -> bool:
    """If the branches only report and set plain variables, makes those variables unknown and returns True."""
    targets = []
    for branch in filter(None, branches):
        for node in branch.walk():
            if isinstance(node, Return | Break | Continue | Throw | Unreadable):
                return False
            if isinstance(node, Invoke) and not _is_irrelevant(node.function, run, scope):
                return False
            if isinstance(node, Assign | Increment):
                targets.append(node.target)
    locations = [scope.find(target.name, run) if isinstance(target, Name) else None for target in targets]
    if not all(locations):
        return False
    for location in filter(None, locations):
        location.store(cause, cause.where)
    return True


def _is_irrelevant(function: Node, run: Interpreter, scope: Scope) -> bool:
    is_only_names = all(isinstance(node, Name | Member) for node in function.walk())
    return is_only_names and isinstance(function.evaluate(run, scope), Irrelevant)
