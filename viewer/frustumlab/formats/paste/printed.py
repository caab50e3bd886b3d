"""Finds a matrix's numbers among what logs, debuggers and consoles print around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import counted
from frustumlab.geometry.arrays import Matrix4

_DIGITS = r"[-+]?(?:\d{1,40}\.?\d{0,60}|\.\d{1,60})(?:[eE][-+]?\d{1,3})?"
NUMBER = re.compile(rf"(?<![\w.$])({_DIGITS})[fFdD]?(?![\w.])")
_NOT_A_NUMBER = re.compile(r"(?i)(?<![\w.])(?:nan|inf|infinity)\b|#IN[DF]|#QNAN")
_LOGCAT_TIME = r"(?:\d{4}[-/])?\d\d[-/]\d\d[ T]+\d\d:\d\d:\d\d(?:[.,]\d+)?"
_LOGCAT_PROCESS = r"(?:[ \t]+\d+(?:[ \t]+\d+(?=[ \t]+[VDIWEF]\b)|-\d+))?"
# Each has digits that are not part of the matrix.
_NOISE = re.compile(
    "|".join(
        [
            r"/\*[^*]{0,200}\*/|//.*|#.*",  # comments
            _LOGCAT_TIME + _LOGCAT_PROCESS,
            r"\d\d:\d\d:\d\d(?:[.,]\d+)?",
            r"\b[VDIWEF]/[^:\n]{1,80}:",  # D/Renderer( 4711):
            r"[\w.-]{1,80}\.[a-zA-Z]{1,4}:\d+(?::\d+)?",  # main.js:42
            r"(?:\[\d{1,2}\])+|\[\d, ?\d\](?=\s*[=:])",  # [0][1], float m[16]
            r"(?<=[a-zA-Z])\((?:16|64|4, ?4)\)|^[ \t]*\(16\)",  # Float32Array(16)
            r"<[\w\s,:()]{1,80}>",  # glm::mat<4, 4, float>
            r"\b(?:byteLength|byteOffset|length|size|rows|cols)\s*[:=]\s*\d+|shape=\([\d, ]+\)|device=.\w+:\d+",
            r"(?i:\b(?:row|col|column)[ \t]*\d\b(?![.]))",
            r"(?<![\w.-])\"?\d{1,2}\"?[ \t]*[:=]",  # 0: 1.81
            r"\b4 ?[x×] ?4\b",
            rf", [rgba] ?= ?{_DIGITS}, [stpq] ?= ?{_DIGITS}",  # a debugger shows GLM's unions three times
        ]
    ),
    re.MULTILINE,
)
_HINT_BY_COUNT = {
    9: " They are no camera matrix K either, which has 0 0 1 as its last row and focal lengths in pixels.",
    12: " They are no [R|t] or K [R|t] either.",
}


@dataclass(frozen=True, eq=False)
class PrintedMatrix:
    values: Matrix4  # 4x4, in the order printed
    rounding: Matrix4  # how far each may be from the program's own value


def find_matrices(text: str) -> list[PrintedMatrix]:
    """The one or two matrices in the text. Raises InputError, saying what was found, if there are none."""
    cleaned = _NOISE.sub(" ", text)
    if bad := _NOT_A_NUMBER.search(cleaned) or re.search(r"#IN[DF]|#QNAN", text):
        raise InputError(
            f'found "{bad[0]}" among the numbers, and a GPU draws nothing through such a matrix. Look for a division '
            "by zero: a height of 0, near equal to far, or up parallel to the view."
        )
    for trimmed in _ways_to_trim(cleaned):
        words = NUMBER.findall(trimmed)
        if len(words) in (16, 32):
            return [_parse_matrix(words[start : start + 16]) for start in range(0, len(words), 16)]
    count = len(NUMBER.findall(cleaned))
    call = re.search(r"([A-Za-z_][\w.:]{0,60})\s*\([^;]{0,200},", cleaned)
    if call and count < 9:
        raise InputError(f"found a call of {call[1]}, which is not a known projection or view call.")
    found = counted(count, "number") if count else "no numbers and no known call"
    raise InputError(f"found {found}; a matrix needs 16.{_HINT_BY_COUNT.get(count, '')}")


def _has_decimal_commas(text: str) -> bool:
    has_decimal_points = "." in re.sub(r"[A-Za-z]\.|\.[A-Za-z]", "", text)
    has_commas_between_numbers = re.search(r"\d,-?\d+,-?\d", text) is not None
    if has_decimal_points or has_commas_between_numbers:
        return False
    return re.search(r"\d,\d+\"?[\s;]|\d,\d+\"?,[ \"]", text) is not None


def _ways_to_trim(text: str) -> Iterator[str]:
    """The whole text, and then parts of it that may hold just the matrix."""
    if _has_decimal_commas(text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    yield text
    yield "\n".join(re.split("[:=]", line)[-1] for line in text.splitlines())  # after each line's label
    opening = re.search(r"[\[{(]", text)
    closing = max(text.rfind(bracket) for bracket in "]})")
    if opening and closing > 0:
        yield text[opening.start() : closing]  # within the outermost brackets
    yield from re.findall(r"\[[^\[\]]*\]", text)


def _parse_matrix(words: list[str]) -> PrintedMatrix:
    """Sixteen printed numbers, and how much printing may have rounded each."""
    values = np.array([float(word) for word in words])
    if not np.abs(values).max() < 3.4e38:  # too large, or NaN
        raise InputError("a number is too large for a 32-bit float.")
    parts = [Decimal(word).as_tuple() for word in words]
    digits = max(len(part.digits) for part in parts)
    decimals = max(-int(part.exponent) for part in parts)
    # Printing keeps either so many decimals or so many digits, and may drop zeros at the end. Take the coarser.
    last_place = np.maximum(10.0 ** -min(decimals, 30), 10.0 ** (np.floor(np.log10(np.abs(values))) - digits + 1))
    is_exact = digits <= 2 and not any(re.search(r"\.\d*0$", word) for word in words)
    rounding = np.zeros(16) if is_exact else 0.55 * last_place  # half of the last place, and a margin
    return PrintedMatrix(values.reshape(4, 4), rounding.reshape(4, 4))
