"""`matrix-overwritten`: a matrix is built, and then lost to a later load."""

from collections.abc import Iterator

from frustumlab.programs.diagnosis.chains import is_projection, is_view, links_of, projection_link, uses_of
from frustumlab.programs.diagnosis.editing.edits import Edit, together
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.editing.spelling import gl_call, is_number
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import MatrixOperation

_CODE = "matrix-overwritten"


def check(reading: Reading) -> Iterator[Fault]:
    on_stacks = [draw for draw in reading.draws if any(use.source == "stack" for use in uses_of(draw))]
    if not on_stacks:
        return
    records = [link.record for draw in on_stacks for link in links_of(draw)]
    used_lines = {record.where for record in records}
    for load in reading.run.recording.discarding_loads:
        lost = [each for each in load.discarded if each.operand.where not in used_lines]
        projections = [each for each in lost if is_projection(each.operand)]
        if projections and not any(map(is_projection, records)):
            yield _projection_lost(reading, load, projections[0])
        elif lost:
            is_only_camera = any(is_view(each.operand) for each in lost) and not any(map(is_view, records))
            is_certain = is_only_camera and all(map(is_projection, records))
            message = f"This {load.name} wipes the {lost[0].name} of {lost[0].where.label} before anything is drawn."
            edits = _keeping_edits(reading.text, load, lost[0])
            yield Fault(_CODE, message, load.where, edits, on_stacks, is_suspicion=not is_certain)
    yield from _lost_after_first_frame(reading)


def _keeping_edits(text: ProgramText, load: MatrixOperation, lost: MatrixOperation) -> list[Edit]:
    label = f"Make the {lost.name} after it"
    after = together([text.inserted_after(load.where, text[text.statement(lost.where)]), text.removed(lost.where)])
    moved = Edit(f"Make the {load.name} first", text.moved_before(load.where, lost.where))
    removed = Edit(f"Remove the {load.name}", text.removed(load.where))
    if 0 < (load.where.line or 0) - (lost.where.line or 0) <= 3:
        return [moved, removed]
    return [Edit(label, after), removed] if text.arguments(lost.where) and _has_only_numbers(text, lost) else [removed]


def _has_only_numbers(text: ProgramText, operation: MatrixOperation) -> bool:
    """Whether the call names no variable, and so means the same in any function."""
    return all(is_number(text[each]) for each in text.arguments(operation.where))


def _projection_lost(reading: Reading, load: MatrixOperation, lost: MatrixOperation) -> Fault:
    text = reading.text
    to_modelview, to_projection = (gl_call(text, "MatrixMode", mode) for mode in ("MODELVIEW", "PROJECTION"))
    wipe = f"{load.name} of {load.where.label}"
    switch_back = text.inserted_after(lost.where, to_modelview)
    if lost.mode.value != "projection":
        message = f"The matrix mode is GL_{lost.mode.value.upper()} here, so the {wipe} wipes this projection."
        first = list(lost.history())[-1]
        is_loaded_here = first.name and 0 <= (lost.where.line or 0) - (first.where.line or 0) <= 3
        switch = text.inserted_before(lost.where, to_projection, gl_call(text, "LoadIdentity"))
        if is_loaded_here:
            switch = text.inserted_before(first.where, to_projection)
        edits = [Edit("Put it on the projection stack", together([switch, switch_back]))]
        if lost.mode.where and 0 <= (lost.where.line or 0) - (lost.mode.where.line or 0) <= 4:
            renamed = text.substituted(lost.mode.where, "MODELVIEW", "PROJECTION")
            edits[:0] = [Edit(edits[0].label, each) for each in (renamed, together([renamed, switch_back]))]
        return Fault(_CODE, message, lost.where, edits, reading.draws)
    edits = [
        Edit("Switch back to GL_MODELVIEW", switch_back),
        Edit("Switch to GL_MODELVIEW first", text.inserted_before(load.where, to_modelview)),
    ]
    if load.mode.where != lost.mode.where:
        edits.insert(0, Edit("Switch to GL_MODELVIEW", text.substituted(load.mode.where, "PROJECTION", "MODELVIEW")))
    elif 0 < (load.where.line or 0) - (lost.where.line or 0) <= 1 and text.find("MODELVIEW"):
        edits.insert(0, _keeping_edits(text, load, lost)[0])
    message = (
        f"The matrix mode is still GL_PROJECTION, so this {load.name} wipes the {lost.name} of {lost.where.label}."
    )
    return Fault(_CODE, message, load.where, edits, reading.draws)


def _lost_after_first_frame(reading: Reading) -> Iterator[Fault]:
    """A projection that is set once, and replaced later in the frame, as by an overlay's."""
    first = reading.frames_drawn[0]
    if first is reading.recorded_frame or len(first.draws) != len(reading.draws):
        return
    for before, draw in zip(first.draws, reading.draws, strict=True):
        old, new = projection_link([before]), projection_link([draw])
        top = draw.chain[0].operation if draw.chain else None
        is_lost = old and old.record.matrix[3, 2] and not (new and new.record.matrix[3, 2])
        if old and top and is_lost and top.frame < draw.frame and before.where == draw.where:
            message = (
                f"This replaces the projection of {old.where.label}, which is not set again. From the second"
                " frame on, the scene is drawn without it. Use glPushMatrix and glPopMatrix, or set it each frame."
            )
            yield Fault(_CODE, message, list(top.history())[-1].where, (), [draw], rests_on=("state",))
            return
