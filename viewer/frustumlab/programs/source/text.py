"""Text that remembers where in the source each character was written, so that a shader's line can be named."""

import re
from collections.abc import Sequence
from typing import Self

from frustumlab.programs.origins import NOWHERE, Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.limits import require_size

CharacterOrigin = tuple[SourceFile, int, int] | None  # the file, and the bytes that gave the character

_ESCAPE = re.compile(
    rb"\\(\r\n|x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|[0-7]{1,3}|.)|\r\n|[\x00-\x7f]|[\x80-\xff][\x80-\xbf]*", re.DOTALL
)
_CHARACTER = re.compile(rb"\r\n|[\x00-\x7f]|[\x80-\xff][\x80-\xbf]*")
_ESCAPED = {b"n": "\n", b"t": "\t", b"r": "\r", b"\n": "", b"\r\n": ""}


class Text(str):
    origins: Sequence[CharacterOrigin]

    def __new__(cls, characters: str, origins: Sequence[CharacterOrigin]) -> Self:
        text = super().__new__(cls, characters)
        text.origins = origins
        return text

    def where(self, start: int, end: int) -> Where:
        """The source of these characters. It has no byte range unless they were written as one run."""
        origins = [origin for origin in self.origins[start : max(end, start + 1)] if origin]
        if not origins:
            return NOWHERE
        file, first_byte, _ = origins[0]
        last_file, _, last_byte = origins[-1]
        where = file.where(first_byte, last_byte)
        if last_file is file and first_byte < last_byte:
            return where
        return Where(where.file, where.line)


def text_in(file: SourceFile, start: int, end: int, *, has_escapes: bool = False) -> Text:
    """The text of a file's bytes, such as the inside of a string literal. CRLF is a newline."""
    characters = []
    origins: list[CharacterOrigin] = []
    pattern = _ESCAPE if has_escapes else _CHARACTER
    for match in pattern.finditer(file.data, start, end):
        if match.lastindex:
            character = _unescaped(match[1])
        else:
            written = match[0].decode(errors="replace")[0]
            character = "\n" if written == "\r" else written.removeprefix("\ufeff")
        if character:
            characters.append(character)
            origins.append((file, *match.span()))
    return Text("".join(characters), origins)


def whole_text(file: SourceFile) -> Text:
    return text_in(file, 0, len(file.data))


def joined(parts: Sequence[str]) -> Text:
    require_size(sum(len(part) for part in parts))
    origins: list[CharacterOrigin] = []
    for part in parts:
        origins += part.origins if isinstance(part, Text) else [None] * len(part)
    return Text("".join(parts), origins)


def part_of(text: str, start: int, end: int | None = None) -> str:
    if isinstance(text, Text):
        return Text(text[start:end], text.origins[start:end])
    return text[start:end]


def _unescaped(escape: bytes) -> str:
    if escape in _ESCAPED:
        return _ESCAPED[escape]
    if escape[:1] in (b"x", b"u") and len(escape) > 1:
        return chr(int(escape[1:], 16))
    if escape[:1] in b"01234567":
        return chr(int(escape, 8))
    return escape.decode(errors="replace")
