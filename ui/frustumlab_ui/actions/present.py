"""Starts or ends a presentation."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    help_text = "fills the screen with the two pictures and the lesson's step."
    action = context.actions.add(menu, Action("present", "Present", context.present, "F5", "present", help_text))
    action.setShortcuts([QKeySequence("F5"), QKeySequence("Shift+F5")])  # clickers send either
