"""Values for names that pasted code uses and does not define: the user's own, and those that go without saying."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from frustumlab.programs.source.arithmetic import BINARY_OPERATORS
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.matrix_makers import numbers_of
from frustumlab.programs.source.values import Call, Cells, Constant, Location, Value, pure

Meaning = TypeVar("Meaning")

_USUAL_NUMBERS = {
    "pi": math.pi,
    "deg(2|to)rad": math.pi / 180,
    "rad(2|to)deg": 180 / math.pi,
}
_USUAL_FUNCTIONS = {
    "radians|toradians?|deg(2|to)rad": pure(math.radians),
    "degrees|todegrees?|rad(2|to)deg": pure(math.degrees),
}


def usual_number(name: str) -> float | None:
    """The value of a constant such as PI or DEG2RAD."""
    return _entry(_USUAL_NUMBERS, name)


def usual_function(name: str) -> Value | None:
    """The meaning of a function such as degToRad."""
    return _entry(_USUAL_FUNCTIONS, name)


def _entry(table: Mapping[str, Meaning], name: str) -> Meaning | None:
    plain = re.split(r"\W", name)[-1].lower().replace("_", "")
    return next((value for pattern, value in table.items() if re.fullmatch(pattern, plain)), None)


@dataclass(frozen=True)
class GivenVector(Value):
    """Three numbers that serve as any library's vector."""

    numbers: tuple[float, ...]

    def cells(self, most: int) -> Cells:
        return Cells(self.numbers[:most])

    def member(self, name: str, run: Interpreter) -> Location | None:
        return Constant(self.numbers["xyz".index(name)]) if name in ("x", "y", "z") else None

    def element(self, index: Any, run: Interpreter) -> Location:
        return Constant(self.numbers[index])

    def operate(self, operator: str, call: Call) -> Any:
        if call.first_unknown() or operator not in ("+", "-", "*"):
            return NotImplemented
        operands = [
            np.array(each if isinstance(each, int | float) else numbers_of(each, 3), float) for each in call.arguments
        ]
        if len(operands) == 1:
            operands.insert(0, np.zeros(3))
        return GivenVector(tuple(BINARY_OPERATORS[operator](*operands).tolist()))
