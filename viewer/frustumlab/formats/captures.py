"""Opens a running program, by recording it. `open_source` never comes here: opening a file starts nothing."""

import shutil
import tempfile
import weakref
from dataclasses import replace
from pathlib import Path

from frustumlab.common.errors import InputError, Progress, no_progress, progress_of_step
from frustumlab.formats.programs import TRACE_SUFFIX, ProgramOptions, doubts_text
from frustumlab.formats.sources import Opened, open_source
from frustumlab.programs.origins import Remark
from frustumlab.programs.recorder.record import record
from frustumlab.programs.recorder.request import CaptureRequest


class Capture:
    """A frame of a program. Its trace is a temporary file, which lasts until `close()`, or else as long as this."""

    def __init__(self, name: str, opened: Opened, trace: Path, output: str) -> None:
        self.name = name
        self.opened = opened
        self.trace = trace
        self.output = output  # the last lines that the program printed
        self._remove_folder = weakref.finalize(self, shutil.rmtree, trace.parent, ignore_errors=True)

    def close(self) -> None:
        self._remove_folder()


def capture_program(request: CaptureRequest, progress: Progress = no_progress) -> Capture:
    """Runs it, ends it, and reads the frame. The run is the first half of `progress`."""
    trace = Path(tempfile.mkdtemp(prefix="frustumlab-capture-"), f"program{TRACE_SUFFIX}")
    try:
        recorded = record(request, trace, progress_of_step(progress, 0, 2))
        opened = _open_recording(request, trace, progress_of_step(progress, 1, 2))
        return Capture(request.name, _with_early_end(opened, recorded.early_end), trace, recorded.output)
    except BaseException:
        shutil.rmtree(trace.parent, ignore_errors=True)
        raise


def _open_recording(request: CaptureRequest, trace: Path, progress: Progress) -> Opened:
    try:
        opened = open_source(trace, program=ProgramOptions(at_frame=request.at_frame), progress=progress)
    except InputError as error:
        raise InputError(str(error).replace(str(trace), f"the recording of {request.name}", 1)) from None
    return replace(opened, kind="capture")


def _with_early_end(opened: Opened, early_end: str) -> Opened:
    if not early_end or opened.program is None:
        return opened
    remark = Remark("unchecked", f"{early_end} This is the last frame that it drew.", part="flow")
    reading = replace(opened.program, remarks=(remark, *opened.program.remarks))
    return replace(opened, program=reading, assumption=doubts_text(reading))
