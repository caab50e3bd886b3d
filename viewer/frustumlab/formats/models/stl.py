"""STL, text or binary. The stored normals are not read: the winding is what a GPU goes by."""

from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.models.model import Model, as_float32, check_counts
from frustumlab.formats.models.polygons import triangulate
from frustumlab.formats.models.text_blocks import Words, line_blocks, refuse_utf16
from frustumlab.geometry.arrays import Points3
from frustumlab.geometry.mesh import Mesh, unindexed_mesh

_HEADER_BYTES = 84  # 80 of free text, then the number of triangles
_RECORD = np.dtype([("normal", "V12"), ("corners", "V36"), ("attribute", "V2")])
_BLOCK_TRIANGLES = 1 << 15


def read_stl(path: Path, progress: Progress) -> Model:
    with path.open("rb") as file:
        head = file.read(512)
    refuse_utf16(head)
    # A binary header may begin with "solid" too. Text never has a count's zero or control bytes.
    if b"\0" in head or any(byte < ord("\t") for byte in head[80:_HEADER_BYTES]):
        return Model(unindexed_mesh(_read_binary(path, head, progress), None, "triangles"))
    return Model(_read_text(path, progress))


def _read_binary(path: Path, head: bytes, progress: Progress) -> Points3:
    if len(head) < _HEADER_BYTES:
        raise InputError("it is cut off inside its header.")
    count_in_file = (path.stat().st_size - _HEADER_BYTES) // _RECORD.itemsize
    count = int.from_bytes(head[80:_HEADER_BYTES], "little") or count_in_file  # streaming writers leave it 0
    if count > count_in_file:
        raise InputError(f"its header claims {count:,} triangles, but the file holds {count_in_file:,}. Is it cut off?")
    check_counts(triangles=count)
    corners = np.empty(count, "V36")
    with path.open("rb") as file:
        file.seek(_HEADER_BYTES)
        for start in range(0, count, _BLOCK_TRIANGLES):
            progress(start / count)
            corners[start : start + _BLOCK_TRIANGLES] = np.fromfile(
                file, _RECORD, min(_BLOCK_TRIANGLES, count - start)
            )["corners"]
    return corners.view("<f4").reshape(-1, 3)


def _read_text(path: Path, progress: Progress) -> Mesh:
    positions = [np.zeros((0, 3), np.float32)]
    loop_ends = [np.zeros(1, int)]  # how many vertices come before each "endloop"
    count = 0
    is_closed = False  # whether an "endsolid" follows the last vertex so far
    for block, line in line_blocks(path, progress):
        words = Words(block, line)
        lines = words.lines_of(b"vertex")
        words.require(lines, words.counts[lines] == 4, "a vertex needs x, y and z.")
        positions.append(as_float32(words.numbers(lines, len("vertex"))).reshape(-1, 3))
        loop_ends.append(count + np.searchsorted(lines, words.lines_of(b"endloop")))
        count += len(lines)
        check_counts(vertices=count)
        closing = [*words.lines_of(b"endsolid")[-1:], *words.lines_of(b"end")[-1:]]
        if len(lines):
            is_closed = any(closing_line > lines[-1] for closing_line in closing)
        elif closing:
            is_closed = True
    sizes = np.diff(np.concatenate(loop_ends))
    if count and not is_closed:
        raise InputError('it is cut off: the last solid has no "endsolid".')
    if sizes.sum() != count or (sizes < 3).any():
        raise InputError('a facet does not have three vertices between "outer loop" and "endloop".')
    vertices = np.concatenate(positions)
    return Mesh(vertices, triangulate(vertices, np.arange(count, dtype=np.int32), sizes, progress))
