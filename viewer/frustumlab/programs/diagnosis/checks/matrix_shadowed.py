"""`matrix-unset`: a camera's matrix is put in a new local variable, which hides the field that the draws use."""

import re
from collections.abc import Iterator

from frustumlab.programs.diagnosis.chains import is_projection, is_stand_in, is_view
from frustumlab.programs.diagnosis.editing.edits import Changes, Edit, replaced
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.origins import Where

_TYPE = r"\b(?:const\s+)?(?:[\w:]*(?i:mat)\w*|auto|var)\s+"


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    if text.language not in ("c++", "c#", "java"):
        return
    drawn = [link.record for _, link in reading.links if not is_stand_in(link.record)]
    for record in reading.run.log.cameras.values():
        if any(map(is_projection if record.role == "projection" else is_view, drawn)):
            continue
        if (name := _local_variable(text, record.where)) and _hides_another(text, name):
            message = (
                f"This declares a new {text[name]}, which is never read. The {text[name]} that is used elsewhere does"
                f" not get the {record.role} matrix."
            )
            edit = Edit(f"Set the outer {text[name]}", _undeclared(text, name))
            yield Fault("matrix-unset", message, name, [edit], reading.draws)


def _local_variable(text: ProgramText, call: Where) -> Where | None:
    """The name in the declaration of the variable that a call initialises, or is a method of."""
    if name := text.search(rf"^{_TYPE}(\w+)\s*=", text.statement(call), 1):
        return name
    owner = text[text.search(r"^(\w+)\.", call, 1)]
    declared = text.find_all(rf"{_TYPE}({owner})\s*;", 1) if owner else ()
    return next(
        (each for each in declared if _is_within(call, _rest_of_block(text, each)) and _is_local(text, each)), None
    )


def _is_local(text: ProgramText, name: Where) -> bool:
    """A field's block has no call directly in it."""
    return bool(re.match(rf"\s*;[^{{}}]*\b{text[name]}\.", text[_rest_of_block(text, name)]))


def _rest_of_block(text: ProgramText, name: Where) -> Where:
    """From the name's end to the closing brace. Empty if it is in no block."""
    length, depth = len(text[name]), 0
    rest = text[Where(name.file, name.line, name.end, None)]
    for brace in re.finditer(r"[{}]", rest):
        depth += 1 if brace[0] == "{" else -1
        if depth < 0:
            return text.part(name, length, length + brace.start())
    return text.part(name, length, length)


def _is_within(inner: Where, outer: Where) -> bool:
    return inner.file == outer.file and (outer.start or 0) <= (inner.start or 0) < (outer.end or 0)


def _hides_another(text: ProgramText, name: Where) -> bool:
    """Whether its block only writes to it, and a variable of its name is read outside that block."""
    word, block = text[name], _rest_of_block(text, name)
    is_read = re.search(rf"\b{word}\b(?!\s*=[^=]|\.(set|persp|ortho|frustum|look|transl|rot|scale))", text[block])
    reads = text.find_all(rf"(?:[(,*&=]\s*)({word})\b", 1)
    return bool(text[block]) and not is_read and any(not _is_within(each, block) for each in reads)


def _undeclared(text: ProgramText, name: Where) -> Changes:
    statement = text.statement(name)
    if "=" in text[statement]:
        return replaced(text.search(f"^{_TYPE}", statement), "")
    return replaced(statement, f"{text[name]}.setToIdentity();") if "QMatrix" in text[statement] else text.removed(name)
