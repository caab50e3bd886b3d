"""Puts the shown workspace's docks and the views back in their default places."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(menu, Action("reset_layout", "Reset this workspace's &layout", context.reset_layout))
