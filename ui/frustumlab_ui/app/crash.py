"""An unexpected exception is shown with a report to copy, and the work stays open."""

import sys
import traceback
from collections.abc import Callable
from functools import wraps
from types import TracebackType
from typing import ParamSpec

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from frustumlab.common.errors import GraphicsError, InputError
from frustumlab.export.about import version_lines
from frustumlab_ui.widgets.notices import Notices

Arguments = ParamSpec("Arguments")


def guarded(override: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """On Python 3.11, an exception that escapes a Qt override during show() is a segmentation fault."""

    @wraps(override)
    def safe(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            override(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return safe


class CrashReporter(QObject):
    _caught = Signal(str, str)

    def __init__(self, notices: Notices) -> None:
        super().__init__(notices)
        self._notices, self._last = notices, ""
        # Queued: the exception may come from the middle of a paint.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        is_expected = isinstance(error, InputError | GraphicsError)
        self._caught.emit(
            " ".join(str(error).split()), "" if is_expected else "".join(traceback.format_exception(kind, error, trace))
        )

    def _show(self, message: str, report: str) -> None:
        if not report:
            if self._notices.texts.get("error", "").lower() != message.lower():
                self._notices.error(message)
        elif report != self._last:  # a fault in painting would otherwise come back with every frame
            self._last = report
            print(report, file=sys.stderr)
            text = (
                f"Something went wrong inside Frustum Lab: {message[:120].strip() or 'no message'}. Your scene is still"
                " open, and can be saved."
            )
            copy = {
                "Copy report": lambda: QGuiApplication.clipboard().setText("\n".join([*version_lines(), "", report]))
            }
            self._notices.post("crash", text, copy, is_error=True)
