"""The modules that a Python program can import."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glut import Glut
from frustumlab.programs.source.libraries.python import binary, files, opengl, standard
from frustumlab.programs.source.libraries.python.glfw import glfw_module
from frustumlab.programs.source.libraries.python.moderngl import moderngl_module
from frustumlab.programs.source.libraries.python.moderngl_window import moderngl_window_module
from frustumlab.programs.source.libraries.python.numpy import numpy_module
from frustumlab.programs.source.libraries.python.objects import lenient_module
from frustumlab.programs.source.libraries.python.pygame import pygame_module
from frustumlab.programs.source.libraries.python.pyglm import glm_module
from frustumlab.programs.source.libraries.python.pyrr import pyrr_module
from frustumlab.programs.source.libraries.python.qt import PythonQt
from frustumlab.programs.source.libraries.python.random import random_module
from frustumlab.programs.source.libraries.qt.widgets import is_qt
from frustumlab.programs.source.values import Irrelevant, Namespace, Value

_IRRELEVANT = ("PIL", "logging", "warnings", "traceback", "imageio", "cv2", "matplotlib", "pprint", "atexit", "signal")
_GL_EXTENSION = re.compile(
    r"OpenGL\.(raw\.)?GL(\.(VERSION|ARB|EXT|APPLE)\.\w+|\.framebufferobjects)?|pyglet\.gl(\.glu)?"
)
_OTHER_NAMES = {"pyglm": "glm", "PyQt5": "PySide6", "PyQt6": "PySide6", "PyQt4": "PySide6", "PySide2": "PySide6"}
_OTHER_NAMES |= {"shiboken6": "PySide6", "shiboken2": "PySide6"}
# For a fragment whose imports were left out.
_USUAL_NAMES = {"np": "numpy", "pg": "pygame", "mgl": "moderngl", "gl": "OpenGL.GL", "GL": "OpenGL.GL"}
_USUAL_NAMES |= {"GLU": "OpenGL.GLU", "glu": "OpenGL.GLU", "GLUT": "OpenGL.GLUT", "shaders": "OpenGL.GL.shaders"}
_USUAL_NAMES |= {name: name for name in ("numpy", "pygame", "moderngl", "glm", "glfw", "pyrr", "math", "ctypes")}
_USUAL_NAMES |= {name: name for name in ("sys", "time", "os", "struct")}
_USUAL_NAMES |= {name: f"ctypes.{name}" for name in ("c_void_p", "c_float", "c_uint", "sizeof")}
_USUAL_NAMES |= {name: f"pyrr.{name}" for name in ("matrix44", "Matrix44", "Vector3")}
_USUAL_NAMES |= {name: f"math.{name}" for name in ("sin", "cos", "tan", "sqrt", "radians", "pi")}
_USUAL_NAMES |= {name: f"pygame.{name}" for name in ("OPENGL", "DOUBLEBUF", "RESIZABLE", "QUIT")}
_USUAL_NAMES |= {name: f"OpenGL.GL.shaders.{name}" for name in ("compileShader", "compileProgram")}


def _opengl_module(run: Interpreter) -> Namespace:
    gl, glut = opengl.gl_module(run), Glut(run)
    members = {"GL": gl, "GLU": gl, "GLES2": gl, "GLES3": gl, "arrays": opengl.arrays_module(run)}
    return lenient_module("OpenGL", {**members, "GLUT": Namespace({"sys": standard.sys_module(run)}, glut.find)})


def _irrelevant(name: str, run: Interpreter) -> Value:
    return Irrelevant(name)


_MODULES: dict[str, Callable[[Interpreter], Value]] = {
    **{name: partial(_irrelevant, name) for name in _IRRELEVANT},
    "abc": standard.abc_module,
    "argparse": standard.argparse_module,
    "array": binary.array_module,
    "collections": standard.collections_module,
    "colorsys": standard.colorsys_module,
    "contextlib": standard.contextlib_module,
    "copy": standard.copy_module,
    "ctypes": binary.ctypes_module,
    "dataclasses": standard.dataclasses_module,
    "enum": standard.enum_module,
    "functools": standard.functools_module,
    "itertools": standard.itertools_module,
    "math": standard.math_module,
    "operator": standard.operator_module,
    "os": files.os_module,
    "pathlib": files.pathlib_module,
    "random": random_module,
    "struct": binary.struct_module,
    "sys": standard.sys_module,
    "textwrap": standard.textwrap_module,
    "time": standard.time_module,
    "timeit": standard.time_module,
    "platform": standard.platform_module,
    "types": standard.types_module,
    "typing": standard.typing_module,
    "numpy": numpy_module,
    "OpenGL": _opengl_module,
    "glfw": glfw_module,
    "pygame": pygame_module,
    "moderngl": moderngl_module,
    "moderngl_window": moderngl_window_module,
    "pyrr": pyrr_module,
    "glm": glm_module,
}


class Libraries:
    """The modules of one run, each made when it is first asked for."""

    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._made: dict[str, Value] = {}
        self.qt: PythonQt | None = None
        if is_qt(run.files.named_text()):
            self.module("PySide6")

    def module(self, dotted_name: str) -> Any:
        """The library module of this name; None if it is not known."""
        if _GL_EXTENSION.fullmatch(dotted_name):
            dotted_name = "OpenGL.GL"
        first, *others = dotted_name.removeprefix("pyglm.").split(".")
        first = _OTHER_NAMES.get(first, first)
        if first == "PySide6" and self.qt is None:
            self.qt = PythonQt(self._run, self._run.files.named_text())
            self._made[first] = self.qt.module
        if first not in self._made:
            if first not in _MODULES:
                return None
            self._made[first] = _MODULES[first](self._run)
        value: Any = self._made[first]
        for name in others:
            location = value.member(name, self._run) if isinstance(value, Value) else None
            value = location.load() if location else None
        return value

    def usual_meaning(self, name: str) -> Any:
        """What a name that was never imported nearly always is; None if there is no such thing."""
        if name.startswith(("glut", "GLUT_")):
            return self.module(f"OpenGL.GLUT.{name}")
        if self.qt and name.startswith("Q") and not name.isupper():
            return self.module(f"PySide6.{name}")
        if name in _USUAL_NAMES:
            return self.module(_USUAL_NAMES[name])
        return self.module(f"OpenGL.GL.{name}") if name.startswith(("gl", "GL")) else None
