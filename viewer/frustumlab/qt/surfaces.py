"""What a drawing is painted on outside the window: pixels, SVG and PDF."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from frustumlab.figures.shapes import Drawing
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.linalg import Array
from frustumlab.qt.contexts import application
from frustumlab.qt.paint import paint

FIGURE_TEXT_PIXELS = 14


@contextmanager
def fonts() -> Iterator[None]:
    """Text aborts without an application. On Linux one is lent, so that a real one can still follow."""
    if QGuiApplication.instance() or sys.platform != "linux":
        application()
        yield
        return
    lent = QGuiApplication(["frustumlab", "-platform", "offscreen"])
    try:
        yield
    finally:
        lent.shutdown()


def paint_on_pixels(pixels: Array, drawing: Drawing, box: tuple[int, int, int, int]) -> None:
    """Into a box (left, top, width, height) of premultiplied RGBA bytes."""
    height, width = pixels.shape[:2]
    with fonts():
        image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBA8888_Premultiplied)
        with QPainter(image) as painter:
            painter.setClipRect(*box)
            painter.translate(*box[:2])
            painter.scale(box[2] / drawing.size[0], box[3] / drawing.size[1])
            paint(painter, drawing, FIGURE_TEXT_PIXELS)


def vector_bytes(drawing: Drawing, size: Size, suffix: str, background: str | None, title: str) -> bytes:
    device: QSvgGenerator | QPdfWriter
    with fonts():  # a lent application takes every Qt object with it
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
            points = QSizeF(*size) * 0.75
            device.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
            device.setPageMargins(QMarginsF())
            device.setCreator("Frustum Lab")
        device.setResolution(96)
        device.setTitle(title)
        with QPainter(device) as painter:
            if background:
                painter.fillRect(QRectF(0, 0, *size), QColor(background))
            painter.scale(size[0] / drawing.size[0], size[1] / drawing.size[1])
            paint(painter, drawing, FIGURE_TEXT_PIXELS)
        del device
        return bytes(buffer.data().data())
