"""A program that runs under the recorder, with all the processes that it starts."""

import os
import re
import subprocess
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Self

from frustumlab.programs.recorder.apitrace import RECORDER_OUTPUT, Api, recording_environment
from frustumlab.programs.recorder.process_tree import ProcessTree, has_open

_KEPT_LINES = 20
_MOST_LINE_BYTES = 1000
# apitrace writes out its buffer on a signal, and then does what the program would have. So the program is started with
# that signal ignored, by a shell that does not have the recorder loaded. The dynamic linker lists what it loads.
_START = 'trap "" USR1; export LD_PRELOAD="$1" LD_DEBUG=files; shift; exec "$@"'
# This ends the program even if we are killed, since its input then closes.
_GUARD = 'read line; kill -s KILL -- "-$1"'


class RecordedProgram:
    """Use it in a `with` block, which ends it. `folder` is an empty one, for the recorder's files."""

    def __init__(self, command: Sequence[str], working_folder: Path | None, api: Api, folder: Path) -> None:
        self.trace = folder / "recording.trace"
        self._folder = folder
        self._tree = ProcessTree(f"TRACE_FILE={self.trace}")
        try:
            self._start(command, working_folder, api)
        except BaseException:  # Ctrl+C can come before the `with` block begins
            self._tree.end()
            raise

    def _start(self, command: Sequence[str], working_folder: Path | None, api: Api) -> None:
        folder = self._folder
        variables = recording_environment(api, self.trace, folder)
        self._process = subprocess.Popen(
            ["sh", "-c", _START, "sh", variables.pop("LD_PRELOAD"), *command],
            cwd=working_folder,
            env=os.environ | variables | {"LD_DEBUG_OUTPUT": str(folder / "loaded"), "PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        guard = ["sh", "-c", _GUARD, "sh", str(self._process.pid)]
        self._guard = subprocess.Popen(guard, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True)
        self._tree.set_root(self._process.pid)
        self._lines: deque[str] = deque(maxlen=_KEPT_LINES)
        self._reader = threading.Thread(target=self._read_output, args=[self._process.stdout], daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        try:
            self._tree.end()
        finally:
            self._guard.kill()
            self._guard.communicate()
            self._process.poll()

    @property
    def status(self) -> int | None:
        """The command's exit status, or minus the signal that ended it. None while it runs.

        After an exit with status 0 it also runs while its children do: a launcher may leave the work to them.
        """
        status = self._process.poll()
        return None if status == 0 and self._tree.members() else status

    def last_output(self) -> str:
        """The last lines that it has printed."""
        if self.status is not None:
            self._reader.join(0.5)
        return "\n".join(self._lines.copy())

    def loaded_libraries(self) -> set[str]:
        """The file names of all that its processes have loaded so far."""
        logs = (os.fsdecode(path.read_bytes()) for path in self._folder.glob("loaded.*"))
        return {name for log in logs for name in re.findall(r"calling init: .*/(.*)\n", log)}

    def drawing_process(self) -> int | None:
        """The id of the one that writes the trace."""
        return next((each for each in self._tree.members() if has_open(each, self.trace)), None)

    def survives_flush(self, process_id: int) -> bool:
        """Whether it was started directly. A script or launcher does not pass on that the signal is ignored."""
        log = self._folder / f"loaded.{process_id}"
        return process_id == self._process.pid and log.exists() and log.read_bytes().count(b"transferring control") == 1

    def _read_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(_MOST_LINE_BYTES):
                text = RECORDER_OUTPUT.sub("", line.decode(errors="replace")).rstrip()
                if text:
                    self._lines.append(text)
