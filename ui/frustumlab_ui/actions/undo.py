"""Undo and Redo. The undo stack makes them, and keeps their titles and enabled states up to date."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    undo = context.store.history.createUndoAction(context.actions)
    undo.setShortcut(QKeySequence("Ctrl+Z"))
    context.actions.register("undo", undo, icon="undo")
    redo = context.store.history.createRedoAction(context.actions)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    context.actions.register("redo", redo, icon="redo")
    menu.addActions([undo, redo])
