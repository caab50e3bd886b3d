"""One render: the scene graph as draws, in the order in which three.js makes them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from frustumlab.geometry.arrays import Indices, Matrix4
from frustumlab.geometry.mesh import Mesh, unindexed_mesh
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript.arrays import JsArray
from frustumlab.programs.source.libraries.javascript.objects import is_true
from frustumlab.programs.source.libraries.javascript.primitives import NotKnownError, known, to_integer, to_number
from frustumlab.programs.source.libraries.three.cameras import Camera
from frustumlab.programs.source.libraries.three.geometries import Geometry
from frustumlab.programs.source.libraries.three.materials import Material, field_where
from frustumlab.programs.source.libraries.three.scene_graph import Drawable, Object3D
from frustumlab.programs.source.values import Call

_NOT_FOLLOWED = ("onBeforeRender", "matrixWorldAutoUpdate", "filmOffset")


@dataclass
class _Item:
    """One material's part of one object."""

    owner: Drawable
    material: Material
    mesh: Mesh | Unknown
    world: Matrix4
    geometry_where: Where


def draw_scene(scene: Object3D, camera: Camera, is_sorted: bool, call: Call) -> None:
    run = call.run
    try:
        projection, view = camera.projection_record(run), camera.view_record(run)
    except NotKnownError as error:
        run.leave_unchecked(f"This was not drawn: the camera needs {error}.", call.where, "view")
        return
    _report_what_is_not_followed(camera, run)
    parent_world = scene.parent.world_matrix(run) if scene.parent else np.eye(4)
    items = list(_items(scene, parent_world, to_integer(camera.get("layers").get("mask")), call, set()))
    if isinstance(override := scene.get("overrideMaterial"), Material):
        for item in items:
            item.material = override

    def order(item: _Item) -> tuple[float, ...]:
        is_blended = item.material.flag("transparent", run)
        if not is_sorted:
            return (is_blended,)
        distance = -(view.matrix @ item.world)[2, 3]
        within = (-distance,) if is_blended else (item.material.serial, distance)
        return is_blended, to_number(item.owner.get("renderOrder")), *within

    for item in sorted(items, key=order):
        name, material = item.owner.get("name"), item.material
        settings = material.settings(bool(np.linalg.det(item.world) < 0), run)
        has_own_colors = isinstance(item.mesh, Mesh) and item.mesh.has_colors
        for instance in item.owner.instance_matrices():
            run.step(call.where)
            run.machine.submit_draw(
                item.mesh,
                item.owner.where,
                projection=projection,
                view=view,
                model=MatrixRecord(item.world @ instance, "model", item.owner.last_placed_at(), item.owner.kind),
                settings=settings,
                color=None if has_own_colors else material.color(),
                is_shaded=material.is_shaded,
                name=str(name) if name and isinstance(name, str) else item.owner.kind,
                geometry_where=item.geometry_where,
            )


def _report_what_is_not_followed(node: Object3D, run: Interpreter) -> None:
    for name in _NOT_FOLLOWED:
        if name in node.fields:
            run.leave_unchecked(f"An object's {name} is not followed.", field_where(node, name) or node.where)


def _items(node: Object3D, parent_world: Matrix4, layers: int, call: Call, seen: set[Geometry]) -> Iterator[_Item]:
    run = call.run
    run.step(call.where)
    try:
        if not is_true(node.get("visible"), run):
            return
        world = parent_world @ node.local_matrix(run)
        if isinstance(node, Drawable) and to_integer(node.get("layers").get("mask")) & layers:
            yield from _parts(node, world, call, seen)
    except NotKnownError as error:
        run.leave_unchecked(f"This object was left out, because of {error}.", node.where, "geometry")
        return
    _report_what_is_not_followed(node, run)
    for child in node.child_objects():
        yield from _items(child, world, layers, call, seen)


def _parts(node: Drawable, world: Matrix4, call: Call, seen: set[Geometry]) -> Iterator[_Item]:
    geometry, materials = node.get("geometry"), node.get("material")
    if not isinstance(geometry, Geometry):
        what = geometry if isinstance(geometry, Unknown) else Unknown("a value that is no geometry", node.where)
        geometry = Geometry(node.where, what)
    if geometry.is_exposed and geometry not in seen:
        geometry.cache.clear()
    seen.add(geometry)
    if geometry.get("morphAttributes").fields:
        call.run.leave_unchecked("This geometry's morph targets are not followed.", geometry.where, "geometry")
    runs = [(0, 2**53, materials)]
    if isinstance(materials, JsArray):
        runs = [(start, count, materials.element(index, call.run).load()) for start, count, index in geometry.groups]
    for start, count, material in runs:
        if isinstance(material, Unknown):
            material = Material("MeshStandardMaterial", Call(call.run, call.name, node.where, [material]))
        if isinstance(material, Material) and material.flag("visible", call.run):
            key = node.kind, start, count, material.flag("vertexColors", call.run)
            if key not in geometry.cache:
                geometry.cache[key] = _mesh(geometry, *key, call.run)
            yield _Item(node, material, geometry.cache[key], world, geometry.where)


def _mesh(geometry: Geometry, kind: str, start: int, count: int, has_colors: bool, run: Interpreter) -> Mesh | Unknown:
    try:
        vertices, indices = geometry.vertices(), geometry.indices()
        first, most = geometry.draw_range
        indices = indices[int(max(start, first)) : int(min(start + count, first + known(most)))]
    except NotKnownError as error:
        return error.unknown
    run.allocate(len(indices))
    if not (np.abs(vertices) < 1e38).all():
        return Unknown("a geometry with positions that are not finite numbers", geometry.where)
    if len(indices) and not 0 <= indices.min() <= indices.max() < len(vertices):
        return Unknown("a geometry with an index past its last vertex", geometry.where)
    fractions = geometry.colors() if has_colors else None
    colors = None
    if fractions is not None and fractions.shape == vertices.shape:
        colors = np.rint(np.nan_to_num(fractions).clip(0, 1) * 255).astype(np.uint8)
    if kind == "Points" or kind.startswith("Line"):
        indices = _line_ends(indices, kind)
        return unindexed_mesh(
            vertices[indices], None if colors is None else colors[indices], "points" if kind == "Points" else "lines"
        )
    faces = indices[: len(indices) // 3 * 3].reshape(-1, 3)
    return Mesh(vertices, faces, vertex_colors=colors) if len(faces) else Mesh(np.zeros((0, 3)))


def _line_ends(indices: Indices, kind: str) -> Indices:
    if kind == "Points":
        return indices
    if kind == "LineSegments":
        return indices[: len(indices) // 2 * 2]
    path = [*indices, *indices[:1]] if kind == "LineLoop" else indices
    return np.array(list(pairwise(path)), int).ravel()
