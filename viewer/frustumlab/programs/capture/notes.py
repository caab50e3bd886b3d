"""What the reader of a trace's picture should know, though it casts no doubt on the verdict."""

from collections.abc import Iterator

from frustumlab.common.numbers import counted
from frustumlab.programs.capture.picture import has_perspective
from frustumlab.programs.diagnosis.examination import examine
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.origins import Remark


def notes_on(reading: Reading) -> Iterator[Remark]:
    shown = [origin.draw for origin in reading.origins.objects if origin.hidden is None]
    if blended := [draw for draw in shown if draw.settings["blend"].value]:
        text = (
            f"Blending is on for {counted(len(blended), 'draw')}, from call {blended[0].where.call}. The picture here"
            " has no blending or textures, so what is transparent in the program may hide other things."
        )
        yield Remark("read", text, blended[0].where)
    if shown and not any(map(has_perspective, reading.draws)) and not _has_error(reading):
        text = "Nothing in this frame is in perspective. If it is a splash screen or a menu, try a later --at-frame."
        yield Remark("read", text, reading.recorded_frame.end_where)


def _has_error(reading: Reading) -> bool:
    return any(fault.severity == "error" for fault in examine(reading).faults)
