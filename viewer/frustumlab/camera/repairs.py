"""A small change that makes a hand-written matrix right, and the words for it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.projections.base import Cell, cell_name, column_major_index
from frustumlab.common.numbers import number_text
from frustumlab.geometry.arrays import Matrix4

_MOST_CELLS_NAMED = 4


@dataclass(frozen=True, eq=False)
class Repair:
    """`before` is the matrix as given, or its transpose if `is_transposed`. `after` differs from it in a few cells."""

    before: Matrix4
    after: Matrix4
    is_transposed: bool = False
    is_value_chosen: bool = False  # the numbers do not tell the right value, so `after` holds one that suits the scene

    @property
    def cells(self) -> list[Cell]:
        """The cells that the repair changes."""
        rows, columns = np.nonzero(~np.isclose(self.before, self.after, rtol=1e-6, atol=1e-12))
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    @property
    def text(self) -> str:
        """Sentences that say what each cell holds, and what it should."""
        parts = []
        for cell in self.cells[:_MOST_CELLS_NAMED]:
            right = number_text(self.after[cell], 6)
            if self.is_value_chosen and self.after[cell]:
                right = f"a value such as {right}"
            parts.append(f"{cell_name(cell)} holds {number_text(self.before[cell], 6)} and should hold {right}")
        if len(self.cells) > _MOST_CELLS_NAMED:
            parts.append(f"and so on for {len(self.cells) - _MOST_CELLS_NAMED} more")
        start = "Its rows and columns are swapped, and once it is transposed, " if self.is_transposed else "Its "
        return f"{start}{'; '.join(parts)}."

    @property
    def label(self) -> str:
        names = [f"m[{column_major_index(cell)}]" for cell in self.cells]
        change = f"{', '.join(names[:-1])} and {names[-1]}"
        if len(names) == 1:
            change = f"{names[0]} to {number_text(self.after[self.cells[0]], 6)}"
        return f"Transpose it and set {change}" if self.is_transposed else f"Set {change}"

    @property
    def line(self) -> str:
        """The assignments in the user's program."""
        line = " ".join(f"m[{column_major_index(cell)}] = {number_text(self.after[cell], 7)};" for cell in self.cells)
        return f"transpose(m); {line}" if self.is_transposed else line


def with_cells(matrix: Matrix4, values: Mapping[Cell, float]) -> Matrix4:
    changed = matrix.copy()
    for cell, value in values.items():
        changed[cell] = value
    return changed
