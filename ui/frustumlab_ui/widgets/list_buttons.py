"""The icon buttons above a list that the user edits."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from frustumlab_ui.widgets.buttons import tool_button
from frustumlab_ui.widgets.text import tooltip
from frustumlab_ui.widgets.theme import Theme


class ListButtons:
    """Makes buttons whose actions belong to the panel, and whose icons follow the theme."""

    def __init__(self, panel: QWidget, theme: Theme) -> None:
        self._panel = panel
        self._theme = theme

    def button(self, title: str, icon: str, help_text: str, on_click: Callable[[], object]) -> QToolButton:
        widget = self._create(title, icon, help_text)
        widget.defaultAction().triggered.connect(lambda: on_click())  # without Qt's `checked` argument
        return widget

    def menu_button(self, title: str, icon: str, help_text: str, menu: QMenu) -> QToolButton:
        widget = self._create(title, icon, help_text)
        widget.setMenu(menu)
        widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return widget

    def _create(self, title: str, icon: str, help_text: str) -> QToolButton:
        action = QAction(title, self._panel, toolTip=tooltip(f"{title}. {help_text}"))
        self._theme.set_themed_icon(action, icon)
        return tool_button(action)
