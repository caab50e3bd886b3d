"""Reads a trace in a child process, with limits on time and memory: it holds other people's shaders and sizes."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from frustumlab.common.errors import InputError, Progress, no_progress

if TYPE_CHECKING:
    from frustumlab.programs.diagnosis.reading import Reading

MOST_SECONDS = 120
MOST_BYTES = 4 * 2**30
_MOST_RECURSION = 20_000  # pickle descends into each matrix's history
_COUNT, _USUAL_FRAME = "count", "usual"  # what a child can be asked for, beside a frame's number


def read_trace(
    path: Path,
    at_frame: int | None = None,
    progress: Progress = no_progress,
    *,
    most_seconds: float = MOST_SECONDS,
    most_bytes: int = MOST_BYTES,
) -> "Reading":
    """`at_frame` counts from 1. The default is the third frame that draws anything, or else the last whole one."""
    with _started(path, str(at_frame or _USUAL_FRAME), most_bytes) as child:
        from frustumlab.programs.diagnosis.reading import Reading  # while the child starts

        reading: Reading = _answer_of(child, progress, most_seconds)
    return reading


def count_frames(path: Path, progress: Progress = no_progress) -> int:
    """The whole ones. This reads all of the file."""
    with _started(path, _COUNT, MOST_BYTES) as child:
        return int(_answer_of(child, progress, MOST_SECONDS))


@contextmanager
def _started(path: Path, question: str, most_bytes: int) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-P", "-m", __name__, str(path), question, str(most_bytes)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=environment) as child:
        try:
            yield child
        finally:
            child.kill()


def _answer_of(child: subprocess.Popen[bytes], progress: Progress, most_seconds: float) -> Any:
    deadline, output = time.monotonic() + most_seconds, None
    while output is None:
        progress(0)
        if time.monotonic() > deadline:
            raise InputError(f"reading it took more than {most_seconds:g} seconds. Try an earlier frame.")
        with suppress(subprocess.TimeoutExpired):
            output, errors = child.communicate(timeout=0.1)
    if child.returncode:
        cause = errors.decode(errors="replace").strip().rpartition("\n")[2] or f"status {child.returncode}"
        raise InputError(f"the process that reads it failed: {cause}")
    answer = pickle.loads(output)
    if isinstance(answer, Exception):
        raise answer
    return answer


def _pickled_answer(path: Path, question: str, most_bytes: int) -> bytes:
    """This runs in the child."""
    from frustumlab.programs.capture.conversion import convert_trace
    from frustumlab.programs.capture.frames import frame_count
    from frustumlab.programs.capture.reader import read_calls

    if sys.platform == "linux":  # macOS does not enforce this limit, and Windows has none
        import resource

        with suppress(ValueError):  # there is a lower one already
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    try:
        if question == _COUNT:
            return pickle.dumps(frame_count(read_calls(path)))
        reading = convert_trace(path, None if question == _USUAL_FRAME else int(question))
        sys.setrecursionlimit(_MOST_RECURSION)
        return pickle.dumps(reading)
    except InputError as error:
        return pickle.dumps(error)
    except OSError as error:
        return pickle.dumps(InputError(f"it cannot be read: {error.strerror}."))
    except MemoryError:
        pass  # the traceback holds the memory until this block ends
    return pickle.dumps(InputError(f"reading it needs more than {most_bytes >> 20:,} MB of memory."))


if __name__ == "__main__":
    sys.stdout.buffer.write(_pickled_answer(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
