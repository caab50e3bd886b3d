"""The side view's handles, and the object that shows at a pixel of it."""

import numpy as np

from frustumlab.figures.handles.flat_view import FlatView
from frustumlab.figures.handles.frustum import frustum_handles
from frustumlab.figures.handles.gizmos import Tool, gizmo_handles
from frustumlab.figures.handles.handle import Handle
from frustumlab.figures.handles.pose import pose_handles
from frustumlab.figures.outlines import contains, hull
from frustumlab.figures.palette import Palette
from frustumlab.figures.side_view.layout import SideViewLayout
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Point2
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.mesh import QUICK_TRIANGLES
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame

_REACH_PIXELS = 4  # an object that shows smaller than this is picked by its box
_MOST_TESTED_DRAWS = 50


@allow_nan
def side_view_handles(
    frame: Frame, layout: SideViewLayout, gizmo: tuple[int, Tool] | None, palette: Palette
) -> list[Handle]:
    """The handles, in the order in which they are grabbed. `gizmo` is an object's index and a tool."""
    is_world = layout.settings.space == "world"
    if frame.display.morph and not is_world:  # on the way to NDC, a pixel is no fixed length
        return []
    view = FlatView.from_viewpoint(layout.viewpoint, layout.size)
    world, eye_space = view.of_space(layout.from_world), view.of_space(layout.from_eye)
    handles = []
    if world.is_usable and gizmo is not None:
        handles += gizmo_handles(frame, *gizmo, world, palette)
    if world.is_usable and is_world:
        handles += pose_handles(frame, world, layout.camera_body, palette)
    if eye_space.is_usable:
        handles += frustum_handles(frame, eye_space, layout.volume.shown_distance, palette)
    return [handle for handle in handles if linalg.is_finite(handle.at)]


@allow_nan
def object_at(frame: Frame, layout: SideViewLayout, pixel: Point2) -> int | None:
    """The index of the nearest object that shows at this pixel."""
    group = frame.shown_group
    to_view = layout.viewpoint.to_pixels_and_depth(layout.size) @ layout.from_world
    boxes = linalg.project(to_view, group.corners_world)
    low, high = boxes.min(axis=1), boxes.max(axis=1)
    rows = np.flatnonzero(((low[:, :2] - _REACH_PIXELS <= pixel) & (pixel <= high[:, :2] + _REACH_PIXELS)).all(axis=1))
    depths = {}
    for row in rows[np.argsort(low[rows, 2])][:_MOST_TESTED_DRAWS]:
        draw = group.draws[row]
        if (high[row, :2] - low[row, :2]).min() < _REACH_PIXELS:
            depths[row] = boxes[row, :, 2].mean()
        elif draw.is_triangles and len(draw.mesh.faces) <= QUICK_TRIANGLES:
            depths[row] = _nearest_depth(draw, to_view, pixel)
        elif contains(hull(boxes[row, :, :2]), pixel):
            depths[row] = boxes[row, :, 2].mean()
    hit_rows = [row for row, depth in depths.items() if depth < np.inf]
    return group.draws[min(hit_rows, key=depths.__getitem__)].object_index if hit_rows else None


def _nearest_depth(draw: Draw, to_view: Matrix4, pixel: Point2) -> float:
    """The depth of the draw's nearest triangle at this pixel; infinite if there is none."""
    corners = linalg.project(to_view @ draw.model, draw.mesh.triangles) - (*pixel, 0)
    after, before = np.roll(corners, -1, axis=1), np.roll(corners, 1, axis=1)
    areas = after[..., 0] * before[..., 1] - after[..., 1] * before[..., 0]  # between the pixel and each far side
    weights = areas / areas.sum(axis=1, keepdims=True)
    depths = (weights * corners[..., 2]).sum(axis=1)
    return float(depths[(weights >= 0).all(axis=1)].min(initial=np.inf))
