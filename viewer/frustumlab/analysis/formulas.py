"""The formula behind each cell of the projection matrix, and the cells that a parameter reaches."""

import math

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import edited

Cell = tuple[int, int]

MEANINGS = {
    (0, 0): "scales x",
    (0, 1): "shears x",
    (0, 2): "shifts x",
    (0, 3): "shifts x",
    (1, 1): "scales y",
    (1, 2): "shifts y",
    (1, 3): "shifts y",
    (2, 2): "scales depth",
    (2, 3): "offsets depth",
    (3, 2): "makes w the distance",
    (3, 3): "keeps w at 1",
}
_SIDES = {
    "perspective": {(0, 0): "1 / (aspect * tan(fov / 2))", (1, 1): "1 / tan(fov / 2)"},
    "frustum": {
        (0, 0): "2 * n / (r - l)",
        (1, 1): "2 * n / (t - b)",
        (0, 2): "(r + l) / (r - l)",
        (1, 2): "(t + b) / (t - b)",
    },
    "orthographic": {
        (0, 0): "2 / (r - l)",
        (1, 1): "2 / (t - b)",
        (0, 3): "(r + l) / (l - r)",
        (1, 3): "(t + b) / (b - t)",
    },
    "intrinsics": {
        (0, 0): "2 * fx / W",
        (1, 1): "2 * fy / H",
        (0, 1): "-2 * skew / W",
        (0, 2): "1 - 2 * (cx + 0.5) / W",
        (1, 2): "2 * (cy + 0.5) / H - 1",
    },
}
# The depth row's two cells: for -1..1, the same reversed, for 0..1, and the same reversed.
_DEPTH = {
    "finite": [
        ("(f + n) / (n - f)", "2 * f * n / (n - f)"),
        ("(f + n) / (f - n)", "2 * f * n / (f - n)"),
        ("f / (n - f)", "f * n / (n - f)"),
        ("n / (f - n)", "f * n / (f - n)"),
    ],
    "infinite": [("-1", "-2 * n"), ("1", "2 * n"), ("-1", "-n"), ("0", "n")],
    "orthographic": [
        ("2 / (n - f)", "(f + n) / (n - f)"),
        ("2 / (f - n)", "(f + n) / (f - n)"),
        ("1 / (n - f)", "n / (n - f)"),
        ("1 / (f - n)", "f / (f - n)"),
    ],
}


def cell_formulas(frame: Frame) -> dict[Cell, str]:
    """For the cells that are not always 0. A matrix that was given as numbers has none."""
    kind, lens = frame.scene.projection.kind, frame.lens
    if kind not in _SIDES or lens is None:
        return {}
    formulas = {
        cell: f"-({text})" if cell[0] == 1 and lens.rules.y_down else text for cell, text in _SIDES[kind].items()
    }
    family = "orthographic" if not lens.perspective else "infinite" if math.isinf(lens.far) else "finite"
    formulas[2, 2], formulas[2, 3] = _DEPTH[family][2 * lens.rules.zero_to_one + lens.reversed_z]
    return formulas | ({(3, 2): "-1"} if lens.perspective else {(3, 3): "1"})


@allow_nan
def cells_moved_by(frame: Frame, key: str) -> list[Cell]:
    """Found by changing the value and looking."""
    if not key.startswith("projection.") or frame.scene.projection.kind == "matrix":
        return []
    try:
        value = frame.scene.get(key)
        if not isinstance(value, float | int | None):
            return []
        is_open = value is None or math.isinf(value)
        other = 1234.5 if is_open else not value if isinstance(value, bool) else (value or 0) + 1
        changed = frame.showing(edited(frame.scene, {key: other}, frame.size)).projection
    except InputError:
        return []  # the key belonged to another kind
    return [(row, column) for row, column in np.argwhere(~np.isclose(changed, frame.projection, 1e-13, 0)).tolist()]
