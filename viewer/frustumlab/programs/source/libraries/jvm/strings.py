"""String and StringBuilder. Their results remember where each character was written."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.libraries.jvm.objects import (
    Character,
    JavaArray,
    LibraryClass,
    LibraryObject,
    Methods,
    counting,
)
from frustumlab.programs.source.limits import LimitError, NotUnderstoodError, require_size
from frustumlab.programs.source.memory import as_float32
from frustumlab.programs.source.text import joined, part_of
from frustumlab.programs.source.values import Builtin, Call, Value, pure

_MOST_PIECES = 100_000
_FORMAT = re.compile(r"%(\.\d{1,2})?(.)", re.DOTALL)
# A program's own regular expression is never run. These are the usual ones.
_SEPARATORS = {pattern: re.compile(pattern) for pattern in (r"\s+", r"\s", " +", r"\r?\n", r"\n", r"\.", r"\|")}


def text_of(value: Any) -> str | Unknown:
    """As String.valueOf writes it."""
    if isinstance(value, str | Unknown):
        return value
    if isinstance(value, Value):
        return value.text()
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, Character):
        return chr(value)
    if isinstance(value, float) and not math.isfinite(value):
        return str(value).replace("inf", "Infinity").replace("nan", "NaN")
    return str(np.float32(value) if isinstance(value, float) and as_float32(value) == value else value)


def concatenated(values: Sequence[Any]) -> str | Unknown:
    texts = []
    for value in values:
        text = text_of(value)
        if isinstance(text, Unknown):
            return text
        texts.append(text)
    return joined(texts)


def _known_text(value: Any) -> str:
    text = text_of(value)
    if isinstance(text, Unknown):
        raise NotUnderstoodError(text.what)
    return text


def _formatted(template: str, *values: Any) -> str | Unknown:
    pieces: list[Any] = []
    start, remaining = 0, iter(values)
    for match in _FORMAT.finditer(template):
        pieces.append(part_of(template, start, match.start()))
        start = match.end()
        if match[2] in "n%":
            pieces.append("\n" if match[2] == "n" else "%")
        elif match[2] == "f":
            pieces.append(format(float(next(remaining, 0)), f"{match[1] or '.6'}f"))
        elif match[2] in "sdbc":
            pieces.append(next(remaining, None))
        else:
            return Unknown("a text in a format that is not followed")
    return concatenated([*pieces, part_of(template, start)])


def _pieces(text: str, separator: re.Pattern[str]) -> list[str]:
    matches = list(islice(separator.finditer(text), _MOST_PIECES))
    if len(matches) == _MOST_PIECES:
        raise LimitError(f"a text here is cut into more than {_MOST_PIECES:,} pieces")
    edges = [0, *(edge for match in matches for edge in match.span()), len(text)]
    return [part_of(text, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _separator(pattern: str) -> re.Pattern[str]:
    if pattern in _SEPARATORS:
        return _SEPARATORS[pattern]
    if not pattern or set(pattern) & set(r"\.[]{}()*+?^$|"):
        raise NotUnderstoodError("this regular expression")
    return re.compile(re.escape(pattern))


def _split(text: str, pattern: str) -> JavaArray:
    pieces = _pieces(text, _separator(pattern))
    while text and pieces and not pieces[-1]:
        pieces.pop()
    return JavaArray(pieces)


def _join(separator: Any, *values: Any) -> str | Unknown:
    items = values[0].values() if len(values) == 1 and isinstance(values[0], JavaArray) else values
    return concatenated([piece for item in items for piece in (separator, item)][1:])


def _replace(text: str, old: Any, new: Any) -> str | Unknown:
    return _join(new, *_pieces(text, re.compile(re.escape(_known_text(old)))))


def _trim(text: str) -> str:
    return part_of(text, len(text) - len(text.lstrip()), len(text.rstrip()))


def _repeat(text: str, count: int) -> str:
    require_size(max(len(text), 1) * count)
    return joined([text] * count)


_STRING_METHODS: dict[str, Callable[..., Any]] = {
    "length": len,
    "isEmpty": lambda text: not text,
    "isBlank": lambda text: not text.strip(),
    "charAt": lambda text, index: Character(ord(text[index])),
    "equals": lambda text, other: text == other,
    "equalsIgnoreCase": lambda text, other: other is not None and text.lower() == other.lower(),
    "contains": lambda text, other: other in text,
    "startsWith": str.startswith,
    "endsWith": str.endswith,
    "indexOf": lambda text, other, start=0: text.find(_known_text(other), start),
    "lastIndexOf": lambda text, other: text.rfind(_known_text(other)),
    "substring": part_of,
    "concat": lambda text, other: joined([text, other]),
    "trim": _trim,
    "strip": _trim,
    "toLowerCase": lambda text, locale=None: text.lower(),
    "toUpperCase": lambda text, locale=None: text.upper(),
    "replace": _replace,
    "replaceAll": lambda text, pattern, new: _join(new, *_pieces(text, _separator(pattern))),
    "split": _split,
    "repeat": _repeat,
    "formatted": _formatted,
    # Bytes are only ever turned back into a text, so the text stands for them.
    **dict.fromkeys(("toString", "intern", "getBytes"), lambda text, charset=None: text),
}


def string_method(text: str, name: str) -> Builtin | None:
    method = _STRING_METHODS.get(name)
    return counting(partial(method, text)) if method else None


class StringBuilder(LibraryObject):
    methods = Methods()

    def __init__(self, call: Call) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.unknown: Unknown | None = None
        if call.arguments and not isinstance(call.value(0), int):
            self.append(call)

    def append(self, call: Call) -> "StringBuilder":
        text = text_of(call.value(0))
        if isinstance(text, Unknown):
            self.unknown = text
        else:
            self.length = require_size(self.length + len(text))
            self.pieces.append(text)
        return self

    def text(self) -> str | Unknown:
        return self.unknown or joined(self.pieces)

    def forget(self, unknown: Unknown) -> None:
        self.unknown = unknown

    methods["append"] = append
    methods["length"] = lambda builder, call: builder.unknown or builder.length


def _format(*arguments: Any) -> str | Unknown:
    has_locale = not isinstance(arguments[0], str)
    return _formatted(*arguments[int(has_locale) :])


STRING_CLASSES = {
    "java.lang.String": LibraryClass(
        {"valueOf": pure(text_of), "format": counting(_format), "join": counting(_join)},
        constructor=lambda call: text_of(call.value(0, default="")),
    ),
    "java.lang.StringBuilder": LibraryClass(constructor=StringBuilder),
    "java.lang.StringBuffer": LibraryClass(constructor=StringBuilder),
}
