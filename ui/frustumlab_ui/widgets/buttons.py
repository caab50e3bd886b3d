"""Push buttons and tool buttons."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QStyle, QStyleOptionButton, QToolButton

from frustumlab_ui.widgets.guard import reports_exceptions
from frustumlab_ui.widgets.properties import with_properties
from frustumlab_ui.widgets.text import escape_mnemonics, tooltip
from frustumlab_ui.widgets.text_box import commit_focused_box


class ElidingButton(QPushButton):
    """Ends text that is too long with an ellipsis, where Qt would cut it at both ends."""

    def shown_text(self) -> str:
        room = self.width() - self.style().pixelMetric(QStyle.PixelMetric.PM_ButtonMargin, None, self)
        return self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, room, Qt.TextFlag.TextShowMnemonic
        )

    @reports_exceptions
    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        option.text = self.shown_text()
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)


def button(text: str, on_click: Callable[[], object], help_text: str = "") -> QPushButton:
    widget = ElidingButton(escape_mnemonics(text), autoDefault=False)
    if help_text:
        widget.setToolTip(tooltip(help_text))
    widget.clicked.connect(lambda: on_click())  # without Qt's `checked` argument
    return widget


def toggle_button(text: str, help_text: str) -> QToolButton:
    """A flat button that stays down when it is clicked."""
    return with_properties(QToolButton(autoRaise=True), text=text, checkable=True, toolTip=tooltip(help_text))


def tool_button(action: QAction) -> QToolButton:
    """A flat button that shows an action's icon."""
    widget = with_properties(QToolButton(autoRaise=True), iconSize=QSize(16, 16))
    widget.setDefaultAction(action)
    widget.pressed.connect(commit_focused_box)
    return widget
