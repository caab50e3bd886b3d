"""Finds and ends the processes that a program has started, through Linux's /proc."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_SECONDS_TO_QUIT = 0.5  # before those that are left are killed
_MOST_SECONDS_TO_DIE = 5


class _Status(NamedTuple):
    state: str  # "R" if running, "S" if waiting, "Z" if ended
    parent: int
    session: int
    start_time: int  # which tells it from a later process with the same id
    blocked_signals: int  # a bit for each


class ProcessTree:
    """A process that leads a session of its own, and all that descend from it.

    A daemon leaves both its session and its parent. It is known by `mark`, a NAME=VALUE in its environment.
    """

    def __init__(self, mark: str) -> None:
        self._root: int | None = None
        self._mark = os.fsencode(f"{mark}\0")
        self._start_time = _status(Path("/proc/self")).start_time
        self._known: set[tuple[int, int]] = set()  # by id and start time

    def set_root(self, process_id: int) -> None:
        """Until its id is known, it too is found by the mark."""
        self._root, self._start_time = process_id, _status(Path(f"/proc/{process_id}")).start_time

    def members(self) -> list[int]:
        """The ids of those that are alive."""
        found: list[int] = []
        for process_id, status in sorted(self._started_since_root(), key=lambda each: (each[1].start_time, each[0])):
            key = (process_id, status.start_time)
            if key in self._known or status.session == self._root or status.parent in found or self._has_mark(key[0]):
                self._known.add(key)
                found.append(process_id)
        return found

    def end(self) -> None:
        """Asks them all to quit, and soon kills those that have not."""
        deadline = time.monotonic() + _SECONDS_TO_QUIT
        try:
            self._send(signal.SIGTERM)
            while self.members() and time.monotonic() < deadline:
                time.sleep(0.01)
        finally:
            while self._send(signal.SIGKILL) and time.monotonic() < deadline + _MOST_SECONDS_TO_DIE:
                time.sleep(0.01)

    def _send(self, number: signal.Signals) -> bool:
        """Returns whether there were any."""
        process_ids = self.members()
        for process_id in process_ids:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(process_id, number)
        return bool(process_ids)

    def _started_since_root(self) -> Iterator[tuple[int, _Status]]:
        for name in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError):
                status = _status(Path("/proc", name))
                if status.start_time >= self._start_time and status.state != "Z":
                    yield int(name), status

    def _has_mark(self, process_id: int) -> bool:
        try:
            return self._mark in Path(f"/proc/{process_id}/environ").read_bytes()
        except OSError:
            return False


def is_busy(process_id: int) -> bool:
    """Whether any of its threads is running, or reading a disk, at this moment."""
    with suppress(OSError):
        return any(_status(thread).state in "RD" for thread in Path(f"/proc/{process_id}/task").iterdir())
    return True  # a thread has just ended


def is_main_thread_waiting(process_id: int) -> bool:
    with suppress(OSError):
        return _status(Path(f"/proc/{process_id}")).state == "S"
    return False


def is_blocked(process_id: int, number: signal.Signals) -> bool:
    """Whether its main thread blocks this signal, as it does while it handles it."""
    with suppress(OSError):
        return bool(_status(Path(f"/proc/{process_id}")).blocked_signals >> (number - 1) & 1)
    return False


def has_open(process_id: int, file: Path) -> bool:
    with suppress(OSError):
        for descriptor in Path(f"/proc/{process_id}/fd").iterdir():
            with suppress(OSError):
                if descriptor.samefile(file):
                    return True
    return False


def _status(folder: Path) -> _Status:
    fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()  # the name before that may hold anything
    return _Status(fields[0].decode(), int(fields[1]), int(fields[3]), int(fields[19]), int(fields[29]))
