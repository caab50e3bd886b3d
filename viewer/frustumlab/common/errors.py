"""Errors whose message is meant for the user, and the way long work reports and is stopped."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A file, value or request is malformed. The message names the place and the cause."""


class GraphicsError(RuntimeError):
    """There is no usable display or OpenGL. The message gives the remedy."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


Progress = Callable[[float], None]
"""Called with the share of the work that is done, from 0 to 1."""


def no_progress(share: float) -> None:
    """For callers that do not watch."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or all of them."""
    known = list(known)
    nearest = get_close_matches(word.lower(), known, n=1, cutoff=0.5)
    return f'Did you mean "{nearest[0]}"?' if nearest else f"Choose from: {', '.join(known)}."
