"""STL, text or binary. The stored normals are not read: the winding is what a GPU goes by."""

from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.models.common import Model, as_positions, check_counts
from frustumlab.formats.models.polygons import triangulate
from frustumlab.formats.models.text import Words, line_blocks, refuse_wide_text
from frustumlab.geometry.linalg import Array
from frustumlab.geometry.mesh import Mesh

_HEADER = 84
_RECORD = np.dtype([("normal", "V12"), ("corners", "V36"), ("attribute", "V2")])
_BLOCK = 1 << 15


def read_stl(path: Path, progress: Progress) -> Model:
    with path.open("rb") as file:
        head = file.read(512)
    refuse_wide_text(head)
    # A binary header may begin with "solid" too. Text never has the zero bytes of a count.
    if b"\0" in head or min(head[80:_HEADER], default=32) < 9:
        vertices = _read_binary(path, head, progress)
        return Model(Mesh(vertices, np.arange(len(vertices), dtype=np.int32).reshape(-1, 3)))
    return Model(_read_text(path, progress))


def _read_binary(path: Path, head: bytes, progress: Progress) -> Array:
    if len(head) < _HEADER:
        raise InputError("it is cut off inside its header.")
    held = (path.stat().st_size - _HEADER) // _RECORD.itemsize
    count = int.from_bytes(head[80:_HEADER], "little") or held  # streaming writers leave it 0
    if count > held:
        raise InputError(f"its header claims {count:,} triangles, but the file holds {held:,}. Is it cut off?")
    check_counts(triangles=count)
    corners = np.empty(count, "V36")
    with path.open("rb") as file:
        file.seek(_HEADER)
        for start in range(0, count, _BLOCK):
            progress(start / count)
            corners[start : start + _BLOCK] = np.fromfile(file, _RECORD, min(_BLOCK, count - start))["corners"]
    return corners.view("<f4").reshape(-1, 3)


def _read_text(path: Path, progress: Progress) -> Mesh:
    positions, loop_ends = [np.zeros((0, 3), np.float32)], [np.zeros(1, int)]
    count, is_closed = 0, False
    for block, line in line_blocks(path, progress):
        words = Words(block, line)
        lines = words.lines_of(b"vertex")
        words.require(lines, words.counts[lines] == 4, "a vertex needs x, y and z.")
        positions.append(as_positions(words.numbers(lines, 6)).reshape(-1, 3))
        loop_ends.append(count + np.searchsorted(lines, words.lines_of(b"endloop")))
        count += len(lines)
        check_counts(vertices=count)
        closing = [*words.lines_of(b"endsolid")[-1:], *words.lines_of(b"end")[-1:]]
        is_closed = max(closing, default=-1) > lines[-1] if len(lines) else is_closed or bool(closing)
    sizes = np.diff(np.concatenate(loop_ends))
    if count and not is_closed:
        raise InputError('it is cut off: the last solid has no "endsolid".')
    if sizes.sum() != count or (sizes < 3).any():
        raise InputError('a facet does not have three vertices between "outer loop" and "endloop".')
    vertices = np.concatenate(positions)
    return Mesh(vertices, triangulate(vertices, np.arange(count, dtype=np.int32), sizes, progress))
