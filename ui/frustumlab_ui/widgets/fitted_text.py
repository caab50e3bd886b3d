"""Text that is as large as its room allows."""

from PySide6.QtGui import QAbstractTextDocumentLayout, QFont, QPainter, QPaintEvent, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QWidget

from frustumlab_ui.widgets.guard import reports_exceptions

_LEAST_PIXELS = 9


class FittedText(QWidget):
    """Wraps HTML in the widget's font, or in a smaller one if that is needed to show all of it."""

    def __init__(self) -> None:
        super().__init__()
        self._html = ""
        self.document = QTextDocument(self)
        self.document.setDocumentMargin(0)

    def set_html(self, html: str) -> None:
        if html != self._html:
            self._html = html
            self.document.setHtml(html)
            self.setAccessibleName(self.document.toPlainText())
            self._fit()

    @property
    def is_whole(self) -> bool:
        size = self.document.size()
        return size.width() <= self.width() and size.height() <= self.height()

    def _fit(self) -> None:
        font = QFont(self.font())
        self.document.setTextWidth(self.width())
        for pixels in range(self.fontInfo().pixelSize(), _LEAST_PIXELS - 1, -1):
            font.setPixelSize(pixels)
            self.document.setDefaultFont(font)
            if self.is_whole:
                break
        self.update()

    @reports_exceptions
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    @reports_exceptions
    def paintEvent(self, event: QPaintEvent) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = self.palette()
        with QPainter(self) as painter:
            self.document.documentLayout().draw(painter, context)
