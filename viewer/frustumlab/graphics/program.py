"""A shader program, built from the GLSL ES 1.00 files for either kind of context."""

import ctypes
from importlib.resources import files
from typing import Any

import numpy as np

from frustumlab.common.errors import GraphicsError
from frustumlab.geometry.linalg import allow_nan
from frustumlab.graphics import gl
from frustumlab.graphics.driver import Driver

ATTRIBUTE_SLOTS = {"a_position": 0, "a_color": 1, "a_barycentric": 2, "a_detail": 2, "a_uv": 2}

_ES_DERIVATIVES = "#extension GL_OES_standard_derivatives : enable\n"
_ES_DEPTH_OUTPUT = "#extension GL_EXT_frag_depth : require\n#define DEPTH_OUTPUT gl_FragDepthEXT\n"
_DESKTOP_DEPTH_OUTPUT = "#define DEPTH_OUTPUT gl_FragDepth\n"


def _source(driver: Driver, file_name: str, defines: tuple[str, ...]) -> str:
    """The shader's text, after the version, the precision and the defines."""
    source = "#version 100\n" if driver.is_es else "#version 120\n"
    if driver.needs_depth_from_shader and file_name.endswith(".frag"):
        source += _ES_DEPTH_OUTPUT if driver.is_es else _DESKTOP_DEPTH_OUTPUT
    if driver.is_es and file_name.endswith(".frag"):
        if driver.derivatives:
            source += _ES_DERIVATIVES
        source += "precision highp float;\n" if driver.highp else "precision mediump float;\n"
    source += "".join(f"#define {define}\n" for define in defines)
    return source + files("frustumlab.shaders").joinpath(file_name).read_text()


class Program:
    def __init__(self, driver: Driver, name: str, defines: tuple[str, ...]) -> None:
        self._id = gl.glCreateProgram()
        self._locations: dict[str, int] = {}
        if driver.derivatives:
            defines += ("DERIVATIVES",)
        for stage, suffix in ((gl.GL_VERTEX_SHADER, "vert"), (gl.GL_FRAGMENT_SHADER, "frag")):
            source = _source(driver, f"{name}.{suffix}", defines)
            shader = gl.glCreateShader(stage)
            text = ctypes.cast(ctypes.create_string_buffer(source.encode()), ctypes.POINTER(ctypes.c_char))
            gl.glShaderSource(shader, 1, ctypes.pointer(text), None)
            gl.glCompileShader(shader)
            if not gl.integer(gl.glGetShaderiv, shader, gl.GL_COMPILE_STATUS):
                raise GraphicsError(
                    f"{driver.name} refused {name}.{suffix}: {gl.info_log(gl.glGetShaderInfoLog, shader)}"
                )
            gl.glAttachShader(self._id, shader)
            gl.glDeleteShader(shader)
        for attribute, slot in ATTRIBUTE_SLOTS.items():
            gl.glBindAttribLocation(self._id, slot, attribute.encode())
        gl.glLinkProgram(self._id)
        if not gl.integer(gl.glGetProgramiv, self._id, gl.GL_LINK_STATUS):
            raise GraphicsError(
                f"{driver.name} refused the {name} shaders: {gl.info_log(gl.glGetProgramInfoLog, self._id)}"
            )

    @allow_nan
    def use(self, **uniforms: Any) -> None:
        """Makes it current, and sets `u_<name>` for each value. Those that this variant lacks are passed over."""
        gl.glUseProgram(self._id)
        for name, value in uniforms.items():
            if name not in self._locations:
                self._locations[name] = int(gl.glGetUniformLocation(self._id, f"u_{name}".encode()))
            if (location := self._locations[name]) < 0:
                continue
            if getattr(value, "ndim", 0) == 2:
                # ES 2 cannot transpose on upload.
                upload = gl.glUniformMatrix4fv if len(value) == 4 else gl.glUniformMatrix3fv
                upload(location, 1, False, (ctypes.c_float * value.size)(*value.T.ravel().tolist()))
            elif isinstance(value, tuple | np.ndarray):
                upload = gl.glUniform4f if len(value) == 4 else gl.glUniform3f
                upload(location, *map(float, value))
            else:
                gl.glUniform1f(location, float(value))
