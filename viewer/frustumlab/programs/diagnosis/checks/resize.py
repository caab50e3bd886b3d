"""`viewport-mismatch` and `aspect-mismatch` in a picture that is right until the window is resized.

A program that takes no notice of its window's size gets a note. One that follows it by halves gets a warning.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.common.numbers import number_text
from frustumlab.geometry.image_size import Size
from frustumlab.programs.diagnosis.blame.arguments import place_of, ratio_edits
from frustumlab.programs.diagnosis.blame.handlers import at_unused_handler
from frustumlab.programs.diagnosis.chains import projection_link
from frustumlab.programs.diagnosis.checks.viewport_mismatch import is_centred, window_draws
from frustumlab.programs.diagnosis.editing import resizing
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import RecordedDraw, RecordedFrame
from frustumlab.programs.matrix_log import MatrixRecord

_STRETCH_TOLERANCE = 0.03


@dataclass(frozen=True)
class _Shapes:
    """Of the window, and of the viewport and the projection of one draw in it."""

    window: Size
    draw: RecordedDraw
    projection: MatrixRecord

    @property
    def viewport(self) -> tuple[int, int, int, int]:
        x, y, width, height = self.draw.settings["viewport"].value
        return x, y, width, height

    @property
    def viewport_aspect(self) -> float:
        return float(np.divide(*self.viewport[2:]))

    @property
    def projection_aspect(self) -> float:
        return float(abs(self.projection.matrix[1, 1] / self.projection.matrix[0, 0]))

    @property
    def is_stretched(self) -> bool:
        return not math.isclose(self.viewport_aspect, self.projection_aspect, rel_tol=_STRETCH_TOLERANCE)


def check(reading: Reading) -> Iterator[Fault]:
    frames = reading.frames_drawn
    # A program may learn of a new size one frame late, so it is judged by the second frame at that size.
    if len(frames) < 3 or frames[-1].window_size != frames[-2].window_size:
        return
    # The size of a canvas does not show that the browser's window has changed.
    if frames[-3].window_size == frames[-1].window_size and not _is_in_browser(reading):
        return
    before, after = _shapes(frames[-3]), _shapes(frames[-1])
    if before is None or after is None or before.draw.where != after.draw.where or before.is_stretched:
        return
    if fault := _viewport_fault(reading, before, after) or _aspect_fault(reading, before, after):
        fault = at_unused_handler(reading, fault)
        if fault.severity != "note" or not reading.run.is_fragment:
            yield replace(fault, draws=reading.draws, explains_draws=False, is_after_resize=True)


def _is_in_browser(reading: Reading) -> bool:
    return reading.run.recording.window.profile in ("webgl1", "webgl2")


def _shapes(frame: RecordedFrame) -> _Shapes | None:
    """For the first draw in perspective, or else the first with any projection."""
    found = []
    for draw in window_draws(frame):
        link = projection_link([draw])
        if link and not link.record.assumptions and draw.settings["viewport"].value:
            found.append(_Shapes(frame.window_size, draw, link.record))
            if link.record.matrix[3, 2]:
                return found[-1]
    return next(iter(found), None)


def _viewport_fault(reading: Reading, before: _Shapes, after: _Shapes) -> Fault | None:
    _, _, width, height = after.viewport
    if before.viewport != (0, 0, *before.window) or is_centred(after.viewport, after.window):
        return None
    text, where = reading.text, after.draw.settings["viewport"].where
    resized = "When the window is resized to {}x{}".format(*after.window)
    if after.viewport != before.viewport:
        if width == height == min(after.window):  # a square in the corner, as large as fits, keeps the aspect
            return None
        message = f"{resized}, the viewport becomes {width}x{height}, so the picture is cut off or fills only a part."
        edits = resizing.swapped_sides(text, where) if (height, width) == after.window else []
        return Fault("viewport-mismatch", message, where or after.draw.where, edits, severity="warning")
    message = f"{resized}, the viewport stays {width}x{height}, so the picture does not fill it."
    window = reading.run.recording.window
    # A canvas changes its size only when the program tells it to.
    if not after.is_stretched and not _is_in_browser(reading):
        message += " Set the viewport and the projection's aspect on each resize, or give the window a fixed size."
        return Fault("viewport-mismatch", message, where or window.where or after.draw.where, severity="note")
    if after.is_stretched:
        message += " The projection does follow the window, so the picture is stretched too."
    edits = resizing.viewport_follows(text, after.projection, after.draw)
    where = where or place_of(text, after.projection, "aspect") or after.draw.where
    return Fault("viewport-mismatch", message, where, edits, severity="warning", rests_on=("flow",))


def _aspect_fault(reading: Reading, before: _Shapes, after: _Shapes) -> Fault | None:
    if not after.is_stretched:
        return None
    text, projection, viewport_call = reading.text, after.projection, after.draw.settings["viewport"].where
    stretch = after.viewport_aspect / after.projection_aspect
    effect = f"everything is {number_text(max(stretch, 1 / stretch), 3)} times too {'wide' if stretch > 1 else 'tall'}"
    size = "{}x{}".format(*after.viewport[2:])
    division, division_edits = ratio_edits(text, projection, after.viewport_aspect)
    where = division or place_of(text, projection, "aspect") or after.draw.where
    if after.viewport == before.viewport:
        message = f"On a resize the projection's aspect follows the window, but the picture stays {size}, so {effect}."
        edits = resizing.viewport_follows(text, projection, after.draw)
        return Fault("viewport-mismatch", message, where, edits, severity="warning", rests_on=("aspect", "flow"))
    verb = "stays" if math.isclose(before.projection_aspect, after.projection_aspect) else "becomes"
    message = (
        f"When a resize makes the viewport {size}, the projection's aspect {verb}"
        f" {number_text(after.projection_aspect)} and should be {number_text(after.viewport_aspect)}, so {effect}."
    )
    edits = resizing.aspect_follows(text, projection, after.draw)
    # The projection is made anew from the window's sides, but by a division that gave the right number by chance.
    is_remade = after.projection is not before.projection or verb == "becomes"
    if division and is_remade and not re.search(r"[A-Z]{3}|^[^A-Za-z]*$", text[division]):
        edits[:0] = division_edits
    # A toolkit sets the viewport unasked, and a 2D picture is often meant to stretch with its window.
    is_half_done = bool(resizing.sides_given(text, viewport_call)) and projection.matrix[3, 2] != 0
    if verb == "stays" and not is_half_done:
        return Fault("aspect-mismatch", message, where, severity="note")
    return Fault("aspect-mismatch", message, where, edits, severity="warning", rests_on=("aspect", "flow"))
