"""Promises, timers and animation frames. Whatever is loaded arrives at once, and the clock stands still."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from frustumlab.programs.origins import NOWHERE, Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript.arrays import JsArray
from frustumlab.programs.source.libraries.javascript.objects import JsObject, NativeFunction, values_of
from frustumlab.programs.source.libraries.javascript.primitives import is_nullish
from frustumlab.programs.source.values import Call

_LONGEST_FRAME_MILLISECONDS = 200  # a timer with a longer delay waits for the clock, unless nothing else is to be done


class Thrown(Exception):
    """An exception of the program's, on its way to a catch."""

    def __init__(self, value: Any, where: Where) -> None:
        self.value = value
        self.where = where


@dataclass(frozen=True)
class Timer:
    action: Callable[[], object]
    where: Where
    milliseconds: float = 0
    repeats: bool = False


class EventLoop:
    def __init__(self, run: Interpreter) -> None:
        self.run = run
        self.jobs: deque[Callable[[], object]] = deque()
        self.timers: dict[int, Timer] = {}
        self.has_drawn = False
        self._last_id = 0
        self._frame_where = NOWHERE

    def add_timer(self, timer: Timer) -> int:
        self._last_id += 1
        self.timers[self._last_id] = timer
        return self._last_id

    def call_soon(self, function: Any, where: Where, *arguments: Any) -> None:
        self.jobs.append(lambda: self.run.call_back(function, where, *arguments))

    def perform(self, action: Callable[[], object]) -> None:
        """An exception that the program does not catch ends only this task, as in a browser."""
        try:
            action()
        except Thrown as thrown:
            self.run.leave_unchecked("The program throws an exception here, which nothing catches.", thrown.where)

    def run_jobs(self) -> None:
        while self.jobs:
            self.run.step(self.run.where)
            self.perform(self.jobs.popleft())

    def run_frame(self) -> bool:
        """Shows what has been drawn, and runs what is due. False if nothing was."""
        self.run_jobs()
        due = self._due_timers()
        self.has_drawn |= self.run.machine.has_drawn
        if self.run.machine.has_drawn or (due and self._frame_where is not NOWHERE):
            self.run.window.end_frame(self._frame_where)
        self.run_timers()
        return bool(due)

    def run_timers(self) -> None:
        self.run_jobs()
        for key in self._due_timers():
            if timer := self.timers.get(key):
                if not timer.repeats:
                    del self.timers[key]
                self._frame_where = timer.where
                self.perform(timer.action)
                self.run_jobs()

    def wait_for(self, value: Any, where: Where) -> Any:
        """What `await` gives. The rest of the function follows at once."""
        if not isinstance(value, Promise):
            return value
        while not value.is_settled:
            self.run.step(where)
            if self.jobs:
                self.perform(self.jobs.popleft())
            elif not self.run_frame():
                self.run.leave_unchecked("What this waits for was not seen to happen.", where)
                return Unknown("what is waited for", where)
        return value.value

    def promise_class(self) -> NativeFunction:
        def construct(call: Call) -> Promise:
            promise = Promise(self)
            resolve = NativeFunction(lambda inner: promise.resolve(inner.value(0)))
            self.run.call_back(call.value(0), call.where, resolve, NativeFunction(reject))
            return promise

        def reject(call: Call) -> Promise:
            self.run.leave_unchecked("What follows the rejection of this promise was not followed.", call.where)
            return Promise(self)

        def all_of(call: Call) -> Promise:
            results = [self.wait_for(each, call.where) for each in values_of(call.value(0), self.run)]
            return self.resolved(JsArray(results))

        statics = {"resolve": lambda call: self.resolved(call.value(0)), "all": all_of, "reject": reject}
        return NativeFunction(construct, {name: NativeFunction(each) for name, each in statics.items()}, Promise)

    def resolved(self, value: Any) -> "Promise":
        promise = Promise(self)
        promise.resolve(value)
        return promise

    def _due_timers(self) -> list[int]:
        now = self.run.options.seconds * 1000 + _LONGEST_FRAME_MILLISECONDS
        due = [key for key, timer in self.timers.items() if timer.milliseconds <= now]
        return due if due or self.has_drawn or self.run.machine.has_drawn else list(self.timers)


class Promise(JsObject):
    def __init__(self, loop: EventLoop) -> None:
        super().__init__()
        self.is_settled = False
        self.value: Any = None
        self._loop = loop
        self._reactions: list[Callable[[Any], object]] = []

    def resolve(self, value: Any) -> None:
        if isinstance(value, Promise):
            value.when_settled(self.resolve)
        elif not self.is_settled:
            self.is_settled = True
            self.value = value
            self._loop.jobs += [partial(reaction, value) for reaction in self._reactions]

    def when_settled(self, reaction: Callable[[Any], object]) -> None:
        if self.is_settled:
            self._loop.jobs.append(partial(reaction, self.value))
        else:
            self._reactions.append(reaction)

    def js_then(self, call: Call) -> Any:
        if is_nullish(call.value(0)):
            return self
        following = Promise(self._loop)
        self.when_settled(lambda value: following.resolve(call.run.call_back(call.value(0), call.where, value)))
        return following

    def js_catch(self, call: Call) -> Any:
        return self

    def js_finally(self, call: Call) -> Any:
        self.when_settled(lambda value: call.run.call_back(call.value(0), call.where))
        return self
