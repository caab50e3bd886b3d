"""Polygons to triangles, in stored order and winding. One with n corners always gives n - 2."""

import mapbox_earcut
import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.models.common import check_counts
from frustumlab.geometry.linalg import Array, allow_nan

_BLOCK_CORNERS = 1 << 18
_MOST_CONCAVE_CORNERS = 100_000  # ear cutting can take time in proportion to the square


def triangle_counts(sizes: Array) -> Array:
    return np.asarray(np.maximum(sizes.astype(np.int64) - 2, 0))


def triangulate(vertices: Array, corners: Array, sizes: Array, progress: Progress) -> Array:
    """`corners` holds every polygon's vertex indices, one polygon after another."""
    if (sizes == 3).all():
        return corners.reshape(-1, 3)
    counts = triangle_counts(sizes)
    check_counts(triangles=int(counts.sum()))
    faces = np.empty((counts.sum(), 3), np.int32)
    first_corner, first_face = np.cumsum(sizes, dtype=np.int64) - sizes, np.cumsum(counts) - counts
    for size in np.flatnonzero(np.bincount(sizes[sizes >= 3])).tolist():
        chosen = np.flatnonzero(sizes == size)
        for block in np.array_split(chosen, min(len(chosen), len(chosen) * size // _BLOCK_CORNERS + 1)):
            progress(1)
            polygons = corners[first_corner[block, None] + np.arange(size)]
            faces[first_face[block, None] + np.arange(size - 2)] = _split(vertices, polygons, progress)
    return faces


@allow_nan
def _split(vertices: Array, polygons: Array, progress: Progress) -> Array:
    size = polygons.shape[1]
    fan = np.column_stack([np.zeros(size - 2, int), np.arange(1, size - 1), np.arange(2, size)])
    faces = polygons[:, fan]
    if size == 3:
        return faces
    points = np.take(vertices, polygons, axis=0)
    spokes = (points[:, 1:] - points[:, :1]).astype(float)
    blades = np.cross(spokes[:, :-1], spokes[:, 1:])
    normals = blades.sum(axis=1)
    # A fan covers a polygon exactly when none of its triangles turns the other way.
    folded = (np.einsum("pki,pi->pk", blades, normals) < -1e-9 * np.einsum("pi,pi->p", normals, normals)[:, None]).any(
        axis=1
    )
    if size == 4:
        faces[folded] = polygons[folded][:, [(0, 1, 3), (1, 2, 3)]]
        return faces
    if folded.any() and size > _MOST_CONCAVE_CORNERS:
        raise InputError(f"a concave face has {size:,} corners, and the limit is {_MOST_CONCAVE_CORNERS:,}.")
    for index in np.flatnonzero(folded & np.isfinite(normals).all(axis=1)):
        progress(1)
        faces[index] = polygons[index][_cut_ears(points[index].astype(float), normals[index])]
    return faces


def _cut_ears(points: Array, normal: Array) -> Array:
    axis = int(np.argmax(np.abs(normal)))
    flat = np.ascontiguousarray((points - points[0])[:, [(axis + 1) % 3, (axis + 2) % 3]])
    ears = mapbox_earcut.triangulate_float64(flat, np.array([len(flat)], np.uint32)).reshape(-1, 3)
    one, other = flat[ears[:, 1]] - flat[ears[:, 0]], flat[ears[:, 2]] - flat[ears[:, 0]]
    if (one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]).sum() * normal[axis] < 0:
        ears = ears[:, ::-1]
    faces = np.zeros((len(points) - 2, 3), int)  # corners in a straight line give triangles with no area
    faces[: len(ears)] = ears[: len(faces)]
    return faces
