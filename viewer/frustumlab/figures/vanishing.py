"""Vanishing points and the horizon, as a painter constructs them. All are in window coordinates."""

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.editing.navigation import up_axis
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Label, Lines, Shape
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point2, Segments
from frustumlab.geometry.clipping import cut_segments
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw import Draw

_NAMES = [
    "No vanishing point: parallel edges stay parallel",
    "One-point perspective",
    "Two-point perspective",
    "Three-point perspective",
]
_NDC_SQUARE = np.array([(1, 0, 1), (-1, 0, 1), (0, 1, 1), (0, -1, 1)])


@allow_nan
def vanishing_points(draw: Draw) -> dict[int, Point2]:
    """By the object's axis, where its edges along that axis meet. Edges parallel to the picture never do."""
    directions = draw.to_clip[:, :3].T
    meets = np.abs(directions[:, 3]) > 1e-4 * np.linalg.norm(directions[:, [0, 1, 3]], axis=1)
    has_edges = np.ptp(draw.mesh.bounds, axis=0) > 0
    return {int(axis): draw.camera.to_window(directions[axis])[:2] for axis in np.flatnonzero(meets & has_edges)}


def perspective_name(draw: Draw) -> str:
    return _NAMES[len(vanishing_points(draw))]


@allow_nan
def horizon(camera: DrawCamera) -> Segments:
    """The one segment on which level directions vanish, or none if it is not in the viewport."""
    one, other = np.delete(camera.world_to_clip[[0, 1, 3], :3].T, up_axis(camera), axis=0)
    line = linalg.cross(one, other)  # through both directions' vanishing points
    a, b, c = line / linalg.length(line[:2])
    ends = -c * np.array([a, b]) + np.array([[-b, a], [b, -a]]) * 2
    if not linalg.is_finite(ends):
        return np.zeros((0, 2, 2))
    inside = cut_segments(ends[None], _NDC_SQUARE)
    return np.asarray((inside * (1, -1) + 1) / 2 * camera.size + camera.viewport[:2])


@allow_nan
def construction_shapes(draw: Draw, palette: Palette) -> list[Shape]:
    """The horizon, and the lines from the edges of the object's box to their vanishing points."""
    camera = draw.camera
    level = horizon(camera)
    shapes: list[Shape] = [Lines(level, palette.ink, 1.2, dash=10)]
    for ends in level:
        near_left_end = ends[ends[:, 0].argmin()] * 0.93 + ends[ends[:, 0].argmax()] * 0.07
        shapes.append(Label(near_left_end, "horizon", palette.ink, (1, -1), palette.background))
    corners = linalg.transform(draw.to_clip, linalg.box_corners(draw.mesh.bounds))
    half_size = np.array(camera.size) / 2
    middle = camera.viewport[:2] + half_size
    for axis, point in vanishing_points(draw).items():
        color, edges = palette.axes[axis], corners[linalg.BOX_EDGES[4 * axis : 4 * axis + 4]]
        nearer_ends = edges[np.arange(4), edges[..., 3].argmin(axis=1)]
        starts = camera.to_window(nearer_ends[nearer_ends[:, 3] > 0])[:, :2]
        shapes.append(Lines(np.stack([starts, np.broadcast_to(point, starts.shape)], axis=1), color, opacity=0.9))
        overshoot = float(np.abs((point - middle) / half_size).max())
        if overshoot <= 1:
            shapes += [Dot(point, color, 4.5), Label(point, f"{'xyz'[axis]} edges", color, (0, 1), palette.background)]
        else:
            at = middle + (point - middle) / overshoot * 0.99
            shapes.append(Label(at, f"{'xyz'[axis]} edges meet outside", color, (0, -1), palette.background))
    return shapes
