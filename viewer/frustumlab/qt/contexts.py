"""OpenGL contexts from Qt: ES 2.0 where there is one, otherwise desktop 2.1."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import PySide6
from PySide6.QtGui import QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from frustumlab.common.errors import GraphicsError
from frustumlab.common.remedies import NO_DRIVER
from frustumlab.qt.application import application


@cache
def surface_format() -> QSurfaceFormat:
    """The first of ES 2.0 and desktop 2.1 for which a context can be made."""
    application()
    kinds = QSurfaceFormat.RenderableType
    for kind, version in ((kinds.OpenGLES, (2, 0)), (kinds.OpenGL, (2, 1))):
        wanted = QSurfaceFormat()
        wanted.setRenderableType(kind)
        wanted.setVersion(*version)
        probe = QOpenGLContext()
        probe.setFormat(wanted)
        if probe.create() and probe.isOpenGLES() == (kind == kinds.OpenGLES):
            _point_pyopengl_at_qts_software_driver()
            return wanted
    raise GraphicsError(f"No OpenGL ES 2.0 or OpenGL 2.1 context could be made. {NO_DRIVER}")


def _point_pyopengl_at_qts_software_driver() -> None:
    """With no driver on Windows, Qt loads its opengl32sw.dll, and PyOpenGL must call that one too."""
    if sys.platform == "win32" and ctypes.windll.kernel32.GetModuleHandleW("opengl32sw.dll"):
        import OpenGL.platform

        software = type(OpenGL.platform.PLATFORM)()
        software.GL = ctypes.WinDLL(str(Path(PySide6.__file__).with_name("opengl32sw.dll")))
        software.install(vars(OpenGL.platform))


@cache
def hidden_surface() -> QOffscreenSurface:
    """The one offscreen surface. Call it first from the main thread: on some platforms it is a hidden window."""
    surface = QOffscreenSurface(parent=application())
    surface.setFormat(surface_format())
    surface.create()
    return surface


@contextmanager
def hidden_context() -> Iterator[None]:
    """Makes a new context current in this thread. Its GL objects are freed when the block ends."""
    surface = hidden_surface()
    previous = QOpenGLContext.currentContext()
    previous_surface = previous.surface() if previous else None
    context = QOpenGLContext()
    context.setFormat(surface_format())
    if not (context.create() and context.makeCurrent(surface)):
        raise GraphicsError(f"No OpenGL context could be made current. {NO_DRIVER}")
    try:
        yield
    finally:
        context.doneCurrent()
        if previous and previous_surface:
            previous.makeCurrent(previous_surface)
