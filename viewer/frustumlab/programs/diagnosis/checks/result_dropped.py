"""`matrix-unset`: a function returns a new matrix, and the statement throws it away."""

import re
from collections.abc import Iterator

from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

_MAKES_ONLY_A_MATRIX = re.compile(
    "translat|rotat|scal|mul|persp|look|ortho|frustum|inver|transpos|ident", re.IGNORECASE
)


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    for record in reading.run.discarded_results:
        call = text[record.where]
        holders = [text[each].removeprefix("&") for each in text.arguments(record.where)[:1]]
        holders += re.findall(r"^([\w.]+)\.\w+\(", call)
        edits = [
            Edit(f"Keep the result in {holder}", replaced(record.where, f"{holder} = {call}"))
            for holder in holders
            if re.fullmatch(r"[A-Za-z_][\w.>-]*", holder)
        ]
        message = f"{call.partition('(')[0].strip()} returns a new matrix and changes none. Here it is thrown away."
        arguments = [text[each] for each in text.arguments(record.where)]
        if text.language == "javascript" and len(arguments) > 2 and arguments[-1].isidentifier():
            message += " Since version 2, gl-matrix takes the matrix to write to as its first argument."
            reordered = ", ".join([arguments[-1], *arguments[:-1]])
            edits.append(
                Edit("Give the result first", replaced(record.where, f"{call.partition('(')[0]}({reordered})"))
            )
        # Another function of the program's own may be called for what else it does.
        is_certain = bool(_MAKES_ONLY_A_MATRIX.search(call.partition("(")[0]))
        yield Fault("matrix-unset", message, record.where, edits, reading.draws, is_suspicion=not is_certain)
