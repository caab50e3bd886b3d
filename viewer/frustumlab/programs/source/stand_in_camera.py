"""The camera of a program whose graphics API is not followed."""

from typing import Any

import numpy as np

from frustumlab.programs.machine.recording import Api, Setting
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.matrix_tracking import as_matrix, log_written, matrix_cells

_IDENTITY = MatrixRecord(np.eye(4), "other")


class StandInCamera:
    """The last projection and view that the program turned into bytes for the GPU, or else the last that it made."""

    def __init__(self, run: Interpreter, api: Api) -> None:
        self._run = run
        self._api = api
        self._made: dict[str, MatrixRecord] = {}
        self._uploaded: dict[str, MatrixRecord] = {}

    def note_made(self, value: Any, where: Where) -> None:
        self._note(value, where, self._made)

    def note_uploaded(self, value: Any, where: Where) -> None:
        self._note(value, where, self._uploaded)

    def draw(self, where: Where) -> None:
        run, matrices = self._run, self._made | self._uploaded
        projection = matrices.get("projection")
        if projection is None:
            run.leave_unchecked("No projection was found whose numbers are known.", where, "projection")
            return
        has_view = any(leaf.role == "view" for leaf in projection.leaves())
        view = _IDENTITY if has_view else matrices.get("view", _IDENTITY)
        run.assume(
            f"The shader is taken to apply the camera's matrices, by the rules of {self._api}.", where, "geometry"
        )
        run.assume("The pipeline's depth test, culling and viewport are not read.", where, "state")
        run.machine.set_api(self._api, where)
        mesh = Unknown("what the program draws", where)
        settings = {"depth_test": Setting(True), "viewport": Setting((0, 0, *run.window.size))}
        run.machine.submit_draw(mesh, where, projection=projection, view=view, model=_IDENTITY, settings=settings)

    def _note(self, value: Any, where: Where, matrices: dict[str, MatrixRecord]) -> None:
        cells = matrix_cells(value)
        if cells is None:
            return
        log_written(cells, where, self._run)
        record = self._run.log.record_of(as_matrix(cells), where)
        leaves = record.leaves()
        if any(leaf.role == "projection" or abs(leaf.matrix[3, 3]) < 1e-6 for leaf in leaves):
            matrices["projection"] = record
        elif any(leaf.role == "view" for leaf in leaves):
            matrices["view"] = record
