"""Sets a formula: text and fractions on one line."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from frustumlab.figures.shapes import Formula, Fraction, Part, Term

_BAR_OVERHANG = 3.0  # on each side of a fraction
_FRACTION_RISE = 0.72  # from the bar to the middle of the numerator, in text sizes


def draw_formula(painter: QPainter, formula: Formula) -> None:
    painter.save()
    font = QFont(painter.font())
    font.setPixelSize(formula.size)
    font.setBold(formula.bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # hinted widths do not scale
    painter.setFont(font)
    metrics = QFontMetricsF(font)
    width = _width_of(formula.parts, metrics)
    painter.translate(*formula.at)
    if width > formula.width:
        painter.scale(formula.width / width, formula.width / width)
    _draw_parts(painter, formula.parts, QPointF(-formula.align * width, 0), formula, metrics)
    painter.restore()


def _width_of(parts: Sequence[Part], metrics: QFontMetricsF) -> float:
    width = 0.0
    for part in parts:
        if isinstance(part, Fraction):
            width += max(_width_of(part.top, metrics), _width_of(part.bottom, metrics)) + 2 * _BAR_OVERHANG
        else:
            width += metrics.horizontalAdvance(part.text if isinstance(part, Term) else part)
    return width


def _draw_parts(
    painter: QPainter, parts: Sequence[Part], start: QPointF, formula: Formula, metrics: QFontMetricsF
) -> None:
    """Draws the parts from `start`, the middle of their left end."""
    x, y = start.x(), start.y()
    for part in parts:
        width = _width_of([part], metrics)
        if isinstance(part, Fraction):
            painter.setPen(QPen(QColor(formula.color), 1.1))
            painter.drawLine(QLineF(x + 1, y, x + width - 1, y))
            for line, side in ((part.top, -1), (part.bottom, 1)):
                left = x + (width - _width_of(line, metrics)) / 2
                _draw_parts(painter, line, QPointF(left, y + side * _FRACTION_RISE * formula.size), formula, metrics)
        else:
            term = part if isinstance(part, Term) else Term(part, formula.color)
            text = term.text.lstrip()  # SVG viewers drop leading spaces
            indent = width - metrics.horizontalAdvance(text)
            painter.setPen(QColor(term.color))
            painter.drawText(QPointF(x + indent, y + 0.32 * formula.size), text)
        x += width
