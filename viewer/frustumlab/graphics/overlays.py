"""Pictures of how the picture came about: wrong occlusion, overdraw and the depth buffer."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.projections import ProjectionMatrix
from frustumlab.figures.palette import OVERDRAW_COLORS, palette_on
from frustumlab.geometry.linalg import Array, allow_nan, as_rows, is_finite
from frustumlab.graphics import gl
from frustumlab.graphics.gpu import Gpu, local_space
from frustumlab.graphics.scene_pass import draw_scene
from frustumlab.graphics.target import CLEAR, Target
from frustumlab.graphics.tile import Tile
from frustumlab.scene.frame import Frame, Placed
from frustumlab.scene.frustum import linear_depth_range
from frustumlab.scene.settings import State, cleared_depth, is_testing_depth

_SAME_SURFACE = 256  # of 2^24 steps across the scene's depth: where two surfaces cross, either is right


@dataclass(frozen=True)
class Tally:
    covered: int = 0  # pixels with something in them
    counted: int = 0  # of those, the wrong ones; or the fragments drawn into them

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.covered + other.covered, self.counted + other.counted)

    @property
    def ratio(self) -> float:
        return self.counted / max(self.covered, 1)


def _bytes(color: str) -> list[int]:
    return [*bytes.fromhex(color[1:]), 255]


def overdraw(gpu: Gpu, target: Target, frame: Frame, tile: Tile) -> tuple[Array, Tally]:
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE)
    draw_scene(gpu, target, frame, tile, "COUNT", CLEAR)
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
    counts = target.read()[..., 0]
    ramp = np.array([[0, 0, 0, 0], *map(_bytes, OVERDRAW_COLORS)], np.uint8)
    return ramp.take(counts, axis=0, mode="clip"), Tally(int(np.count_nonzero(counts)), int(counts.sum()))


@allow_nan
def wrong_occlusion(gpu: Gpu, target: Target, frame: Frame, tile: Tile) -> tuple[Array, Tally]:
    """Compares the distance that each pixel shows with that of a second, correct, drawing."""
    marks = np.zeros((tile.size[1], tile.size[0], 4), np.uint8)
    distances = np.array([frame.distance(item.corners_eye) for item in frame.placed])
    if not len(distances) or not is_finite(distances) or not frame.is_drawable:
        return marks, Tally()
    margin = 0.01 * np.ptp(distances) + 1e-4 * np.abs(distances).max()
    nearest, farthest = distances.min() - margin, distances.max() + margin

    def share_of_depth(item: Placed) -> dict[str, Any]:
        row = frame.distance((item.to_eye @ local_space(item.mesh)).T) - (0, 0, 0, nearest)
        return {"local_to_share": row / (farthest - nearest)}

    def shown(drawn: Frame) -> Array:
        draw_scene(gpu, target, drawn, tile, "DISTANCE", CLEAR, share_of_depth)
        packed = np.ascontiguousarray(target.read()).view(">u4")[..., 0]
        return np.where(packed & 255, packed >> 8, 1 << 25)

    actual, ideal = shown(frame), shown(_ideal(frame, nearest, farthest))
    wrong = actual > ideal + _SAME_SURFACE
    rows, columns = np.nonzero(wrong)
    is_stripe = (columns + tile.corner[0] + rows + tile.corner[1]) // max(1, round(2 * tile.scale)) % 4 == 0
    color = _bytes(palette_on(frame.scene.image.background).wrong)
    marks[rows, columns] = np.where(is_stripe[:, None], [*(np.array(color[:3]) // 3), 255], color)
    return marks, Tally(int(np.count_nonzero(ideal < 1 << 25)), len(rows))


def _ideal(frame: Frame, nearest: float, farthest: float) -> Frame:
    """The same picture with a working depth test, and all its precision spent on the objects."""
    matrix, lens, state = frame.gl_projection, frame.lens, frame.scene.state
    if lens is not None:
        near, far = sorted((lens.near, lens.far))
        near, far = max(near, nearest), min(far, farthest) if far > 0 else farthest
        near = max(near, 1e-4 * far) if lens.perspective else near
        if near < far:
            matrix = replace(lens, near=near, far=far, rules=ClipRules(), reversed_z=False).matrix()
    projection = ProjectionMatrix(rows=as_rows(matrix.clip(-1e38, 1e38)))
    return frame.showing(
        frame.scene.replace(projection=projection, state=State(cull=state.cull, front_face=state.front_face))
    )


@allow_nan
def draw_depth(gpu: Gpu, target: Target, frame: Frame, tile: Tile, transparent: bool) -> None:
    state, lens = frame.scene.state, frame.lens
    to_grey = np.eye(2)  # grey = (a depth + b) / (c depth + d)
    if frame.scene.display.overlay == "depth-linear" and lens is not None:
        (a, b), (c, d) = frame.gl_projection[2:, 2:] * (1 if lens.left_handed else -1, 1)
        black, white = linear_depth_range(frame)
        to_grey = np.array([[1, -black], [0, white - black]]) @ [[-d, b], [c, -a]] @ [[2, -1], [0, 1]]
    above, below = to_grey @ (cleared_depth(state), 1)
    cleared = float(np.nan_to_num(abs(above / below), nan=1).clip(0, 1))
    background = CLEAR if transparent else (cleared, cleared, cleared, 1.0)
    if not (is_testing_depth(state) and state.depth_write):
        target.begin(tile.size, background)  # nothing is ever written
        return
    values = {"depth_to_grey": to_grey.ravel(), "depth_steps": 65535 * (gpu.driver.depth_bits(state.depth_bits) == 16)}
    draw_scene(gpu, target, frame, tile, "DEPTH", background, lambda item: values)
