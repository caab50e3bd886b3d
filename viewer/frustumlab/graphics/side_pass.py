"""The side view: the objects from outside, the camera's picture, and the stage's sheets and lines."""

import numpy as np

from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Lines, Polygon, SideViewLayout
from frustumlab.geometry import linalg
from frustumlab.geometry.clipping import winding_form
from frustumlab.geometry.colors import rgb
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.graphics import gl
from frustumlab.graphics.gpu import Gpu, local_space
from frustumlab.graphics.target import Texture
from frustumlab.graphics.tile import Tile
from frustumlab.scene.draw_order import drawn_batches
from frustumlab.scene.frame import Frame

_PICTURE_OPACITY = 0.78  # a near plane close to the objects must not hide them
# A segment becomes two triangles. Each corner: which end, and which side.
_ENDS, _SIDES = np.array([0, 1, 1, 0, 1, 0]), np.array([-1, -1, 1, -1, 1, 1])


@allow_nan
def draw_side(
    gpu: Gpu, frame: Frame, stage: SideViewLayout, tile: Tile, palette: Palette, picture: Texture | None
) -> None:
    to_clip = tile.matrix @ stage.to_clip
    lines = [shape for shape in stage.shapes if isinstance(shape, Lines)]
    gpu.draw_flat(_ribbons([each for each in lines if each.behind], to_clip, tile))
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glDepthFunc(gl.GL_LEQUAL)
    gl.glFrontFace(gl.GL_CCW)
    _draw_objects(gpu, frame, stage, tile, palette)
    gl.glDepthMask(False)
    if picture is not None and stage.picture is not None:
        corners = _fan(stage.picture)
        gpu.draw_flat(_vertices(linalg.transform(to_clip, corners[:, :3]), _PICTURE_OPACITY, corners[:, 3:]), picture)
    guides = [_sheet(shape, to_clip) for shape in stage.shapes if isinstance(shape, Polygon)]
    guides += [_ribbons([each for each in lines if not each.behind], to_clip, tile)]
    gpu.draw_flat(np.vstack(guides))


def _draw_objects(gpu: Gpu, frame: Frame, stage: SideViewLayout, tile: Tile, palette: Palette) -> None:
    culled_sign = {"none": 0, "back": -1, "front": 1}[frame.scene.state.cull]
    rotation = stage.to_clip[:3, :3] / np.linalg.norm(stage.to_clip[:3, :3], axis=1, keepdims=True)
    for batch in drawn_batches(frame):
        item = batch.item
        to_stage = stage.from_world @ item.model
        form = winding_form(item.to_clip @ local_space(item.mesh)) * culled_sign * frame.front_sign(item)
        uniforms = {
            "to_clip": tile.matrix @ stage.to_clip @ to_stage,
            "to_viewer": (rotation * [[1], [1], [-1]]) @ to_stage[:3, :3],
            "to_camera_clip": item.to_clip if frame.is_drawable else np.diag([0, 0, 0, -1.0]),
            "culled_form": np.nan_to_num(form / np.abs(form).max()),
            "culled_color": rgb(palette.culled),
            "clipped_color": rgb(palette.clipped),
            "lit": not batch.is_lines,
        }
        if batch.is_lines:
            uniforms |= {"color": rgb(palette.ink), "half_width": 0.4 * tile.pixel}
        gpu.draw_mesh(batch, tile, "SIDE", outline=False, **uniforms)


def _fan(corners: Array) -> Array:
    return corners[[index for last in range(2, len(corners)) for index in (0, last - 1, last)]]


def _vertices(clip: Array, color: Array | float, detail: Array) -> Array:
    vertices = np.zeros((len(clip), 12))
    vertices[:, :4], vertices[:, 4:8], vertices[:, 8 : 8 + detail.shape[-1]] = clip, color, detail
    return vertices


def _premultiplied(shape: Lines | Polygon) -> Array:
    return np.asarray(np.multiply([*rgb(shape.color), 1.0], shape.opacity))


def _sheet(sheet: Polygon, to_clip: Array) -> Array:
    return _vertices(linalg.transform(to_clip, _fan(sheet.corners)), _premultiplied(sheet), np.array([0, 1.0]))


def _ribbons(groups: list[Lines], to_clip: Array, tile: Tile) -> Array:
    """Lines as thin quads, since ES 2 need not draw any wider than a pixel."""
    if not groups:
        return np.zeros((0, 12))
    styles = [[*_premultiplied(lines), lines.width * tile.pixel / 2, lines.dash * tile.pixel] for lines in groups]
    style = np.repeat(styles, [len(lines.segments) for lines in groups], axis=0)
    half_width, dash = style[:, 4:5], style[:, 5:]
    ends = linalg.transform(to_clip, np.vstack([lines.segments for lines in groups]))
    half_size = np.array(tile.drawn_size) / 2
    along = (ends[:, 1, :2] - ends[:, 0, :2]) * half_size
    length = np.hypot(*along.T)[:, None]
    across = _SIDES * (half_width + 1)
    vertices = np.zeros((len(ends), 6, 12))
    vertices[..., :4] = ends[:, _ENDS]
    vertices[..., :2] += across[..., None] * (along[:, ::-1] * (-1, 1) / length / half_size)[:, None]
    vertices[..., 2] -= 2e-4  # in front of the surface that a line lies on
    vertices[..., 4:8] = style[:, None, :4]
    vertices[..., 8], vertices[..., 9] = across, half_width
    vertices[..., 10] = np.where(dash > 0, _ENDS * length * 0.6 / dash, 0)
    return vertices.compress(length[:, 0] > 1e-6, axis=0).reshape(-1, 12)
