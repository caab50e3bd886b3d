"""Says why a run of a program did not give the frame that was wanted."""

import os
import signal
import textwrap

from frustumlab.common.numbers import counted
from frustumlab.programs.recorder.request import CaptureRequest
from frustumlab.programs.recorder.watch import MOST_TRACE_BYTES, Ending, Run

OUTPUT_HEADING = "Its last output:"
_MISSED = (
    "It may load OpenGL in a way that apitrace does not see, such as by a full path, or be started by a script that"
    " resets LD_PRELOAD. `frustumlab check` can read its source instead."
)


def failure_text(request: CaptureRequest, run: Run) -> str:
    """The cause, and then the last lines that the program printed."""
    text = f"{request.name} {_cause(request, run)}"
    return f"{text}\n{OUTPUT_HEADING}\n{textwrap.indent(run.output, '    ')}" if run.output else text


def exit_text(status: int) -> str:
    """As a predicate. A shell passes on a signal as 128 and its number."""
    number = -status if status < 0 else status - 128
    if status < 0 or number in (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL):
        return f"crashed ({signal.strsignal(number)}, signal {number})"
    return f"exited with status {status}"


def _cause(request: CaptureRequest, run: Run) -> str:
    contents = run.contents
    if run.ending is Ending.USES_VULKAN:
        return "uses Vulkan, and only OpenGL and OpenGL ES can be captured."
    if run.ending is Ending.TRACE_TOO_LARGE:
        return f"filled {MOST_TRACE_BYTES >> 30} GB with its calls before the frame ended. Try an earlier frame."
    if run.ending is Ending.EXITED and run.status:
        return f"{exit_text(run.status)} {_when(request, run)}. {_advice_on_exit(run)}"
    if missed := _what_was_missed(run):
        return f"uses OpenGL, but the recorder missed its calls: {missed}. {_MISSED}"
    if run.ending is Ending.EXITED:
        return f"exited early, with status 0, {_when(request, run)}."
    seconds = f"{request.timeout:g} second{'' if request.timeout == 1 else 's'}"
    if request.at_frame and contents.frames:
        return f"did not reach frame {request.at_frame:,}: after {_frames(run)}, it showed no more for {seconds}."
    if contents.has_draws:
        return f"drew, but finished no frame in {seconds}. It may lack a swap of buffers, or a glFlush."
    if contents.frames:
        state = f"It showed {_frames(run)} without a draw call."
    elif contents.has_context:
        state = "It made an OpenGL context, but no draw call."
    else:
        state = "It made no OpenGL context."
    return f"drew nothing in {seconds}. {state} If it is slow to start, give it a longer timeout."


def _what_was_missed(run: Run) -> str:
    contents = run.contents
    if run.drivers & {"gl", "egl"} and not contents.has_context:
        return "it loaded a driver, and no context was recorded"
    if contents.is_last_frame_empty and not contents.has_draws:
        return "it shows frames, and not even a glClear was recorded in them"
    return ""


def _when(request: CaptureRequest, run: Run) -> str:
    if request.at_frame and run.contents.frames:
        return f"after {_frames(run)}, so there is no frame {request.at_frame:,}"
    return "before it finished a frame" if run.contents.has_draws else "before it drew anything"


def _frames(run: Run) -> str:
    return counted(run.contents.frames, "frame")


def _advice_on_exit(run: Run) -> str:
    if run.contents.has_context or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return "If it runs well by itself, the recorder may be the cause."
    return "There is no display; if it needs one, run this under xvfb-run."
