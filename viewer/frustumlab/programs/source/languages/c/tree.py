"""The syntax tree of a run of tokens, and the way back from its nodes to the user's files."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import tree_sitter_cpp
from tree_sitter import Node as Syntax

from frustumlab.programs.origins import NOWHERE, Where
from frustumlab.programs.source.languages.c.tokens import Token
from frustumlab.programs.source.languages.syntax import text_of
from frustumlab.programs.source.parsing import parse


class Tree:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._starts = []
        data = bytearray()
        for token in tokens:
            # The grammar knows `operator()` and `operator[]` only without a space.
            if token.spelling not in (")", "]"):
                data += b"\n" if token.starts_line else b" "
            self._starts.append(len(data))
            data += token.spelling.encode()
        self.root = parse(tree_sitter_cpp.language(), bytes(data))

    def tokens_in(self, syntax: Syntax) -> Sequence[Token]:
        first = max(bisect_right(self._starts, syntax.start_byte) - 1, 0)
        return self._tokens[first : max(bisect_left(self._starts, syntax.end_byte), first + 1)]

    def where(self, syntax: Syntax) -> Where:
        if not self._tokens:
            return NOWHERE
        first = self._tokens[max(bisect_right(self._starts, syntax.start_byte) - 1, 0)]
        last = self._tokens[max(bisect_left(self._starts, syntax.end_byte) - 1, 0)]
        if last.file is not first.file:
            return first.where
        return first.file.where(min(first.start, last.start), max(first.end, last.end))


def spelling(syntax: Syntax | None) -> str:
    """Its tokens, without spaces."""
    return "".join(text_of(syntax).split())


def child(syntax: Syntax, field: str) -> Syntax:
    found = syntax.child_by_field_name(field)
    if found is None:
        raise LookupError(field)
    return found
