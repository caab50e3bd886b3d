"""Makes the recorder write out its buffer, which it otherwise does only when a megabyte is full."""

import os
import signal
import time
from contextlib import suppress

from frustumlab.programs.recorder.process import RecordedProgram
from frustumlab.programs.recorder.process_tree import is_blocked, is_busy, is_main_thread_waiting

_SECONDS_BETWEEN_FLUSHES = 0.15
_MOST_HANDLER_SECONDS = 1.0


class Flusher:
    """Sends the signal on which apitrace flushes. That is harmless to a program that was started directly and waits.

    It ends one that a launcher started. It may hang one that is busy, since the handler allocates memory and may have
    interrupted an allocation. Either risk is taken only `patience` seconds after the last flush or loaded library.
    """

    def __init__(self, program: RecordedProgram, patience: float) -> None:
        self._program = program
        self._patience = patience
        now = time.monotonic()
        self.written_time = now  # the trace holds all calls up to then
        self.busy_time = now  # when the program was last seen working
        self.idle_seconds_at_flush = 0.0
        self._flush_time = self._load_time = now
        self._doomed_process: int | None = None  # the one that has had a flush which ends it
        self._was_signal_unblocked = False  # at the last flush
        self._has_hung = False

    def note_loading(self) -> None:
        self._load_time = time.monotonic()

    def has_ended_program(self, drawing_process: int | None) -> bool:
        return self._has_hung or self._doomed_process not in (None, drawing_process)

    def flush_if_due(self, process_id: int, *, is_urgent: bool) -> None:
        now = time.monotonic()
        if now - self._flush_time < _SECONDS_BETWEEN_FLUSHES:
            return
        if is_busy(process_id):
            self.busy_time = now
        is_in_handler = self._was_signal_unblocked and is_blocked(process_id, signal.SIGUSR1)
        if is_in_handler and not is_urgent:
            self._has_hung = now - max(self._flush_time, self.busy_time) > _MOST_HANDLER_SECONDS
            return
        survives = self._program.survives_flush(process_id)
        is_overdue = is_urgent or now > max(self._flush_time, self._load_time) + self._patience
        is_unblocked = not is_blocked(process_id, signal.SIGUSR1)
        if is_overdue or (survives and is_main_thread_waiting(process_id)):
            with suppress(ProcessLookupError):
                os.kill(process_id, signal.SIGUSR1)
            self.written_time, self._flush_time = self._flush_time, now
            self.idle_seconds_at_flush = now - self.busy_time
            self._doomed_process = None if survives else process_id
            self._was_signal_unblocked = is_unblocked
