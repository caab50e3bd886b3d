"""Python's operators on numbers and text."""

import operator
from collections.abc import Callable
from typing import Any

from frustumlab.programs.source.arithmetic import BINARY_OPERATORS, multiply
from frustumlab.programs.source.libraries.python.containers import COMPARISONS
from frustumlab.programs.source.libraries.python.objects import or_unknown
from frustumlab.programs.source.libraries.python.strings import concatenated, percent_formatted
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Call

_MOST_BITS = 128


def _dividing(divide: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(left: Any, right: Any) -> Any:
        if not right:
            raise NotUnderstoodError("a division by zero")
        return divide(left, right)

    return checked


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and (base.bit_length() - 1) * exponent > _MOST_BITS:
        raise NotUnderstoodError("a whole number as large as this")
    result = base**exponent
    if isinstance(result, complex):
        raise NotUnderstoodError("a complex number")
    return result


NUMBER_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    **BINARY_OPERATORS,
    "/": _dividing(operator.truediv),
    "//": _dividing(operator.floordiv),
    "%": _dividing(operator.mod),
    "**": _power,
    "<<": lambda left, right: multiply(left, _power(2, right)),
    ">>": operator.rshift,
}


def operate_on_others(symbol: str, call: Call) -> Any:
    """An operator that neither operand implements."""
    left, right = call.arguments
    if isinstance(left, str) and symbol == "%":
        return or_unknown(percent_formatted, left, right, call.run)
    if isinstance(left, str) and isinstance(right, str):
        if symbol in COMPARISONS:
            return BINARY_OPERATORS[symbol](left, right)
        if symbol == "+":
            return concatenated([left, right], call.run)
    if symbol == "*" and isinstance(left, str) and isinstance(right, int):
        call.run.allocate(len(left) * max(right, 0))
        return left * right
    if symbol in ("==", "!="):
        return (left is right) == (symbol == "==")
    raise NotUnderstoodError(f"the operator {symbol} on these values")
