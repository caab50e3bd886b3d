"""QMatrix4x4, QQuaternion, and Qt's vectors and rectangles. A matrix's methods multiply it from the right, in place."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Floats, Matrix4
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glm.types import (
    GlmType,
    MatrixType,
    UnknownOperandError,
    VectorType,
    as_numbers,
    as_operand,
    is_glm,
)
from frustumlab.programs.source.memory import FLOAT32, INT32, Braces, Place, Scalar
from frustumlab.programs.source.pointers import Pointer
from frustumlab.programs.source.values import Builtin, Call, Constant, Location, Value

Maker = Callable[[Call], Matrix4 | Unknown]
Method = Callable[[Call], Any]


def _vector(call: Call, first: int, last_default: float) -> Argument:
    """One vector, or its numbers one by one."""
    numbers = call.arguments[first:]
    if len(numbers) == 1:
        if isinstance(numbers[0], Braces):
            return Argument(numbers[0].values, call.where_of(first))
        is_number = isinstance(numbers[0], int | float)
        return Argument(numbers * 3, call.where_of(first)) if is_number else call.argument(first)
    where = replace(call.where_of(first), end=call.where_of(len(call.arguments) - 1).end)
    return Argument([*numbers, last_default][:3], where)


def _look_at(call: Call) -> Matrix4 | Unknown:
    values = [each.values if isinstance(each, Braces) else each for each in call.arguments]
    eye, target, up = map(Argument, values, call.wheres)
    return makers.look_at(call, eye, target, up)


def _sides(call: Call) -> dict[str, Argument]:
    """Six numbers, or a rectangle whose y runs down."""
    if len(call.arguments) == 1:
        x, y, width, height = as_numbers(call.value(0)).tolist()
        call = call.with_arguments(x, x + width, y + height, y, -1.0, 1.0)
    return makers.side_arguments(call)


def _perspective(call: Call) -> Matrix4 | Unknown:
    fov_y, aspect, near, far = (call.argument(index) for index in range(4))
    return makers.perspective(call, fov_y, aspect, near, far, is_in_degrees=True)


def _rotation(call: Call) -> Matrix4 | Unknown:
    """By degrees about an axis, or by a quaternion."""
    if len(call.arguments) > 1:
        return makers.rotation(call, call.argument(0), _vector(call, 1, 0.0), is_in_degrees=True)
    turn, matrix = makers.numbers_of(call.value(0), 4), np.eye(4)
    if isinstance(turn, Unknown):
        call.run.assume(f"This rotation is left out, as {turn.what} is not known.", call.where_of(0), "model")
        return matrix
    matrix[:3, :3] = quaternions.to_matrix(np.array(turn))
    return makers.log_matrix(call, matrix, "model")


MAKERS: dict[str, Maker] = {
    "perspective": _perspective,
    "frustum": lambda call: makers.frustum(call, _sides(call)),
    "ortho": lambda call: makers.orthographic(call, _sides(call)),
    "lookAt": _look_at,
    "translate": lambda call: makers.translation(call, _vector(call, 0, 0.0)),
    "scale": lambda call: makers.scaling(call, _vector(call, 0, 1.0)),
    "rotate": _rotation,
}


class _QtType(GlmType):
    def methods(self, place: Place) -> dict[str, Method]:
        raise NotImplementedError

    def functions(self) -> dict[str, Callable[..., Any]]:
        """The static ones, of numbers and arrays."""
        return {}

    def member(self, name: str, run: Interpreter) -> Location | None:
        function = self.functions().get(name)
        return _builtin(lambda call: function(*map(as_numbers, call.arguments))) if function else None

    def member_of(self, place: Place, name: str, run: Interpreter) -> Location | None:
        method = self.methods(place).get(name)
        return _builtin(method) if method else self.member(name, run)

    def operate_on(self, operator: str, call: Call) -> Any:
        kinds = tuple(operand.type.name if is_glm(operand) else "" for operand in call.arguments)
        if operator == "*" and kinds in _PRODUCTS:
            return _unless_unknown(lambda call: _PRODUCTS[kinds](*map(as_numbers, call.arguments)), call)
        result = super().operate_on(operator, call)
        return _as_qt(as_numbers(result)) if is_glm(result) and not isinstance(result.type, _QtType) else result


class _Matrix(_QtType, MatrixType):
    def set_up(self, place: Place, call: Call) -> None:
        MatrixType.set_up(self, place, call if call.arguments else call.with_arguments(1.0))
        if call.arguments and not is_glm(call.value(0)):  # numbers are given row by row
            cells = place.cells(16)
            order = np.arange(self.slot_count).reshape(self.size, -1).T.ravel().tolist()
            place.fill([cells.values[index] for index in order], [cells.wheres[index] for index in order])

    def methods(self, place: Place) -> dict[str, Method]:
        def cell(row: int, column: int) -> Place:
            return Place(place.block, place.offset + self.size * column + row, FLOAT32)

        def set_line(is_row: bool, call: Call) -> None:
            for index in range(4):
                number = call.run.element(call.value(1), index, call.where).load()
                (cell(call.value(0), index) if is_row else cell(index, call.value(0))).store(number, call.where_of(1))

        return {
            **{word: partial(_multiply, place, maker) for word, maker in MAKERS.items()},
            **dict.fromkeys(("data", "constData"), lambda call: Pointer(place.block, place.offset, FLOAT32)),
            "setToIdentity": lambda call: self.set_up(place, call),
            "fill": lambda call: place.fill([FLOAT32.convert(call.value(0))] * self.slot_count),
            "transposed": lambda call: _new_matrix(as_operand(place, 0, call).T, call),
            "inverted": lambda call: _new_matrix(_inverse(as_numbers(place)), call),
            "normalMatrix": lambda call: _as_qt(_inverse(as_numbers(place))[:3, :3].T),
            "operator()": lambda call: cell(*call.arguments),
            "row": lambda call: _as_qt(as_numbers(place)[call.value(0)]),
            "column": lambda call: _as_qt(as_numbers(place)[:, call.value(0)]),
            "setRow": partial(set_line, True),
            "setColumn": partial(set_line, False),
            "map": lambda call: _mapped(as_numbers(place), as_numbers(call.value(0))),
            "mapVector": lambda call: _as_qt(as_numbers(place)[:3, :3] @ as_numbers(call.value(0))),
        }


class _Vector(_QtType, VectorType):
    def set_up(self, place: Place, call: Call) -> None:
        """What a shorter vector does not give is zero."""
        if not call.arguments or (len(call.arguments) == 1 and is_glm(call.value(0))):
            call = call.with_arguments(*call.arguments, *[0.0] * self.slot_count)
        VectorType.set_up(self, place, call)

    def functions(self) -> dict[str, Callable[..., Any]]:
        return {
            "crossProduct": lambda left, right: _as_qt(linalg.cross(left, right)),
            "dotProduct": lambda left, right: float(left @ right),
            "normal": lambda *points: _as_qt(linalg.unit_or_zero(linalg.cross(*_edges(points)))),
        }

    def methods(self, place: Place) -> dict[str, Method]:
        return _component_methods(self, place, "xyzw"[: self.slot_count]) | {
            "toVector3D": lambda call: VECTORS[3].call(call.with_arguments(place)),
            "toVector4D": lambda call: VECTORS[4].call(call.with_arguments(place)),
            "distanceToPoint": lambda call: linalg.length(as_numbers(place) - as_numbers(call.value(0))),
        }


class _Quaternion(_QtType):
    """It is held as x, y, z and the scalar, and made from the scalar first."""

    def __init__(self) -> None:
        super().__init__("QQuaternion")
        self.number_type = FLOAT32
        for name in "xyzw":
            self.add_field(name, FLOAT32)

    def set_up(self, place: Place, call: Call) -> None:
        scalar, *vector = call.arguments or [1.0, 0.0, 0.0, 0.0]
        numbers = call.with_arguments(*vector, scalar)
        place.fill(VECTORS[4].call(numbers).slots)

    def functions(self) -> dict[str, Callable[..., Any]]:
        def from_axis_and_angle(*given: Floats) -> Place:
            *axis, degrees = np.hstack(given)
            return self.of(
                linalg.unit_or_zero(quaternions.about_axis(linalg.unit_or_zero(np.array(axis)), math.radians(degrees)))
            )

        def from_euler_angles(*given: Floats) -> Place:
            pitch, yaw, roll = np.radians(np.hstack(given))
            return self.of(quaternions.from_yaw_pitch_roll(yaw, pitch, roll))

        return {"fromAxisAndAngle": from_axis_and_angle, "fromEulerAngles": from_euler_angles}

    def methods(self, place: Place) -> dict[str, Method]:
        def conjugated(call: Call) -> Floats:
            return as_numbers(place) * (-1, -1, -1, 1)

        return _component_methods(self, place, ("x", "y", "z", "scalar")) | {
            **dict.fromkeys(("conjugate", "conjugated"), lambda call: self.of(conjugated(call))),
            "inverted": lambda call: self.of(conjugated(call) / linalg.length(as_numbers(place)) ** 2),
            "vector": lambda call: _as_qt(as_numbers(place)[:3]),
            "rotatedVector": lambda call: _rotated(as_numbers(place), as_numbers(call.value(0))),
            "toRotationMatrix": lambda call: _as_qt(quaternions.to_matrix(as_numbers(place))),
        }


class _Rectangle(_QtType):
    """A rectangle; or a size, which has no x and y."""

    def __init__(self, name: str, number_type: Scalar) -> None:
        super().__init__(name)
        self.number_type = number_type
        for part in ("width", "height") if name.startswith("QSize") else ("x", "y", "width", "height"):
            self.add_field(part, number_type)

    def set_up(self, place: Place, call: Call) -> None:
        if len(call.arguments) == self.slot_count:
            self._fill(place, call.arguments)
        else:
            place.store(call.value(0) if is_glm(call.value(0)) else Unknown("this rectangle", call.where), call.where)

    def methods(self, place: Place) -> dict[str, Method]:
        return _component_methods(self, place, self.fields)


def _component_methods(kind: _QtType, place: Place, names: Iterable[str]) -> dict[str, Method]:
    def get(part: Place, call: Call) -> Any:
        return part.load()

    def set_to(part: Place, call: Call) -> None:
        part.store(call.value(0), call.where_of(0))

    parts = dict(zip(names, kind.parts_of(place), strict=True))
    return {
        **{name: partial(get, part) for name, part in parts.items()},
        **{f"set{name.title()}": partial(set_to, part) for name, part in parts.items()},
        "length": lambda call: linalg.length(as_numbers(place)),
        "lengthSquared": lambda call: linalg.length(as_numbers(place)) ** 2,
        "normalized": lambda call: kind.of(linalg.unit_or_zero(as_numbers(place))),
        "normalize": lambda call: place.store(kind.of(linalg.unit_or_zero(as_numbers(place))), call.where),
    }


def _builtin(method: Method) -> Location:
    return Constant(Builtin(partial(_unless_unknown, method)))


def _unless_unknown(method: Method, call: Call) -> Any:
    try:
        return method(call)
    except UnknownOperandError as error:
        return error.unknown


def _as_qt(numbers: Floats) -> Place:
    return (MATRICES if numbers.ndim == 2 else VECTORS)[len(numbers)].of(numbers)


def _new_matrix(matrix: Matrix4, call: Call) -> Value:
    call.run.returned_new_matrix = result = _as_qt(matrix)
    return result


def _inverse(matrix: Matrix4) -> Matrix4:
    """The inverse, or the identity if there is none."""
    return linalg.inverse(matrix) if np.linalg.det(matrix) else np.eye(4)


def _edges(points: tuple[Floats, ...]) -> tuple[Floats, ...]:
    """Two vectors as they are, or those from the first of three points."""
    return points if len(points) == 2 else (points[1] - points[0], points[2] - points[0])


def _mapped(matrix: Matrix4, vector: Floats) -> Place:
    """A QVector3D is a point, and is divided by its new w."""
    if len(vector) == 4:
        return _as_qt(matrix @ vector)
    result = matrix @ np.append(vector, 1)
    return _as_qt(result[:3] / result[3])


def _rotated(turn: Floats, vector: Floats) -> Place:
    return _as_qt(quaternions.product(quaternions.product(turn, np.append(vector, 0)), turn * (-1, -1, -1, 1))[:3])


def _multiply(place: Place, maker: Maker, call: Call) -> None:
    factor = maker(call)
    if not isinstance(factor, Unknown) and not linalg.is_finite(factor):
        text = "Qt avoids this call's division by zero, and makes no use of it. The picture is shown as if it did."
        call.run.assume(text, call.where, "flow")
    product = makers.product(call, as_operand(place, len(call.arguments), call), factor)
    place.store(product if isinstance(product, Unknown) else _as_qt(product), call.where)


MATRICES = {size: _Matrix(size, FLOAT32) for size in (3, 4)}
VECTORS = {length: _Vector(length, FLOAT32) for length in (2, 3, 4)}
_QUATERNION = _Quaternion()
_PRODUCTS: dict[tuple[str, ...], Callable[..., Place]] = {
    ("mat4", "vec3"): _mapped,
    ("vec3", "mat4"): lambda vector, matrix: _mapped(matrix.T, vector),
    ("QQuaternion", "vec3"): _rotated,
    ("QQuaternion", "QQuaternion"): lambda left, right: _QUATERNION.of(quaternions.product(left, right)),
}
TYPES: dict[str, GlmType] = {
    **{f"QMatrix{size}x{size}": kind for size, kind in MATRICES.items()},
    **{f"QVector{length}D": kind for length, kind in VECTORS.items()},
    "QQuaternion": _QUATERNION,
    "QSize": _Rectangle("QSize", INT32),
    "QRect": _Rectangle("QRect", INT32),
    "QRectF": _Rectangle("QRectF", FLOAT32),
}
