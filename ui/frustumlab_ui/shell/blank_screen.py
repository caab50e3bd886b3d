"""A black cover for the presenter's screen, which a clicker's blank button brings up."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget


class BlankScreen(QWidget):
    """Any key or click takes it away, and does nothing else."""

    def __init__(self, window: QWidget, view: QWidget) -> None:
        super().__init__(window)
        self._view = view  # it gets the keyboard back
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover_window(self) -> None:
        self.setGeometry(self.window().rect())
        self.raise_()
        self.show()
        self.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            self._view.setFocus()
            self.hide()
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True
