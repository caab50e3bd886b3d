"""`matrix-not-finite`: NaN or infinity, traced to the first matrix that has it, and to its arguments."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.camera.projections.base import cell_name
from frustumlab.common.numbers import number_text
from frustumlab.geometry.linalg import is_finite
from frustumlab.programs.diagnosis.blame.arguments import impossible_arguments
from frustumlab.programs.diagnosis.editing.cells import place_of_cells
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.matrix_log import MatrixRecord

_CODE = "matrix-not-finite"


def check(reading: Reading) -> Iterator[Fault]:
    for draw, link in reading.links:
        record = replace(link.record, where=link.where)
        if record.role == "other" and not is_finite(record.matrix):  # NaN makes a product impossible to recognise
            record = reading.run.log.first_not_finite() or record
        if found := impossible_arguments(reading, record):
            yield replace(found, draws=[draw])
        elif not is_finite(record.matrix):
            yield replace(_traced(reading, record), draws=[draw])
    for draw in reading.draws:
        if draw.problem == "not-finite":
            message = "Some of these positions are NaN or infinite, so their triangles are not drawn."
            yield Fault(_CODE, message, draw.geometry_where, (), [draw], "warning", rests_on=("geometry",))


def _traced(reading: Reading, record: MatrixRecord) -> Fault:
    effect = "So is all that is multiplied by it, and nothing is drawn."
    for name, argument in record.arguments.items():
        if isinstance(argument.value, float | tuple) and not is_finite(argument.value):
            where = reading.text.definition(argument.where)
            source = reading.text.shown(where)
            message = f"The {name} for {record.maker}, {source}, is not a finite number, so the matrix is not. {effect}"
            return Fault(_CODE, message, where if where.is_known else record.where)
    axis = record.arguments.get("axis")
    if axis and axis.value == (0, 0, 0):
        return Fault(_CODE, f"The axis of this rotation has no length, so the matrix is NaN. {effect}", record.where)
    cells = [(int(row), int(column)) for row, column in np.argwhere(~np.isfinite(record.matrix))]
    message = f"This matrix's {cell_name(cells[0])} is {number_text(record.matrix[cells[0]])}. {effect}"
    return Fault(_CODE, message, place_of_cells(record, cells))
