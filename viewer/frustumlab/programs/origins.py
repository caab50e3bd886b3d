"""Where a value came from: a place in the program, an assumption, or nowhere that is known."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Where:
    """A place in a program: a range of its source, a call of its trace, or both. What is not known is None."""

    file: str | None = None
    line: int | None = None  # from 1
    start: int | None = None  # in bytes of the file's text, as it was read
    end: int | None = None
    call: int | None = None  # a trace's call number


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
