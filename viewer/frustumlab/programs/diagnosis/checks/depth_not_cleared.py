"""`depth-not-cleared`: the depth test is on, and the buffer is not cleared between frames."""

from collections.abc import Iterator

from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.editing.spelling import either_bit, gl_boolean, gl_call, gl_constant
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import RecordedDraw
from frustumlab.programs.origins import Part

_CODE = "depth-not-cleared"
_EFFECT = "Each frame is then tested against the depths of those before it, so surfaces vanish or smear."


def check(reading: Reading) -> Iterator[Fault]:
    text, frame = reading.text, reading.recorded_frame
    draws = [draw for draw in reading.draws if _keeps_depths(draw) and not draw.settings["framebuffer"].value]
    clears = [clear for clear in frame.clears if not clear.settings["framebuffer"].value]
    if not draws or not reading.run.recording.window.depth_bits or any(clear.depth for clear in clears):
        return
    if len(reading.frames_drawn) == 1 and any(
        clear.depth for each in reading.run.recording.frames for clear in each.clears
    ):
        return
    if masked := next((clear for clear in clears if clear.asks_for_depth), None):
        since = (masked.settings["depth_write"].where or masked.where).label
        message = f"Depth writes are off since {since}, and that stops this clear of depth too. {_EFFECT}"
        edit = Edit(
            "Turn depth writes on first",
            text.inserted_before(masked.where, gl_call(text, "DepthMask", gl_boolean(text, True))),
        )
        yield Fault(_CODE, message, masked.where, [edit], draws, explains_draws=False)
    elif clears:
        mask = clears[0].mask_where
        edit = Edit(
            "Clear depth too", replaced(mask, either_bit(text, text[mask], gl_constant(text, "DEPTH_BUFFER_BIT")))
        )
        message = f"The depth test is on, but this clears no depth. {_EFFECT}"
        yield Fault(_CODE, message, clears[0].where, [edit], draws, rests_on=("state",), explains_draws=False)
    else:
        yield _never_cleared(reading, draws)


def _keeps_depths(draw: RecordedDraw) -> bool:
    settings = draw.settings
    return bool(
        settings["depth_test"].value and settings["depth_write"].value and settings["depth_func"].value != "always"
    )


def _never_cleared(reading: Reading, draws: list[RecordedDraw]) -> Fault:
    text, first = reading.text, reading.draws[0]
    mask = either_bit(text, *(gl_constant(text, f"{name}_BUFFER_BIT") for name in ("COLOR", "DEPTH")))
    clear = gl_call(text, "Clear", "{}").format(mask)
    # Before a draw that is made many times a frame, a clear would wipe the others.
    places = [first.where] if sum(draw.where == first.where for draw in reading.draws) == 1 else []
    edits = [Edit("Clear before drawing", text.inserted_before(place, clear)) for place in places]
    has_own_loop = bool(text.search("(?i)swap|flip|flush", reading.recorded_frame.end_where))
    if has_own_loop:
        edits.append(Edit("Clear for the next frame", text.inserted_after(reading.recorded_frame.end_where, clear)))
    message = f"The depth test is on, but nothing clears the depth buffer in a frame. {_EFFECT}"
    rests_on: tuple[Part, ...] = ("state",) if has_own_loop else ("flow",)
    return Fault(_CODE, message, first.where, edits, draws, rests_on=rests_on, explains_draws=False)
