"""One pass over the objects through the scene's own camera, with its own depth and cull state."""

from collections.abc import Callable
from typing import Any

from frustumlab.figures.palette import palette_on
from frustumlab.geometry.colors import rgb
from frustumlab.geometry.linalg import allow_nan, is_finite, scaling
from frustumlab.graphics import gl
from frustumlab.graphics.gpu import Gpu
from frustumlab.graphics.target import Color, Target
from frustumlab.graphics.tile import Tile
from frustumlab.scene.draw_order import Batch, drawn_batches
from frustumlab.scene.frame import Frame, Placed
from frustumlab.scene.settings import cleared_depth, is_testing_depth

# A line has exactly its face's depth, so it needs the tie where OpenGL would use a polygon offset.
_FOR_LINES = {"less": "lequal", "greater": "gequal"}


@allow_nan
def draw_scene(
    gpu: Gpu,
    target: Target,
    frame: Frame,
    tile: Tile,
    output: str,
    background: Color,
    uniforms: Callable[[Placed], dict[str, Any]] = lambda item: {},
) -> None:
    state, style = frame.scene.state, frame.scene.style
    bits = gpu.driver.depth_bits(state.depth_bits)
    target.begin(tile.drawn_size, background, bits, cleared_depth(state))
    palette = palette_on(frame.scene.image.background)
    # Going through -1..1 would round away what a float buffer gains from reversed z.
    zero_to_one = bits == 32 and frame.rules.zero_to_one and gpu.driver.clip_control
    upright = scaling(1, -1 if frame.rules.y_down else 1, 1) @ frame.projection
    projection = tile.matrix @ (upright if zero_to_one else frame.gl_projection)

    def draw(batch: Batch, *, outline: bool = False, over_faces: bool = False) -> None:
        item = batch.item
        values = {
            "to_clip": projection @ item.to_eye,
            "to_viewer": item.to_eye,
            "lit": style.lit and not batch.is_lines,
            "culled_color": rgb(palette.culled),
            "failing_depth": -1.0,
        }
        func: str = state.depth_func
        if over_faces and func in _FOR_LINES and is_testing_depth(state):
            func, values["failing_depth"] = _FOR_LINES[func], cleared_depth(state)
        if batch.is_lines:
            values["color"] = rgb(palette.ink)
        gl.glDepthFunc(getattr(gl, f"GL_{func.upper()}"))
        gl.glDepthMask(state.depth_write and not over_faces)
        gl.glFrontFace(gl.GL_CCW if frame.front_sign(item) > 0 else gl.GL_CW)
        shown = "SHADED" if output == "BACK_FACES" and batch.is_lines else output
        gpu.draw_mesh(batch, tile, shown, outline=outline, **values | uniforms(item))

    batches = [batch for batch in drawn_batches(frame) if is_finite(batch.item.to_clip)]
    if output in ("DEPTH", "COUNT"):
        batches = [batch for batch in batches if not batch.is_lines]
    (gl.glEnable if state.depth_test else gl.glDisable)(gl.GL_DEPTH_TEST)
    (gl.glDisable if state.cull == "none" else gl.glEnable)(gl.GL_CULL_FACE)
    gl.glCullFace(gl.GL_FRONT if state.cull == "front" else gl.GL_BACK)
    if zero_to_one:
        gpu.driver.set_zero_to_one(True)
    hides_lines = style.wireframe and not style.see_through
    if hides_lines and output == "DEPTH":
        hides_lines = outline = False  # the buffer holds the faces
    else:
        outline = style.wireframe
    if hides_lines and is_testing_depth(state):
        gl.glColorMask(False, False, False, False)
        for batch in batches:
            draw(batch)
        gl.glColorMask(True, True, True, True)
    for batch in batches:
        draw(batch, outline=outline, over_faces=batch.is_lines or hides_lines)
    if zero_to_one:
        gpu.driver.set_zero_to_one(False)
