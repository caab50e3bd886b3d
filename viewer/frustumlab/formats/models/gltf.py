"""glTF 2.0: the default scene's node tree, flattened into one mesh in the order that it is walked."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from frustumlab.camera.poses import ViewMatrix, as_look_at
from frustumlab.camera.projections import Orthographic, Perspective, Projection
from frustumlab.common.errors import InputError, Progress
from frustumlab.common.numbers import significant
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.formats.models import gltf_schema as schema
from frustumlab.formats.models.common import PLAIN_BYTES, Model, as_positions, check_counts, color_bytes
from frustumlab.formats.models.gltf_data import GltfData, pick
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.geometry.mesh import Mesh

_POINTS, _TRIANGLES, _STRIP = 0, 4, 5
_MOST_PARTS = 1_000_000


@allow_nan
def read_gltf(path: Path, progress: Progress) -> Model:
    data = GltfData(path)
    document = data.document
    nodes = list(_walk(document))
    # The specification ignores a skinned mesh's own transform.
    meshes = [
        (pick(document.meshes, node.mesh, "mesh"), world if node.skin is None else np.eye(4))
        for node, world in nodes
        if node.mesh is not None
    ]
    if not document.nodes:
        meshes = [(mesh, np.eye(4)) for mesh in document.meshes]
    if sum(len(mesh.primitives) for mesh, _ in meshes) > _MOST_PARTS:
        raise InputError(f"it has more than {_MOST_PARTS:,} parts.")
    parts = [(part, world) for mesh, world in meshes for part in mesh.primitives if "POSITION" in part.attributes]
    parts = [each for each in parts if each[0].mode >= _TRIANGLES] or [
        each for each in parts if each[0].mode == _POINTS
    ]
    mesh = _flattened(data, parts, progress)
    viewpoints = [_viewpoint(document, node, world, mesh) for node, world in nodes if node.camera is not None]
    return Model(mesh, tuple(filter(None, viewpoints)))


def _walk(document: schema.Document) -> Iterator[tuple[schema.Node, Array]]:
    """Depth first, with each node's place in the world."""
    if document.scenes:
        roots = list(pick(document.scenes, document.scene, "scene").nodes)
    else:
        children = {child for node in document.nodes for child in node.children}
        roots = [index for index in range(len(document.nodes)) if index not in children]
        roots = roots or [0] * bool(document.nodes)  # then the walk meets the cycle
    pending, seen = [(index, np.eye(4)) for index in reversed(roots)], set()
    while pending:
        index, parent = pending.pop()
        if index in seen:
            raise InputError(f"node {index} is reached twice: the nodes form a cycle, or it has two parents.")
        seen.add(index)
        node = pick(document.nodes, index, "node")
        x, y, z, w = node.rotation
        local = (
            linalg.translation(node.translation) @ linalg.quaternion_rotation(w, x, y, z) @ linalg.scaling(*node.scale)
        )
        world = parent @ (local if node.matrix is None else np.reshape(node.matrix, (4, 4)).T)
        yield node, world
        pending += [(child, world) for child in reversed(node.children)]


def _flattened(data: GltfData, parts: list[tuple[schema.Primitive, Array]], progress: Progress) -> Mesh:
    vertex_counts = [data.count(part.attributes["POSITION"]) for part, _ in parts]
    corner_counts = [
        count if part.indices is None else data.count(part.indices)
        for (part, _), count in zip(parts, vertex_counts, strict=True)
    ]
    face_counts = [
        count // 3 if part.mode == _TRIANGLES else max(count - 2, 0) * (part.mode != _POINTS)
        for (part, _), count in zip(parts, corner_counts, strict=True)
    ]
    check_counts(sum(face_counts), sum(vertex_counts))
    vertices, faces = np.empty((sum(vertex_counts), 3), np.float32), np.empty((sum(face_counts), 3), np.int32)
    colors = None
    first_vertex = first_face = 0
    for done, ((part, world), vertex_count, face_count) in enumerate(
        zip(parts, vertex_counts, face_counts, strict=True)
    ):
        progress(done / len(parts))
        own = slice(first_vertex, first_vertex + vertex_count)
        positions = data.read(part.attributes["POSITION"], "VEC3")
        is_moved = not np.array_equal(world, np.eye(4))
        vertices[own] = as_positions(linalg.transform(world[:3], positions)) if is_moved else positions
        if face_count:
            triangles = _triangles(data, part, vertex_count)
            # Under a mirroring transform the specification makes clockwise the front.
            faces[first_face : first_face + face_count] = (
                triangles[:, (0, 2, 1)] if np.linalg.det(world[:3, :3]) < 0 else triangles
            )
            faces[first_face : first_face + face_count] += first_vertex
        if (color := _color(data, part, vertex_count)) is not None:
            colors = np.tile(PLAIN_BYTES, (len(vertices), 1)) if colors is None else colors
            colors[own] = color
        first_vertex, first_face = own.stop, first_face + face_count
    return Mesh(vertices, faces, vertex_colors=colors)


def _triangles(data: GltfData, part: schema.Primitive, vertex_count: int) -> Array:
    indices = np.arange(vertex_count) if part.indices is None else data.read(part.indices, "SCALAR")[:, 0]
    if indices.dtype.kind == "f" or not 0 <= indices.min() <= indices.max() < vertex_count:
        raise InputError(f"accessor {part.indices} has an index out of range: its mesh has {vertex_count:,} vertices.")
    if part.mode == _TRIANGLES:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    step = np.arange(len(indices) - 2)
    corners = (
        (step, step + 1 + step % 2, step + 2 - step % 2) if part.mode == _STRIP else (step + 1, step + 2, 0 * step)
    )
    return np.asarray(indices[np.column_stack(corners)])


def _color(data: GltfData, part: schema.Primitive, vertex_count: int) -> Array | None:
    pbr = (
        None
        if part.material is None
        else pick(data.document.materials, part.material, "material").pbr_metallic_roughness
    )
    factor = pbr.base_color_factor if pbr else None
    if factor is None and "COLOR_0" not in part.attributes:
        return None
    linear = np.array((factor or (1.0, 1.0, 1.0))[:3])
    if "COLOR_0" in part.attributes:
        if data.count(part.attributes["COLOR_0"]) != vertex_count:
            raise InputError("a mesh has a different number of colours and positions.")
        values = data.read(part.attributes["COLOR_0"], "VEC3", "VEC4")[:, :3]
        linear = linear * values / (1 if values.dtype.kind == "f" else np.iinfo(values.dtype).max)
    # glTF colours are linear light; a screen wants sRGB.
    return color_bytes(np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055))


def _viewpoint(document: schema.Document, node: schema.Node, world: Array, mesh: Mesh) -> Viewpoint | None:
    camera = pick(document.cameras, node.camera or 0, "camera")
    view = linalg.inverse(world)
    lens = camera.perspective or camera.orthographic
    if lens is None or not linalg.is_finite(view):
        return None
    projection: Projection
    if camera.perspective:
        projection = Perspective(fov_y=significant(math.degrees(lens.yfov), 8), aspect=lens.aspect_ratio)
    else:
        projection = Orthographic(left=-lens.xmag, right=lens.xmag, bottom=-lens.ymag, top=lens.ymag)
    distance = math.dist(world[:3, 3], mesh.bounds.mean(axis=0)) or 1.0
    pose = as_look_at(ViewMatrix(rows=linalg.as_rows(view)), distance)
    name = node.name or camera.name or f"{projection.kind} camera {node.camera}"
    return Viewpoint(name, projection.replace(near=lens.znear, far=lens.zfar), pose)
