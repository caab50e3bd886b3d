"""Reading tree-sitter's nodes for Kotlin, whose grammar gives up on a whole file after a small error."""

import re

import tree_sitter_kotlin
from tree_sitter import Node as Syntax

from frustumlab.programs.source.languages.java.tree import class_name_of
from frustumlab.programs.source.languages.java.types import ArrayType, ObjectType
from frustumlab.programs.source.languages.syntax import child_of_type, has_error_outside, parts, text_of
from frustumlab.programs.source.libraries.jvm.objects import PRIMITIVES
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import ANY, Type, as_float32
from frustumlab.programs.source.parsing import error_count, parse, with_plain_punctuation

TYPES = ("user_type", "nullable_type", "function_type")
_BODIES = ("block", "class_body", "enum_class_body", "lambda_literal")
_TEXT_OR_COMMENT = re.compile(rb'""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"|\'\\?.\'|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_OPENS_CLASS = re.compile(rb"\b(?:class|object|interface)\b.*\{")
_GOES_ON = (b",", b"(", b"+", b"-", b"*", b"/", b"=", b"&&", b"||", b"->", b" or", b"?:", b":")
_MOST_LINES_TRIED = 5000


def parse_without_broken_lines(data: bytes) -> tuple[Syntax, list[tuple[int, int]]]:
    """The syntax tree, and the bytes of each line that was left out."""
    root = parse(tree_sitter_kotlin.language(), data + b"\n")
    if not root.has_error:
        return root, []
    data = with_plain_punctuation(data)
    code = _TEXT_OR_COMMENT.sub(_placeholder, data)
    mended, spans, previous = bytearray(data), [], b""
    for line in list(re.finditer(rb"[^\r\n]*\S", code))[:_MOST_LINES_TRIED]:
        text = line[0].strip()
        if _OPENS_CLASS.search(text):  # the grammar wants a line break after a class's last member
            for brace in re.finditer(rb" \}", line[0]):
                mended[line.start() + brace.start()] = ord("\n")
        elif _is_broken(text, previous):
            spans.append(line.span())
        previous = text
    mended += b"\n" + b"}\n" * (code.count(b"{") - code.count(b"}"))
    whole_root = parse(tree_sitter_kotlin.language(), bytes(mended))
    for start, end in spans:
        mended[start:end] = b" " * (end - start)
    root = parse(tree_sitter_kotlin.language(), bytes(mended))
    return (root, spans) if error_count(whole_root) >= max(error_count(root), 1) else (whole_root, [])


def _placeholder(match: re.Match[bytes]) -> bytes:
    """As long as the match: spaces for a comment, and a name for a text."""
    return re.sub(rb"[^\n]", b" ", match[0]) if match[0].startswith(b"/") else b"x" * len(match[0])


def _is_broken(line: bytes, previous: bytes) -> bool:
    """Whether it looks like one whole statement, and is none."""
    if not line.strip(b"."):
        return True
    is_continued = previous.endswith(_GOES_ON) or re.match(rb"[.)?&|:@]|(else|if|for|while|get|set)\b", line)
    if is_continued or line.endswith(_GOES_ON) or re.search(rb"[{}]|->|\b(fun|class|import|package|set)\b", line):
        return False
    return parse(tree_sitter_kotlin.language(), line + b"\n").has_error


def has_own_error(node: Syntax) -> bool:
    """Whether it has a syntax error outside the blocks in it."""
    return has_error_outside(node, _BODIES, ("}",))


def child(node: Syntax, *types: str) -> Syntax:
    found = child_of_type(node, *types)
    if found is None:
        raise NotUnderstoodError("it has a syntax error")
    return found


def after(node: Syntax, token: str) -> Syntax | None:
    """The first named child after a token."""
    found = child_of_type(node, token)
    return next((each for each in parts(node) if each.start_byte >= found.end_byte), None) if found else None


def name_of(node: Syntax) -> str:
    return text_of(child(node, "identifier")).strip("`")


def modifiers_of(node: Syntax) -> set[str]:
    return {text_of(each) for each in parts(child_of_type(node, "modifiers"))}


def type_named(node: Syntax | None) -> Type:
    if node is None or node.type == "function_type":
        return ANY
    written = class_name_of(node).rpartition(".")[2]
    name = written.removesuffix("?")
    if scalar := PRIMITIVES.get(name.removesuffix("Array").lower()):
        if name.endswith("Array"):
            return ArrayType(scalar)
        return ANY if written.endswith("?") else scalar
    return ANY if name == "Any" else ObjectType(name)


def number_of(node: Syntax) -> int | float:
    text = text_of(node).replace("_", "").lower()
    if node.type == "float_literal":
        return as_float32(float(text[:-1])) if text.endswith("f") else float(text)
    return int(text.rstrip("ul"), 0)
