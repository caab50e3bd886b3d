"""Vanishing points and the horizon, as a painter constructs them."""

import numpy as np

from frustumlab.editing.navigation import up_axis
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Label, Lines, Shape
from frustumlab.geometry import linalg
from frustumlab.geometry.clipping import cut_segments
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.frame import Frame, Placed

_NAMES = [
    "No vanishing point: parallel edges stay parallel",
    "One-point perspective",
    "Two-point perspective",
    "Three-point perspective",
]


@allow_nan
def vanishing_points(frame: Frame, item: Placed) -> dict[int, Array]:
    """By the object's axis, in window coordinates. Edges parallel to the picture have none."""
    directions = item.to_clip[:, :3].T
    meets = np.abs(directions[:, 3]) > 1e-4 * np.linalg.norm(directions[:, [0, 1, 3]], axis=1)
    has_edges = np.ptp(item.mesh.bounds, axis=0) > 0
    return {int(axis): frame.to_window(directions[axis])[:2] for axis in np.flatnonzero(meets & has_edges)}


def perspective_name(frame: Frame, item: Placed) -> str:
    return _NAMES[len(vanishing_points(frame, item))]


@allow_nan
def horizon(frame: Frame) -> Array:
    """Where level directions vanish: a segment (1, 2, 2) in window coordinates, or (0, 2, 2)."""
    one, other = np.delete((frame.gl_projection @ frame.view)[[0, 1, 3], :3].T, up_axis(frame), axis=0)
    line = linalg.cross(one, other)
    a, b, c = line / linalg.length(line[:2])
    ends = -c * np.array([a, b]) + np.array([[-b, a], [b, -a]]) * 2
    if not linalg.is_finite(ends):
        return np.zeros((0, 2, 2))
    inside = cut_segments(ends[None], np.array([(1, 0, 1), (-1, 0, 1), (0, 1, 1), (0, -1, 1)]))
    return np.asarray((inside * (1, -1) + 1) / 2 * frame.size)


@allow_nan
def construction(frame: Frame, item: Placed, palette: Palette) -> list[Shape]:
    """In window coordinates."""
    level = horizon(frame)
    shapes: list[Shape] = [Lines(level, palette.ink, 1.2, dash=10)]
    shapes += [
        Label(
            ends[ends[:, 0].argmin()] * 0.93 + ends[ends[:, 0].argmax()] * 0.07,
            "horizon",
            palette.ink,
            (1, -1),
            palette.background,
        )
        for ends in level
    ]
    corners = linalg.transform(item.to_clip, linalg.box_corners(item.mesh.bounds))
    for axis, point in vanishing_points(frame, item).items():
        color, edges = palette.axes[axis], corners[linalg.BOX_EDGES[4 * axis : 4 * axis + 4]]
        nearer = edges[np.arange(4), edges[..., 3].argmin(axis=1)]
        starts = frame.to_window(nearer[nearer[:, 3] > 0])[:, :2]
        shapes.append(Lines(np.stack([starts, np.broadcast_to(point, starts.shape)], axis=1), color, opacity=0.9))
        middle = np.array(frame.size) / 2
        overshoot = float(np.abs((point - middle) / middle).max())
        if overshoot <= 1:
            shapes += [Dot(point, color, 4.5), Label(point, f"{'xyz'[axis]} edges", color, (0, 1), palette.background)]
        else:
            at = middle + (point - middle) / overshoot * 0.99
            shapes.append(Label(at, f"{'xyz'[axis]} edges meet outside", color, (0, -1), palette.background))
    return shapes
