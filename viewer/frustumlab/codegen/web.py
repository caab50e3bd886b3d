"""WebGL and WebGPU with gl-matrix, and three.js."""

import re

from frustumlab.codegen.literals import format_number, format_numbers, format_rows
from frustumlab.codegen.spec import CodeSpec
from frustumlab.codegen.state_calls import compare_words
from frustumlab.scene.state import State


def gl_matrix(spec: CodeSpec) -> str:
    is_webgpu = spec.api == "webgpu"
    projection, view = (
        f"mat4.fromValues({format_rows(matrix.T)});  // column by column"
        for matrix in (spec.projection, spec.camera.view)
    )
    if spec.call_kind and not (is_webgpu and spec.call_kind == "frustum"):  # gl-matrix has no frustumZO
        angle = f"{spec.fov('')} * Math.PI / 180, " if spec.call_kind == "perspective" else ""
        variant = "ZO" if is_webgpu else ""
        projection = f"mat4.{spec.call_kind}{variant}(mat4.create(), {angle}{spec.call_arguments('')});"
    if spec.look_at:
        view = f"mat4.lookAt(mat4.create(),{format_rows(spec.look_at, row_template='[{}]')});"
    state = spec.state_code() if is_webgpu else _webgl_state(spec)
    return f"""
import {{ mat4 }} from "gl-matrix";

{spec.heading("//")}
const projection = {projection}
const view = {view}

{state}
"""


def _webgl_state(spec: CodeSpec) -> str:
    """OpenGL's state calls in WebGL's spelling."""
    code = spec.state_code(clear_depth=f"glClearDepth({spec.state.clear_depth!r});")
    code = code.partition("\n")[2]  # the first line is on depth bits, which WebGL asks for its own way
    code += "\nglClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);"
    for in_c, in_webgl in (("GL_TRUE", "true"), ("GL_FALSE", "false")):
        code = code.replace(in_c, in_webgl)
    code = re.sub(r"\bgl([A-Z])", lambda found: f"gl.{found[1].lower()}", code).replace("GL_", "gl.")
    has_depth = str(spec.state.depth_bits > 0).lower()
    return f'// gl = canvas.getContext("webgl", {{ depth: {has_depth} }})\n{code}'


def _three_side(state: State) -> str:
    """The side that three.js must draw to cull as the state does. Its front is always counterclockwise."""
    if state.cull == "none":
        return "DoubleSide"
    keeps_counterclockwise = (state.cull == "back") == (state.front_face == "ccw")
    return "FrontSide" if keeps_counterclockwise else "BackSide"


def three(spec: CodeSpec) -> str:
    state = spec.state
    lens = spec.camera.lens
    if spec.call_kind == "perspective":
        camera = f"new THREE.PerspectiveCamera({spec.fov('')}, {spec.call_arguments('')});"
    elif spec.call_kind == "ortho":
        camera = f"new THREE.OrthographicCamera({spec.call_arguments('', top_first=True)});"
    else:
        kind = "Orthographic" if lens and not lens.perspective else "Perspective"
        camera = f"""new THREE.{kind}Camera();
// Row by row. updateProjectionMatrix() would overwrite it.
camera.projectionMatrix.set({format_rows(spec.projection)});
camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();"""
    if spec.look_at:
        eye, target, up = map(format_numbers, spec.look_at)
        view = f"camera.position.set({eye});\ncamera.up.set({up});\ncamera.lookAt({target});"
    else:
        view = f"camera.matrixAutoUpdate = false;\ncamera.matrix.set({format_rows(spec.camera.view)}).invert();"
    clear_depth = ""
    if state.clear_depth != 1:
        clear_depth = f"renderer.state.buffers.depth.setClear({format_number(state.clear_depth)});"
    return f"""
import * as THREE from "three";

{spec.heading("//")}
const camera = {camera}
{view}
camera.updateMatrixWorld(true);

const material = new THREE.MeshNormalMaterial({{
    depthTest: {str(state.depth_test and state.depth_bits > 0).lower()},
    depthWrite: {str(state.depth_write).lower()},
    depthFunc: THREE.{"".join(word.title() for word in compare_words(state))}Depth,
    side: THREE.{_three_side(state)},
}});
{clear_depth}
"""
