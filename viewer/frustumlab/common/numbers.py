"""Numbers as people read, type and choose them."""

import math
import re
from collections.abc import Callable, Iterable

from frustumlab.common.errors import InputError


def number_text(value: float, digits: int = 4) -> str:
    """The number as short text: a few significant digits, and 1e6 rather than 1e+06."""
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if math.isnan(value):
        return "NaN"
    rounded = significant(value, digits)
    text = f"{rounded:.{max(digits, 6)}g}" if abs(rounded) < 1e6 else f"{rounded:.{digits}g}"
    return re.sub(r"e\+?(-?)0*", r"e\1", text) if "e" in text else text


def vector_text(values: Iterable[float], digits: int = 4) -> str:
    return "(" + ", ".join(number_text(value, digits) for value in values) + ")"


def counted(count: int, noun: str) -> str:
    """The count and its noun, such as "1 pixel" or "1,200 pixels"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def percent(fraction: float) -> str:
    return f"{number_text(100 * fraction, 2)}%"


def significant(value: float, digits: int) -> float:
    """The value rounded to this many significant digits."""
    return float(f"{value:.{digits}g}") + 0.0  # adding zero turns -0.0 into 0.0


def round_down(value: float, digits: int = 1) -> float:
    """A positive value rounded down to this many significant digits. Any other is returned as it is."""
    return _round_with(value, digits, math.floor)


def round_up(value: float, digits: int = 1) -> float:
    """A positive value rounded up to this many significant digits. Any other is returned as it is."""
    return _round_with(value, digits, math.ceil)


def round_step(smallest: float) -> float:
    """The first of 1, 2 and 5 times a power of ten that is no smaller than this positive value."""
    power = 10.0 ** math.floor(math.log10(smallest))
    return next((power * factor for factor in (1, 2, 5) if power * factor >= smallest), 10 * power)


def _round_with(value: float, digits: int, to_integer: Callable[[float], int]) -> float:
    if not 1e-300 < value < 1e300:
        return value
    unit = 10.0 ** (math.floor(math.log10(value)) - digits + 1)
    steps = significant(value / unit, 12)  # so that 0.3 / 0.1 is 3, not just below it
    return significant(to_integer(steps) * unit, digits + 1)


def parse_number(text: str) -> float:
    """A typed number: 1e-4, inf, a decimal comma, or a ratio such as 16/9."""
    cleaned = text.strip().replace("−", "-").replace("∞", "inf")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", cleaned):
        whole = cleaned.replace(",", "")
        decimal = cleaned.replace(",", ".")
        raise InputError(f'"{cleaned}" could be {whole} or {decimal}. Type one of those.')
    try:
        parts = [float(part) for part in re.split("[/:]", cleaned.replace(",", "."), maxsplit=1)]
        return parts[0] / parts[1] if len(parts) == 2 else parts[0]
    except (ValueError, ZeroDivisionError):
        raise InputError(f'"{text[:40]}" is not a number.') from None
