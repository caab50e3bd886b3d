"""PyOpenGL's plain bindings for OpenGL 2, with its error checks.

`OpenGL.GL` wraps these. It takes three times as long to import, and its image calls set pixel-store
modes that ES does not have, which raises an error there.
"""

import ctypes
from typing import Any

from OpenGL.raw.GL.VERSION import GL_1_0, GL_1_1, GL_1_2, GL_1_3, GL_1_4, GL_1_5, GL_2_0, GL_3_0

from frustumlab.geometry.linalg import Array

_MODULES = (GL_1_0, GL_1_1, GL_1_2, GL_1_3, GL_1_4, GL_1_5, GL_2_0, GL_3_0)  # 3.0 for its framebuffers


def __getattr__(name: str) -> Any:
    for module in _MODULES if name.lower().startswith("gl") else ():
        if hasattr(module, name):
            globals()[name] = getattr(module, name)
            return globals()[name]
    raise AttributeError(name)


def address(array: Array | None) -> ctypes.c_void_p:
    """Of a contiguous array, which the caller keeps alive."""
    return ctypes.c_void_p(None if array is None else array.ctypes.data)


def new_name(generate: Any) -> int:
    name = (ctypes.c_uint * 1)()
    generate(1, name)
    return int(name[0])


def integer(query: Any, *arguments: int) -> int:
    value = (ctypes.c_int * 1)()
    query(*arguments, value)
    return int(value[0])


def string(name: int) -> str:
    return (ctypes.cast(GL_1_0.glGetString(name), ctypes.c_char_p).value or b"").decode(errors="replace")


def info_log(query: Any, name: int) -> str:
    log = ctypes.create_string_buffer(2000)
    query(name, len(log), None, log)
    return " ".join(log.value.decode(errors="replace").split())
