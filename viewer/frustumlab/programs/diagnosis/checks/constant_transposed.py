"""`matrix-transposed` in Direct3D: a matrix is transposed once too often or too seldom on its way to the shader."""

import re
from collections.abc import Iterator

from frustumlab.programs.diagnosis.chains import Link, links_of
from frustumlab.programs.diagnosis.checks.matrix_transposed import looks_transposed
from frustumlab.programs.diagnosis.editing.edits import Changes, Edit, replaced, together
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.editing.spelling import bracketed
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import RecordedDraw
from frustumlab.programs.origins import Where

_CODE = "matrix-transposed"
_RULE = (
    "HLSL reads a constant buffer column by column, so mul(position, matrix) needs each matrix transposed once."
    " With row_major, or with mul(matrix, position), it needs none transposed."
)


def check(reading: Reading) -> Iterator[Fault]:
    for draw in reading.draws:
        links = [link for link in links_of(draw) if looks_transposed(link.record)]
        if links and draw.settings["api"].value == "direct3d":
            yield _fault(reading, draw, links)
            return


def _transposing_calls(link: Link) -> tuple[Where, ...]:
    return link.use.record.transposed_at or link.record.transposed_at


def _fault(reading: Reading, draw: RecordedDraw, links: list[Link]) -> Fault:
    text, link = reading.text, links[0]
    name, calls = link.use.name, _transposing_calls(link)
    if calls:
        how = f"twice, in lines {calls[0].line} and {calls[1].line}" if len(calls) == 2 else "where it must not be"
        firsts = dict.fromkeys(call for each in links for call in _transposing_calls(each)[:1])
        edit = Edit("Do not transpose it here", together(_undone(text, call) for call in firsts))
        return Fault(_CODE, f'The matrix "{name}" is transposed {how}. {_RULE}', calls[0], [edit], reading.draws)
    uploads = list(dict.fromkeys(each.use.upload for each in links if each.use.upload))
    declarations = dict.fromkeys(upload.location_where for upload in uploads if upload.location_where.line)
    edits = [
        Edit("Transpose it", together(_wrapped(text, upload.value_where) for upload in uploads)),
        Edit("Declare it row_major", together(replaced(each, f"row_major {text[each]}") for each in declarations)),
    ]
    others = "" if draw.position else ", but the other matrices are"
    message = f'The matrix "{name}" is not transposed on its way to the shader{others}. {_RULE}'
    return Fault(_CODE, message, uploads[0].value_where if uploads else link.where, edits, reading.draws)


def _undone(text: ProgramText, call: Where) -> Changes:
    arguments = [text[each] for each in text.arguments(call)]
    is_whole_statement = text[text.statement(call)].rstrip("; ") == text[call]
    if len(arguments) == 1 and arguments[0]:
        is_factor = "*" in text[text.statement(call)].replace(text[call], "")
        return replaced(call, bracketed(arguments[0]) if is_factor else arguments[0])
    if is_whole_statement and len(set(arguments)) <= 1:  # in place
        return text.removed(call)
    return text.substituted(call, r"\.Transpose\(\)$", "")


def _wrapped(text: ProgramText, value: Where) -> Changes:
    """Only a value that is stored can be wrapped, not one whose address is taken."""
    is_stored = re.search(rf"(=|XMStoreFloat4x4\(.*,)\s*{re.escape(text[value])}", text[text.statement(value)])
    function = text.find(r"((?:DirectX::)?XMMatrix)[A-Z]|\b(Matrix(?:4x4)?\.)[A-Z]")
    if function is None:
        return ()
    if not is_stored:  # a variable that is sent as it is
        definitions = text.definitions(value)
        return _wrapped(text, definitions[1]) if text.language == "c#" and len(definitions) > 1 else ()
    return replaced(value, f"{text[function][:-1]}Transpose({text[value]})")
