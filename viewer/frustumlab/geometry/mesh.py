"""Triangles or points, in the order and winding in which they were stored."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.common.errors import InputError
from frustumlab.geometry.linalg import Array
from frustumlab.geometry.topology import Topology, find_topology

MOST_TRIANGLES = 50_000_000
QUICK_TRIANGLES = 20_000  # up to here, derived data takes less than a frame to work out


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
            self.vertices: Array = _triples(vertices, "vertices", "iuf").astype(np.float32, copy=False)
        indices = _triples([] if faces is None else faces, "faces", "iu")
        if len(indices) and not 0 <= indices.min() <= indices.max() < len(self.vertices):
            wrong = indices.min() if indices.min() < 0 else indices.max()
            raise InputError(f"a face uses vertex {wrong}, but there are {len(self.vertices):,}, counted from 0.")
        if not np.isfinite(self.vertices).all():
            raise InputError(f"vertex {np.argmin(np.isfinite(self.vertices).all(axis=1))} is not a finite number.")
        self.faces: Array = indices.astype(np.int32, copy=False)
        self.vertex_colors = _colors(vertex_colors, "vertex_colors", len(self.vertices))
        self.face_colors = _colors(face_colors, "face_colors", len(self.faces))
        self._topology: Topology | None = None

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
        faces = _triples([] if faces is None else faces, "faces", "iu").astype(np.int64)
        return Mesh(_triples(vertices, "vertices", "iuf").copy(), faces)

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.vertices):,} vertices and {len(self.faces):,} triangles>"

    @property
    def triangles(self) -> Array:
        """(m, 3, 3): each triangle's corners."""
        return self.corners(slice(None))

    def corners(self, which: slice | Array) -> Array:
        return np.take(self.vertices, self.faces[which], axis=0)

    def corner_colors(self, which: slice | Array) -> Array | None:
        """(k, 3, 3) bytes, or None for a mesh without colours."""
        if self.vertex_colors is not None:
            return np.take(self.vertex_colors, self.faces[which], axis=0)
        if self.face_colors is not None:
            return np.repeat(self.face_colors[which][:, None], 3, axis=1)
        return None

    @property
    def is_cloud(self) -> bool:
        return not len(self.faces)

    @property
    def primitives(self) -> int:
        return len(self.faces) or len(self.vertices)

    @cached_property
    def used_vertices(self) -> Array:
        """Without those that no triangle uses: they are not drawn, so they must not affect framing."""
        used = np.zeros(len(self.vertices), bool)
        used[self.faces.ravel()] = True
        return self.vertices if self.is_cloud or used.all() else self.vertices[used]

    @cached_property
    def bounds(self) -> Array:
        """[lowest, highest]."""
        points = self.used_vertices if len(self.vertices) else np.zeros((1, 3))
        # Wide rows: numpy reduces along a short last axis many times slower.
        whole = len(points) // 1024 * 1024
        if whole:
            wide = points[:whole].reshape(-1, 3072)
            points = np.vstack([wide.min(axis=0).reshape(-1, 3), wide.max(axis=0).reshape(-1, 3), points[whole:]])
        return np.array([points.min(axis=0), points.max(axis=0)], float)

    @cached_property
    def sample(self) -> Array:
        """A few thousand vertices that stand for the shape."""
        points = self.used_vertices
        if len(points) > 4096:
            points = points[np.random.default_rng(0).integers(len(points), size=4096)]
        return points.astype(float)

    @property
    def topology(self) -> Topology:
        # Not cached_property: Python 3.11 locks that for all meshes, and this can take seconds in a worker.
        if self._topology is None:
            self._topology = find_topology(self.vertices, self.faces)
        return self._topology

    @property
    def topology_is_ready(self) -> bool:
        """Whether asking for it takes no noticeable time."""
        return len(self.faces) <= QUICK_TRIANGLES or self._topology is not None


def _triples(values: ArrayLike, name: str, kinds: str) -> Array:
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


def _colors(values: ArrayLike | None, name: str, count: int) -> Array | None:
    if values is None:
        return None
    colors = _triples(values, name, "iu").astype(np.uint8, copy=False)
    if len(colors) != count:
        raise InputError(f"{name} has {len(colors):,} rows where {count:,} are needed.")
    return colors
