"""`angle-unit`, `aspect-mismatch` and `near-far-order`, where a projection's arguments show them, whatever is drawn."""

import math
import re
from collections.abc import Iterator

from frustumlab.common.numbers import number_text
from frustumlab.programs.diagnosis.blame.arguments import angle_edits, fov_key, numbers_given, swap_edit
from frustumlab.programs.diagnosis.editing import spelling
from frustumlab.programs.diagnosis.editing.edits import Edit
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import RecordedDraw
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Part

_PART_OF_PI = re.compile(r"(\(\w+\))?[\s(]*[\w.:]*(?i:pi)\s*[/*]\s*[\d.]+f?\)?")


def check(reading: Reading) -> Iterator[Fault]:
    for draw, link in reading.links:
        record, key = link.record, fov_key(link.record)
        if record.role == "projection" and key and "aspect" in numbers_given(record):
            fault = _swapped(reading, draw, record, key) or _radians_for_degrees(reading, draw, record)
            if fault := fault or _planes_swapped(reading, draw, record):
                yield fault


def _swapped(reading: Reading, draw: RecordedDraw, record: MatrixRecord, key: str) -> Fault | None:
    text, given = reading.text, numbers_given(record)
    width, height = reading.frame.size
    if not math.isclose(given[key], width / height, rel_tol=1e-4) or math.isclose(given[key], given["aspect"]):
        return None
    message = (
        f"The angle is {number_text(given[key])}, which is the window's aspect,"
        f" and the aspect is {number_text(given['aspect'])}. {record.maker} takes these two the other way round."
    )
    where = record.arguments["aspect"].where
    return Fault("aspect-mismatch", message, where, swap_edit(text, record, key, "aspect"), [draw])


def _planes_swapped(reading: Reading, draw: RecordedDraw, record: MatrixRecord) -> Fault | None:
    """Direct3D's geometry is not read, so no picture shows this."""
    given, settings = numbers_given(record), draw.settings
    if settings["api"].value != "direct3d" or settings["depth_func"].value != "less":
        return None
    if not given.get("near", 0) > given.get("far", math.inf) > 0:
        return None
    message = (
        f"Near, {number_text(given['near'])}, lies beyond far, {number_text(given['far'])}, so depth runs backwards."
        " Unless the depth test keeps greater depths, far things hide near ones."
    )
    edits = swap_edit(reading.text, record, "near", "far")
    rests_on: tuple[Part, ...] = ("state",) if reading.text.find(r"(?i)revers") else ()  # it may be meant
    return Fault("near-far-order", message, record.arguments["near"].where, edits, [draw], "warning", rests_on=rests_on)


def _radians_for_degrees(reading: Reading, draw: RecordedDraw, record: MatrixRecord) -> Fault | None:
    text, angle = reading.text, numbers_given(record).get("fov_degrees", 0)
    if not 0 < angle < math.pi:
        return None
    where = record.arguments["fov_degrees"].where
    edits = [edit for edit in angle_edits(text, where, to_radians=False) if edit.changes]
    if not edits and not _PART_OF_PI.fullmatch(text[text.definition(where)]):
        return None
    degrees = round(math.degrees(angle), 2)
    edits.append(Edit(f"Set the fov to {number_text(degrees)}", spelling.set_number(text, where, degrees)))
    message = (
        f"{record.maker} takes degrees, and is given radians. The field of view is {number_text(angle)}° where"
        f" {number_text(degrees)}° was meant, so the picture is hugely magnified."
    )
    return Fault("angle-unit", message, text.definition(where), edits, [draw])
