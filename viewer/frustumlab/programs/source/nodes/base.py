"""The base of all nodes, and the ways in which control leaves a statement."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from frustumlab.programs.origins import Where
from frustumlab.programs.source.interpreter import Interpreter, describe
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Constant, Location


@dataclass(eq=False)
class Node:
    """An expression or a statement. A subclass overrides `evaluate`, `locate` or both."""

    where: Where

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        return self.locate(run, scope).load()

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        """What it names, for an assignment or a reference."""
        return Constant(self.evaluate(run, scope))

    def execute(self, run: Interpreter, scope: Scope) -> None:
        """Runs it as a statement. If it cannot be followed, only this statement is lost, and that is said."""
        run.step(self.where)
        try:
            self.evaluate(run, scope)
        except FAILURES as error:
            reason = describe(error, "what it does to these values")
            run.leave_unchecked(f"This statement was not followed, because of {reason}.", self.where)

    def walk(self) -> Iterator["Node"]:
        """Itself and all the nodes inside it."""
        pending: list[Any] = [self]
        while pending:
            item = pending.pop()
            if isinstance(item, Node):
                yield item
                pending += [getattr(item, field.name) for field in fields(item)]
            elif isinstance(item, list | tuple):
                pending += item
            elif isinstance(item, dict):
                pending += item.values()


class Breaking(Exception):
    """A break on its way to its loop or switch."""


class Continuing(Exception):
    """A continue on its way to its loop."""


class Returning(Exception):
    """A return on its way to its function."""

    def __init__(self, location: Location, where: Where) -> None:
        self.location = location
        self.where = where
