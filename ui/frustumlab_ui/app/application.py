"""Gets a Qt application with working OpenGL. Left to itself, Qt aborts or shows a black window."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication, QSurfaceFormat

from frustumlab.common.errors import GraphicsError
from frustumlab.common.remedies import NO_DRIVER, missing_library
from frustumlab.qt.contexts import application, surface_format

_NO_DISPLAY = "Run it in a desktop session or under xvfb-run, or draw without one: frustumlab render -o picture.png"


def _check_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "").partition(":")[0]
    if platform in ("offscreen", "minimal"):
        raise GraphicsError(f"QT_QPA_PLATFORM={platform} has no OpenGL. Unset it. {_NO_DISPLAY}")
    if sys.platform != "linux" or platform not in ("", "xcb") or (os.environ.get("WAYLAND_DISPLAY") and not platform):
        return
    if not os.environ.get("DISPLAY"):
        raise GraphicsError(f"there is no display. {_NO_DISPLAY}")
    try:  # Qt blames xcb-cursor, whichever library is missing
        ctypes.CDLL(str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")))
    except OSError as error:
        raise GraphicsError(missing_library(error)) from None


def _before_abort(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Qt aborts as soon as this returns, so an exception would be too late."""
    if kind == QtMsgType.QtFatalMsg:
        display = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY")
        cause = (
            f"OpenGL could not start. {NO_DRIVER}"
            if QCoreApplication.instance() and "GL" in message
            else f"the display {display} cannot be opened. {_NO_DISPLAY}"
        )
        print(f"frustumlab: {cause}", file=sys.stderr, flush=True)
        os._exit(3)


def start_application() -> None:
    is_ours = QCoreApplication.instance() is None
    if is_ours:
        _check_display()
    before = qInstallMessageHandler(_before_abort)
    try:
        application()
        QSurfaceFormat.setDefaultFormat(surface_format())
    finally:
        qInstallMessageHandler(before)
    if is_ours:
        QCoreApplication.setApplicationName("Frustum Lab")
        QGuiApplication.setDesktopFileName("frustumlab")
