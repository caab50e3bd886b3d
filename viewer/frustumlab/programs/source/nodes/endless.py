"""Stops a loop that has run for long and comes no nearer to its end, well before the limits of the whole run."""

import re
import time
from typing import Any

from frustumlab.programs.source import limits
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Assign, Binary, Increment, Index, Invoke, Member, Name
from frustumlab.programs.source.scope import Scope

ROUNDS_BETWEEN_LOOKS = 256
_ASKS_ABOUT_WINDOW = re.compile(r"should_?close|close_?requested", re.IGNORECASE)


class LoopWatch:
    """Watches one run of one loop. Its clock starts anew when the loop gets on, or ends a frame."""

    def __init__(self, condition: Node | None, run: Interpreter, scope: Scope) -> None:
        self._condition = condition
        self._run = run
        self._scope = scope
        self._nodes = list(condition.walk()) if condition else []
        self._state: list[Any] = []
        self._frames_ended = -1
        self._since = 0.0

    def look(self) -> None:
        """Raises LimitError if the loop is taken to be endless."""
        if any(map(_may_change_things, self._nodes)):
            return
        before, self._state = self._state, self._condition_state()
        if self._frames_ended != self._run.window.frames_ended or self._has_advanced(before, self._state):
            self._frames_ended, self._since = self._run.window.frames_ended, time.thread_time()
        elif time.thread_time() - self._since > limits.MOST_SECONDS_IN_ENDLESS_LOOP:
            raise limits.LimitError("this loop seems endless: it ends no frame, and comes no nearer to its last step")

    def _condition_state(self) -> list[Any]:
        """The two sides of a comparison, or else the variables that the condition reads."""
        if isinstance(self._condition, Binary):
            parts = [self._condition.left, self._condition.right]
        else:
            parts = [node for node in self._nodes if isinstance(node, Name | Index | Member)]
        is_about_window = any(isinstance(node, Invoke) for node in self._nodes)
        return [] if is_about_window else [part.evaluate(self._run, self._scope) for part in parts]

    def _has_advanced(self, before: list[Any], now: list[Any]) -> bool:
        if not all(value is None or isinstance(value, int | float) for value in now):
            return True
        operator = self._condition.operator if isinstance(self._condition, Binary) else ""
        if operator in ("<", "<=", ">", ">=") and all(isinstance(value, int | float) for value in before + now):
            return bool(abs(now[0] - now[1]) < abs(before[0] - before[1]))
        return now != before


def _may_change_things(node: Node) -> bool:
    if isinstance(node, Invoke):
        return not _ASKS_ABOUT_WINDOW.search(node.name)
    return isinstance(node, Assign | Increment)
