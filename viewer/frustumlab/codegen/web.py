"""WebGL and WebGPU with gl-matrix, and three.js."""

import re

from frustumlab.codegen.spec import Spec, lines_of, number, numbers
from frustumlab.codegen.state_calls import compare_words


def gl_matrix(spec: Spec) -> str:
    is_webgpu = spec.api == "webgpu"
    projection, view = (
        f"mat4.fromValues({lines_of(matrix.T)});  // column by column" for matrix in (spec.projection, spec.frame.view)
    )
    if spec.call and not (is_webgpu and spec.call == "frustum"):  # gl-matrix has no frustumZO
        angle = f"{spec.fov('')} * Math.PI / 180, " if spec.call == "perspective" else ""
        projection = f"mat4.{spec.call}{'ZO' * is_webgpu}(mat4.create(), {angle}{spec.arguments('')});"
    if spec.look_at:
        view = f"mat4.lookAt(mat4.create(),{lines_of(spec.look_at, around='[{}]')});"
    state = spec.state()
    if not is_webgpu:
        state = state.partition("\n")[2] + "\nglClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);"
        state = (
            state.replace("GL_TRUE", "true")
            .replace("GL_FALSE", "false")
            .replace("Depthf(", "Depth(")
            .replace("f);", ");")
        )
        state = re.sub(r"\bgl([A-Z])", lambda found: f"gl.{found[1].lower()}", state).replace("GL_", "gl.")
        state = (
            f'// gl = canvas.getContext("webgl", {{ depth: {str(spec.frame.scene.state.depth_bits > 0).lower()}'
            f" }})\n{state}"
        )
    return f"""
import {{ mat4 }} from "gl-matrix";

{spec.heading("//")}
const projection = {projection}
const view = {view}

{state}
"""


def three(spec: Spec) -> str:
    state, lens = spec.frame.scene.state, spec.frame.lens
    if spec.call == "perspective":
        camera = f"new THREE.PerspectiveCamera({spec.fov('')}, {spec.arguments('')});"
    elif spec.call == "ortho":
        camera = f"new THREE.OrthographicCamera({spec.arguments('', top_first=True)});"
    else:
        camera = f"""new THREE.{"Orthographic" if lens and not lens.perspective else "Perspective"}Camera();
// Row by row. updateProjectionMatrix() would overwrite it.
camera.projectionMatrix.set({lines_of(spec.projection)});
camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();"""
    if spec.look_at:
        eye, target, up = map(numbers, spec.look_at)
        view = f"camera.position.set({eye});\ncamera.up.set({up});\ncamera.lookAt({target});"
    else:
        view = f"camera.matrixAutoUpdate = false;\ncamera.matrix.set({lines_of(spec.frame.view)}).invert();"
    keeps_ccw = (state.cull == "back") == (state.front_face == "ccw")
    side = "Double" if state.cull == "none" else "Front" if keeps_ccw else "Back"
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
    side: THREE.{side}Side,
}});
{f"renderer.state.buffers.depth.setClear({number(state.clear_depth)});" * (state.clear_depth != 1)}
"""
