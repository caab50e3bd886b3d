"""Edits to the cells of a matrix that the program writes one by one."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np

from frustumlab.camera.projections.base import Cell
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.diagnosis.editing import spelling
from frustumlab.programs.diagnosis.editing.edits import Changes, Edit, replaced, together
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Where

_NEARBY_LINES = 3
_LINES_OF_A_LOOK_AT = 12
_ASSIGNMENT = re.compile(r"([^=]*?)(\d+)(?:(\]\[|,\s*)(\d))?(\]?\s*=\s*)")  # m[11] =, m[2][3] = or m.m23 =


def differing_cells(matrix: Matrix4, wanted: Matrix4) -> list[Cell]:
    rows, columns = np.nonzero(~np.isclose(matrix, wanted, rtol=2e-3, atol=1e-6))
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def own_writes(record: MatrixRecord) -> dict[Cell, Where]:
    """The cells that have a text to themselves in the matrix's maker, and not in a loop or an identity function."""
    counts = Counter(record.cell_writes.values())
    writes = {cell: where for cell, where in record.cell_writes.items() if counts[where] == 1 and where.line}
    computed = [where for cell, where in writes.items() if record.matrix[cell] not in (0, 1)]
    lines = [where.line or 0 for where in computed]
    if not lines:
        return writes
    # Lines that follow one another belong together, however many cells of 0 they write.
    low, high = min(lines), max(lines)
    for line in sorted({where.line or 0 for where in writes.values()}, key=lambda line: abs(line - low)):
        if low - _NEARBY_LINES < line < high + _NEARBY_LINES:
            low, high = min(low, line), max(high, line)
    return {
        cell: where
        for cell, where in writes.items()
        if where.file == computed[0].file and low <= (where.line or 0) <= high
    }


def place_of_cells(record: MatrixRecord, cells: list[Cell]) -> Where:
    """Where the first of these cells is written; if none is, where the writing ends."""
    writes = own_writes(record)
    written = [writes[cell] for cell in cells if cell in writes]
    if written:
        return min(written, key=lambda where: where.start or 0)
    return max(writes.values(), key=lambda where: where.start or 0, default=record.where)


def set_cells(text: ProgramText, record: MatrixRecord, wanted: Matrix4, formulas: Mapping[Cell, str]) -> Changes:
    """Makes the matrix the wanted one, from the program's own terms or these formulas, and never by a fixed result."""
    writes, cells = own_writes(record), differing_cells(record.matrix, wanted)
    changes = []
    for cell in cells:
        value = float(wanted[cell])
        term = _misplaced_term(text, record, cell, value, cells) or formulas.get(cell, "")
        if not term and value in (0, 1, -1):
            term = spelling.number(text, value, text[writes.get(cell)])
        if not term:
            return ()
        changes.append(replaced(writes[cell], term) if cell in writes else _new_write(text, record, cell, term))
    return together(changes)


def _misplaced_term(text: ProgramText, record: MatrixRecord, cell: Cell, value: float, wrong_cells: list[Cell]) -> str:
    """The text that gives this value with another sign or in another cell; empty if none does."""
    writes = own_writes(record)
    if value == 0:
        return ""
    for other in (cell, *wrong_cells):
        if other in writes and np.isclose(abs(record.matrix[other]), abs(value), rtol=2e-3):
            term = text[writes[other]]
            return term if record.matrix[other] * value > 0 else spelling.negated(term)
    return ""


def _new_write(text: ProgramText, record: MatrixRecord, cell: Cell, term: str) -> Changes:
    """One more assignment, modelled on one that shows in which order the cells are stored."""
    writes = own_writes(record)
    for (row, column), where in writes.items():
        target = _ASSIGNMENT.match(text[text.statement(where)])
        if target is None or (row == column and cell[0] != cell[1]):
            continue
        start, index, between, second, end = target.groups("")
        spellings = {
            f"{4 * column + row}": f"{4 * cell[1] + cell[0]}",
            f"{4 * row + column}": f"{4 * cell[0] + cell[1]}",
            f"{column}{between}{row}": f"{cell[1]}{between}{cell[0]}",
            f"{row}{between}{column}": f"{cell[0]}{between}{cell[1]}",
        }
        if max(row, column) > 1 and (new_index := spellings.get(index + between + second)):
            return text.inserted_after(place_of_cells(record, []), f"{start}{new_index}{end}{term}")
    return ()


def view_edits(text: ProgramText, record: MatrixRecord, wanted: Matrix4) -> list[Edit]:
    """For a look-at. If its translation was not turned, each cell of it becomes a row times the old translation."""
    terms = {cell: spelling.bracketed(text[where]) for cell, where in own_writes(record).items()}
    formulas = {}
    if all((row, column) in terms for row in range(3) for column in range(4)):
        for row in range(3):
            formulas[row, 3] = " + ".join(f"{terms[row, column]} * {terms[column, 3]}" for column in range(3))
    edits = [Edit("Write the look-at's own terms", set_cells(text, record, wanted, formulas))]
    lines = [where.line or 0 for where in own_writes(record).values()]
    # An axis that points the wrong way comes from a cross product or a difference with its operands swapped.
    for call in text.find_all(r"\b\w*(?i:cross|sub)\w*\s*\((?:[^()\n]|\([^()\n]*\))*\)"):
        arguments = text.arguments(call)
        if lines and 0 <= min(lines) - (call.line or 0) < _LINES_OF_A_LOOK_AT and len(arguments) >= 2:
            edits.append(Edit("Swap these two vectors", text.swapped(*arguments[-2:])))
    return edits
