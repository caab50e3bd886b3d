"""A shader's syntax tree, with each node's place in the program."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from frustumlab.programs.machine.glsl.preprocess import PreprocessError, preprocess
from frustumlab.programs.origins import Where

if TYPE_CHECKING:
    import tree_sitter

_MOST_DEPTH = 100
# What the grammar stumbles on and the meaning does not need: precisions, and the brackets of `vec2[] corners`.
_LEFT_OUT = re.compile(r"\bprecision\b[^;]*;|\b(?:highp|mediump|lowp)\b|(?<=\w)\[\w*\](?=\s+[A-Za-z_]\w*\s*=)")


class UnreadableError(Exception):
    """The shader cannot be followed. The message completes "The vertex shader was not followed: "."""

    def __init__(self, reason: str, where: Where) -> None:
        super().__init__(reason)
        self.where = where


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    kind: str
    text: str
    where: Where
    field: str  # what it is to its parent
    children: tuple["Node", ...]  # without punctuation and keywords
    words: tuple[str, ...]  # the punctuation and keywords

    def __getitem__(self, field: str) -> "Node":
        child = self.get(field)
        if child is None:
            raise UnreadableError(f'"{self.text[:40]}" is not understood', self.where)
        return child

    def get(self, field: str) -> "Node | None":
        return next((child for child in self.children if child.field == field), None)

    def walk(self) -> Iterator["Node"]:
        """Itself and all below it."""
        yield self
        for child in self.children:
            yield from child.walk()


def parse(text: str, where: Where, *, is_es: bool) -> Node:
    """`where` is that of the whole text, for a text that cannot itself say where its parts are."""

    def where_of(start: int, end: int) -> Where:
        if hasattr(text, "where"):
            found: Where = text.where(start, end)
            return found
        return replace(where, start=None, end=None)

    try:
        tokens = preprocess(text, is_es=is_es)
    except PreprocessError as error:
        raise UnreadableError(str(error), where_of(error.start, error.end)) from None
    code = _LEFT_OUT.sub(lambda match: " " * len(match[0]), "".join(word for word, _, _ in tokens))
    spans = [(start, end) for word, start, end in tokens for _ in word] + [(len(text), len(text))]

    def converted(node: "tree_sitter.Node", field: str, depth: int) -> Node:
        start = spans[node.start_byte][0]
        place = where_of(start, max(start, spans[max(node.end_byte - 1, 0)][1]))
        if node.is_error or node.is_missing:
            raise UnreadableError("it has a syntax error", place)
        if depth > _MOST_DEPTH:
            raise UnreadableError("it is nested too deeply", place)
        every = [
            converted(child, node.field_name_for_child(index) or "", depth + 1)
            for index, child in enumerate(node.children)
        ]
        named = tuple(each for each, child in zip(every, node.children, strict=True) if child.is_named)
        words = tuple(child.type for child in node.children if not child.is_named)
        return Node(node.type, code[node.start_byte : node.end_byte], place, field, named, words)

    from frustumlab.programs.bounded_parser import ParserStuckError, parse_bounded

    try:
        return converted(parse_bounded(_parser(), code.encode()), "", 0)
    except ParserStuckError as error:
        raise UnreadableError("it has a syntax error", where_of(*spans[error.offset])) from None


@cache
def _parser() -> "tree_sitter.Parser":
    import warnings

    import tree_sitter
    import tree_sitter_glsl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # the grammar gives its address in an older form
        return tree_sitter.Parser(tree_sitter.Language(tree_sitter_glsl.language()))


def declared_name(declarator: Node) -> Node:
    """The name in `name`, `name[2]` or `name = value`."""
    while inner := declarator.get("declarator"):
        declarator = inner
    return declarator


def declarators(declaration: Node) -> list[Node]:
    return [child for child in declaration.children if child.field == "declarator"]
