"""Objects' outlines when they are flattened along a direction."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from frustumlab.figures.shapes import loop
from frustumlab.geometry.arrays import Indices, MatrixRows, Point2, Points2, Points3, Segments
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.mesh import QUICK_TRIANGLES, Mesh
from frustumlab.scene.draw import Draw

_MANY_POINTS = 5000
_ANGLES = np.linspace(0, 2 * np.pi, 96, endpoint=False)
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def hull(points: Points2) -> Points2:
    """About the convex hull: the points that lie farthest in each of many directions, in order."""
    spread = np.ptp(points, axis=0)
    scaled = points / np.where(spread > 0, spread, 1)
    candidates = _outer_points(scaled) if len(points) > _MANY_POINTS else np.arange(len(points))
    extremes = candidates[np.argmax(scaled[candidates] @ _DIRECTIONS, axis=0)]
    return np.asarray(points[extremes[np.diff(extremes, prepend=-1) != 0]])


@allow_nan
def contains(polygon: Points2, point: Point2) -> bool:
    """Whether the point is in a convex polygon."""
    x, y = (polygon - point).T
    turns = x * np.roll(y, -1) - y * np.roll(x, -1)
    return bool(turns.any() and ((turns >= 0).all() or (turns <= 0).all()))


@allow_nan
def _outer_points(points: Points2) -> Indices:
    """The points that may be on the hull: all but those strictly inside the octagon of eight extreme ones."""
    corners = points[np.argmax(_DIRECTIONS[:, ::12].T @ points.T, axis=1)]
    sides = np.roll(corners, -1, axis=0) - corners
    has_length = sides.any(axis=1)
    inwards = sides[has_length][:, ::-1] * (-1, 1)
    offsets = (inwards * corners[has_length]).sum(axis=1, keepdims=True)
    is_inside = (inwards @ points.T > offsets + 1e-9).all(axis=0)
    is_inside[np.argmax(points[:, 0])] = False  # if all points are one, the octagon has no sides
    return np.flatnonzero(~is_inside)


@allow_nan
def outlines(draws: Sequence[Draw], world_to_plane: MatrixRows) -> Segments:
    """The draws' silhouettes through a 2x4 matrix. Points and large meshes give their convex hulls."""
    models_by_mesh = defaultdict(list)
    for draw in draws:
        models_by_mesh[draw.mesh].append(draw.model)
    parts = [_mesh_outlines(mesh, world_to_plane, np.array(models)) for mesh, models in models_by_mesh.items()]
    return np.concatenate([np.zeros((0, 2, 2)), *parts])


def _mesh_outlines(mesh: Mesh, world_to_plane: MatrixRows, models: MatrixRows) -> Segments:
    def flattened(vertices: Points3) -> Points2:
        """The vertices under each model: (models, vertices, 2)."""
        world = vertices @ models[:, :, :3].transpose(0, 2, 1) + models[:, None, :, 3]
        return np.asarray(world @ world_to_plane.T / world[..., 3:])

    if mesh.primitive == "points" or mesh.primitive_count > QUICK_TRIANGLES:
        return np.concatenate([loop(hull(points)) for points in flattened(mesh.sampled_vertices)])
    if mesh.primitive == "lines":
        return flattened(mesh.vertices).reshape(-1, 2, 2)
    corners = np.take(flattened(mesh.vertices), mesh.faces, axis=1)
    one, other = corners[:, :, 1] - corners[:, :, 0], corners[:, :, 2] - corners[:, :, 0]
    area = one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
    is_facing = area > 1e-9 * np.abs(area).max(axis=1, keepdims=True)
    # A side is on the silhouette if it is a border, or if its triangle faces the viewer and its neighbour does not.
    neighbour = mesh.topology.neighbour
    model, side = np.nonzero((neighbour < 0) | (np.repeat(is_facing, 3, axis=1) & ~is_facing[:, neighbour // 3]))
    triangle, corner = np.divmod(side, 3)
    return np.stack([corners[model, triangle, corner], corners[model, triangle, (corner + 1) % 3]], axis=1)
