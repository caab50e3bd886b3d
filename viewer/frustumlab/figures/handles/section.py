"""The section's handles."""

import numpy as np

from frustumlab.figures.handles.flat_view import FlatView
from frustumlab.figures.handles.frustum import frustum_handles
from frustumlab.figures.handles.handle import Handle
from frustumlab.figures.palette import Palette
from frustumlab.figures.section import distance_shown_in, eye_to_plane
from frustumlab.geometry.arrays import Bounds2
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.frame import Frame


@allow_nan
def section_handles(
    frame: Frame, plane: str, ranges: Bounds2, size: tuple[float, float], palette: Palette
) -> list[Handle]:
    """Near, far and the field of view, in a plot of this size whose axes have these ranges, at equal scales."""
    (left, _), (right, top) = ranges
    rows = np.column_stack([eye_to_plane(frame.shown_camera, plane), (-left, -top)])
    view = FlatView(rows * [[1], [-1]] * size[0] / (right - left), size)
    return frustum_handles(frame, view, distance_shown_in(ranges), palette) if view.is_usable else []
