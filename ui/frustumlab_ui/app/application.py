"""Starts a Qt application with working OpenGL. Where Qt would abort or show a black window, it says why."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication, QSurfaceFormat

from frustumlab.common.errors import GraphicsError
from frustumlab.common.remedies import NO_DRIVER, missing_library
from frustumlab.graphics.startup import check_opengl_can_start
from frustumlab.qt.application import application, has_opengl_application, is_main_thread, running_application
from frustumlab.qt.contexts import hidden_surface, surface_format

_NO_DISPLAY = "Run it in a desktop session or under xvfb-run, or draw without one: frustumlab render -o picture.png"


def _check_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "").partition(":")[0]
    if platform in ("offscreen", "minimal"):
        raise GraphicsError(f"QT_QPA_PLATFORM={platform} has no OpenGL. Unset it. {_NO_DISPLAY}")
    uses_x11 = platform == "xcb" or (not platform and not os.environ.get("WAYLAND_DISPLAY"))
    if sys.platform != "linux" or not uses_x11:
        return
    if not os.environ.get("DISPLAY"):
        raise GraphicsError(f"there is no display. {_NO_DISPLAY}")
    try:  # Qt blames xcb-cursor, whichever library is missing
        ctypes.CDLL(str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")))
    except OSError as error:
        raise GraphicsError(missing_library(error)) from None


def _exit_on_fatal_message(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """A Qt message handler. It exits rather than raises, because Qt aborts as soon as it returns."""
    if kind != QtMsgType.QtFatalMsg:
        return
    if QCoreApplication.instance() and "GL" in message:
        cause = f"OpenGL could not start. {NO_DRIVER}"
    else:
        display = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY")
        cause = f"the display {display} cannot be opened. {_NO_DISPLAY}"
    print(f"frustumlab: {cause}", file=sys.stderr, flush=True)
    os._exit(3)


def start_application() -> None:
    if not is_main_thread():
        raise GraphicsError("The window can only be shown from the main thread. Call show() there.")
    running = running_application()
    is_new = running is None
    if running is None:
        _check_display()
    elif not (running.inherits("QApplication") and has_opengl_application()):
        raise GraphicsError(
            "The Qt application that is running cannot show the window, which needs a QApplication on a display."
        )
    check_opengl_can_start()
    previous_handler = qInstallMessageHandler(_exit_on_fatal_message)
    try:
        application()
        QSurfaceFormat.setDefaultFormat(surface_format())
        hidden_surface()  # other threads may draw on it, but only this one can make it
    finally:
        qInstallMessageHandler(previous_handler)
    if is_new:
        QCoreApplication.setApplicationName("Frustum Lab")
        QGuiApplication.setDesktopFileName("frustumlab")
