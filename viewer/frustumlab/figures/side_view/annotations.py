"""What is painted over the side view's picture: dots, labels, the legend and the scale."""

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import number_text
from frustumlab.figures.legend import legend
from frustumlab.figures.outlines import hull
from frustumlab.figures.palette import Palette
from frustumlab.figures.section import MOST_NAMES
from frustumlab.figures.shapes import Dot, Drawing, Label, Lines, Polygon, Shape, moved, points_of, segments_to_avoid
from frustumlab.figures.side_view.dataset import dataset_caption
from frustumlab.figures.side_view.layout import SideViewLayout
from frustumlab.figures.side_view.world_scale import corner_axes, scale_bar
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point2, Points2
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame

_MOST_OUTLINES = 200  # labels keep clear of more objects than this as of one
_MOST_AVOIDED_SEGMENTS = 40  # of one Lines
_ANGLES = (np.arange(8) + 0.5) * np.pi / 4
_OCTAGON = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) / np.cos(np.pi / 8)  # around the unit circle


@allow_nan
def annotations(frame: Frame, layout: SideViewLayout, palette: Palette, *, with_names: bool = False) -> Drawing:
    """The shapes in pixels. The objects are named in the world, and with `with_names` in eye space too."""
    group, is_world = frame.shown_group, layout.settings.space == "world"
    morph = 0.0 if is_world else frame.display.morph
    fixed = _legend(group, layout, palette)
    if morph:
        text = _morph_caption(group.camera, morph)
        fixed.append(Label(np.array([4, 14]), text, palette.ink, (1, 0), palette.background))
    if is_world:
        fixed += corner_axes(layout, palette)
        if caption := dataset_caption(frame):
            fixed.append(Label(np.array([4, 14]), caption, palette.faint, (1, 0), palette.background))
    if layout.viewpoint.is_along_an_axis and not morph:
        fixed += scale_bar(layout, palette)
    shapes = fixed + [moved(shape, layout.to_pixels) for shape in layout.shapes if isinstance(shape, Dot | Label)]
    outlines = _object_outlines(group, layout, steady=not morph)
    if (is_world or with_names) and len(group.draws) <= MOST_NAMES:
        for draw, outline in zip(group.draws, outlines, strict=True):
            shapes.append(Label(_foot(outline), draw.object.name, palette.faint, (0, 1), palette.background))
    if len(outlines) > _MOST_OUTLINES:
        outlines = hull(np.nan_to_num(outlines.reshape(-1, 2)))[None]
    obstacles = [*outlines, *(points_of(shape).reshape(-1, 2) for shape in fixed if isinstance(shape, Lines | Polygon))]
    if layout.picture is not None:
        obstacles.append(layout.to_pixels(layout.picture.corners))
    if layout.camera_body is not None:
        obstacles.append(layout.to_pixels(layout.camera_body))
    avoided_lines = segments_to_avoid(layout.shapes, dimensions=3, most_each=_MOST_AVOIDED_SEGMENTS)
    return Drawing(layout.size, shapes, obstacles, layout.to_pixels(avoided_lines))


def _object_outlines(group: DrawGroup, layout: SideViewLayout, *, steady: bool) -> Points2:
    """(n, 8, 2): points around each object. If `steady`, around all its spin, so that labels do not jump about."""
    outlines = layout.to_pixels(linalg.project(layout.from_world, group.corners_world))
    if steady and group.is_spinning.any():
        centres = layout.to_pixels(linalg.project(layout.from_world, group.spheres.centres[group.is_spinning]))
        scale = layout.viewpoint.pixels_per_unit(layout.size) * linalg.length(layout.from_world[2, :3])
        outlines[group.is_spinning] = (
            centres[:, None] + scale * group.spheres.radii[group.is_spinning, None, None] * _OCTAGON
        )
    return outlines


def _foot(outline: Points2) -> Point2:
    """The middle of an outline's lowest corners."""
    heights = np.nan_to_num(outline[:, 1])
    return np.asarray(outline[heights >= heights.max() - 0.05 * np.ptp(heights)].mean(axis=0))


def _legend(group: DrawGroup, layout: SideViewLayout, palette: Palette) -> list[Shape]:
    entries = []
    if not (np.abs(group.corners_clip[..., :3]) <= group.corners_clip[..., 3:]).all():
        entries.append(("clipped", palette.clipped, "hatch"))
    if any(render_pass.state.cull != "none" for render_pass in group.passes):
        entries.append(("culled", palette.culled, "dots"))
    return legend(entries, np.array([10, layout.size[1] - 14]), palette)


def _morph_caption(camera: DrawCamera, morph: float) -> str:
    if morph < 1:
        return f"{number_text(100 * morph, 2)}% of the way to NDC"
    return "NDC: x, y from -1 to 1, z from 0 to 1" if camera.rules.zero_to_one else "NDC: the cube from -1 to 1"
