"""Which triangles meet at which edges. Side `3 * t + k` runs from corner k of triangle t to the next."""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.geometry.arrays import Faces, Indices, Points3
from frustumlab.geometry.linalg import allow_nan

CREASE_DEGREES = 30.0
_BLOCK_TRIANGLES = 1 << 18  # triangles at a time, to bound memory


@dataclass(frozen=True, eq=False)
class Topology:
    neighbour: Indices  # for each side, the side across its edge, or -1 where there is not exactly one
    line_sides: Indices  # the sides that lie on an edge line (a crease or a border), line by line
    line_starts: Indices  # where each line begins in line_sides, and one past the end
    miswound_edges: int  # edges whose two triangles run along them the same way

    @property
    def line_count(self) -> int:
        return len(self.line_starts) - 1


def find_topology(vertices: Points3, faces: Faces) -> Topology:
    """Pairs the sides by sorting them on their two ends. It takes about a second for a million triangles."""
    starts = _weld(vertices)[faces]
    ends = np.roll(starts, -1, axis=1)
    sides = np.flatnonzero(np.repeat((starts != ends).all(axis=1), 3))  # collapsed triangles have no edges
    starts, ends = starts.ravel(), ends.ravel()
    keys = (np.minimum(starts, ends).astype(np.int64) << 32 | np.maximum(starts, ends))[sides]
    order = np.argsort(keys)
    sides, keys = sides[order], keys[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    counts = np.diff(firsts, append=len(keys))

    paired = counts == 2
    one, other = sides[firsts[paired]], sides[firsts[paired] + 1]
    neighbour = np.full(len(starts), -1, np.int32)
    neighbour[one], neighbour[other] = other, one
    miswound = starts[one] == starts[other]

    normals = unit_normals(vertices, faces)
    cosine = np.einsum("ij,ij->i", np.take(normals, one // 3, axis=0), np.take(normals, other // 3, axis=0))
    is_line = ~paired
    is_line[paired] = np.where(miswound, -cosine, cosine) < math.cos(math.radians(CREASE_DEGREES))
    line_starts = np.concatenate([[0], np.cumsum(counts[is_line])])
    return Topology(neighbour, sides[np.repeat(is_line, counts)], line_starts, int(miswound.sum()))


@allow_nan
def unit_normals(vertices: Points3, faces: Faces) -> Points3:
    """Each triangle's normal; NaN for a triangle with no area."""
    normals = np.empty((len(faces), 3), np.float32)
    for start in range(0, len(faces), _BLOCK_TRIANGLES):
        a, b, c = (np.take(vertices, column, axis=0) for column in faces[start : start + _BLOCK_TRIANGLES].T)
        block = np.cross(b - a, c - a).astype(float)
        normals[start : start + _BLOCK_TRIANGLES] = block / np.sqrt(np.einsum("ij,ij->i", block, block))[:, None]
    return normals


def _weld(vertices: Points3) -> Indices:
    """For each vertex, a number that all vertices at the same place share. STL repeats them for every triangle."""
    bits = (vertices + np.float32(0)).view(np.uint32)
    # Sorting a 64-bit hash is several times faster than sorting rows.
    key = np.zeros(len(vertices), np.uint64)
    for column in bits.T:
        key = (key ^ column) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return np.unique(key, return_inverse=True)[1].astype(np.int32)
