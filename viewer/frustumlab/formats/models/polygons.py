"""Polygons to triangles, in stored order and winding. One with n corners always gives n - 2."""

import mapbox_earcut
import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.models.model import check_counts
from frustumlab.geometry.arrays import Faces, Indices, Point3, Points3, Table
from frustumlab.geometry.linalg import allow_nan

_BLOCK_CORNERS = 1 << 18
_MOST_CONCAVE_CORNERS = 100_000  # ear cutting can take time in proportion to the square


def triangle_counts(sizes: Indices) -> Indices:
    """How many triangles each polygon gives, from its number of corners."""
    return np.asarray(np.maximum(sizes.astype(np.int64) - 2, 0))


def triangulate(vertices: Points3, corners: Indices, sizes: Indices, progress: Progress) -> Faces:
    """The polygons' triangles. `corners` holds their vertex indices in a row, and `sizes` how many each has."""
    if (sizes == 3).all():
        return corners.reshape(-1, 3)
    counts = triangle_counts(sizes)
    check_counts(triangles=int(counts.sum()))
    faces = np.empty((counts.sum(), 3), np.int32)
    first_corner = np.cumsum(sizes, dtype=np.int64) - sizes
    first_face = np.cumsum(counts) - counts
    for size in np.flatnonzero(np.bincount(sizes[sizes >= 3])).tolist():
        chosen = np.flatnonzero(sizes == size)
        for block in np.array_split(chosen, min(len(chosen), len(chosen) * size // _BLOCK_CORNERS + 1)):
            progress(1)  # the file has been read; this only lets the caller cancel
            polygons = corners[first_corner[block, None] + np.arange(size)]
            faces[first_face[block, None] + np.arange(size - 2)] = _triangulate_same_size(vertices, polygons, progress)
    return faces


@allow_nan
def _triangulate_same_size(vertices: Points3, polygons: Table, progress: Progress) -> Faces:
    """Triangles as (n, size - 2, 3) indices, for polygons as (n, size): a fan, or ears where a fan would overlap."""
    size = polygons.shape[1]
    fan = np.column_stack([np.zeros(size - 2, int), np.arange(1, size - 1), np.arange(2, size)])
    faces = polygons[:, fan]
    if size == 3:
        return faces
    points = np.take(vertices, polygons, axis=0)
    from_first_corner = (points[:, 1:] - points[:, :1]).astype(float)
    fan_normals = np.cross(from_first_corner[:, :-1], from_first_corner[:, 1:])
    normals = fan_normals.sum(axis=1)
    # A fan covers a polygon exactly when none of its triangles turns the other way.
    along_normal = np.einsum("pki,pi->pk", fan_normals, normals)
    tolerance = 1e-9 * np.einsum("pi,pi->p", normals, normals)
    is_folded = (along_normal < -tolerance[:, None]).any(axis=1)
    if size == 4:
        faces[is_folded] = polygons[is_folded][:, [(0, 1, 3), (1, 2, 3)]]
        return faces
    if is_folded.any() and size > _MOST_CONCAVE_CORNERS:
        raise InputError(f"a concave face has {size:,} corners, and the limit is {_MOST_CONCAVE_CORNERS:,}.")
    for index in np.flatnonzero(is_folded & np.isfinite(normals).all(axis=1)):
        progress(1)
        faces[index] = polygons[index][_cut_ears(points[index].astype(float), normals[index])]
    return faces


def _cut_ears(points: Points3, normal: Point3) -> Faces:
    """A concave polygon's triangles, as indices into its points, wound as the polygon is."""
    axis = int(np.argmax(np.abs(normal)))
    points_2d = np.ascontiguousarray((points - points[0])[:, [(axis + 1) % 3, (axis + 2) % 3]])
    ears = mapbox_earcut.triangulate_float64(points_2d, np.array([len(points_2d)], np.uint32)).reshape(-1, 3)
    one = points_2d[ears[:, 1]] - points_2d[ears[:, 0]]
    other = points_2d[ears[:, 2]] - points_2d[ears[:, 0]]
    signed_area = (one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]).sum() / 2
    if signed_area * normal[axis] < 0:
        ears = ears[:, ::-1]
    faces = np.zeros((len(points) - 2, 3), int)  # corners in a straight line give triangles with no area
    faces[: len(ears)] = ears[: len(faces)]
    return faces
