"""Draws a frame's passes as a program would: each with its own clear, viewport, camera, and depth and cull state."""

from collections.abc import Callable
from typing import Any

from frustumlab.figures.palette import palette_on
from frustumlab.geometry import linalg
from frustumlab.geometry.colors import rgb
from frustumlab.geometry.image_size import box_in_pixels
from frustumlab.geometry.linalg import allow_nan
from frustumlab.graphics import gl
from frustumlab.graphics.batches import Batch, plain_batch
from frustumlab.graphics.gpu import Gpu, Output, Part
from frustumlab.graphics.target import Color, Target
from frustumlab.graphics.tile import Tile
from frustumlab.scene.draw import RenderPass
from frustumlab.scene.draw_order import reached_passes
from frustumlab.scene.frame import Frame
from frustumlab.scene.state import State

# An edge line has exactly its face's depth, so it must pass the depth test when the two are equal.
_DEPTH_FUNC_FOR_LINES = {"less": "lequal", "greater": "gequal"}
# But a line at exactly the cleared depth must still fail, as its face did, so mesh.frag discards it at `failing_depth`.
_NO_FAILING_DEPTH = -1.0  # outside 0..1, so that no fragment is discarded
_POINTS_OVER_PHOTO = "#20ff60"  # in their own colours, they would vanish just where they are right

BatchUniforms = Callable[[Batch], dict[str, Any]]


def draw_frame(gpu: Gpu, target: Target, frame: Frame, tile: Tile, output: Output, background: Color) -> None:
    """Clears the target, and draws every pass into it."""
    begin_image(gpu, target, frame.passes[0].state, tile, background)
    for render_pass in reached_passes(frame):
        if clear := render_pass.clear:
            color = background if clear.background is None else (*rgb(clear.background), 1.0)
            clear_before(target, render_pass, tile, color if clear.color else None)
        points = _dataset_points(gpu, frame) if render_pass.index == 0 else []
        draw_pass(gpu, frame, render_pass, [*points, *gpu.batches(frame, render_pass)], tile, output)


def _dataset_points(gpu: Gpu, frame: Frame) -> list[Batch]:
    if frame.dataset is None or not frame.shows_points:
        return []
    # A software renderer takes half a second for each million.
    points = frame.dataset.thinned_points if gpu.driver.is_software else frame.dataset.points
    assert points is not None
    color = None if points.mesh.has_colors else palette_on(frame.background).faint
    return [plain_batch(points, color if frame.photo is None else _POINTS_OVER_PHOTO, points.mesh.primitive_count)]


def begin_image(gpu: Gpu, target: Target, state: State, tile: Tile, background: Color) -> None:
    """Gives the target the state's depth buffer, and clears it."""
    target.begin(tile.drawn_size, background, gpu.driver.depth_bits(state.depth_bits), state.cleared_depth)


def clear_before(target: Target, render_pass: RenderPass, tile: Tile, color: Color | None) -> None:
    """Does the pass's clear of depth, if it has one, and clears the same region to this colour, if one is given."""
    clear = render_pass.clear
    if clear and (box := tile.gl_box(clear.box(tile.picture))):
        target.clear(color, render_pass.state.cleared_depth if clear.depth else None, box)


@allow_nan
def draw_pass(
    gpu: Gpu,
    frame: Frame,
    render_pass: RenderPass,
    batches: list[Batch],
    tile: Tile,
    output: Output,
    more_uniforms: BatchUniforms | None = None,
) -> None:
    """Draws the batches with the pass's viewport, camera, state and style: first all faces, then all edge lines."""
    camera, state, style = render_pass.camera, render_pass.state, render_pass.style
    viewport = box_in_pixels(camera.viewport_fractions, tile.picture)
    if not (gl_viewport := tile.gl_box(viewport)):
        return
    gl.glViewport(*gl_viewport)
    gl.glEnable(gl.GL_SCISSOR_TEST)  # some drivers draw points that lie beside the viewport
    gl.glScissor(*gl_viewport)
    gl.set_enabled(gl.GL_DEPTH_TEST, state.depth_test)
    gl.glCullFace(gl.GL_FRONT if state.cull == "front" else gl.GL_BACK)
    # Going through -1..1 would round away what a float buffer gains from reversed z.
    zero_to_one = gpu.driver.depth_bits(state.depth_bits) == 32 and camera.rules.zero_to_one and gpu.driver.clip_control
    projection = camera.gl_projection
    if zero_to_one:
        projection = linalg.scaling(1, -1 if camera.rules.y_down else 1, 1) @ camera.projection
        gpu.driver.set_zero_to_one(True)
    projection = tile.crop_matrix(viewport) @ projection
    palette = palette_on(frame.background)

    def draw(part: Part, *, over_faces: bool = False) -> None:
        """`over_faces` says that the depth buffer already holds the faces that these lines lie on."""
        depth_func: str = state.depth_func
        failing_depth = _NO_FAILING_DEPTH
        if over_faces and state.depth_func in _DEPTH_FUNC_FOR_LINES and state.is_testing_depth:
            depth_func, failing_depth = _DEPTH_FUNC_FOR_LINES[state.depth_func], state.cleared_depth
        gl.glDepthFunc(getattr(gl, f"GL_{depth_func.upper()}"))
        gl.glDepthMask(state.depth_write and not over_faces)
        for batch in batches:
            to_eye = camera.view @ batch.model
            uniforms = {
                "to_clip": projection @ to_eye,
                "to_camera_clip": camera.gl_projection @ to_eye,
                "to_viewer": to_eye,
                "lit": style.lit,
                "affine": style.affine_textures,
                "culled_color": rgb(palette.culled),
                "failing_depth": failing_depth,
            }
            if part == "edges":
                uniforms["color"] = rgb(palette.ink)
            if more_uniforms:
                uniforms |= more_uniforms(batch)
            if linalg.is_finite(uniforms["to_camera_clip"]):
                gl.set_enabled(gl.GL_CULL_FACE, state.cull != "none" and not batch.is_double_sided)
                gl.glFrontFace(gl.GL_CCW if batch.front_sign > 0 else gl.GL_CW)
                gpu.draw_batch(
                    batch, part, tile, "SHADED" if (output, part) == ("BACK_FACES", "edges") else output, uniforms
                )

    if style.wireframe and style.see_through:
        draw("outlines")
    elif style.wireframe and output != "DEPTH":  # for a depth picture, the faces are what the buffer holds
        if state.is_testing_depth:
            gl.glColorMask(False, False, False, False)
            draw("faces")
            gl.glColorMask(True, True, True, True)
        draw("outlines", over_faces=True)
    else:
        draw("faces")
        if output not in ("DEPTH", "COUNT"):
            draw("edges", over_faces=True)
    if zero_to_one:
        gpu.driver.set_zero_to_one(False)
    gl.glDisable(gl.GL_SCISSOR_TEST)
    gl.glViewport(0, 0, *tile.drawn_size)
