"""A camera as vision code prints it: K, distortion, [R|t], P, a 4x4 pose, rvec and tvec, or a line of a trajectory."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.poses import OpenCvPose
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError
from frustumlab.formats.paste import poses
from frustumlab.formats.paste.names import NameValue, UnknownNames
from frustumlab.formats.paste.poses import PoseReading
from frustumlab.formats.paste.printed_arrays import PrintedArray, find_arrays
from frustumlab.formats.paste.reading import Reading
from frustumlab.geometry.arrays import Floats, Matrix3, Table
from frustumlab.geometry.image_size import LARGEST_SIDE

_DISTORTION_LABEL = re.compile(r"dist|coef|^d\d?$")
_OFFSET_LABEL = re.compile(r"^t$|tvec|^t_|trans")
_SMALLEST_FOCAL_PIXELS = 20  # below this, it is a matrix of graphics, or one in normalised units
_NEAR, _FAR = 0.1, 100.0
_NO_CLIP_PLANES = f"K has no near or far plane. They are taken to be {_NEAR:g} and {_FAR:g}."


@dataclass
class _Parts:
    """What the arrays have given so far. Each list has the ways to read one thing, the likeliest first."""

    ks: list[tuple[str, Matrix3]] = field(default_factory=list)
    poses: list[PoseReading] = field(default_factory=list)
    distortion: tuple[float, ...] = ()
    rotation: Matrix3 | None = None
    vectors: list[PrintedArray] = field(default_factory=list)


def read_vision_camera(text: str, names: Mapping[str, NameValue]) -> list[Reading]:
    """No readings unless every array in the text is a part of a camera. Raises UnknownNames for the image's size."""
    arrays, parts = find_arrays(text), _Parts()
    if not all(np.abs(array.values).max() < 1e30 and _take(array, parts) for array in arrays):
        return []
    if not _join_rotation_and_offset(parts) or not (parts.ks or parts.poses):
        return []
    if parts.distortion and not parts.ks:
        raise InputError("found distortion coefficients, but no camera matrix K for them.")
    lenses = [(source, _intrinsics(k, parts.distortion, names)) for source, k in parts.ks]
    if not lenses:
        return [_view_reading(each) for each in parts.poses]
    if not parts.poses:
        return [_reading(source, intrinsics, None) for source, intrinsics in lenses]
    return [_reading(source, intrinsics, pose) for (source, intrinsics), pose in product(lenses, parts.poses)]


def _take(array: PrintedArray, parts: _Parts) -> bool:
    """Adds the array to the parts. False if it is none, or one that they already have."""
    values, count = array.values, len(array.values)
    ks, found_poses = [], []
    if _DISTORTION_LABEL.search(array.label) or (count in (4, 5) and parts.ks):
        parts.distortion = tuple(values.tolist())
        return count in (4, 5, 8, 12, 14)
    if count in (3, 6):
        parts.vectors += [PrintedArray(array.label, each, 3, False) for each in values.reshape(-1, 3)]
        return True
    if count in (7, 8):
        found_poses = poses.quaternion_readings(values)
    elif count == 9 and parts.rotation is None and poses.is_rotation(values.reshape(3, 3)):
        parts.rotation = values.reshape(3, 3)
        return True
    elif count == 9:
        ks = _k_readings(values.reshape(3, 3), array.is_from_matlab)
    elif count == 12:
        ks, found_poses = _three_rows(values.reshape(4, 3).T if array.row_length == 3 else values.reshape(3, 4), array)
    elif count == 16:
        matrix = values.reshape(4, 4)
        matrix = matrix if np.array_equal(matrix[3], (0, 0, 0, 1)) else matrix.T
        if np.array_equal(matrix[3], (0, 0, 0, 1)):
            ks, found_poses = _three_rows(matrix[:3], array)
    if (ks and parts.ks) or (found_poses and parts.poses):
        return False
    parts.ks += ks
    parts.poses += found_poses
    return bool(ks or found_poses)


def _is_k(matrix: Matrix3) -> bool:
    is_triangular = not np.tril(matrix, -1).any() and matrix[2, 2] == 1
    return bool(is_triangular and np.abs(np.diag(matrix)[:2]).min() >= _SMALLEST_FOCAL_PIXELS)


def _k_readings(matrix: Matrix3, is_from_matlab: bool) -> list[tuple[str, Matrix3]]:
    if not _is_k(matrix) and not _is_k(matrix.T):
        return []
    k = matrix if _is_k(matrix) else matrix.T
    readings = [("K" if _is_k(matrix) else "K printed column by column", k)]
    if is_from_matlab or not _is_k(matrix):  # MATLAB's IntrinsicMatrix is the transpose
        from_zero = k - np.array([[0, 0, 1], [0, 0, 1], [0, 0, 0]])
        readings.insert(0 if is_from_matlab else 1, ("MATLAB's K, whose first pixel is 1, 1", from_zero))
    return readings


def _three_rows(matrix: Table, array: PrintedArray) -> tuple[list[tuple[str, Matrix3]], list[PoseReading]]:
    """Of [R|t], of K with a column of zeros, or of their product P."""
    left, last = matrix[:, :3], matrix[:, 3]
    if poses.is_rotation(left):
        return [], poses.matrix_readings(poses.rigid_transform(left, last), array.label)
    if _is_k(left) and not last.any():
        return _k_readings(left, array.is_from_matlab), []
    if np.linalg.matrix_rank(left) < 3:
        return [], []
    k, rotation, offset = _split_camera_matrix(matrix)
    # Any three rows can be split so. A camera's pixels are nearly square, and its principal point is in the image.
    has_square_pixels = 0.2 < k[0, 0] / k[1, 1] < 5 and abs(k[0, 1]) < 0.2 * k[0, 0]
    if not (_is_k(k) and has_square_pixels and (k[:2, 2] > 0.01 * k[0, 0]).all()):
        return [], []
    pose = poses.opencv_pose(poses.rigid_transform(rotation, offset))
    return _k_readings(k, array.is_from_matlab), [PoseReading("split from P = K [R|t]", pose)]


def _split_camera_matrix(matrix: Table) -> tuple[Matrix3, Matrix3, Floats]:
    """K, R and t of P = K [R|t], which may have any scale.

    The left 3x3 part is K R: an upper triangle times a rotation. Its inverse is a rotation times an upper triangle,
    which is what QR finds. Signs move from the triangle's diagonal to the rotation, as focal lengths are positive.
    """
    matrix = matrix * np.sign(np.linalg.det(matrix[:, :3]))
    inverse_rotation, inverse_k = np.linalg.qr(np.linalg.inv(matrix[:, :3]))
    signs = np.diag(np.sign(np.diag(inverse_k)))
    k = np.triu(np.linalg.inv(signs @ inverse_k))
    return k / k[2, 2], (inverse_rotation @ signs).T, np.linalg.solve(k, matrix[:, 3])


def _join_rotation_and_offset(parts: _Parts) -> bool:
    """Makes a pose of R and t, or of rvec and tvec. False if what is there does not add up to one."""
    vectors = sorted(parts.vectors, key=lambda vector: bool(_OFFSET_LABEL.search(vector.label)))
    if parts.rotation is None and not vectors:
        return True
    if parts.poses or len(vectors) != (2 if parts.rotation is None else 1):
        return False
    if parts.rotation is None:
        pose = OpenCvPose().replace(rvec=vectors[0].values, tvec=vectors[1].values)
        parts.poses = [PoseReading("as OpenCV's rvec and tvec", pose)]
    else:
        parts.poses = poses.matrix_readings(poses.rigid_transform(parts.rotation, vectors[0].values), "")
    return True


def _intrinsics(k: Matrix3, distortion: tuple[float, ...], names: Mapping[str, NameValue]) -> Intrinsics:
    if missing := [name for name in ("width", "height") if name not in names]:
        centred = np.clip(np.round(2 * k[:2, 2] + 1), 1, LARGEST_SIDE).astype(int).tolist()
        raise UnknownNames(missing, dict(zip(("width", "height"), centred, strict=True)))
    cells = {"fx": k[0, 0], "fy": k[1, 1], "cx": k[0, 2], "cy": k[1, 2], "skew": round(k[0, 1], 6)}
    size = {"width": names["width"], "height": names["height"]}
    return Intrinsics().replace(**cells, **size, distortion=distortion, near=_NEAR, far=_FAR)


def _view_reading(pose: PoseReading) -> Reading:
    view = pose.pose.matrix()
    return Reading("view", pose.source, view, None, pose.pose, pose.notes, is_opengl_view=pose.is_opengl_view)


def _reading(source: str, intrinsics: Intrinsics, pose: PoseReading | None) -> Reading:
    camera, notes = (pose.pose, pose.notes) if pose else (None, ())
    lens = intrinsics.lens(intrinsics.width / intrinsics.height, ClipRules())
    return Reading(
        "projection and view" if pose else "projection",
        f"from {source}, with the pose {pose.source}" if pose else f"from {source}",
        lens.matrix(),
        lens,
        camera,
        (*notes, _NO_CLIP_PLANES),
        intrinsics=intrinsics,
    )
