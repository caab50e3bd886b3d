"""Puts a photo behind the scene."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(menu, Action("add_photo", "Put a &photo behind…", context.asset_loader.choose_photo))
