"""`matrix-unset`: a matrix never reaches the draw, or holds nothing when it does."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from frustumlab.programs.diagnosis.chains import Link, products_in
from frustumlab.programs.diagnosis.editing import spelling
from frustumlab.programs.diagnosis.editing.edits import Changes, Edit, replaced
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import DroppedUpload, Lookup, RecordedDraw
from frustumlab.programs.machine.records import role_by_name
from frustumlab.programs.origins import Uninitialised, Where

_CODE = "matrix-unset"
_USE_PROGRAM = (
    r"[\w.]*(?:glU|\.u)seProgram\s*\(\s*(?!0|null|None)[^()\n]+\)|\w*(?i:shader|program)\w*(?:\.|->)(?i:use|bind)\(\)"
)


def check(reading: Reading) -> Iterator[Fault]:
    # A function that was not read, and is only taken to draw, may well choose its own program.
    if draws := [draw for draw in reading.draws if draw.problem == "no-program" and draw.name.startswith("gl")]:
        message = f"No shader program is in use at this {draws[0].name}, so it draws nothing."
        first = next((each.upload for each in reading.run.recording.dropped_uploads), draws[0])
        edits = _use_program_before(reading.text, first.where)
        yield Fault(_CODE, message, draws[0].where, edits, draws, rests_on=("flow",))
    for draw, link in reading.links:
        if link.use.source == "uniform" and link.use.upload is None:
            yield _uniform_not_set(reading, draw, link.use.name)
        elif link.use.upload and isinstance(link.use.upload.value, Uninitialised):
            yield _never_initialised(reading.text, draw, link.use.upload.value)
        elif not link.record.matrix.any():
            yield _all_zeros(reading.text, draw, link)


def _uniform_not_set(reading: Reading, draw: RecordedDraw, name: str) -> Fault:
    recording = reading.run.recording
    effect = f'so the uniform "{name}" stays all zeros and nothing is drawn'
    dropped = [each for each in recording.dropped_uploads if each.upload.is_4x4 or each.name == name]
    if own := next((each for each in dropped if each.name == name), None):
        return _dropped(reading, draw, own, effect)
    is_lost = any(each.reason == "no-location" for each in dropped)
    if recording.failed_lookups and is_lost:
        lookup = max(recording.failed_lookups, key=lambda each: _likeness(each.name, name))
        return _not_found(reading.text, draw, lookup, name, effect)
    if nameless := next((each for each in dropped if not each.name and each.reason != "no-location"), None):
        return _dropped(reading, draw, nameless, effect)
    return _never_sent(reading.text, draw, name, effect)


def _likeness(asked: str, declared: str) -> float:
    return SequenceMatcher(None, asked.lower(), declared.lower()).ratio() + (
        role_by_name(asked) == role_by_name(declared)
    )


def _not_found(text: ProgramText, draw: RecordedDraw, lookup: Lookup, name: str, effect: str) -> Fault:
    if lookup.call != "glGetUniformLocation" and lookup.name == name:
        edit = Edit("Look it up as a uniform", text.substituted(lookup.where, "Attrib", "Uniform"))
        return Fault(_CODE, f'"{name}" is looked up as an attribute, {effect}.', lookup.where, [edit], [draw])
    if lookup.name == name or not lookup.declared:
        link = text.find(r"[\w.]*[lL]inkProgram\s*\([^()]*\)")
        edits = [Edit("Link the program first", text.moved_before(link, lookup.where))] if link else []
        message = f'"{lookup.name}" is looked up before the program is linked, {effect}.'
        return Fault(_CODE, message, lookup.where, edits, [draw])
    quoted = f"[\"']({re.escape(lookup.name)})[\"']"
    where = text.search(quoted, text.definition(lookup.name_where), 1) or text.find(quoted, 1)
    if text[lookup.name_where] == lookup.name:  # as in glium's uniform!
        where = lookup.name_where
    message = f'The shader has no uniform "{lookup.name}". GL ignores what is sent to it, {effect}.'
    return Fault(_CODE, message, where or lookup.where, [Edit(f'Ask for "{name}"', replaced(where, name))], [draw])


def _dropped(reading: Reading, draw: RecordedDraw, dropped: DroppedUpload, effect: str) -> Fault:
    text, upload = reading.text, dropped.upload
    if dropped.reason == "transpose":
        edit = Edit("Do not ask GL to transpose", replaced(upload.transpose_where, "false"))
        return Fault(_CODE, f"WebGL 1 refuses to transpose a matrix, {effect}.", upload.where, [edit], [draw])
    if dropped.reason == "wrong-type":
        errors = [error.reason for error in reading.run.recording.errors if error.where == upload.where]
        count = next(iter(text.arguments(upload.where)[1:2]), None)
        edits = [
            Edit("Send one matrix", replaced(count, "1") if text[count].isdigit() else ()),
            Edit("Send a 4x4 matrix", text.substituted(upload.where, r"niform(Matrix[23]|4)fv", "niformMatrix4fv")),
        ]
        return Fault(_CODE, f"GL refuses this upload ({'; '.join(errors)}), {effect}.", upload.where, edits, [draw])
    first = next(each.upload for each in reading.run.recording.dropped_uploads if each.reason == dropped.reason)
    state = "no program" if dropped.reason == "no-program" else "another program"
    message = f"A uniform goes to the program in use. Here {state} is in use, {effect}."
    return Fault(_CODE, message, first.where, _use_program_before(text, first.where), [draw])


def _use_program_before(text: ProgramText, where: Where) -> list[Edit]:
    calls = list(dict.fromkeys(text[each] for each in text.find_all(_USE_PROGRAM)))
    label = "Put the program in use first"
    edits = [Edit(label, text.inserted_before(where, call)) for call in calls]
    if not calls and (program := text.find(r"[gG]etUniformLocation\s*\(\s*([\w.]+)", 1)):
        call = spelling.gl_call(text, "UseProgram", text[program])
        edits = [Edit(label, text.inserted_before(place, call)) for place in (program, where)]
    return edits


def _never_sent(text: ProgramText, draw: RecordedDraw, name: str, effect: str) -> Fault:
    """Looks for an upload that was meant for it, and went to another uniform through a copied line."""
    lookups = list(text.find_all(r"""[gG]etUniformLocation\s*\([^()"']*["'](\w+)["']""", 1))
    names = [text[each] for each in lookups]
    twice = [each for each in lookups if names.count(text[each]) > 1 and text[each] in draw.uniforms]
    if twice and name not in names:
        edits = [Edit(f'Ask for "{name}"', replaced(each, name)) for each in reversed(twice)]
        message = f'"{text[twice[-1]]}" is looked up twice and "{name}" never, {effect}.'
        return Fault(_CODE, message, twice[-1], edits, [draw])
    holder = text.find(rf"""([\w.]+)\s*=\s*[\w.]*[gG]etUniformLocation\s*\([^()"']*["']{re.escape(name)}["']""", 1)
    targets = list(text.find_all(r"niformMatrix4fv\s*\(\s*([\w.]+)\s*,", 1))
    names = [text[each] for each in targets]
    twice = [each for each in targets if names.count(text[each]) > 1]
    if holder and twice and text[holder] not in names:
        edits = [Edit(f"Send it to {text[holder]}", replaced(each, text[holder])) for each in reversed(twice)]
        message = f"Two matrices are sent to {text[twice[-1]]} and none to {text[holder]}, {effect}."
        return Fault(_CODE, message, twice[-1], edits, [draw])
    where = holder or draw.unset_uniforms.get(name, draw.where)
    message = f"Nothing is sent to it before the draw of {draw.where.label}, {effect}."
    return Fault(_CODE, message, where, _uploads_like_others(text, draw, name), [draw], rests_on=("flow",))


def _uploads_like_others(text: ProgramText, draw: RecordedDraw, name: str) -> list[Edit]:
    """Copies of another matrix's upload, with this uniform's name, and the variable whose name is most like that."""
    assigned = {text[each] for each in text.find_all(r"\b(\w+)\s*=[^=]", 1)}
    variable = max(sorted(assigned), key=lambda each: _likeness(each, name), default=name)
    edits = []
    for other, upload in draw.uniforms.items():
        statement, count = re.subn(re.escape(other), name, text[text.statement(upload.where)])
        if (
            count == 1
            and role_by_name(variable) == role_by_name(name)
            and (sent := text[upload.value_where]).isidentifier()
        ):
            statement, count = re.sub(rf"\b{sent}\b", variable, statement), 2
        if upload.is_4x4 and count > 1:
            places = text.inserted_after(upload.where, statement), text.inserted_before(draw.where, statement)
            edits += [Edit(f'Send "{name}"', changes) for changes in places]
    return edits


def _never_initialised(text: ProgramText, draw: RecordedDraw, value: Uninitialised) -> Fault:
    message = "This matrix is used before anything is put into it, so it holds whatever was in memory."
    edit = Edit("Start from the identity", _declared_as_identity(text, value.where))
    return Fault(_CODE, message, value.where, [edit], [draw], rests_on=() if edit.changes else ("flow",))


def _declared_as_identity(text: ProgramText, where: Where) -> Changes:
    statement = text.statement(where)
    return text.substituted(statement, r"\b(mat4(?:x4)?)\(\s*(?:0\.?0*f?)?\s*\)", r"\1(1.0f)") or text.substituted(
        statement, r"\b(mat4(?:x4)?\s+\w+)\s*(?:\{\s*\}|\(\s*0\.?0*f?\s*\))?\s*;", r"\1(1.0f);"
    )


def _zero_declaration(text: ProgramText, use: Where) -> Where | None:
    """Where a matrix that this statement names is made of zeros."""
    for name in dict.fromkeys(re.findall(r"[A-Za-z_]\w*", text[text.statement(use)])):
        made = text.find(rf"\b{name}(?:\s*=\s*[\w:.]*mat4)?\(\s*0?\.?0*f?\s*\)\s*;|\b{name}\s*=\s*\w+\.zeros\(")
        if declaration := made or text.find(rf"(?<!uniform )\bmat4\s+{name}\s*(?:\{{\s*\}})?;"):
            return declaration
    return None


def _all_zeros(text: ProgramText, draw: RecordedDraw, link: Link) -> Fault:
    products = [each for each in products_in(link.use.record) if link.record in each.factors]
    first_use = products[-1].where if products else link.where
    where = link.record.where if link.record.where.is_known else first_use
    if not _declared_as_identity(text, where):
        where = _zero_declaration(text, first_use) or where
    declared = _declared_as_identity(text, where)
    if text.language == "python":
        declared = text.substituted(text.statement(where), r"zeros\(\(4, ?4\)", "eye(4")
    statement = text.statement(first_use)
    reset = text.inserted_before(statement, spelling.reset_to_identity(text, statement))
    edits = [Edit("Start from the identity", changes) for changes in (declared, reset)]
    message = "A matrix here is all zeros, as it was never given a value. So is every product with it."
    return Fault(_CODE, message, where, edits, [draw], rests_on=() if declared or reset else ("flow",))
