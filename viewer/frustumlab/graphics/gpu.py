"""Owns the shader programs, mesh buffers and textures, and makes the GL draw calls."""

import ctypes
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np

from frustumlab.common.errors import GraphicsError
from frustumlab.geometry.arrays import Pixels, Table
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR, rgb
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.mesh import CORNER_COUNTS, Mesh
from frustumlab.geometry.texturing import TextureImage
from frustumlab.graphics import gl
from frustumlab.graphics.batches import Batch, batches_of
from frustumlab.graphics.buffers import (
    CHUNK_PRIMITIVES,
    CORNER_WEIGHTS,
    Chunk,
    MeshBuffers,
    disable_attribute,
    refill,
    set_byte_attribute,
    set_float_attribute,
    upload_bytes,
)
from frustumlab.graphics.depth_probe import measure_depth_bits
from frustumlab.graphics.driver import drain_errors, probe_driver
from frustumlab.graphics.program import Program
from frustumlab.graphics.target import Target, Texture
from frustumlab.graphics.tile import Tile
from frustumlab.scene.draw import RenderPass
from frustumlab.scene.frame import Frame

Output = Literal["SHADED", "SIDE", "BACK_FACES", "DEPTH", "DISTANCE", "COUNT"]  # what mesh.frag writes
Part = Literal["faces", "outlines", "edges"]  # a batch's primitives; its triangles' sides; or its edge lines

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])
_MODES = {"triangles": gl.GL_TRIANGLES, "lines": gl.GL_LINES, "points": gl.GL_POINTS}


class Gpu:
    """The GL objects of one group of sharing contexts. One of those contexts must be current for every call.

    `draw_batch` draws meshes with the mesh shaders, and `draw_flat` all else: lines, guides and textures.
    """

    def __init__(self) -> None:
        self.driver = probe_driver()
        self._programs: dict[tuple[str, ...], Program] = {}
        self._batches: weakref.WeakKeyDictionary[RenderPass, list[Batch]] = weakref.WeakKeyDictionary()
        self._meshes: weakref.WeakKeyDictionary[Mesh, MeshBuffers] = weakref.WeakKeyDictionary()
        self._textures: weakref.WeakKeyDictionary[TextureImage, Texture] = weakref.WeakKeyDictionary()
        self._to_delete: list[MeshBuffers | Texture] = []
        self._stream = gl.new_name(gl.glGenBuffers)
        self._photo_pixels: Pixels | None = None
        self._photo_texture = Texture()
        with self.drawing():
            self.driver = replace(self.driver, measured_depth_bits=self._measure_depth_buffers())

    def _measure_depth_buffers(self) -> dict[int, int]:
        target = Target(self.driver)
        measured = {}
        for bits in sorted({self.driver.depth_bits(wanted) for wanted in (16, 24, 32)}):
            with suppress(GraphicsError):  # a buffer that is refused matters only to a scene that asks for it
                measured[bits] = measure_depth_bits(self.driver, target, bits, partial(self.draw_flat, blend=False))
        return measured

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """Sets a known GL state, whatever Qt or the last picture left. Flushes at the end of the block."""
        drain_errors()
        while self._to_delete:
            self._to_delete.pop().delete()
        for switch in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_BLEND, gl.GL_SCISSOR_TEST, gl.GL_DITHER):
            gl.glDisable(switch)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        if not self.driver.is_es:
            gl.glEnable(gl.GL_VERTEX_PROGRAM_POINT_SIZE)
        try:
            yield
        finally:
            gl.glFlush()  # until then, a sharing context need not see what was uploaded or drawn

    def batches(self, frame: Frame, render_pass: RenderPass) -> list[Batch]:
        """The batches of one of the frame's passes, made once for all views and tiles."""
        if render_pass not in self._batches:
            self._batches[render_pass] = batches_of(frame, render_pass)
        return self._batches[render_pass]

    def photo_texture(self, pixels: Pixels) -> Texture:
        """The photo on the GPU."""
        if self._photo_pixels is not pixels:
            self._upload(self._photo_texture, pixels)
            self._photo_pixels = pixels
        return self._photo_texture

    def _upload(self, texture: Texture, pixels: Pixels) -> None:
        """Fills the texture, with rows and columns left out if the image is larger than a texture can be."""
        step = (max(pixels.shape[:2]) - 1) // self.driver.largest_texture + 1
        first_row, first_column = (min(step, side) // 2 for side in pixels.shape[:2])
        thinned = pixels[first_row::step, first_column::step]
        texture.fill((thinned.shape[1], thinned.shape[0]), thinned)

    def _program(self, name: str, *defines: str) -> Program:
        key = (name, *defines)
        if key not in self._programs:
            self._programs[key] = Program(self.driver, name, defines)
        return self._programs[key]

    def _buffers(self, mesh: Mesh) -> MeshBuffers:
        if mesh not in self._meshes:
            self._meshes[mesh] = MeshBuffers()
            # A mesh may be freed in any thread, with no context current.
            weakref.finalize(mesh, self._to_delete.append, self._meshes[mesh])
        return self._meshes[mesh]

    def _texture(self, image: TextureImage) -> Texture:
        if image not in self._textures:
            texture = self._textures[image] = Texture()
            self._upload(texture, image.pixels)
            texture.repeat_with_mipmaps()
            weakref.finalize(image, self._to_delete.append, texture)
        return self._textures[image]

    @cached_property
    def _weights_of_all_sides(self) -> int:
        """The buffer of corner weights with which all three sides of each triangle are drawn."""
        return upload_bytes(np.tile(CORNER_WEIGHTS, (CHUNK_PRIMITIVES, 1)))

    @allow_nan
    def draw_batch(self, batch: Batch, part: Part, tile: Tile, output: Output, uniforms: dict[str, Any]) -> None:
        """Draws with the mesh shaders. The caller sets the depth and cull state, and gives the matrices as uniforms."""
        mesh = batch.mesh
        count = batch.edge_side_count if part == "edges" else batch.count
        if not count:
            return
        is_triangles = mesh.primitive == "triangles"
        only_rims = is_triangles and part != "faces"
        with_colors = mesh.has_colors and not batch.color and part != "edges"
        image = batch.image if part == "faces" and output in ("SHADED", "SIDE", "BACK_FACES") else None
        defines = {
            "TEXTURED": image is not None,
            "RIMS": only_rims,
            "POINTS": mesh.primitive == "points",
            "CAMERA_CLIP": only_rims or output in ("SIDE", "DEPTH"),
            "COLORS": with_colors,
        }
        to_viewer = uniforms["to_viewer"][:3, :3]
        defaults = {
            "local": (*batch.centre, 1 / batch.size),
            "color": rgb(batch.color or DEFAULT_MESH_COLOR),
            "point_size": batch.point_size * tile.samples_per_line_unit,
            "half_width": 0.85 * tile.samples_per_line_unit,
            "pattern": (*tile.origin, 6 * tile.samples_per_line_unit),
            "tinted": image is not None and image.is_tinted,
            "affine": False,
        }
        derived = {
            "to_viewer": to_viewer / np.abs(to_viewer).max(),
            "lit": uniforms["lit"] and is_triangles and part != "edges",
        }
        program = self._program("mesh", output, *(name for name, is_set in defines.items() if is_set))
        # On a clash the later one wins. The shaders know each name with the prefix u_, as in u_point_size.
        program.use(**defaults | uniforms | derived)
        gl.set_enabled(gl.GL_BLEND, output == "COUNT" or (only_rims and output != "DISTANCE"))
        if mesh.primitive == "lines":
            gl.glLineWidth(tile.supersample)  # one pixel of the picture, where the driver has wide lines
        first = batch.first_edge_side if part == "edges" else batch.first
        corner_count = CORNER_COUNTS[mesh.primitive]
        if image:
            gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture(image).id)
        for chunk in self._buffers(mesh).with_uvs(mesh) if image else self._chunks(batch, part):
            if first >= chunk.count:
                first -= chunk.count
                continue
            set_float_attribute(0, chunk.positions, floats=3)
            if with_colors:
                set_byte_attribute(1, chunk.colors)
            else:
                disable_attribute(1)
            if only_rims:
                set_byte_attribute(2, chunk.weights or self._weights_of_all_sides)
            elif image:
                set_float_attribute(2, chunk.uvs, floats=2)
            else:
                disable_attribute(2)
            drawn = min(count, chunk.count - first)
            if chunk.indices:
                gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, chunk.indices)
                offset = ctypes.c_void_p(first * 3 * mesh.faces.itemsize)
                gl.glDrawElements(gl.GL_TRIANGLES, drawn * 3, gl.GL_UNSIGNED_INT, offset)
            else:
                gl.glDrawArrays(_MODES[mesh.primitive], first * corner_count, drawn * corner_count)
            first = 0
            count -= drawn
            if count <= 0:
                break

    def _chunks(self, batch: Batch, part: Part) -> list[Chunk]:
        mesh, buffers = batch.mesh, self._buffers(batch.mesh)
        if part == "edges":
            return buffers.edges(mesh, batch.edge_sides)
        shares_vertices = len(mesh.vertices) < 2 * len(mesh.faces)
        if part == "faces" and shares_vertices and mesh.face_colors is None and self.driver.long_indices:
            return buffers.indexed(mesh)
        return buffers.unindexed(mesh)

    @allow_nan
    def draw_flat(self, vertices: Table, texture: Texture | None = None, *, blend: bool = True) -> None:
        """Draws triangles from rows of twelve: clip position, premultiplied colour, and flat.frag's detail."""
        program = self._program("flat", "TEXTURED") if texture else self._program("flat")
        program.use()
        if texture:
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture.id)
        gl.set_enabled(gl.GL_BLEND, blend)
        refill(self._stream, vertices.astype(np.float32))
        for slot in range(3):
            set_float_attribute(slot, self._stream, floats=4, stride=48, offset=16 * slot)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(vertices))

    def draw_texture(self, texture: Texture, opacity: float | None = None, tile: Tile | None = None) -> None:
        """Stretches a texture over the viewport, or over a tile's whole picture. With an opacity, it is blended."""
        vertices = np.zeros((6, 12))
        vertices[:, :2] = _UNIT_SQUARE * 2 - 1
        vertices[:, 3] = 1
        vertices[:, 4:8] = 1 if opacity is None else opacity
        vertices[:, 8:10] = _UNIT_SQUARE
        if tile:
            vertices[:, :4] = vertices[:, :4] @ tile.matrix.T
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
        self.draw_flat(vertices, texture, blend=opacity is not None)
