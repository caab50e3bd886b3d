"""An object's outline when it is flattened along a direction."""

import numpy as np

from frustumlab.figures.shapes import loop
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.geometry.mesh import QUICK_TRIANGLES, Mesh

_ANGLES = np.linspace(0, 2 * np.pi, 96, endpoint=False)
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def hull(points: Array) -> Array:
    """The points (n, 2) that reach farthest in each of many directions, in order."""
    spread = np.ptp(points, axis=0)
    extremes = np.argmax(points / np.where(spread > 0, spread, 1) @ _DIRECTIONS, axis=0)
    return np.asarray(points[extremes[np.diff(extremes, prepend=-1) != 0]])


@allow_nan
def outline(mesh: Mesh, flatten: Array) -> Array:
    """Segments (n, 2, 2): the silhouette through a 2x4 matrix, or for a large mesh its convex hull."""
    if mesh.is_cloud or len(mesh.faces) > QUICK_TRIANGLES:
        return loop(hull(mesh.sample @ flatten[:, :3].T + flatten[:, 3]))
    corners = np.take(mesh.vertices @ flatten[:, :3].T + flatten[:, 3], mesh.faces, axis=0)
    one, other = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    area = one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]
    faces_us = area > 1e-9 * np.abs(area).max()
    neighbour = mesh.topology.neighbour
    sides = np.flatnonzero((neighbour < 0) | (np.repeat(faces_us, 3) & ~faces_us[neighbour // 3]))
    triangle, corner = np.divmod(sides, 3)
    return np.stack([corners[triangle, corner], corners[triangle, (corner + 1) % 3]], axis=1)
