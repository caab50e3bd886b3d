"""An OpenGL context away from any window, with the renderers that draw in it."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from frustumlab.common.errors import GraphicsError
from frustumlab.graphics.egl import EglContext
from frustumlab.graphics.startup import check_opengl_can_start
from frustumlab.qt.application import has_opengl_application

# Threads take turns: they share EGL's one context, or Qt's one surface.
_LOCK = threading.RLock()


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


# One for the process, since making a context and compiling shaders takes longer than most pictures.
_egl_context = cache(EglContext)
_egl_renderer = cache(OffscreenRenderer)


@contextmanager
def open_offscreen_renderer() -> Iterator[OffscreenRenderer]:
    """A renderer whose context is current in the block. Beside a window it is Qt's, so both use one driver."""
    check_opengl_can_start()  # before the lock, which a fork may have inherited while it was held
    if _uses_qt_context():
        from frustumlab.qt.contexts import hidden_context

        with _LOCK, hidden_context():
            yield OffscreenRenderer()
    else:
        with _LOCK, _egl_context().current():
            yield _egl_renderer()


@contextmanager
def starting_renderer_meanwhile() -> Iterator[None]:
    """Loads the driver and compiles its first shaders on another thread, while the block reads what is to be drawn."""
    if _uses_qt_context():  # Qt has to start on the main thread
        yield
        return
    thread = threading.Thread(target=_start_renderer)
    thread.start()
    try:
        yield
    finally:
        thread.join()


def _start_renderer() -> None:
    # If this fails, so will the call that draws, and that one reports it.
    with suppress(GraphicsError, ImportError), open_offscreen_renderer():
        pass


def _uses_qt_context() -> bool:
    return sys.platform != "linux" or has_opengl_application()
