"""Recognising the matrices that a program makes with its own code, so that findings can name their lines."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.matrix_log import Argument, MatrixRecord
from frustumlab.programs.origins import Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.values import Call, Cells, Value

# What a parameter of the program's own function evidently means, by its name in lower case without underscores.
_MEANINGS = {
    "aspect": r".*(aspect|ratio).*|asp|ar",
    "near": r"z?near.*|n|zn|nz",
    "far": r"z?far.*|f|zf|fz",
    "left": r"left|l",
    "right": r"right|r",
    "bottom": r"bottom|bot|b",
    "top": r"top|t",
    "eye": r"eye.*|from|pos|position|cam.*",
    "target": r"target.*|cent(er|re)|at|to|lookat",
    "up": r"(world)?up.*",
    "fov": r".*fov.*|fieldofview.*|viewangle",
}
_LARGEST_RADIANS = 3.2  # a field of view above this is in degrees


def matrix_cells(value: Any) -> Cells | None:
    """The numbers of a value that holds exactly sixteen."""
    cells = value.cells(17) if isinstance(value, Value) else None
    if cells and len(cells.values) == 16 and all(isinstance(cell, int | float) for cell in cells.values):
        return cells
    return None


def as_matrix(cells: Cells) -> Matrix4:
    """Sixteen numbers as GL takes them: column by column."""
    return np.array(cells.values[:16], float).reshape(4, 4).T


def log_written(
    cells: Cells, where: Where, run: Interpreter, maker: str = "", arguments: Mapping[str, Argument] | None = None
) -> None:
    """Logs a matrix that was written cell by cell, unless its making is known."""
    matrix = as_matrix(cells)
    if run.log.find(matrix) is None:
        run.log.add(MatrixRecord(matrix, "other", where, maker, arguments or {}, cell_writes=_cell_writes(cells)))


def note_discarded(result: Value, where: Where, run: Interpreter) -> None:
    """Notes a matrix that a call made and returned to a statement that drops it."""
    if run.returned_new_matrix is result and (cells := matrix_cells(result)):
        run.discarded_results[where] = replace(run.log.record_of(as_matrix(cells)), where=where)


class MatrixWatch:
    """Looks at the matrices that one of the program's functions is given, before and after the call."""

    def __init__(self, call: Call, this: Any, parameter_names: Sequence[str]) -> None:
        self._call = call
        self._parameter_names = parameter_names
        self._holders = [*call.arguments, this]
        self._before = [matrix_cells(holder) for holder in self._holders]

    def log_results(self, result: Any) -> None:
        changed = []
        for holder, before in zip(self._holders, self._before, strict=True):
            after = matrix_cells(holder)
            if after and (before is None or after.values != before.values):
                changed.append(after)
                if before:
                    self._log_if_moved_in_place(before, after)
        returned = matrix_cells(result)
        is_new = returned and not changed and not any(result is holder for holder in self._holders)
        self._call.run.returned_new_matrix = result if is_new else None
        for cells in filter(None, [*changed, returned]):
            if not self._log_as_product(cells):
                self._log_as_written(cells)

    def _log_if_moved_in_place(self, before: Cells, after: Cells) -> None:
        """As `translate(m, x, y, z)` does to a projection, which then stays a factor of its own."""
        log, old, new = self._call.run.log, as_matrix(before), as_matrix(after)
        is_remade = not self._arguments().keys().isdisjoint(("near", "far", "aspect"))
        if is_remade or not old[3, :3].any() or log.find(new) or sum(map(bool, self._before)) > 1:
            return
        motion = linalg.inverse(old) @ new
        if np.allclose(motion[3], (0, 0, 0, 1), atol=1e-4):
            motion[3] = 0, 0, 0, 1
            log.add(MatrixRecord(motion, "model", self._call.where, self._call.name))
            log.add_product(new, old, motion, self._call.where, self._call.name)

    def _log_as_product(self, cells: Cells) -> bool:
        call, matrix = self._call, as_matrix(cells)
        inputs = [(as_matrix(before), call.where_of(index)) for index, before in enumerate(self._before) if before]
        # The output is usually first, and may still hold the same product from the last frame.
        for (left, left_where), (right, right_where) in permutations(reversed(inputs), 2):
            product = left @ right
            if product.any() and np.abs(product - matrix).max() <= 1e-5 * np.abs(product).max():
                for index, before in enumerate(self._before):
                    if before and any(np.array_equal(as_matrix(before), factor) for factor in (left, right)):
                        log_written(before, call.where_of(index), call.run)
                call.run.log.add_product(matrix, left, right, call.where, call.name, (left_where, right_where))
                return True
        return False

    def _log_as_written(self, cells: Cells) -> None:
        call, matrix = self._call, as_matrix(cells)
        record = call.run.log.find(matrix)
        if record is None:
            log_written(cells, call.where, call.run, call.name, self._arguments())
        elif record.role == "other" and not record.is_transposed:
            # As when a perspective function calls a frustum function.
            outer = {name: value for name, value in self._arguments().items() if name.startswith(("fov", "aspect"))}
            call.run.log.add(replace(record, arguments={**outer, **record.arguments}))

    def _arguments(self) -> dict[str, Argument]:
        arguments = {}
        for index, name in enumerate(self._parameter_names):
            argument = self._call.argument(index, name)
            value = argument.value
            if isinstance(value, Value):
                cells = value.cells(5)
                value = tuple(cells.values) if cells and len(cells.values) in (3, 4) else None
            if isinstance(value, int | float | tuple):
                arguments[meaning_of(name, value)] = Argument(value, argument.where, name)
        return arguments


def meaning_of(parameter_name: str, value: object = None) -> str:
    """The key for a parameter in `MatrixRecord.arguments`."""
    plain = parameter_name.lower().replace("_", "")
    meaning = next((key for key, pattern in _MEANINGS.items() if re.fullmatch(pattern, plain)), parameter_name)
    if meaning != "fov":
        return meaning
    if "rad" in plain or ("deg" not in plain and isinstance(value, int | float) and abs(value) < _LARGEST_RADIANS):
        return "fov_radians"
    return "fov_degrees"


def _cell_writes(cells: Cells) -> dict[tuple[int, int], Where]:
    return {(index % 4, index // 4): where for index, where in enumerate(cells.wheres[:16]) if where}
