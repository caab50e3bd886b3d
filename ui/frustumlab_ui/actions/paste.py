"""Reads a camera from the clipboard's text."""

from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.state.context import Context


def add_to(menu: QMenu, context: ActionContext) -> None:
    def paste() -> None:
        open_paste_dialog(context, QGuiApplication.clipboard().text(), context.window)

    context.actions.add(menu, Action("paste", "&Paste a matrix or a call…", paste, QKeySequence.StandardKey.Paste))


def open_paste_dialog(context: Context, text: str, window: QWidget) -> None:
    from frustumlab_ui.dialogs.paste import PasteDialog  # not sooner: its parsers would slow the launch

    PasteDialog(context, text, window).open()
