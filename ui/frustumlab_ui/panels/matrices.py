"""P, V, M and their product, with the formula behind each cell of P."""

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QLabel, QWidget

from frustumlab.camera.formulas import MEANINGS, cell_formulas, cells_moved_by
from frustumlab.camera.projections.base import Cell
from frustumlab.geometry.linalg import allow_nan
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.buttons import toggle_button, tool_button
from frustumlab_ui.widgets.layout import STRETCH, column, row, shrinkable
from frustumlab_ui.widgets.matrix_grid import MatrixGrid
from frustumlab_ui.widgets.text import text_label, tooltip

_CAPTIONS = {
    "P": "projection\neye to clip",
    "V": "view\nworld to eye",
    "M": "model\nobject to world",
    "P V M": "all three\nobject to clip",
}
_MARGIN, _SPACING = 6, 4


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
        self._captions: dict[str, QLabel] = {}
        self._rows: dict[str, QWidget] = {}
        self._tabs = QButtonGroup(self)
        for name, caption in _CAPTIONS.items():
            self._add_matrix(name, caption)
        self._tabs.buttons()[0].setChecked(True)
        self._tabs.buttonClicked.connect(self._show_what_fits)
        self._tab_row = QWidget()
        self._tab_row.setLayout(row(*self._tabs.buttons(), STRETCH, spacing=2))
        self._tab_row.hide()
        first, *others = self._rows.values()
        layout = column(self._tab_row, first, self.formula, *others, STRETCH, margin=_MARGIN, spacing=_SPACING)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.grids["P"].cell_picked.connect(lambda: self._show_formulas([self.grids["P"].current_cell]))

    def _add_matrix(self, name: str, caption: str) -> None:
        grid = MatrixGrid(name)
        self.grids[name] = grid
        grid.cell_picked.connect(lambda: self._go_to_source(name))
        copy = QAction(f"Copy {name}", self)
        copy.setToolTip(tooltip(f"Copies {name} row by row. The Code panel has it for each API."))
        copy.triggered.connect(grid.copy)
        self._context.theme.set_themed_icon(copy, "copy")
        self._captions[name] = _caption(caption)
        heading = QWidget()
        heading.setLayout(
            column(
                row(text_label(name, bold=True), STRETCH, tool_button(copy)), self._captions[name], STRETCH, spacing=0
            )
        )
        heading.setFixedWidth(self.fontMetrics().horizontalAdvance("object to world") + 8)
        self._rows[name] = QWidget()
        self._rows[name].setLayout(row(heading, grid))
        self._tabs.addButton(toggle_button(name, f"Shows {name}. A taller panel shows all four."))

    def _height_for(self, matrix_count: int) -> int:
        return 2 * _MARGIN + self.formula.height() + matrix_count * (self.grids["P"].height() + _SPACING)

    def needed_height(self, width: int) -> int:
        return self._height_for(1) + self._tab_row.sizeHint().height() + _SPACING

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), self.needed_height(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_what_fits()

    def choose(self, name: str) -> None:
        """Makes this the matrix that a short panel shows."""
        self._tabs.buttons()[list(self._rows).index(name)].setChecked(True)
        self._show_what_fits()

    def _show_what_fits(self) -> None:
        """Shows all four matrices, or in a short panel the chosen one."""
        has_room = self.height() >= self._height_for(len(self._rows))
        self._tab_row.setVisible(not has_room)
        for tab, matrix_row in zip(self._tabs.buttons(), self._rows.values(), strict=True):
            matrix_row.setVisible(has_room or tab.isChecked())
        self.formula.setVisible(not self._rows["P"].isHidden())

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
        self._highlights = highlighted_cells(self._context)
        self._show_formulas(list(self._highlights))

    @allow_nan
    def refresh(self) -> None:
        self._refresh_formulas()
        frame = self._store.frame
        index = self._store.selected
        if index is None:
            model = np.eye(4)
            self._captions["M"].setText(_CAPTIONS["M"])
        else:
            model = frame.models[index]
            self._captions["M"].setText(f"model\n{frame.scene.objects[index].name} to world")
        self.grids["P"].show_matrix(frame.shown_camera.projection, self._highlights)
        self.grids["V"].show_matrix(frame.shown_camera.view)
        self.grids["M"].show_matrix(model)
        self.grids["P V M"].show_matrix(frame.shown_camera.projection @ frame.shown_camera.view @ model)


def highlighted_cells(context: Context) -> dict[Cell, str]:
    """The cells of P that depend on the key being edited, each with that key's colour."""
    key, palette = context.store.focused_key, context.theme.palette
    color = {"projection.near": palette.near, "projection.far": palette.far}.get(key, palette.selected)
    table, _, name = key.partition(".")
    cells = cells_moved_by(context.store.frame.shown_camera, name) if table == "projection" else []
    return dict.fromkeys(cells, color)


def _caption(text: str = "") -> QLabel:
    return shrinkable(text_label(text, faint=True, wrap=False))
