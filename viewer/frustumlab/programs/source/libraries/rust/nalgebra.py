"""nalgebra and nalgebra-glm. A rotation, a translation, an isometry or a projection is held as its 4x4 matrix."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.libraries.glm.types import MAT4, as_numbers, as_operand, as_value
from frustumlab.programs.source.libraries.rust import makers as rust
from frustumlab.programs.source.libraries.rust.makers import AXES, GLM, Function
from frustumlab.programs.source.values import Call

_RULES = {
    f"{hand}{depth}": {"is_left_handed": hand == "_lh", "is_zero_to_one": depth == "_zo"}
    for hand in ("", "_rh", "_lh")
    for depth in ("", "_no", "_zo")
}
_SETTERS = {"set_aspect": "aspect", "set_fovy": "fov_radians", "set_znear": "near", "set_zfar": "far"}


def functions() -> dict[str, Function]:
    """The functions, by the last two parts of their paths."""
    table: dict[str, Function] = {
        "Perspective3::new": partial(rust.perspective, 1, {}),
        "Orthographic3::new": partial(rust.from_sides, makers.orthographic, {}),
        "Isometry3::new": _isometry,
        "Isometry3::from_parts": lambda call: _times(call, call.value(0), call.value(1)),
        "Isometry3::rotation": _scaled_axis,
        "Isometry3::face_towards": _face_towards,
        **dict.fromkeys(("Isometry3::translation", "Translation3::new"), _translation_by_numbers),
        "Translation3::from": rust.translation,
        "Translation3::identity": rust.identity,
        "Unit::new_normalize": GLM["normalize"].call,
    }
    for owner in ("Rotation3", "UnitQuaternion", "Matrix4", "Mat4"):
        table |= {
            f"{owner}::identity": rust.identity,
            f"{owner}::new": _scaled_axis,
            f"{owner}::from_scaled_axis": _scaled_axis,
            f"{owner}::from_axis_angle": lambda call: rust.rotation(call, call.argument(1), call.argument(0)),
            f"{owner}::from_euler_angles": _euler_angles,
        }
    of_matrix: dict[str, Function] = {
        "new": _from_rows,
        "from_column_slice": MAT4.call,
        "new_perspective": table["Perspective3::new"],
        "new_orthographic": table["Orthographic3::new"],
        "new_translation": rust.translation,
        "new_rotation": _scaled_axis,
        "new_scaling": partial(rust.scaling_by, (0, 0, 0)),
        "new_nonuniform_scaling": rust.scaling,
        "face_towards": _face_towards,
    }
    table |= {f"{owner}::{name}": function for owner in ("Matrix4", "Mat4") for name, function in of_matrix.items()}
    return table | {f"glm::{name}": function for name, function in _glm().items()}


def method(name: str, call: Call) -> Any:
    """Calls a method of a matrix, which is the first argument. NotImplemented if it is not known."""
    matrix, rest = call.value(0), call.without_first()
    side, _, part = name.removesuffix("_mut").partition("_")
    make = {"translation": rust.translation, "nonuniform_scaling": rust.scaling}.get(part)
    if part == "scaling":
        make = partial(rust.scaling_by, (0, 0, 0))
    if side in ("append", "prepend") and make:
        result = _times(call, make(rest), matrix) if side == "append" else _times(call, matrix, make(rest))
        return matrix.store(result, call.where) if name.endswith("_mut") else result
    if name in _SETTERS:
        arguments = {**call.run.log.record_of(as_numbers(matrix)).arguments, _SETTERS[name]: call.argument(1)}
        fov_y, aspect, near, far = (arguments[key] for key in ("fov_radians", "aspect", "near", "far"))
        return matrix.store(as_value(makers.perspective(call, fov_y, aspect, near, far)), call.where)
    if name == "transform_vector":
        return as_value(as_numbers(matrix)[:3, :3] @ as_numbers(call.value(1)))
    if name in ("transform_point", "project_point"):
        point = as_numbers(matrix) @ np.append(as_numbers(call.value(1)), 1)
        return as_value(point[:3] / point[3])
    return matrix if name in ("to_matrix", "as_projective", "to_projective", "to_rotation_matrix") else NotImplemented


def _glm() -> dict[str, Function]:
    same = ("translate", "rotate", "scale", "inverse", "transpose", "value_ptr", "radians", "normalize", "cross")
    table: dict[str, Function] = {
        **{name: GLM[name].call for name in same},
        **{f"rotate_{axis}": partial(_rotated_about, direction) for axis, direction in AXES.items()},
        **{f"look_at{hand}": partial(rust.look_at, hand == "_lh") for hand in ("", "_rh", "_lh")},
        "identity": rust.identity,
        "mat4": _from_rows,
        "make_mat4": MAT4.call,
        "translation": rust.translation,
        "scaling": rust.scaling,
        "rotation": lambda call: rust.rotation(call, call.argument(0), call.argument(1)),
        "pi": lambda call: math.pi,
        "half_pi": lambda call: math.pi / 2,
        "quarter_pi": lambda call: math.pi / 4,
    }
    for suffix, rules in _RULES.items():
        table[f"perspective{suffix}"] = partial(rust.perspective, 1, rules)
        table[f"perspective_fov{suffix}"] = partial(_perspective_of_size, rules)
        table[f"ortho{suffix}"] = partial(rust.from_sides, makers.orthographic, rules)
    return table


def _times(call: Call, left: Any, right: Any) -> Any:
    operands = (as_operand(each, len(call.arguments), call) for each in (left, right))
    return as_value(makers.product(call, next(operands), next(operands)))


def _from_rows(call: Call) -> Any:
    order = [4 * row + column for column in range(4) for row in range(4)]
    return MAT4.call(
        replace(call, arguments=[call.arguments[i] for i in order], wheres=[call.wheres[i] for i in order])
    )


def _perspective_of_size(rules: dict[str, bool], call: Call) -> Any:
    fov_y, width, height, *planes = call.arguments
    aspect = call.run.operate("/", [width, height], call.wheres[1:3], call.where)
    wheres = [call.wheres[0], call.where, *call.wheres[3:]]
    return rust.perspective(0, rules, replace(call, arguments=[fov_y, aspect, *planes], wheres=wheres))


def _translation_by_numbers(call: Call) -> Any:
    where = replace(call.where_of(0), end=call.where_of(2).end)
    return as_value(makers.translation(call, Argument(call.arguments, where)))


def _scaled_axis(call: Call) -> Any:
    """The vector's length is the angle."""
    axis = as_numbers(call.value(0))
    if not axis.any():
        return rust.identity(call)
    return rust.rotation(call, Argument(linalg.length(axis), call.where), call.argument(0))


def _isometry(call: Call) -> Any:
    return _times(call, rust.translation(call), _scaled_axis(call.without_first()))


def _euler_angles(call: Call) -> Any:
    """About x first, then y, then z."""
    about_x, about_y, about_z = (
        rust.rotation(call, call.argument(index), Argument(axis, call.where))
        for index, axis in enumerate(AXES.values())
    )
    return _times(call, about_z, _times(call, about_y, about_x))


def _rotated_about(direction: tuple[float, ...], call: Call) -> Any:
    return _times(call, call.value(0), rust.rotation(call, call.argument(1), Argument(direction, call.where)))


def _face_towards(call: Call) -> Any:
    """It places an object, with its z towards the target."""
    view = linalg.look_at(*(as_numbers(value).tolist() for value in call.arguments))
    return as_value(makers.log_matrix(call, linalg.inverse(linalg.scaling(-1, 1, -1) @ view), "model"))
