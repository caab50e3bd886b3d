"""Where a trace's frames end, and how many it holds. This goes by the calls' names alone, and so is quick."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from frustumlab.programs.capture.reader import TraceCall, read_calls

GL_CALL = re.compile(r"glu?(?!X)[A-Z]")
DRAW_CALL = re.compile(r"gl(Multi)?Draw(Arrays|Elements|Range|Transform|Mesh)|gl(Begin|CallLists?|Rect[dfis]v?)$")
_SWAP = re.compile(r"(glX|egl|wgl)Swap(Layer)?Buffers|CGLFlushDrawable|glFrameTerminator|glXCopySubBuffer")
_FLUSHES = ("glFlush", "glFinish", "glReadPixels")
_COLOR_BUFFER_BIT = 0x4000


@dataclass(frozen=True)
class FrameEnd:
    call: TraceCall  # the swap or the flush
    has_draws: bool


@dataclass(frozen=True)
class TraceSummary:
    frames: int  # whole ones
    drawn_frames: int  # those of them that draw anything
    has_gl_calls: bool  # of the program's own: neither the window system's nor the recorder's


def summarize(path: Path, *, enough_frames: int = 0, enough_drawn_frames: int = 0) -> TraceSummary:
    """Of a trace that may still be growing. With either count given, it stops reading once it has both."""
    frames = drawn_frames = 0
    has_gl_calls = False
    for item in with_frame_ends(read_calls(path)):
        if isinstance(item, TraceCall):
            has_gl_calls = has_gl_calls or (not item.is_fake and GL_CALL.match(item.name) is not None)
            continue
        frames += 1
        drawn_frames += item.has_draws
        if (enough_frames or enough_drawn_frames) and frames >= enough_frames and drawn_frames >= enough_drawn_frames:
            break
    return TraceSummary(frames, drawn_frames, has_gl_calls)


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
