"""A slider for any range of floats, linear or logarithmic."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle

from frustumlab.common.numbers import significant


class Slider(QSlider):
    """Emits `moved` for the user's moves only, and never for `show_value`."""

    moved = Signal(float)

    def __init__(self, low: float, high: float, *, logarithmic: bool = False, steps: int = 1000) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._logarithmic = logarithmic
        self.set_limits(low, high, steps)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(36)
        self.actionTriggered.connect(self._emit_moved)

    def set_limits(self, low: float, high: float, steps: int = 1000) -> None:
        self._ends = self._to_linear(low), self._to_linear(high)
        self.setRange(0, steps)
        self.setSingleStep(max(1, steps // 200))
        self.setPageStep(max(1, steps // 10))

    def _to_linear(self, value: float) -> float:
        """The value on the scale that the slider divides evenly."""
        return math.log(max(value, 1e-300)) if self._logarithmic else value

    def show_value(self, value: float) -> None:
        if self.isSliderDown():
            return
        start, end = self._ends
        fraction = (self._to_linear(value) - start) / ((end - start) or 1)
        self.setValue(round(min(max(fraction, 0), 1) * self.maximum()))

    def _emit_moved(self) -> None:
        """Emits the value under the handle, with no more digits than one step can change."""
        start, end = self._ends
        step = (end - start) / max(self.maximum(), 1)
        linear = start + step * self.sliderPosition()
        if self._logarithmic:
            self.moved.emit(significant(math.exp(linear), 3))
        else:
            decimals = -math.floor(math.log10(step or 1))
            self.moved.emit(round(linear, decimals) + 0.0)  # adding 0.0 turns -0.0 into 0.0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the groove takes the handle there."""
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        travel = max(self.width() - handle, 1)
        x = round(event.position().x()) - handle // 2
        is_on_handle = abs(QStyle.sliderPositionFromValue(0, self.maximum(), self.value(), travel) - x) < handle // 2
        if event.button() == Qt.MouseButton.LeftButton and not is_on_handle:
            self.setSliderDown(True)
            self.setSliderPosition(QStyle.sliderValueFromPosition(0, self.maximum(), x, travel))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # scrolling a panel must not edit the scene
