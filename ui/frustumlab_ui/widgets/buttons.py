"""Push buttons and tool buttons."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QToolButton

from frustumlab_ui.widgets.properties import with_properties
from frustumlab_ui.widgets.text import escape_mnemonics, tooltip
from frustumlab_ui.widgets.text_box import commit_focused_box


def button(text: str, on_click: Callable[[], object], help_text: str = "") -> QPushButton:
    widget = QPushButton(escape_mnemonics(text), autoDefault=False)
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
