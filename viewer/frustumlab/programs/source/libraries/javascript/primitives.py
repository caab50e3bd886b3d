"""null, and how JavaScript converts between numbers and text."""

import math
import re
from collections.abc import Callable
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.arithmetic import BINARY_OPERATORS, divide_floats, remainder
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Irrelevant, Value

LARGEST_EXACT_INTEGER = 2**53
DECIMAL = re.compile(r"[+-]?(?:Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)", re.ASCII)
_PREFIXED = re.compile(r"0(?:[xX][0-9a-fA-F]{1,64}|[bB][01]{1,64}|[oO][0-7]{1,64})")


class Null(Value):
    def is_true(self) -> bool:
        return False

    def text(self) -> str:
        return "null"


NULL = Null()


class NotKnownError(NotUnderstoodError):
    """A library needs a value that is unknown."""

    def __init__(self, unknown: Unknown) -> None:
        super().__init__(f"{unknown.what}, which is not known")
        self.unknown = unknown


def is_nullish(value: Any) -> bool:
    return value is None or value is NULL


def known(value: Any) -> Any:
    """The value, unless it is unknown."""
    if isinstance(value, Unknown):
        raise NotKnownError(value)
    return value


def exact(number: float) -> float:
    """A whole number stays an int only while a double holds it exactly."""
    return float(number) if isinstance(number, int) and abs(number) > LARGEST_EXACT_INTEGER else number


def number_or_unknown(value: Any) -> float | Unknown:
    if type(value) in (int, float) or isinstance(value, Unknown):
        same: float | Unknown = value
        return same
    if isinstance(value, bool):
        return int(value)
    if is_nullish(value):
        return math.nan if value is None else 0
    if isinstance(value, Irrelevant):
        return Unknown(value.name)
    text = value.text() if isinstance(value, Value) else value
    if isinstance(text, Unknown):
        return text
    text = text.strip()
    if _PREFIXED.fullmatch(text):
        return exact(int(text, 0))
    if DECIMAL.fullmatch(text):
        return int(text) if text.isdigit() and len(text) < 16 else float(text)
    return math.nan if text else 0


def to_number(value: Any) -> float:
    number: float = known(number_or_unknown(value))
    return number


def to_integer(value: Any, default: int = 0) -> int:
    number = default if value is None else to_number(value)
    return 0 if math.isnan(number) else int(max(-LARGEST_EXACT_INTEGER, min(number, LARGEST_EXACT_INTEGER)))


def to_int32(number: float) -> int:
    return (int(number) + 2**31) % 2**32 - 2**31 if math.isfinite(number) else 0


def to_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Value | Unknown):
        text: str = known(value.text() if isinstance(value, Value) else value)
        return text
    if value is None:
        return "undefined"
    if isinstance(value, bool):
        return str(value).lower()
    if not math.isfinite(value):
        return str(value).replace("nan", "NaN").replace("inf", "Infinity")
    if value == int(value) and abs(value) < 1e21:
        return str(int(value))
    return repr(value).replace("e-0", "e-")


def is_strictly_equal(left: Any, right: Any) -> bool:
    if isinstance(left, Value | bool) or isinstance(right, Value | bool):
        return left is right
    return bool(left == right)


def is_loosely_equal(left: Any, right: Any) -> bool:
    if is_nullish(left) or is_nullish(right):
        return is_nullish(left) and is_nullish(right)
    if any(isinstance(side, int | float) for side in (left, right)):
        return to_number(left) == to_number(right)
    return is_strictly_equal(left, right)


def power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return math.inf
    except ValueError:
        return math.inf if base == 0 else math.nan


NUMBER_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    **BINARY_OPERATORS,
    "+": lambda left, right: exact(left + right),
    "-": lambda left, right: exact(left - right),
    "*": lambda left, right: exact(left * right),
    "/": divide_floats,
    "%": lambda left, right: remainder(left, right) if right else math.nan,
    "**": power,
    "&": lambda left, right: to_int32(left) & to_int32(right),
    "|": lambda left, right: to_int32(left) | to_int32(right),
    "^": lambda left, right: to_int32(left) ^ to_int32(right),
    "<<": lambda left, right: to_int32(to_int32(left) << (to_int32(right) & 31)),
    ">>": lambda left, right: to_int32(left) >> (to_int32(right) & 31),
    ">>>": lambda left, right: to_int32(left) % 2**32 >> (to_int32(right) & 31),
}
