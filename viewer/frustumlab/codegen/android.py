"""Android's OpenGL ES 2.0, with android.opengl.Matrix."""

import re

from frustumlab.codegen.literals import format_numbers, format_rows
from frustumlab.codegen.spec import CodeSpec
from frustumlab.geometry.arrays import Matrix4


def _write(spec: CodeSpec, empty_array: str, filled_array: str) -> str:
    """The code in Java's syntax, given templates that declare an empty array and one with values."""

    def literal(name: str, matrix: Matrix4) -> str:
        return filled_array.format(name, format_rows(matrix.T, "f")) + "  // column by column"

    projection = literal("projection", spec.projection)
    view = literal("view", spec.camera.view)
    if spec.call_kind:
        angle = f"{spec.fov('f')}, " if spec.call_kind == "perspective" else ""
        call = f"Matrix.{spec.call_kind}M(projection, 0, {angle}{spec.call_arguments('f')});"
        projection = f"{empty_array.format('projection')}\n{call}"
    if spec.look_at:
        vectors = ",\n    ".join(format_numbers(vector, "f") for vector in spec.look_at)
        view = f"{empty_array.format('view')}\nMatrix.setLookAtM(view, 0,\n    {vectors});"
    state = spec.state_code(clear_depth=f"glClearDepthf({spec.state.clear_depth!r}f);")
    state = state.partition("\n")[2]  # the first line is on depth bits, which Android asks for its own way
    state = state.replace("GL_TRUE", "true").replace("GL_FALSE", "false")
    state = re.sub(r"\b(gl[A-Z]|GL_)", r"GLES20.\1", state)
    depth_bits = min(spec.state.depth_bits, 24)
    return f"""
import android.opengl.GLES20;
import android.opengl.Matrix;

{spec.heading("//")}
{projection}
{view}

// In the GLSurfaceView: setEGLConfigChooser(8, 8, 8, 8, {depth_bits}, 0)
{state}
GLES20.glClear(GLES20.GL_COLOR_BUFFER_BIT | GLES20.GL_DEPTH_BUFFER_BIT);
"""


def java(spec: CodeSpec) -> str:
    return _write(spec, "float[] {} = new float[16];", "float[] {} = {{{}}};")


def kotlin(spec: CodeSpec) -> str:
    return _write(spec, "val {} = FloatArray(16)", "val {} = floatArrayOf({})").replace(";", "").replace(" | ", " or ")
