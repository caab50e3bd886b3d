"""Lists what the mouse and the keys do."""

from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.dialogs.help import show_keys


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(menu, Action("key_help", "&Mouse and keys", partial(show_keys, context.window), "F1"))
