"""The cube that the frustum has become in normalised device coordinates, with the API's own numbers on its axes."""

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.figures.palette import Palette
from frustumlab.figures.rays import plane_label
from frustumlab.figures.shapes import Dot, Label, Lines, Polygon, Shape, loop
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix3

_SQUARE = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])
_AXIS_DISTANCE = 1.12  # from the cube's middle: an axis runs just outside an edge


def ndc_cube_shapes(camera: DrawCamera, screen_axes: Matrix3, palette: Palette) -> list[Shape]:
    """In OpenGL's NDC, where the cube is from -1 to 1 and y is up. `screen_axes` are the viewpoint's axes there."""
    near_z = 1 if camera.is_reversed else -1
    near, far = (np.insert(_SQUARE, 2, z, axis=1) for z in (near_z, -near_z))
    shapes: list[Shape] = [
        Polygon(far, palette.far, 0.1),
        Lines(np.stack([near, far], axis=1), palette.frustum, 1.1),
        Lines(loop(near), palette.near, 1.8),
        Lines(loop(far), palette.far, 1.8, dash=9),
    ]
    for index in range(3):
        shapes += _axis(camera, index, screen_axes, palette)
    for name, face, color in (("near", near, palette.near), ("far", far, palette.far)):
        highest = face[np.argmax(face @ screen_axes[1])]
        shapes.append(Label(highest, plane_label(camera, name), color, plate=palette.background))
    return shapes


def _axis(camera: DrawCamera, index: int, screen_axes: Matrix3, palette: Palette) -> list[Shape]:
    """A line beside the lowest or leftmost edge, with its name and its ends' numbers; none if it is seen end on."""
    axis, color = np.eye(3)[index], palette.axes[index]
    right, up = screen_axes[:2] @ axis
    if np.hypot(right, up) < 0.2:
        return []
    is_upright = abs(up) > 2 * abs(right)
    outwards = np.array([-up, right] if is_upright else [up, -right]) * np.sign(up if is_upright else right)
    middles = np.insert(_SQUARE, index, 0, axis=1) * _AXIS_DISTANCE
    middle = middles[np.argmax(middles @ screen_axes[:2].T @ outwards)]
    side = (-1, 0) if is_upright else (0, 1)
    ends = middle + np.array([-axis, axis])
    numbers = linalg.project(linalg.inverse(camera.rules.to_opengl()), ends)[:, index].round()
    shapes: list[Shape] = [Lines(ends[None], color, 1.4), Label(middle, "xyz"[index], color, side, palette.background)]
    for end, number in zip(ends, numbers, strict=True):
        shapes += [Dot(end, color, 2.5), Label(end, f"{number:+g}" if number else "0", color, side, palette.background)]
    return shapes
