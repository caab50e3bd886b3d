"""`matrix-overwritten`: a product is written into one of its own factors, by a function that cannot do that."""

import re
from collections.abc import Iterator

from frustumlab.programs.diagnosis.chains import products_in, uses_of
from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.origins import Where


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    suspects = {
        product.where: (draw, "the result is then undefined")
        for draw in reading.draws
        for use in uses_of(draw)
        for product in products_in(use.record)
        if product.maker.endswith("multiplyMM")
    }
    # The program's own multiplication is logged as a product only if it gave the right numbers.
    for draw, link in reading.links:
        if link.record.role == "other" and re.search("mul", link.record.maker, re.IGNORECASE):
            suspects[link.record.where] = draw, "it overwrites numbers that it still needs"
    for where, (draw, effect) in suspects.items():
        arguments = [each for each in text.arguments(where) if not text[each].isdigit()]
        names = [text[each] for each in arguments]
        if len(names) != 3 or len(set(names)) != 2 or not _same_offsets(reading, where):
            continue
        name = max(names, key=names.count)
        factor = arguments[2 - names[::-1].index(name)]
        copies = {"java": f"{name}.clone()", "javascript": f"{name}.slice()", "python": f"{name}.copy()"}
        copies["kotlin"] = f"{name}.copyOf()"
        edits = [Edit("Multiply a copy", replaced(factor, copies[text.language]))] if text.language in copies else []
        message = f"{name} is both the result and a factor here, and {effect}. Multiply into another matrix."
        yield Fault("matrix-overwritten", message, where, edits, [draw], "warning")


def _same_offsets(reading: Reading, where: Where) -> bool:
    texts = (reading.text[each] for each in reading.text.arguments(where))
    return len({each for each in texts if each.isdigit()}) <= 1
