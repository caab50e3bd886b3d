"""Shows a 4x4 matrix, whose cells can be highlighted and picked."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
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

from frustumlab.camera.projections.base import Cell
from frustumlab.common.numbers import number_text
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.linalg import allow_nan
from frustumlab_ui.widgets.guard import reports_exceptions
from frustumlab_ui.widgets.text import code_font, tooltip

_ARROW_STEPS = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}


class MatrixGrid(QWidget):
    """Paints its own cells: sixteen labels would lay the panel out again with every frame."""

    cell_picked = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(font=code_font(), focusPolicy=Qt.FocusPolicy.StrongFocus, accessibleName=name)
        self.matrix = np.eye(4)
        self.current_cell = (0, 0)
        self.highlights: dict[Cell, str] = {}  # each highlighted cell's colour
        self.cell_tooltips: dict[Cell, str] = {}
        self.setFixedHeight(4 * (self.fontMetrics().height() + 2) + 2)

    def show_matrix(self, matrix: Matrix4, highlights: dict[Cell, str] | None = None) -> None:
        highlights = highlights or {}
        if highlights != self.highlights or not np.array_equal(matrix, self.matrix):
            self.matrix = matrix
            self.highlights = highlights
            self.update()

    def copy(self) -> None:
        """Puts the matrix on the clipboard, as a list of rows."""
        matrix = self.matrix.round(15) + 0.0  # adding 0.0 turns -0.0 into 0.0
        rows = [", ".join(f"{value:.9g}" for value in values) for values in matrix]
        QGuiApplication.clipboard().setText("[[" + "],\n [".join(rows) + "]]")

    def _cell_at(self, position: QPointF) -> Cell:
        row = int(4 * position.y() / self.height())
        column = int(4 * position.x() / self.width())
        return min(max(row, 0), 3), min(max(column, 0), 3)

    @reports_exceptions
    @allow_nan
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            for (row, column), value in np.ndenumerate(self.matrix.round(12)):
                self._paint_cell(painter, (row, column), value)

    def _paint_cell(self, painter: QPainter, cell: Cell, value: float) -> None:
        colors = self.palette()
        row, column = cell
        width = self.width() / 4
        height = (self.height() - 2) / 4
        box = QRectF(column * width, row * height + 1, width, height)
        if cell in self.highlights:
            fill = QColor(self.highlights[cell])
            fill.setAlpha(85)
            painter.fillRect(box.adjusted(1, 0, -1, 0), fill)
        if self.hasFocus() and cell == self.current_cell:
            painter.setPen(colors.highlight().color())
            painter.drawRect(box.adjusted(1, 0, -1, -1))
        painter.setPen(colors.text().color() if value else colors.placeholderText().color())
        alignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(box.adjusted(0, 0, -5, 0), alignment, number_text(value, _significant_digits(value)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pick(self._cell_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROW_STEPS.get(Qt.Key(event.key())):
            self._pick(((self.current_cell[0] + step[0]) % 4, (self.current_cell[1] + step[1]) % 4))
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def _pick(self, cell: Cell) -> None:
        self.current_cell = cell
        self.update()
        self.cell_picked.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            cell = self._cell_at(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(),
                tooltip(
                    self.cell_tooltips.get(cell, f"Row {cell[0]}, column {cell[1]}"), number_text(self.matrix[cell], 9)
                ),
                self,
            )
            return True
        return super().event(event)


def _significant_digits(value: float) -> int:
    if abs(value) < 0.01:
        return 2
    if abs(abs(value) - 1) < 0.002:  # a distant far plane shows only in the last digits of P[2][2]
        return 6
    return 4
