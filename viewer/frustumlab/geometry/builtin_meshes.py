"""The built-in meshes: centred on the origin, and counterclockwise seen from outside."""

from collections.abc import Callable
from functools import cache

import numpy as np

from frustumlab.geometry.arrays import Floats
from frustumlab.geometry.mesh import Mesh

# Each face's right and up, and its colour. Those that face the opening view come first, so that
# without a depth test the back paints over the front.
_CUBE_FACES = [
    ((1, 0, 0), (0, 1, 0), (230, 159, 0)),
    ((0, 0, 1), (0, 1, 0), (66, 150, 220)),
    ((1, 0, 0), (0, 0, -1), (0, 168, 125)),
    ((-1, 0, 0), (0, 1, 0), (204, 121, 167)),
    ((0, 0, -1), (0, 1, 0), (213, 84, 40)),
    ((1, 0, 0), (0, 0, 1), (128, 112, 214)),
]
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_SQUARE_FACES = np.array([(0, 1, 2), (0, 2, 3)])


@cache
def _cube() -> Mesh:
    vertices = [_SQUARE @ np.array([right, up]) + np.cross(right, up) / 2 for right, up, _ in _CUBE_FACES]
    faces = [_SQUARE_FACES + 4 * index for index in range(6)]
    colors = np.repeat([color for _, _, color in _CUBE_FACES], 2, axis=0)
    return Mesh(np.vstack(vertices), np.vstack(faces), face_colors=colors)


@cache
def _plane() -> Mesh:
    return Mesh(_SQUARE @ np.eye(2, 3), _SQUARE_FACES)


def _revolved(radii: Floats, heights: Floats, segments: int = 48) -> Mesh:
    """The surface of revolution of a profile about y."""
    angles = np.arange(segments) * (2 * np.pi / segments)
    rings = [np.outer(radii, np.sin(angles)), np.outer(heights, np.ones(segments)), np.outer(radii, np.cos(angles))]
    vertices = np.stack(rings, axis=-1).reshape(-1, 3).round(9)
    here = np.arange(len(vertices)).reshape(-1, segments)
    beside = np.roll(here, -1, axis=1)
    quads = np.stack([here[:-1], beside[:-1], beside[1:], here[1:]], axis=-1).reshape(-1, 4)
    faces = quads[:, _SQUARE_FACES].reshape(-1, 3)
    corners = vertices[faces]
    has_area = (corners != np.roll(corners, 1, axis=1)).any(axis=2).all(axis=1)
    return Mesh(vertices, faces[has_area])


@cache
def _sphere() -> Mesh:
    latitude = np.linspace(-np.pi / 2, np.pi / 2, 25)
    return _revolved(np.cos(latitude) / 2, np.sin(latitude) / 2)


@cache
def _torus() -> Mesh:
    around = np.linspace(0, 2 * np.pi, 25)
    return _revolved(0.35 + 0.15 * np.cos(around), 0.15 * np.sin(around))


SHAPES: dict[str, Callable[[], Mesh]] = {"cube": _cube, "sphere": _sphere, "plane": _plane, "torus": _torus}
