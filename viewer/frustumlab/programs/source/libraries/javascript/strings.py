"""The methods of texts and numbers. A text keeps the places of its characters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.libraries.javascript.arrays import array_of
from frustumlab.programs.source.libraries.javascript.objects import JsCallable, computing
from frustumlab.programs.source.libraries.javascript.primitives import to_integer, to_text
from frustumlab.programs.source.limits import require_size
from frustumlab.programs.source.text import joined, part_of
from frustumlab.programs.source.values import Call, Value


def primitive_member(value: str | float, name: str) -> Any:
    """A member of a text or a number; None if there is no such member."""
    if not isinstance(value, str):
        return computing(lambda call: _NUMBER_METHODS[name](value, call)) if name in _NUMBER_METHODS else None
    if name == "length":
        return len(value)
    return computing(lambda call: _TEXT_METHODS[name](value, call)) if name in _TEXT_METHODS else None


@dataclass(frozen=True)
class _EdgeSpace(Value):
    """A regular expression that matches the white space at a text's ends."""

    without: Callable[[str], str]


def regular_expression(source: str, where: Where) -> Value | Unknown:
    """None is ever run. Those that trim a text are recognised, as shaders are often trimmed with them."""
    trimmers = {r"/^\s+/": _without_leading_space, r"/^\s*/": _without_leading_space, r"/^\s+|\s+$/g": _trimmed}
    return _EdgeSpace(trimmers[source]) if source in trimmers else Unknown("a regular expression", where)


def _trimmed(text: str) -> str:
    return _without_trailing_space(_without_leading_space(text))


def _without_leading_space(text: str) -> str:
    return part_of(text, len(text) - len(text.lstrip()))


def _without_trailing_space(text: str) -> str:
    return part_of(text, 0, len(text.rstrip()))


def _pieces(text: str, separator: str, most_cuts: int = -1) -> list[str]:
    pieces, start = [], 0
    for piece in text.split(separator, most_cuts) if separator else text:
        pieces.append(part_of(text, start, start + len(piece)))
        start += len(piece) + len(separator)
    return pieces


def _split(text: str, call: Call) -> Any:
    call.run.allocate(len(text))
    pieces = _pieces(text, to_text(call.value(0))) if call.arguments else [text]
    return array_of([(piece, call.where) for piece in pieces], call)


def _replaced(text: str, call: Call, most: int) -> str:
    if isinstance(pattern := call.value(0), _EdgeSpace) and call.value(1) == "":
        return pattern.without(text)
    old, new = to_text(call.value(0)), call.value(1)
    call.run.allocate(len(text))
    first, *others = _pieces(text, old, most) if old else ["", text]
    parts = [first]
    for piece in others:
        parts += [to_text(call.run.call_back(new, call.where, old) if isinstance(new, JsCallable) else new), piece]
    return joined(parts)


def _substring(text: str, call: Call) -> str:
    start, end = sorted([max(to_integer(call.value(0)), 0), max(to_integer(call.value(1), len(text)), 0)])
    return part_of(text, start, end)


def _repeated(text: str, call: Call) -> str:
    count = require_size(to_integer(call.value(0)))
    call.run.allocate(count * len(text))
    return joined([text] * count)


def _padding(text: str, call: Call) -> str:
    count = require_size(max(to_integer(call.value(0)) - len(text), 0))
    filler = to_text(call.value(1, default=" "))
    return (filler * (count // len(filler) + 1))[:count]


def _in_radix(number: float, call: Call) -> str | Unknown:
    radix = to_integer(call.value(0), 10)
    if radix == 10:
        return to_text(number)
    if radix in (2, 16) and number % 1 == 0:
        return format(int(number), "b" if radix == 2 else "x")
    return Unknown(f"a number in base {radix}", call.where)


_TEXT_METHODS: dict[str, Callable[[str, Call], Any]] = {
    "trim": lambda text, call: _trimmed(text),
    "trimStart": lambda text, call: _without_leading_space(text),
    "trimEnd": lambda text, call: _without_trailing_space(text),
    "split": _split,
    "replace": lambda text, call: _replaced(text, call, 1),
    "replaceAll": lambda text, call: _replaced(text, call, -1),
    "slice": lambda text, call: part_of(text, to_integer(call.value(0)), to_integer(call.value(1), len(text))),
    "substring": _substring,
    "substr": lambda text, call: text[to_integer(call.value(0)) :][: to_integer(call.value(1), len(text))],
    "charAt": lambda text, call: text[to_integer(call.value(0)) :][:1],
    "charCodeAt": lambda text, call: ord(text[to_integer(call.value(0))]),
    "concat": lambda text, call: joined([text, *map(to_text, call.arguments)]),
    "repeat": _repeated,
    "padStart": lambda text, call: _padding(text, call) + text,
    "padEnd": lambda text, call: text + _padding(text, call),
    "indexOf": lambda text, call: text.find(to_text(call.value(0)), to_integer(call.value(1))),
    "lastIndexOf": lambda text, call: text.rfind(to_text(call.value(0))),
    "includes": lambda text, call: to_text(call.value(0)) in text,
    "startsWith": lambda text, call: text.startswith(to_text(call.value(0))),
    "endsWith": lambda text, call: text.endswith(to_text(call.value(0))),
    "toLowerCase": lambda text, call: text.lower(),
    "toUpperCase": lambda text, call: text.upper(),
    "toString": lambda text, call: text,
}
_NUMBER_METHODS: dict[str, Callable[[float, Call], Any]] = {
    "toFixed": lambda number, call: f"{number:.{min(to_integer(call.value(0)), 100)}f}",
    "toPrecision": lambda number, call: f"{number:#.{min(to_integer(call.value(0), 17), 100)}g}".rstrip("."),
    "toString": _in_radix,
    "toLocaleString": lambda number, call: Unknown("a number as the user's country writes it", call.where),
}
