"""glTF 2.0: the default scene's node tree, flattened into one mesh in the order that it is walked."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from frustumlab.camera.poses import LookAt
from frustumlab.camera.projections import Orthographic, Perspective, Projection
from frustumlab.common.errors import InputError, Progress
from frustumlab.common.numbers import significant
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.formats.models import gltf_schema as schema
from frustumlab.formats.models.gltf_data import GltfData, item_at
from frustumlab.formats.models.gltf_textures import base_color_texture
from frustumlab.formats.models.model import DEFAULT_COLOR, Model, as_float32, check_counts, srgb_bytes
from frustumlab.formats.models.textures import ModelImages
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Colors, Faces, Matrix4
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.mesh import Mesh

# A primitive's modes. 1 to 3 are lines, and 6 is a triangle fan.
_POINTS = 0
_TRIANGLES = 4
_STRIP = 5
_MOST_PARTS = 1_000_000


@allow_nan
def read_gltf(path: Path, progress: Progress) -> Model:
    data = GltfData(path)
    document = data.document
    nodes = list(_nodes_in_world(document))
    # The specification ignores a skinned mesh's own transform.
    meshes = [
        (item_at(document.meshes, node.mesh, "mesh"), world if node.skin is None else np.eye(4))
        for node, world in nodes
        if node.mesh is not None
    ]
    if not document.nodes:
        meshes = [(mesh, np.eye(4)) for mesh in document.meshes]
    if sum(len(mesh.primitives) for mesh, _ in meshes) > _MOST_PARTS:
        raise InputError(f"it has more than {_MOST_PARTS:,} parts.")
    parts = [(part, world) for mesh, world in meshes for part in mesh.primitives if "POSITION" in part.attributes]
    triangle_parts = [(part, world) for part, world in parts if part.mode >= _TRIANGLES]
    point_parts = [(part, world) for part, world in parts if part.mode == _POINTS]
    mesh = _merge_parts(data, triangle_parts or point_parts, progress)
    viewpoints = [_viewpoint(document, node, world, mesh) for node, world in nodes if node.camera is not None]
    return Model(mesh, tuple(viewpoint for viewpoint in viewpoints if viewpoint is not None), data.side_files())


def _nodes_in_world(document: schema.Document) -> Iterator[tuple[schema.Node, Matrix4]]:
    """The default scene's nodes, depth first, each with its world matrix."""
    if document.scenes:
        roots = list(item_at(document.scenes, document.scene, "scene").nodes)
    else:
        children = {child for node in document.nodes for child in node.children}
        roots = [index for index in range(len(document.nodes)) if index not in children]
        if document.nodes and not roots:
            roots = [0]  # the nodes form a cycle, which the walk will report
    pending = [(index, np.eye(4)) for index in reversed(roots)]
    seen = set()
    while pending:
        index, parent = pending.pop()
        if index in seen:
            raise InputError(f"node {index} is reached twice: the nodes form a cycle, or it has two parents.")
        seen.add(index)
        node = item_at(document.nodes, index, "node")
        world = parent @ _local_matrix(node)
        yield node, world
        pending += [(child, world) for child in reversed(node.children)]


def _local_matrix(node: schema.Node) -> Matrix4:
    if node.matrix is not None:
        return np.reshape(node.matrix, (4, 4)).T
    x, y, z, w = node.rotation
    rotation = linalg.quaternion_rotation(w, x, y, z)
    return np.asarray(linalg.translation(node.translation) @ rotation @ linalg.scaling(*node.scale))


def _merge_parts(data: GltfData, parts: list[tuple[schema.Primitive, Matrix4]], progress: Progress) -> Mesh:
    """One mesh in world space, from primitives and their world matrices."""
    parts = [(data.uncompressed(part), world) for part, world in parts]
    vertex_counts = [data.count(part.attributes["POSITION"]) for part, _ in parts]
    face_counts = [_face_count(data, part, count) for (part, _), count in zip(parts, vertex_counts, strict=True)]
    check_counts(sum(face_counts), sum(vertex_counts))
    vertices = np.empty((sum(vertex_counts), 3), np.float32)
    faces = np.empty((sum(face_counts), 3), np.int32)
    colors = None
    first_vertex = 0
    first_face = 0
    for index, (part, world) in enumerate(parts):
        progress(index / len(parts))
        part_vertices = slice(first_vertex, first_vertex + vertex_counts[index])
        part_faces = slice(first_face, first_face + face_counts[index])
        positions = data.read(part.attributes["POSITION"], "VEC3")
        is_moved = not np.array_equal(world, np.eye(4))
        vertices[part_vertices] = as_float32(linalg.transform(world[:3], positions)) if is_moved else positions
        if face_counts[index]:
            triangles = _triangles(data, part, vertex_counts[index])
            # Under a mirroring transform the specification makes clockwise the front.
            is_mirrored = np.linalg.det(world[:3, :3]) < 0
            faces[part_faces] = triangles[:, (0, 2, 1)] if is_mirrored else triangles
            faces[part_faces] += first_vertex
        part_colors = _colors(data, part, vertex_counts[index])
        if part_colors is not None:
            if colors is None:
                colors = np.tile(DEFAULT_COLOR, (len(vertices), 1))
            colors[part_vertices] = part_colors
        first_vertex = part_vertices.stop
        first_face = part_faces.stop
    mesh = Mesh(vertices, faces, vertex_colors=colors)
    is_double_sided = [_material(data.document, part).double_sided for part, _ in parts]
    if any(is_double_sided) and len(faces):
        mesh.double_sided = np.repeat(is_double_sided, face_counts)
    _add_textures(mesh, data, [part for part, _ in parts], vertex_counts, face_counts)
    return mesh


def _add_textures(
    mesh: Mesh, data: GltfData, parts: list[schema.Primitive], vertex_counts: list[int], face_counts: list[int]
) -> None:
    if not data.document.textures or not len(mesh.faces):
        return
    images, uvs, places = ModelImages(), [], []
    for part, count in zip(parts, vertex_counts, strict=True):
        place, part_uvs = base_color_texture(data, part, _material(data.document, part).pbr_metallic_roughness, images)
        places.append(place)
        uvs.append(np.zeros((count, 2)) if part_uvs is None else part_uvs)
    mesh.texturing = images.texturing(as_float32(np.concatenate(uvs))[mesh.faces], np.repeat(places, face_counts))
    mesh.remarks = images.remarks


def _face_count(data: GltfData, part: schema.Primitive, vertex_count: int) -> int:
    corner_count = vertex_count if part.indices is None else data.count(part.indices)
    if part.mode == _POINTS:
        return 0
    if part.mode == _TRIANGLES:
        return corner_count // 3
    return max(corner_count - 2, 0)


def _triangles(data: GltfData, part: schema.Primitive, vertex_count: int) -> Faces:
    indices = np.arange(vertex_count) if part.indices is None else data.read(part.indices, "SCALAR")[:, 0]
    if indices.dtype.kind == "f" or not 0 <= indices.min() <= indices.max() < vertex_count:
        raise InputError(f"accessor {part.indices} has an index out of range: its mesh has {vertex_count:,} vertices.")
    if part.mode == _TRIANGLES:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    step = np.arange(len(indices) - 2)
    if part.mode == _STRIP:
        corners = (step, step + 1 + step % 2, step + 2 - step % 2)  # every other one is swapped, to keep the winding
    else:
        corners = (step + 1, step + 2, np.zeros_like(step))
    return np.asarray(indices[np.column_stack(corners)])


def _material(document: schema.Document, part: schema.Primitive) -> schema.Material:
    return schema.Material() if part.material is None else item_at(document.materials, part.material, "material")


def _colors(data: GltfData, part: schema.Primitive, vertex_count: int) -> Colors | None:
    """The part's one colour, or one for each vertex, or None if it has neither."""
    pbr = _material(data.document, part).pbr_metallic_roughness
    factor = pbr.base_color_factor if pbr else None
    if factor is None and "COLOR_0" not in part.attributes:
        return None
    linear = np.array((factor or (1.0, 1.0, 1.0))[:3])
    if "COLOR_0" in part.attributes:
        if data.count(part.attributes["COLOR_0"]) != vertex_count:
            raise InputError("a mesh has a different number of colours and positions.")
        values = data.read(part.attributes["COLOR_0"], "VEC3", "VEC4")[:, :3]
        full_intensity = 1 if values.dtype.kind == "f" else np.iinfo(values.dtype).max
        linear = linear * values / full_intensity
    return srgb_bytes(linear)


def _viewpoint(document: schema.Document, node: schema.Node, world: Matrix4, mesh: Mesh) -> Viewpoint | None:
    camera = item_at(document.cameras, node.camera or 0, "camera")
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
    pose = LookAt.from_view(view, distance)
    name = node.name or camera.name or f"{projection.kind} camera {node.camera}"
    return Viewpoint(name, projection.replace(near=lens.znear, far=lens.zfar), pose)
