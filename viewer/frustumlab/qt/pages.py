"""Flows text and rows of figures onto the pages of a PDF. Lengths are in pixels, at 96 to the inch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QPen,
    QTextDocument,
)

from frustumlab.figures.palette import LIGHT
from frustumlab.figures.shapes import Drawing
from frustumlab.geometry.arrays import Pixels
from frustumlab.qt.application import application_for_text
from frustumlab.qt.paint import paint, printable_line
from frustumlab.qt.surfaces import FIGURE_TEXT_PIXELS

TEXT_WIDTH = 668
FIGURE_GAP = 12
_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_TOP_MARGIN, _BOTTOM_MARGIN = 52, 62
_TEXT_PIXELS, _SMALL_PIXELS = 13, 10
_CAPTION_HEIGHT = 24


@dataclass(frozen=True, eq=False)
class Figure:
    content: Pixels | Drawing | str  # the last is HTML
    size: tuple[float, float]
    caption: str


class Pages:
    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer = writer
        self._painter = painter
        self._left = (writer.width() - TEXT_WIDTH) / 2
        self._bottom = writer.height() - _BOTTOM_MARGIN
        self._y: float = _TOP_MARGIN
        self._number = 1
        self.footer = ""  # printed when the page ends
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)

    def start_page(self) -> None:
        """Starts a new page, unless this one is still empty."""
        if self._y > _TOP_MARGIN:
            self.draw_footer()
            self._writer.newPage()
            self._number += 1
            self._y = _TOP_MARGIN

    def draw_footer(self) -> None:
        box = QRectF(self._left, self._bottom + 18, TEXT_WIDTH, 16)
        self._draw_small_text(box.adjusted(0, 0, -40, 0), self.footer, Qt.AlignmentFlag.AlignLeft)
        self._draw_small_text(box, str(self._number), Qt.AlignmentFlag.AlignRight)

    def add(self, html: str, figures: Sequence[Figure] = (), *, is_ruled_off: bool = False) -> None:
        """Adds text and then a row of figures, on one page if they fit on one."""
        document = _document(html, TEXT_WIDTH)
        row_height = max((figure.size[1] + _CAPTION_HEIGHT for figure in figures), default=0)
        height = document.size().height() + row_height + 6 + (24 if is_ruled_off else 0)
        if self._y + height > self._bottom and _TOP_MARGIN + height <= self._bottom:
            self.start_page()
        if is_ruled_off and self._y > _TOP_MARGIN:
            self._painter.setPen(QPen(QColor(LIGHT.grid), 1))
            self._painter.drawLine(QLineF(self._left, self._y + 8, self._left + TEXT_WIDTH, self._y + 8))
            self._y += 24
        self._flow(document)
        if self._y + row_height > self._bottom:
            self.start_page()
        left = self._left + (TEXT_WIDTH + FIGURE_GAP - sum(each.size[0] + FIGURE_GAP for each in figures)) / 2
        for figure in figures:
            top = self._y + (row_height - _CAPTION_HEIGHT - figure.size[1]) / 2
            self._draw_figure(figure, QRectF(left, top, *figure.size))
            left += figure.size[0] + FIGURE_GAP
        self._y += row_height + 6

    def _flow(self, document: QTextDocument) -> None:
        """Draws the text from the current place on, and goes on to further pages between its lines."""
        done, height = 0.0, document.size().height()
        line_tops = _line_tops(document)
        while done < height:
            room = self._bottom - self._y
            end = height if height - done <= room else max((y for y in line_tops if y <= done + room), default=0)
            if end <= done and self._y == _TOP_MARGIN:  # a single line is higher than a page
                end = done + room
            if end > done:
                self._painter.save()
                self._painter.translate(self._left, self._y - done)
                _draw_document(self._painter, document, QRectF(0, done, TEXT_WIDTH, end - done))
                self._painter.restore()
                self._y += end - done
                done = end
            if done < height:
                self.start_page()
        self._y += 6

    def _draw_figure(self, figure: Figure, box: QRectF) -> None:
        painter, content = self._painter, figure.content
        painter.save()
        painter.setClipRect(box)
        painter.translate(box.topLeft())
        if isinstance(content, Drawing):
            painter.scale(box.width() / content.size[0], box.height() / content.size[1])
            paint(painter, content, FIGURE_TEXT_PIXELS)
        elif isinstance(content, str):
            _draw_fitted(painter, _document(content, box.width() - 16), box)
        else:
            height, width = content.shape[:2]
            image = QImage(content.data, width, height, 4 * width, QImage.Format.Format_RGBX8888).copy()
            painter.drawImage(QRectF(0, 0, box.width(), box.height()), image)
        painter.restore()
        painter.setPen(QPen(QColor(LIGHT.clipped), 0.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)
        self._draw_small_text(box.translated(0, box.height() + 3), figure.caption, Qt.AlignmentFlag.AlignLeft)

    def _draw_small_text(self, box: QRectF, text: str, alignment: Qt.AlignmentFlag) -> None:
        self._painter.setFont(_font(_SMALL_PIXELS))
        self._painter.setPen(QColor(LIGHT.faint))
        self._painter.drawText(box, alignment, printable_line(text))


@contextmanager
def open_pages(output: bytearray, title: str, paper: str) -> Iterator[Pages]:
    """When the block ends, `output` holds the PDF."""
    with application_for_text():  # Qt objects must not outlive a temporary application
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setPageSize(QPageSize(_PAPERS[paper]))
        writer.setPageMargins(QMarginsF())
        writer.setResolution(96)
        writer.setCreator("Frustum Lab")
        writer.setTitle(printable_line(title))
        with QPainter(writer) as painter:
            pages = Pages(writer, painter)
            yield pages
            pages.draw_footer()
        output += buffer.data().data()


def _font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _document(html: str, width: float) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(_font(_TEXT_PIXELS))
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setDefaultStyleSheet("p, li { line-height: 118%; }")
    document.setHtml(html)
    document.setTextWidth(width)
    return document


def _line_tops(document: QTextDocument) -> list[float]:
    tops, block = [], document.begin()
    while block.isValid():
        top, layout = document.documentLayout().blockBoundingRect(block).top(), block.layout()
        tops += [top + layout.lineAt(index).y() for index in range(layout.lineCount())]
        block = block.next()
    return tops


def _draw_document(painter: QPainter, document: QTextDocument, part: QRectF) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, QColor(LIGHT.ink))  # the window's theme may be dark
    context.palette, context.clip = palette, part
    painter.setClipRect(part.adjusted(-1, 0, 1, 0), Qt.ClipOperation.IntersectClip)
    document.documentLayout().draw(painter, context)


def _draw_fitted(painter: QPainter, document: QTextDocument, box: QRectF) -> None:
    """Draws the text in the middle of a box of this size, smaller if it would not fit."""
    size = document.size()
    scale = min(1.0, (box.width() - 16) / size.width(), (box.height() - 12) / max(size.height(), 1))
    painter.translate((box.width() - scale * size.width()) / 2, (box.height() - scale * size.height()) / 2)
    painter.scale(scale, scale)
    _draw_document(painter, document, QRectF(0, 0, size.width(), size.height()))
