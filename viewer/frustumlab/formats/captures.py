"""Opens a running program, by recording it. `open_source` never comes here: opening a file starts nothing."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from frustumlab.common.errors import InputError, Progress, no_progress, progress_of_step
from frustumlab.formats.programs import TRACE_SUFFIX, ProgramOptions, doubts_text
from frustumlab.formats.sources import Opened, open_source
from frustumlab.programs.origins import Remark
from frustumlab.programs.recorder.record import record
from frustumlab.programs.recorder.request import CaptureRequest

_MOST_NAME_LENGTH = 50


@dataclass(frozen=True)
class Capture:
    opened: Opened
    trace: Path
    output: str  # the last lines that the program printed


def capture_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="frustumlab-capture-")


def capture_program(request: CaptureRequest, folder: Path, progress: Progress = no_progress) -> Capture:
    """Runs it, ends it, and reads the frame. The trace is left in the folder. The run is half of `progress`."""
    trace = folder / f"{Path(request.name).stem[:_MOST_NAME_LENGTH] or 'program'}{TRACE_SUFFIX}"
    recorded = record(request, trace, progress_of_step(progress, 0, 2))
    options = ProgramOptions(at_frame=request.at_frame)
    try:
        opened = open_source(trace, program=options, progress=progress_of_step(progress, 1, 2))
    except InputError as error:
        raise InputError(str(error).replace(str(trace), f"the recording of {request.name}", 1)) from None
    if recorded.early_end and opened.program:
        remark = Remark("unchecked", f"{recorded.early_end} This is the last frame that it drew.", part="flow")
        reading = replace(opened.program, remarks=(remark, *opened.program.remarks))
        opened = replace(opened, program=reading, assumption=doubts_text(reading))
    return Capture(opened, trace, recorded.output)
