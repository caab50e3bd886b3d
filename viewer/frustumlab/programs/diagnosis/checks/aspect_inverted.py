"""`aspect-mismatch`: a library is given height / width, which does no harm only while the window is square."""

import re
from collections.abc import Iterator

from frustumlab.programs.diagnosis.blame.arguments import numbers_given, ratio_edits
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

_HEIGHT_OVER_WIDTH = re.compile(r"[^/]*(?:height|(?<![a-z])h\b)[^/]*/[^/]*(?:width|(?<![a-z])w\b)[^/]*", re.IGNORECASE)


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    for draw, link in reading.links:
        if link.record.role != "projection" or numbers_given(link.record).get("aspect") != 1:
            continue
        where, edits = ratio_edits(text, link.record, 1)
        if where and _HEIGHT_OVER_WIDTH.fullmatch(text[where]):
            message = (
                f"The aspect is width / height, and {text.shown(where)} is the inverse. The picture will be stretched"
                " in any window that is not square."
            )
            yield Fault(
                "aspect-mismatch", message, where, edits, [draw], "warning", explains_draws=False, is_after_resize=True
            )
