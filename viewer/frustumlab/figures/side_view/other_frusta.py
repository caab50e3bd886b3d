"""The frusta of further cameras, such as that of a compared scene: in outline, and in one colour."""

import numpy as np

from frustumlab.analysis.frustum import Volume
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.figures.comparison import Comparison
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Label, Lines, Shape, loop
from frustumlab.scene.draw_group import DrawGroup


def seen_through(group: DrawGroup, camera: DrawCamera) -> DrawGroup:
    return DrawGroup([render_pass.with_camera(camera) for render_pass in group.passes])


def frustum_outline(camera: DrawCamera, volume: Volume, palette: Palette) -> list[Shape]:
    """The frustum's outline, in that camera's own eye space."""
    color = palette.other_camera
    shapes: list[Shape] = [Dot(np.zeros(3), color, 4)]
    if volume.faces:
        shapes.append(Lines(np.vstack([loop(face) for face in volume.faces.values()]), color, 1.2))
    if camera.is_perspective and (near := volume.faces.get("near")) is not None:
        shapes.append(Lines(np.stack([np.zeros_like(near), near], axis=1), color, dash=3))
    return shapes


def compared_frustum(comparison: Comparison, camera: DrawCamera, volume: Volume, palette: Palette) -> list[Shape]:
    """The other scene's frustum with its title, in its own eye space."""
    title = _title(comparison.title(comparison.other_name), volume, palette.other_camera, palette)
    return [*frustum_outline(camera, volume, palette), title]


def own_title(comparison: Comparison | None, volume: Volume, palette: Palette) -> list[Shape]:
    """The title of the open scene's frustum, in eye space, if there is another to tell it from."""
    return [_title(comparison.title(comparison.own_name), volume, palette.frustum, palette)] if comparison else []


def _title(text: str, volume: Volume, color: str, palette: Palette) -> Label:
    """It is at a lower far corner, since two frusta often share their eye, and the far plane's label is above."""
    points = volume.points
    corner = points[np.argmax(np.nan_to_num(np.abs(points[:, 2]) - points[:, 1] + 1e-3 * points[:, 0]))]
    return Label(corner, text, color, (0, 1), palette.background)
