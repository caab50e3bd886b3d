"""Lets a command that is told to end remove its unfinished files first."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Within the block, SIGTERM and SIGHUP raise SystemExit, with the status that a shell gives for the signal."""
    handled = []
    if threading.current_thread() is threading.main_thread():
        # Under nohup, SIGHUP is to stay ignored.
        handled = [each for each in _ENDING_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]

    def unwind(number: int, frame: object) -> None:
        for each in handled:  # `timeout` sends a second one, which must not interrupt the cleaning up
            signal.signal(each, signal.SIG_IGN)
        raise SystemExit(128 + number)

    for each in handled:
        signal.signal(each, unwind)
    try:
        yield
    finally:
        for each in handled:
            signal.signal(each, signal.SIG_DFL)


@contextmanager
def signals_as_usual() -> Iterator[None]:
    """Suspends `unwinding_on_signals`, for a window: Python would not see a signal while Qt waits for events."""
    handled = [each for each in _ENDING_SIGNALS if callable(signal.getsignal(each))]
    handlers = {each: signal.signal(each, signal.SIG_DFL) for each in handled}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
