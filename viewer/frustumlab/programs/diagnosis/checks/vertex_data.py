"""`vertex-data`: GL reads positions or indices with the wrong type or stride, or past their end."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from frustumlab.programs.diagnosis.editing import spelling
from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import Misread

_CODE = "vertex-data"
_INDEX_CONSTANTS = {"int16": "UNSIGNED_SHORT", "int32": "UNSIGNED_INT"}
_C_TYPES = {"float32": "float", "uint32": "unsigned int", "uint16": "unsigned short"}


def check(reading: Reading) -> Iterator[Fault]:
    # In a trace without lines, each call is a place of its own, though the same data is misread in the same way.
    first: dict[Misread, Misread] = {}
    for misread in reading.run.recording.misreads:
        first.setdefault(replace(misread, where=replace(misread.where, site=None)), misread)
    of_buffers = list(_java_buffer_faults(reading))
    yield from of_buffers
    for misread in first.values():
        if all(fault.where != misread.data_where for fault in of_buffers):
            yield _FAULTS[misread.kind](reading.text, misread)


def _java_buffer_faults(reading: Reading) -> Iterator[Fault]:
    """Of the buffers that give positions or indices."""
    text = reading.text
    places = {misread.data_where for misread in reading.run.recording.misreads}
    places |= {draw.geometry_where for draw in reading.draws}
    places |= {place for draw in reading.distinct_draws for place in text.arguments(draw.where)}
    for slip in reading.run.slips:
        name = text.shown(slip.where)
        if slip.kind == "empty-buffer" and slip.where in places:
            message = f"GL reads {name} from its position on, and filling it has left that at its end."
            edit = Edit("Go back to its start", text.inserted_before(slip.where, f"{text[slip.where]}.position(0)"))
            yield Fault(_CODE, message, slip.where, [edit], rests_on=("flow",))
        elif slip.kind == "byte-order" and slip.where in places:
            message = f"{name} has Java's order of bytes and not the machine's, so GL reads other numbers."
            order = "ByteOrder" if text.find(r"import\s+java\.nio\.(ByteOrder|\*)") else "java.nio.ByteOrder"
            edits = [
                Edit("Use the machine's order", replaced(made, f"{text[made]}.order({order}.nativeOrder())"))
                for made in text.find_all(r"allocateDirect\s*\((?:[^()]|\([^()]*\))*\)(?!\s*\.order)")
            ]
            yield Fault(_CODE, message, slip.where, edits, rests_on=("flow",))


def _wrong_type(text: ProgramText, misread: Misread) -> Fault:
    stored, read_as = str(misread.found), str(misread.other)
    edits = []
    if misread.what == "indices" and (constant := _INDEX_CONSTANTS.get(stored.removeprefix("u"))):
        changes = text.substituted(misread.where, r"UNSIGNED_(BYTE|SHORT|INT)", constant)
        edits.append(Edit(f"Read them as {constant}", changes))
    label = f"Store them as {read_as}"
    if text.language == "python":
        for place in text.definitions(misread.data_where)[::-1]:
            array, tobytes, _ = text[place].partition(".tobytes()")
            converted = f'{spelling.bracketed(array)}.astype("{read_as}"){tobytes}'
            edits.append(Edit(label, replaced(place, converted)))
    elif read_as in _C_TYPES and re.fullmatch(r"\w+", name := text[misread.data_where]):
        declared = text.find(rf"\b((?:unsigned )?(?:GL)?u?(?:double|float|int|short))\s+{name}\s*\[", 1)
        edits.append(Edit(label, replaced(declared, _C_TYPES[read_as])))
    message = f"The {misread.what} are stored as {stored}, but GL reads them as {read_as}, and gets other numbers."
    return Fault(_CODE, message, misread.where, edits)


def _wrong_stride(text: ProgramText, misread: Misread) -> Fault:
    message = (
        f"GL steps {misread.found} bytes from one position to the next, which is less than a vertex takes. The stride"
        f" is in bytes, and covers all of a vertex's attributes: here evidently {misread.other}."
    )
    arguments = text.arguments(misread.where)
    changes = replaced(arguments[-2], str(misread.other)) if len(arguments) >= 4 else ()
    return Fault(_CODE, message, misread.where, [Edit(f"Set the stride to {misread.other}", changes)])


def _wrong_size(text: ProgramText, misread: Misread) -> Fault:
    size, data = text[misread.where], text[misread.data_where]
    message = f"Only {misread.found} of the {misread.other} bytes of the {misread.what} are sent, and more are drawn."
    if size.startswith("sizeof"):
        message += " The size of a pointer or a container is not the size of what it holds."
    else:
        message += " The size is in bytes."
    factor, remainder = divmod(int(misread.other), int(misread.found) or 1)
    sizes = [f"{spelling.bracketed(data)}.nbytes"] if text.language == "python" else []
    if vector := re.fullmatch(r"&?([\w.>-]+?)(?:\.data\(\)|\[0\])", data):
        sizes.append(f"{vector[1]}.size() * sizeof({vector[1]}[0])")
    if not remainder and not size.startswith("sizeof"):
        sizes.append(f"{spelling.bracketed(size)} * {factor}")
    return Fault(_CODE, message, misread.where, [Edit("Send all the bytes", replaced(misread.where, s)) for s in sizes])


def _past_end(text: ProgramText, misread: Misread) -> Fault:
    message = (
        f"This draw reads {misread.other} bytes of {misread.what}, and there are {misread.found}. What it draws of the"
        " rest differs between drivers. Its count is of vertices, and not of numbers or bytes."
    )
    return Fault(_CODE, message, misread.where, severity="warning", rests_on=("flow",), explains_draws=False)


_FAULTS: dict[str, Callable[[ProgramText, Misread], Fault]] = {
    "type": _wrong_type,
    "stride": _wrong_stride,
    "size": _wrong_size,
    "past-end": _past_end,
}
