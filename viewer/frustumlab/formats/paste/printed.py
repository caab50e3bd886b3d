"""Finds a matrix's numbers among what logs, debuggers and consoles print around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import counted
from frustumlab.geometry.linalg import Array

_DIGITS = r"[-+]?(?:\d{1,40}\.?\d{0,60}|\.\d{1,60})(?:[eE][-+]?\d{1,3})?"
_NUMBER = re.compile(rf"(?<![\w.$])({_DIGITS})[fFdD]?(?![\w.])")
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


@dataclass(frozen=True, eq=False)
class Printed:
    values: Array  # 4x4, in the order printed
    rounding: Array  # how far each may be from the number that was printed


def find_matrices(text: str) -> list[Printed]:
    """One matrix, or two."""
    cleaned = _NOISE.sub(" ", text)
    if bad := _NOT_A_NUMBER.search(cleaned) or re.search(r"#IN[DF]|#QNAN", text):
        raise InputError(
            f'found "{bad[0]}" among the numbers, and a GPU draws nothing through such a matrix. Look for a division '
            "by zero: a height of 0, near equal to far, or up parallel to the view."
        )
    for attempt in _attempts(cleaned):
        words = _NUMBER.findall(attempt)
        if len(words) in (16, 32):
            return [_printed(words[start : start + 16]) for start in range(0, len(words), 16)]
    count = len(_NUMBER.findall(cleaned))
    if call := re.search(r"([A-Za-z_][\w.:]{0,60})\s*\([^;]{0,200},", cleaned) if count < 9 else None:
        raise InputError(f"found a call of {call[1]}, which is not a known projection or view call.")
    hint = {9: " A 3x3 camera matrix goes under the projection kind intrinsics.", 12: " For a 3x4 one, add 0 0 0 1."}
    raise InputError(
        f"found {counted(count, 'number') if count else 'no numbers and no known call'}; a matrix needs"
        f" 16.{hint.get(count, '')}"
    )


def _attempts(text: str) -> Iterator[str]:
    if "." not in re.sub(r"[A-Za-z]\.|\.[A-Za-z]", "", text) and not re.search(r"\d,-?\d+,-?\d", text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text) if re.search(r"\d,\d+\"?[\s;]|\d,\d+\"?,[ \"]", text) else text
    yield text
    yield "\n".join(re.split("[:=]", line)[-1] for line in text.splitlines())  # after each line's label
    if (start := re.search(r"[\[{(]", text)) and (end := max(map(text.rfind, "]})"))) > 0:
        yield text[start.start() : end]
    yield from re.findall(r"\[[^\[\]]*\]", text)


def _printed(words: list[str]) -> Printed:
    """Printing keeps either so many decimals or so many digits, and may drop zeros at the end."""
    values = np.array([float(word) for word in words])
    if not np.abs(values).max() < 3.4e38:
        raise InputError("a number is too large for a 32-bit float.")
    parts = [Decimal(word).as_tuple() for word in words]
    digits = max(len(part.digits) for part in parts)
    decimals = max(-int(part.exponent) for part in parts)
    unit = np.maximum(10.0 ** -min(decimals, 30), 10.0 ** (np.floor(np.log10(np.abs(values))) - digits + 1))
    is_exact = digits <= 2 and not any(re.search(r"\.\d*0$", word) for word in words)
    return Printed(values.reshape(4, 4), (0 * unit if is_exact else 0.55 * unit).reshape(4, 4))
