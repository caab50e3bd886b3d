"""GLUT's solids, with the sizes and axes that its specification gives them."""

from collections.abc import Callable
from itertools import combinations, product

import numpy as np

from frustumlab.geometry.arrays import Floats, Points3
from frustumlab.geometry.mesh import unindexed_mesh
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.limits import require_size
from frustumlab.programs.source.values import Call

Polygons = list[Points3]  # each counterclockwise, seen from outside

_GOLDEN_RATIO = (1 + 5**0.5) / 2


def draw_shape(name: str, is_wire: bool, call: Call) -> None:
    draw_polygons(call.first_unknown() or SHAPES[name](*call.arguments), is_wire, call)


def draw_polygons(polygons: Polygons | Unknown, is_wire: bool, call: Call) -> None:
    machine = call.run.machine
    if isinstance(polygons, Unknown):
        machine.draw_mesh(polygons, call.where, call.name)
    elif is_wire:
        ends = np.concatenate([np.stack([corners, np.roll(corners, -1, axis=0)], axis=1) for corners in polygons])
        machine.draw_mesh(unindexed_mesh(ends.reshape(-1, 3), None, "lines"), call.where, call.name)
    else:
        triangles = [corners[[0, index, index + 1]] for corners in polygons for index in range(1, len(corners) - 1)]
        machine.draw_mesh(unindexed_mesh(np.concatenate(triangles), None, "triangles"), call.where, call.name)


def revolved(radii: Floats, heights: Floats, slices: int) -> Polygons:
    """The quadrilaterals that an outline sweeps about z. An outline that rises faces outwards."""
    require_size(len(radii) * slices * 48)
    angles = np.linspace(0, 2 * np.pi, slices + 1)
    x, y = np.outer(radii, np.cos(angles)), np.outer(radii, np.sin(angles))
    grid = np.stack([x, y, np.broadcast_to(heights[:, None], x.shape)], axis=-1)
    quadrilaterals = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
    return list(quadrilaterals.reshape(-1, 4, 3))


def steps(start: float, end: float, count: float) -> Floats:
    return np.linspace(start, end, require_size(int(count)) + 1)


def _sphere(radius: float, slices: float, stacks: float) -> Polygons:
    angles = steps(0, np.pi, stacks)
    return revolved(radius * np.sin(angles), -radius * np.cos(angles), int(slices))


def _cone(base: float, height: float, slices: float, stacks: float) -> Polygons:
    return revolved(np.r_[0, steps(base, 0, stacks)], np.r_[0, steps(0, height, stacks)], int(slices))


def _cylinder(radius: float, height: float, slices: float, stacks: float) -> Polygons:
    radii = np.r_[0, steps(radius, radius, stacks), 0]
    return revolved(radii, np.r_[0, steps(0, height, stacks), height], int(slices))


def _torus(inner: float, outer: float, sides: float, rings: float) -> Polygons:
    angles = steps(0, 2 * np.pi, sides)
    return revolved(outer + inner * np.cos(angles), inner * np.sin(angles), int(rings))


def _hull(points: Points3) -> Polygons:
    """The faces of a convex solid about the origin: the planes through three corners that have all on one side."""
    faces = {}
    for first, second, third in combinations(points, 3):
        normal = np.cross(second - first, third - first)
        normal *= np.sign(normal @ first)
        heights = (points - first) @ normal
        if normal.any() and heights.max() < 1e-9:
            corners = points[heights > -1e-9]
            spokes = corners - corners.mean(axis=0)
            angles = np.arctan2(np.cross(spokes[0], spokes) @ normal / np.linalg.norm(normal), spokes @ spokes[0])
            faces[corners.tobytes()] = corners[np.argsort(angles)]
    return list(faces.values())


def _with_signs_and_turns(*points: tuple[float, float, float]) -> Points3:
    """The points with every choice of signs, and their coordinates rotated."""
    signed = [np.multiply(point, signs) for point in points for signs in product((1, -1), repeat=3)]
    return np.unique([np.roll(point, turn) + 0.0 for point in signed for turn in range(3)], axis=0)


_UNIT_CUBE = _hull(_with_signs_and_turns((0.5, 0.5, 0.5)))


def _tetrahedron() -> Polygons:
    ring = np.array(
        [(-1 / 3, 8**0.5 / 3 * np.cos(angle), 8**0.5 / 3 * np.sin(angle)) for angle in steps(0, 2 * np.pi, 3)]
    )
    return _hull(np.vstack([(1, 0, 0), ring[:3]]))


def _icosahedron() -> Polygons:
    angles = np.arange(10) * np.pi / 5
    ring = np.stack([(-1.0) ** np.arange(10), 2 * np.cos(angles), 2 * np.sin(angles)], axis=1) / 5**0.5
    return _hull(np.vstack([(1, 0, 0), (-1, 0, 0), ring]))


SHAPES: dict[str, Callable[..., Polygons | Unknown]] = {
    "Cube": lambda side: [face * side for face in _UNIT_CUBE],
    "Sphere": _sphere,
    "Cone": _cone,
    "Cylinder": _cylinder,
    "Torus": _torus,
    "Tetrahedron": _tetrahedron,
    "Octahedron": lambda: _hull(_with_signs_and_turns((1, 0, 0))),
    "Dodecahedron": lambda: _hull(_with_signs_and_turns((1, 1, 1), (0, _GOLDEN_RATIO, 1 / _GOLDEN_RATIO))),
    "Icosahedron": _icosahedron,
    "Teapot": lambda size: Unknown("the shape of GLUT's teapot"),
}
