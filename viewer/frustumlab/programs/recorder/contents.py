"""What a trace that is still being written holds so far."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from frustumlab.common.errors import InputError, Progress
from frustumlab.programs.capture.frames import DRAW_CALL, GL_CALL, FrameEnd, with_frame_ends
from frustumlab.programs.capture.reader import read_calls

USUAL_DRAWN_FRAMES = 3  # as the trace's reader has it, which is slow to import
_MAKES_CONTEXT = re.compile(r"(glX|egl)(Create\w*Context|Make\w*Current)")
_AROUND_A_SWAP = re.compile(r"gl(Flush|Finish|Get)")  # what toolkits call themselves
_CALLS_BETWEEN_REPORTS = 10_000


@dataclass
class TraceContents:
    has_context: bool = False
    has_draws: bool = False
    frames: int = 0  # whole ones
    drawn_frames: int = 0  # those of them that draw anything
    is_last_frame_empty: bool = False  # of OpenGL calls, even of a clear

    def fraction_of(self, at_frame: int | None) -> float:
        """How much it holds of what is needed for this frame, or for the usual one."""
        return self.frames / at_frame if at_frame else self.drawn_frames / USUAL_DRAWN_FRAMES


def contents_of(trace: Path, at_frame: int | None, progress: Progress) -> TraceContents:
    """It is read no further than the frame that is wanted."""
    contents, has_gl_calls = TraceContents(), False
    with suppress(FileNotFoundError, InputError):  # a later process of the program may be starting the file afresh
        for item in with_frame_ends(read_calls(trace)):
            if isinstance(item, FrameEnd):
                contents.frames += 1
                contents.drawn_frames += item.has_draws
                contents.is_last_frame_empty, has_gl_calls = not has_gl_calls, False
                if contents.fraction_of(at_frame) >= 1:
                    break
                continue
            if item.number % _CALLS_BETWEEN_REPORTS == 0:
                progress(contents.fraction_of(at_frame))
            if GL_CALL.match(item.name):
                has_gl_calls = has_gl_calls or not (item.is_fake or _AROUND_A_SWAP.match(item.name))
                contents.has_draws = contents.has_draws or DRAW_CALL.match(item.name) is not None
            elif _MAKES_CONTEXT.match(item.name) and item.result:
                contents.has_context = True
    return contents
