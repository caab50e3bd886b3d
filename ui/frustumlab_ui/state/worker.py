"""Runs slow work in a background thread. A new job cancels the one before it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from frustumlab.common.errors import Cancelled, GraphicsError, InputError, Progress

Result = TypeVar("Result")


@dataclass(frozen=True)
class _Job:
    work: Callable[[Progress], Any]  # runs in the background
    on_done: Callable[[Any], object]  # takes its result, in the window's thread
    cancelled: threading.Event


class Worker(QObject):
    started = Signal(str)  # the job's title
    progressed = Signal(float)  # the fraction done
    stopped = Signal()  # done, failed or cancelled
    failed = Signal(str)
    _returned = Signal(object)  # a job, its result and its exception, from the background thread

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool: ThreadPoolExecutor | None = ThreadPoolExecutor(1)
        self._job: _Job | None = None
        self._delay_timer = QTimer(self, singleShot=True)
        self._delay_timer.timeout.connect(self._start_job)
        self._returned.connect(self._deliver)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def submit(
        self,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], object],
        title: str = "",
        delay_ms: int = 0,
    ) -> None:
        """Queues the work. With a delay, it starts only once submissions have paused, so it never slows a drag."""
        if self._pool is None:
            return
        if self._job:
            self._job.cancelled.set()
        self._job = _Job(work, on_done, threading.Event())
        self._delay_timer.start(delay_ms)
        self.started.emit(title)

    def restart_delay(self) -> None:
        """Makes a job that is still waiting wait its whole delay again."""
        if self._delay_timer.isActive():
            self._delay_timer.start()

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled.set()
            self._job = None
            self._delay_timer.stop()
            self.stopped.emit()

    def shut_down(self) -> None:
        """Cancels the job, waits for the thread to end, and ignores later submissions."""
        self.cancel()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def _start_job(self) -> None:
        if self._pool and self._job:
            self._pool.submit(self._run, self._job)

    def _run(self, job: _Job) -> None:
        last_report_time = time.monotonic()

        def progress(fraction: float) -> None:
            nonlocal last_report_time
            if job.cancelled.is_set():
                raise Cancelled
            if time.monotonic() - last_report_time > 0.05:
                last_report_time = time.monotonic()
                self.progressed.emit(fraction)

        try:
            progress(0)
            self._returned.emit((job, job.work(progress), None))
        except Cancelled:
            pass
        except Exception as error:  # raised again in the window's thread, where it can be shown
            self._returned.emit((job, None, error))

    def _deliver(self, outcome: tuple[_Job, Any, Exception | None]) -> None:
        job, result, error = outcome
        if job is not self._job:
            return
        self._job = None
        self.stopped.emit()
        if error is None:
            job.on_done(result)
        elif isinstance(error, InputError | GraphicsError | MemoryError):
            self.failed.emit(str(error) or "There is not enough memory for this.")
        else:
            raise error
