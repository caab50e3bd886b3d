"""Converts a trace in a child process, with limits on time and memory: it holds other people's shaders and sizes."""

import os
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from frustumlab.common.errors import InputError, Progress, no_progress

if TYPE_CHECKING:
    from frustumlab.programs.diagnosis.reading import Reading

MOST_SECONDS = 120
MOST_BYTES = 4 * 2**30
_MOST_RECURSION = 20_000  # pickle descends into each matrix's history


def read_trace(
    path: Path,
    at_frame: int | None = None,
    progress: Progress = no_progress,
    *,
    most_seconds: float = MOST_SECONDS,
    most_bytes: int = MOST_BYTES,
) -> "Reading":
    """`at_frame` counts from 1. The default is the third frame that draws anything, or else the last whole one."""
    command = [sys.executable, "-P", "-m", __name__, str(path), str(at_frame or 0), str(most_bytes)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    deadline, output = time.monotonic() + most_seconds, None
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=environment) as child:
        try:
            from frustumlab.programs.diagnosis.reading import Reading  # while the child starts

            while output is None:
                progress(0)
                if time.monotonic() > deadline:
                    raise InputError(f"reading it took more than {most_seconds:g} seconds. Try an earlier frame.")
                with suppress(subprocess.TimeoutExpired):
                    output, errors = child.communicate(timeout=0.1)
        finally:
            child.kill()
    if child.returncode:
        cause = errors.decode(errors="replace").strip().rpartition("\n")[2] or f"status {child.returncode}"
        raise InputError(f"the process that reads it failed: {cause}")
    answer: Reading | Exception = pickle.loads(output)
    if isinstance(answer, Exception):
        raise answer
    return answer


def _answer(path: Path, at_frame: int | None, most_bytes: int) -> bytes:
    from frustumlab.programs.capture.conversion import convert_trace

    if sys.platform == "linux":  # macOS does not enforce this limit, and Windows has none
        import resource

        with suppress(ValueError):  # there is a lower one already
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    try:
        reading = convert_trace(path, at_frame)
        sys.setrecursionlimit(_MOST_RECURSION)
        return pickle.dumps(reading)
    except (InputError, OSError) as error:
        return pickle.dumps(error)
    except MemoryError:
        pass  # the traceback holds the memory until this block ends
    return pickle.dumps(InputError(f"reading it needs more than {most_bytes >> 20:,} MB of memory."))


if __name__ == "__main__":
    sys.stdout.buffer.write(_answer(Path(sys.argv[1]), int(sys.argv[2]) or None, int(sys.argv[3])))
