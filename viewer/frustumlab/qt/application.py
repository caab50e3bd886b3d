"""The process's one Qt application. Qt is imported only when an application is needed.

Qt takes the first thread that makes an application as its main thread for good, and no window shows from another.
So an application is only ever made on Python's main thread.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from frustumlab.common.errors import GraphicsError
from frustumlab.common.forks import check_not_inherited, is_inherited

if TYPE_CHECKING:
    from PySide6.QtCore import QCoreApplication

# Held while an application is being made or is only temporary, so that no other thread, and no fork, meets it.
_LOCK = threading.RLock()
if sys.platform != "win32":
    os.register_at_fork(before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release)


def is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def running_application() -> "QCoreApplication | None":
    if "PySide6.QtCore" not in sys.modules:
        return None
    with _LOCK:
        from PySide6.QtCore import QCoreApplication

        return QCoreApplication.instance()


def has_opengl_application() -> bool:
    """Whether an application is running on a platform with OpenGL."""
    running = running_application()
    if running is None:
        return False
    from PySide6.QtGui import QGuiApplication

    return isinstance(running, QGuiApplication) and running.platformName() not in ("offscreen", "minimal")


def application() -> "QCoreApplication":
    """The running application, which is made if there is none."""
    running = running_application()
    if running is None and not is_main_thread():
        raise GraphicsError("Qt has to start on the main thread. Draw one picture there before drawing on others.")
    check_not_inherited("Qt")
    if running is not None:
        return running
    with _LOCK:
        from PySide6.QtWidgets import QApplication

        return QApplication(["frustumlab"])


def can_paint_text() -> bool:
    """Whether this thread can have an application for painting text."""
    running = running_application()
    if running is None:
        return is_main_thread()
    return running.inherits("QGuiApplication") and not is_inherited("Qt")


@contextmanager
def application_for_text() -> Iterator[None]:
    """Provides the application without which painting text aborts. On Linux it is temporary, so a window can follow."""
    if running_application() or sys.platform != "linux" or not is_main_thread():
        application()
        yield
        return
    with _LOCK:
        from PySide6.QtGui import QGuiApplication

        temporary = QGuiApplication(["frustumlab", "-platform", "offscreen"])
        try:
            yield
        finally:
            temporary.shutdown()
