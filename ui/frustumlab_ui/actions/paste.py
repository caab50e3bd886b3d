"""Reads a camera, or a program, from the clipboard's text."""

from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from frustumlab.programs.source.languages.signs import language_of_program
from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.document.document import Document
from frustumlab_ui.state.context import Context


def add_to(menu: QMenu, context: ActionContext) -> None:
    def paste() -> None:
        paste_text(context, context.document, QGuiApplication.clipboard().text(), context.window)

    context.actions.add(menu, Action("paste", "&Paste a matrix or a call…", paste, QKeySequence.StandardKey.Paste))


def paste_text(context: Context, document: Document, text: str, window: QWidget) -> None:
    if language := language_of_program(text):
        document.open_program_text(text, language)
    else:
        open_paste_dialog(context, text, window)


def open_paste_dialog(context: Context, text: str, window: QWidget) -> None:
    from frustumlab_ui.dialogs.paste import PasteDialog  # not sooner: its parsers would slow the launch

    PasteDialog(context, text, window).open()
