"""Closes the window."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(menu, Action("quit", "&Quit", context.window.close, "Ctrl+Q"))
