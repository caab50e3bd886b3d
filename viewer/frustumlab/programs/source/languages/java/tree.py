"""Reading tree-sitter's nodes for Java: their errors, types and literals."""

import re

from tree_sitter import Node as Syntax

from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.java.types import ObjectType, array_of
from frustumlab.programs.source.languages.syntax import child_of_type, has_error_outside, part, text_of
from frustumlab.programs.source.libraries.jvm.objects import PRIMITIVES
from frustumlab.programs.source.memory import ANY, INT32, INT64, Type, as_float32
from frustumlab.programs.source.parsing import parse
from frustumlab.programs.source.text import joined, text_in

_BODIES = ("block", "class_body", "constructor_body", "interface_body", "enum_body", "switch_block")
_MOST_DIMENSIONS = 255
_MOST_BYTES_REPARSED = 2**20
_LINE = re.compile(rb"[^\r\n]+")


def parse_without_broken_lines(data: bytes, grammar: object) -> tuple[Syntax, list[tuple[int, int]]]:
    """The syntax tree, and the bytes of each line that was left out, since its error would spoil the next statement."""
    root = parse(grammar, data)
    spans = []
    attempts = _MOST_BYTES_REPARSED // max(len(data), 2**14)
    errors = _errors_in(root)
    for start, end in _lines_of_one_statement(data):
        if attempts and any(error.start_byte <= end and start < error.end_byte for error in errors):
            attempts -= 1
            shorter = data[:start] + b" " * (end - start) + data[end:]
            shorter_root = parse(grammar, shorter)
            if len(fewer_errors := _errors_in(shorter_root)) < len(errors):
                data, root, errors = shorter, shorter_root, fewer_errors
                spans.append((start, end))
    return root, spans


def _lines_of_one_statement(data: bytes) -> list[tuple[int, int]]:
    spans = []
    previous = b";"
    for line in _LINE.finditer(data):
        code = line[0].partition(b"//")[0].strip()
        is_whole = code.endswith((b";", b"...", "…".encode())) and b"{" not in code and b"}" not in code
        if is_whole and previous.endswith((b";", b"{", b"}", b"*/", b"...")):
            spans.append(line.span())
        previous = code or previous
    return spans


def _errors_in(root: Syntax) -> list[Syntax]:
    errors, pending = [], [root]
    while pending:
        node = pending.pop()
        if node.is_error:
            errors.append(node)
        pending += [child for child in node.children if child.has_error]
    return errors


def modifiers_of(node: Syntax) -> set[str]:
    modifiers = child_of_type(node, "modifiers")
    return {child.type for child in modifiers.children} if modifiers else set()


def has_own_error(node: Syntax) -> bool:
    """Whether it has a syntax error outside the blocks in it. A missing semicolon or last brace is let pass."""
    return has_error_outside(node, _BODIES, (";", "}"))


def class_name_of(node: Syntax) -> str:
    """A type's name, with its package or outer class if they are written, and without its type arguments."""
    return "".join(text_of(node).partition("<")[0].split())


def type_named(node: Syntax, dimensions: Syntax | None = None) -> Type:
    """`dimensions` are the brackets after a variable's name."""
    if node.type == "array_type":
        element_type = type_named(part(node, "element"), part(node, "dimensions"))
    elif text_of(node) == "var":
        element_type = ANY
    else:
        name = class_name_of(node).rpartition(".")[2]
        element_type = PRIMITIVES.get(name) or ObjectType(name)
    return array_of(element_type, min(text_of(dimensions).count("["), _MOST_DIMENSIONS))


def number_of(node: Syntax) -> int | float:
    text = text_of(node).replace("_", "").lower()
    if node.type == "decimal_floating_point_literal":
        return as_float32(float(text[:-1])) if text.endswith("f") else float(text.removesuffix("d"))
    if node.type == "hex_floating_point_literal":
        return float.fromhex(text.rstrip("fd"))
    number = int(text.removesuffix("l"), 8 if node.type == "octal_integer_literal" else 0)
    is_long = text.endswith("l") or node.type == "decimal_integer_literal"
    wrapped: int = INT64.convert(number) if is_long else INT32.convert(number)
    return wrapped


def string_of(node: Syntax, file: SourceFile) -> str:
    if not text_of(node).startswith('"""'):
        return text_in(file, node.start_byte + 1, node.end_byte - 1, has_escapes=True)
    opening, *lines = file.data[node.start_byte + 3 : node.end_byte - 3].splitlines(keepends=True)
    if not lines or lines[-1].endswith((b"\n", b"\r")):
        lines.append(b"")
    indent = min(len(line) - len(line.lstrip()) for line in lines if line.strip() or line is lines[-1])
    pieces: list[str] = []
    start = node.start_byte + 3 + len(opening)
    for line in lines:
        content = line.rstrip()
        is_continued = (len(content) - len(content.rstrip(b"\\"))) % 2 == 1
        end = start + len(content) - int(is_continued)
        pieces.append(text_in(file, min(start + indent, end), end, has_escapes=True))
        if not is_continued:
            pieces.append(text_in(file, start + len(line.rstrip(b"\r\n")), start + len(line)))
        start += len(line)
    return joined(pieces)
