"""Copies a view to the clipboard, as a picture."""

from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    copy = context.exporter.copy_view
    context.actions.add(
        menu, Action("copy_camera_view", "&Copy the camera view", partial(copy, "camera"), "Ctrl+Shift+C")
    )
    context.actions.add(menu, Action("copy_side_view", "Copy the &side view", partial(copy, "side")))
    context.actions.add(menu, Action("copy_both_views", "Copy &both views", partial(copy, "both")))
