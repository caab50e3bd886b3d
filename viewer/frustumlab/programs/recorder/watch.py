"""Watches one run of a program, until it has drawn the frame that is wanted or evidently will not."""

import re
import time
from dataclasses import dataclass
from enum import Enum, auto

from frustumlab.common.errors import Progress
from frustumlab.programs.recorder.contents import TraceContents, contents_of
from frustumlab.programs.recorder.flusher import Flusher
from frustumlab.programs.recorder.process import RecordedProgram
from frustumlab.programs.recorder.request import CaptureRequest

MOST_TRACE_BYTES = 2 * 2**30
_POLL_SECONDS = 0.03
_IDLE_SECONDS = 0.6  # after which a program that has drawn, and now only waits, is taken to have drawn all
_BUSY_SECONDS = 5.0  # the same, if it keeps working
_OTHER_API_SECONDS = 0.5  # from loading another API's driver: some programs only ask it what it can do
_VULKAN_SECONDS = 3.0

# Libraries that are loaded when an API is first used, and not just because the program links to it.
DRIVERS = {
    "gl": re.compile(r"libGLX_"),
    "egl": re.compile(r"libEGL_"),
    "vulkan": re.compile(r"libvulkan_|amdvlk|libvk_swiftshader|libnvidia-glvkspirv"),
}


class Ending(Enum):
    FRAME_DRAWN = auto()
    STOPPED_DRAWING = auto()
    EXITED = auto()
    ENDED_BY_FLUSH = auto()  # before it had the frame
    USES_OTHER_API = auto()
    USES_VULKAN = auto()
    TIMED_OUT = auto()
    TRACE_TOO_LARGE = auto()


@dataclass(frozen=True)
class Run:
    """What came of starting the program once."""

    ending: Ending
    contents: TraceContents
    status: int | None  # its exit status, or minus the signal that ended it; None if it was still running
    drivers: frozenset[str]  # the keys of those in DRIVERS that it loaded
    output: str


@dataclass(frozen=True)
class Plan:
    """How one run is to be watched."""

    deadline: float  # for a first frame, by time.monotonic()
    other_api: str | None  # the one whose use, instead of the recorded one, ends the run
    patience: float  # as Flusher takes it


class Watch:
    def __init__(self, program: RecordedProgram, request: CaptureRequest, plan: Plan) -> None:
        self._program = program
        self._request = request
        self._plan = plan
        self._deadline = plan.deadline
        self._contents = TraceContents()
        self._trace_size = 0
        self._libraries: set[str] = set()
        self._driver_times: dict[str, float] = {}  # when each was first seen
        self._flusher = Flusher(program, plan.patience)
        self._advance_time = time.monotonic()  # when the wanted frame last came nearer
        self._known_time = self._advance_time  # the trace holds all calls up to then

    def run(self, progress: Progress) -> Run:
        while True:
            progress(self._contents.fraction_of(self._request.at_frame))
            status, process_id = self._program.status, self._program.drawing_process()
            self._known_time = time.monotonic() if process_id is None else self._flusher.written_time
            self._read_trace(progress)
            self._note_libraries()
            if ending := self._ending(status is not None, self._flusher.has_ended_program(process_id)):
                drivers = frozenset(self._driver_times)
                return Run(ending, self._contents, status, drivers, self._program.last_output())
            if process_id is not None:
                self._flusher.flush_if_due(process_id, is_urgent=time.monotonic() > self._deadline)
            time.sleep(_POLL_SECONDS)

    def _read_trace(self, progress: Progress) -> None:
        trace, at_frame = self._program.trace, self._request.at_frame
        size = trace.stat().st_size if trace.exists() else 0
        if size == self._trace_size:
            return
        before, self._contents = self._contents, contents_of(trace, at_frame, progress)
        self._trace_size = size
        if self._contents.fraction_of(at_frame) > before.fraction_of(at_frame):
            self._advance_time = time.monotonic()
            self._deadline = self._advance_time + self._request.timeout

    def _note_libraries(self) -> None:
        libraries = self._program.loaded_libraries()
        if libraries == self._libraries:
            return
        self._libraries = libraries
        self._flusher.note_loading()
        for api, driver in DRIVERS.items():
            if any(map(driver.match, libraries)):
                self._driver_times.setdefault(api, time.monotonic())

    def _ending(self, has_exited: bool, was_ended_by_flush: bool) -> Ending | None:
        contents, is_over = self._contents, has_exited or was_ended_by_flush
        if contents.fraction_of(self._request.at_frame) >= 1:
            return Ending.FRAME_DRAWN
        if self._uses(self._plan.other_api, 0 if is_over else _OTHER_API_SECONDS):
            return Ending.USES_OTHER_API
        if self._uses("vulkan", 0 if is_over else _VULKAN_SECONDS):
            return Ending.USES_VULKAN
        may_take_last_frame = contents.drawn_frames and not self._request.at_frame
        if was_ended_by_flush:
            is_idle = self._flusher.idle_seconds_at_flush > _IDLE_SECONDS
            return Ending.STOPPED_DRAWING if may_take_last_frame and is_idle else Ending.ENDED_BY_FLUSH
        if has_exited:
            return Ending.EXITED
        is_idle = self._known_time - max(self._advance_time, self._flusher.busy_time) > _IDLE_SECONDS
        if may_take_last_frame and (is_idle or self._known_time - self._advance_time > _BUSY_SECONDS):
            return Ending.STOPPED_DRAWING
        if self._trace_size > MOST_TRACE_BYTES:
            return Ending.TRACE_TOO_LARGE
        return Ending.TIMED_OUT if self._known_time > self._deadline else None

    def _uses(self, api: str | None, seconds: float) -> bool:
        """Whether it loaded this API's driver at least so long ago, and has still made no context that is recorded."""
        if api not in self._driver_times or self._contents.has_context:
            return False
        return not seconds or self._known_time - self._driver_times[api] > seconds
