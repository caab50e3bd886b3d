"""Starts the window, or says why it cannot start."""

import builtins
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack

from frustumlab.common.errors import GraphicsError, Progress
from frustumlab.common.remedies import missing_library
from frustumlab.formats.sources import Opened
from frustumlab.scene.scene import Scene


def remove_pyside_import_hook() -> None:
    """For a process that is all ours. PySide reads the source of each module that is imported, for `__feature__`."""
    import PySide6.QtCore  # noqa: F401  # which installs the hook

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def launch(
    scene: Scene | None = None,
    *,
    read: Callable[[Progress], Opened] | None = None,
    source: str | None = None,
    is_edited: bool = False,
) -> None:
    """Shows the window, and returns when it has been closed. `read` runs in the background once it is up."""
    try:
        from frustumlab_ui.app.application import start_application

        start_application()
    except ImportError as error:
        raise GraphicsError(missing_library(error)) from None
    from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop

    from frustumlab_ui.app.crash import CrashReporter
    from frustumlab_ui.shell.window import Window

    window = Window()
    loop = QEventLoop()
    with ExitStack() as restore:
        restore.callback(setattr, sys, "excepthook", sys.excepthook)
        sys.excepthook = CrashReporter(window.context.notices).hook
        # Each GL call gives up Python's lock, and would wait 5 ms to get it back from a busy worker.
        restore.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.0002)
        is_interactive = hasattr(sys, "ps1")
        if not is_interactive:
            # Python's own handler cannot run while Qt waits for events, so Ctrl+C would do nothing.
            previous_handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
            restore.callback(signal.signal, signal.SIGINT, previous_handler)
        window.show()
        if scene is not None:
            window.document.replace_with(Opened(scene, "new"))
        if read is not None:
            window.document.load(read, source or "", is_edited=is_edited)
        window.show_startup_notices(is_empty=scene is None and read is None)
        window.closed.connect(loop.quit)
        loop.exec()
        window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
