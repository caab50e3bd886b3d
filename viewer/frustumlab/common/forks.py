"""Finds out when a forked process has inherited a library whose threads stayed behind in its parent."""

import os
from functools import cache
from typing import Literal

from frustumlab.common.errors import GraphicsError

Library = Literal["OpenGL", "Qt"]


@cache
def _first_process_id(library: Library) -> int:
    return os.getpid()


def is_inherited(library: Library) -> bool:
    """Whether the library was started before this process was forked. The first call counts as its start."""
    return _first_process_id(library) != os.getpid()


def check_not_inherited(library: Library) -> None:
    """Raises GraphicsError where using the library would wait for ever."""
    if is_inherited(library):
        raise GraphicsError(
            f"This process was forked after {library} had started, and {library} does not survive a fork. "
            'Start it with spawn, as in multiprocessing.get_context("spawn").Pool(), or fork before anything is drawn.'
        )
