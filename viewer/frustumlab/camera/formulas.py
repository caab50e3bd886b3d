"""The formula behind each cell of the projection matrix, and the cells that a parameter reaches."""

import math

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.camera.lens import Lens
from frustumlab.camera.projections.base import Cell
from frustumlab.common.errors import InputError
from frustumlab.geometry.linalg import allow_nan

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
# The depth row's two cells, by depth range and by whether z is reversed.
_FINITE_DEPTH = {
    ("-1..1", False): ("(f + n) / (n - f)", "2 * f * n / (n - f)"),
    ("-1..1", True): ("(f + n) / (f - n)", "2 * f * n / (f - n)"),
    ("0..1", False): ("f / (n - f)", "f * n / (n - f)"),
    ("0..1", True): ("n / (f - n)", "f * n / (f - n)"),
}
_INFINITE_DEPTH = {
    ("-1..1", False): ("-1", "-2 * n"),
    ("-1..1", True): ("1", "2 * n"),
    ("0..1", False): ("-1", "-n"),
    ("0..1", True): ("0", "n"),
}
_ORTHOGRAPHIC_DEPTH = {
    ("-1..1", False): ("2 / (n - f)", "(f + n) / (n - f)"),
    ("-1..1", True): ("2 / (f - n)", "(f + n) / (f - n)"),
    ("0..1", False): ("1 / (n - f)", "n / (n - f)"),
    ("0..1", True): ("1 / (f - n)", "f / (f - n)"),
}


def cell_formulas(camera: DrawCamera) -> dict[Cell, str]:
    """The formula for each cell that is not always 0. A matrix that was given as numbers has none."""
    lens, formulas = camera.lens, dict(camera.given_projection.cell_formulas)
    if not formulas or lens is None:
        return {}
    if lens.rules.y_down:
        formulas |= {cell: f"-({text})" for cell, text in formulas.items() if cell[0] == 1}
    if lens.perspective:
        formulas[3, 2] = "-1"
    else:
        formulas[3, 3] = "1"
    formulas[2, 2], formulas[2, 3] = depth_row_formulas(lens)
    return formulas


def depth_row_formulas(lens: Lens) -> tuple[str, str]:
    """The formulas for the last two cells of a right-handed matrix's third row."""
    depth_rows = _ORTHOGRAPHIC_DEPTH
    if lens.perspective:
        depth_rows = _INFINITE_DEPTH if math.isinf(lens.far) else _FINITE_DEPTH
    return depth_rows[lens.rules.depth_range, lens.reversed_z]


@allow_nan
def cells_moved_by(camera: DrawCamera, name: str) -> list[Cell]:
    """The cells of the matrix that depend on this field of the projection, found by perturbing it."""
    projection = camera.given_projection
    value = getattr(projection, name, "")
    if isinstance(value, bool):
        other: float = not value
    elif value is None or value == math.inf:
        other = 1234.5
    elif isinstance(value, int | float):
        other = value + 1
    else:
        return []
    try:
        perturbed = projection.replace(**{name: other}).matrix(camera.aspect, camera.rules)
    except InputError:
        return []  # the value was at its limit
    return [(row, column) for row, column in np.argwhere(~np.isclose(perturbed, camera.projection, 1e-13, 0)).tolist()]
