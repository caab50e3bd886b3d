"""Slow work, off the window's thread. The newest request wins."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from frustumlab.common.errors import Cancelled, GraphicsError, InputError, Progress

Result = TypeVar("Result")


class Worker(QObject):
    started = Signal(str)
    progressed = Signal(float)
    stopped = Signal()
    failed = Signal(str)
    _returned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool: ThreadPoolExecutor | None = ThreadPoolExecutor(1)
        self._cancel: threading.Event | None = None
        self._start: Callable[[], object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._begin)
        self._returned.connect(self._deliver)

    @property
    def is_busy(self) -> bool:
        return self._cancel is not None

    def submit(
        self, work: Callable[[Progress], Result], done: Callable[[Result], object], title: str = "", delay_ms: int = 0
    ) -> None:
        """With a delay, the work waits until requests have stopped coming, so it never slows a drag."""
        if self._cancel:
            self._cancel.set()
        if (pool := self._pool) is None:
            return
        self._cancel = cancel = threading.Event()
        self._start = lambda: pool.submit(self._run, work, done, cancel)
        self._timer.start(delay_ms)
        self.started.emit(title)

    def cancel(self) -> None:
        if self._cancel:
            self._cancel.set()
            self._cancel = self._start = None
            self._timer.stop()
            self.stopped.emit()

    def shut_down(self) -> None:
        self.cancel()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def _begin(self) -> None:
        start, self._start = self._start, None
        if start:
            start()

    def _run(self, work: Callable[[Progress], Any], done: Callable[[Any], object], cancel: threading.Event) -> None:
        reported = time.monotonic()

        def progress(share: float) -> None:
            nonlocal reported
            if cancel.is_set():
                raise Cancelled
            if time.monotonic() - reported > 0.05:
                reported = time.monotonic()
                self.progressed.emit(share)

        try:
            progress(0)
            self._returned.emit((cancel, done, work(progress), None))
        except Cancelled:
            pass
        except Exception as error:  # raised again in the window's thread, where it can be shown
            self._returned.emit((cancel, done, None, error))

    def _deliver(self, outcome: tuple[threading.Event, Callable[[Any], object], Any, Exception | None]) -> None:
        cancel, done, result, error = outcome
        if cancel is not self._cancel:
            return
        self._cancel = None
        self.stopped.emit()
        if error is None:
            done(result)
        elif isinstance(error, InputError | GraphicsError | MemoryError):
            self.failed.emit(str(error) or "There is not enough memory for this.")
        else:
            raise error
