"""Wavefront OBJ, with the diffuse colours and images of its MTL files."""

import re
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.models.model import DEFAULT_COLOR, Model, as_float32, check_counts, color_bytes
from frustumlab.formats.models.mtl import read_materials
from frustumlab.formats.models.obj_textures import read_texturing
from frustumlab.formats.models.polygons import triangle_counts, triangulate
from frustumlab.formats.models.text_blocks import Words, line_blocks
from frustumlab.formats.models.textures import ModelImages
from frustumlab.geometry.arrays import Colors, Indices, Points3, Table
from frustumlab.geometry.mesh import Mesh

_COMMENT = re.compile(rb"#[^\n]*")
_CONTINUATION = re.compile(rb"\\[ \t]*\n")

Item = TypeVar("Item")


def read_obj(path: Path, progress: Progress) -> Model:
    content = _ObjContent()
    for block, line in line_blocks(path, progress):
        content.add_block(block, line)
    vertices = np.concatenate([np.zeros((0, 3), np.float32), *content.positions])
    if content.highest_index >= len(vertices) and content.highest_index_message:
        raise InputError(f"{content.highest_index_message} but the file has {len(vertices):,}. Is it cut off?")
    sizes = np.concatenate([np.zeros(0, np.int32), *content.sizes])
    corners = np.concatenate([np.zeros(0, np.int32), *content.corners])
    content.positions.clear()  # frees the copies before triangulating takes more memory
    content.corners.clear()
    faces = triangulate(vertices, corners, sizes, progress)
    materials = read_materials(path, content.mtllib_names)
    runs = _material_runs(content, sizes) if content.materials else []
    if content.colors:
        mesh = Mesh(vertices, faces, vertex_colors=content.vertex_colors())
    else:
        mesh = Mesh(vertices, faces, face_colors=_face_colors(_runs_with(materials.colors, runs), len(faces)))
    images = ModelImages()
    for remark in materials.remarks if runs else ():  # exporters name an MTL file even if no face uses it
        images.remark(remark)
    if (runs_with_images := _runs_with(materials.maps, runs)) and len(faces):
        face_corners = triangulate(vertices[corners], np.arange(len(corners), dtype=np.int32), sizes, progress)
        blocks = (_words(block, line) for block, line in line_blocks(path, progress))
        mesh.texturing = read_texturing(blocks, face_corners, runs_with_images, images)
    mesh.remarks = images.remarks
    return Model(mesh, side_files=tuple(materials.files))


def _words(block: bytes, line: int) -> Words:
    # Blanking keeps every offset, so that a name such as "Material #25" can be read from the original.
    text = _COMMENT.sub(lambda found: b" " * len(found[0]), block) if b"#" in block else block
    if b"\\" in text:
        text = _CONTINUATION.sub(lambda found: b"\r".rjust(len(found[0])), text)
    return Words(text, line)


class _ObjContent:
    """What has been read of an OBJ file so far. The lists of arrays have an item for each block of lines."""

    def __init__(self) -> None:
        self.positions: list[Points3] = []
        self.colors: list[tuple[Indices, Table]] = []  # the vertices that have one, and its three numbers
        self.corners: list[Indices] = []  # the polygons' vertex indices, from 0
        self.sizes: list[Indices] = []  # each polygon's number of corners
        self.materials: list[tuple[int, bytes]] = []  # from which polygon on, and its name
        self.mtllib_names: list[bytes] = []
        self.vertex_count = 0
        self.polygon_count = 0
        self.highest_index = -1
        self.highest_index_message = ""  # the start of the error, should the file end without that vertex

    def add_block(self, block: bytes, line: int) -> None:
        words = _words(block, line)
        vertex_lines = words.lines_of(b"v")
        face_lines = words.lines_of(b"f")
        for statement in words.lines_of(b"usemtl"):
            first = self.polygon_count + int(np.searchsorted(face_lines, statement))
            self.materials.append((first, _name_after_keyword(block, words.line_starts[statement])))
        self.mtllib_names += [
            _name_after_keyword(block, start) for start in words.line_starts[words.lines_of(b"mtllib")]
        ]
        self._read_faces(words, face_lines, vertex_lines)
        self._read_vertices(words, vertex_lines)
        check_counts(self.polygon_count, self.vertex_count)

    def _read_vertices(self, words: Words, lines: Indices) -> None:
        sizes = words.counts[lines] - 1
        words.require(lines, sizes >= 3, "a vertex needs x, y and z.")
        numbers = words.numbers(lines, len("v"))
        firsts = np.cumsum(sizes) - sizes
        self.positions.append(as_float32(numbers[firsts[:, None] + np.arange(3)]))
        colored = np.flatnonzero(sizes >= 6)
        if colored.size:
            self.colors.append(
                (colored + self.vertex_count, as_float32(numbers[firsts[colored, None] + np.arange(3, 6)]))
            )
        self.vertex_count += len(lines)

    def _read_faces(self, words: Words, lines: Indices, vertex_lines: Indices) -> None:
        if not len(lines):
            return
        sizes = words.counts[lines] - 1
        starts = words.argument_starts(lines)
        words.require(lines, sizes >= 3, "a face needs at least three vertices.")
        indices = words.leading_integers(starts)
        if indices.min() < 0:
            defined = self.vertex_count + np.repeat(np.searchsorted(vertex_lines, lines), sizes)
            indices = np.where(indices < 0, indices + defined + 1, indices)
            if indices.min() < 1:
                raise words.error(starts[indices.argmin()], "this counts back past the first vertex.")
        if indices.max() - 1 > self.highest_index:  # it may still be defined further on
            self.highest_index = int(indices.max()) - 1
            self.highest_index_message = str(
                words.error(starts[indices.argmax()], f"this uses vertex {indices.max():,},")
            )
        self.corners.append((indices - 1).astype(np.int32))
        self.sizes.append(sizes.astype(np.int32))
        self.polygon_count += len(lines)

    def vertex_colors(self) -> Colors:
        colors = np.tile(DEFAULT_COLOR, (self.vertex_count, 1))
        scale = 255 if max(values.max() for _, values in self.colors) > 1.5 else 1
        for vertices, values in self.colors:
            colors[vertices] = color_bytes(values / scale)
        return colors


def _name_after_keyword(block: bytes, start: int) -> bytes:
    """The name after "usemtl" or "mtllib". `start` is an offset in Words, which puts one byte before the block."""
    end = block.find(b"\n", start)
    if end < 0:
        end = len(block)
    return b" ".join(block[start - 1 + len("usemtl") : end].split())


def _material_runs(content: _ObjContent, sizes: Indices) -> list[tuple[slice, bytes]]:
    """The triangles that each usemtl applies to, and the material's name."""
    triangles_before = np.concatenate([[0], np.cumsum(triangle_counts(sizes))])
    bounds = triangles_before[[*(first for first, _ in content.materials), len(sizes)]].tolist()
    return [(slice(*span), name) for span, (_, name) in zip(pairwise(bounds), content.materials, strict=True)]


def _runs_with(by_name: dict[bytes, Item], runs: list[tuple[slice, bytes]]) -> list[tuple[slice, Item]]:
    """The runs whose material is in the table, each with its entry. A name may have a comment after it."""
    entries = [(faces, by_name.get(name, by_name.get(name.partition(b" #")[0]))) for faces, name in runs]
    return [(faces, entry) for faces, entry in entries if entry is not None]


def _face_colors(runs: list[tuple[slice, Colors]], count: int) -> Colors | None:
    """None if no material that is used has a diffuse colour."""
    if not runs or not count:
        return None
    colors = np.tile(DEFAULT_COLOR, (count, 1))
    for faces, color in runs:
        colors[faces] = color
    return colors
