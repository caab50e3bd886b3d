"""Lines of sight in eye space, and the planes' labels, which the side view and the section both draw."""

from dataclasses import replace

import numpy as np

from frustumlab.analysis.frustum import Volume
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import number_text
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Lines, Shape
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point2, Segments
from frustumlab.geometry.clipping import cut_segments
from frustumlab.geometry.linalg import allow_nan

_MOST_HITS = 40


def plane_label(camera: DrawCamera, name: str) -> str:
    """The plane's name and distance, such as "near 0.1"."""
    return f"{name} {number_text(getattr(camera.lens, name))}" if camera.lens else name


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


def _pixel_ndc(camera: DrawCamera, pixel: Point2) -> Point2:
    """The NDC x and y of a place in the image."""
    return np.asarray(((pixel - camera.viewport[:2]) / camera.size * 2 - 1) * (1, -1))


@allow_nan
def marks_on_image(marks: Marks, camera: DrawCamera) -> Marks:
    """The marks for this camera's image: its pixel and region are on the rays of those that were picked."""
    if marks.image_size in (None, camera.image_size):
        return marks
    assert marks.image_size is not None
    old_camera = replace(camera, image_size=marks.image_size)

    def carried_over(place: Point2) -> Point2:
        x, y = _pixel_ndc(old_camera, place)
        ray = ray_through(old_camera, x, y, 1.0)
        if not len(ray):
            return np.asarray(place / old_camera.image_size * camera.image_size)
        window = camera.to_window(linalg.transform(camera.gl_projection, ray[0, 1]))
        return np.asarray(np.nan_to_num(window[:2]).clip(-1e6, 1e6))

    pixel, region = None, None
    if marks.pixel is not None:
        column, row = np.floor(carried_over(np.add(marks.pixel, 0.5))).astype(int).tolist()
        pixel = column, row
    if marks.region is not None:
        corners = [carried_over(corner) for corner in np.reshape(marks.region, (2, 2)) * marks.image_size]
        left, top, right, bottom = np.divide(corners, camera.image_size).ravel().tolist()
        region = left, top, right, bottom
    return replace(marks, pixel=pixel, region=region, image_size=camera.image_size)


@allow_nan
def ray_shapes(camera: DrawCamera, length: float, marks: Marks, palette: Palette) -> list[Shape]:
    """The picked pixel's ray with its hits, and the traced point with its line to the eye."""
    shapes: list[Shape] = []
    if marks.pixel is not None:
        x, y = _pixel_ndc(camera, np.add(marks.pixel, 0.5))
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
