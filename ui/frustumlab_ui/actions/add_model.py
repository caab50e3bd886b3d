"""Adds a model file to the scene."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(menu, Action("add_model", "Add a &model…", context.asset_loader.choose_model))
