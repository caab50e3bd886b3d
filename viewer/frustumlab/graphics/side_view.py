"""Draws the side view: the shown pass's objects from outside, the camera's picture, and the layout's guides."""

import numpy as np

from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Lines, Polygon
from frustumlab.figures.side_view.dataset import dataset_meshes
from frustumlab.figures.side_view.layout import PICTURE_OPACITY, SideViewLayout
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix4, Points, Points4, Table
from frustumlab.geometry.clipping import winding_form
from frustumlab.geometry.colors import rgb
from frustumlab.geometry.linalg import allow_nan
from frustumlab.graphics import gl
from frustumlab.graphics.batches import plain_batch
from frustumlab.graphics.gpu import Gpu, Part
from frustumlab.graphics.target import Texture
from frustumlab.graphics.tile import Tile
from frustumlab.scene.draw import RenderPass
from frustumlab.scene.frame import Frame

_CLIPS_EVERYTHING = np.diag([0, 0, 0, -1.0])
# A segment becomes two triangles. Each corner: which end, and which side.
_ENDS, _SIDES = np.array([0, 1, 1, 0, 1, 0]), np.array([-1, -1, 1, -1, 1, 1])


@allow_nan
def draw_side_view(
    gpu: Gpu, frame: Frame, layout: SideViewLayout, tile: Tile, palette: Palette, picture: Texture | None
) -> None:
    to_clip = tile.matrix @ layout.to_clip
    lines = [shape for shape in layout.shapes if isinstance(shape, Lines)]
    gpu.draw_flat(_line_vertices([each for each in lines if each.behind], to_clip, tile))
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glDepthFunc(gl.GL_LEQUAL)
    gl.glFrontFace(gl.GL_CCW)
    parts: tuple[Part, ...] = ("faces", "edges")
    for part in parts:
        for render_pass in frame.shown_group.passes:
            _draw_objects(gpu, frame, render_pass, part, layout, tile, palette)
    for guide in dataset_meshes(frame, layout.settings, palette):
        batch = plain_batch(guide.placed, guide.color, guide.count)
        uniforms = {"to_clip": to_clip @ layout.from_world @ batch.model, "to_viewer": np.eye(4), "lit": False}
        gpu.draw_batch(batch, "faces", tile, "SHADED", uniforms)
    polygons = [shape for shape in layout.shapes if isinstance(shape, Polygon)]
    if solid := [each for each in polygons if each.opacity == 1]:
        gpu.draw_flat(_polygon_vertices(solid, to_clip))
    gl.glDepthMask(False)
    if picture is not None and layout.picture is not None:
        corners = linalg.transform(to_clip, _fan(layout.picture.corners))
        gpu.draw_flat(_vertices(corners, PICTURE_OPACITY, _fan(layout.picture.texture_coordinates)), picture)
    tints = _polygon_vertices([each for each in polygons if each.opacity < 1], to_clip)
    gpu.draw_flat(np.vstack([tints, _line_vertices([each for each in lines if not each.behind], to_clip, tile)]))


def _draw_objects(
    gpu: Gpu, frame: Frame, render_pass: RenderPass, part: Part, layout: SideViewLayout, tile: Tile, palette: Palette
) -> None:
    camera = render_pass.camera
    culled_sign = {"none": 0, "back": -1, "front": 1}[render_pass.state.cull]
    rotation = layout.to_clip[:3, :3] / np.linalg.norm(layout.to_clip[:3, :3], axis=1, keepdims=True)
    for batch in gpu.batches(frame, render_pass):
        to_layout, to_camera_clip = layout.from_world @ batch.model, camera.world_to_clip @ batch.model
        culled_form = np.zeros(4)
        if batch.mesh.primitive == "triangles" and not batch.is_double_sided:
            culled_form = winding_form(to_camera_clip @ batch.from_local) * culled_sign * batch.front_sign
        uniforms = {
            "to_clip": tile.matrix @ layout.to_clip @ to_layout,
            "to_viewer": (rotation * [[1], [1], [-1]]) @ to_layout[:3, :3],
            "to_camera_clip": to_camera_clip if camera.is_finite else _CLIPS_EVERYTHING,
            "culled_form": np.nan_to_num(culled_form / np.abs(culled_form).max()),
            "culled_color": rgb(palette.culled),
            "clipped_color": rgb(palette.clipped),
            "lit": True,
        }
        if part == "edges":
            uniforms |= {"color": rgb(palette.ink), "half_width": 0.4 * tile.samples_per_line_unit}
        gpu.draw_batch(batch, part, tile, "SIDE", uniforms)


def _fan(corners: Points) -> Points:
    """A convex polygon's corners as those of its triangles."""
    return corners[[index for last in range(2, len(corners)) for index in (0, last - 1, last)]]


def _vertices(clip: Points4, color: Floats | float, detail: Table) -> Table:
    """The vertices as rows for Gpu.draw_flat."""
    vertices = np.zeros((len(clip), 12))
    vertices[:, :4] = clip
    vertices[:, 4:8] = color
    vertices[:, 8 : 8 + detail.shape[-1]] = detail
    return vertices


def _premultiplied(shape: Lines | Polygon) -> list[float]:
    return [channel * shape.opacity for channel in (*rgb(shape.color), 1.0)]


def _polygon_vertices(polygons: list[Polygon], to_clip: Matrix4) -> Table:
    if not polygons:
        return np.zeros((0, 12))
    fans = [_fan(polygon.corners) for polygon in polygons]
    colors = np.repeat([_premultiplied(polygon) for polygon in polygons], [len(fan) for fan in fans], axis=0)
    return _vertices(linalg.transform(to_clip, np.vstack(fans)), colors, np.array([0, 1.0]))


def _line_vertices(shapes: list[Lines], to_clip: Matrix4, tile: Tile) -> Table:
    """The lines as thin quads, since ES 2 need not draw any wider than a pixel."""
    if not shapes:
        return np.zeros((0, 12))
    styles = [
        [*_premultiplied(lines), lines.width * tile.samples_per_line_unit / 2, lines.dash * tile.samples_per_line_unit]
        for lines in shapes
    ]
    style = np.repeat(styles, [len(lines.segments) for lines in shapes], axis=0)
    color, half_width, dash = np.hsplit(style, [4, 5])
    ends = linalg.transform(to_clip, np.vstack([lines.segments for lines in shapes]))
    half_size = np.array(tile.drawn_size) / 2
    along = (ends[:, 1, :2] - ends[:, 0, :2]) * half_size
    length = np.hypot(*along.T)[:, None]
    across = _SIDES * (half_width + 1)  # a pixel wider, for the antialiased rim
    vertices = np.zeros((len(ends), 6, 12))
    vertices[..., :4] = ends[:, _ENDS]
    vertices[..., :2] += across[..., None] * (along[:, ::-1] * (-1, 1) / length / half_size)[:, None]
    vertices[..., 2] -= 2e-4  # in front of the surface that a line lies on
    vertices[..., 4:8] = color[:, None]
    vertices[..., 8] = across
    vertices[..., 9] = half_width
    vertices[..., 10] = np.where(dash > 0, _ENDS * length * 0.6 / dash, 0)
    return vertices.compress(length[:, 0] > 1e-6, axis=0).reshape(-1, 12)
