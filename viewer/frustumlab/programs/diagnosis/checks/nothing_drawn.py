"""`blank-picture`: a draw has no positions, or GL rejects it, so it never gets as far as the scene."""

from collections.abc import Iterator

from frustumlab.programs.diagnosis.editing.edits import Edit
from frustumlab.programs.diagnosis.editing.spelling import gl_call
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

_CODE = "blank-picture"


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    for draw in reading.draws:
        if draw.problem == "no-positions":
            message = f"No enabled array holds the positions for this {draw.name}, so all its vertices are one point."
            edits = [
                Edit("Enable the array", text.inserted_after(pointer, gl_call(text, "EnableVertexAttribArray", slot)))
                for pointer in text.find_all(r"[\w.]*ertexAttribPointer\s*\([^;\n]*\)")
                for slot in [text[each] for each in text.arguments(pointer)[:1]]
            ]
            yield Fault(_CODE, message, draw.where, edits[:2], [draw], rests_on=("flow",))
    for error in reading.run.recording.errors:
        if error.is_of_draw and error.cause:
            message = (
                f"This takes the element buffer out of the vertex array that is bound, so the {error.call} of"
                f" {error.where.label} has no indices, and draws nothing."
            )
            edit = Edit("Leave it bound", text.removed(error.cause))
            yield Fault(_CODE, message, error.cause, [edit], reading.draws, rests_on=("flow",), explains_draws=False)
        elif error.is_of_draw:
            message = f"GL rejects this {error.call} with {error.code}, so it draws nothing: {error.reason}."
            yield Fault(_CODE, message, error.where, (), reading.draws, rests_on=("flow",), explains_draws=False)
