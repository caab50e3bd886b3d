"""What has to hold before a context is made, or PyOpenGL's bindings are imported."""

import os
import sys

from frustumlab.common.errors import GraphicsError
from frustumlab.common.forks import check_not_inherited


def check_opengl_can_start() -> None:
    _check_pyopengl_platform()
    check_not_inherited("OpenGL")


def _check_pyopengl_platform() -> None:
    """Our contexts are the system's, so PyOpenGL must not be told to call another library.

    The variable is not overridden: PyOpenGL reads it once, and the calling program may need what it asks for.
    """
    chosen = os.environ.get("PYOPENGL_PLATFORM")
    if not chosen:
        return
    from OpenGL.plugins import PlatformPlugin

    native = (sys.platform, os.name)
    if PlatformPlugin.match((chosen, *native)).import_path != PlatformPlugin.match(native).import_path:
        raise GraphicsError(
            f"PYOPENGL_PLATFORM={chosen} points PyOpenGL away from the system's OpenGL, which Frustum Lab draws with. "
            "Unset it."
        )
