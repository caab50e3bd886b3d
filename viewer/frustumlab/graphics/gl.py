"""PyOpenGL's plain bindings for OpenGL 2, with its error checks.

`OpenGL.GL` wraps these. It takes three times as long to import, and its image calls set pixel-store
modes that ES does not have, which raises an error there.
"""

import ctypes
from typing import Any

from OpenGL.raw.GL.VERSION import GL_1_0, GL_1_1, GL_1_2, GL_1_3, GL_1_4, GL_1_5, GL_2_0, GL_3_0

from frustumlab.geometry.arrays import Table

_MODULES = (GL_1_0, GL_1_1, GL_1_2, GL_1_3, GL_1_4, GL_1_5, GL_2_0, GL_3_0)  # 3.0 for its framebuffers


def __getattr__(name: str) -> Any:
    """A GL function or constant, from whichever version has it."""
    if name.lower().startswith("gl"):
        for module in _MODULES:
            if hasattr(module, name):
                globals()[name] = getattr(module, name)
                return globals()[name]
    raise AttributeError(name)


def address(array: Table | None) -> ctypes.c_void_p:
    """A pointer to a contiguous array, which the caller keeps alive."""
    return ctypes.c_void_p(None if array is None else array.ctypes.data)


def set_enabled(capability: int, is_enabled: bool) -> None:
    if is_enabled:
        GL_1_0.glEnable(capability)
    else:
        GL_1_0.glDisable(capability)


def new_name(generate: Any) -> int:
    """One name from a function such as glGenBuffers."""
    name = (ctypes.c_uint * 1)()
    generate(1, name)
    return int(name[0])


def integer(query: Any, *arguments: int) -> int:
    """The one value that a function such as glGetIntegerv writes."""
    value = (ctypes.c_int * 1)()
    query(*arguments, value)
    return int(value[0])


def string(name: int) -> str:
    return (ctypes.cast(GL_1_0.glGetString(name), ctypes.c_char_p).value or b"").decode(errors="replace")


def info_log(query: Any, name: int) -> str:
    log = ctypes.create_string_buffer(2000)
    query(name, len(log), None, log)
    return " ".join(log.value.decode(errors="replace").split())
