"""Paints a drawing outside the window: on pixels, or as SVG or PDF."""

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from frustumlab.figures.shapes import Drawing
from frustumlab.geometry.arrays import Pixels
from frustumlab.geometry.image_size import Box, Size
from frustumlab.qt.application import application_for_text
from frustumlab.qt.paint import paint, printable_line

FIGURE_TEXT_PIXELS = 14
_PIXELS_PER_INCH = 96


def paint_on_pixels(pixels: Pixels, drawing: Drawing, box: Box) -> None:
    """Paints the drawing into a box of these pixels, whose alpha is premultiplied."""
    height, width = pixels.shape[:2]
    with application_for_text():
        image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBA8888_Premultiplied)
        with QPainter(image) as painter:
            painter.setClipRect(*box)
            painter.translate(*box[:2])
            painter.scale(box[2] / drawing.size[0], box[3] / drawing.size[1])
            paint(painter, drawing, FIGURE_TEXT_PIXELS)


def vector_bytes(drawing: Drawing, size: Size, suffix: str, background: str | None, title: str) -> bytes:
    """The content of an SVG or PDF file of the drawing."""
    device: QSvgGenerator | QPdfWriter
    with application_for_text():  # Qt objects must not outlive a temporary application
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if suffix == ".svg":
            device = QSvgGenerator()
            device.setOutputDevice(buffer)
            device.setSize(QSize(*size))
            device.setViewBox(QRectF(0, 0, *size))
            device.setDescription("Drawn with Frustum Lab")
        else:
            device = QPdfWriter(buffer)
            points = QSizeF(*size) * 72 / _PIXELS_PER_INCH
            device.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
            device.setPageMargins(QMarginsF())
            device.setCreator("Frustum Lab")
        device.setResolution(_PIXELS_PER_INCH)
        device.setTitle(printable_line(title))
        with QPainter(device) as painter:
            if background:
                painter.fillRect(QRectF(0, 0, *size), QColor(background))
            painter.scale(size[0] / drawing.size[0], size[1] / drawing.size[1])
            paint(painter, drawing, FIGURE_TEXT_PIXELS)
        del device
        return bytes(buffer.data().data())
