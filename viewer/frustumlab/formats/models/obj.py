"""Wavefront OBJ, with the diffuse colours of its MTL files."""

import os
import re
from contextlib import suppress
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.files import MEGABYTE, checked_size
from frustumlab.formats.models.common import PLAIN_BYTES, Model, as_positions, check_counts, color_bytes, side_file
from frustumlab.formats.models.polygons import triangle_counts, triangulate
from frustumlab.formats.models.text import NO_BREAK_SPACE, Words, line_blocks
from frustumlab.geometry.linalg import Array
from frustumlab.geometry.mesh import Mesh

_COMMENT, _CONTINUATION = re.compile(rb"#[^\n]*"), re.compile(rb"\\[ \t]*\n")
_MOST_MTL_BYTES = 64 * MEGABYTE


def read_obj(path: Path, progress: Progress) -> Model:
    reader = _Reader()
    for block, line in line_blocks(path, progress):
        reader.read(block, line)
    vertices = np.concatenate([np.zeros((0, 3), np.float32), *reader.positions])
    if reader.highest_index >= len(vertices) and reader.past_the_end:
        raise InputError(f"{reader.past_the_end} but the file has {len(vertices):,}. Is it cut off?")
    sizes, corners = (np.concatenate([np.zeros(0, np.int32), *parts]) for parts in (reader.sizes, reader.corners))
    reader.positions.clear()
    reader.corners.clear()
    faces = triangulate(vertices, corners, sizes, progress)
    if reader.colors:
        return Model(Mesh(vertices, faces, vertex_colors=reader.vertex_colors()))
    return Model(Mesh(vertices, faces, face_colors=_face_colors(path, reader, sizes)))


class _Reader:
    def __init__(self) -> None:
        self.positions: list[Array] = []
        self.colors: list[tuple[Array, Array]] = []  # the vertices that have one, and its three numbers
        self.corners: list[Array] = []
        self.sizes: list[Array] = []
        self.materials: list[tuple[int, bytes]] = []  # from which polygon on, and its name
        self.libraries: list[bytes] = []
        self.vertex_count = self.polygon_count = 0
        self.highest_index, self.past_the_end = -1, ""

    def read(self, block: bytes, line: int) -> None:
        # Blanking keeps every offset, so that a name such as "Material #25" can be read from the original.
        text = _COMMENT.sub(lambda found: b" " * len(found[0]), block) if b"#" in block else block
        if b"\\" in text:
            text = _CONTINUATION.sub(lambda found: b"\r".rjust(len(found[0])), text)
        words = Words(text, line)
        vertex_lines, face_lines = words.lines_of(b"v"), words.lines_of(b"f")
        for statement in words.lines_of(b"usemtl"):
            first = self.polygon_count + int(np.searchsorted(face_lines, statement))
            self.materials.append((first, _name(block, words.line_starts[statement])))
        self.libraries += [_name(block, start) for start in words.line_starts[words.lines_of(b"mtllib")]]
        self._read_faces(words, face_lines, vertex_lines)
        self._read_vertices(words, vertex_lines)
        check_counts(self.polygon_count, self.vertex_count)

    def _read_vertices(self, words: Words, lines: Array) -> None:
        sizes = words.counts[lines] - 1
        words.require(lines, sizes >= 3, "a vertex needs x, y and z.")
        numbers, firsts = words.numbers(lines, 1), np.cumsum(sizes) - sizes
        self.positions.append(as_positions(numbers[firsts[:, None] + np.arange(3)]))
        if (colored := np.flatnonzero(sizes >= 6)).size:
            self.colors.append(
                (colored + self.vertex_count, as_positions(numbers[firsts[colored, None] + np.arange(3, 6)]))
            )
        self.vertex_count += len(lines)

    def _read_faces(self, words: Words, lines: Array, vertex_lines: Array) -> None:
        if not len(lines):
            return
        sizes, starts = words.counts[lines] - 1, words.arguments(lines)
        words.require(lines, sizes >= 3, "a face needs at least three vertices.")
        indices = words.leading_integers(starts)
        if indices.min() < 0:
            defined = self.vertex_count + np.repeat(np.searchsorted(vertex_lines, lines), sizes)
            indices = np.where(indices < 0, indices + defined + 1, indices)
            if indices.min() < 1:
                raise words.error(starts[indices.argmin()], "this counts back past the first vertex.")
        if indices.max() - 1 > self.highest_index:  # it may still be defined further on
            self.highest_index = int(indices.max()) - 1
            self.past_the_end = str(words.error(starts[indices.argmax()], f"this uses vertex {indices.max():,},"))
        self.corners.append((indices - 1).astype(np.int32))
        self.sizes.append(sizes.astype(np.int32))
        self.polygon_count += len(lines)

    def vertex_colors(self) -> Array:
        colors = np.tile(PLAIN_BYTES, (self.vertex_count, 1))
        scale = 255 if max(values.max() for _, values in self.colors) > 1.5 else 1
        for vertices, values in self.colors:
            colors[vertices] = color_bytes(values / scale)
        return colors


def _name(block: bytes, start: int) -> bytes:
    """What follows a six-letter keyword. `start` counts the newline that Words puts in front."""
    end = block.find(b"\n", start)
    return b" ".join(block[start + 5 : None if end < 0 else end].split())


def _face_colors(path: Path, reader: _Reader, sizes: Array) -> Array | None:
    diffuse: dict[bytes, Array] = {}
    for statement in dict.fromkeys(reader.libraries):
        # One name with spaces, or several names; an exporter's own absolute path means the file beside the model.
        for name in dict.fromkeys([statement.strip(b'"'), *statement.split(), re.split(rb"[/\\]", statement)[-1]]):
            with suppress(OSError, InputError, UnicodeError):  # without its MTL, a model is still worth seeing
                diffuse = _read_mtl(side_file(path, os.fsdecode(name))) | diffuse
    used = [diffuse.get(name, diffuse.get(name.partition(b" #")[0])) for _, name in reader.materials]
    if all(color is None for color in used) or not len(sizes):
        return None
    triangles_before = np.concatenate([[0], np.cumsum(triangle_counts(sizes))])
    runs = np.diff(triangles_before[[0, *(first for first, _ in reader.materials), len(sizes)]])
    return np.repeat([PLAIN_BYTES, *(PLAIN_BYTES if color is None else color for color in used)], runs, axis=0)


def _read_mtl(path: Path) -> dict[bytes, Array]:
    checked_size(path, _MOST_MTL_BYTES)
    colors, name = {}, b""
    for line in path.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(NO_BREAK_SPACE, b" ").splitlines():
        keyword, *rest = line.split() or [b""]
        if keyword.lower() == b"newmtl":
            name = b" ".join(rest)
        elif keyword.lower() == b"kd":
            with suppress(ValueError):  # "Kd spectral" and "Kd xyz" are not plain colours
                values = [float(word) for word in line.partition(b"#")[0].replace(b",", b".").split()[1:4]]
                colors[name] = color_bytes(np.broadcast_to(values, 3))
    return colors
