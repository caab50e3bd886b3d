"""Starts a new scene."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(menu, Action("new", "&New", context.document.new, QKeySequence.StandardKey.New))
