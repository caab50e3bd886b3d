"""A number box that never rounds or clamps, and a slider for any range. Both signal only what the user does."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QSlider, QStyle, QToolTip

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief, parse_number, significant
from frustumlab_ui.widgets.basic import tip


class TextBox(QLineEdit):
    """Calls `accept` with edited text. If that raises InputError, it says why and shows the old text again."""

    focused = Signal()

    def __init__(self, accept: Callable[[str], object]) -> None:
        super().__init__()
        self._accept, self._shown = accept, ""
        self.editingFinished.connect(self._finish)

    def show_text(self, text: str) -> None:
        if text != self._shown or not (self.isModified() or text == self.text()):
            self._shown = text
            self._restore()

    def _restore(self) -> None:
        self.setText(self._shown)
        if not self.hasFocus():
            self.setCursorPosition(0)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._offer(self.text())

    def _offer(self, text: str) -> None:
        try:
            self._accept(text)
        except InputError as error:
            QToolTip.showText(self.mapToGlobal(QPoint(0, self.height() // 2)), tip(str(error)), self)
        self._restore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self._restore()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self._leaves_to_window(event)
        ):
            return False
        return super().event(event)

    def _leaves_to_window(self, event: QKeyEvent) -> bool:
        keys = QKeySequence.StandardKey
        return not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo))


class NumberBox(TextBox):
    """Up and Down step the number. Left empty, an optional one is None."""

    def __init__(
        self, accept: Callable[[float | None], object], *, optional: bool = False, whole: bool = False
    ) -> None:
        super().__init__(lambda text: accept(None if optional and text.strip() in ("", "auto") else parse_number(text)))
        self._value: float | None = None
        self._whole = whole
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0.000001") + 10, super().sizeHint().height())

    def show_value(self, value: float | None) -> None:
        self._value = value
        self.show_text(
            "" if value is None else str(value) if isinstance(value, int) else brief(value, 7).replace("∞", "inf")
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if direction and self._value is not None and math.isfinite(self._value):
            step = 1 if self._whole else 10.0 ** (math.floor(math.log10(abs(self._value) or 1)) - 1)
            self._offer(repr(significant(self._value + direction * step, 10)))
        else:
            super().keyPressEvent(event)

    def _leaves_to_window(self, event: QKeyEvent) -> bool:
        """A pasted matrix or call is meant for the window, wherever the cursor happens to be."""
        is_more = event.matches(QKeySequence.StandardKey.Paste) and len(QGuiApplication.clipboard().text().strip()) > 26
        return is_more or super()._leaves_to_window(event)


class Slider(QSlider):
    moved = Signal(float)

    def __init__(self, low: float, high: float, *, logarithmic: bool = False, steps: int = 1000) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._logarithmic = logarithmic
        self.span(low, high, steps)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(36)
        self.actionTriggered.connect(self._emit)

    def span(self, low: float, high: float, steps: int = 1000) -> None:
        self._ends = self._along(low), self._along(high)
        self.setRange(0, steps)
        self.setSingleStep(max(1, steps // 200))
        self.setPageStep(max(1, steps // 10))

    def _along(self, value: float) -> float:
        return math.log(max(value, 1e-300)) if self._logarithmic else value

    def show_value(self, value: float) -> None:
        if not self.isSliderDown():
            (start, end), at = self._ends, self._along(value)
            self.setValue(round(min(max((at - start) / ((end - start) or 1), 0), 1) * self.maximum()))

    def _emit(self) -> None:
        start, end = self._ends
        step = (end - start) / max(self.maximum(), 1)
        at = start + step * self.sliderPosition()
        self.moved.emit(
            significant(math.exp(at), 3) if self._logarithmic else round(at, -math.floor(math.log10(step or 1))) + 0.0
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the groove takes the handle there."""
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        room, x = max(self.width() - handle, 1), round(event.position().x()) - handle // 2
        is_on_handle = abs(QStyle.sliderPositionFromValue(0, self.maximum(), self.value(), room) - x) < handle // 2
        if event.button() == Qt.MouseButton.LeftButton and not is_on_handle:
            self.setSliderDown(True)
            self.setSliderPosition(QStyle.sliderValueFromPosition(0, self.maximum(), x, room))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # scrolling a panel must not edit the scene


class Choice(QComboBox):
    def __init__(self, titles: Mapping[Any, str], accept: Callable[[Any], object]) -> None:
        super().__init__(
            sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon, minimumContentsLength=6
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.offer(titles)
        self.activated.connect(lambda index: accept(self._values[index]))

    def offer(self, titles: Mapping[Any, str]) -> None:
        self._values = list(titles)
        self.clear()
        self.addItems(list(titles.values()))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
