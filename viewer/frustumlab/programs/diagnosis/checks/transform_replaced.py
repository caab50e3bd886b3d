"""`matrix-overwritten`: a call that sets a whole matrix comes right after one that moved, turned or scaled it."""

from collections.abc import Iterator

from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

_REST = r"[^;\n]*;?\s*"
# For Android and gl-matrix: a call that multiplies a matrix, and as "setter", the next one, which replaces it.
_PAIRS = (
    rf"Matrix\.(?:translate|rotate|scale)M\(\s*([\w.]+)\s*,{_REST}(?P<setter>Matrix\.setRotateM\(\s*\1\s*,[^;\n]*\))",
    rf"mat4\.(?:translate|rotate[XYZ]?|scale)\(\s*([\w.]+)\s*,{_REST}"
    r"(?P<setter>[\w.]*mat4\.from(?:Translation|Scaling|[XYZ]?Rotation)\(\s*\1\s*,[^;\n]*\))",
)
_MULTIPLYING_FORMS = {
    "setRotateM(": "rotateM(",
    **{f"from{axis}Rotation(": f"rotate{axis}(" for axis in ("X", "Y", "Z", "")},
    "fromTranslation(": "translate(",
    "fromScaling(": "scale(",
}


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    for where in (each for pair in _PAIRS for each in text.find_all(pair, 2)):
        call, matrix = text[where], text[text.arguments(where)[0]] if text.arguments(where) else ""
        setter = next(name for name in _MULTIPLYING_FORMS if name in call)
        # gl-matrix takes the matrix twice: as the result, and as what is multiplied.
        form = _MULTIPLYING_FORMS[setter] + (f"{matrix}, " if setter.startswith("from") else "")
        message = f"{setter[:-1]} replaces all of {matrix}, so what the line before did to it is lost."
        edit = Edit(f"Multiply {matrix} instead", replaced(where, call.replace(setter, form, 1)))
        yield Fault("matrix-overwritten", message, where, [edit], reading.draws, "warning", explains_draws=False)
