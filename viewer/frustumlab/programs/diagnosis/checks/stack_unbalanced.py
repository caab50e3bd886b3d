"""`matrix-accumulates`: a frame has more of glPushMatrix than of glPopMatrix, or pops what it never pushed."""

from collections.abc import Iterator

from frustumlab.analysis.findings.finding import Severity
from frustumlab.programs.diagnosis.editing.edits import Edit
from frustumlab.programs.diagnosis.editing.program_text import ProgramText, leading_space
from frustumlab.programs.diagnosis.editing.spelling import gl_call
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import RecordedDraw, RecordedFrame, StackCall
from frustumlab.programs.origins import Where

_CODE = "matrix-accumulates"


def check(reading: Reading) -> Iterator[Fault]:
    frame = reading.recorded_frame
    if reading.run.is_fragment or frame is reading.frames_drawn[0]:  # the first frame includes the set-up
        return
    for mode in ("modelview", "projection"):
        calls = [call for call in frame.stack_calls if call.mode == mode]
        pushes = [call for call in calls if call.is_push]
        if len(pushes) > len(calls) - len(pushes):
            yield _never_popped(reading.text, calls)
        elif refused := next((call for call in calls if not call.is_push and call.depth == 1), None):
            yield _never_pushed(frame, refused)


def _never_popped(text: ProgramText, calls: list[StackCall]) -> Fault:
    open_pushes: list[StackCall] = []
    for call in calls:
        if call.is_push:
            open_pushes.append(call)
        elif open_pushes:
            open_pushes.pop()
    # A pop that is missing inside a pair leaves the outer push open, so the text is asked first.
    places = dict.fromkeys(call.where for call in [*open_pushes, *calls] if call.is_push)
    alone = next((place for place in places if _is_alone_in_block(text, place)), None)
    edits = []
    if alone:
        last, own = text.rest_of_block(alone)[-1], text[text.lines(alone)]
        if leading_space(text[last]) == leading_space(own):
            changes = text.inserted_after(text.search(r"\S", last), gl_call(text, "PopMatrix"))
            edits.append(Edit("Pop it at the end of its block", changes))
    message = f"Each frame pushes the {calls[0].mode} matrix more often than it pops it, so the stack soon overflows."
    severity: Severity = "note"
    if len(calls) > 1:
        message += " Without its glPopMatrix, what is done after this glPushMatrix also moves all that is drawn later."
        severity = "warning"
    return Fault(_CODE, message, alone or open_pushes[0].where, edits, (), severity, ("flow",), explains_draws=False)


def _is_alone_in_block(text: ProgramText, push: Where) -> bool:
    rest = [text[line] for line in text.rest_of_block(push)]
    return bool(rest) and not any("PushMatrix" in line or "PopMatrix" in line for line in rest)


def _never_pushed(frame: RecordedFrame, pop: StackCall) -> Fault:
    later = [event for event in frame.events[pop.events_before :] if isinstance(event, RecordedDraw)]
    tops = (use.operation for draw in later for use in draw.chain if use.operation)
    message = f"GL rejects this glPopMatrix, as nothing was pushed on the {pop.mode} stack."
    severity: Severity = "note"
    if pop.top.operand.role == "model" and any(pop.top in top.history() for top in tops):
        message += f" So the {pop.top.name} of {pop.top.where.label} also moves what is drawn later."
        severity = "warning"
    return Fault(_CODE, message, pop.where, severity=severity, rests_on=("flow",), explains_draws=False)
