"""The scene's projection, view and state as code. It holds numbers only, never the user's text."""

from collections.abc import Callable
from dataclasses import dataclass

from frustumlab.codegen import android, native, no_dependencies, science, web
from frustumlab.codegen.spec import CodeSpec
from frustumlab.common.errors import InputError, suggestion
from frustumlab.scene.draw import RenderPass


@dataclass(frozen=True)
class Target:
    title: str
    api: str  # whose clip space the matrices are for; empty for the scene's own
    write: Callable[[CodeSpec], str]


TARGETS = {
    "android-kotlin": Target("Android OpenGL ES, Kotlin", "opengl", android.kotlin),
    "android-java": Target("Android OpenGL ES, Java", "opengl", android.java),
    "glm": Target("OpenGL with GLM", "opengl", native.glm),
    "webgl": Target("WebGL with gl-matrix", "opengl", web.gl_matrix),
    "threejs": Target("three.js", "opengl", web.three),
    "vulkan": Target("Vulkan with GLM", "vulkan", native.glm),
    "direct3d": Target("Direct3D 11 with DirectXMath", "direct3d", native.direct3d),
    "metal": Target("Metal, Swift", "metal", native.metal),
    "webgpu": Target("WebGPU with gl-matrix", "webgpu", web.gl_matrix),
    "numpy": Target("numpy", "", science.numpy),
    "opencv": Target("OpenCV, Python", "opengl", science.opencv),
    "latex": Target("LaTeX", "", science.latex),
    "c": Target("C, no dependencies", "opengl", no_dependencies.c),
    "java": Target("Java, no dependencies", "opengl", no_dependencies.java),
    "python": Target("Python, no dependencies", "opengl", no_dependencies.python),
}
_ALIASES = {
    "android": "android-kotlin",
    "kotlin": "android-kotlin",
    "opengl": "glm",
    "gl-matrix": "webgl",
    "three.js": "threejs",
}


def write_code(render_pass: RenderPass, name: str) -> str:
    """The frame's matrices and state as code for the target of this name."""
    target = TARGETS.get(_ALIASES.get(name.lower(), name.lower()))
    if target is None:
        raise InputError(f'there is no target "{name}". {suggestion(name, TARGETS)}')
    if not render_pass.camera.is_finite:
        raise InputError("the matrices hold NaN or infinity, so there is no code to give. Mend the findings first.")
    return (
        target.write(CodeSpec(render_pass.camera, render_pass.state, target.api or render_pass.state.api)).strip("\n")
        + "\n"
    )
