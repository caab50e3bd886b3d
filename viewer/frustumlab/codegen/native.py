"""OpenGL and Vulkan with GLM, Direct3D with DirectXMath, and Metal with simd."""

from frustumlab.codegen.literals import format_rows
from frustumlab.codegen.spec import CodeSpec


def glm(spec: CodeSpec) -> str:
    is_vulkan = spec.api == "vulkan"
    projection = f"glm::mat4({format_rows(spec.projection.T, 'f')});  // column by column"
    view = f"glm::mat4({format_rows(spec.camera.view.T, 'f')});  // column by column"
    if spec.call_kind:
        angle = f"glm::radians({spec.fov('f')}), " if spec.call_kind == "perspective" else ""
        variant = "RH_ZO" if is_vulkan else ""
        projection = f"glm::{spec.call_kind}{variant}({angle}{spec.call_arguments('f')});"
        if is_vulkan and spec.call_kind == "perspective":
            projection += "\nprojection[1][1] *= -1.0f;"
        elif is_vulkan:
            projection += "\n// The whole y row is flipped: [1][1] alone would move an off-centre picture."
            projection += "\nprojection = glm::scale(glm::mat4(1.0f), glm::vec3(1.0f, -1.0f, 1.0f)) * projection;"
    if spec.look_at:
        view = f"glm::lookAt({format_rows(spec.look_at, 'f', 'glm::vec3({})')});"
    state = spec.state_code() if is_vulkan else _opengl_state(spec)
    return f"""
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

{spec.heading("//")}
glm::mat4 projection = {projection}
glm::mat4 view = {view}

{state}
"""


def _opengl_state(spec: CodeSpec) -> str:
    # OpenGL ES has no glClearDepth, and desktop OpenGL has no glClearDepthf before 4.1.
    depth = repr(spec.state.clear_depth)
    clear_depth = f"#ifdef GL_ES_VERSION_2_0\nglClearDepthf({depth}f);\n#else\nglClearDepth({depth});\n#endif"
    return spec.state_code(clear_depth=clear_depth) + "\nglClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);"


def direct3d(spec: CodeSpec) -> str:
    names = {"perspective": "PerspectiveFov", "frustum": "PerspectiveOffCenter", "ortho": "OrthographicOffCenter"}
    projection, view = (f"XMMATRIX({format_rows(matrix.T, 'f')})" for matrix in (spec.projection, spec.camera.view))
    if spec.call_kind:
        angle = f"XMConvertToRadians({spec.fov('f')}), " if spec.call_kind == "perspective" else ""
        projection = f"XMMatrix{names[spec.call_kind]}RH({angle}{spec.call_arguments('f')})"
    if spec.look_at:
        view = f"XMMatrixLookAtRH({format_rows(spec.look_at, 'f', 'XMVectorSet({}, 0.0f)')})"
    return f"""
#include <DirectXMath.h>
using namespace DirectX;

{spec.heading("//")}
// Row vectors: clip = position * view * projection. Transpose for a column-major HLSL constant.
XMMATRIX projection = {projection};
XMMATRIX view = {view};

{spec.state_code()}
"""


def metal(spec: CodeSpec) -> str:
    projection, view = (
        format_rows(matrix.T, row_template="SIMD4<Float>({})") for matrix in (spec.projection, spec.camera.view)
    )
    return f"""
import simd

{spec.heading("//")}
let projection = simd_float4x4(columns: ({projection}))
let view = simd_float4x4(columns: ({view}))

{spec.state_code()}
"""
