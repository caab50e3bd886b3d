"""Numbers as people read, type and choose them."""

import math
import re
from collections.abc import Iterable

from frustumlab.common.errors import InputError


def brief(value: float, digits: int = 4) -> str:
    """For reading: a few significant digits, and 1e6 rather than 1e+06."""
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if math.isnan(value):
        return "NaN"
    rounded = significant(value, digits)
    text = f"{rounded:.{max(digits, 6)}g}" if abs(rounded) < 1e6 else f"{rounded:.{digits}g}"
    return re.sub(r"e\+?(-?)0*", r"e\1", text)


def brief_vector(values: Iterable[float], digits: int = 4) -> str:
    return "(" + ", ".join(brief(value, digits) for value in values) + ")"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    return f"{brief(100 * share, 2)}%"


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}") + 0.0  # adding zero turns -0.0 into 0.0


def round_down(value: float, digits: int = 1) -> float:
    """The nearest number below a positive value that a person would type."""
    return _round_with(value, digits, up=False)


def round_up(value: float, digits: int = 1) -> float:
    return _round_with(value, digits, up=True)


def _round_with(value: float, digits: int, *, up: bool) -> float:
    if not 1e-300 < value < 1e300:
        return value
    unit = 10.0 ** (math.floor(math.log10(value)) - digits + 1)
    steps = significant(value / unit, 12)
    return significant((math.ceil(steps) if up else math.floor(steps)) * unit, digits + 1)


def parse_number(text: str) -> float:
    """A typed number: 1e-4, inf, a decimal comma, or a ratio such as 16/9."""
    cleaned = text.strip().replace("−", "-").replace("∞", "inf")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", cleaned):
        whole, decimal = cleaned.replace(",", ""), cleaned.replace(",", ".")
        raise InputError(f'"{cleaned}" could be {whole} or {decimal}. Type one of those.')
    try:
        above, *below = (float(part) for part in re.split("[/:]", cleaned.replace(",", "."), maxsplit=1))
        return above / below[0] if below else above
    except (ValueError, ZeroDivisionError):
        raise InputError(f'"{text[:40]}" is not a number.') from None
