"""The triangles of the built-in geometries. Each function has the parameters and defaults of its class."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations, product

import numpy as np

from frustumlab.geometry.arrays import Faces, Floats, Points3
from frustumlab.programs.source.limits import require_size

TURN = 2 * math.pi
_GOLDEN = (1 + math.sqrt(5)) / 2


@dataclass
class Shape:
    vertices: Points3
    faces: Faces
    group_sizes: list[int] = field(default_factory=list)  # how many triangles take each material of a list


def box(width: float = 1, height: float = 1, depth: float = 1, *segments: float) -> Shape:
    """A box, whose sides come in the order +x, -x, +y, -y, +z, -z."""
    counts = np.array([*segments, 1, 1, 1][:3])
    sides = []
    for normal, right in ((0, 2), (1, 0), (2, 0)):
        for sign in (1, -1):
            outward, across = np.eye(3)[normal] * sign, np.eye(3)[right]
            across = across * (1 if normal == 1 else sign) * (-1 if normal == 0 else 1)
            upward = np.cross(outward, across)
            u, v = _fractions(counts[right], counts[3 - normal - right])
            points = outward / 2 + (u[..., None] - 0.5) * across + (0.5 - v[..., None]) * upward
            sides.append(_sheet(points * (width, height, depth)))
    return _joined(sides)


def plane(width: float = 1, height: float = 1, columns: float = 1, rows: float = 1) -> Shape:
    u, v = _fractions(columns, rows)
    return _sheet(np.dstack([(u - 0.5) * width, (0.5 - v) * height, 0 * u]))


def sphere(
    radius: float = 1,
    columns: float = 32,
    rows: float = 16,
    azimuth: float = 0,
    azimuth_range: float = TURN,
    polar: float = 0,
    polar_range: float = math.pi,
) -> Shape:
    u, v = _fractions(max(columns, 3), max(rows, 2))
    around, down = azimuth + u * azimuth_range, polar + v * polar_range
    return _sheet(radius * np.dstack([-np.cos(around) * np.sin(down), np.cos(down), np.sin(around) * np.sin(down)]))


def cylinder(
    top: float = 1,
    bottom: float = 1,
    height: float = 1,
    columns: float = 32,
    rows: float = 1,
    is_open: float = 0,
    start: float = 0,
    sweep: float = TURN,
) -> Shape:
    _, v = _fractions(1, rows)
    profiles = [np.column_stack([top + v[:, 0] * (bottom - top), (0.5 - v[:, 0]) * height])]
    if not is_open:
        profiles += [
            np.array([(0, height / 2), (top, height / 2)]),
            np.array([(bottom, -height / 2), (0, -height / 2)]),
        ]
    return _joined([_revolved(profile, columns, start, sweep) for profile in profiles])


def cone(
    radius: float = 1,
    height: float = 1,
    columns: float = 32,
    rows: float = 1,
    is_open: float = 0,
    start: float = 0,
    sweep: float = TURN,
) -> Shape:
    return cylinder(0, radius, height, columns, rows, is_open, start, sweep)


def capsule(radius: float = 1, height: float = 1, cap_rows: float = 4, columns: float = 8, rows: float = 1) -> Shape:
    angles = _fractions(1, cap_rows)[1][:, 0] * math.pi / 2
    cap = np.column_stack([radius * np.sin(angles), radius * np.cos(angles) + max(height, 0) / 2])
    return _revolved(np.vstack([cap, cap[::-1] * (1, -1)]), max(columns, 3), -math.pi / 2, TURN)


def lathe(profile: Floats, columns: float = 12, start: float = 0, sweep: float = TURN) -> Shape:
    return _revolved(profile[::-1], columns, start, min(max(sweep, 0), TURN))


def circle(radius: float = 1, columns: float = 32, start: float = 0, sweep: float = TURN) -> Shape:
    return ring(0, radius, columns, 1, start, sweep)


def ring(
    inner: float = 0.5, outer: float = 1, columns: float = 32, rows: float = 1, start: float = 0, sweep: float = TURN
) -> Shape:
    u, v = _fractions(max(columns, 3), rows)
    radii, angles = inner + v * (outer - inner), start + u * sweep
    return _sheet(np.dstack([radii * np.cos(angles), radii * np.sin(angles), 0 * u]))


def torus(
    radius: float = 1,
    tube: float = 0.4,
    rows: float = 12,
    columns: float = 48,
    sweep: float = TURN,
    tube_start: float = 0,
    tube_sweep: float = TURN,
) -> Shape:
    u, v = _fractions(columns, rows)
    around_tube = tube_start + (1 - v) * tube_sweep
    radii = radius + tube * np.cos(around_tube)
    return _sheet(np.dstack([radii * np.cos(u * sweep), radii * np.sin(u * sweep), tube * np.sin(around_tube)]))


def torus_knot(
    radius: float = 1, tube: float = 0.4, columns: float = 64, rows: float = 8, p: float = 2, q: float = 3
) -> Shape:
    def centre(angle: Floats) -> Points3:
        distance = 2 + np.cos(q / p * angle)
        coordinates = distance * np.cos(angle), distance * np.sin(angle), np.sin(q / p * angle)
        return np.dstack([radius / 2 * each for each in coordinates])

    u, v = _fractions(columns, rows)
    here, ahead = centre(u * p * TURN), centre(u * p * TURN + 0.01)
    binormal = _unit(np.cross(ahead - here, ahead + here))
    normal = _unit(np.cross(binormal, ahead - here))
    points = here + tube * (np.sin(v * TURN)[..., None] * binormal - np.cos(v * TURN)[..., None] * normal)
    return _sheet(points.transpose(1, 0, 2))


def _regular_solid(corners: list[tuple[float, ...]]) -> Callable[..., Shape]:
    def make(radius: float = 1, detail: float = 0) -> Shape:
        steps = int(detail) + 1
        require_size(400 * steps * steps)
        weights = []
        for i, j in product(range(steps), repeat=2):
            for triangle in (((i, j), (i + 1, j), (i, j + 1)), ((i + 1, j), (i + 1, j + 1), (i, j + 1))):
                if all(sum(corner) <= steps for corner in triangle):
                    weights += [(steps - sum(corner), *corner) for corner in triangle]
        vertices = radius * _unit(np.array(weights) @ _hull(np.array(corners))).reshape(-1, 3)
        return Shape(vertices, np.arange(len(vertices)).reshape(-1, 3))

    return make


def _hull(corners: Points3) -> Floats:
    """The outward triangles of a convex solid around the origin. Each side is cut into a fan."""
    triples = corners[np.array(list(combinations(range(len(corners)), 3)))]
    normals = np.cross(triples[:, 1] - triples[:, 0], triples[:, 2] - triples[:, 0])
    normals *= np.sign(np.sum(normals * triples[:, 0], axis=1))[:, None]
    heights = normals @ corners.T - np.sum(normals * triples[:, 0], axis=1)[:, None]
    is_side = (heights < 1e-9).all(axis=1) & normals.any(axis=1) & (heights < -1e-9).any(axis=1)
    triangles = []
    for members in np.unique(np.abs(heights[is_side]) < 1e-9, axis=0):
        points = corners[members]
        centre = points.mean(axis=0)
        across = points[0] - centre
        points = points[np.argsort(np.arctan2(points @ np.cross(_unit(centre), across), (points - centre) @ across))]
        triangles += [points[[0, index, index + 1]] for index in range(1, len(points) - 1)]
    return np.array(triangles)


def _cyclic(first: float, second: float, third: float) -> list[tuple[float, ...]]:
    """A point with its coordinates rotated, and with every choice of signs."""
    points = {tuple(np.multiply((first, second, third), signs).tolist()) for signs in product((1, -1), repeat=3)}
    return sorted({point[shift:] + point[:shift] for point in points for shift in range(3)})


def _unit(vectors: Floats) -> Floats:
    result: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return result


def _fractions(columns: float, rows: float) -> tuple[Floats, Floats]:
    """How far across and how far down each point of a grid is, from 0 to 1."""
    column_count, row_count = max(int(columns), 1), max(int(rows), 1)
    require_size(3 * (column_count + 1) * (row_count + 1))
    across, down = np.meshgrid(np.linspace(0, 1, column_count + 1), np.linspace(0, 1, row_count + 1))
    return across, down


def _sheet(points: Floats) -> Shape:
    """A grid's triangles, whose front is the side from which its rows run down. Those of no area are left out."""
    index = np.arange(points.shape[0] * points.shape[1]).reshape(points.shape[:2])
    top_left, top_right, bottom_left, bottom_right = index[:-1, :-1], index[:-1, 1:], index[1:, :-1], index[1:, 1:]
    faces = np.dstack([top_left, bottom_left, top_right, bottom_left, bottom_right, top_right]).reshape(-1, 3)
    vertices = points.reshape(-1, 3)
    sides = np.linalg.norm(vertices[faces] - vertices[np.roll(faces, 1, axis=1)], axis=2)
    return Shape(vertices, faces[~(sides.min(axis=1) <= 1e-9 * sides.max(axis=1))])


def _revolved(profile: Floats, columns: float, start: float, sweep: float) -> Shape:
    """`profile` has radii and heights, from the top down."""
    angles = start + _fractions(columns, len(profile) - 1)[0] * sweep
    radii, heights = profile[:, :1], profile[:, 1:]
    return _sheet(np.dstack([radii * np.sin(angles), heights + 0 * angles, radii * np.cos(angles)]))


def _joined(parts: list[Shape]) -> Shape:
    starts = np.cumsum([0, *(len(each.vertices) for each in parts)])
    faces = np.vstack([each.faces + start for each, start in zip(parts, starts, strict=False)])
    return Shape(np.vstack([each.vertices for each in parts]), faces, [len(each.faces) for each in parts])


# With the names that a geometry's `parameters` has for its first arguments.
SHAPES: dict[str, tuple[Callable[..., Shape], str]] = {
    "Box": (box, "width height depth"),
    "Plane": (plane, "width height widthSegments heightSegments"),
    "Sphere": (sphere, "radius"),
    "Cylinder": (cylinder, "radiusTop radiusBottom height"),
    "Cone": (cone, "radius height"),
    "Capsule": (capsule, "radius height"),
    "Circle": (circle, "radius"),
    "Ring": (ring, "innerRadius outerRadius"),
    "Torus": (torus, "radius tube"),
    "TorusKnot": (torus_knot, "radius tube"),
    "Tetrahedron": (_regular_solid([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]), "radius"),
    "Octahedron": (_regular_solid(_cyclic(1, 0, 0)), "radius"),
    "Icosahedron": (_regular_solid(_cyclic(0, 1, _GOLDEN)), "radius"),
    "Dodecahedron": (_regular_solid(_cyclic(1, 1, 1) + _cyclic(0, 1 / _GOLDEN, _GOLDEN)), "radius"),
}
