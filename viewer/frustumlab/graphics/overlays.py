"""Pictures of how the picture came about: wrong occlusion, overdraw and the depth buffer."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.analysis.frustum import linear_depth_range
from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.projections import ProjectionMatrix
from frustumlab.figures.palette import OVERDRAW_COLORS, palette_on
from frustumlab.geometry.arrays import Indices, Mask, Pixels, Table
from frustumlab.geometry.colors import rgb_bytes
from frustumlab.geometry.linalg import allow_nan, is_finite
from frustumlab.graphics import gl
from frustumlab.graphics.batches import Batch
from frustumlab.graphics.camera_view import begin_image, clear_before, draw_pass
from frustumlab.graphics.gpu import Gpu
from frustumlab.graphics.target import TRANSPARENT, Color, Target
from frustumlab.graphics.tile import Tile
from frustumlab.scene.draw import RenderPass
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.draw_order import reached_passes
from frustumlab.scene.frame import Frame
from frustumlab.scene.state import State

# Distances are drawn as 2^24 steps across the objects' depth.
_NOTHING_DRAWN = 1 << 25
_SAME_SURFACE_STEPS = 256  # where two surfaces cross, either is right


@dataclass(frozen=True)
class OverlayCounts:
    covered: int = 0  # pixels with something in them
    counted: int = 0  # of those, the wrong ones; or the fragments drawn into them

    def __add__(self, other: "OverlayCounts") -> "OverlayCounts":
        return OverlayCounts(self.covered + other.covered, self.counted + other.counted)

    @property
    def ratio(self) -> float:
        return self.counted / max(self.covered, 1)


def overdraw(gpu: Gpu, target: Target, frame: Frame, tile: Tile) -> tuple[Pixels, OverlayCounts]:
    """Colours for how many fragments were written to each pixel, even if a later pass cleared them."""
    begin_image(gpu, target, frame.passes[0].state, tile, TRANSPARENT)
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE)
    for render_pass in reached_passes(frame):
        clear_before(target, render_pass, tile, None)
        draw_pass(gpu, frame, render_pass, gpu.batches(frame, render_pass), tile, "COUNT")
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
    counts = target.read()[..., 0]
    ramp = np.array([(0, 0, 0, 0), *((*rgb_bytes(color), 255) for color in OVERDRAW_COLORS)], np.uint8)
    return ramp.take(counts, axis=0, mode="clip"), OverlayCounts(int(np.count_nonzero(counts)), int(counts.sum()))


def wrong_occlusion(gpu: Gpu, target: Target, frame: Frame, tile: Tile) -> tuple[Pixels, OverlayCounts]:
    """Stripes on the pixels where the last group to cover them shows something other than its nearest surface."""
    is_covered, is_wrong = np.zeros((2, tile.size[1], tile.size[0]), bool)
    for group in frame.groups:
        if group.draws and group.camera.is_finite and is_finite(group.corner_distances):
            covered_by_group, wrong_in_group = _compare_with_ideal(gpu, target, frame, group, tile)
            is_covered |= covered_by_group
            is_wrong[covered_by_group] = wrong_in_group[covered_by_group]
    rows, columns = np.nonzero(is_wrong)
    is_stripe = (columns + tile.corner[0] + rows + tile.corner[1]) // max(1, round(2 * tile.line_scale)) % 4 == 0
    color = np.array(rgb_bytes(palette_on(frame.background).wrong))
    marks = np.zeros((*is_wrong.shape, 4), np.uint8)
    marks[rows, columns] = np.where(is_stripe[:, None], [*(color // 3), 255], [*color, 255])
    return marks, OverlayCounts(int(is_covered.sum()), len(rows))


@allow_nan
def _compare_with_ideal(gpu: Gpu, target: Target, frame: Frame, group: DrawGroup, tile: Tile) -> tuple[Mask, Mask]:
    """The pixels that the group covers, and those where it shows a farther surface than a correct drawing does."""
    distances, camera = group.corner_distances, group.camera
    margin = 0.01 * np.ptp(distances) + 1e-4 * np.abs(distances).max()
    nearest, farthest = distances.min() - margin, distances.max() + margin

    def to_fraction_of_depth(batch: Batch) -> dict[str, Any]:
        to_distance = (camera.view @ batch.model @ batch.from_local)[2] * camera.forward_z
        return {"local_to_fraction": (to_distance - (0, 0, 0, nearest)) / (farthest - nearest)}

    def drawn_distances(passes: list[RenderPass]) -> Indices:
        begin_image(gpu, target, passes[0].state, tile, TRANSPARENT)
        for render_pass, original in zip(passes, group.passes, strict=True):
            draw_pass(gpu, frame, render_pass, gpu.batches(frame, original), tile, "DISTANCE", to_fraction_of_depth)
        # mesh.frag wrote 24 bits of distance into R, G and B. Read as one big-endian integer, a pixel has those in its
        # top three bytes. Its lowest byte is alpha, which is 0 where nothing was drawn.
        packed = np.ascontiguousarray(target.read()).view(">u4")[..., 0]
        steps, alpha = packed >> 8, packed & 255
        return np.where(alpha > 0, steps, _NOTHING_DRAWN)

    actual = drawn_distances(group.passes)
    ideal = drawn_distances([_ideal_pass(render_pass, nearest, farthest) for render_pass in group.passes])
    return ideal < _NOTHING_DRAWN, actual > ideal + _SAME_SURFACE_STEPS


def _ideal_pass(render_pass: RenderPass, nearest: float, farthest: float) -> RenderPass:
    """The same picture with a working depth test, and all its precision spent between these distances."""
    camera, lens, state = render_pass.camera, render_pass.camera.lens, render_pass.state
    matrix = camera.gl_projection
    if lens is not None:
        near, far = sorted((lens.near, lens.far))
        far = min(far, farthest) if far > 0 else farthest
        near = max(near, nearest, 1e-4 * far) if lens.perspective else max(near, nearest)
        if near < far:
            matrix = replace(lens, near=near, far=far, rules=ClipRules(), reversed_z=False).matrix()
    camera = replace(camera, given_projection=ProjectionMatrix.of(matrix.clip(-1e38, 1e38)), rules=ClipRules())
    return replace(render_pass, camera=camera, state=State(cull=state.cull, front_face=state.front_face))


@allow_nan
def draw_depth(gpu: Gpu, target: Target, frame: Frame, tile: Tile, transparent: bool) -> None:
    """Draws the depth buffer in grey: each pass that writes depth, through its own projection."""

    def cleared_color(render_pass: RenderPass) -> Color:
        if transparent:
            return TRANSPARENT
        above, below = _depth_to_grey(frame, render_pass) @ (render_pass.state.cleared_depth, 1)
        grey = float(np.nan_to_num(abs(above / below), nan=1).clip(0, 1))
        return grey, grey, grey, 1.0

    def to_grey(render_pass: RenderPass, batch: Batch) -> dict[str, Any]:
        steps = 65535 if gpu.driver.depth_bits(render_pass.state.depth_bits) == 16 else 0
        return {"depth_to_grey": _depth_to_grey(frame, render_pass).ravel(), "depth_steps": steps}

    first = frame.passes[0]
    begin_image(gpu, target, first.state, tile, cleared_color(first))
    for render_pass in reached_passes(frame):
        if render_pass.clear and render_pass.clear.depth:
            clear_before(target, render_pass, tile, cleared_color(render_pass))
        if render_pass.state.is_writing_depth:
            draw_pass(
                gpu, frame, render_pass, gpu.batches(frame, render_pass), tile, "DEPTH", partial(to_grey, render_pass)
            )


def _depth_to_grey(frame: Frame, render_pass: RenderPass) -> Table:
    """The 2x2 matrix [[a, b], [c, d]] for which grey = (a depth + b) / (c depth + d)."""
    camera = render_pass.camera
    if frame.display.overlay != "depth-linear" or camera.lens is None:
        return np.eye(2)
    # Each step is a map of that form, so they multiply as matrices: depth to NDC, to distance, to grey.
    (a, b), (c, d) = camera.gl_projection[2:, 2:] * (camera.forward_z, 1)
    black, white = linear_depth_range(frame.group_of(render_pass.index))
    depth_to_ndc = np.array([[2, -1], [0, 1]])
    ndc_to_distance = np.array([[-d, b], [c, -a]])  # the inverse of ndc = (a distance + b) / (c distance + d)
    distance_to_grey = np.array([[1, -black], [0, white - black]])
    return np.asarray(distance_to_grey @ ndc_to_distance @ depth_to_ndc)
