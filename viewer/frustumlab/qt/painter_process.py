"""Paints drawings in a child process, for a thread that cannot have a Qt application in this one."""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

from frustumlab.common.errors import GraphicsError
from frustumlab.common.remedies import missing_library
from frustumlab.figures.shapes import Drawing
from frustumlab.geometry.arrays import Pixels
from frustumlab.geometry.image_size import Box


class _PainterProcess:
    """Starts on first use and is kept, since loading Qt takes longer than most pictures."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        atexit.register(self._stop)

    def painted(self, pixels: Pixels, drawing: Drawing, box: Box) -> Pixels:
        with self._lock:
            try:
                answer = self._ask((pixels, drawing, box))
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                self._stop()
                raise GraphicsError(f"The process that paints text stopped: {error}") from None
            except BaseException:
                self._stop()  # or the next picture would get this one's answer
                raise
        if isinstance(answer, GraphicsError):
            raise answer
        return answer

    def _ask(self, question: tuple[Pixels, Drawing, Box]) -> Pixels | GraphicsError:
        if self._child is None:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            )
        assert self._child.stdin is not None
        assert self._child.stdout is not None
        pickle.dump(question, self._child.stdin)
        self._child.stdin.flush()
        answer: Pixels | GraphicsError = pickle.load(self._child.stdout)
        return answer

    def _stop(self) -> None:
        if self._child is not None:
            with suppress(BrokenPipeError), self._child:  # closes its pipes, and waits for it
                self._child.kill()
            self._child = None


@cache
def _painter_of(process_id: int) -> _PainterProcess:
    """One for each process, so that a fork does not write into its parent's pipe."""
    return _PainterProcess()


def paint_in_child_process(pixels: Pixels, drawing: Drawing, box: Box) -> None:
    """Does what `paint_on_pixels` does."""
    pixels[:] = _painter_of(os.getpid()).painted(pixels, drawing, box)


def _answer(pixels: Pixels, drawing: Drawing, box: Box) -> Pixels | GraphicsError:
    try:
        from frustumlab.qt.surfaces import paint_on_pixels
    except ImportError as error:
        return GraphicsError(missing_library(error))
    paint_on_pixels(pixels, drawing, box)
    return pixels


def _serve() -> None:
    """Answers the parent until it closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which may carry on
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
