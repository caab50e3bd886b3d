"""A shader program, built from the GLSL ES 1.00 files for either kind of context."""

from importlib.resources import files
from typing import Any

import numpy as np
from OpenGL import GL

from frustumlab.core.errors import GraphicsError
from frustumlab.core.linalg import allow_nan
from frustumlab.render.driver import Driver

ATTRIBUTE_SLOTS = {"a_position": 0, "a_color": 1, "a_barycentric": 2, "a_detail": 2}

_ES_DERIVATIVES = "#extension GL_OES_standard_derivatives : enable\n"
_ES_PRECISION = (
    "#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\nprecision mediump float;\n#endif\n"
)


class Program:
    def __init__(self, driver: Driver, name: str, defines: tuple[str, ...]) -> None:
        self._id = GL.glCreateProgram()
        self._locations: dict[str, int] = {}
        defines += ("DERIVATIVES",) if driver.derivatives else ()
        for stage, suffix in ((GL.GL_VERTEX_SHADER, "vert"), (GL.GL_FRAGMENT_SHADER, "frag")):
            source = "#version 100\n" if driver.is_es else "#version 120\n"
            if driver.is_es and suffix == "frag":
                source += _ES_DERIVATIVES * driver.derivatives + _ES_PRECISION
            source += "".join(f"#define {define}\n" for define in defines)
            shader = GL.glCreateShader(stage)
            GL.glShaderSource(
                shader, source + files("frustumlab.shaders").joinpath(f"{name}.{suffix}").read_text()
            )
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise GraphicsError(
                    f"{driver.name} refused {name}.{suffix}: {GL.glGetShaderInfoLog(shader)!r}"
                )
            GL.glAttachShader(self._id, shader)
            GL.glDeleteShader(shader)
        for attribute, slot in ATTRIBUTE_SLOTS.items():
            GL.glBindAttribLocation(self._id, slot, attribute)
        GL.glLinkProgram(self._id)
        if not GL.glGetProgramiv(self._id, GL.GL_LINK_STATUS):
            raise GraphicsError(
                f"{driver.name} refused the {name} shaders: {GL.glGetProgramInfoLog(self._id)!r}"
            )

    @allow_nan
    def use(self, **uniforms: Any) -> None:
        """Uniforms that this variant does not have are passed over."""
        GL.glUseProgram(self._id)
        for name, value in uniforms.items():
            if name not in self._locations:
                self._locations[name] = int(GL.glGetUniformLocation(self._id, f"u_{name}"))
            if (location := self._locations[name]) < 0:
                continue
            if getattr(value, "ndim", 0) == 2:
                # ES 2 cannot transpose on upload.
                upload = GL.glUniformMatrix4fv if len(value) == 4 else GL.glUniformMatrix3fv
                upload(location, 1, False, np.ascontiguousarray(value.T, np.float32))
            elif np.iterable(value):
                (GL.glUniform4f if len(value) == 4 else GL.glUniform3f)(location, *map(float, value))
            else:
                GL.glUniform1f(location, float(value))
