"""The box around a finding, a lesson step or a notice."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame


class Card(QFrame):
    """A rounded box, with a stripe down its left edge if `stripe_color` is set."""

    pressed = Signal()
    stripe_color = ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().mid().color())
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            if self.stripe_color:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self.stripe_color))
                painter.drawRoundedRect(0, 0, 4, self.height(), 2, 2)
