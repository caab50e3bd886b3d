"""Parses with tree-sitter, and stops a grammar that loops: after some syntax errors one does, and fills the memory."""

from tree_sitter import Node, Parser

_MOST_CHECKS_AT_ONE_BYTE = 500  # tree-sitter asks after every hundred of its steps
_CHUNK_BYTES = 512


class ParserStuckError(Exception):
    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset  # of the furthest byte that was reached


def parse_bounded(parser: Parser, data: bytes) -> Node:
    """The syntax tree's root. Raises ParserStuckError if the parser stops getting further."""
    furthest, checks_there = 0, 0

    def is_stuck(offset: int, has_error: bool) -> bool:
        nonlocal furthest, checks_there
        checks_there = 0 if offset > furthest else checks_there + 1
        furthest = max(furthest, offset)
        return checks_there > _MOST_CHECKS_AT_ONE_BYTE

    try:
        # It takes a progress callback only with a callback that reads.
        return parser.parse(lambda at, _: data[at : at + _CHUNK_BYTES], progress_callback=is_stuck).root_node
    except ValueError:
        parser.reset()
        raise ParserStuckError(furthest) from None
