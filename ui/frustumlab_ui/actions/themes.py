"""A submenu that chooses the theme."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.widgets.theme import THEME_CHOICES, Theme


def add_to(menu: QMenu, context: ActionContext) -> None:
    submenu = menu.addMenu("&Theme")
    group = QActionGroup(submenu)
    for choice in THEME_CHOICES:
        group.addAction(context.actions.add(submenu, _theme_action(context.theme, choice)))


def _theme_action(theme: Theme, choice: str) -> Action:
    return Action(
        f"theme_{choice}", choice.title(), partial(theme.choose, choice), is_checked=lambda: theme.choice == choice
    )
