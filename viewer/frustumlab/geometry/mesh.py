"""Triangles, lines or points, in the order and winding in which they were stored."""

from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.common.errors import InputError
from frustumlab.geometry.arrays import Bounds3, Colors, Corners, Faces, Indices, Mask, Points3, Table
from frustumlab.geometry.linalg import Vector3
from frustumlab.geometry.texturing import Texturing, box_uvs
from frustumlab.geometry.topology import Topology, find_topology

MOST_TRIANGLES = 50_000_000
QUICK_TRIANGLES = 20_000  # up to here, derived data takes less than a frame to work out

Primitive = Literal["triangles", "lines", "points"]
CORNER_COUNTS: dict[Primitive, int] = {"triangles": 3, "lines": 2, "points": 1}
POINT_SIZE = 2  # a point's width in pixels, for the GPU and the numpy rasteriser alike


class Mesh:
    """Vertices (n, 3) and triangles (m, 3) that index them. With no faces, a point cloud.

    Colours are (n, 3) or (m, 3) bytes. The arrays must not be changed afterwards.
    """

    def __init__(
        self,
        vertices: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        vertex_colors: ArrayLike | None = None,
        face_colors: ArrayLike | None = None,
    ) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            self.vertices: Points3 = _triples(vertices, "vertices", "iuf").astype(np.float32, copy=False)
        indices = _triples([] if faces is None else faces, "faces", "iu")
        if len(indices) and not 0 <= indices.min() <= indices.max() < len(self.vertices):
            wrong = indices.min() if indices.min() < 0 else indices.max()
            raise InputError(f"a face uses vertex {wrong}, but there are {len(self.vertices):,}, counted from 0.")
        if not np.isfinite(self.vertices).all():
            raise InputError(f"vertex {np.argmin(np.isfinite(self.vertices).all(axis=1))} is not a finite number.")
        self.faces: Faces = indices.astype(np.int32, copy=False)
        self.vertex_colors = _colors(vertex_colors, "vertex_colors", len(self.vertices))
        self.face_colors = _colors(face_colors, "face_colors", len(self.faces))
        self.primitive: Primitive = "triangles" if len(self.faces) else "points"
        self.is_indexed = len(self.faces) > 0  # if not, its primitives take the vertices in order
        self.double_sided: Mask | None = None  # for each triangle, whether it is never culled; None if none is
        self.texturing: Texturing | None = None
        self.remarks = ""  # what of its file was left out, in words for the user
        self.files: tuple[Path, ...] = ()  # the model file that it was read from, and those that the model names
        self._topology: Topology | None = None
        self._as_other_primitives: dict[Primitive, Mesh] = {}

    @staticmethod
    def of(source: Any) -> "Mesh":
        """A mesh, a (vertices, faces) pair, or anything with those attributes, such as a trimesh."""
        if isinstance(source, Mesh):
            return source
        if hasattr(source, "vertices"):
            source = source.vertices, getattr(source, "faces", None)
        if not isinstance(source, tuple | list) or len(source) != 2:
            raise InputError("expected a shape's name, a model's path, or vertices and faces.")
        vertices, faces = source
        # Copies, since a scene must not change when its source does.
        faces = _triples([] if faces is None else faces, "faces", "iu").copy()
        return Mesh(_triples(vertices, "vertices", "iuf").copy(), faces)

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.vertices):,} vertices and {len(self.faces):,} triangles>"

    @property
    def triangles(self) -> Corners:
        """(m, 3, 3): each triangle's corners."""
        return np.take(self.vertices, self.faces, axis=0)

    @property
    def primitive_count(self) -> int:
        return len(self.faces) or len(self.vertices) // CORNER_COUNTS[self.primitive]

    @property
    def has_colors(self) -> bool:
        return self.vertex_colors is not None or self.face_colors is not None

    @property
    def is_double_sided(self) -> Mask:
        """For each primitive, whether it is never culled."""
        return np.broadcast_to(False, self.primitive_count) if self.double_sided is None else self.double_sided

    def corners(self, which: slice | Indices) -> Corners:
        """The corners of these primitives."""
        return self._by_corner(self.vertices, which)

    def corner_colors(self, which: slice | Indices) -> Colors | None:
        """The colour at each corner of these primitives, or None for a mesh without colours."""
        if self.vertex_colors is not None:
            return self._by_corner(self.vertex_colors, which)
        if self.face_colors is not None:
            return np.repeat(self.face_colors[which][:, None], 3, axis=1)
        return None

    def corner_uvs(self, which: slice | Indices) -> Table:
        """The texture coordinates at each corner of these triangles: its file's, or else those of a box around it."""
        return self.texturing.corner_uvs[which] if self.texturing else box_uvs(self.corners(which), self.bounds)

    def with_faces_in_order(self, order: Indices) -> "Mesh":
        face_colors = None if self.face_colors is None else self.face_colors[order]
        mesh = Mesh(self.vertices, self.faces[order], vertex_colors=self.vertex_colors, face_colors=face_colors)
        mesh.double_sided = None if self.double_sided is None else self.double_sided[order]
        mesh.texturing = self.texturing.of_faces(order) if self.texturing else None
        return mesh

    def _by_corner(self, by_vertex: Table, which: slice | Indices) -> Corners:
        if self.is_indexed:
            return np.take(by_vertex, self.faces[which], axis=0)
        return by_vertex.reshape(-1, CORNER_COUNTS[self.primitive], 3)[which]

    def drawn_as(self, primitive: Primitive | None) -> "Mesh":
        """The mesh as another primitive: the sides or vertices of its faces, or with no faces its vertices in order."""
        if primitive is None or primitive == self.primitive:
            return self
        if primitive not in self._as_other_primitives:
            self._as_other_primitives[primitive] = _converted(self, primitive)
        return self._as_other_primitives[primitive]

    @cached_property
    def used_vertices(self) -> Points3:
        """The vertices that are drawn. Those that no triangle uses must not affect framing."""
        if not self.is_indexed:
            return self.vertices
        used = np.zeros(len(self.vertices), bool)
        used[self.faces.ravel()] = True
        return self.vertices if used.all() else self.vertices[used]

    @cached_property
    def bounds(self) -> Bounds3:
        """The lowest and the highest corner of the box around the used vertices."""
        points = self.used_vertices if len(self.vertices) else np.zeros((1, 3))
        # Wide rows: numpy reduces along a short last axis many times slower.
        whole = len(points) // 1024 * 1024
        if whole:
            wide = points[:whole].reshape(-1, 3072)
            points = np.vstack([wide.min(axis=0).reshape(-1, 3), wide.max(axis=0).reshape(-1, 3), points[whole:]])
        return np.array([points.min(axis=0), points.max(axis=0)], float)

    @cached_property
    def sampled_vertices(self) -> Points3:
        """A few thousand vertices that stand for the shape."""
        points = self.used_vertices
        if len(points) > 4096:
            points = points[np.random.default_rng(0).integers(len(points), size=4096)]
        return points.astype(float)

    @property
    def topology(self) -> Topology:
        """Which triangles meet at which edges, worked out on first use."""
        # Not cached_property: Python 3.11 locks that for all meshes, and this can take seconds in a worker.
        if self._topology is None:
            self._topology = find_topology(self.vertices, self.faces)
        return self._topology


class InlineMesh(Mesh):
    """Vertices that are written out in the scene itself. Unlike other meshes, it compares by value."""

    def __init__(self, points: tuple[Vector3, ...]) -> None:
        super().__init__(points)
        self.points = points

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InlineMesh) and self.points == other.points

    def __hash__(self) -> int:
        return hash(self.points)


def unindexed_mesh(vertices: Points3, colors: Colors | None, primitive: Primitive) -> Mesh:
    """The vertices taken in threes, in pairs or singly, as glDrawArrays takes them. Any left over are dropped."""
    count = len(vertices) - len(vertices) % CORNER_COUNTS[primitive]
    faces = np.arange(count, dtype=np.int32).reshape(-1, 3) if primitive == "triangles" else None
    mesh = Mesh(vertices[:count], faces, vertex_colors=None if colors is None else colors[:count])
    mesh.primitive = primitive
    mesh.is_indexed = False
    return mesh


def _converted(mesh: Mesh, primitive: Primitive) -> Mesh:
    if mesh.primitive != "triangles":
        return unindexed_mesh(mesh.vertices, mesh.vertex_colors, primitive)
    # Corner 3 t + k is corner k of triangle t. A shared vertex or side is kept where it first appears.
    corners = np.arange(mesh.faces.size)
    keys = mesh.faces.ravel().astype(np.int64)
    if primitive == "lines":
        following = np.roll(corners.reshape(-1, 3), -1, axis=1).ravel()
        corners = np.column_stack([corners, following])
        keys = np.minimum(keys, keys[following]) << 32 | np.maximum(keys, keys[following])
    kept = corners[np.sort(np.unique(keys, return_index=True)[1])].ravel()
    colors = mesh.corner_colors(slice(None))
    kept_colors = None if colors is None else colors.reshape(-1, 3)[kept]
    return unindexed_mesh(mesh.vertices[mesh.faces.ravel()[kept]], kept_colors, primitive)


def _triples(values: ArrayLike, name: str, kinds: str) -> Table:
    """The values as an (n, 3) array whose dtype is of one of numpy's `kinds`, or an error that uses the name."""
    try:
        array = np.ascontiguousarray(values)
    except ValueError:
        raise InputError(f"{name} must be an array of shape (n, 3); its rows differ in length.") from None
    if not array.size:
        return np.zeros((0, 3), np.int32)
    if array.ndim != 2 or array.shape[1] != 3 or array.dtype.kind not in kinds:
        what = "numbers" if "f" in kinds else "whole numbers"
        raise InputError(f"{name} must be {what} of shape (n, 3), not {array.dtype} of shape {array.shape}.")
    return array


def _colors(values: ArrayLike | None, name: str, count: int) -> Colors | None:
    if values is None:
        return None
    colors = _triples(values, name, "iu")
    if colors.dtype != np.uint8 and len(colors) and not 0 <= colors.min() <= colors.max() <= 255:
        wrong = colors.min() if colors.min() < 0 else colors.max()
        raise InputError(f"{name} must be from 0 to 255, not {wrong}.")
    if len(colors) != count:
        raise InputError(f"{name} has {len(colors):,} rows where {count:,} are needed.")
    return colors.astype(np.uint8, copy=False)
