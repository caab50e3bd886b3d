"""Saves the scene."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(
        menu, Action("save", "&Save", context.document.save, QKeySequence.StandardKey.Save, icon="save")
    )
    context.actions.add(menu, Action("save_as", "Save &as…", context.document.save_as, "Ctrl+Shift+S"))
