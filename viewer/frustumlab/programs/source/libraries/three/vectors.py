"""Vectors, quaternions, Euler angles and colours."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
from PIL import ImageColor

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Floats, Matrix4
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript import linear_algebra as algebra
from frustumlab.programs.source.libraries.javascript.arrays import JsArray
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject
from frustumlab.programs.source.libraries.javascript.primitives import NotKnownError, known, to_integer, to_number
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.values import Accessor, Call, Cells, Location

_QUESTIONS = ("length", "lengthSq", "dot", "distanceTo", "distanceToSquared", "angleTo", "equals", "getHex")


def numbers_of(value: Any, names: str = "xyz") -> Floats:
    """The components of a vector, or of any object that has them."""
    if isinstance(value, Components) and value.names.startswith(names):
        return value.numbers()[: len(names)]
    if not isinstance(known(value), JsObject):
        return np.full(len(names), np.nan)
    return np.array([to_number(value.get(name)) for name in names], float)


def matrix_of(value: Any) -> Matrix4:
    return algebra.matrix_in(known(value).get("elements"))


def number(call: Call, index: int, default: float | None = None) -> float:
    return to_number(default if call.value(index) is None else call.value(index))


class Components(LibraryObject):
    """A few named numbers. A method that needs an unknown value makes all of them unknown."""

    names: ClassVar[str] = "xyz"
    first_values: ClassVar[tuple[float, ...]] = (0, 0, 0)

    def __init__(self, call: Call | None = None) -> None:
        super().__init__()
        given = [call.value(index) if call else None for index in range(len(self.names))]
        self.values = [first if value is None else value for value, first in zip(given, self.first_values, strict=True)]
        self.changed_at: Where | None = None
        self.on_change: Callable[[], None] | None = None

    @classmethod
    def of(cls, numbers: Any) -> Self:
        made = cls()
        made.values = np.asarray(numbers, float).tolist()
        return made

    def numbers(self) -> Floats:
        return np.array([to_number(value) for value in self.values], float)

    def assign(self, numbers: Any, call: Call) -> Self:
        return self.assign_values(np.asarray(numbers, float).tolist(), call.where)

    def assign_values(self, values: list[Any], where: Where) -> Self:
        self.values = values
        self.changed_at = where
        if self.on_change:
            self.on_change()
        return self

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if len(name) == 1 and name in self.names:
            index = self.names.index(name)
            return Accessor(lambda: self.values[index], partial(self._store, index))
        return super().library_member(name, run)

    def invoke(self, name: str, call: Call) -> Any:
        try:
            return super().invoke(name, call)
        except NotKnownError as error:
            if name in _QUESTIONS:
                return error.unknown
            self.forget(error.unknown)
            return self

    def forget(self, unknown: Unknown) -> None:
        self.assign_values([unknown] * len(self.names), unknown.where)

    def cells(self, most: int) -> Cells:
        return Cells(self.values[:most])

    def elements(self, run: Interpreter) -> list[Location]:
        return [variable(value) for value in self.values]

    def other(self, call: Call, index: int = 0) -> Floats:
        return numbers_of(call.value(index), self.names)

    def js_set(self, call: Call) -> Self:
        values = [call.value(index) for index in range(len(self.names))]
        if isinstance(self, Vector3) and values[2] is None:
            values[2] = self.values[2]
        return self.assign_values(values, call.where)

    def js_copy(self, call: Call) -> Self:
        return self.assign(self.other(call), call)

    def js_clone(self, call: Call) -> Self:
        return type(self)().assign_values(list(self.values), call.where)

    def js_fromArray(self, call: Call) -> Self:
        first = to_integer(call.value(1))
        values = [call.run.element(call.value(0), first + at, call.where).load() for at in range(len(self.names))]
        return self.assign_values(values, call.where)

    def js_toArray(self, call: Call) -> Any:
        array = call.value(0) or JsArray()
        for index, value in enumerate(self.values, to_integer(call.value(1))):
            call.run.element(array, index, call.where).store(value, call.where)
        return array

    def js_equals(self, call: Call) -> bool:
        return bool((self.numbers() == self.other(call)).all())

    def js_dot(self, call: Call) -> float:
        return float(self.numbers() @ self.other(call))

    def js_length(self, call: Call) -> float:
        return float(np.linalg.norm(self.numbers()))

    def js_normalize(self, call: Call) -> Self:
        return self.assign(linalg.unit_or_zero(self.numbers()), call)

    def _store(self, index: int, value: Any, where: Where) -> None:
        self.assign_values([*self.values[:index], value, *self.values[index + 1 :]], where)


class Vector(Components):
    def js_setX(self, call: Call) -> Self:
        self._store(0, call.value(0), call.where)
        return self

    def js_setY(self, call: Call) -> Self:
        self._store(1, call.value(0), call.where)
        return self

    def js_setZ(self, call: Call) -> Self:
        self._store(2, call.value(0), call.where)
        return self

    def js_setScalar(self, call: Call) -> Self:
        return self.assign_values([call.value(0)] * len(self.names), call.where)

    def js_add(self, call: Call) -> Self:
        return self.assign(self.numbers() + self.other(call), call)

    def js_sub(self, call: Call) -> Self:
        return self.assign(self.numbers() - self.other(call), call)

    def js_multiply(self, call: Call) -> Self:
        return self.assign(self.numbers() * self.other(call), call)

    def js_addVectors(self, call: Call) -> Self:
        return self.assign(self.other(call) + self.other(call, 1), call)

    def js_subVectors(self, call: Call) -> Self:
        return self.assign(self.other(call) - self.other(call, 1), call)

    def js_addScaledVector(self, call: Call) -> Self:
        return self.assign(self.numbers() + self.other(call) * number(call, 1), call)

    def js_addScalar(self, call: Call) -> Self:
        return self.assign(self.numbers() + number(call, 0), call)

    def js_multiplyScalar(self, call: Call) -> Self:
        return self.assign(self.numbers() * number(call, 0), call)

    def js_divideScalar(self, call: Call) -> Self:
        return self.assign(self.numbers() / number(call, 0), call)

    def js_negate(self, call: Call) -> Self:
        return self.assign(-self.numbers(), call)

    def js_setLength(self, call: Call) -> Self:
        return self.assign(linalg.unit_or_zero(self.numbers()) * number(call, 0), call)

    def js_lerp(self, call: Call) -> Self:
        return self.assign(self.numbers() + (self.other(call) - self.numbers()) * number(call, 1), call)

    def js_lerpVectors(self, call: Call) -> Self:
        return self.assign(self.other(call) + (self.other(call, 1) - self.other(call)) * number(call, 2), call)

    def js_lengthSq(self, call: Call) -> float:
        return self.js_length(call) ** 2

    def js_distanceTo(self, call: Call) -> float:
        return float(np.linalg.norm(self.numbers() - self.other(call)))

    def js_distanceToSquared(self, call: Call) -> float:
        return self.js_distanceTo(call) ** 2

    def js_angleTo(self, call: Call) -> float:
        cosine = linalg.unit_or_zero(self.numbers()) @ linalg.unit_or_zero(self.other(call))
        return float(np.arccos(np.clip(cosine, -1, 1)))

    def js_fromBufferAttribute(self, call: Call) -> Self:
        first = number(call, 1) * to_number(known(call.value(0)).get("itemSize"))
        return self.js_fromArray(call.with_arguments(call.value(0).get("array"), first))


class Vector2(Vector):
    names = "xy"
    first_values = (0, 0)

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        return super().library_member({"width": "x", "height": "y"}.get(name, name), run)


class Vector4(Vector):
    names = "xyzw"
    first_values = (0, 0, 0, 1)

    def js_applyMatrix4(self, call: Call) -> Self:
        return self.assign(matrix_of(call.value(0)) @ self.numbers(), call)


class Vector3(Vector):
    def js_cross(self, call: Call) -> Self:
        return self.assign(linalg.cross(self.numbers(), self.other(call)), call)

    def js_crossVectors(self, call: Call) -> Self:
        return self.assign(linalg.cross(self.other(call), self.other(call, 1)), call)

    def js_applyMatrix4(self, call: Call) -> Self:
        return self.assign(algebra.transformed_point(matrix_of(call.value(0)), self.numbers()), call)

    def js_applyQuaternion(self, call: Call) -> Self:
        return self._turned(numbers_of(call.value(0), "xyzw"), call)

    def js_applyAxisAngle(self, call: Call) -> Self:
        return self._turned(quaternions.about_axis(self.other(call), number(call, 1)), call)

    def js_applyEuler(self, call: Call) -> Self:
        return self._turned(known(call.value(0)).quaternion(), call)

    def js_setFromMatrixPosition(self, call: Call) -> Self:
        return self.assign(matrix_of(call.value(0))[:3, 3], call)

    def js_setFromMatrixColumn(self, call: Call) -> Self:
        return self.assign(matrix_of(call.value(0))[:3, to_integer(call.value(1))], call)

    def js_setFromSphericalCoords(self, call: Call) -> Self:
        radius, polar, azimuth = (number(call, index) for index in range(3))
        direction = np.sin(polar) * np.sin(azimuth), np.cos(polar), np.sin(polar) * np.cos(azimuth)
        return self.assign(radius * np.array(direction), call)

    def js_setFromSpherical(self, call: Call) -> Self:
        coordinates = [known(call.value(0)).get(name) for name in ("radius", "phi", "theta")]
        return self.js_setFromSphericalCoords(call.with_arguments(*coordinates))

    def js_project(self, call: Call) -> Self:
        return self.assign(algebra.transformed_point(known(call.value(0)).world_to_clip(), self.numbers()), call)

    def js_unproject(self, call: Call) -> Self:
        clip_to_world = linalg.inverse(known(call.value(0)).world_to_clip())
        return self.assign(algebra.transformed_point(clip_to_world, self.numbers()), call)

    def _turned(self, quaternion: Floats, call: Call) -> Self:
        return self.assign(algebra.composed(quaternion)[:3, :3] @ self.numbers(), call)


class Quaternion(Components):
    names = "xyzw"
    first_values = (0, 0, 0, 1)

    def js_identity(self, call: Call) -> Self:
        return self.assign(self.first_values, call)

    def js_invert(self, call: Call) -> Self:
        return self.assign(self.numbers() * [-1, -1, -1, 1], call)

    def js_setFromAxisAngle(self, call: Call) -> Self:
        return self.assign(quaternions.about_axis(numbers_of(call.value(0)), number(call, 1)), call)

    def js_setFromEuler(self, call: Call) -> Self:
        return self.assign(known(call.value(0)).quaternion(), call)

    def js_setFromRotationMatrix(self, call: Call) -> Self:
        return self.assign(quaternions.from_matrix(matrix_of(call.value(0))), call)

    def js_setFromUnitVectors(self, call: Call) -> Self:
        return self.assign(quaternions.between(numbers_of(call.value(0)), numbers_of(call.value(1))), call)

    def js_multiply(self, call: Call) -> Self:
        return self.assign(quaternions.product(self.numbers(), self.other(call)), call)

    def js_premultiply(self, call: Call) -> Self:
        return self.assign(quaternions.product(self.other(call), self.numbers()), call)

    def js_multiplyQuaternions(self, call: Call) -> Self:
        return self.assign(quaternions.product(self.other(call), self.other(call, 1)), call)

    def js_slerp(self, call: Call) -> Self:
        return self.assign(quaternions.slerp(self.numbers(), self.other(call), number(call, 1)), call)


class Euler(Components):
    def __init__(self, call: Call | None = None) -> None:
        super().__init__(call)
        self.order = call.value(3, default="XYZ") if call else "XYZ"

    def quaternion(self) -> Floats:
        return quaternions.from_euler_angles(self.numbers(), known(self.order))

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        def reorder(order: Any, where: Where) -> None:
            self.order = order
            self.assign_values(self.values, where)

        return Accessor(lambda: self.order, reorder) if name == "order" else super().library_member(name, run)

    def js_set(self, call: Call) -> Self:
        self.order = call.value(3, default=self.order)
        return super().js_set(call)

    def js_copy(self, call: Call) -> Self:
        self.order = known(call.value(0)).order
        return super().js_copy(call)

    def js_clone(self, call: Call) -> Self:
        return type(self)().js_copy(call.with_arguments(self))

    def js_setFromQuaternion(self, call: Call) -> Self:
        self.order = call.value(1, default=self.order)
        return self.assign(
            quaternions.euler_angles(algebra.composed(numbers_of(call.value(0), "xyzw")), self.order), call
        )


class Color(Components):
    """Kept as it is shown, in sRGB. A method that is not followed makes it unknown, which is harmless."""

    names = "rgb"
    first_values = (1, 1, 1)

    def __init__(self, call: Call | None = None) -> None:
        super().__init__()
        if call and call.arguments:
            self.invoke("set", call)

    def fractions(self) -> tuple[float, ...] | None:
        """Red, green and blue, from 0 to 1; None if they are not known."""
        if not all(isinstance(value, int | float) and value == value for value in self.values):
            return None
        return tuple(min(max(value, 0.0), 1.0) for value in self.values)

    def js_set(self, call: Call) -> Self:
        value = call.value(0)
        if len(call.arguments) == 3:
            return super().js_set(call)
        if isinstance(value, Color):
            return self.assign_values(list(value.values), call.where)
        if isinstance(value, int | float):
            return self.assign([(to_integer(value) >> shift & 255) / 255 for shift in (16, 8, 0)], call)
        try:
            return self.assign(np.array(ImageColor.getrgb(value if isinstance(value, str) else "")[:3]) / 255, call)
        except ValueError:
            return self._changed_somehow(call)

    def js_getHex(self, call: Call) -> int:
        red, green, blue = (round(value * 255) for value in self.numbers())
        return int(red << 16 | green << 8 | blue)

    def _changed_somehow(self, call: Call) -> Self:
        self.forget(Unknown("a colour", call.where))
        return self

    js_setHex = js_setRGB = js_setStyle = js_set
    js_setHSL = js_offsetHSL = js_lerp = js_lerpColors = js_multiplyScalar = js_multiply = _changed_somehow
    js_convertSRGBToLinear = js_convertLinearToSRGB = js_getHexString = js_getStyle = _changed_somehow
