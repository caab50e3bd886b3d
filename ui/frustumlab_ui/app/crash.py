"""Shows an unexpected exception with a report to copy, and leaves the scene open."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from frustumlab.common.errors import GraphicsError, InputError
from frustumlab_ui.widgets.notices import Notices


class CrashReporter(QObject):
    _expected = Signal(str)  # the message
    _unexpected = Signal(str, str)  # the message and the traceback

    def __init__(self, notices: Notices) -> None:
        super().__init__(notices)
        self._notices = notices
        self._last_traceback = ""
        # Queued: the exception may come from the middle of a paint.
        self._expected.connect(self._show_error, Qt.ConnectionType.QueuedConnection)
        self._unexpected.connect(self._show_crash, Qt.ConnectionType.QueuedConnection)

    def hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Reports an exception that nothing caught. It is set as sys.excepthook."""
        message = " ".join(str(error).split())
        if isinstance(error, InputError | GraphicsError):
            self._expected.emit(message)
        else:
            self._unexpected.emit(message, "".join(traceback.format_exception(kind, error, trace)))

    def _show_error(self, message: str) -> None:
        if self._notices.texts.get("error", "").lower() != message.lower():
            self._notices.error(message)

    def _show_crash(self, message: str, traceback_text: str) -> None:
        if traceback_text == self._last_traceback:  # a fault in painting comes back with every frame
            return
        self._last_traceback = traceback_text
        print(traceback_text, file=sys.stderr)

        def copy_report() -> None:
            from frustumlab.export.about import version_lines

            QGuiApplication.clipboard().setText("\n".join([*version_lines(), "", traceback_text]))

        summary = message[:120].strip() or "no message"
        text = f"Something went wrong inside Frustum Lab: {summary}. Your scene is still open, and can be saved."
        self._notices.post("crash", text, {"Copy report": copy_report}, is_error=True)
