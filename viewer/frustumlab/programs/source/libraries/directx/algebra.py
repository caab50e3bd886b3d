"""What DirectXMath, D3DX, SharpDX and System.Numerics compute. Each result is for column vectors, with depth 0..1."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Floats, Matrix4
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.matrix_tracking import as_matrix, log_written
from frustumlab.programs.source.values import Call, Value

Result = Matrix4 | Unknown
Maker = Callable[[Call], Result]


def read_matrix(call: Call, index: int) -> Result:
    value = call.value(index)
    numbers = makers.numbers_of(value, 16)
    if isinstance(numbers, Unknown):
        return numbers
    log_written(value.cells(16), call.where_of(index), call.run)
    return as_matrix(value.cells(16))


def multiplied(call: Call) -> Result:
    """The product of the call's two matrices, of which the first acts first."""
    return makers.product(call, read_matrix(call, 1), read_matrix(call, 0), (call.where_of(1), call.where_of(0)))


def transposed(call: Call) -> Result:
    """The log learns of the call, so that one too many can be named."""
    matrix = read_matrix(call, 0)
    if isinstance(matrix, Unknown):
        return matrix
    if not np.array_equal(matrix, matrix.T):
        record = call.run.log.record_of(matrix).transposed()
        call.run.log.add(replace(record, transposed_at=(*record.transposed_at[-1:], call.where)))
    return matrix.T


def inverted(call: Call) -> Result:
    matrix = read_matrix(call, 0)
    return matrix if isinstance(matrix, Unknown) else makers.log_matrix(call, linalg.inverse(matrix), "other")


def _vector(call: Call) -> Argument:
    """One vector, three numbers, or one number for all three."""
    if len(call.arguments) == 3:
        return Argument(call.arguments, replace(call.where_of(0), end=call.where_of(2).end))
    if len(call.arguments) != 1:
        raise NotUnderstoodError("this form of the call")
    return Argument(call.arguments * 3, call.where_of(0)) if not isinstance(call.value(0), Value) else call.argument(0)


def _perspective(is_left_handed: bool, call: Call) -> Result:
    fov_y, aspect, near, far = (call.argument(index) for index in range(4))
    return makers.perspective(call, fov_y, aspect, near, far, is_left_handed=is_left_handed, is_zero_to_one=True)


def _from_sides(make: Callable[..., Result], is_left_handed: bool, call: Call) -> Result:
    """Of six sides, or of a width and a height with near and far."""
    arguments = [call.argument(index) for index in range(len(call.arguments))]
    if len(arguments) == 4:
        halves = [
            Argument(call.run.operate("*", [size.value, share], [], size.where), call.where)
            for size in arguments[:2]
            for share in (-0.5, 0.5)
        ]
        arguments = halves + arguments[2:]
    sides = dict(zip(makers.SIDES, arguments, strict=True))
    return make(call, sides, is_left_handed=is_left_handed, is_zero_to_one=True)


def _look_at(is_left_handed: bool, call: Call) -> Result:
    return makers.look_at(call, call.argument(0), call.argument(1), call.argument(2), is_left_handed=is_left_handed)


def _look_to(is_left_handed: bool, call: Call) -> Result:
    target = computed(lambda eye, direction: (eye[:3] + direction[:3]).tolist(), call.arguments[:2])
    arguments = call.argument(0), Argument(target, call.where), call.argument(2)
    return makers.look_at(call, *arguments, is_left_handed=is_left_handed)


def _rotation_about(axis: linalg.Vector3, call: Call) -> Result:
    if len(call.arguments) != 1:
        raise NotUnderstoodError("a turn about another point")
    return makers.rotation(call, call.argument(0), Argument(axis, call.where))


def _from_quaternion(quaternion: Callable[..., Floats], call: Call) -> Result:
    turn = computed(lambda *operands: quaternions.to_matrix(quaternion(*operands)), call.arguments)
    if isinstance(turn, Unknown):
        return turn
    matrix = np.eye(4)
    matrix[:3, :3] = turn
    return makers.log_matrix(call, matrix, "model")


def _handed(suffix: str, is_left_handed: bool) -> dict[str, Maker]:
    frustum, box = (partial(_from_sides, make, is_left_handed) for make in (makers.frustum, makers.orthographic))
    by_stem: dict[str, Maker] = {
        "PerspectiveFov": partial(_perspective, is_left_handed),
        "LookAt": partial(_look_at, is_left_handed),
        "LookTo": partial(_look_to, is_left_handed),
        **dict.fromkeys(("Perspective", "PerspectiveOffCenter"), frustum),
        **dict.fromkeys(("Orthographic", "OrthographicOffCenter", "Ortho", "OrthoOffCenter"), box),
    }
    return {stem + suffix: make for stem, make in by_stem.items()}


# By the names that follow XMMatrix, D3DXMatrix and SharpDX's "Matrix.".
MAKERS: dict[str, Maker] = {
    **_handed("LH", True),
    **_handed("RH", False),
    **{f"Rotation{letter}": partial(_rotation_about, axis) for letter, axis in linalg.AXES.items()},
    **dict.fromkeys(("Translation", "TranslationFromVector"), lambda call: makers.translation(call, _vector(call))),
    **dict.fromkeys(("Scaling", "ScalingFromVector"), lambda call: makers.scaling(call, _vector(call))),
    **dict.fromkeys(
        ("RotationAxis", "RotationNormal"), lambda call: makers.rotation(call, call.argument(1), call.argument(0))
    ),
    "RotationYawPitchRoll": partial(_from_quaternion, quaternions.from_yaw_pitch_roll),
    "RotationRollPitchYaw": partial(
        _from_quaternion, lambda pitch, yaw, roll: quaternions.from_yaw_pitch_roll(yaw, pitch, roll)
    ),
    "RotationRollPitchYawFromVector": partial(
        _from_quaternion, lambda angles: quaternions.from_yaw_pitch_roll(*angles[[1, 0, 2]])
    ),
    "RotationQuaternion": partial(_from_quaternion, lambda quaternion: quaternion),
    "Identity": lambda call: np.eye(4),
    "Multiply": multiplied,
    "Transpose": transposed,
    "Invert": inverted,
}
# By the names of System.Numerics and SimpleMath, which are right-handed unless they say otherwise.
CREATORS: dict[str, Maker] = {
    f"Create{stem.replace('Fov', 'FieldOfView')}{suffix}": make
    for suffix, is_left_handed in (("", False), ("LeftHanded", True))
    for stem, make in _handed("", is_left_handed).items()
} | {
    **{f"Create{name}": MAKERS[name] for name in ("Translation", "RotationX", "RotationY", "RotationZ")},
    "CreateScale": MAKERS["Scaling"],
    "CreateFromAxisAngle": MAKERS["RotationAxis"],
    "CreateFromYawPitchRoll": MAKERS["RotationYawPitchRoll"],
    "CreateFromQuaternion": MAKERS["RotationQuaternion"],
}


def computed(function: Callable[..., Any], values: list[Any]) -> Any:
    """A function of numbers, vectors and matrices, each as an array in the order of its memory."""
    operands = []
    for value in values:
        cells = value.cells(16) if isinstance(value, Value) else None
        numbers = list(cells.values) if cells else [value]
        if unknown := next((number for number in numbers if isinstance(number, Unknown)), None):
            return unknown
        operands.append(np.array(numbers if cells else value, float))
    return function(*operands)


def transformed(vector: Floats, rows: Floats, w: float) -> Floats:
    """Its first three numbers and this w, times the matrix."""
    return np.asarray(np.append(vector[:3], w) @ rows.reshape(4, 4))


def transformed_point(vector: Floats, rows: Floats) -> Floats:
    """The point times the matrix, divided by its new w."""
    result = transformed(vector, rows, 1)
    return np.asarray(result / result[3])


def normalised(vector: Floats) -> Floats:
    """The vector divided by the length of its first three numbers. A vector of no length stays zero."""
    return np.asarray(vector / (linalg.length(vector[:3]) or np.inf))
