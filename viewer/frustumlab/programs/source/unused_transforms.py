"""Noticing that a matrix is moved, turned or scaled in place, and then replaced before anything has used it."""

from dataclasses import dataclass

from frustumlab.programs.origins import Where
from frustumlab.programs.source.values import Call


@dataclass(eq=False)
class UnusedTransform:
    array: object
    offset: object
    where: Where
    position: tuple[int, int]  # in the run
    calls_since: int = 0  # that were given the array

    def note_call(self, call: Call) -> None:
        self.calls_since += sum(argument is self.array for argument in call.arguments)


def note_transformed(call: Call, offset: object = 0) -> None:
    """The call has multiplied the matrix in its first argument."""
    call.run.last_transform = UnusedTransform(call.value(0), offset, call.where, _position(call))


def note_replaced(call: Call, offset: object = 0) -> None:
    """The call sets all of the matrix in its first argument. It is itself the one call that may have been given it."""
    last = call.run.last_transform
    is_same = last and last.array is call.value(0) and last.offset == offset
    if last and is_same and last.calls_since == 1 and last.position == _position(call):
        call.run.note_slip("replaced-transform", call.where, last.where)


def _position(call: Call) -> tuple[int, int]:
    """The frame, and how many draws and clears it has had."""
    context = call.run.machine.context
    return context.frame, len(context.events)
