"""One GL call with its arguments, and the two ways in which it can fail to take effect."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Protocol, TypeVar

from frustumlab.programs.machine.constants import constant_name
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Unknown, Where

Choice = TypeVar("Choice")
ObjectName = (
    int | str
)  # of a buffer or the like: its number, or else the words for the unknown value that stands for it


class Memory(Protocol):
    """A pointer into the program's own memory."""

    @property
    def stored_type(self) -> str:
        """numpy's name for the numbers that it holds; empty if they are of several types, or that is not known."""

    def read(self) -> bytes | Unknown:
        """The bytes from the pointer to the end of its allocation."""


@dataclass(frozen=True)
class FixedMemory:
    """Memory that does not change."""

    data: bytes | Unknown
    stored_type: str = ""

    def read(self) -> bytes | Unknown:
        return self.data


class RejectedError(Exception):
    """GL rejects the call. It is raised before anything is changed."""

    def __init__(
        self,
        code: str,
        reason: str,
        matrix: MatrixRecord | None = None,
        result: int | None = None,
        cause: Where | None = None,
    ) -> None:
        super().__init__(reason)
        self.code = f"GL_{code}"
        self.matrix = matrix
        self.result = result  # what the call returns all the same
        self.cause = cause  # the earlier call that is to blame


class NotFollowedError(Exception):
    """What the call does cannot be worked out. The message completes "... was not followed: "."""


@dataclass(frozen=True, slots=True)
class Call:
    """The readers that cannot return an Unknown raise NotFollowedError for one."""

    name: str
    arguments: Sequence[Any]
    where: Where
    argument_wheres: Sequence[Where] = ()

    def where_of(self, index: int) -> Where:
        """The argument's place, or else the call's."""
        return self.argument_wheres[index] if index < len(self.argument_wheres) else self.where

    def without_first(self) -> "Call":
        return Call(self.name, self.arguments[1:], self.where, self.argument_wheres[1:])

    def raw(self, index: int) -> Any:
        if index >= len(self.arguments):
            return Unknown(f"the missing argument {index + 1} of {self.name}", self.where)
        return self.arguments[index]

    def number_or_unknown(self, index: int) -> float | Unknown:
        return self._as_number(self.raw(index), index)

    def number(self, index: int) -> float:
        value = self.number_or_unknown(index)
        if isinstance(value, Unknown):
            raise NotFollowedError(f"{value.what} is not known")
        return value

    def integer(self, index: int) -> int:
        value = self.number(index)
        if not abs(value) < 2**63:
            raise NotFollowedError(f"argument {index + 1} is {value}, where a whole number is needed")
        return int(value)

    def count(self, index: int) -> int:
        """A size or a count, which GL rejects if it is negative."""
        value = self.integer(index)
        if value < 0:
            raise RejectedError("INVALID_VALUE", f"argument {index + 1} is negative")
        return value

    def choice(self, index: int, choices: Mapping[int, Choice]) -> Choice:
        """What an enum means; GL rejects any other."""
        value = self.integer(index)
        if value not in choices:
            raise RejectedError("INVALID_ENUM", f"it does not take {constant_name(value)}")
        return choices[value]

    def object_name(self, index: int) -> ObjectName:
        value = self.number_or_unknown(index)
        if isinstance(value, Unknown):
            return value.name or value.what
        return self.integer(index)

    def numbers(self, index: int, count: int) -> list[float] | Unknown:
        """The first numbers that a pointer points at; Unknown if any of them is."""
        values = self.raw(index)
        if isinstance(values, Unknown):
            return values
        if not hasattr(values, "__len__") or len(values) < count:
            return Unknown(f"the end of an array too short for {self.name}", self.where_of(index))
        return all_known([self._as_number(value, index) for value in values[:count]])

    def vector(self, start: int, count: int) -> list[float] | Unknown:
        """The numbers of a call that has two forms, such as glColor3f and glColor3fv."""
        if self.name.endswith("v"):
            return self.numbers(start, count)
        return all_known([self.number_or_unknown(start + offset) for offset in range(count)])

    def text(self, index: int) -> str | Unknown:
        value = self.raw(index)
        if isinstance(value, str | Unknown):
            return value
        return Unknown(f"the text given to {self.name}", self.where_of(index))

    def memory(self, index: int) -> int | Memory | None:
        """A null pointer, an offset into a buffer, or the program's own memory."""
        value = self.raw(index)
        if value is None or hasattr(value, "read"):
            memory: Memory | None = value
            return memory
        offset = self.number_or_unknown(index)
        return FixedMemory(offset) if isinstance(offset, Unknown) else self.count(index)

    def _as_number(self, value: object, index: int) -> float | Unknown:
        if isinstance(value, float | Unknown):
            return value
        if value is None:
            return 0.0
        if isinstance(value, int):
            return float(value) if value.bit_length() < 1024 else math.inf
        if isinstance(value, Real):
            return float(value)
        return Unknown(f"argument {index + 1} of {self.name}", self.where_of(index))


def all_known(values: list[float | Unknown]) -> list[float] | Unknown:
    """The numbers, or the first of them that is unknown."""
    numbers = []
    for value in values:
        if isinstance(value, Unknown):
            return value
        numbers.append(value)
    return numbers
