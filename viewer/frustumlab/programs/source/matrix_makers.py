"""The matrices that libraries make, for column vectors, each logged with its arguments.

An unknown argument makes the matrix unknown, but for the aspect ratio: the window's stands in, and that is said.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from frustumlab.camera.poses import LookAt, Pose
from frustumlab.camera.projections import Frustum, Orthographic, Perspective, Projection
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.matrix_log import Argument, MatrixRecord, Role
from frustumlab.programs.origins import Remark, Unknown, Where
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Call, Value
from frustumlab.records.fields import FieldError

SIDES = ("left", "right", "bottom", "top", "near", "far")


def numbers_of(value: Any, count: int) -> list[float] | Unknown:
    """The first numbers of a vector or an array, or the first of them that is unknown."""
    if isinstance(value, Unknown):
        return value
    cells = value.cells(count) if isinstance(value, Value) else None
    values = cells.values if cells else value
    if not isinstance(values, list | tuple) or len(values) < count:
        raise NotUnderstoodError(f"a value that should hold {count} numbers")
    return next((item for item in values[:count] if isinstance(item, Unknown)), None) or [*map(float, values[:count])]


def side_arguments(call: Call) -> dict[str, Argument]:
    """A call's first six arguments, by the names in SIDES."""
    return {name: call.argument(index) for index, name in enumerate(SIDES)}


def perspective(
    call: Call,
    fov_y: Argument,
    aspect: Argument,
    near: Argument,
    far: Argument,
    *,
    is_in_degrees: bool = False,
    is_left_handed: bool = False,
    is_zero_to_one: bool = False,
) -> Matrix4 | Unknown:
    assumptions: tuple[Remark, ...] = ()
    if isinstance(aspect.value, Unknown):
        width, height = call.run.window.size
        text = f"The aspect ratio is taken to be the window's, as {aspect.value.what} is not known."
        assumptions = (Remark("assumed", text, aspect.where, "aspect"),)
        call.run.add_remark(assumptions[0])
        aspect = Argument(width / height, aspect.where)
    arguments = {"fov_degrees" if is_in_degrees else "fov_radians": fov_y, "aspect": aspect, "near": near, "far": far}
    numbers = numbers_of([argument.value for argument in arguments.values()], 4)
    if isinstance(numbers, Unknown):
        return numbers
    angle, ratio, near_distance, far_distance = np.array(numbers)
    degrees = angle if is_in_degrees else np.degrees(angle)
    focal_length = 1 / np.tan(np.radians(degrees) / 2)
    matrix = _depth_rows(near_distance, far_distance)
    matrix[0, 0], matrix[1, 1] = focal_length / ratio, focal_length
    given = _named(Perspective, fov_y=float(degrees), aspect=numbers[1], near=numbers[2], far=numbers[3])
    return _log_projection(call, matrix, arguments, given, is_left_handed, is_zero_to_one, assumptions)


def frustum(
    call: Call, sides: Mapping[str, Argument], *, is_left_handed: bool = False, is_zero_to_one: bool = False
) -> Matrix4 | Unknown:
    """The matrix of glFrustum. `sides` has the keys SIDES."""
    numbers = numbers_of([sides[name].value for name in SIDES], 6)
    if isinstance(numbers, Unknown):
        return numbers
    left, right, bottom, top, near, far = np.array(numbers)
    matrix = _depth_rows(near, far)
    matrix[0, :3] = np.array([2 * near, 0, right + left]) / (right - left)
    matrix[1, :3] = np.array([0, 2 * near, top + bottom]) / (top - bottom)
    given = _named(Frustum, **_by_side(numbers))
    return _log_projection(call, matrix, sides, given, is_left_handed, is_zero_to_one)


def orthographic(
    call: Call, sides: Mapping[str, Argument], *, is_left_handed: bool = False, is_zero_to_one: bool = False
) -> Matrix4 | Unknown:
    """The matrix of glOrtho. `sides` has the keys SIDES."""
    numbers = numbers_of([sides[name].value for name in SIDES], 6)
    if isinstance(numbers, Unknown):
        return numbers
    low, high = np.array(numbers[0::2]), np.array(numbers[1::2])
    matrix = np.diag([*(np.array([2, 2, -2]) / (high - low)), 1])
    matrix[:3, 3] = -(high + low) / (high - low)
    given = _named(Orthographic, **_by_side(numbers))
    return _log_projection(call, matrix, sides, given, is_left_handed, is_zero_to_one)


def look_at(
    call: Call, eye: Argument, target: Argument, up: Argument, *, is_left_handed: bool = False
) -> Matrix4 | Unknown:
    """NaN if up is along the view, as most libraries have it. Each argument is a vector or three numbers."""
    arguments = {}
    vectors = []
    for name, argument in {"eye": eye, "target": target, "up": up}.items():
        numbers = numbers_of(argument.value, 3)
        if isinstance(numbers, Unknown):
            return numbers
        vectors.append((numbers[0], numbers[1], numbers[2]))
        arguments[name] = Argument(vectors[-1], argument.where)
    matrix = linalg.look_at(*vectors)
    record = MatrixRecord(matrix, "view", call.where, call.name, arguments, is_left_handed=is_left_handed)
    if is_left_handed:
        return _log_camera(call, replace(record, matrix=linalg.scaling(-1, 1, -1) @ matrix))
    return _log_camera(call, replace(record, given=LookAt(eye=vectors[0], target=vectors[1], up=vectors[2])))


def translation(call: Call, offset: Argument) -> Matrix4 | Unknown:
    numbers = numbers_of(offset.value, 3)
    if isinstance(numbers, Unknown):
        return numbers
    return log_matrix(call, linalg.translation(numbers), "model", {"offset": Argument(tuple(numbers), offset.where)})


def scaling(call: Call, factors: Argument) -> Matrix4 | Unknown:
    numbers = numbers_of(factors.value, 3)
    if isinstance(numbers, Unknown):
        return numbers
    return log_matrix(call, linalg.scaling(*numbers), "model", {"scale": Argument(tuple(numbers), factors.where)})


def rotation(call: Call, angle: Argument, axis: Argument, *, is_in_degrees: bool = False) -> Matrix4 | Unknown:
    """NaN about an axis of no length. An unknown angle is taken as 0, since it is nearly always a spin."""
    direction = numbers_of(axis.value, 3)
    if isinstance(direction, Unknown):
        return direction
    turn: Any = angle.value
    if isinstance(turn, Unknown):
        call.run.assume(f"This angle is taken to be 0, as {turn.what} is not known.", angle.where, "model")
        turn = 0.0
    matrix = linalg.rotation(direction, turn if is_in_degrees else math.degrees(turn))
    if not any(direction) or not math.isfinite(turn):
        matrix[:3, :3] = np.nan
    arguments = {"degrees" if is_in_degrees else "radians": angle, "axis": Argument(tuple(direction), axis.where)}
    return log_matrix(call, matrix, "model", arguments)


def product(
    call: Call, left: Matrix4 | Unknown, right: Matrix4 | Unknown, wheres: tuple[Where, Where] | None = None
) -> Matrix4 | Unknown:
    """left · right. `wheres` are the operands' texts, if they could be swapped."""
    if isinstance(left, Unknown):
        return left
    if isinstance(right, Unknown):
        return right
    result = left @ right
    call.run.log.add_product(result, left, right, call.where, call.name, wheres)
    return result


def log_matrix(
    call: Call,
    matrix: Matrix4,
    role: Role,
    arguments: Mapping[str, Argument] | None = None,
    given: Projection | Pose | None = None,
    assumptions: tuple[Remark, ...] = (),
) -> Matrix4:
    call.run.log.add(MatrixRecord(matrix, role, call.where, call.name, arguments or {}, given, assumptions=assumptions))
    return matrix


def _named(kind: type[Projection], **numbers: Any) -> Projection | None:
    """None if a scene cannot hold these numbers, as with NaN."""
    try:
        return kind(**numbers)
    except FieldError:
        return None


def _by_side(numbers: list[float]) -> dict[str, Any]:
    return dict(zip(SIDES, numbers, strict=True))


def _depth_rows(near: np.float64, far: np.float64) -> Matrix4:
    """The last two rows of a perspective matrix, by OpenGL's rules."""
    matrix = np.zeros((4, 4))
    matrix[2, 2:] = (-1, -2 * near) if np.isinf(far) else ((far + near) / (near - far), 2 * far * near / (near - far))
    matrix[3, 2] = -1
    return matrix


def _log_projection(
    call: Call,
    matrix: Matrix4,
    arguments: Mapping[str, Argument],
    given: Projection | None,
    is_left_handed: bool,
    is_zero_to_one: bool,
    assumptions: tuple[Remark, ...] = (),
) -> Matrix4:
    if is_zero_to_one:
        matrix[2] = (matrix[2] + matrix[3]) / 2
    if is_left_handed:
        matrix[:, 2] *= -1
    if is_left_handed or is_zero_to_one:
        given = None
    record = MatrixRecord(matrix, "projection", call.where, call.name, arguments, given, assumptions=assumptions)
    return _log_camera(call, replace(record, is_left_handed=is_left_handed, is_zero_to_one=is_zero_to_one))


def _log_camera(call: Call, record: MatrixRecord) -> Matrix4:
    call.run.log.note_camera(call.run.log.add(record))
    return record.matrix
