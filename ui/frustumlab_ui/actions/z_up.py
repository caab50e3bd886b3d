"""Switches the camera's up between y and z."""

from PySide6.QtWidgets import QMenu

from frustumlab.editing.navigation import is_z_up
from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    def is_checked() -> bool:
        return is_z_up(context.store.frame.shown_camera)

    def toggle() -> None:
        context.asset_loader.set_z_up(not is_checked())

    context.actions.add(menu, Action("z_up", "&Z is up", toggle, is_checked=is_checked))
