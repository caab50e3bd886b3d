"""P, V, M and their product, with the formula behind each cell of P."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel

from frustumlab.camera.formulas import MEANINGS, cell_formulas, cells_moved_by
from frustumlab.camera.projections.base import Cell
from frustumlab.geometry.linalg import allow_nan
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.widgets.buttons import tool_button
from frustumlab_ui.widgets.layout import column, row, shrinkable
from frustumlab_ui.widgets.matrix_grid import MatrixGrid
from frustumlab_ui.widgets.text import text_label, tooltip


class MatricesPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        store = context.store
        super().__init__(store.frame_changed, store.marks_changed, store.focused_key_changed, context.theme.changed)
        self._context = context
        self._store = store
        self._program = context.document.program
        self._formula_inputs: tuple[object, ...] = ()
        self._formulas: dict[Cell, str] = {}
        self._highlights: dict[Cell, str] = {}
        self.grids: dict[str, MatrixGrid] = {}
        self.formula = _caption()
        self.formula.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.formula.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._model_caption = _caption()
        self._column = column(margin=8, spacing=1)
        self._add_matrix("P", _caption("projection: eye to clip"))
        self._column.addWidget(self.formula)
        self._add_matrix("V", _caption("view: world to eye"))
        self._add_matrix("M", self._model_caption)
        self._add_matrix("P V M", _caption("object to clip"))
        self._column.addStretch(1)
        self.setLayout(self._column)
        self.grids["P"].cell_picked.connect(lambda: self._show_formulas([self.grids["P"].current_cell]))

    def _add_matrix(self, name: str, caption: QLabel) -> None:
        grid = MatrixGrid(name)
        self.grids[name] = grid
        grid.cell_picked.connect(lambda: self._go_to_source(name))
        copy = QAction(f"Copy {name}", self)
        copy.setToolTip(tooltip(f"Copies {name} row by row. The Code panel has it for each API."))
        copy.triggered.connect(grid.copy)
        self._context.theme.set_themed_icon(copy, "copy")
        header = row(text_label(name, bold=True, wrap=False), caption, tool_button(copy), spacing=8)
        header.setStretch(1, 1)
        self._column.addLayout(header)
        self._column.addWidget(grid)

    def _go_to_source(self, name: str) -> None:
        """Shows the line that made the selected object's matrix, or its last factor. For P V M, that of its draw."""
        origin = self._program.origin_of(self._store.selected)
        if origin:
            factors = {"P": origin.projection, "V": origin.view, "M": origin.model}.get(name)
            self._program.line_requested.emit(factors[-1].where if factors else origin.draw.where)

    def _formula_of(self, cell: Cell) -> str:
        return self._formulas.get(cell, f"P[{cell[0]}][{cell[1]}] is always 0")

    def _show_formulas(self, cells: list[Cell]) -> None:
        """Fills the two lines under P: with one cell's formula and meaning, or with two cells' formulas."""
        if not self._formulas:
            lines = ["Given as numbers, and used as they are."]
        elif not cells:
            lines = ["Click a cell for its formula."]
        elif len(cells) == 1:
            meaning = MEANINGS[cells[0]] if cells[0] in self._formulas else ""
            lines = [self._formula_of(cells[0]), meaning]
        else:
            lines = [self._formula_of(cell) for cell in cells[:2]]
        self.formula.setText("\n".join(lines))

    def _refresh_formulas(self) -> None:
        """Updates P's formulas, and highlights the cells that depend on the key being edited."""
        frame = self._store.frame
        palette = self._context.theme.palette
        key = self._store.focused_key
        is_infinite = None if frame.shown_camera.lens is None else np.isinf(frame.shown_camera.lens.far)
        # None of this changes while one slider is dragged.
        inputs = (
            key,
            frame.shown_camera.given_projection.kind,
            frame.shown_camera.rules,
            frame.shown_camera.is_reversed,
            is_infinite,
            palette,
        )
        if inputs == self._formula_inputs:
            return
        self._formula_inputs = inputs
        self._formulas = {
            (r, c): f"P[{r}][{c}] = {text.replace(' * ', '·')}"
            for (r, c), text in cell_formulas(frame.shown_camera).items()
        }
        self.grids["P"].cell_tooltips = {cell: f"{text}: {MEANINGS[cell]}" for cell, text in self._formulas.items()}
        color = {"projection.near": palette.near, "projection.far": palette.far}.get(key, palette.selected)
        table, _, name = key.partition(".")
        cells = cells_moved_by(frame.shown_camera, name) if table == "projection" else []
        self._highlights = dict.fromkeys(cells, color)
        self._show_formulas(list(self._highlights))

    @allow_nan
    def refresh(self) -> None:
        self._refresh_formulas()
        frame = self._store.frame
        index = self._store.selected
        if index is None:
            model = np.eye(4)
            self._model_caption.setText("model: object to world")
        else:
            model = frame.scene.objects[index].model_matrix(frame.time)
            self._model_caption.setText(f"model: {frame.scene.objects[index].name} to world")
        self.grids["P"].show_matrix(frame.shown_camera.projection, self._highlights)
        self.grids["V"].show_matrix(frame.shown_camera.view)
        self.grids["M"].show_matrix(model)
        self.grids["P V M"].show_matrix(frame.shown_camera.projection @ frame.shown_camera.view @ model)


def _caption(text: str = "") -> QLabel:
    return shrinkable(text_label(text, faint=True, wrap=False))
