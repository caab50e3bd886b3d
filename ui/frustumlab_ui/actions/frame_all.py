"""Fits the camera and the clip planes to the objects."""

from PySide6.QtWidgets import QMenu

from frustumlab.editing.framing import framed
from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    def frame_all() -> None:
        context.store.commit(framed(context.store.frame, context.store.frame.shown_group), "frame all")

    help_text = "moves the camera, near and far so that everything is in view."
    context.actions.add(menu, Action("frame_all", "&Frame all", frame_all, "F", icon="frame", help=help_text))
