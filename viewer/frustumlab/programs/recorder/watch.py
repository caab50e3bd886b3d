"""Watches one run of a program, until it has drawn the frame that is wanted or evidently will not."""

import re
import time
from dataclasses import dataclass
from enum import Enum, auto

from frustumlab.common.errors import Progress
from frustumlab.programs.recorder.contents import TraceContents, contents_of
from frustumlab.programs.recorder.process import RecordedProgram
from frustumlab.programs.recorder.process_tree import is_busy, is_main_thread_waiting
from frustumlab.programs.recorder.request import CaptureRequest

MOST_TRACE_BYTES = 2 * 2**30
_POLL_SECONDS = 0.03
_FLUSH_SECONDS = 0.15  # between flushes
_BUSY_FLUSH_SECONDS = 2.0  # the same, for a program that is never seen waiting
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
    patience: float  # seconds from its last sign of starting up until a flush that would end the program


class Watch:
    """The recorder buffers its output, so the trace grows only when the buffer is full or is flushed."""

    def __init__(self, program: RecordedProgram, request: CaptureRequest, plan: Plan) -> None:
        self._program = program
        self._request = request
        self._plan = plan
        self._deadline = plan.deadline
        self._contents = TraceContents()
        self._trace_size = 0
        self._libraries: set[str] = set()
        self._driver_times: dict[str, float] = {}  # when each was first seen
        self._doomed_process: int | None = None  # the one that has had a flush which ends it
        self._was_idle_at_flush = False
        now = time.monotonic()
        self._advance_time = self._busy_time = self._flush_time = self._load_time = now  # the last of each
        self._known_time = now  # the trace holds all calls up to then

    def run(self, progress: Progress) -> Run:
        while True:
            progress(self._contents.fraction_of(self._request.at_frame))
            status, process_id = self._program.status, self._program.drawing_process()
            if process_id is None:
                self._known_time = time.monotonic()
            self._read_trace(progress)
            self._note_libraries()
            was_ended_by_flush = self._doomed_process not in (None, process_id)
            if ending := self._ending(status is not None, was_ended_by_flush):
                drivers = frozenset(self._driver_times)
                return Run(ending, self._contents, status, drivers, self._program.last_output())
            if process_id is not None:
                self._flush_if_due(process_id)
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
        self._libraries, self._load_time = libraries, time.monotonic()
        for api, driver in DRIVERS.items():
            if any(map(driver.match, libraries)):
                self._driver_times.setdefault(api, self._load_time)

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
            return Ending.STOPPED_DRAWING if may_take_last_frame and self._was_idle_at_flush else Ending.ENDED_BY_FLUSH
        if has_exited:
            return Ending.EXITED
        is_idle = self._known_time - max(self._advance_time, self._busy_time) > _IDLE_SECONDS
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

    def _flush_if_due(self, process_id: int) -> None:
        now = time.monotonic()
        if now - self._flush_time < _FLUSH_SECONDS:
            return
        if is_busy(process_id):
            self._busy_time = now
        is_late, survives = now > self._deadline, self._program.survives_flush(process_id)
        due_time = self._flush_time if survives else max(self._flush_time, self._load_time) + self._plan.patience
        # The recorder's signal handler allocates memory, and would hang if it interrupted an allocation.
        if not is_main_thread_waiting(process_id):
            due_time += _BUSY_FLUSH_SECONDS
        if is_late or now >= due_time:
            self._program.flush(process_id)
            self._known_time, self._flush_time = max(self._known_time, self._flush_time), now
            self._was_idle_at_flush = now - self._busy_time > _IDLE_SECONDS
            self._doomed_process = None if survives else process_id
