"""GLM's functions, by their names without `glm::`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Floats, Matrix4
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Uninitialised, Unknown
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.arithmetic import FLOAT_FUNCTIONS
from frustumlab.programs.source.libraries.cpp_containers import Template
from frustumlab.programs.source.libraries.glm import types
from frustumlab.programs.source.libraries.glm.types import (
    MAT4,
    QUATERNION,
    MatrixType,
    UnknownOperandError,
    as_numbers,
    as_operand,
    as_value,
    is_glm,
)
from frustumlab.programs.source.memory import FLOAT32, Braces, Place
from frustumlab.programs.source.pointers import Pointer
from frustumlab.programs.source.values import Builtin, Call, returning

_CONSTANTS = {"pi": math.pi, "two_pi": math.tau, "half_pi": math.pi / 2, "quarter_pi": math.pi / 4, "epsilon": 2.0**-23}
_ON_ARRAYS: dict[str, Callable[..., Any]] = {
    **FLOAT_FUNCTIONS,
    "atan": lambda y, x=None: np.arctan(y) if x is None else np.arctan2(y, x),
    "abs": np.abs,
    "sign": np.sign,
    "min": np.minimum,
    "max": np.maximum,
    "clamp": np.clip,
    "mod": np.mod,
    "fract": lambda value: value - np.floor(value),
    "mix": lambda first, second, t: first * (1 - t) + second * t,
    "radians": np.radians,
    "degrees": np.degrees,
    "dot": np.dot,
    "cross": linalg.cross,
    "length": np.linalg.norm,
    "length2": lambda vector: vector @ vector,
    "distance": lambda first, second: np.linalg.norm(first - second),
    "normalize": lambda vector: vector / np.linalg.norm(vector),
    "reflect": lambda incident, normal: incident - 2 * (normal @ incident) * normal,
    "transpose": np.transpose,
    "determinant": np.linalg.det,
    "inverseTranspose": lambda matrix: linalg.inverse(matrix).T,
    "conjugate": lambda quaternion: quaternion * (-1, -1, -1, 1),
}


@dataclass(frozen=True)
class GlmOptions:
    is_zero_to_one: bool = False
    is_left_handed: bool = False
    initialises: bool = False  # whether a matrix that is given no value is the identity


class _MatrixWithDefault(MatrixType):
    """mat4 as a program names it. What it is without arguments depends on the options."""

    def __init__(self, plain: MatrixType, initialises: bool) -> None:
        super().__init__(plain.size, plain.number_type)
        self._initialises = initialises

    def set_up(self, place: Place, call: Call) -> None:
        super().set_up(place, call.with_arguments(1.0) if self._initialises and not call.arguments else call)

    def call(self, call: Call) -> Any:
        if call.arguments or self._initialises:
            return super().call(call)
        unset = Uninitialised(f"{call.name}(), which is uninitialised since GLM 0.9.9,", call.where)
        return Place.of(self, [unset] * self.slot_count)


def glm_names(options: GlmOptions) -> dict[str, Any]:
    functions: dict[str, Callable[[Call], Any]] = {
        **{name: partial(_on_arrays, function) for name, function in _ON_ARRAYS.items()},
        **_camera_functions(options),
        "translate": partial(_transformed, 1, makers.translation),
        "scale": partial(_transformed, 1, makers.scaling),
        "rotate": _rotate,
        "inverse": _inverse,
        "angleAxis": lambda call: QUATERNION.of(quaternions.about_axis(as_numbers(call.value(1)), call.value(0))),
        "mat4_cast": MAT4.call,
        "toMat4": MAT4.call,
        "make_mat4": MAT4.call,
        "make_vec3": types.VECTORS[3, FLOAT32].call,
        "value_ptr": _value_pointer,
        "to_string": lambda call: Unknown("a value as text", call.where),
    }
    names: dict[str, Any] = {name: Builtin(partial(_call, function)) for name, function in functions.items()}
    names |= {name: Template(partial(_constant, value)) for name, value in _CONSTANTS.items()}
    names["identity"] = Template(lambda glm_type: Builtin(lambda call: _identity(glm_type, call)))
    names["quat"] = QUATERNION
    for prefix, number_type in types.PREFIXES.items():
        for size in (2, 3, 4):
            names[f"{prefix}vec{size}"] = types.VECTORS[size, number_type]
            if matrix_type := types.MATRICES.get((size, number_type)):
                named_type = _MatrixWithDefault(matrix_type, options.initialises)
                names[f"{prefix}mat{size}"] = names[f"{prefix}mat{size}x{size}"] = named_type
    return names


def _camera_functions(options: GlmOptions) -> dict[str, Callable[[Call], Any]]:
    functions: dict[str, Callable[[Call], Any]] = {}
    for hand, is_left_handed in {"": options.is_left_handed, "RH": False, "LH": True}.items():
        functions[f"lookAt{hand}"] = partial(_look_at, is_left_handed)
        for depth, is_zero_to_one in {"": options.is_zero_to_one, "NO": False, "ZO": True}.items():
            suffix = f"{hand}_{depth}" if hand and depth else hand + depth
            rules = {"is_left_handed": is_left_handed, "is_zero_to_one": is_zero_to_one}
            functions[f"perspective{suffix}"] = partial(_perspective, rules)
            functions[f"infinitePerspective{suffix}"] = partial(_perspective, rules)
            functions[f"perspectiveFov{suffix}"] = partial(_perspective_fov, rules)
            functions[f"frustum{suffix}"] = partial(_from_sides, makers.frustum, rules)
            functions[f"ortho{suffix}"] = partial(_from_sides, makers.orthographic, rules)
    return functions


def _call(function: Callable[[Call], Any], call: Call) -> Any:
    try:
        result = function(call)
    except UnknownOperandError as error:
        return error.unknown
    call.run.returned_new_matrix = result
    return result


def _constant(value: float, number_type: object = None) -> Builtin:
    return returning(value)


def _identity(glm_type: Any, call: Call) -> Any:
    return glm_type.call(
        call.with_arguments(1.0, 0.0, 0.0, 0.0) if glm_type is QUATERNION else call.with_arguments(1.0)
    )


def _on_arrays(function: Callable[..., Any], call: Call) -> Any:
    result = as_value(np.asarray(function(*map(as_numbers, call.arguments)), float), call.value(0))
    keeps_whole_numbers = function in (np.abs, np.minimum, np.maximum, np.clip)
    return int(result) if keeps_whole_numbers and all(isinstance(value, int) for value in call.arguments) else result


def _perspective(rules: dict[str, bool], call: Call) -> Any:
    fov_y, aspect, near = call.argument(0), call.argument(1), call.argument(2)
    return as_value(makers.perspective(call, fov_y, aspect, near, far=call.argument(3, default=math.inf), **rules))


def _perspective_fov(rules: dict[str, bool], call: Call) -> Any:
    aspect = call.run.operate("/", [call.value(1), FLOAT32.convert(call.value(2))], [], call.where)
    fov_y, near, far = call.argument(0), call.argument(3), call.argument(4)
    return as_value(makers.perspective(call, fov_y, Argument(aspect, call.where_of(1)), near, far, **rules))


def _from_sides(maker: Callable[..., Matrix4 | Unknown], rules: dict[str, bool], call: Call) -> Any:
    defaults = {"near": -1.0, "far": 1.0}
    sides = {name: call.argument(index, default=defaults.get(name)) for index, name in enumerate(makers.SIDES)}
    return as_value(maker(call, sides, **(rules if len(call.arguments) == 6 else {})))


def _vector_argument(call: Call, index: int) -> Argument:
    argument = call.argument(index)
    return Argument(argument.value.values, argument.where) if isinstance(argument.value, Braces) else argument


def _look_at(is_left_handed: bool, call: Call) -> Any:
    eye, target, up = (_vector_argument(call, index) for index in range(3))
    return as_value(makers.look_at(call, eye, target, up, is_left_handed=is_left_handed))


def _transformed(count: int, make: Callable[..., Matrix4 | Unknown], call: Call) -> Any:
    """The matrix of the last `count` arguments, multiplied from the left by the one before them, if there is one."""
    first = len(call.arguments) - count
    before = as_operand(call.value(0), 0, call) if first else None
    matrix = make(call, *(_vector_argument(call, first + index) for index in range(count)))
    if before is None:
        return as_value(matrix)
    return as_value(makers.product(call, before, matrix), call.value(0))


def _rotate(call: Call) -> Any:
    first = call.value(0)
    if not is_glm(first) or isinstance(first.type, MatrixType):
        return _transformed(2, makers.rotation, call)
    turn = quaternions.about_axis(linalg.unit(as_numbers(call.value(2))), float(as_numbers(call.value(1))))
    if first.type is QUATERNION:
        return QUATERNION.of(quaternions.product(as_numbers(first), turn))
    return as_value(quaternions.to_matrix(turn) @ as_numbers(first), first)


def _inverse(call: Call) -> Any:
    numbers: Floats = as_numbers(call.value(0))
    if numbers.ndim == 1:
        return QUATERNION.of(numbers * (-1, -1, -1, 1) / (numbers @ numbers))
    inverse = linalg.inverse(numbers)
    return as_value(makers.log_matrix(call, inverse, "other") if len(inverse) == 4 else inverse, call.value(0))


def _value_pointer(call: Call) -> Any:
    value = call.value(0)
    return value if isinstance(value, Unknown) else Pointer(value.block, value.offset, value.type.number_type)
