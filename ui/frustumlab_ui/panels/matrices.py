"""P, V, M and their product, with the formula behind each cell of P."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from frustumlab.analysis.formulas import MEANINGS, Cell, cell_formulas, cells_moved_by
from frustumlab.common.numbers import brief
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab_ui.app.crash import guarded
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import Panel, code_font, column, row, shrinkable, text_label, tip, tool_button

_STEPS = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}


class MatrixGrid(QWidget):
    """Painted by hand: sixteen labels would lay the panel out again with every frame."""

    chosen = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(font=code_font(), focusPolicy=Qt.FocusPolicy.StrongFocus, accessibleName=name)
        self.matrix, self.current = np.eye(4), (0, 0)
        self.lit: dict[Cell, str] = {}  # and in what colour
        self.notes: dict[Cell, str] = {}
        self.setFixedHeight(4 * (self.fontMetrics().height() + 2) + 2)

    def show_matrix(self, matrix: Array, lit: dict[Cell, str] | None = None) -> None:
        if (lit or {}) != self.lit or not np.array_equal(matrix, self.matrix):
            self.matrix, self.lit = matrix, lit or {}
            self.update()

    def copy(self) -> None:
        rows = (f"[{', '.join(f'{cell + 0.0:.9g}' for cell in cells)}]" for cells in self.matrix.round(15))
        QGuiApplication.clipboard().setText("[" + ",\n ".join(rows) + "]")

    def _cell_at(self, at: QPointF) -> Cell:
        return min(max(int(4 * at.y() / self.height()), 0), 3), min(max(int(4 * at.x() / self.width()), 0), 3)

    @guarded
    @allow_nan
    def paintEvent(self, event: QPaintEvent) -> None:
        width, height, colors = self.width() / 4, (self.height() - 2) / 4, self.palette()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colors.base())
            for (r, c), value in np.ndenumerate(self.matrix.round(12)):
                box = QRectF(c * width, r * height + 1, width, height)
                if (r, c) in self.lit:
                    tint = QColor(self.lit[r, c])
                    tint.setAlpha(85)
                    painter.fillRect(box.adjusted(1, 0, -1, 0), tint)
                if self.hasFocus() and (r, c) == self.current:
                    painter.setPen(colors.highlight().color())
                    painter.drawRect(box.adjusted(1, 0, -1, -1))
                painter.setPen(colors.text().color() if value else colors.placeholderText().color())
                text = brief(
                    value, 2 if abs(value) < 0.01 else 6 if abs(abs(value) - 1) < 0.002 else 4
                )  # far hides near 1
                painter.drawText(
                    box.adjusted(0, 0, -5, 0), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(self._cell_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._choose(((self.current[0] + step[0]) % 4, (self.current[1] + step[1]) % 4))
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def _choose(self, cell: Cell) -> None:
        self.current = cell
        self.update()
        self.chosen.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            cell = self._cell_at(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(),
                tip(self.notes.get(cell, f"Row {cell[0]}, column {cell[1]}"), brief(self.matrix[cell], 9)),
                self,
            )
            return True
        return super().event(event)


class MatricesPanel(Panel):
    def __init__(self, context: Context) -> None:
        store = context.store
        super().__init__(store.frame_changed, store.marks_changed, store.focus_changed, context.theme.changed)
        self._ui, self._store = context, store
        self._explained: tuple[object, ...] = ()
        self._lit: dict[Cell, str] = {}
        self.grids: dict[str, MatrixGrid] = {}
        self.formula = shrinkable(text_label(faint=True, wrap=False))
        self.formula.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.formula.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._model_title = shrinkable(text_label(faint=True, wrap=False))
        layout = column(margin=8, spacing=1)
        for name, meaning in (
            ("P", "projection: eye to clip"),
            ("V", "view: world to eye"),
            ("M", ""),
            ("P V M", "object to clip"),
        ):
            self.grids[name] = grid = MatrixGrid(name)
            copy = QAction(
                f"Copy {name}", self, toolTip=tip(f"Copies {name} row by row. The Code panel has it for each API.")
            )
            copy.triggered.connect(grid.copy)
            context.theme.set_themed_icon(copy, "copy")
            title = shrinkable(text_label(meaning, faint=True, wrap=False)) if meaning else self._model_title
            header = row(text_label(name, bold=True, wrap=False), title, tool_button(copy), spacing=8)
            header.setStretch(1, 1)
            layout.addLayout(header)
            layout.addWidget(grid)
            if name == "P":
                layout.addWidget(self.formula)
        layout.addStretch(1)
        self.setLayout(layout)
        self.grids["P"].chosen.connect(lambda: self._show_formulas([self.grids["P"].current]))

    def _show_formulas(self, cells: list[Cell]) -> None:
        notes = self.grids["P"].notes
        lines = [
            notes.get(cell, f"P[{cell[0]}][{cell[1]}] is always 0" if notes else "").partition(": ") for cell in cells
        ]
        text = "\n".join([lines[0][0], lines[0][2]] if len(lines) == 1 else [line[0] for line in lines[:2]])
        hint = "Click a cell for its formula." if notes else "Given as numbers, and used as they are."
        self.formula.setText(text if notes and cells else hint)

    @allow_nan
    def refresh(self) -> None:
        frame, palette, key = self._store.frame, self._ui.theme.palette, self._store.focused_key
        projection = frame.scene.projection
        # None of this changes while one slider is dragged.
        is_infinite = frame.lens and np.isinf(frame.lens.far)
        subject = key, projection.kind, frame.rules, frame.is_reversed, is_infinite, palette
        if subject != self._explained:
            self._explained = subject
            self.grids["P"].notes = {
                (r, c): f"P[{r}][{c}] = {text.replace(' * ', '·')}: {MEANINGS[r, c]}"
                for (r, c), text in cell_formulas(frame).items()
            }
            color = {"projection.near": palette.near, "projection.far": palette.far}.get(key, palette.selected)
            self._lit = dict.fromkeys(cells_moved_by(frame, key), color)
            self._show_formulas(list(self._lit))
        index = self._store.selected
        model = np.eye(4) if index is None else frame.scene.objects[index].matrix(frame.time)
        self._model_title.setText(
            "model: object to world" if index is None else f"model: {frame.scene.objects[index].name} to world"
        )
        self.grids["P"].show_matrix(frame.projection, self._lit)
        self.grids["V"].show_matrix(frame.view)
        self.grids["M"].show_matrix(model)
        self.grids["P V M"].show_matrix(frame.projection @ frame.view @ model)
