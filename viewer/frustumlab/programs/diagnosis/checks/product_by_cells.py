"""`matrix-order`: numpy's `*` between two matrices, where their product was meant."""

from collections.abc import Iterator

from frustumlab.programs.diagnosis.editing.edits import Edit, replaced, together
from frustumlab.programs.diagnosis.editing.products import factors_of
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading


def check(reading: Reading) -> Iterator[Fault]:
    text, places = reading.text, [slip.where for slip in reading.run.slips_of("product-by-cells")]
    if not places:
        return
    # The last factor of each is the one whose `*` was run there.
    signs = []
    for place in places:
        *_, before, last = [place, *factors_of(text, place)]
        gap = text.part(before, len(text[before]), (last.start or 0) - (before.start or 0))
        signs.append(text.search(r"\*", gap) or text.search(r"\*(?==)", place))
    message = "On numpy arrays, * multiplies cell by cell, which loses translations and turns. The matrix product is @."
    edit = Edit("Multiply with @", together(replaced(sign, "@") for sign in signs))
    yield Fault("matrix-order", message, places[0], [edit], reading.draws)
