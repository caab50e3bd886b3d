"""What contexts can share: programs, meshes and the photo. Also the two ways anything is drawn."""

import weakref
from functools import cached_property
from typing import Any

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR, rgb
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.geometry.mesh import Mesh
from frustumlab.graphics import gl
from frustumlab.graphics.buffers import BLOCK, CORNER_WEIGHTS, MeshBuffers, point_at, refill, upload_bytes
from frustumlab.graphics.driver import drain_errors, probe_driver
from frustumlab.graphics.program import Program
from frustumlab.graphics.target import Texture
from frustumlab.graphics.tile import Tile
from frustumlab.scene.draw_order import Batch

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])


def local_space(mesh: Mesh) -> Array:
    """From the shader's `v_local`, which is about 1 across, to object space."""
    size = linalg.length(mesh.bounds[1] - mesh.bounds[0]) or 1.0
    matrix = linalg.scaling(size, size, size)
    matrix[:3, 3] = mesh.bounds.mean(axis=0)
    return matrix


class Gpu:
    def __init__(self) -> None:
        self.driver = probe_driver()
        self._programs: dict[tuple[str, ...], Program] = {}
        self._meshes: weakref.WeakKeyDictionary[Mesh, MeshBuffers] = weakref.WeakKeyDictionary()
        self._orphans: list[MeshBuffers] = []
        self._stream = gl.new_name(gl.glGenBuffers)
        self._photo: tuple[Array | None, Texture] = None, Texture()

    def begin(self) -> None:
        """From whatever state Qt or the last picture left, to a known one."""
        drain_errors()
        while self._orphans:
            self._orphans.pop().delete()
        for switch in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_BLEND, gl.GL_SCISSOR_TEST, gl.GL_DITHER):
            gl.glDisable(switch)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        if not self.driver.is_es:
            gl.glEnable(gl.GL_VERTEX_PROGRAM_POINT_SIZE)

    def _program(self, name: str, *defines: str) -> Program:
        key = (name, *defines)
        if key not in self._programs:
            self._programs[key] = Program(self.driver, name, defines)
        return self._programs[key]

    def _buffers(self, mesh: Mesh) -> MeshBuffers:
        if mesh not in self._meshes:
            self._meshes[mesh] = MeshBuffers()
            # A mesh may be freed in any thread, with no context current.
            weakref.finalize(mesh, self._orphans.append, self._meshes[mesh])
        return self._meshes[mesh]

    @cached_property
    def _all_sides(self) -> int:
        return upload_bytes(np.tile(CORNER_WEIGHTS, (BLOCK, 1)))

    def photo(self, pixels: Array) -> Texture:
        if self._photo[0] is not pixels:
            step = -(-max(pixels.shape[:2]) // self.driver.largest_texture)
            fitted = pixels[step // 2 :: step, step // 2 :: step]
            self._photo[1].fill((fitted.shape[1], fitted.shape[0]), fitted)
            self._photo = pixels, self._photo[1]
        return self._photo[1]

    @allow_nan
    def draw_mesh(self, batch: Batch, tile: Tile, output: str, *, outline: bool, **uniforms: Any) -> None:
        """`output` is one of mesh.frag's. With `outline`, triangles are drawn as their three sides."""
        mesh, color = batch.item.mesh, batch.item.object.color
        as_lines = (batch.is_lines or outline) and not mesh.is_cloud
        has_colors = mesh.vertex_colors is not None or mesh.face_colors is not None
        with_colors = has_colors and not color and not batch.is_lines
        needs_clip = as_lines or output in ("SIDE", "DEPTH")
        flags = {"LINES": as_lines, "POINTS": mesh.is_cloud, "CAMERA_CLIP": needs_clip, "COLORS": with_colors}
        local, to_viewer = local_space(mesh), uniforms.pop("to_viewer")[:3, :3]
        defaults = {
            "local": (*local[:3, 3], 1 / local[0, 0]),
            "color": rgb(color or DEFAULT_MESH_COLOR),
            "to_camera_clip": batch.item.to_clip,
            "to_viewer": to_viewer / np.abs(to_viewer).max(),
            "point_size": 2 * tile.pixel,
            "half_width": 0.85 * tile.pixel,
            "pattern": (*tile.origin, 6 * tile.pixel),
        }
        if mesh.is_cloud:
            uniforms["lit"] = 0
        self._program("mesh", output, *(flag for flag, on in flags.items() if on)).use(**defaults | uniforms)
        (gl.glEnable if output == "COUNT" or (as_lines and output != "DISTANCE") else gl.glDisable)(gl.GL_BLEND)
        self._draw_blocks(batch, as_lines=as_lines, with_colors=with_colors)

    def _draw_blocks(self, batch: Batch, *, as_lines: bool, with_colors: bool) -> None:
        mesh, left = batch.item.mesh, batch.count
        buffers = self._buffers(mesh)
        if batch.is_lines:
            blocks, left = buffers.lines(mesh), int(mesh.topology.line_starts[left])
        elif as_lines or mesh.is_cloud or mesh.face_colors is not None or not self.driver.long_indices:
            blocks = buffers.faces(mesh)
        else:
            blocks = buffers.indexed(mesh) if len(mesh.vertices) < 2 * len(mesh.faces) else buffers.faces(mesh)
        for block in blocks:
            if left <= 0:
                break
            point_at(0, block.positions, floats=3)
            point_at(1, block.colors if with_colors else 0)
            point_at(2, (block.barycentric or self._all_sides) if as_lines else 0)
            count = min(left, block.count)
            if block.indices:
                gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, block.indices)
                gl.glDrawElements(gl.GL_TRIANGLES, 3 * count, gl.GL_UNSIGNED_INT, gl.address(None))
            else:
                gl.glDrawArrays(*((gl.GL_POINTS, 0, count) if mesh.is_cloud else (gl.GL_TRIANGLES, 0, 3 * count)))
            left -= count

    @allow_nan
    def draw_flat(self, vertices: Array, texture: Texture | None = None, *, blend: bool = True) -> None:
        """Triangles from rows of twelve: clip position, premultiplied colour, and flat.frag's detail."""
        self._program("flat", *(["TEXTURED"] if texture else [])).use()
        if texture:
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture.id)
        (gl.glEnable if blend else gl.glDisable)(gl.GL_BLEND)
        refill(self._stream, vertices.astype(np.float32))
        for slot in range(3):
            point_at(slot, self._stream, floats=4, stride=48, offset=16 * slot)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(vertices))

    def cover(self, texture: Texture, opacity: float | None = None, tile: Tile | None = None) -> None:
        """Stretch a texture over the viewport, or over a tile's whole picture. With an opacity, blended."""
        vertices = np.zeros((6, 12))
        vertices[:, :2], vertices[:, 3], vertices[:, 8:10] = _UNIT_SQUARE * 2 - 1, 1, _UNIT_SQUARE
        vertices[:, 4:8] = 1 if opacity is None else opacity
        if tile:
            vertices[:, :4] = vertices[:, :4] @ tile.matrix.T
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
        self.draw_flat(vertices, texture, blend=opacity is not None)
