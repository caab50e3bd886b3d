"""A drop-down list of values."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox


class Choice(QComboBox):
    """Shows each value's title. Calls `accept` with what the user picks, and never for `show_value`."""

    def __init__(self, titles: Mapping[Any, str], accept: Callable[[Any], object]) -> None:
        super().__init__(
            sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon, minimumContentsLength=6
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.set_options(titles)
        self.activated.connect(lambda index: accept(self._values[index]))

    def set_options(self, titles: Mapping[Any, str]) -> None:
        self._values = list(titles)
        self.clear()
        self.addItems(list(titles.values()))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)  # not sooner: `view` builds the list
        super().showPopup()

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not edit the scene
