"""A chart in a pyqtgraph plot, painted by the same code as the exported figure."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from frustumlab.figures.chart import Chart, ticks, within
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Drawing, moved, segments_to_avoid
from frustumlab.geometry.arrays import Points2
from frustumlab.qt.paint import paint
from frustumlab_ui.widgets.guard import reports_exceptions


class _Axis(pg.AxisItem):  # type: ignore[misc]
    logarithmic = False

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        spacing = 55 if self.orientation == "bottom" else 26
        self._tick_labels = ticks(low, high, size / spacing, logarithmic=self.logarithmic)
        return [(1.0, list(self._tick_labels))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self._tick_labels.get(value, "") for value in values]


class _ShapesItem(pg.GraphicsObject):  # type: ignore[misc]
    chart: Chart | None = None
    decorate: Callable[[Drawing], Drawing] | None = None

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    @reports_exceptions
    def paint(self, painter: QPainter, *_: Any) -> None:
        if self.chart is None:
            return
        area = painter.transform().mapRect(self.boundingRect())
        low, high = np.array(self.getViewBox().viewRange()).T
        top_left = (low[0], high[1])
        pixels_per_unit = np.array([area.width(), -area.height()]) / (high - low)  # pixel rows count downwards

        def to_pixels(points: Points2) -> Points2:
            return np.asarray((points - top_left) * pixels_per_unit)

        shapes = [moved(shape, to_pixels) for shape in within(self.chart.shapes, low, high)]
        painter.setTransform(QTransform.fromTranslate(area.left(), area.top()))
        avoided_lines = segments_to_avoid(shapes if self.chart.labels_avoid_lines else [])
        drawing = Drawing((area.width(), area.height()), shapes, avoided_lines=avoided_lines)
        paint(painter, drawing if self.decorate is None else self.decorate(drawing), 11)


class ChartView(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, decorate: Callable[[Drawing], Drawing] | None = None) -> None:
        """`decorate` may add to the chart's shapes, once they are in the pixels of the plot area."""
        self._axes = {side: _Axis(side) for side in ("left", "bottom")}
        super().__init__(axisItems=self._axes, enableMenu=False)
        self._shapes = _ShapesItem()
        self._shapes.decorate = decorate
        self._axis_style = ("", "", "")
        self.addItem(self._shapes, ignoreBounds=True)
        self.hideButtons()
        self.setMouseEnabled(False, False)
        self._axes["left"].setWidth(62)
        self._axes["bottom"].setStyle(hideOverlappingLabels=False)  # or a number at the axis's end is left out
        self.plotItem.setContentsMargins(4, 6, 8, 0)
        self.setMinimumSize(120, 70)

    @property
    def chart(self) -> Chart | None:
        return self._shapes.chart

    @property
    def plot_area(self) -> QRectF:
        """The rectangle between the axes, in the viewport's pixels."""
        box = self.getViewBox()
        return QRectF(self.viewportTransform().mapRect(box.mapRectToScene(box.rect())))

    def repaint_shapes(self) -> None:
        self._shapes.update()

    def show_chart(self, chart: Chart, palette: Palette) -> None:
        previous = self._shapes.chart
        self._shapes.chart = chart
        axis_style = (palette.background, chart.x_label, chart.y_label)
        if axis_style != self._axis_style:
            self._axis_style = axis_style
            self.setBackground(palette.background)
            for axis, label in ((self._axes["bottom"], chart.x_label), (self._axes["left"], chart.y_label)):
                axis.logarithmic = chart.logarithmic
                axis.enableAutoSIPrefix(False)
                axis.setPen(palette.grid)
                axis.setTickPen(palette.faint)
                axis.setTextPen(palette.faint)
                axis.setLabel(label, color=palette.faint)
        if previous is None or not np.array_equal(previous.ranges, chart.ranges):  # new axes cost five times a redraw
            self.setRange(xRange=chart.ranges[:, 0].tolist(), yRange=chart.ranges[:, 1].tolist(), padding=0)
        self._shapes.update()
