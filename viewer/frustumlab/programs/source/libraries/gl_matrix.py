"""gl-matrix. Since version 2 each function takes its output first; before, it took it last, or changed its input."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.linalg import AXES
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.libraries.javascript import linear_algebra as algebra
from frustumlab.programs.source.libraries.javascript.arrays import FLOAT32_ELEMENT, JsArray, array_of, items_of
from frustumlab.programs.source.libraries.javascript.linear_algebra import (
    matrix_in,
    matrix_operand,
    number_argument,
    numbers_in,
    vector_argument,
)
from frustumlab.programs.source.libraries.javascript.objects import LibraryObject, NativeFunction, computing
from frustumlab.programs.source.libraries.javascript.primitives import NULL, NotKnownError, is_nullish, known, to_number
from frustumlab.programs.source.libraries.javascript.standard import of_numbers
from frustumlab.programs.source.unused_transforms import note_replaced, note_transformed
from frustumlab.programs.source.values import Call, Irrelevant

# Takes the arguments but for the output, and returns the output's numbers; None if it leaves the output alone.
Formula = Callable[[Call], Any]

_EPSILON = 1e-6
_TRANSFORMS = ("translate", "scale", "rotate", "rotateX", "rotateY", "rotateZ")
_NEW_TRANSFORMS = ("fromTranslation", "fromScaling", "fromRotation", "fromXRotation", "fromYRotation", "fromZRotation")
_ALIASES = {"mul": "multiply", "sub": "subtract", "div": "divide", "len": "length", "dist": "distance"}
_ALIASES |= {"sqrLen": "squaredLength", "sqrDist": "squaredDistance"}
_ALIASES |= {f"{name}NO": name for name in ("perspective", "ortho")}


def gl_matrix() -> LibraryObject:
    """The library's names in versions 2 and 3."""
    common = {"toRadian": of_numbers(math.radians), "toDegree": of_numbers(math.degrees), "EPSILON": _EPSILON}
    common |= {"setMatrixArrayType": Irrelevant("setMatrixArrayType")}
    modules = {f"vec{size}": _module(np.zeros(size), vector_formulas(size), measures(size)) for size in (2, 3, 4)}
    modules["mat3"] = _module(np.eye(3), MATRIX3_FORMULAS, {})
    modules["mat4"] = _module(np.eye(4), MATRIX4_FORMULAS, {"determinant": _determinant})
    modules["quat"] = _module(np.array([0.0, 0, 0, 1]), QUATERNION_FORMULAS, measures(4))
    return LibraryObject({**modules, **common, "glMatrix": LibraryObject(common)})


def gl_matrix_1() -> LibraryObject:
    """Versions 0.9 and 1, whose `create` gives zeros and whose `perspective` takes degrees."""
    makes_new = {name: MATRIX4_FORMULAS[name] for name in ("ortho", "frustum", "lookAt")}
    makes_new["perspective"] = partial(_perspective, is_in_degrees=True)
    counts = {"ortho": 6, "frustum": 6, "lookAt": 3, "perspective": 4, "toMat3": 1, "toInverseMat3": 1}
    counts |= {"identity": 0, "set": 1, "multiply": 2, "translate": 2, "scale": 2, "rotate": 3, "transpose": 1}
    counts |= {"inverse": 1, "rotateX": 2, "rotateY": 2, "rotateZ": 2, "add": 2, "subtract": 2, "cross": 2}
    counts |= {"normalize": 1, "negate": 1}
    makes_new |= {"toMat3": MATRIX3_FORMULAS["fromMat4"], "toInverseMat3": _inverse_of_corner}

    def module(size: int, formulas: dict[str, Formula]) -> LibraryObject:
        formulas = {**formulas, "set": formulas["copy"], "inverse": formulas.get("invert", formulas["copy"])}
        members = {"create": NativeFunction(partial(_create_zeros, size))}
        for name in counts.keys() & formulas.keys():
            new_size = 9 if name.endswith("Mat3") else size
            members[name] = NativeFunction(
                partial(_output_last, formulas[name], counts[name], name in makes_new, new_size)
            )
        return LibraryObject(members)

    vectors = module(3, vector_formulas(3))
    vectors.fields |= LibraryObject({name: computing(each) for name, each in measures(3).items()}).fields
    return LibraryObject(
        {"mat4": module(16, MATRIX4_FORMULAS | makes_new), "mat3": module(9, MATRIX3_FORMULAS), "vec3": vectors}
    )


def _module(first: Any, formulas: dict[str, Formula], questions: dict[str, Formula]) -> LibraryObject:
    def from_values(call: Call) -> JsArray:
        items = [(call.value(index), call.where_of(index)) for index in range(first.size)]
        return array_of(items, call, FLOAT32_ELEMENT)

    def set_values(call: Call) -> Any:
        for index in range(first.size):
            call.run.element(call.value(0), index, call.where).store(call.value(index + 1), call.where_of(index + 1))
        return call.value(0)

    members = {name: NativeFunction(partial(_output_first, formula, first.size)) for name, formula in formulas.items()}
    if first.size == 16:
        for names, note in ((_TRANSFORMS, note_transformed), (_NEW_TRANSFORMS, note_replaced)):
            members |= {name: NativeFunction(partial(_noting, note, formulas[name])) for name in names}
    members |= {name: computing(question) for name, question in questions.items()}
    members["create"] = NativeFunction(lambda call: new_array(first))
    members["clone"] = computing(lambda call: array_of(items_of(call.value(0), call), call, FLOAT32_ELEMENT))
    members |= {"fromValues": NativeFunction(from_values), "set": computing(set_values)}
    aliases = {alias: members[name] for alias, name in _ALIASES.items() if name in members}
    return LibraryObject({**members, **aliases, "str": Irrelevant("str")})


def new_array(numbers: Any) -> JsArray:
    return JsArray(np.asarray(numbers, float).T.ravel().tolist(), element_type=FLOAT32_ELEMENT)


def apply_formula(formula: Formula, call: Call, output: JsArray, size: int) -> Any:
    try:
        result = known(formula(call))
    except NotKnownError as error:
        while output.length < size and output.element_type.zero() is None:
            output.grow()
        return algebra.write_unknown(output, error.unknown, size)
    return NULL if result is None else algebra.write(output, result)


def _output_argument(call: Call, index: int, size: int) -> Any:
    """The array to write to. A matrix that a fragment uses and does not make is made here."""
    output = call.value(index)
    if isinstance(output, Unknown) and output.name in call.run.undeclared_names and size == 16:
        name, output = output.name, new_array(np.eye(4))
        call.run.undeclared(name, call.where).store(output, call.where)
    return output


def _output_first(formula: Formula, size: int, call: Call) -> Any:
    output = _output_argument(call, 0, size)
    if isinstance(output, JsArray):
        return apply_formula(formula, call.without_first(), output, size)
    if isinstance(output, int | float) and size == 16:
        # The output is missing, or comes last as in version 1. No matrix is written.
        matrix = formula(call)
        if isinstance(matrix, np.ndarray):
            call.run.discarded_results[call.where] = replace(call.run.log.record_of(matrix), where=call.where)
            return output
    call.run.leave_unchecked(f"The array that {call.name}() writes to is not known.", call.where)
    return output


def _noting(note: Callable[[Call], None], formula: Formula, call: Call) -> Any:
    note(call)
    return _output_first(formula, 16, call)


def _output_last(formula: Formula, count: int, makes_new: bool, size: int, call: Call) -> Any:
    output = _output_argument(call, count, size)
    if is_nullish(output):
        output = new_array(np.zeros(size)) if makes_new or not count else call.value(0)
        call.run.returned_new_matrix = output if makes_new else None
    if not isinstance(output, JsArray):
        call.run.leave_unchecked(f"The array that {call.name}() writes to is not known.", call.where)
        return output
    return apply_formula(formula, call, output, size)


def _create_zeros(size: int, call: Call) -> Any:
    if is_nullish(call.value(0)):
        return new_array(np.zeros(size))
    return array_of(items_of(call.value(0), call), call, FLOAT32_ELEMENT)


def _number(call: Call, index: int) -> float:
    return to_number(call.value(index))


def vector_formulas(size: int) -> dict[str, Formula]:
    def vector(call: Call, index: int) -> Any:
        return numbers_in(call.value(index), size)

    def by_matrix(call: Call) -> Any:
        if size == 3:
            return algebra.transformed_point(matrix_in(call.value(1)), vector(call, 0))
        return (matrix_in(call.value(1)) @ [*vector(call, 0), 0, 1][:4])[:size]

    def turned(axis: str, call: Call) -> Any:
        rotation = linalg.rotation(AXES[axis], math.degrees(_number(call, 2)))[:3, :3]
        return rotation @ (vector(call, 0) - vector(call, 1)) + vector(call, 1)

    pairwise = {"add": np.add, "subtract": np.subtract, "multiply": np.multiply, "divide": np.divide}
    pairwise |= {"min": np.minimum, "max": np.maximum}
    formulas: dict[str, Formula] = {
        **{
            name: partial(lambda each, call: each(vector(call, 0), vector(call, 1)), each)
            for name, each in pairwise.items()
        },
        "copy": lambda call: vector(call, 0),
        "zero": lambda call: np.zeros(size),
        "negate": lambda call: -vector(call, 0),
        "normalize": lambda call: linalg.unit_or_zero(vector(call, 0)),
        "scale": lambda call: vector(call, 0) * _number(call, 1),
        "scaleAndAdd": lambda call: vector(call, 0) + vector(call, 1) * _number(call, 2),
        "lerp": lambda call: vector(call, 0) + (vector(call, 1) - vector(call, 0)) * _number(call, 2),
        "transformMat4": by_matrix,
    }
    if size == 3:
        formulas |= {f"rotate{axis}": partial(turned, axis) for axis in AXES}
        formulas["cross"] = lambda call: linalg.cross(vector(call, 0), vector(call, 1))
        formulas["transformMat3"] = lambda call: matrix_in(call.value(1), 3) @ vector(call, 0)
        formulas["transformQuat"] = lambda call: algebra.composed(_quaternion(call, 1))[:3, :3] @ vector(call, 0)
    return formulas


def measures(size: int) -> dict[str, Formula]:
    def vector(call: Call, index: int) -> Any:
        return numbers_in(call.value(index), size)

    return {
        "length": lambda call: float(np.linalg.norm(vector(call, 0))),
        "squaredLength": lambda call: float(vector(call, 0) @ vector(call, 0)),
        "distance": lambda call: float(np.linalg.norm(vector(call, 0) - vector(call, 1))),
        "squaredDistance": lambda call: float(np.sum((vector(call, 0) - vector(call, 1)) ** 2)),
        "dot": lambda call: float(vector(call, 0) @ vector(call, 1)),
        "angle": lambda call: float(
            np.arccos(np.clip(linalg.unit_or_zero(vector(call, 0)) @ linalg.unit_or_zero(vector(call, 1)), -1, 1))
        ),
    }


def _quaternion(call: Call, index: int) -> Any:
    return numbers_in(call.value(index), 4)


def _determinant(call: Call) -> float:
    return float(np.linalg.det(matrix_in(call.value(0))))


def _perspective(call: Call, *, is_in_degrees: bool = False, is_zero_to_one: bool = False) -> Any:
    fov, aspect, near = (number_argument(call, index) for index in range(3))
    far = Argument(math.inf, call.where_of(3)) if is_nullish(call.value(3)) else number_argument(call, 3)
    return makers.perspective(call, fov, aspect, near, far, is_in_degrees=is_in_degrees, is_zero_to_one=is_zero_to_one)


def _look_at(call: Call) -> Matrix4:
    eye, target, up = (vector_argument(call, index) for index in range(3))
    if (np.abs(numbers_in(call.value(0), 3) - numbers_in(call.value(1), 3)) < _EPSILON).all():
        return np.eye(4)
    return algebra.look_at_without_nan(call, eye, target, up)


def _target_to(call: Call) -> Matrix4:
    """The placement of a camera, which is the inverse of its view."""
    view = algebra.look_at_without_nan(call, *(vector_argument(call, index) for index in range(3)))
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([view[:3, :3].T, numbers_in(call.value(0), 3)])
    return makers.log_matrix(call, matrix, "model")


def _translation(call: Call) -> Any:
    return makers.translation(call, vector_argument(call, 0))


def _scaling(call: Call) -> Any:
    return makers.scaling(call, vector_argument(call, 0))


def _rotation(call: Call) -> Any:
    if np.linalg.norm(numbers_in(call.value(1), 3)) < _EPSILON:
        return None
    return makers.rotation(call, number_argument(call, 0), vector_argument(call, 1))


def _rotation_about(axis: str, call: Call) -> Any:
    return makers.rotation(call, number_argument(call, 0), Argument(AXES[axis], call.where))


def _followed_by(factor: Formula, call: Call) -> Any:
    """The first argument, times the matrix that the others make."""
    right = factor(call.without_first())
    return None if right is None else makers.product(call, matrix_operand(call, 0), right)


def _product(call: Call) -> Any:
    return makers.product(call, matrix_operand(call, 0), matrix_operand(call, 1), (call.where_of(0), call.where_of(1)))


def _placement(vector_count: int, call: Call) -> Matrix4:
    vectors = [numbers_in(call.value(1 + index), 3) for index in range(vector_count)]
    return makers.log_matrix(call, algebra.composed(_quaternion(call, 0), *vectors), "model")


def _rotation_of(call: Call) -> Any:
    matrix = matrix_in(call.value(0))
    return quaternions.from_matrix(matrix[:3, :3] / algebra.scale_of(matrix))


def _inverse_of_corner(call: Call) -> Any:
    return algebra.inverse_of(matrix_in(call.value(0))[:3, :3], call)


def _normal_matrix(call: Call) -> Any:
    inverse = algebra.inverse_of(matrix_in(call.value(0)), call)
    return None if inverse is None else inverse[:3, :3].T


def _turned_quaternion(axis: str, call: Call) -> Any:
    return quaternions.product(_quaternion(call, 0), quaternions.about_axis(AXES[axis], _number(call, 1)))


MATRIX4_FORMULAS: dict[str, Formula] = {
    **{f"from{axis}Rotation": partial(_rotation_about, axis) for axis in AXES},
    **{f"rotate{axis}": partial(_followed_by, partial(_rotation_about, axis)) for axis in AXES},
    "identity": lambda call: np.eye(4),
    "copy": lambda call: matrix_operand(call, 0),
    "transpose": lambda call: matrix_operand(call, 0).T,
    "invert": lambda call: algebra.inverse_of(matrix_in(call.value(0)), call),
    "multiply": _product,
    "fromTranslation": _translation,
    "fromScaling": _scaling,
    "fromRotation": _rotation,
    "translate": partial(_followed_by, _translation),
    "scale": partial(_followed_by, _scaling),
    "rotate": partial(_followed_by, _rotation),
    "fromQuat": partial(_placement, 0),
    "fromRotationTranslation": partial(_placement, 1),
    "fromRotationTranslationScale": partial(_placement, 2),
    "getTranslation": lambda call: matrix_in(call.value(0))[:3, 3],
    "getScaling": lambda call: algebra.scale_of(matrix_in(call.value(0))),
    "getRotation": _rotation_of,
    "perspective": _perspective,
    "perspectiveZO": partial(_perspective, is_zero_to_one=True),
    "frustum": lambda call: makers.frustum(call, algebra.sides_of(call, 0)),
    "ortho": lambda call: makers.orthographic(call, algebra.sides_of(call, 0)),
    "orthoZO": lambda call: makers.orthographic(call, algebra.sides_of(call, 0), is_zero_to_one=True),
    "lookAt": _look_at,
    "targetTo": _target_to,
}
MATRIX3_FORMULAS: dict[str, Formula] = {
    "identity": lambda call: np.eye(3),
    "copy": lambda call: matrix_in(call.value(0), 3),
    "transpose": lambda call: matrix_in(call.value(0), 3).T,
    "invert": lambda call: algebra.inverse_of(matrix_in(call.value(0), 3), call),
    "multiply": lambda call: matrix_in(call.value(0), 3) @ matrix_in(call.value(1), 3),
    "fromMat4": lambda call: matrix_in(call.value(0))[:3, :3],
    "fromQuat": lambda call: algebra.composed(_quaternion(call, 0))[:3, :3],
    "normalFromMat4": _normal_matrix,
}
QUATERNION_FORMULAS: dict[str, Formula] = {
    **{f"rotate{axis}": partial(_turned_quaternion, axis) for axis in AXES},
    "identity": lambda call: [0, 0, 0, 1],
    "copy": lambda call: _quaternion(call, 0),
    "normalize": lambda call: linalg.unit_or_zero(_quaternion(call, 0)),
    "conjugate": lambda call: _quaternion(call, 0) * [-1, -1, -1, 1],
    "invert": lambda call: _quaternion(call, 0) * [-1, -1, -1, 1] / (np.sum(_quaternion(call, 0) ** 2) or 1),
    "multiply": lambda call: quaternions.product(_quaternion(call, 0), _quaternion(call, 1)),
    "setAxisAngle": lambda call: quaternions.about_axis(numbers_in(call.value(0), 3), _number(call, 1)),
    "fromEuler": lambda call: quaternions.from_euler_angles(np.radians([_number(call, at) for at in range(3)]), "ZYX"),
    "rotationTo": lambda call: quaternions.between(numbers_in(call.value(0), 3), numbers_in(call.value(1), 3)),
    "slerp": lambda call: quaternions.slerp(_quaternion(call, 0), _quaternion(call, 1), _number(call, 2)),
}
