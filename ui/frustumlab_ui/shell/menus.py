"""Builds the menu bar from the registry of actions."""

from PySide6.QtWidgets import QMenu, QMenuBar

from frustumlab_ui.actions.action import ActionContext
from frustumlab_ui.actions.registry import MENUS


def fill_menu_bar(bar: QMenuBar, context: ActionContext) -> dict[str, QMenu]:
    """Returns the menus by id."""
    menus = {}
    for entry in MENUS:
        menu = bar.addMenu(entry.title)
        for add_to in entry.items:
            add_to(menu, context)
        menus[entry.id] = menu
    return menus
