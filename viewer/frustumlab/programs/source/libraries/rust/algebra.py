"""glam and cgmath, and what nalgebra shares with them. Vectors, matrices and quaternions are held as GLM's are."""

from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import quaternions
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glm import types
from frustumlab.programs.source.libraries.glm.types import MAT4, QUATERNION, as_numbers, as_operand, as_value, is_glm
from frustumlab.programs.source.libraries.rust import makers as rust
from frustumlab.programs.source.libraries.rust import nalgebra
from frustumlab.programs.source.libraries.rust.makers import AXES, GLM, Angle, Function
from frustumlab.programs.source.memory import FLOAT32, Place
from frustumlab.programs.source.values import Builtin, Call, Location

_GLM_METHODS = {name: name for name in ("dot", "cross", "length", "distance", "normalize", "transpose", "inverse")}
_GLM_METHODS |= {"magnitude": "length", "norm": "length", "invert": "inverse", "try_inverse": "inverse", "lerp": "mix"}
_SAME_NUMBERS = {"to_cols_array", "to_cols_array_2d", "to_array", "to_vec", "as_matrix", "into_inner"}


def algebra_names(is_nalgebra: bool) -> dict[str, Any]:
    """The crates' values, by the last two parts of their paths. cgmath and nalgebra share names, not meanings."""
    functions = _glam() | _vectors() | (nalgebra.functions() if is_nalgebra else _cgmath())
    for owner in ("Matrix4", "Mat4", "Isometry3"):
        functions[f"{owner}::identity"] = rust.identity
        functions[f"{owner}::from"] = MAT4.call
        for hand, is_left_handed in {"": False, "_rh": False, "_lh": True}.items():
            functions[f"{owner}::look_at{hand}"] = partial(rust.look_at, is_left_handed)
            functions[f"{owner}::look_to{hand}"] = partial(rust.look_to, is_left_handed)
    return {name: Builtin(partial(_call, function)) for name, function in functions.items()}


def algebra_constant(name: str) -> Any:
    """A new value of one of glam's constants; None for any other name."""
    owner, _, constant = name.partition("::")
    if name in ("Mat4::IDENTITY", "Mat4::ZERO"):
        return MAT4.of(np.eye(4) if constant == "IDENTITY" else np.zeros((4, 4)))
    if name == "Quat::IDENTITY":
        return QUATERNION.of(np.eye(4)[3])
    vectors = {"ZERO": np.zeros(3), "ONE": np.ones(3)}
    for axis, direction in AXES.items():
        vectors |= {axis.upper(): np.array(direction), f"NEG_{axis.upper()}": -np.array(direction)}
    return as_value(vectors[constant]) if owner in ("Vec3", "Vec3A") and constant in vectors else None


def algebra_method(name: str, call: Call) -> Any:
    """The result of a method whose receiver is the first argument; NotImplemented if it is not known."""
    receiver = call.value(0)
    if isinstance(receiver, Angle) and name == "into":
        return Angle(receiver.radians, call.where, is_in_degrees=False)
    if isinstance(receiver, Array) and name == "into" and (cells := receiver.cells(17)):
        if len(cells.values) == 16:
            return MAT4.call(call)
        if len(cells.values) in (2, 3, 4) and all(isinstance(cell, float | Unknown) for cell in cells.values):
            return types.VECTORS[len(cells.values), FLOAT32].call(call)
    if not is_glm(receiver):
        return NotImplemented
    if name in _GLM_METHODS:
        return GLM[_GLM_METHODS[name]].call(call)
    if name in ("mul_mat4", "mul_vec4", "mul_vec3"):
        return call.run.operate("*", call.arguments, call.wheres, call.where)
    if name == "to_homogeneous" and receiver.type.name == "vec3":
        return NotImplemented
    if name in (*_SAME_NUMBERS, "to_homogeneous"):
        return receiver
    return _call(partial(nalgebra.method, name), call) if receiver.type.name == "mat4" else NotImplemented


def algebra_field(value: Place, name: str, run: Interpreter) -> Location | None:
    """A column as glam or cgmath names it, or a cell as nalgebra does."""
    if value.type.name != "mat4":
        return value if name == "coords" else None
    if (axis := name.removesuffix("_axis")) in ("x", "y", "z", "w"):
        return value.element("xyzw".index(axis), run)
    if len(name) == 3 and name[0] == "m" and name[1:].isdecimal():
        return value.element(int(name[2]) - 1, run).load().element(int(name[1]) - 1, run)  # type: ignore[no-any-return]
    return None


def _glam() -> dict[str, Function]:
    functions: dict[str, Function] = {
        "Mat4::from_cols": MAT4.call,
        "Mat4::from_cols_array": MAT4.call,
        "Mat4::from_cols_array_2d": MAT4.call,
        "Mat4::from_quat": MAT4.call,
        "Mat4::from_translation": rust.translation,
        "Mat4::from_scale": rust.scaling,
        "Mat4::from_axis_angle": lambda call: rust.rotation(call, call.argument(1), call.argument(0)),
        "Quat::from_axis_angle": lambda call: _quaternion(as_numbers(call.value(0)), call.value(1)),
    }
    for axis, direction in AXES.items():
        functions[f"Mat4::from_rotation_{axis}"] = partial(rust.rotation_about, direction)
        functions[f"Quat::from_rotation_{axis}"] = partial(_quaternion_about, direction)
    for suffix in ("rh", "lh", "rh_gl"):
        rules = {"is_left_handed": suffix == "lh", "is_zero_to_one": suffix != "rh_gl"}
        functions[f"Mat4::perspective_{suffix}"] = partial(rust.perspective, 0, rules)
        functions[f"Mat4::perspective_infinite_{suffix}"] = partial(rust.perspective, 0, rules)
        functions[f"Mat4::orthographic_{suffix}"] = partial(rust.from_sides, makers.orthographic, rules)
    return functions


def _vectors() -> dict[str, Function]:
    functions: dict[str, Function] = {}
    for size in (2, 3, 4):
        make = types.VECTORS[size, FLOAT32].call
        functions |= dict.fromkeys((f"{module}vec{size}" for module in ("", "glam::", "cgmath::", "glm::")), make)
        for owner in (f"Vec{size}", f"Vec{size}A", f"Vector{size}", f"Point{size}"):
            functions |= {f"{owner}::{name}": make for name in ("new", "from", "from_array", "from_vec", "splat")}
            functions |= {f"{owner}::{name}": make for name in ("zero", "zeros", "origin")}
    for axis, direction in AXES.items():
        for name in (f"unit_{axis}", axis, f"{axis}_axis"):
            functions[f"Vector3::{name}"] = partial(_unit_vector, direction)
    return functions


def _cgmath() -> dict[str, Function]:
    free: dict[str, Function] = {
        "perspective": partial(rust.perspective, 0, {}),
        "ortho": partial(rust.from_sides, makers.orthographic, {}),
        "frustum": partial(rust.from_sides, makers.frustum, {}),
        "Deg": lambda call: Angle(call.value(0), call.where_of(0), is_in_degrees=True),
        "Rad": lambda call: Angle(call.value(0), call.where_of(0), is_in_degrees=False),
    }
    return {
        **free,
        **{f"cgmath::{name}": function for name, function in free.items()},
        **{f"Matrix4::from_angle_{axis}": partial(rust.rotation_about, direction) for axis, direction in AXES.items()},
        "Rad::from": lambda call: Angle(call.value(0).radians, call.where, is_in_degrees=False),
        "Matrix4::new": MAT4.call,
        "Matrix4::from_cols": MAT4.call,
        "Matrix4::from_translation": rust.translation,
        "Matrix4::from_scale": partial(rust.scaling_by, (0, 0, 0)),
        "Matrix4::from_nonuniform_scale": partial(rust.scaling_by, (0, 1, 2)),
        "Matrix4::from_axis_angle": lambda call: rust.rotation(call, call.argument(1), call.argument(0)),
    }


def _call(function: Function, call: Call) -> Any:
    try:
        result = function(call)
        if is_glm(result) and result.type.name == "mat4":
            as_operand(result, len(call.arguments), call)  # logs one that was written cell by cell
    except types.UnknownOperandError as error:
        return error.unknown
    call.run.returned_new_matrix = result
    return result


def _unit_vector(direction: tuple[float, ...], call: Call) -> Any:
    return as_value(np.array(direction))


def _quaternion(axis: Any, radians: Any) -> Any:
    return QUATERNION.of(quaternions.about_axis(np.array(axis), float(as_numbers(radians))))


def _quaternion_about(direction: tuple[float, ...], call: Call) -> Any:
    return _quaternion(direction, call.value(0))
