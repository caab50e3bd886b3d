"""Wavefront OBJ, with the diffuse colours of its MTL files."""

import codecs
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.files import MEGABYTE, checked_size
from frustumlab.formats.models.model import DEFAULT_COLOR, Model, as_float32, check_counts, color_bytes, side_files
from frustumlab.formats.models.polygons import triangle_counts, triangulate
from frustumlab.formats.models.text_blocks import NO_BREAK_SPACE, Words, line_blocks
from frustumlab.geometry.arrays import Colors, Indices, Points3, Table
from frustumlab.geometry.mesh import Mesh

_COMMENT = re.compile(rb"#[^\n]*")
_CONTINUATION = re.compile(rb"\\[ \t]*\n")
_TEXTURE_KEYWORDS = (b"map_", b"bump", b"norm", b"disp", b"decal", b"refl")
_MOST_MTL_BYTES = 64 * MEGABYTE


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
    diffuse_colors, files = _read_materials(path, content.mtllib_names)
    if content.colors:
        mesh = Mesh(vertices, faces, vertex_colors=content.vertex_colors())
    else:
        mesh = Mesh(vertices, faces, face_colors=_face_colors(diffuse_colors, content, sizes))
    return Model(mesh, side_files=tuple(files))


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
        # Blanking keeps every offset, so that a name such as "Material #25" can be read from the original.
        text = _COMMENT.sub(lambda found: b" " * len(found[0]), block) if b"#" in block else block
        if b"\\" in text:
            text = _CONTINUATION.sub(lambda found: b"\r".rjust(len(found[0])), text)
        words = Words(text, line)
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


def _read_materials(path: Path, statements: list[bytes]) -> tuple[dict[bytes, Colors], list[Path]]:
    """Each material's diffuse colour by name, and the MTL files and their textures."""
    diffuse_colors: dict[bytes, Colors] = {}
    files = []
    for statement in dict.fromkeys(statements):
        for mtl in _named_files(path, statement):
            with suppress(OSError, InputError):  # without its MTL, a model is still worth seeing
                colors, textures = _read_mtl(mtl)
                diffuse_colors = colors | diffuse_colors
                files.append(mtl)
                files += [file for texture in textures for file in _named_files(path, texture)]
    return diffuse_colors, files


def _named_files(path: Path, statement: bytes) -> list[Path]:
    """The files that are there, of those that a statement's arguments may mean."""
    # One name with spaces, or several names; an exporter's own absolute path means the file beside the model.
    names = dict.fromkeys([statement.strip(b'"'), *statement.split(), re.split(rb"[/\\]", statement)[-1]])
    encoding = sys.getfilesystemencoding()
    candidates = side_files(path, [name.decode(encoding, "surrogateescape") for name in names])
    return [file for file in candidates if os.path.isfile(file)]


def _face_colors(diffuse_colors: dict[bytes, Colors], content: _ObjContent, sizes: Indices) -> Colors | None:
    """Each triangle's diffuse colour, or None if no material that is used has one."""
    used = [diffuse_colors.get(name, diffuse_colors.get(name.partition(b" #")[0])) for _, name in content.materials]
    if all(color is None for color in used) or not len(sizes):
        return None
    triangles_before = np.concatenate([[0], np.cumsum(triangle_counts(sizes))])
    runs = np.diff(triangles_before[[0, *(first for first, _ in content.materials), len(sizes)]])
    return np.repeat([DEFAULT_COLOR, *(DEFAULT_COLOR if color is None else color for color in used)], runs, axis=0)


def _read_mtl(path: Path) -> tuple[dict[bytes, Colors], list[bytes]]:
    """The diffuse colour of each material by name, and the arguments of the statements that name a texture."""
    checked_size(path, _MOST_MTL_BYTES)
    colors = {}
    textures = []
    name = b""
    for line in path.read_bytes().removeprefix(codecs.BOM_UTF8).replace(NO_BREAK_SPACE, b" ").splitlines():
        keyword, *rest = line.split() or [b""]
        if keyword.lower() == b"newmtl":
            name = b" ".join(rest)
        elif keyword.lower().startswith(_TEXTURE_KEYWORDS):
            textures.append(b" ".join(rest))
        elif keyword.lower() == b"kd":
            with suppress(ValueError):  # "Kd spectral" and "Kd xyz" are not plain colours
                values = [float(word) for word in line.partition(b"#")[0].replace(b",", b".").split()[1:4]]
                colors[name] = color_bytes(np.broadcast_to(values, 3))
    return colors, textures
