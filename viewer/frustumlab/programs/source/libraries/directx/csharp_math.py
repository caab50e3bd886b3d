"""SharpDX's Matrix and System.Numerics' Matrix4x4, with their vectors and quaternions. Their vectors are rows."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import quaternions
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.directx import algebra
from frustumlab.programs.source.libraries.directx.algebra import Maker, computed, normalised, transformed
from frustumlab.programs.source.libraries.joml.base import flattened
from frustumlab.programs.source.libraries.jvm.objects import LibraryClass, Methods
from frustumlab.programs.source.libraries.opentk.structs import RowMatrix, Struct, Vector, struct_classes
from frustumlab.programs.source.values import Accessor, Builtin, Call, Location, Value, pure

NoteMade = Callable[[Value, Call], None]

_DIRECTIONS = {"Up": (0, 1, 0), "Down": (0, -1, 0), "Right": (1, 0, 0), "Left": (-1, 0, 0)}
_DIRECTIONS |= dict.fromkeys(("ForwardLH", "BackwardRH"), (0, 0, 1))
_DIRECTIONS |= dict.fromkeys(("ForwardRH", "BackwardLH"), (0, 0, -1))
_TURNS: dict[str, Callable[..., Any]] = {
    "RotationAxis": lambda axis, angle: quaternions.about_axis(normalised(axis), angle),
    "CreateFromAxisAngle": quaternions.about_axis,
    "RotationYawPitchRoll": quaternions.from_yaw_pitch_roll,
    "CreateFromYawPitchRoll": quaternions.from_yaw_pitch_roll,
    "Concatenate": lambda first, second: quaternions.product(second, first),
}


class DirectMatrix(RowMatrix):
    methods = Methods(
        Transpose=lambda this, call: this.write(algebra.transposed(call.with_arguments(this))),
        Invert=lambda this, call: this.write(algebra.inverted(call.with_arguments(this))),
    )

    def __init__(self, name: str, note_made: NoteMade | None = None) -> None:
        super().__init__()
        self.name = name
        self._note_made = note_made

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name in ("Translation", "TranslationVector"):
            return Accessor(lambda: Vector.of("Vector3", self.block.slots[12:15]), self._set_translation)
        if name.startswith("Row"):
            return self.element(int(name[3]) - 1, run) if name in ("Row1", "Row2", "Row3", "Row4") else None
        return super().member(name, run)

    def operate(self, operator: str, call: Call) -> Any:
        if operator != "*" or not all(isinstance(operand, DirectMatrix) for operand in call.arguments):
            return NotImplemented
        return self.made(algebra.multiplied, call)

    def made(self, make: Maker, call: Call) -> "DirectMatrix":
        """A new matrix of the same library."""
        result = DirectMatrix(self.name, self._note_made)
        result.write(make(call))
        call.run.returned_new_matrix = result
        if self._note_made:
            self._note_made(result, call)
        return result

    def _set_translation(self, vector: Any, where: Where) -> None:
        numbers = [vector] * 3 if isinstance(vector, Unknown) else vector.cells(3).values
        self.place(12).fill(numbers, [where] * 3)


def _numerics_perspective(make: Maker, call: Call) -> Any:
    fov_y, near = call.value(0), call.value(2)
    is_angle_refused = isinstance(fov_y, int | float) and not 0 < fov_y < math.pi
    if is_angle_refused or (isinstance(near, int | float) and near <= 0):
        call.run.assume(".NET throws an exception here. The program was followed past it.", call.where, "flow")
    return make(call)


def _matrix_class(name: str, makers: dict[str, Maker], note_made: NoteMade | None) -> LibraryClass:
    identity = DirectMatrix(name, note_made)

    def construct(call: Call) -> Struct:
        cells = flattened(call)
        return identity.copy().set(cells.values or [0] * 16, cells.wheres)

    functions = {word: Builtin(partial(identity.made, make)) for word, make in makers.items()}
    return LibraryClass(
        functions, {}, construct, find_other=lambda word: identity.copy() if word == "Identity" else None
    )


def _transformed(vector: Any, by: Any) -> Any:
    """By a matrix, as a point, or by a quaternion."""
    if len(by) == 4:
        return quaternions.to_matrix(by) @ vector[:3]
    return transformed(vector, by, vector[3] if len(vector) == 4 else 1)


def _vector_class(name: str, base: Value, is_sharpdx: bool) -> LibraryClass:
    """What OpenTK's class of this name has, and more."""
    assert isinstance(base, LibraryClass)
    size = int(name[-1])

    def vector_of(function: Callable[..., Any], call: Call) -> Any:
        result = computed(function, call.arguments)
        return result if isinstance(result, Unknown) else Vector.of(f"Vector{len(result)}", result)

    def find_constant(word: str) -> Any:
        if size == 3 and word in _DIRECTIONS:
            return Vector.of(name, _DIRECTIONS[word])
        return base.find_other(word) if base.find_other else None

    functions: dict[str, Callable[..., Any]] = {
        "Transform": lambda vector, by: _transformed(vector, by)[: 4 if is_sharpdx else size],
        "TransformCoordinate": lambda vector, rows: algebra.transformed_point(vector, rows)[:3],
        "TransformNormal": lambda vector, rows: transformed(vector, rows, 0)[:3],
    }
    more = {word: Builtin(partial(vector_of, function)) for word, function in functions.items()}
    return LibraryClass({**base.functions, **more}, {}, base.constructor, None, find_constant)


def _quaternion(function: Callable[..., Any], call: Call) -> Struct:
    return Struct("Quaternion", [0] * 4).set(computed(function, call.arguments))


def math_classes(is_sharpdx: bool, note_made: NoteMade | None) -> dict[str, Value]:
    """`note_made` is told of each new matrix."""
    shared = {name: algebra.MAKERS[name] for name in ("Multiply", "Transpose", "Invert")}
    creators = {
        name: partial(_numerics_perspective, make) if "FieldOfView" in name else make
        for name, make in algebra.CREATORS.items()
    }
    sharpdx_makers = {name: make for name, make in algebra.MAKERS.items() if name != "Identity"}
    opentk = struct_classes()
    angles = {"PiOverTwo": math.pi / 2, "PiOverFour": math.pi / 4, "Pi": math.pi, "TwoPi": math.tau}
    classes: dict[str, Value] = {
        "Matrix4x4": _matrix_class("Matrix4x4", creators | shared, note_made),
        **{name: _vector_class(name, opentk[name], is_sharpdx) for name in ("Vector3", "Vector4")},
        "Quaternion": LibraryClass(
            {name: Builtin(partial(_quaternion, function)) for name, function in _TURNS.items()},
            constructor=partial(_quaternion, lambda *numbers: np.hstack(numbers)),
            find_other=lambda name: Struct("Quaternion", [0, 0, 0, 1]) if name == "Identity" else None,
        ),
        "MathUtil": LibraryClass({"DegreesToRadians": pure(math.radians)}, angles),
    }
    return classes | ({"Matrix": _matrix_class("Matrix", sharpdx_makers, note_made)} if is_sharpdx else {})
