"""Paints shapes with QPainter: on the window, into an image, or as SVG or PDF."""

import re
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from frustumlab.figures.label_placement import LabelPlacer, Place
from frustumlab.figures.shapes import Dot, Drawing, Formula, Label, Lines, Polygon
from frustumlab.geometry.arrays import Points2, Segments
from frustumlab.geometry.clipping import cut_segments
from frustumlab.geometry.linalg import is_finite
from frustumlab.qt.formula import draw_formula

_PATTERN_PERIOD = 5.0
_LONGEST_LABEL = 90
_SHORTEST_LEADER = 14  # pixels; a label that is farther from its point gets a line to it
# Control characters, and all else that XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable_line(text: str) -> str:
    """The text on one line, with a replacement character for each that cannot be shown or put into an SVG."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", " ".join(text.split()))


def paint(painter: QPainter, drawing: Drawing, text_pixels: int = 12) -> None:
    """Paints the drawing's shapes in order, and then its labels on top."""
    if not drawing.shapes:
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    font = QFont(painter.font())
    font.setPixelSize(text_pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    painter.setFont(font)
    for shape in drawing.shapes:
        if isinstance(shape, Lines):
            _draw_lines(painter, shape)
        elif isinstance(shape, Polygon):
            _fill_polygon(painter, shape)
        elif isinstance(shape, Dot) and is_finite(shape.at):
            _draw_dot(painter, shape)
        elif isinstance(shape, Formula):
            draw_formula(painter, shape)
    _draw_labels(painter, drawing)


def _qt_color(name: str, opacity: float) -> QColor:
    color = QColor(name)
    color.setAlphaF(opacity)
    return color


def _qt_polygon(points: Points2) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points.tolist()])


def _draw_dot(painter: QPainter, dot: Dot) -> None:
    if dot.hollow:
        painter.setPen(QPen(QColor(dot.color), 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(dot.color))
    painter.drawEllipse(QPointF(*dot.at), dot.radius, dot.radius)


def _draw_lines(painter: QPainter, lines: Lines) -> None:
    if not len(lines.segments):
        return
    pen = QPen(_qt_color(lines.color, lines.opacity), lines.width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if lines.dash else Qt.PenCapStyle.RoundCap)
    if lines.dash:
        pen.setDashPattern([lines.dash / lines.width, max(0.6 * lines.dash, 2.5) / lines.width])
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if lines.joined:
        painter.drawPolyline(_qt_polygon(np.vstack([lines.segments[:, 0], lines.segments[-1, 1]])))
    else:
        painter.drawLines([QLineF(*ends) for ends in lines.segments.reshape(-1, 4).tolist()])


def _fill_polygon(painter: QPainter, polygon: Polygon) -> None:
    color = _qt_color(polygon.color, polygon.opacity)
    # A hairline closes the seams that antialiasing leaves between neighbours.
    painter.setPen(QPen(color, 0.5, j=Qt.PenJoinStyle.BevelJoin) if polygon.opacity == 1 else Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawPolygon(_qt_polygon(polygon.corners))
    if polygon.pattern:
        dash = 1.2 if polygon.pattern == "dots" else 0.0
        _draw_lines(painter, Lines(_hatching(polygon.corners), color.darker(200).name(), 1.2, dash))


def _hatching(corners: Points2) -> Segments:
    """Diagonal stripes that fill a convex polygon. Qt's brush patterns would put bitmaps into a vector figure."""
    sums = corners.sum(axis=1)  # x + y is constant along a stripe
    x_range = np.array([corners[:, 0].min(), corners[:, 0].max()])
    period = _PATTERN_PERIOD * 1.4
    levels = np.arange(np.ceil(sums.min() / period), sums.max() / period)[:, None] * period
    stripes = np.stack(np.broadcast_arrays(x_range, levels - x_range), axis=-1)
    normals = (np.roll(corners, -1, axis=0) - corners)[:, ::-1] * (1, -1)
    planes = np.column_stack([normals, -(normals * corners).sum(axis=1)])
    inward = np.sign(planes @ (*corners.mean(axis=0), 1))
    return cut_segments(stripes, planes * inward[:, None])


def placed_labels(drawing: Drawing, metrics: QFontMetricsF) -> list[tuple[Label, QRectF]]:
    """The labels as they are printed, each with its box as if it were upright."""
    bounds = QRectF(0, 0, *drawing.size)
    labels = [each for each in drawing.shapes if isinstance(each, Label) and bounds.contains(*each.at)]
    placer, placed = LabelPlacer(drawing), []
    for label in sorted(labels, key=lambda each: bool(each.plate)):  # those that cannot step aside go first
        text = printable_line(label.text[:_LONGEST_LABEL])
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, max(drawing.size) - 12)
        size = np.array([metrics.horizontalAdvance(text) + 6, metrics.height() + 1])
        place: Place | None
        if not label.upright:
            place = Place(label.at - size / 2, size)
        elif label.plate:
            place = placer.free(label, size)
        else:
            place = placer.fixed(label, size)
        if place is not None and is_finite(label.at):
            printed = replace(label, text=text, plate=label.plate if place.needs_plate or label.is_tag else "")
            placed.append((printed, QRectF(*place.top_left, *size)))
    return placed


def _draw_labels(painter: QPainter, drawing: Drawing) -> None:
    metrics = QFontMetricsF(painter.font())
    placed = placed_labels(drawing, metrics)
    for label, box in placed:
        x, y = label.at
        nearest = QPointF(min(max(x, box.left()), box.right()), min(max(y, box.top()), box.bottom()))
        if (leader := QLineF(QPointF(x, y), nearest)).length() > _SHORTEST_LEADER:
            painter.setPen(QPen(_qt_color(label.color, 0.55), 0.8))
            painter.drawLine(leader)
    for label, box in placed:
        painter.setPen(QColor(label.plate if label.is_tag else label.color))
        if label.upright:
            if label.is_tag:
                tag = QPainterPath()
                tag.addRoundedRect(box, 3, 3)
                painter.fillPath(tag, QColor(label.color))
            elif label.plate:
                painter.fillRect(box, _qt_color(label.plate, 0.72))
            painter.drawText(QPointF(box.left() + 3, box.top() + metrics.ascent()), label.text)
        else:
            painter.save()
            painter.translate(box.center())
            painter.rotate(-90)
            painter.drawText(QPointF(3 - box.width() / 2, metrics.ascent() - box.height() / 2), label.text)
            painter.restore()
