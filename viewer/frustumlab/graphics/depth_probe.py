"""Measures a depth buffer's real precision by drawing. A driver may give another format than the one asked for.

Each pixel is drawn twice, the second time a step of 2^-n nearer, and changes colour only if the buffer tells the two
apart. A column has one n, and its rows go up from depth 0 in those steps. A buffer of N whole bits tells all the rows
apart where n <= N, and only every other one where n = N + 1. A float buffer tells them all apart, so near to 0.
"""

from collections.abc import Callable

import numpy as np

from frustumlab.geometry.arrays import Table
from frustumlab.graphics import gl
from frustumlab.graphics.driver import FLOAT_DEPTH, Driver
from frustumlab.graphics.target import Target

_ROWS = 8
# Floats near z = -1 hold no finer step of depth than 2^-25, so glDepthRange scales depth by a further 2^-8.
_RANGE_BITS = 8
_STEP_BITS = np.arange(12, 34)  # n of each column. The last is too fine even for 32 whole bits
_CELL_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])
_BLACK, _WHITE = (0, 0, 0, 1), (1, 1, 1, 1)


def measure_depth_bits(driver: Driver, target: Target, bits: int, draw_flat: Callable[[Table], None]) -> int:
    """The bits that the buffer really has where these are asked for, or FLOAT_DEPTH."""
    target.begin((len(_STEP_BITS), _ROWS), bits=bits)
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glDepthFunc(gl.GL_LESS)
    driver.set_depth_range(0, 2.0**-_RANGE_BITS)
    draw_flat(np.vstack([_cells(1, _BLACK), _cells(0, _WHITE)]))
    driver.set_depth_range(0, 1)
    is_resolved = (target.read()[..., 0] > 127).mean(axis=0) > 0.75
    if is_resolved.all():
        return FLOAT_DEPTH
    return int(_STEP_BITS[is_resolved.argmin()]) - 1


def _cells(more_steps: int, color: tuple[int, ...]) -> Table:
    """Rows for Gpu.draw_flat: a square on each pixel, as many steps deep as its row's number, and so many more."""
    row, column = np.indices((_ROWS, len(_STEP_BITS))).reshape(2, -1, 1)
    depth = (row + more_steps) * 2.0 ** (_RANGE_BITS - _STEP_BITS[column])
    vertices = np.zeros((len(row), 6, 12))
    vertices[..., 0] = (column + _CELL_CORNERS[:, 0]) / len(_STEP_BITS) * 2 - 1
    vertices[..., 1] = (row + _CELL_CORNERS[:, 1]) / _ROWS * 2 - 1
    vertices[..., 2] = depth * 2 - 1
    vertices[..., 3] = 1
    vertices[..., 4:8] = color
    vertices[..., 9] = 1  # a half width that covers it all
    return vertices.reshape(-1, 12)
