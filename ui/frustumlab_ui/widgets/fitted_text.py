"""Text that is as large as its room allows."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from frustumlab_ui.widgets.guard import reports_exceptions

_FLAGS = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_LEAST_PIXELS = 9


class FittedText(QWidget):
    """Wraps plain text in its own font, or in a smaller one if that is needed to show all of it."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    def set_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.setAccessibleName(text)
            self.update()

    def text_box(self, font: QFont) -> QRect:
        return QFontMetrics(font).boundingRect(self.rect(), _FLAGS, self.text)

    def fitted_font(self) -> QFont:
        font = QFont(self.font())
        for pixels in range(self.fontInfo().pixelSize(), _LEAST_PIXELS - 1, -1):
            font.setPixelSize(pixels)
            if self.rect().contains(self.text_box(font)):
                break
        return font

    @reports_exceptions
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self.fitted_font())
            painter.drawText(self.rect(), _FLAGS, self.text)
