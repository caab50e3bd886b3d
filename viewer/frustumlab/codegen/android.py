"""Android's OpenGL ES 2.0, with android.opengl.Matrix."""

import re

from frustumlab.codegen.spec import Spec, lines_of, numbers
from frustumlab.geometry.linalg import Array


def _write(spec: Spec, empty: str, filled: str) -> str:
    def literal(name: str, matrix: Array) -> str:
        return filled.format(name, lines_of(matrix.T, "f")) + "  // column by column"

    projection, view = literal("projection", spec.projection), literal("view", spec.frame.view)
    if spec.call:
        angle = f"{spec.fov('f')}, " if spec.call == "perspective" else ""
        projection = f"{empty.format('projection')}\nMatrix.{spec.call}M(projection, 0, {angle}{spec.arguments('f')});"
    if spec.look_at:
        vectors = ",\n    ".join(numbers(vector, "f") for vector in spec.look_at)
        view = f"{empty.format('view')}\nMatrix.setLookAtM(view, 0,\n    {vectors});"
    state = re.sub(
        r"\b(gl[A-Z]|GL_)", r"GLES20.\1", spec.state().replace("GL_TRUE", "true").replace("GL_FALSE", "false")
    )
    chooser = (
        f"// In the GLSurfaceView: setEGLConfigChooser(8, 8, 8, 8, {min(spec.frame.scene.state.depth_bits, 24)}, 0)"
    )
    return f"""
import android.opengl.GLES20;
import android.opengl.Matrix;

{spec.heading("//")}
{projection}
{view}

{chooser}
{state.partition(chr(10))[2]}
GLES20.glClear(GLES20.GL_COLOR_BUFFER_BIT | GLES20.GL_DEPTH_BUFFER_BIT);
"""


def java(spec: Spec) -> str:
    return _write(spec, "float[] {} = new float[16];", "float[] {} = {{{}}};")


def kotlin(spec: Spec) -> str:
    return _write(spec, "val {} = FloatArray(16)", "val {} = floatArrayOf({})").replace(";", "").replace(" | ", " or ")
