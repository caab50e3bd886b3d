"""A chart in a pyqtgraph plot, painted by the same code as the exported figure."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from frustumlab.figures.chart import Chart, ticks, within
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Drawing, moved
from frustumlab.geometry.linalg import Array
from frustumlab.qt.paint import paint
from frustumlab_ui.app.crash import guarded


class _Axis(pg.AxisItem):  # type: ignore[misc]
    logarithmic = False

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        spacing = 70 if self.orientation == "bottom" else 26
        self._texts = ticks(low, high, size / spacing, logarithmic=self.logarithmic)
        return [(1.0, list(self._texts))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self._texts.get(value, "") for value in values]


class _Shapes(pg.GraphicsObject):  # type: ignore[misc]
    chart: Chart | None = None

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    @guarded
    def paint(self, painter: QPainter, *_: Any) -> None:
        if self.chart is None:
            return
        box = self.getViewBox()
        area, (low, high) = painter.transform().mapRect(self.boundingRect()), np.array(box.viewRange()).T
        size = np.array([area.width(), area.height()])

        def to_pixels(points: Array) -> Array:
            return np.asarray((points - (low[0], high[1])) * (size / (high - low) * (1, -1)))

        painter.setTransform(QTransform.fromTranslate(area.left(), area.top()))
        paint(
            painter,
            Drawing((size[0], size[1]), [moved(shape, to_pixels) for shape in within(self.chart.shapes, low, high)]),
            11,
        )


class ChartView(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        self._axes = {side: _Axis(side) for side in ("left", "bottom")}
        super().__init__(axisItems=self._axes, enableMenu=False)
        self._shapes, self._look = _Shapes(), ("", "", "")
        self.addItem(self._shapes, ignoreBounds=True)
        self.hideButtons()
        self.setMouseEnabled(False, False)
        self._axes["left"].setWidth(62)
        self.plotItem.setContentsMargins(0, 6, 8, 0)
        self.setMinimumSize(120, 70)

    @property
    def chart(self) -> Chart | None:
        return self._shapes.chart

    def show_chart(self, chart: Chart, palette: Palette) -> None:
        before, self._shapes.chart = self._shapes.chart, chart
        if (look := (palette.background, chart.x_label, chart.y_label)) != self._look:
            self._look = look
            self.setBackground(palette.background)
            for axis, label in ((self._axes["bottom"], chart.x_label), (self._axes["left"], chart.y_label)):
                axis.logarithmic = chart.logarithmic
                axis.enableAutoSIPrefix(False)
                axis.setPen(palette.grid)
                axis.setTickPen(palette.faint)
                axis.setTextPen(palette.faint)
                axis.setLabel(label, color=palette.faint)
        if before is None or not np.array_equal(before.ranges, chart.ranges):  # new axes cost five times a redraw
            self.setRange(xRange=chart.ranges[:, 0].tolist(), yRange=chart.ranges[:, 1].tolist(), padding=0)
        self._shapes.update()


class Handle(pg.TargetItem):  # type: ignore[misc]
    """A knob that reports where it is dragged to, and is put back by whoever draws the chart."""

    def __init__(
        self, name: str, dragged: Callable[[float, float], None], began: Callable[[], None], ended: Callable[[], None]
    ) -> None:
        super().__init__(size=11, symbol="o")
        self.name, self._dragged, self._began, self._ended = name, dragged, began, ended
        self.setZValue(10)

    def mouseDragEvent(self, event: Any) -> None:
        event.accept()
        if event.isStart():
            self._began()
        at = self.getViewBox().mapSceneToView(event.scenePos())
        self._dragged(at.x(), at.y())
        if event.isFinish():
            self._ended()

    def set_color(self, color: str, palette: Palette) -> None:
        self.setPen(pg.mkPen(palette.background, width=1.5))
        self.setBrush(color)
        self.setHoverPen(pg.mkPen(palette.ink, width=2))
        self.setHoverBrush(color)
