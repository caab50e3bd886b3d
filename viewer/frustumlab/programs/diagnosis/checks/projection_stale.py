"""`matrix-unset`: a field of a three.js camera is changed, and its projection is not made again."""

from collections.abc import Iterator

from frustumlab.common.numbers import number_text
from frustumlab.programs.diagnosis.editing.edits import Edit
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading


def check(reading: Reading) -> Iterator[Fault]:
    text = reading.text
    # One call after the last change serves them all.
    for stale in sorted(reading.run.stale_projections, key=lambda each: each.where.start or 0)[-1:]:
        camera = text[text.search(rf"([\w.]+)\.{stale.name}\b", text.statement(stale.where), 1)]
        message = (
            f"The camera's {stale.name} is set to {number_text(stale.value)}, but it still draws with"
            f" {number_text(stale.used_value)}: its projection changes only when updateProjectionMatrix() is called."
        )
        changes = text.inserted_after(stale.where, f"{camera}.updateProjectionMatrix()") if camera else ()
        yield Fault(
            "matrix-unset",
            message,
            stale.where,
            [Edit("Update the projection", changes)],
            reading.draws,
            "warning",
            explains_draws=False,
        )
