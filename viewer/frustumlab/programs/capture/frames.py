"""Where a trace's frames end. This goes by the calls' names alone, and so is quick."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from frustumlab.common.errors import InputError
from frustumlab.programs.capture.reader import LargeBlob, TraceCall

GL_CALL = re.compile(r"glu?(?!X)[A-Z]")
DRAW_CALL = re.compile(r"gl(Multi)?Draw(Arrays|Elements|Range|Transform|Mesh)|gl(Begin|CallLists?|Rect[dfis]v?)$")
_SWAP = re.compile(r"(glX|egl|wgl)Swap(Layer)?Buffers|CGLFlushDrawable|glFrameTerminator|glXCopySubBuffer")
_FLUSHES = ("glFlush", "glFinish", "glReadPixels")
_COLOR_BUFFER_BIT = 0x4000
_MOST_CALLS_AHEAD = 20_000
_MOST_BYTES_AHEAD = 32 * 2**20  # of buffers and images


@dataclass(frozen=True)
class FrameEnd:
    call: TraceCall  # the swap or the flush
    has_draws: bool


def frame_count(calls: Iterable[TraceCall]) -> int:
    return sum(isinstance(item, FrameEnd) for item in with_frame_ends(calls))


def count_ahead(items: Iterator[TraceCall | FrameEnd]) -> tuple[int, bool]:
    """How many frames end in the next calls, and whether those are all. A large trace is not read to its end."""
    count = byte_count = 0
    try:
        for item in islice(items, _MOST_CALLS_AHEAD):
            if isinstance(item, FrameEnd):
                count += 1
            else:
                byte_count += sum(_byte_count(value) for value in item.arguments)
            if byte_count > _MOST_BYTES_AHEAD:
                break
        return count, next(items, None) is None
    except InputError:  # a trace that is corrupt after the wanted frame still opens
        return count, False


def _byte_count(value: object) -> int:
    if isinstance(value, LargeBlob):
        return value.size
    return len(value) if isinstance(value, bytes) else 0


def with_frame_ends(calls: Iterable[TraceCall]) -> Iterator[TraceCall | FrameEnd]:
    """A swap of buffers ends a frame.

    A program with one buffer, or with no window, never swaps. So until there is a swap, a flush after draws ends a
    frame too, if the same framebuffer's colour is cleared, or the trace ends, before anything more is drawn.
    """
    has_swapped = has_draws = is_in_list = False
    framebuffer = flushed_framebuffer = None
    flush: TraceCall | None = None
    for call in calls:
        name = call.name
        if _SWAP.match(name):
            yield call
            yield FrameEnd(call, has_draws)
            has_swapped, has_draws, flush = True, False, None
            continue
        if name in ("glNewList", "glEndList"):
            is_in_list = name == "glNewList"
        elif name.startswith("glBindFramebuffer"):
            framebuffer = (call.arguments or [None])[-1] or None
        elif DRAW_CALL.match(name) and not is_in_list:
            has_draws, flush, flushed_framebuffer = True, None, framebuffer
        elif name in _FLUSHES and has_draws and not has_swapped:
            flush = call
        elif flush and _clears_color(call) and framebuffer == flushed_framebuffer:
            yield FrameEnd(flush, has_draws=True)
            has_draws, flush = False, None
        yield call
    if flush:
        yield FrameEnd(flush, has_draws=True)


def _clears_color(call: TraceCall) -> bool:
    mask = call.arguments[0] if call.name == "glClear" and call.arguments else None
    return isinstance(mask, int) and bool(mask & _COLOR_BUFFER_BIT)
