"""Lines of sight in eye space, which the side view and the section both draw."""

import numpy as np

from frustumlab.common.numbers import brief
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Lines, Shape
from frustumlab.geometry import linalg
from frustumlab.geometry.clipping import cut_segments
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.frustum import Volume


def plane_label(frame: Frame, name: str) -> str:
    return f"{name} {brief(getattr(frame.lens, name))}" if frame.lens else name


def beyond_label(frame: Frame, volume: Volume) -> str:
    """For the end at which the drawing stops."""
    return f"to {plane_label(frame, 'near' if 'far' in volume.faces else 'far')}"


@allow_nan
def ray_through(frame: Frame, ndc_x: float, ndc_y: float, reach: float) -> Array:
    """The segment (1, 2, 3) that projects to this place in the picture; (0, 2, 3) if there is none."""
    x, y, _, w = frame.gl_projection
    planes = np.array([x - ndc_x * w, y - ndc_y * w, (0, 0, 1, 0)])
    start, along = (linalg.inverse(planes[:, :3]) @ np.array([-planes[:, 3], (0, 0, reach)]).T).T
    if not linalg.is_finite([start, along]):
        return np.zeros((0, 2, 3))
    ahead = frame.distance(along) > 0
    return cut_segments(np.array([[start, start + (along if ahead else -along)]]), [w])


@allow_nan
def sight_shapes(frame: Frame, reach: float, marks: Marks, palette: Palette) -> list[Shape]:
    """The picked pixel's ray with its hits, and the traced point with its line to the eye."""
    shapes: list[Shape] = []
    if marks.pixel is not None:
        x, y = (np.add(marks.pixel, 0.5) / frame.size * 2 - 1) * (1, -1)
        shapes.append(Lines(ray_through(frame, x, y, reach), palette.selected, 1.6))
        shapes += [Dot(point, palette.selected, 4, hollow=not seen) for point, seen in marks.hits[:40]]
    if marks.point is not None and frame.is_drawable:
        point = linalg.transform(frame.view, marks.point)[:3]
        start = np.zeros(3) if frame.lens is None or frame.lens.perspective else point * (1, 1, 0)
        shapes += [Lines(np.array([[start, point]]), palette.ink, 1.4, dash=5), Dot(point, palette.ink, 4)]
        if frame.lens is not None and 0 < (share := frame.lens.near / frame.distance(point)) < 1:
            shapes.append(Dot(start + (point - start) * share, palette.near, 3.5))
    return shapes
