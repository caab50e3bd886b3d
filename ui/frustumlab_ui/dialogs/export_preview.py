"""The Export dialog's picture of what would be written. It is drawn in the background."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from frustumlab.export.animation import Animation
from frustumlab.export.preview import preview
from frustumlab.export.request import Request
from frustumlab.figures.palette import THEMES
from frustumlab.geometry.image_size import letterboxed
from frustumlab.qt.contexts import hidden_surface
from frustumlab.scene.frame import Frame
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.guard import reports_exceptions

_DELAY_MS = 60  # so that typing a size does not draw each digit
_MARGIN = 10
_CHECKER_PIXELS = 8


class ExportPreview(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Preview")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 180)
        self.image: QImage | None = None
        self._theme = "dark"  # of the request
        self._text = ""  # shown while there is no image
        self.worker = Worker(self)
        self.worker.failed.connect(lambda cause: self.show_text(f"No preview: {cause}"))

    def sizeHint(self) -> QSize:
        return QSize(560, 460)

    def draw(self, frame: Frame, request: Request, suffix: str, animation: Animation | None, fraction: float) -> None:
        """The picture that is there stays until the new one is ready."""
        if self.image is None:
            self.show_text("Drawing…")
        self._theme = request.theme
        room = self.size().expandedTo(self.sizeHint()) * self.devicePixelRatioF()
        hidden_surface()  # has to be made in this thread
        work = partial(preview, frame, request, suffix, (room.width(), room.height()), animation, fraction)
        self.worker.submit(work, self._show_image, delay_ms=_DELAY_MS)

    def show_text(self, text: str) -> None:
        self.worker.cancel()
        self.image, self._text = None, text
        self.update()

    def _show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    @reports_exceptions
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().alternateBase())
            room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
            if self.image is None:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._text)
                return
            fitted = letterboxed((self.image.width(), self.image.height()), (room.width(), room.height()))
            box = QRect(*fitted).translated(room.topLeft())
            painter.fillRect(box, _checkers(self._theme))
            size = box.size() * self.devicePixelRatioF()
            painter.drawImage(box, self.image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
            painter.setPen(self.palette().mid().color())
            painter.drawRect(box.adjusted(-1, -1, 0, 0))


def _checkers(theme: str) -> QBrush:
    """What shows through a transparent picture that is meant for this theme's background."""
    image = QImage(2, 2, QImage.Format.Format_RGB32)
    image.fill(QColor(THEMES[theme].background))
    for corner in (0, 1):
        image.setPixelColor(corner, corner, QColor(THEMES[theme].grid))
    return QBrush(image.scaled(2 * _CHECKER_PIXELS, 2 * _CHECKER_PIXELS))
