"""What stands in for unknown matrices and geometry. It is sized and placed so that it causes no finding of its own."""

from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np

from frustumlab.camera.projections import Perspective
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Point3, Points3
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.machine.records import is_affine
from frustumlab.programs.machine.to_scene.chains import is_unknown
from frustumlab.programs.machine.to_scene.items import Item
from frustumlab.programs.origins import Remark, Unknown

_CUBE = SHAPES["cube"]()
_CUBE_RADIUS = float(np.linalg.norm(_CUBE.vertices, axis=1).max())
_SQUARE = Mesh([(-0.7, -0.7, 0), (0.7, -0.7, 0), (0.7, 0.7, 0), (-0.7, 0.7, 0)], [(0, 1, 2), (0, 2, 3)])
_COLOR = "#8fa3bf"  # the same for all, so that they cannot be seen to hide each other
_SHARE_OF_VIEW = 0.5


def with_stand_ins(items: list[Item]) -> list[Item]:
    result = []
    for _, run in groupby(items, _camera_key):
        group = _with_known_camera(list(run))
        result += [_with_known_shape(item) for item in _with_known_models(group)]
    return result


def _camera_key(item: Item) -> tuple[object, ...]:
    origin = item.origin
    return item.projection.tobytes(), item.view.tobytes(), is_unknown(origin.projection), is_unknown(origin.view)


def _with_known_camera(items: list[Item]) -> list[Item]:
    """For items that share a camera: an unknown view looks at them, and an unknown projection holds them."""
    first = items[0]
    projection, view = first.projection, first.view
    if not is_unknown(first.origin.projection + first.origin.view):
        return items
    centre, radius = _sphere([_points(item, item.view @ item.model) for item in items])
    if is_unknown(first.origin.projection):
        is_in_front = -centre[2] > 1.5 * radius and linalg.length(centre[:2]) < -0.2 * centre[2]
        distance = -centre[2] if is_in_front else 4 * radius
        if not is_in_front:
            view = linalg.translation(-centre - (0, 0, distance)) @ view
        lens = Perspective(fov_y=60, near=(distance - radius) / 4, far=4 * (distance + radius))
        projection = lens.matrix(max(first.viewport[2], 1) / max(first.viewport[3], 1), first.rules)
    elif room := _room(first, radius):
        target, room_radius = room
        view = linalg.translation(target - centre) @ view
        if not radius / 2 < room_radius < 8 * radius or _depth_room_at(first, target) < radius:
            fit = linalg.inverse(view) @ _fitting(first, target, radius, room) @ view
            items = [replace(item, model=fit @ item.model) for item in items]
    return [_placed(item, projection=projection, view=view) for item in items]


def _with_known_models(items: list[Item]) -> list[Item]:
    """Moves those with unknown models into view, together."""
    moved = [item for item in items if is_unknown(item.origin.model) and not isinstance(item.draw.mesh, Unknown)]
    if not moved:
        return items
    first = moved[0]
    centre, radius = _sphere([_points(item, item.view @ item.model) for item in moved])
    room = _room(first, radius)
    if room is None:
        return items
    move = linalg.inverse(first.view) @ _fitting(first, centre, radius, room) @ first.view
    if not linalg.is_finite(move):
        return items
    return [_placed(item, model=move @ item.model) if item in moved else item for item in items]


def _with_known_shape(item: Item) -> Item:
    unknown = item.draw.mesh
    if not isinstance(unknown, Unknown):
        return item
    # A cube would show its far faces without a depth test or culling.
    is_solid = (item.state.depth_test and item.state.depth_write) or item.state.cull != "none"
    mesh, name = (_CUBE, "cube") if is_solid else (_SQUARE, "square")
    remark = Remark("assumed", f"A {name} stands in for {unknown.what}.", item.draw.where, "geometry")
    to_eye = item.view @ item.model
    placement = np.eye(4)
    is_placed = False
    if is_affine(to_eye) and not linalg.is_singular(to_eye):
        centre, radius = to_eye[:3, 3], _radius_at(item, to_eye[:3, 3])
        if radius < 0.2 * _half_view_at(item, centre) or radius <= 0:
            centre, radius = _room(item, 1.0) or (centre, 1.0)
            is_placed = True
        placement = linalg.inverse(to_eye) @ _fitting(item, np.zeros(3), _CUBE_RADIUS, (centre, radius))
    is_mirrored = (np.linalg.det(item.projection) > 0) != item.rules.y_down
    is_reversed = (item.state.front_face == "cw") ^ (item.state.cull == "front") ^ is_mirrored
    faces = mesh.faces[:, ::-1] if is_reversed else mesh.faces
    vertices = linalg.transform(placement, mesh.vertices)[:, :3]
    if not (np.abs(vertices) < 1e30).all():
        vertices = mesh.vertices
    origin = replace(item.origin, is_stand_in=True, is_placed=item.origin.is_placed or is_placed)
    return replace(item, origin=origin, mesh=Mesh(vertices, faces), color=_COLOR).with_remark(remark)


def _placed(item: Item, **matrices: Any) -> Item:
    return replace(item, origin=replace(item.origin, is_placed=True), **matrices)


def _points(item: Item, matrix: Matrix4) -> Points3:
    mesh = _CUBE if isinstance(item.draw.mesh, Unknown) else item.mesh
    return linalg.transform(matrix, linalg.box_corners(mesh.bounds))[:, :3]


def _sphere(points: list[Points3]) -> tuple[Point3, float]:
    """The centre and radius of a sphere around the finite ones."""
    every = np.vstack(points)
    every = every[(np.abs(every) < 1e30).all(axis=1)]
    if not len(every):
        return np.zeros(3), 1.0
    low, high = every.min(axis=0), every.max(axis=0)
    return (low + high) / 2, linalg.length(high - low) / 2 or 1.0


def _fitting(item: Item, centre: Point3, radius: float, room: tuple[Point3, float]) -> Matrix4:
    """The move in eye space that takes a sphere to the room, flattened if near and far are closer than that."""
    target, room_radius = room
    depth = _depth_room_at(item, target)
    sizes = np.array([room_radius, room_radius, depth if 0 < depth < room_radius else room_radius])
    matrix: Matrix4 = linalg.translation(target) @ linalg.scaling(*sizes / radius) @ linalg.translation(-centre)
    return matrix


def _plane_distances(item: Item, point_eye: Point3) -> Points3:
    """How far inside the left, right, bottom, top, near and far planes a point is."""
    x, y, z, w = item.rules.to_opengl() @ item.projection
    planes = np.array([w + x, w - x, w + y, w - y, w + z, w - z])
    distances = linalg.transform(planes, point_eye) / np.linalg.norm(planes[:, :3], axis=1)
    return np.asarray(np.nan_to_num(distances, nan=0.0))


def _radius_at(item: Item, point_eye: Point3) -> float:
    """The radius of a sphere here that is well within the view volume."""
    distances = _plane_distances(item, point_eye)
    if is_affine(item.projection) and distances.min() > 0:  # what is put there is flattened to fit
        distances = distances[:4]
    return _SHARE_OF_VIEW * float(distances.min())


def _depth_room_at(item: Item, point_eye: Point3) -> float:
    return _SHARE_OF_VIEW * float(_plane_distances(item, point_eye)[4:].min())


def _half_view_at(item: Item, point_eye: Point3) -> float:
    return _SHARE_OF_VIEW * float(_plane_distances(item, point_eye)[:4].reshape(2, 2).mean(axis=1).min())


def _room(item: Item, radius: float) -> tuple[Point3, float] | None:
    """The place on the view's axis, in eye space, whose radius is nearest to this one; None if there is no room."""
    to_eye = linalg.inverse(item.rules.to_opengl() @ item.projection)
    # Perspective crowds distances towards the ends of the depth range.
    shares = 0.5 ** np.arange(1, 16, 0.5)
    points = linalg.project(to_eye, [(0, 0, depth) for depth in (*(1 - 2 * shares), *(2 * shares - 1))])
    rooms = [(point, _radius_at(item, point)) for point in points if linalg.is_finite(point)]
    rooms = [room for room in rooms if 0 < room[1] < 1e30]
    if rooms and is_affine(item.projection):
        return rooms[0]
    unclipped = [room for room in rooms if room[1] > 0.9 * _half_view_at(item, room[0])]
    if unclipped:
        return min(unclipped, key=lambda room: abs(np.log(room[1] / radius)))
    return max(rooms, key=lambda room: room[1], default=None)
