"""`matrix-overwritten`: a number with a fraction is put into a numpy matrix of integers, which drops the fraction."""

from collections.abc import Iterator

from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    for slip in reading.run.slips_of("truncated"):
        message = (
            f"The matrix holds integers, so the fractions of {text.shown(slip.where)} are lost. A numpy array"
            " that is made of whole numbers keeps that type."
        )
        integer_types = text.find_all(r"\b(?:eye|identity|zeros)\([^\n]*?((?:\w+\.)?\bint\d*)\s*\)", 1)
        edits = [Edit("Make it of floats", replaced(kind, '"float32"')) for kind in integer_types]
        if first_cell := text[slip.earlier]:
            as_float = f"{first_cell}.0" if first_cell.isdigit() else f"float({first_cell})"
            edits.insert(0, Edit("Make it of floats", replaced(slip.earlier, as_float)))
        yield Fault("matrix-overwritten", message, slip.where, edits, reading.draws)
