"""Numbers as they are written in code. `suffix` is the language's mark of a 32-bit float: "f", or none."""

from collections.abc import Iterable

from frustumlab.common.numbers import significant


def format_number(value: float, suffix: str = "") -> str:
    """A float literal: nine digits for a 32-bit float, which has no more, and otherwise fifteen."""
    value = 0.0 if abs(value) < 1e-37 else significant(value, 9 if suffix else 15)
    return repr(value) + suffix


def format_numbers(values: Iterable[float], suffix: str = "") -> str:
    return ", ".join(format_number(value, suffix) for value in values)


def format_rows(matrix: Iterable[Iterable[float]], suffix: str = "", row_template: str = "{}") -> str:
    """One indented line for each row; pass the transpose for a column-major library."""
    return "\n" + ",\n".join("    " + row_template.format(format_numbers(row, suffix)) for row in matrix)
