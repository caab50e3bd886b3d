"""Lines of sight in eye space, and the planes' labels, which the side view and the section both draw."""

import numpy as np

from frustumlab.analysis.frustum import Volume
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import brief
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Lines, Shape
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Segments
from frustumlab.geometry.clipping import cut_segments
from frustumlab.geometry.linalg import allow_nan

_MOST_HITS = 40


def plane_label(camera: DrawCamera, name: str) -> str:
    """The plane's name and distance, such as "near 0.1"."""
    return f"{name} {brief(getattr(camera.lens, name))}" if camera.lens else name


def cut_end_label(camera: DrawCamera, volume: Volume) -> str:
    """The label for where the drawing of the frustum stops, such as "to far 1000"."""
    return f"to {plane_label(camera, 'near' if 'far' in volume.faces else 'far')}"


@allow_nan
def ray_through(camera: DrawCamera, ndc_x: float, ndc_y: float, length: float) -> Segments:
    """The one segment that projects to this place in the viewport, or none if the matrix allows none."""
    x, y, _, w = camera.gl_projection
    planes = np.array([x - ndc_x * w, y - ndc_y * w, (0, 0, 1, 0)])
    start, along = (linalg.inverse(planes[:, :3]) @ np.array([-planes[:, 3], (0, 0, length)]).T).T
    if not linalg.is_finite([start, along]):
        return np.zeros((0, 2, 3))
    end = start + along if camera.distance(along) > 0 else start - along
    return cut_segments(np.array([[start, end]]), [w])


@allow_nan
def ray_shapes(camera: DrawCamera, length: float, marks: Marks, palette: Palette) -> list[Shape]:
    """The picked pixel's ray with its hits, and the traced point with its line to the eye."""
    shapes: list[Shape] = []
    if marks.pixel is not None:
        x, y = ((np.add(marks.pixel, 0.5) - camera.viewport[:2]) / camera.size * 2 - 1) * (1, -1)
        if max(abs(x), abs(y)) <= 1:
            shapes.append(Lines(ray_through(camera, x, y, length), palette.selected, 1.6))
            shapes += [Dot(point, palette.selected, 4, hollow=not seen) for point, seen in marks.hits[:_MOST_HITS]]
    if marks.point is not None and camera.is_finite:
        lens, point = camera.lens, linalg.transform(camera.view, marks.point)[:3]
        start = np.zeros(3) if lens is None or lens.perspective else point * (1, 1, 0)
        shapes += [Lines(np.array([[start, point]]), palette.ink, 1.4, dash=5), Dot(point, palette.ink, 4)]
        if lens is not None and 0 < (t := lens.near / camera.distance(point)) < 1:
            shapes.append(Dot(start + (point - start) * t, palette.near, 3.5))
    return shapes
