"""One reading of a dataset's poses: its picture, its evidence, its numpy, and a button that uses it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from frustumlab.analysis.conventions.ranking import PoseReading, evidence_text
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Drawing
from frustumlab.qt.paint import paint
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.guard import reports_exceptions
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.text import capitalized, code_font, text_label

PICTURE_SIZE = (260, 150)


class _Picture(QWidget):
    def __init__(self, drawing: Drawing, background: str) -> None:
        super().__init__()
        self._drawing = drawing
        self._background = background
        self.setMinimumSize(*PICTURE_SIZE)

    @reports_exceptions
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._background))
            painter.translate((self.width() - PICTURE_SIZE[0]) / 2, (self.height() - PICTURE_SIZE[1]) / 2)
            paint(painter, self._drawing)


class ReadingCard(Card):
    def __init__(
        self, reading: PoseReading, drawing: Drawing, verdict: str, palette: Palette, use: Callable[[], object]
    ) -> None:
        """`verdict` is a word or two for a reading that the evidence leaves standing."""
        super().__init__()
        self.reading = reading
        self.stripe_color = palette.axes[1] if verdict else ""
        picture = _Picture(drawing, palette.background)
        picture.setAccessibleName(f"The cameras as {reading.title}")
        score = f"Score {reading.evidence.score:.2f}{verdict and ', '}{verdict}"
        line = text_label(reading.numpy_line or "The format's own convention.", faint=True)
        if reading.numpy_line:
            line.setFont(code_font())
            line.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.use = button("Use", use, "Reads the poses this way. The file is not changed.")
        self.copy = button("Copy numpy", lambda: QGuiApplication.clipboard().setText(reading.numpy_line))
        self.copy.setEnabled(bool(reading.numpy_line))
        self.setLayout(
            column(
                picture,
                text_label(capitalized(reading.title), bold=True),
                text_label(f"{score}: {evidence_text(reading.evidence)}."),
                line,
                STRETCH,
                row(self.use, self.copy, STRETCH),
                margin=9,
                spacing=3,
            )
        )

    def show_in_use(self, is_in_use: bool) -> None:
        self.use.setText("In use" if is_in_use else "Use")
        self.use.setEnabled(not is_in_use and self.reading.evidence.is_possible)
