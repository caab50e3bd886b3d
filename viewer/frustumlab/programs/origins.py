"""Where a value came from: a place in the program, an assumption, or nowhere that is known."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Where:
    """A place in a program: a range of its source, a call of its trace, or both. What is not known is None."""

    file: str | None = None
    line: int | None = None  # from 1
    start: int | None = None  # in bytes of the file's text, as it was read
    end: int | None = None
    # A trace's call number. As in source, a place is the same place in each frame, so this is not compared.
    call: int | None = field(default=None, compare=False)
    site: tuple[str, int] | None = None  # in a trace: the function, and without a line, which of its calls in a frame

    @property
    def is_known(self) -> bool:
        return self.line is not None or self.call is not None

    @property
    def label(self) -> str:
        """How a message names it: "line 12", or without a line, "call 345"."""
        return f"call {self.call}" if self.line is None and self.call is not None else f"line {self.line}"


NOWHERE = Where()


@dataclass(frozen=True, slots=True)
class Unknown:
    """A value that could not be worked out. Whatever is computed from it is unknown too."""

    what: str  # such as "the result of loadModel()"
    where: Where = NOWHERE
    name: str = ""  # the name that `--let` can give a value, if there is one


@dataclass(frozen=True, slots=True)
class Uninitialised(Unknown):
    """What memory holds before the program writes to it. `where` is its declaration."""


# What an assumption stands in for. A finding that rests on that part is at most a note.
Part = Literal["aspect", "projection", "view", "model", "geometry", "state", "flow"]


@dataclass(frozen=True, slots=True)
class Remark:
    """One line of the verdict: something that decides the picture, and how far it was understood."""

    status: Literal["read", "assumed", "unchecked"]
    text: str
    where: Where = NOWHERE
    part: Part | None = None  # what is in doubt; None for something that was read
