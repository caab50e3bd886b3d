"""`viewport-mismatch`: all is drawn into one viewport, which does not cover the window as it was meant to."""

from collections.abc import Iterator

from frustumlab.analysis.findings.finding import Severity
from frustumlab.geometry.image_size import Size
from frustumlab.programs.diagnosis.editing.edits import Edit, replaced, together
from frustumlab.programs.diagnosis.editing.spelling import WEBGL_CALL, gl_call
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import RecordedDraw, RecordedFrame
from frustumlab.programs.origins import Part, Where

_SLACK_PIXELS = 2


def check(reading: Reading) -> Iterator[Fault]:
    draws = window_draws(reading.recorded_frame)
    boxes = {draw.settings["viewport"].value for draw in draws}
    if len(boxes) != 1 or None in boxes:
        return
    [(x, y, width, height)] = boxes
    window_width, window_height = reading.recorded_frame.window_size
    is_resized = reading.recorded_frame.window_size != reading.frames_drawn[0].window_size
    if is_centred((x, y, width, height), (window_width, window_height)) or is_resized:
        return
    setting, text = draws[0].settings["viewport"], reading.text
    message = (
        f"The viewport is {width}x{height} pixels at ({x}, {y}), but the window is {window_width}x{window_height}, so"
        " the picture is off centre, cut off or fills only a part of it."
    )
    # A square in the corner, as large as fits, is an old way to keep the aspect.
    is_square = (x, y) == (0, 0) and width == height == min(window_width, window_height)
    severity: Severity = "note" if is_square else "warning"
    if not width or not height:
        severity = "error"
    is_swapped = (width, height) == (window_height, window_width)
    if reading.has_default_size and not is_swapped and width and height:
        return
    edits = []
    if setting.where is None:
        message += " It keeps the size that the window had at first until it is set."
    elif len(arguments := text.arguments(setting.where)) == 4:
        if is_swapped:
            edits.append(Edit("Swap width and height", text.swapped(*arguments[2:])))
        pairs = zip(arguments, (x, y, width, height), (0, 0, window_width, window_height), strict=True)
        changes = together(replaced(place, str(wanted)) for place, value, wanted in pairs if value != wanted)
        if not _serves_framebuffer(reading, setting.where):
            edits.append(Edit("Cover the window", changes))
    sides = [str(window_width), str(window_height)]
    if text.language == "javascript" and (context := text[text.find(WEBGL_CALL, 1)]):
        sides = [f"{context}drawingBufferWidth", f"{context}drawingBufferHeight"]
    whole = gl_call(text, "Viewport", "0", "0", *sides)
    edits.append(Edit("Cover the window", text.inserted_before(draws[0].where, whole)))
    rests_on: tuple[Part, ...] = () if is_swapped else ("aspect",)
    yield Fault("viewport-mismatch", message, setting.where or draws[0].where, edits, draws, severity, rests_on)


def window_draws(frame: RecordedFrame) -> list[RecordedDraw]:
    return [draw for draw in frame.draws if not draw.settings["framebuffer"].value]


def is_centred(viewport: tuple[int, int, int, int], window: Size) -> bool:
    """Whether it is in the middle of the window, and not empty."""
    x, y, width, height = viewport
    offset = max(abs(window[0] - 2 * x - width), abs(window[1] - 2 * y - height))
    return offset <= _SLACK_PIXELS and bool(width and height)


def _serves_framebuffer(reading: Reading, where: Where) -> bool:
    return any(
        draw.settings["framebuffer"].value and draw.settings["viewport"].where == where for draw in reading.draws
    )
