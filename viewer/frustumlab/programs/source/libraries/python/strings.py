"""The methods of text, and formatting. Text keeps the place of each character, so that a shader's line can be named."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.containers import Dict, List, Slice, Tuple
from frustumlab.programs.source.libraries.python.objects import PythonObject, computing, items_of, known
from frustumlab.programs.source.limits import NotUnderstoodError, require_size
from frustumlab.programs.source.text import joined, part_of
from frustumlab.programs.source.values import Builtin, Call, Value

_BRACE_FIELD = re.compile(r"\{\{|\}\}|\{(\w*)(?:![rs])?(?::([^{}]{0,20}))?\}")
_PERCENT_FIELD = re.compile(r"%(?:\((\w{1,80})\))?([-+ #0]?\d{0,3}(?:\.\d{1,3})?[sdifgerx%])")
_LONG_NUMBER = re.compile(r"\d{4}")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Bytes(PythonObject):
    type_names = ("bytes",)

    def __init__(self, data: bytes, characters: str | None = None, stored_type: str = "") -> None:
        self.data = data
        self._stored_type = stored_type
        self._characters = characters

    @staticmethod
    def of_text(text: str) -> "Bytes":
        return Bytes(text.encode(errors="replace"), text)

    def memory(self) -> bytes:
        return self.data

    def stored_type(self) -> str:
        return self._stored_type

    def text(self) -> str:
        return self._characters or self.data.decode(errors="replace")

    def count(self, run: Interpreter) -> int:
        return len(self.data)

    def is_true(self) -> bool:
        return bool(self.data)

    def item(self, index: Any, run: Interpreter) -> Any:
        return Bytes(self.data[index.plain()]) if isinstance(index, Slice) else self.data[index]

    def operate(self, operator: str, call: Call) -> Any:
        left, right = call.value(0), call.value(1)
        if operator == "+" and isinstance(left, Bytes) and isinstance(right, Bytes):
            call.run.allocate((len(left.data) + len(right.data)) // 64)
            require_size((len(left.data) + len(right.data)) // 4)
            return Bytes(left.data + right.data)
        if operator == "*" and isinstance(right, int):
            call.run.allocate(len(self.data) * max(right, 0) // 4)
            return Bytes(self.data * right)
        if operator in ("==", "!=") and isinstance(left, Bytes) and isinstance(right, Bytes):
            return (left.data == right.data) == (operator == "==")
        return NotImplemented

    def method_decode(self, call: Call) -> str:
        return self.text()

    def method_join(self, call: Call) -> "Bytes":
        parts = [memory_of(part) for part in items_of(call.value(0), call.run)]
        call.run.allocate(sum(len(part) + len(self.data) for part in parts) // 4)
        return Bytes(self.data.join(parts))


def memory_of(value: Any) -> bytes:
    if not isinstance(known(value), Value):
        raise NotUnderstoodError("using a number or a text as memory")
    data: bytes = known(value.memory())
    return data


def text_of(value: Any, specification: Any = "") -> str:
    """What format() gives."""
    if isinstance(known(value), Value):
        value = known(value.text())
    if isinstance(value, str) and not known(specification):
        return value
    if _LONG_NUMBER.search(known(specification)):
        raise NotUnderstoodError("a format as wide as this")
    return format(value, specification)


def concatenated(parts: list[str], run: Interpreter) -> str:
    run.allocate(sum(map(len, parts)))
    return joined(parts)


def lines_of(text: str, run: Interpreter) -> list[str]:
    """The text's lines, with their newlines."""
    run.allocate(len(text))
    return [part_of(text, *match.span()) for match in _LINE.finditer(text)]


def text_method(text: str, name: str) -> Builtin | None:
    if name in _METHODS:
        return computing(partial(_METHODS[name], text))
    if name in _PLAIN_METHODS:
        return computing(lambda call: _PLAIN_METHODS[name](text, *map(_plain, call.arguments)))
    return None


def percent_formatted(text: str, given: Any, run: Interpreter) -> str:
    values = iter(given.values() if isinstance(given, Tuple) else [given])

    def field(match: re.Match[str]) -> str:
        if match[2] == "%":
            return "%"
        value = given.element(match[1], run).load() if isinstance(given, Dict) else next(values, Unknown("a value"))
        if match[2] == "s":
            return text_of(value)
        return f"%{match[2]}" % (text_of(value) if isinstance(value, Value) else known(value))

    return _substituted(text, _PERCENT_FIELD, field, run)


def _format(text: str, call: Call) -> str:
    values = iter(call.arguments)

    def field(match: re.Match[str]) -> str:
        name = match[1]
        if name is None:
            return match[0][0]
        if name.isdigit():
            value = call.arguments[int(name)]
        else:
            value = call.keywords[name].value if name else next(values, Unknown("a value"))
        return text_of(value, match[2] or "")

    return _substituted(text, _BRACE_FIELD, field, call.run)


def _substituted(text: str, pattern: re.Pattern[str], field: Callable[[re.Match[str]], str], run: Interpreter) -> str:
    parts, position = [], 0
    for match in pattern.finditer(text):
        run.step(run.where)
        parts += [part_of(text, position, match.start()), field(match)]
        position = match.end()
    return concatenated([*parts, part_of(text, position)], run)


def _strip(text: str, call: Call, *, left: bool = True, right: bool = True) -> str:
    start = len(text) - len(text.lstrip(call.value(0))) if left else 0
    return part_of(text, start, len(text.rstrip(call.value(0))) if right else None)


def _pieces(text: str, separator: str | None, most: int, run: Interpreter) -> list[str]:
    run.allocate(len(text))
    pieces, position = [], 0
    for piece in text.split(separator, most):
        run.step(run.where)
        position = text.index(piece, position)
        pieces.append(part_of(text, position, position + len(piece)))
        position += len(piece) + len(separator or "")
    return pieces


def _join(text: str, pieces: list[Any], run: Interpreter) -> str:
    return concatenated([part for piece in pieces for part in (text, known(piece))][1:], run)


def _replace(text: str, call: Call) -> str:
    return _join(call.value(1), _pieces(text, call.value(0), call.value(2, default=-1), call.run), call.run)


def _split(text: str, call: Call) -> List:
    return List(_pieces(text, call.value(0, "sep"), call.value(1, "maxsplit", -1), call.run))


def _split_lines(text: str, call: Call) -> List:
    lines = lines_of(text, call.run)
    if call.value(0, "keepends"):
        return List(lines)
    return List([part_of(line, 0, len(line.removesuffix("\n"))) for line in lines])


def _plain(value: Any) -> Any:
    return tuple(value.values()) if isinstance(value, Tuple) else value


_METHODS: dict[str, Callable[[str, Call], Any]] = {
    "format": _format,
    "strip": _strip,
    "lstrip": partial(_strip, right=False),
    "rstrip": partial(_strip, left=False),
    "split": _split,
    "splitlines": _split_lines,
    "replace": _replace,
    "join": lambda text, call: _join(text, items_of(call.value(0), call.run), call.run),
    "encode": lambda text, call: Bytes.of_text(text),
}
_PLAIN_METHODS: dict[str, Callable[..., Any]] = {
    name: getattr(str, name)
    for names in (
        ("lower", "upper", "title", "capitalize", "isdigit", "isalpha", "isspace", "removeprefix", "removesuffix"),
        ("startswith", "endswith", "find", "rfind", "index", "count"),
    )
    for name in names
}
