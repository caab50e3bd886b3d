"""Matrix4 and Box3."""

from typing import Any, Self

import numpy as np

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Floats, Matrix4, Points3
from frustumlab.geometry.linalg import AXES
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.libraries.javascript import linear_algebra as algebra
from frustumlab.programs.source.libraries.javascript.arrays import JsArray, array_of
from frustumlab.programs.source.libraries.javascript.objects import LibraryObject, values_of
from frustumlab.programs.source.libraries.javascript.primitives import NotKnownError, known, to_integer
from frustumlab.programs.source.libraries.three.vectors import Vector3, matrix_of, number, numbers_of
from frustumlab.programs.source.matrix_tracking import log_written, matrix_cells
from frustumlab.programs.source.values import Call

TOP_FIRST = ("left", "right", "top", "bottom", "near", "far")


def facing(eye: Floats, target: Floats, up: Floats) -> Matrix4:
    """The rotation whose z axis points from the target to the eye. Where that is along up, it is nudged aside."""
    back = linalg.unit_or_zero(eye - target) if (eye != target).any() else np.array([0.0, 0, 1])
    if not linalg.cross(up, back).any():
        back[0 if abs(up[2]) == 1 else 2] += 0.0001
        back = linalg.unit_or_zero(back)
    right = linalg.unit_or_zero(linalg.cross(up, back))
    rotation = np.eye(4)
    rotation[:3, :3] = np.column_stack([right, linalg.cross(back, right), back])
    return rotation


def decomposed(matrix: Matrix4) -> tuple[Floats, Floats, Floats]:
    """Position, quaternion and scale."""
    scale = algebra.scale_of(matrix)
    if np.linalg.det(matrix) < 0:
        scale[0] *= -1
    return matrix[:3, 3], quaternions.from_matrix(matrix[:3, :3] / scale), scale


def point_in(call: Call) -> Floats:
    """The point that a call gives as a vector, or as three numbers."""
    if isinstance(call.value(0), int | float):
        return np.array([number(call, index) for index in range(3)], float)
    return numbers_of(call.value(0))


class Matrix(LibraryObject):
    def __init__(self, call: Call | None = None) -> None:
        super().__init__({"elements": JsArray(np.eye(4).ravel().tolist())})
        self.changed_at: Where | None = None
        if call and call.arguments:
            self.js_set(call)

    def numbers(self) -> Matrix4:
        return matrix_of(self)

    def assign(self, matrix: Matrix4 | Unknown, where: Where) -> Self:
        if isinstance(matrix, Unknown):
            algebra.write_unknown(self.get("elements"), matrix, 16)
        else:
            algebra.write(self.get("elements"), matrix)
        self.changed_at = where
        return self

    def invoke(self, name: str, call: Call) -> Any:
        try:
            return super().invoke(name, call)
        except NotKnownError as error:
            if name in ("decompose", "determinant"):
                raise
            return self.assign(error.unknown, call.where)

    def forget(self, unknown: Unknown) -> None:
        self.assign(unknown, unknown.where)

    def js_set(self, call: Call) -> Self:
        """It takes the numbers row by row."""
        order = [row * 4 + column for column in range(4) for row in range(4)]
        self.put("elements", array_of([(call.value(index), call.where_of(index)) for index in order], call))
        self.changed_at = call.where
        if cells := matrix_cells(self):
            log_written(cells, call.where, call.run, call.name)
        return self

    def js_fromArray(self, call: Call) -> Self:
        numbers = known(call.value(0)).js_slice(call.with_arguments(to_integer(call.value(1))))
        return self.assign(algebra.matrix_operand(call, 0, numbers), call.where)

    def js_toArray(self, call: Call) -> Any:
        array = call.value(0) or JsArray()
        for index, value in enumerate(values_of(self.get("elements"), call.run), to_integer(call.value(1))):
            call.run.element(array, index, call.where).store(value, call.where)
        return array

    def js_identity(self, call: Call) -> Self:
        return self.assign(np.eye(4), call.where)

    def js_copy(self, call: Call) -> Self:
        return self.assign(matrix_of(call.value(0)), call.where)

    def js_clone(self, call: Call) -> Any:
        return Matrix().invoke("copy", call.with_arguments(self))

    def js_multiplyMatrices(self, call: Call) -> Self:
        wheres = (call.where_of(0), call.where_of(1)) if call.wheres else None
        return self.assign(makers.product(call, matrix_of(call.value(0)), matrix_of(call.value(1)), wheres), call.where)

    def js_multiply(self, call: Call) -> Self:
        return self.js_multiplyMatrices(call.with_arguments(self, call.value(0)))

    def js_premultiply(self, call: Call) -> Self:
        return self.js_multiplyMatrices(call.with_arguments(call.value(0), self))

    def js_transpose(self, call: Call) -> Self:
        return self.assign(self.numbers().T, call.where)

    def js_invert(self, call: Call) -> Self:
        inverse = algebra.inverse_of(self.numbers(), call)
        return self.assign(np.zeros((4, 4)) if inverse is None else inverse, call.where)

    def js_determinant(self, call: Call) -> float:
        return float(np.linalg.det(self.numbers()))

    def js_makeTranslation(self, call: Call) -> Self:
        return self.assign(makers.translation(call, Argument(point_in(call).tolist(), call.where)), call.where)

    def js_makeScale(self, call: Call) -> Self:
        return self.assign(makers.scaling(call, Argument(point_in(call).tolist(), call.where)), call.where)

    def js_makeRotationX(self, call: Call) -> Self:
        return self._make_rotation(AXES["X"], 0, call)

    def js_makeRotationY(self, call: Call) -> Self:
        return self._make_rotation(AXES["Y"], 0, call)

    def js_makeRotationZ(self, call: Call) -> Self:
        return self._make_rotation(AXES["Z"], 0, call)

    def js_makeRotationAxis(self, call: Call) -> Self:
        return self._make_rotation(numbers_of(call.value(0)).tolist(), 1, call)

    def js_makeRotationFromQuaternion(self, call: Call) -> Self:
        return self.assign(algebra.composed(numbers_of(call.value(0), "xyzw")), call.where)

    def js_makeRotationFromEuler(self, call: Call) -> Self:
        return self.assign(algebra.composed(known(call.value(0)).quaternion()), call.where)

    def js_makePerspective(self, call: Call) -> Self:
        return self.assign(makers.frustum(call, algebra.sides_of(call, 0, TOP_FIRST)), call.where)

    def js_makeOrthographic(self, call: Call) -> Self:
        return self.assign(makers.orthographic(call, algebra.sides_of(call, 0, TOP_FIRST)), call.where)

    def js_lookAt(self, call: Call) -> Self:
        """It sets only the rotation, and is no view matrix."""
        matrix = self.numbers()
        matrix[:3, :3] = facing(*(numbers_of(call.value(index)) for index in range(3)))[:3, :3]
        return self.assign(matrix, call.where)

    def js_setPosition(self, call: Call) -> Self:
        matrix = self.numbers()
        matrix[:3, 3] = point_in(call)
        return self.assign(matrix, call.where)

    def js_scale(self, call: Call) -> Self:
        return self.assign(self.numbers() @ linalg.scaling(*numbers_of(call.value(0))), call.where)

    def js_compose(self, call: Call) -> Self:
        position, scale = numbers_of(call.value(0)), numbers_of(call.value(2))
        return self.assign(algebra.composed(numbers_of(call.value(1), "xyzw"), position, scale), call.where)

    def js_decompose(self, call: Call) -> Self:
        for index, numbers in enumerate(decomposed(self.numbers())):
            call.value(index).assign(numbers, call)
        return self

    def _make_rotation(self, axis: Any, angle_index: int, call: Call) -> Self:
        angle = algebra.number_argument(call, angle_index)
        return self.assign(makers.rotation(call, angle, Argument(axis, call.where)), call.where)


class Box(LibraryObject):
    def __init__(self, call: Call | None = None) -> None:
        super().__init__({"min": Vector3.of([np.inf] * 3), "max": Vector3.of([-np.inf] * 3)})
        if call and call.arguments:
            self.put("min", call.value(0))
            self.put("max", call.value(1))

    def enclose(self, points: Points3 | Unknown, call: Call) -> Self:
        if isinstance(points, Unknown):
            self.get("min").forget(points)
            self.get("max").forget(points)
        elif len(points):
            self.get("min").assign(points.min(axis=0), call)
            self.get("max").assign(points.max(axis=0), call)
        return self

    def js_setFromObject(self, call: Call) -> Self:
        try:
            return self.enclose(known(call.value(0)).box_corners(call.run), call)
        except NotKnownError as error:
            return self.enclose(error.unknown, call)

    def js_getSize(self, call: Call) -> Any:
        return call.value(0).invoke("subVectors", call.with_arguments(self.get("max"), self.get("min")))

    def js_getCenter(self, call: Call) -> Any:
        return call.value(0).invoke("lerpVectors", call.with_arguments(self.get("min"), self.get("max"), 0.5))
