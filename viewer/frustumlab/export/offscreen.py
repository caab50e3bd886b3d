"""An OpenGL context away from any window, with the renderers that draw in it."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from frustumlab.graphics.egl import EglContext

_EGL_LOCK = threading.Lock()


class OffscreenRenderer:
    """A renderer for each view, in the context that is current."""

    def __init__(self) -> None:
        # PyOpenGL picks its library when it is imported, so a context has to come first.
        from frustumlab.graphics.gpu import Gpu
        from frustumlab.graphics.renderer import Renderer

        gpu = Gpu()
        self.driver = gpu.driver
        self.camera: Renderer = Renderer(gpu)
        self.side: Renderer = Renderer(gpu)


def _qt_has_gl() -> bool:
    """Whether a Qt application is running on a platform with OpenGL. It does not import Qt to find out."""
    qt_gui = sys.modules.get("PySide6.QtGui")
    if qt_gui is None or not isinstance(qt_gui.QGuiApplication.instance(), qt_gui.QGuiApplication):
        return False
    return qt_gui.QGuiApplication.platformName() not in ("offscreen", "minimal")


# One for the process, since making a context and compiling shaders takes longer than most pictures.
_egl_context = cache(EglContext)
_egl_renderer = cache(OffscreenRenderer)


@contextmanager
def open_offscreen_renderer() -> Iterator[OffscreenRenderer]:
    """A renderer whose context is current in the block. Beside a window it is Qt's, so both use one driver."""
    if sys.platform != "linux" or _qt_has_gl():
        from frustumlab.qt.contexts import hidden_context

        with hidden_context():
            yield OffscreenRenderer()
    else:
        with _EGL_LOCK, _egl_context().current():
            yield _egl_renderer()
