"""Parsing with tree-sitter, past what pasting does to a program. Every byte keeps its offset."""

import re

import tree_sitter

from frustumlab.common.errors import InputError
from frustumlab.programs.bounded_parser import ParserStuckError, parse_bounded
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.limits import LimitError

_FENCE_LINE = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*(?:```|~~~)[\w+#-]*[ \t]*\r?$", re.MULTILINE)
# Each stand-in has as many bytes as the character has in UTF-8.
_PLAIN_FORMS = {"“": '  "', "”": '"  ', "‘": "  '", "’": "'  ", "\u00a0": "  ", "−": "  -", "–": "  -", "\u200b": "   "}  # noqa: RUF001


def without_fences(file: SourceFile) -> bytes:
    """The bytes with Markdown's fences, and the prose around them, turned into spaces. A lone CR becomes LF."""
    if file.data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError(f"{file.name} is saved as UTF-16. Save it as UTF-8.")
    data = bytearray(re.sub(rb"\r(?!\n)", b"\n", file.data))
    fences = list(_FENCE_LINE.finditer(bytes(data)))
    if len(fences) % 2 == 0 and fences:
        starts = [0] + [fence.start() for fence in fences[1::2]]
        ends = [fence.end() for fence in fences[0::2]] + [len(data)]
        blanks = list(zip(starts, ends, strict=True))
    else:
        blanks = [fence.span() for fence in fences]
    for start, end in blanks:
        data[start:end] = re.sub(rb"[^\r\n]", b" ", data[start:end])
    return bytes(data)


def with_plain_punctuation(data: bytes) -> bytes:
    """The bytes with a word processor's quotes, dashes and spaces as a keyboard has them."""
    for character, plain in _PLAIN_FORMS.items():
        data = data.replace(character.encode(), plain.encode())
    return data


def parse(grammar: object, data: bytes) -> tree_sitter.Node:
    """The syntax tree's root. Punctuation is made plain only if that mends the syntax, as it may be in a string."""
    parser = tree_sitter.Parser(tree_sitter.Language(grammar))
    root = _root(parser, data)
    if root.has_error and not data.isascii():
        plain_root = _root(parser, with_plain_punctuation(data))
        if error_count(plain_root) < error_count(root):
            return plain_root
    return root


def _root(parser: tree_sitter.Parser, data: bytes) -> tree_sitter.Node:
    try:
        return parse_bounded(parser, data)
    except ParserStuckError as error:
        line = data.count(b"\n", 0, error.offset) + 1
        raise LimitError(f"parsing takes too long near line {line}, as after some syntax errors") from None


def error_count(root: tree_sitter.Node) -> int:
    count, pending = 0, [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            count += 1
        pending += [child for child in node.children if child.has_error]
    return count
