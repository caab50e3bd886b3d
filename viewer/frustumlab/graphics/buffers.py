"""A mesh on the GPU.

Indexed triangles are quicker, but ES 2 indices may stop at 65,535, and outlines and face colours need each
triangle's own corners. So a mesh has both forms, and each is uploaded when it is first drawn.
"""

import ctypes
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.geometry.arrays import Colors, Indices, Table
from frustumlab.geometry.mesh import Mesh
from frustumlab.graphics import gl

CHUNK_PRIMITIVES = 1 << 16  # in one buffer: a large mesh never needs a second whole copy in memory
# Barycentric weights as bytes, where 255 is 1. mesh.frag draws a line where any of the three falls to 0.
CORNER_WEIGHTS = np.eye(3, dtype=np.uint8) * 255


def upload(data: Table, kind: int = gl.GL_ARRAY_BUFFER) -> int:
    """A new buffer that holds the data."""
    buffer = gl.new_name(gl.glGenBuffers)
    refill(buffer, data, gl.GL_STATIC_DRAW, kind)
    return buffer


def refill(buffer: int, data: Table, usage: int = gl.GL_STREAM_DRAW, kind: int = gl.GL_ARRAY_BUFFER) -> None:
    data = np.ascontiguousarray(data)
    gl.glBindBuffer(kind, buffer)
    gl.glBufferData(kind, data.nbytes, gl.address(data), usage)


def upload_bytes(triples: Colors | None) -> int:
    """A new buffer of byte triples, padded to four as some drivers are slow otherwise; 0 for no triples."""
    if triples is None:
        return 0
    padded = np.zeros((triples.size // 3, 4), np.uint8)
    padded[:, :3] = triples.reshape(-1, 3)
    return upload(padded)


def set_float_attribute(slot: int, buffer: int, floats: int, stride: int = 0, offset: int = 0) -> None:
    """Points an attribute at a buffer with so many floats a vertex. `stride` and `offset` are in bytes."""
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer)
    gl.glEnableVertexAttribArray(slot)
    gl.glVertexAttribPointer(slot, floats, gl.GL_FLOAT, False, stride, ctypes.c_void_p(offset))


def set_byte_attribute(slot: int, buffer: int) -> None:
    """Points an attribute at a buffer from `upload_bytes`. The shader reads 0 to 255 as 0 to 1."""
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer)
    gl.glEnableVertexAttribArray(slot)
    gl.glVertexAttribPointer(slot, 3, gl.GL_UNSIGNED_BYTE, True, 4, ctypes.c_void_p(0))


def disable_attribute(slot: int) -> None:
    gl.glDisableVertexAttribArray(slot)


@dataclass(frozen=True)
class Chunk:
    """Part of a mesh as GL buffers. One that it does not have is 0."""

    count: int  # of primitives
    positions: int
    colors: int = 0
    weights: int = 0  # of each corner, which say what sides of a triangle are drawn
    indices: int = 0
    uvs: int = 0


class MeshBuffers:
    """One mesh's buffers. It keeps no reference to the mesh, so that the mesh can be freed."""

    def __init__(self) -> None:
        self._indexed: list[Chunk] = []
        self._unindexed: list[Chunk] = []
        self._edges: list[Chunk] = []

    def indexed(self, mesh: Mesh) -> list[Chunk]:
        if not self._indexed:
            indices = upload(mesh.faces, gl.GL_ELEMENT_ARRAY_BUFFER)
            colors = upload_bytes(mesh.vertex_colors)
            self._indexed.append(Chunk(len(mesh.faces), upload(mesh.vertices), colors, indices=indices))
        return self._indexed

    def unindexed(self, mesh: Mesh) -> list[Chunk]:
        for start in range(len(self._unindexed) * CHUNK_PRIMITIVES, mesh.primitive_count, CHUNK_PRIMITIVES):
            part = slice(start, start + CHUNK_PRIMITIVES)
            corners = mesh.corners(part)
            self._unindexed.append(Chunk(len(corners), upload(corners), upload_bytes(mesh.corner_colors(part))))
        return self._unindexed

    def with_uvs(self, mesh: Mesh) -> list[Chunk]:
        """The unindexed form, with texture coordinates."""
        for index, chunk in enumerate(self.unindexed(mesh)):
            if not chunk.uvs:
                part = slice(index * CHUNK_PRIMITIVES, (index + 1) * CHUNK_PRIMITIVES)
                self._unindexed[index] = replace(chunk, uvs=upload(mesh.corner_uvs(part)))
        return self._unindexed

    def edges(self, mesh: Mesh, sides: Indices) -> list[Chunk]:
        """The triangle of each of these sides again, with weights that draw only that side."""
        for start in range(len(self._edges) * CHUNK_PRIMITIVES, len(sides), CHUNK_PRIMITIVES):
            triangle, corner = np.divmod(sides[start : start + CHUNK_PRIMITIVES], 3)
            # Two weights stay 1 all over. The first is that of the opposite corner, which is 0 along this side.
            weights = np.full((len(corner), 3, 3), 255, np.uint8)
            weights[:, :, 0] = CORNER_WEIGHTS[(corner + 2) % 3]
            self._edges.append(Chunk(len(corner), upload(mesh.corners(triangle)), weights=upload_bytes(weights)))
        return self._edges

    def delete(self) -> None:
        chunks = self._indexed + self._unindexed + self._edges
        names = [
            name
            for chunk in chunks
            for name in (chunk.positions, chunk.colors, chunk.weights, chunk.indices, chunk.uvs)
        ]
        gl.glDeleteBuffers(len(names), (ctypes.c_uint * len(names))(*names))
