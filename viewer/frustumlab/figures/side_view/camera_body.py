"""A small camera that stands at the eye."""

import numpy as np

from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Polygon, Shape
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix3, Matrix4, Points3
from frustumlab.geometry.colors import rgb

_PIXELS = 34  # its length on the screen
_BOUNDS = np.array([(-0.3, -0.26, 0), (0.3, 0.42, 1)])
_BOX_FACES = np.array([(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)])


def _lens_faces() -> Points3:
    """An eight-sided barrel that widens towards the front, and its glass as three quadrilaterals."""
    angles = (np.arange(8) + 0.5) * np.pi / 4
    front = np.column_stack([0.22 * np.cos(angles), 0.22 * np.sin(angles), np.zeros(8)])
    back = front * 0.7 + (0, 0, 0.32)
    barrel = np.stack([front, np.roll(front, -1, axis=0), np.roll(back, -1, axis=0), back], axis=1)
    return np.vstack([barrel, front[[(3, 2, 1, 0), (7, 4, 3, 0), (7, 6, 5, 4)]]])


# Counterclockwise quadrilaterals of a camera that looks down -z, from z = 0 to 1: body, viewfinder and lens.
_FACES = np.vstack(
    [
        linalg.box_corners(np.array([(-0.3, -0.26, 0.32), (0.3, 0.26, 1)]))[_BOX_FACES],
        linalg.box_corners(np.array([(-0.12, 0.26, 0.5), (0.12, 0.42, 0.9)]))[_BOX_FACES],
        _lens_faces(),
    ]
)
_NORMALS = np.cross(_FACES[:, 1] - _FACES[:, 0], _FACES[:, 2] - _FACES[:, 0])
_NORMALS /= np.linalg.norm(_NORMALS, axis=1, keepdims=True)
_IS_GLASS = np.arange(len(_FACES)) >= len(_FACES) - 3


def camera_body(
    from_eye: Matrix4, forward_z: float, view_axes: Matrix3, pixels_per_unit: float, color: str, palette: Palette
) -> tuple[list[Shape], Points3]:
    """The faces that the viewer sees, shaded, and the corners of the box around them. All are in the world."""
    axes = from_eye[:3, :3] / np.linalg.norm(from_eye[:3, :3], axis=0) * (1, 1, -forward_z)
    to_world = np.column_stack([axes * _PIXELS / pixels_per_unit, from_eye[:3, 3]])
    normals = _NORMALS @ axes.T @ view_axes.T
    is_seen = normals[:, 2] > 1e-6
    shades = 0.62 + 0.38 * normals[is_seen] @ (-0.3, 0.75, 0.59)
    colors = np.where(_IS_GLASS[is_seen, None], rgb(palette.near), rgb(color)) * shades[:, None] * 255
    faces = linalg.transform(to_world, _FACES[is_seen])
    shapes: list[Shape] = [
        Polygon(face, "#" + shaded.tobytes().hex())
        for face, shaded in zip(faces, colors.clip(0, 255).astype(np.uint8), strict=True)
    ]
    return shapes, linalg.transform(to_world, linalg.box_corners(_BOUNDS))
