"""The table of the calls that the machine follows. Each module of this package adds its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from frustumlab.programs.machine.call import Call
from frustumlab.programs.machine.context import Context
from frustumlab.programs.origins import Part

Kind = Literal["number", "numbers", "text", "memory", "out", "ignored"]
Handler = Callable[[Context, Call], object]

_KINDS: dict[str, Kind] = {"n": "number", "v": "numbers", "t": "text", "m": "memory", "o": "out", "-": "ignored"}


@dataclass(frozen=True)
class Entry:
    handler: Handler
    signature: tuple[Kind, ...]
    part: Part | None  # what is in doubt if it cannot be followed; None if it does not decide the picture
    is_fixed_function: bool  # so a core context rejects it
    is_listed: bool  # whether a display list stores it; if not, it acts at once
    is_per_vertex: bool  # whether it may come between glBegin and glEnd


ENTRIES: dict[str, Entry] = {}


def gl_call(
    names: str | Iterable[str],
    kinds: str,
    part: Part | None,
    *,
    is_fixed_function: bool = False,
    is_listed: bool = True,
    is_per_vertex: bool = False,
) -> Callable[[Handler], Handler]:
    """Decorator for a handler. `kinds` has a letter for each argument: number, vector, text, memory, out, or "-"."""

    def register(handler: Handler) -> Handler:
        signature = tuple(_KINDS[letter] for letter in kinds)
        for name in names.split() if isinstance(names, str) else names:
            ENTRIES[name] = Entry(handler, signature, part, is_fixed_function, is_listed, is_per_vertex)
        return handler

    return register
