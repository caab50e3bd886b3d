"""Formulas that JavaScript's libraries share. A quaternion is x, y, z, w; matrices are for column vectors."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Floats, Matrix4
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source import matrix_makers
from frustumlab.programs.source.libraries.javascript.arrays import JsArray
from frustumlab.programs.source.libraries.javascript.primitives import known, number_or_unknown, to_number
from frustumlab.programs.source.matrix_tracking import log_written
from frustumlab.programs.source.values import Call, Cells


def numbers_in(array: Any, count: int) -> Floats:
    """An array's first numbers. Those that it lacks are NaN, as undefined is."""
    if not isinstance(known(array), JsArray):
        return np.array(known(matrix_makers.numbers_of(array, count)), float)
    known(array.unknown)
    values = array.block.slots[:count]
    return np.array([*map(to_number, values), *[math.nan] * (count - len(values))], float)


def matrix_in(array: Any, side: int = 4) -> Matrix4:
    return numbers_in(array, side * side).reshape(side, side).T


def matrix_operand(call: Call, index: int, array: JsArray | None = None) -> Matrix4:
    """An argument's matrix. One that was written cell by cell is logged as that."""
    array = array or call.value(index)
    matrix = matrix_in(array)
    cells = array.cells(16) if array else None
    if cells and any(cells.wheres):
        log_written(Cells(matrix.T.ravel().tolist(), cells.wheres), call.where_of(index), call.run)
    return matrix


def write(array: JsArray, numbers: Any) -> JsArray:
    """Stores a vector, or a matrix column by column."""
    values = np.asarray(numbers, float).T.ravel().tolist()
    if array.unknown and len(values) >= array.length:
        array.unknown = None
    while array.length < len(values) and array.element_type.zero() is None:
        array.grow()
    for index, value in enumerate(values[: array.length]):
        array.block.slots[index] = array.element_type.convert(value)
        array.block.wheres.pop(index, None)
    return array


def write_unknown(array: JsArray, unknown: Unknown, count: int) -> JsArray:
    for index in range(min(count, array.length)):
        array.block.slots[index] = unknown
    return array


def number_argument(call: Call, index: int, default: Any = None) -> Argument:
    value = default if call.value(index) is None else call.value(index)
    return Argument(number_or_unknown(value), call.where_of(index))


def vector_argument(call: Call, index: int) -> Argument:
    return Argument(numbers_in(call.value(index), 3).tolist(), call.where_of(index))


def sides_of(call: Call, first: int, order: Sequence[str] = matrix_makers.SIDES) -> dict[str, Argument]:
    return {name: number_argument(call, first + index) for index, name in enumerate(order)}


def look_at_without_nan(call: Call, eye: Argument, target: Argument, up: Argument) -> Matrix4:
    """A view matrix whose rows are zero where up is along the view, logged with its arguments."""
    matrix: Matrix4 = known(matrix_makers.look_at(call, eye, target, up))
    record = call.run.log.record_of(matrix)
    if np.isfinite(matrix).all():
        return matrix
    position = np.array(eye.value, float)
    backward = linalg.unit_or_zero(position - np.array(target.value, float))
    matrix = np.diag([0.0, 0.0, 0.0, 1.0])
    matrix[2] = *backward, -backward @ position
    call.run.log.add(replace(record, matrix=matrix, given=None))
    return matrix


def transformed_point(matrix: Matrix4, point: Floats) -> Floats:
    result = matrix @ [*point, 1]
    divided: Floats = result[:3] / (result[3] or 1)
    return divided


def inverse_of(matrix: Matrix4, call: Call) -> Matrix4 | None:
    """The inverse; None if there is none. The inverse of a camera's placement is logged as a view."""
    if np.linalg.det(matrix) == 0:
        return None
    inverse = np.linalg.inv(matrix) if np.isfinite(matrix).all() else np.full_like(matrix, np.nan)
    if len(matrix) == 4 and call.run.log.find(inverse) is None:
        matrix_makers.log_matrix(call, inverse, "other")
    return inverse


def composed(quaternion: Floats, offset: Any = (0, 0, 0), scale: Any = (1, 1, 1)) -> Matrix4:
    """Translation · rotation · scale. The quaternion is taken to be of unit length, whether it is or not."""
    matrix = np.eye(4)
    matrix[:3, :3] = quaternions.to_matrix(quaternion)
    matrix[:3, :3] *= scale
    matrix[:3, 3] = offset
    return matrix


def scale_of(matrix: Matrix4) -> Floats:
    scale: Floats = np.linalg.norm(matrix[:3, :3], axis=0)
    return scale
