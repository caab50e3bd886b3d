"""Records a program, and starts it again if the first run shows that it has to be recorded another way."""

import os
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

from frustumlab.common.errors import InputError, Progress
from frustumlab.common.numbers import counted
from frustumlab.programs.recorder.apitrace import Api, check_installed
from frustumlab.programs.recorder.contents import contents_of
from frustumlab.programs.recorder.failures import exit_text, failure_text
from frustumlab.programs.recorder.process import RecordedProgram
from frustumlab.programs.recorder.request import CaptureRequest
from frustumlab.programs.recorder.watch import Ending, Plan, Run, Watch

_OTHER_API: dict[Api, Api] = {"gl": "egl", "egl": "gl"}
_FIRST_PATIENCE = 1.0
_PATIENCE_GROWTH = 4


@dataclass(frozen=True)
class Recorded:
    output: str  # the last lines that the program printed
    early_end: str  # how it failed after it had drawn, in words for the user; empty if it did not


def record(request: CaptureRequest, trace: Path, progress: Progress) -> Recorded:
    """Writes the trace, in whose folder it also works. No process of the program is left, whatever is raised."""
    check_installed()
    request.check()
    run = _last_run(request, trace, progress)
    if run.ending in (Ending.FRAME_DRAWN, Ending.STOPPED_DRAWING):
        return Recorded(run.output, "")
    if request.at_frame or not run.contents.drawn_frames:
        raise InputError(failure_text(request, run))
    if run.ending is Ending.EXITED and run.status:
        frames = counted(run.contents.frames, "frame")
        return Recorded(run.output, f"{request.name} {exit_text(run.status)} after {frames}.")
    return Recorded(run.output, "")


def _last_run(request: CaptureRequest, trace: Path, progress: Progress) -> Run:
    """apitrace has one recorder for GLX and one for EGL, and which a program uses shows only when it runs."""
    api: Api = "gl" if os.environ.get("DISPLAY") else "egl"
    plan = Plan(time.monotonic() + request.timeout, _OTHER_API[api], _FIRST_PATIENCE)
    tried = {api}
    while True:
        run = _run_once(request, api, plan, trace, progress)
        if run.ending is Ending.USES_OTHER_API:
            api = _OTHER_API[api]
            plan = replace(plan, other_api=None if api in tried else _OTHER_API[api])
            plan = replace(plan, deadline=time.monotonic() + request.timeout)
            tried.add(api)
        elif run.ending is Ending.ENDED_BY_FLUSH and time.monotonic() < plan.deadline:
            plan = replace(plan, patience=plan.patience * _PATIENCE_GROWTH)
        else:
            return run


def _run_once(request: CaptureRequest, api: Api, plan: Plan, trace: Path, progress: Progress) -> Run:
    with tempfile.TemporaryDirectory(dir=trace.parent) as folder:
        with RecordedProgram(request.command, request.folder, api, Path(folder)) as program:
            run = Watch(program, request, plan).run(progress)
        if not program.trace.exists():
            return run
        program.trace.replace(trace)
    if run.ending is Ending.TIMED_OUT:  # one that has its own use for the flush signal writes only as it is ended
        contents = contents_of(trace, request.at_frame, progress)
        ending = Ending.FRAME_DRAWN if contents.fraction_of(request.at_frame) >= 1 else run.ending
        return replace(run, ending=ending, contents=contents)
    return run
