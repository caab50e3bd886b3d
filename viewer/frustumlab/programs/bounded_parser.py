"""Parses with tree-sitter, and stops a grammar that loops: after some syntax errors one does, and fills the memory."""

import time

from tree_sitter import Node, Parser

# Of processor time. Parsing takes about a second for each megabyte.
_LEAST_SECONDS = 1.0
_SECONDS_PER_BYTE = 20e-6
_MOST_SECONDS = 10.0
_CHUNK_BYTES = 512


class ParserStuckError(Exception):
    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset  # of the byte that was reached


def parse_bounded(parser: Parser, data: bytes) -> Node:
    """The syntax tree's root. Raises ParserStuckError if that takes far longer than so much text should."""
    deadline = time.thread_time() + min(_LEAST_SECONDS + _SECONDS_PER_BYTE * len(data), _MOST_SECONDS)
    reached = 0

    def is_overdue(offset: int, has_error: bool) -> bool:
        nonlocal reached
        reached = offset
        return time.thread_time() > deadline

    try:
        # It takes a progress callback only with a callback that reads.
        return parser.parse(lambda at, _: data[at : at + _CHUNK_BYTES], progress_callback=is_overdue).root_node
    except ValueError:
        parser.reset()
        raise ParserStuckError(reached) from None
