"""JOML's vectors and quaternions."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Floats, Matrix3
from frustumlab.geometry.linalg import AXES
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.joml.base import Numbers, computing, flattened, measuring, numbers_or_unknown
from frustumlab.programs.source.libraries.jvm.objects import Methods
from frustumlab.programs.source.values import Builtin, Call, Constant, Location

EULER_ORDERS = ("XYZ", "ZYX", "YXZ")


class Vector(Numbers):
    methods = Methods()

    def member(self, name: str, run: Interpreter) -> Location | None:
        names = list("xyzw"[: self.count])
        if name.removesuffix("()") not in names:
            return super().member(name, run)
        place = self.place(names.index(name[0]))
        return place if name in names else Constant(Builtin(lambda call: place.load()))


class Quaternion(Vector):
    methods = Methods()


def set_vector(this: Vector, call: Call) -> Vector:
    cells = flattened(call)
    if len(cells.values) == 1:
        return this.set([*cells.values] * this.count, [*cells.wheres] * this.count)
    kept = this.block.slots[len(cells.values) :]
    return this.set([*cells.values[: this.count], *kept], [*cells.wheres[: this.count], *[None] * len(kept)])


def _get(this: Vector, call: Call) -> Any:
    is_component = len(call.arguments) == 1 and isinstance(call.value(0), int)
    return this.place(call.value(0)).load() if is_component else this.copy_out(call)


def rotation_of(quaternion: Floats) -> Matrix3:
    """The rotation matrix. It also scales by the square of the quaternion's length, as JOML's does."""
    vector, w = quaternion[:3], quaternion[3]
    cross_with_vector = np.cross(np.eye(3), vector)
    matrix: Matrix3 = (w * w - vector @ vector) * np.eye(3) + 2 * np.outer(vector, vector) + 2 * w * cross_with_vector
    return matrix


def _turn(radians: float, axis: ArrayLike) -> Floats:
    return quaternions.about_axis(linalg.unit(axis), radians)


def _rotated(vector: Floats, quaternion: Floats) -> Floats:
    return np.array([*(rotation_of(quaternion / np.linalg.norm(quaternion)) @ vector[:3]), *vector[3:]])


def _multiplied(vector: Floats, factors: Floats) -> Any:
    is_matrix = len(factors) == len(vector) ** 2
    return vector @ factors.reshape(len(vector), -1) if is_matrix else vector * factors


def transformed(vector: Floats, columns: Floats, w: float) -> Any:
    return np.append(vector, w) @ columns.reshape(4, 4)


def projected(vector: Floats, columns: Floats) -> Any:
    clip = transformed(vector, columns, 1)
    return clip[:3] / clip[3]


def _normalised(vector: Floats, length: Floats) -> Any:
    return vector / np.linalg.norm(vector) * (length if len(length) else 1)


_ALIKE = {
    "set": set_vector,
    "get": _get,
    "normalize": computing(_normalised, 0),
    "dot": measuring(np.dot),
    "lengthSquared": measuring(lambda own, _: own @ own),
}
Vector.methods.update(
    _ALIKE,
    zero=lambda this, call: this.set([0] * this.count),
    add=computing(np.add, 1),
    sub=computing(np.subtract, 1),
    mul=computing(_multiplied, 1),
    div=computing(np.divide, 1),
    min=computing(np.minimum, 1),
    max=computing(np.maximum, 1),
    cross=computing(np.cross, 1),
    negate=computing(lambda own, _: -own, 0),
    absolute=computing(lambda own, _: abs(own), 0),
    lerp=computing(lambda own, other: own + (other[:-1] - own) * other[-1], 2),
    fma=computing(lambda own, other: own + other[: -len(own)] * other[-len(own) :], 2),
    rotate=computing(_rotated, 1),
    rotateAxis=computing(lambda own, other: _rotated(own, _turn(other[0], other[1:])), 1),
    mulPosition=computing(lambda own, columns: transformed(own, columns, 1)[:3], 1),
    mulDirection=computing(lambda own, columns: transformed(own, columns, 0)[:3], 1),
    mulProject=computing(projected, 1),
    length=measuring(lambda own, _: np.linalg.norm(own)),
    distance=measuring(lambda own, other: np.linalg.norm(own - other)),
    distanceSquared=measuring(lambda own, other: (own - other) @ (own - other)),
)


def _transform(this: Quaternion, call: Call) -> Any:
    quaternion, vector = numbers_or_unknown(this.block.slots), numbers_or_unknown(call.value(0).block.slots)
    if isinstance(quaternion, Unknown) or isinstance(vector, Unknown):
        return call.arguments[-1].set(quaternion if isinstance(quaternion, Unknown) else vector)
    return call.arguments[-1].set(_rotated(vector, quaternion))


def _euler_turn(order: str, angles: Floats) -> Floats:
    return reduce(
        quaternions.product, [_turn(angle, AXES[letter]) for letter, angle in zip(order, angles, strict=True)]
    )


def _add_turn(suffix: str, turn: Callable[[Floats], Floats]) -> None:
    """Adds a quaternion's three methods for one kind of turn."""
    Quaternion.methods[f"rotation{suffix}"] = computing(lambda _, numbers: turn(numbers), 1)
    Quaternion.methods[f"rotate{suffix}"] = computing(lambda own, numbers: quaternions.product(own, turn(numbers)), 1)
    Quaternion.methods[f"rotateLocal{suffix}"] = computing(
        lambda own, numbers: quaternions.product(turn(numbers), own), 1
    )


def _rotated_about(order: str, vector: Floats, angles: Floats) -> Floats:
    return _rotated(vector, _euler_turn(order, angles))


Quaternion.methods.update(
    _ALIKE,
    identity=lambda this, call: this.set([0, 0, 0, 1]),
    mul=computing(quaternions.product, 1),
    premul=computing(lambda own, other: quaternions.product(other, own), 1),
    conjugate=computing(lambda own, _: own * (-1, -1, -1, 1), 0),
    invert=computing(lambda own, _: own * (-1, -1, -1, 1) / (own @ own), 0),
    fromAxisAngleRad=computing(lambda _, numbers: _turn(numbers[3], numbers[:3]), 1),
    fromAxisAngleDeg=computing(lambda _, numbers: _turn(np.radians(numbers[3]), numbers[:3]), 1),
    transform=_transform,
)
_add_turn("Axis", lambda numbers: _turn(numbers[0], numbers[1:]))
for _order in (*AXES, *EULER_ORDERS):
    _add_turn(_order, partial(_euler_turn, _order))
Vector.methods.update({f"rotate{letter}": computing(partial(_rotated_about, letter), 1) for letter in AXES})
