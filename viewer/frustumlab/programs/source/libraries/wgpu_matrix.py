"""wgpu-matrix. Each function takes its output last, or returns a new array; depth runs from 0 to 1."""

import math
from functools import partial
from typing import Any

import numpy as np

from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.libraries import gl_matrix
from frustumlab.programs.source.libraries.gl_matrix import Formula, apply_formula, new_array
from frustumlab.programs.source.libraries.javascript import linear_algebra as algebra
from frustumlab.programs.source.libraries.javascript.arrays import FLOAT32_ELEMENT, JsArray, array_of
from frustumlab.programs.source.libraries.javascript.objects import LibraryObject, NativeFunction, computing
from frustumlab.programs.source.libraries.javascript.standard import of_numbers
from frustumlab.programs.source.values import Call

# Each entry is its name, the name of the same formula in gl-matrix, and how many arguments come before the output.
_MATRIX4 = """
identity identity 0, copy copy 1, clone copy 1, transpose transpose 1, inverse invert 1, invert invert 1,
multiply multiply 2, mul multiply 2, translation fromTranslation 1, scaling fromScaling 1, translate translate 2,
scale scale 2, rotationX fromXRotation 1, rotationY fromYRotation 1, rotationZ fromZRotation 1, rotateX rotateX 2,
rotateY rotateY 2, rotateZ rotateZ 2, fromQuat fromQuat 1, perspective perspectiveZO 4, ortho orthoZO 6,
cameraAim targetTo 3, lookAt lookAt 3, frustum frustum 6, rotation rotation 2, axisRotation rotation 2,
rotate rotate 3, axisRotate rotate 3
"""
_VECTOR = """
add add 2, subtract subtract 2, sub subtract 2, multiply multiply 2, mul multiply 2, copy copy 1, clone copy 1,
negate negate 1, normalize normalize 1, scale scale 2, mulScalar scale 2, addScaled scaleAndAdd 3, lerp lerp 3,
transformMat4 transformMat4 2, cross cross 2, transformQuat transformQuat 2
"""


def wgpu_matrix() -> LibraryObject:
    formulas = gl_matrix.MATRIX4_FORMULAS | {
        "frustum": _frustum,
        "lookAt": _look_at,
        "rotation": _rotation,
        "rotate": _rotate,
    }
    modules = {"mat4": _module(16, _MATRIX4, formulas, {})}
    for size in (2, 3, 4):
        modules[f"vec{size}"] = _module(size, _VECTOR, gl_matrix.vector_formulas(size), gl_matrix.measures(size))
    utilities = {"degToRad": of_numbers(math.radians), "radToDeg": of_numbers(math.degrees)}
    return LibraryObject({**modules, "utils": LibraryObject(utilities)})


def _module(size: int, table: str, formulas: dict[str, Formula], questions: dict[str, Formula]) -> LibraryObject:
    def create(call: Call) -> JsArray:
        items = [(call.value(index, default=0), call.where_of(index)) for index in range(size)]
        return array_of(items, call, FLOAT32_ELEMENT)

    members = {name: computing(question) for name, question in questions.items()}
    members |= dict.fromkeys(("create", "fromValues"), NativeFunction(create))
    for name, formula, count in map(str.split, table.split(",")):
        if formula in formulas:
            members[name] = NativeFunction(partial(_output_last, formulas[formula], int(count), size))
    return LibraryObject(members)


def _output_last(formula: Formula, count: int, size: int, call: Call) -> Any:
    output = call.value(count)
    call.run.returned_new_matrix = None
    if output is None:
        output = call.run.returned_new_matrix = new_array(np.zeros(size))
    if not isinstance(output, JsArray):
        call.run.leave_unchecked(f"The array that {call.name}() writes to is not known.", call.where)
        return output
    apply_formula(formula, call, output, size)
    return output


def _frustum(call: Call) -> Any:
    return makers.frustum(call, algebra.sides_of(call, 0), is_zero_to_one=True)


def _look_at(call: Call) -> Any:
    return algebra.look_at_without_nan(call, *(algebra.vector_argument(call, index) for index in range(3)))


def _rotation(call: Call) -> Any:
    return makers.rotation(call, algebra.number_argument(call, 1), algebra.vector_argument(call, 0))


def _rotate(call: Call) -> Any:
    return makers.product(call, algebra.matrix_operand(call, 0), _rotation(call.without_first()))
