"""Lists what the mouse and the keys do."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    def show() -> None:
        from frustumlab_ui.dialogs.help import show_keys

        show_keys(context.window)

    context.actions.add(menu, Action("key_help", "&Mouse and keys", show, "F1"))
