"""A perspective function with no dependencies, in C, Java and Python."""

import math

from frustumlab.camera.projections import Perspective
from frustumlab.codegen.literals import format_number, format_rows
from frustumlab.codegen.spec import CodeSpec

_FUNCTION_COMMENT = "OpenGL's perspective matrix, column by column. The angle is in degrees; far may be infinite."


def _projection_statement(spec: CodeSpec, suffix: str, infinity: str, call: str, literal: str, comment: str) -> str:
    """The call for this scene, or its numbers where the function cannot make them."""
    projection = spec.camera.given_projection
    if not isinstance(projection, Perspective) or (projection.reversed_z and math.isinf(projection.far)):
        return (
            f"{comment} This scene's projection needs more than that function, so here are its numbers.\n"
            + literal.format(format_rows(spec.projection.T, suffix))
        )
    near = format_number(projection.near, suffix)
    far = infinity if math.isinf(projection.far) else format_number(projection.far, suffix)
    aspect = format_number(spec.camera.aspect if projection.aspect is None else projection.aspect, suffix)
    if projection.reversed_z:
        statement = call.format(f"{spec.fov(suffix)}, {aspect}, {far}, {near}")
        return f"{comment} Swapping near and far reverses z.\n{statement}"
    return call.format(f"{spec.fov(suffix)}, {aspect}, {near}, {far}")


def c(spec: CodeSpec) -> str:
    call = "float projection[16];\nperspective(projection, {});"
    return f"""
#include <math.h>

// {_FUNCTION_COMMENT}
static inline void perspective(float m[16], float fov_y, float aspect, float z_near, float z_far) {{
    float focal = 1.0f / tanf(fov_y * 3.14159265f / 360.0f);
    for (int i = 0; i < 16; i++) m[i] = 0.0f;
    m[0] = focal / aspect;
    m[5] = focal;
    m[10] = isinf(z_far) ? -1.0f : (z_far + z_near) / (z_near - z_far);
    m[11] = -1.0f;
    m[14] = isinf(z_far) ? -2.0f * z_near : 2.0f * z_far * z_near / (z_near - z_far);
}}

// In your own function:
{_projection_statement(spec, "f", "INFINITY", call, "float projection[16] = {{{}}};", "//")}
"""


def java(spec: CodeSpec) -> str:
    call = "float[] projection = perspective({});"
    return f"""
// {_FUNCTION_COMMENT}
static float[] perspective(float fovY, float aspect, float near, float far) {{
    float focal = (float) (1.0 / Math.tan(Math.toRadians(fovY) / 2.0));
    boolean infinite = Float.isInfinite(far);
    float[] m = new float[16];
    m[0] = focal / aspect;
    m[5] = focal;
    m[10] = infinite ? -1f : (far + near) / (near - far);
    m[11] = -1f;
    m[14] = infinite ? -2f * near : 2f * far * near / (near - far);
    return m;
}}

{_projection_statement(spec, "f", "Float.POSITIVE_INFINITY", call, "float[] projection = {{{}}};", "//")}
"""


def python(spec: CodeSpec) -> str:
    return f'''
import math


def perspective(fov_y, aspect, near, far):
    """{_FUNCTION_COMMENT}"""
    focal = 1 / math.tan(math.radians(fov_y) / 2)
    m = [0.0] * 16
    m[0] = focal / aspect
    m[5] = focal
    m[10] = -1.0 if math.isinf(far) else (far + near) / (near - far)
    m[11] = -1.0
    m[14] = -2 * near if math.isinf(far) else 2 * far * near / (near - far)
    return m


{_projection_statement(spec, "", "math.inf", "projection = perspective({})", "projection = [{}]", "#")}
'''
