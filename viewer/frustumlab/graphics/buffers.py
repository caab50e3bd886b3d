"""A mesh on the GPU.

Indexed triangles are quicker, but ES 2 indices may stop at 65,535, and outlines and face colours need each
triangle's own corners. So a mesh has both forms, and each is uploaded when it is first drawn.
"""

import ctypes
from dataclasses import dataclass

import numpy as np

from frustumlab.geometry.linalg import Array
from frustumlab.geometry.mesh import Mesh
from frustumlab.graphics import gl

BLOCK = 1 << 16  # triangles in one buffer: a large mesh never needs a second whole copy in memory


def upload(data: Array, kind: int = gl.GL_ARRAY_BUFFER) -> int:
    buffer = gl.new_name(gl.glGenBuffers)
    refill(buffer, data, gl.GL_STATIC_DRAW, kind)
    return buffer


def refill(buffer: int, data: Array, usage: int = gl.GL_STREAM_DRAW, kind: int = gl.GL_ARRAY_BUFFER) -> None:
    data = np.ascontiguousarray(data)
    gl.glBindBuffer(kind, buffer)
    gl.glBufferData(kind, data.nbytes, gl.address(data), usage)


def point_at(slot: int, buffer: int, floats: int = 0, stride: int = 0, offset: int = 0) -> None:
    """Feed an attribute floats, or else three bytes in every four; from buffer 0, nothing."""
    if not buffer:
        gl.glDisableVertexAttribArray(slot)
        return
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer)
    gl.glEnableVertexAttribArray(slot)
    layout = (floats, gl.GL_FLOAT, False, stride) if floats else (3, gl.GL_UNSIGNED_BYTE, True, 4)
    gl.glVertexAttribPointer(slot, *layout, ctypes.c_void_p(offset))


def upload_bytes(triples: Array | None) -> int:
    """Padded to four, as some drivers are slow with anything else."""
    if triples is None:
        return 0
    padded = np.zeros((triples.size // 3, 4), np.uint8)
    padded[:, :3] = triples.reshape(-1, 3)
    return upload(padded)


CORNER_WEIGHTS = np.eye(3, dtype=np.uint8) * 255


@dataclass(frozen=True)
class Block:
    positions: int
    colors: int
    barycentric: int
    count: int  # triangles or points
    indices: int = 0


class MeshBuffers:
    """It keeps no reference to the mesh, so that the mesh can be freed."""

    def __init__(self) -> None:
        self._faces: list[Block] = []
        self._lines: list[Block] = []
        self._indexed: list[Block] = []

    def indexed(self, mesh: Mesh) -> list[Block]:
        if not self._indexed:
            indices = upload(mesh.faces, gl.GL_ELEMENT_ARRAY_BUFFER)
            self._indexed = [
                Block(upload(mesh.vertices), upload_bytes(mesh.vertex_colors), 0, len(mesh.faces), indices)
            ]
        return self._indexed

    def faces(self, mesh: Mesh) -> list[Block]:
        for start in range(len(self._faces) * BLOCK, mesh.primitives, BLOCK):
            part = slice(start, start + BLOCK)
            if mesh.is_cloud:
                positions = mesh.vertices[part]
                colors = None if mesh.vertex_colors is None else mesh.vertex_colors[part]
            else:
                positions, colors = mesh.corners(part), mesh.corner_colors(part)
            self._faces.append(Block(upload(positions), upload_bytes(colors), 0, len(positions)))
        return self._faces

    def lines(self, mesh: Mesh) -> list[Block]:
        """Each line's triangles again, marked so that only the side on the line is drawn."""
        sides = mesh.topology.line_sides
        for start in range(len(self._lines) * BLOCK, len(sides), BLOCK):
            triangle, corner = np.divmod(sides[start : start + BLOCK], 3)
            weights = np.full((len(corner), 3, 3), 255, np.uint8)
            weights[:, :, 0] = CORNER_WEIGHTS[(corner + 2) % 3]
            self._lines.append(Block(upload(mesh.corners(triangle)), 0, upload_bytes(weights), len(corner)))
        return self._lines

    def delete(self) -> None:
        blocks = self._faces + self._lines + self._indexed
        ids = [id for block in blocks for id in (block.positions, block.colors, block.barycentric, block.indices)]
        gl.glDeleteBuffers(len(ids), (ctypes.c_uint * len(ids))(*ids))
