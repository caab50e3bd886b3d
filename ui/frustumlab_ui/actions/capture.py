"""Captures a running program. This is the only way in which the window starts one."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from frustumlab.formats.sources import Opened
from frustumlab_ui.actions.action import Action, ActionContext

if TYPE_CHECKING:
    from frustumlab.formats.captures import Capture
    from frustumlab_ui.dialogs.capture import CaptureDialog


def add_to(menu: QMenu, context: ActionContext) -> None:
    help_text = "runs it, and opens one of its frames."
    action = Action("capture", "&Capture a program…", _Capturer(context).ask, "Ctrl+Shift+R", help=help_text)
    context.actions.add(menu, action)


class _Capturer(QObject):
    """Keeps a capture's trace for as long as it is open, since its other frames are read from it."""

    def __init__(self, context: ActionContext) -> None:
        super().__init__(context.window)
        self._context = context
        self._captures: list[Capture] = []
        context.document.opened.connect(self._close_others)

    def ask(self) -> None:
        self._dialog.open()

    @cached_property
    def _dialog(self) -> "CaptureDialog":
        from frustumlab_ui.dialogs.capture import CaptureDialog

        dialog = CaptureDialog(self._context, self._context.window)
        dialog.captured.connect(self._show)
        return dialog

    def _show(self, capture: "Capture") -> None:
        self._captures.append(capture)
        self._context.document.worker.cancel()
        self._context.document.replace_with(capture.opened, source=capture.name)

    def _close_others(self, opened: Opened) -> None:
        for capture in [each for each in self._captures if each.opened is not opened]:
            self._captures.remove(capture)
            capture.close()
