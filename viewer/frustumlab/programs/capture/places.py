"""The place of a trace's call: its number and, from its backtrace, the line of the program that made it."""

import re
from collections import Counter
from functools import lru_cache

from frustumlab.programs.capture.reader import StackFrame, TraceCall
from frustumlab.programs.origins import Where

# Where there are debugging symbols for these, their lines are still not the user's.
_LIBRARY = re.compile(
    r"(^|/)(lib(c|ffi|GL\w*|EGL|glut|glfw\d?|SDL[\w-]*|Qt\w+|python[\d.]*)[.-][^/]*|python[\d.]*|\w*trace\.so)$"
    r"|\.(cpython-[^/]*|abi3)\.so$|^/usr/include/"
)


class Places:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()  # of each function's calls in this frame

    def end_frame(self) -> None:
        self._counts.clear()

    def of(self, call: TraceCall) -> Where:
        if call.backtrace and (frame := _own_frame(call.backtrace)):
            return Where(frame.file, frame.line, call=call.number, site=(call.name, 0))
        self._counts[call.name] += 1
        return Where(call=call.number, site=(call.name, self._counts[call.name]))


@lru_cache(maxsize=1024)
def _own_frame(backtrace: tuple[StackFrame, ...]) -> StackFrame | None:
    """The innermost one with a line that is in no library."""
    with_lines = (frame for frame in backtrace if frame.line and frame.file and frame.file.isprintable())
    return next((each for each in with_lines if not (_LIBRARY.search(each.module) or _LIBRARY.search(each.file))), None)
