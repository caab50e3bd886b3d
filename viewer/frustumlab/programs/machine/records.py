"""Making and telling apart the records of matrices."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

import numpy as np

from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.matrix_log import MatrixRecord, Role
from frustumlab.programs.origins import Part, Remark, Unknown, Where

UNKNOWN_MAKER = "unknown"  # of the identity that stands in for a matrix that is not known at all
IDENTITY = np.eye(4)

NamedRole = Literal["projection", "view", "model", "modelview", "view-projection", "mvp", "other"]
# The first that fits a name in lower case, without underscores.
_NAME_PATTERNS: dict[NamedRole, str] = {
    "other": r"normal|inv|light|shadow|tex|bone|joint|^u?n(mat|$)",
    "mvp": r"mvp|pvm|wvp|pmv|(model|world).*(proj|clip)|proj.*(model|world)",
    "view-projection": r"(view|cam).*proj|proj.*view|^[um]?(vp|pv)(mat|$)",
    "projection": r"proj|persp|ortho|frustum|^[um]?p(mat|$)",
    "modelview": r"(model|world).*view|view.*model|^[um]?mv(mat|$)",
    "view": r"view|cam|look|^[um]?v(mat|$)",
    "model": r"model|world|obj|trans|rot|^[um]?m(mat|$)",
}


@lru_cache
def role_by_name(name: str) -> NamedRole | None:
    """What a uniform's name says that it holds. "other" is a matrix that does not move vertices."""
    letters = name.lower().replace("_", "")
    return next((role for role, pattern in _NAME_PATTERNS.items() if re.search(pattern, letters)), None)


def unknown_matrix(unknown: Unknown, where: Where, role: Role) -> MatrixRecord:
    """The record of a matrix that is not known. Building the scene chooses what stands in for it."""
    part: Part = "model"
    if role in ("projection", "view"):
        part = role
    remark = Remark("assumed", f"A {part} matrix stands in for {unknown.what}, which is not known.", where, part)
    return MatrixRecord(IDENTITY, role, where, UNKNOWN_MAKER, assumptions=(remark,))


def product_of(matrices: Iterable[Matrix4]) -> Matrix4:
    product = IDENTITY
    for matrix in matrices:
        product = product @ matrix
    return product


def is_identity(matrix: Matrix4) -> bool:
    return bool((matrix == IDENTITY).all())


def is_affine(matrix: Matrix4) -> bool:
    """Whether it leaves w as it is."""
    return bool(np.abs(matrix[3] - IDENTITY[3]).max() < 1e-6)


def is_rigid(matrix: Matrix4) -> bool:
    """Whether it only turns and moves."""
    turn = matrix[:3, :3]
    return is_affine(matrix) and bool(np.abs(turn @ turn.T - np.eye(3)).max() < 1e-4 and np.linalg.det(turn) > 0)


def starts_with_simple_perspective(records: Sequence[MatrixRecord]) -> bool:
    """Whether all the projection that a chain has is a first matrix that scales, and makes w = 1 + k z.

    A transposed step along z, or a transposed orthographic matrix, has the same form. But k is then the step, or the
    middle of the box times the scale of z, and is as a rule too large to leave a far plane.
    """
    if not records or records[0].role != "other" or records[0].is_transposed:
        return False
    matrix = records[0].matrix
    has_form = matrix[3, 3] == 1 and matrix.diagonal().all() and np.count_nonzero(matrix) == 5
    has_far_plane = 1e-6 < abs(matrix[3, 2]) < abs(matrix[2, 2])
    if not (has_form and has_far_plane):
        return False
    return all(each.role != "projection" and is_affine(each.matrix) for each in records[1:])
