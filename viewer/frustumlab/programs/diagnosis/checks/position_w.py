"""`position-w`: the vertex shader gives a position w = 0, or throws away the w that the projection made."""

from collections.abc import Iterator

from frustumlab.programs.diagnosis.chains import links_of
from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.editing.spelling import NUMBER
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

_CODE = "position-w"


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    for draw in reading.draws:
        position = draw.position
        if position is None:
            continue
        if position.w == 0 and not position.is_at_far_plane:
            where = position.w_where if position.w_where.is_known else position.where
            message = "The position gets w = 0, which makes it a direction: no matrix can move it. A point has w = 1."
            edit = Edit("Give it w = 1", text.substituted(where, r"(?<![\w.])(0\.?0*|\.0+)f?(?=\s*\)?$)", "1.0"))
            yield Fault(_CODE, message, where, [edit], [draw])
        elif position.w not in (None, 0, 1) and position.w_where.is_known:
            message = f"The position gets w = {position.w:g}, which divides its coordinates by that. A point has w = 1."
            edit = Edit("Give it w = 1", text.substituted(position.w_where, rf"{NUMBER}(?=\s*\)?$)", "1.0"))
            yield Fault(_CODE, message, position.w_where, [edit], [draw], is_suspicion=True)
        elif position.discarded_w and any(link.record.matrix[3, :3].any() for link in links_of(draw)):
            message = "The shader replaces the w that the projection made. The perspective is the division by that w."
            statement = text.statement(position.discarded_w)
            arguments = text.arguments(position.where)
            whole = text[arguments[0]].removesuffix(".xyz") if len(arguments) == 2 else ""
            edits = [
                Edit("Keep the projection's w", replaced(position.where, whole) if whole else ()),
                Edit("Keep the projection's w", text.substituted(statement, r"\w+\.w\s*=[^;=]*;", "")),
            ]
            yield Fault(_CODE, message, position.discarded_w, edits, [draw])
