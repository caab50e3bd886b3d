"""`view-malformed`: a hand-written look-at is not what its own eye, target and up ask for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.camera.repairs import Repair, with_cells
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.diagnosis.blame.arguments import vectors_given
from frustumlab.programs.diagnosis.chains import has_perspective_shape, projection_link
from frustumlab.programs.diagnosis.checks.matrix_transposed import looks_transposed
from frustumlab.programs.diagnosis.editing.cells import differing_cells, place_of_cells, view_edits
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.matrix_log import MatrixRecord

_HALF_TURN = linalg.scaling(-1, 1, -1)  # from a right-handed look-at to a left-handed one


def check(reading: Reading) -> Iterator[Fault]:
    for draw, link in reading.links:
        if (view := _meant_view(link.record)) is None or looks_transposed(link.record):
            continue
        projection = projection_link([draw])
        meant = [view, _HALF_TURN @ view]
        if projection and has_perspective_shape(projection.record.matrix):
            meant = [meant[int(projection.record.matrix[3, 2] > 0)]]
        if fault := _compare(reading, link.record, meant):
            # The inverse of a look-at turns a model towards something.
            is_pose = not differing_cells(link.record.matrix, linalg.inverse(view))
            yield replace(fault, draws=[draw], is_suspicion=is_pose)
    for record in reading.run.lone_matrices:
        if (view := _meant_view(record)) is not None:
            meant = [view, _HALF_TURN @ view, linalg.inverse(view)]
            faults = [_compare(reading, each, meant) for each in (record, record.transposed())]
            if faults[0] and faults[1]:
                yield faults[int(looks_transposed(record))] or faults[0]


def _meant_view(record: MatrixRecord) -> Matrix4 | None:
    given = vectors_given(record)
    if record.role != "other" or not {"eye", "target", "up"} <= given.keys() or not linalg.is_finite(record.matrix):
        return None
    view = linalg.look_at(given["eye"], given["target"], given["up"])
    return view if linalg.is_finite(view) else None


def _compare(reading: Reading, record: MatrixRecord, meant: list[Matrix4]) -> Fault | None:
    if not record.matrix[:3, 3].any():  # only the turn: a translation follows by itself
        meant = [with_cells(each, {(0, 3): 0, (1, 3): 0, (2, 3): 0}) for each in meant]
    wanted = min(meant, key=lambda matrix: len(differing_cells(record.matrix, matrix)))
    cells = differing_cells(record.matrix, wanted)
    if not cells:
        return None
    repair = Repair(record.matrix, with_cells(record.matrix, {cell: wanted[cell] for cell in cells}))
    cause = ""
    if np.allclose(record.matrix[:3, 3], -np.array(vectors_given(record)["eye"])):
        cause = " The translation is -eye, but must be turned too: -dot(axis, eye) for each axis."
    message = f"{record.maker} does not make the view that its eye, target and up describe.{cause} {repair.text}"
    return Fault("view-malformed", message, place_of_cells(record, cells), view_edits(reading.text, record, wanted))
