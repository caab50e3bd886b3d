"""`matrix-overwritten`: a call that sets a whole matrix comes after one that transformed it, before any use."""

from collections.abc import Iterator

from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

_MULTIPLYING_FORMS = {
    "setRotateM(": "rotateM(",
    **{f"from{axis}Rotation(": f"rotate{axis}(" for axis in ("X", "Y", "Z", "")},
    "fromTranslation(": "translate(",
    "fromScaling(": "scale(",
}


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    for slip in reading.run.slips_of("replaced-transform"):
        call, arguments = text[slip.where], text.arguments(slip.where)
        matrix, edits = text[arguments[0]] if arguments else "the matrix", []
        if setter := next((name for name in _MULTIPLYING_FORMS if name in call), None):
            # gl-matrix takes the matrix twice: as the result, and as what is multiplied.
            form = _MULTIPLYING_FORMS[setter] + (f"{matrix}, " if setter.startswith("from") else "")
            edits.append(Edit(f"Multiply {matrix} instead", replaced(slip.where, call.replace(setter, form, 1))))
        name = call.partition("(")[0].rpartition(".")[2]
        message = f"{name} replaces all of {matrix}, so what {slip.earlier.label} did to it is lost."
        yield Fault("matrix-overwritten", message, slip.where, edits, reading.draws, "warning", explains_draws=False)
