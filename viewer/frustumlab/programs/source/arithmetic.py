"""Operators on numbers, as C, Java and GLSL have them. Floats follow IEEE 754: no error, but infinity or NaN."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Builtin, pure


def divide_floats(left: float, right: float) -> float:
    if right:
        return left / right
    if not left or math.isnan(left):
        return math.nan
    return math.copysign(math.inf, left) * math.copysign(1, right)


def divide(left: Any, right: Any) -> Any:
    """Whole numbers give a whole number, rounded towards zero."""
    if isinstance(left, float) or isinstance(right, float):
        return divide_floats(left, right)
    if not right:
        raise NotUnderstoodError("a whole number divided by zero")
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


def remainder(left: Any, right: Any) -> Any:
    """The remainder, with the sign of the left operand."""
    if isinstance(left, float) or isinstance(right, float):
        return math.fmod(left, right) if right and math.isfinite(left) else math.nan
    return left - divide(left, right) * right


def multiply(left: Any, right: Any) -> Any:
    product = left * right
    if isinstance(product, int) and product.bit_length() > 128:
        raise NotUnderstoodError("a whole number that overflows")
    return product


BINARY_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": multiply,
    "/": divide,
    "%": remainder,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda left, right: multiply(left, 1 << (right & 63)),
    ">>": lambda left, right: left >> (right & 63),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
UNARY_OPERATORS: dict[str, Callable[[Any], Any]] = {"-": operator.neg, "+": operator.pos, "~": operator.invert}

# By C's names. numpy's functions give NaN where Python's raise an error.
FLOAT_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "sqrt", "cbrt", "hypot")},
    **{name: getattr(np, name) for name in ("exp", "log", "log2", "log10", "floor", "ceil", "trunc", "copysign")},
    **{name: getattr(np, name) for name in ("fabs", "fmod", "fmin", "fmax")},
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "atan2": np.arctan2,
    "pow": np.power,
    "round": lambda number: np.trunc(number + np.copysign(0.5, number)),
}


def float_function(name: str) -> Builtin:
    return pure(lambda *numbers: float(FLOAT_FUNCTIONS[name](*(float(number) for number in numbers))))
