"""Errors whose message is meant for the user, and how long work reports its progress and is stopped."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any


class InputError(ValueError):
    """A file, value or request is malformed. The message names the place and the cause."""

    def __reduce__(self) -> tuple[Any, ...]:
        # By default, unpickling calls the class with the message, which a subclass's own arguments do not fit.
        return _rebuilt_error, (type(self), self.args), self.__dict__


def _rebuilt_error(kind: type[InputError], arguments: tuple[Any, ...]) -> InputError:
    return kind.__new__(kind, *arguments)


class GraphicsError(RuntimeError):
    """There is no usable display or OpenGL. The message gives the remedy."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


Progress = Callable[[float], None]
"""Called with the fraction of the work that is done, from 0 to 1."""


def no_progress(fraction: float) -> None:
    """A Progress that does nothing."""


def progress_of_step(progress: Progress, step: int, step_count: int) -> Progress:
    """A Progress for one of several equal steps, counted from 0, which reports to that of the whole."""
    return lambda fraction: progress((step + fraction) / step_count)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or all of them."""
    known = list(known)
    nearest = get_close_matches(word.lower(), known, n=1, cutoff=0.5)
    if nearest:
        return f'Did you mean "{nearest[0]}"?'
    return f"Choose from: {', '.join(known)}."
