"""`matrix-transposed`: a matrix reaches the vertices with its rows and columns swapped.

Where the shader does that by putting the vector on the left, the code is `matrix-order`.
"""

import re
from collections.abc import Iterator

from frustumlab.camera.view_repair import has_translation_in_last_row
from frustumlab.programs.diagnosis.chains import (
    Link,
    has_perspective_shape,
    has_simple_perspective,
    is_projection,
    links_of,
)
from frustumlab.programs.diagnosis.editing.cells import differing_cells, own_writes, place_of_cells, set_cells
from frustumlab.programs.diagnosis.editing.edits import Changes, Edit, replaced, together
from frustumlab.programs.diagnosis.editing.products import reversed_product
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.editing.spelling import flipped_boolean
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import MatrixUse, RecordedDraw
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Where

_TRANSPOSING = r"[\w:.]*[tT]ranspose\(((?:[^()]|\([^()]*\))*)\)|\.T\b|\.transposed?\(\)"


def check(reading: Reading) -> Iterator[Fault]:
    for draw in reading.draws:
        if draw.settings["api"].value == "direct3d":  # see constant_transposed.py
            continue
        if has_simple_perspective(draw):
            continue
        if links := [link for link in links_of(draw) if looks_transposed(link.record)]:
            yield _fault(reading, draw, links)
            return


def looks_transposed(record: MatrixRecord) -> bool:
    matrix = record.matrix
    if record.role == "projection" and matrix[2, 3] and matrix[3, 2]:
        return record.is_transposed
    if record.role == "other" and has_perspective_shape(matrix.T) and not matrix[3, 3]:
        return bool(abs(matrix[2, 3]) == 1 and abs(matrix[3, 2]) != 1)
    is_made_affine = record.role == "other" or record.is_transposed
    return is_made_affine and matrix[3, 3] == 1 and bool(has_translation_in_last_row(matrix))


def _fault(reading: Reading, draw: RecordedDraw, links: list[Link]) -> Fault:
    text, uses = reading.text, list(dict.fromkeys(link.use for link in links))
    if draw.position and draw.position.vector_on_left and all(use.is_transposed_in_shader for use in uses):
        where = draw.position.vector_on_left
        message = (
            f"The vertex shader computes {text.shown(where)}. A vector on the left multiplies by the transpose, and"
            " these matrices are made for a vector on the right."
        )
        edits = [Edit("Put the vector on the right", reversed_product(text, where))]
        edits.append(Edit("Transpose the matrices", together(_upload_turned(text, use) for use in uses)))
        return Fault("matrix-order", message, where, edits, reading.draws)
    link = links[0]
    at_upload = Edit("Send it the other way round", together(_upload_turned(text, use) for use in uses))
    in_cells = Edit(
        "Swap its rows and columns", together(set_cells(text, each.record, each.record.matrix.T, {}) for each in links)
    )
    undone = Edit("Do not transpose it", together(_transposing_removed(text, use) for use in uses))
    # WebGL 1 and ES 2 cannot transpose an upload, and one matrix of a product cannot be turned by its upload.
    is_cells_fault = own_writes(link.record) and (
        reading.run.recording.window.profile in ("webgl1", "es") or link.use.record is not link.record
    )
    where = _handed_over(link.use)
    if not all(looks_transposed(each) for each in link.use.record.leaves() if is_projection(each)):
        where = link.where  # the rest of the product arrives as it should
    edits = [undone, at_upload, in_cells]
    if is_cells_fault and not (link.use.upload and link.use.upload.transpose):
        where = place_of_cells(link.record, differing_cells(link.record.matrix, link.record.matrix.T))
        edits = [undone, in_cells, at_upload]
    what = "its translation is in the last row" if link.record.matrix[3, 3] else "its -1 is in the last column"
    message = (
        f"The matrix of {link.where.label} reaches the vertices transposed: {what}. GL takes a matrix column by"
        " column, where numpy and paper go row by row."
    )
    return Fault("matrix-transposed", message, where if where.is_known else link.where, edits, reading.draws)


def _handed_over(use: MatrixUse) -> Where:
    if use.operation:
        return next((each.where for each in use.operation.history() if "Matrix" in each.name), use.operation.where)
    return use.upload.where if use.upload else use.record.where


def _transposing_removed(text: ProgramText, use: MatrixUse) -> Changes:
    place = use.where if use.is_transposed_in_shader else _handed_over(use)
    return text.substituted(text.statement(place), _TRANSPOSING, r"\1")


def _upload_turned(text: ProgramText, use: MatrixUse) -> Changes:
    where = _handed_over(use)
    if use.operation and "TransposeMatrix" in text[where]:
        return text.substituted(where, "TransposeMatrix", "Matrix")
    if use.upload and (flag := flipped_boolean(text[use.upload.transpose_where])):
        return replaced(use.upload.transpose_where, flag)
    if text.language == "python":
        name = text.search(r"\(\s*([\w.]+?)(?=\.astype|\.tobytes|\s*\)$)", where, 1)
        return replaced(name, f"{text[name]}.T")
    if re.search(r"gl(Load|Mult)Matrix", text[where]):
        return text.substituted(where, "Matrix", "TransposeMatrix")
    return ()
