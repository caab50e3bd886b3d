"""Finds an eye space in a matrix that is not shaped like a projection, such as a whole product P V M.

With perspective, w is the distance from the eye, so the w row gives the eye's z axis. The y row less its part along z
gives the y axis, and the x row less its parts along both gives x. Each row's fourth number goes along, and becomes the
translation. Without perspective, the x, y and z rows are the axes as they stand, and the eye is on the near plane.

Unlike the reading of a pasted product, this does not look for the camera that the user had, which an uneven scale in M
hides. It only needs a projection and a view that draw the same picture.
"""

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4

_NOISE = 2e-4  # of a row's size: what is left in an empty cell when the product was written with four or five digits


@linalg.allow_nan
def split_off_view(matrix: Matrix4, rules: ClipRules, reversed_z: bool = False) -> tuple[Matrix4, Matrix4] | None:
    """A projection and a view whose product is a positive multiple of the matrix; None if it has no eye space.

    `reversed_z` says which way an orthographic matrix looks, since its numbers do not.
    """
    scale = linalg.length(matrix[3, :3]) or matrix[3, 3]
    if not scale > 0:
        return None
    cells = matrix / scale
    x, y, depth, w = cells
    if w[:3].any():
        z = -w
        y = y - (y[:3] @ z[:3]) * z
        y = y / linalg.length(y[:3])
        x = x - (x[:3] @ z[:3]) * z - (x[:3] @ y[:3]) * y
    else:
        z = depth - w if reversed_z else rules.lowest_z * w - depth
    if rules.y_down:
        y = -y
    view = np.array([*(axis / linalg.length(axis[:3]) for axis in (x, y, z)), (0, 0, 0, 1)])
    projection = cells @ linalg.inverse(view)
    is_noise = np.abs(projection) < _NOISE * np.abs(projection[:, :3]).max(axis=1, keepdims=True)
    is_noise[[0, 1, 2, 2], [0, 1, 2, 3]] = False
    is_noise[3, 3] = w[:3].any()
    projection[is_noise] = 0
    axes_of_picture = matrix[[0, 1, 3] if w[:3].any() else [0, 1, 2], :3]
    if not linalg.is_finite([projection, view]) or linalg.is_singular(axes_of_picture):
        return None
    return projection, view
