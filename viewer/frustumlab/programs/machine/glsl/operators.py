"""GLSL's operators and constructors. Operands that do not fit raise ValueError."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from frustumlab.geometry.arrays import Table
from frustumlab.programs.machine.glsl.types import Shape
from frustumlab.programs.machine.glsl.values import (
    WHOLE,
    Matrix,
    Vector,
    as_transformed,
    joined,
    made_in_shader,
    shared_source,
)
from frustumlab.programs.origins import Where

DTYPES = {"float": float, "int": np.int64, "uint": np.int64, "bool": bool}


def _divide(left: Table, right: Table) -> Table:
    quotient: Table = left / right
    return np.trunc(quotient).astype(np.int64) if left.dtype.kind == right.dtype.kind == "i" else quotient


_ELEMENTWISE: dict[str, Callable[[Table, Table], Table]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": _divide,
    "%": np.mod,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": lambda left, right: np.asarray((left == right).all(axis=1, keepdims=True)),
    "!=": lambda left, right: np.asarray((left != right).any(axis=1, keepdims=True)),
    "&&": np.logical_and,
    "||": np.logical_or,
    "&": np.bitwise_and,
    "|": np.bitwise_or,
    "^": np.bitwise_xor,
    "<<": np.left_shift,
    ">>": np.right_shift,
}


def binary(symbol: str, left: Vector | Matrix, right: Vector | Matrix, where: Where) -> Vector | Matrix:
    if isinstance(left, Vector) and isinstance(right, Vector):
        return replace(_of_vectors(symbol, left, right), where=where)
    if symbol == "*":
        if isinstance(left, Matrix) and isinstance(right, Matrix):
            return Matrix(left.numbers @ right.numbers, left.uses + right.uses if left.uses and right.uses else ())
        if isinstance(left, Matrix) and isinstance(right, Vector) and right.size > 1:
            return _applied(left, right, where, is_vector_on_left=False)
        if isinstance(left, Vector) and isinstance(right, Matrix) and left.size > 1:
            return _applied(transposed(right), left, where, is_vector_on_left=True)
    if any(isinstance(each, Vector) and not (each.is_constant and each.size == 1) for each in (left, right)):
        raise ValueError("a matrix differs between vertices, as in skinning")
    return new_matrix(_ELEMENTWISE[symbol](left.numbers, right.numbers), where)


def transposed(matrix: Matrix) -> Matrix:
    uses = (
        replace(use, record=use.record.transposed(), is_transposed_in_shader=not use.is_transposed_in_shader)
        for use in reversed(matrix.uses)
    )
    return Matrix(matrix.numbers.T, tuple(uses))


def new_matrix(numbers: Table, where: Where) -> Matrix:
    """One that the shader works out itself."""
    return Matrix(numbers, (made_in_shader(numbers, "matrix", where),) if numbers.shape == (4, 4) else ())


def construct(shape: Shape, arguments: list[Vector | Matrix], where: Where) -> Vector | Matrix:
    first = arguments[0]
    if shape.columns > 1 and isinstance(first, Matrix):
        return _resized(first, shape, where)
    vectors = [Vector(each.numbers.T.reshape(1, -1)) if isinstance(each, Matrix) else each for each in arguments]
    vector, count = joined(vectors), shape.rows * shape.columns
    if vector.size != 1 and (vector.size < count or vector.size - vectors[-1].size >= count):
        raise ValueError(f"a constructor gets {vector.size} numbers where it needs {count}")
    if shape.columns == 1:
        vector = vector.components([0] * count if vector.size == 1 else range(count))
        return replace(converted(vector, shape.scalar), where=where)
    if not vector.is_constant:
        raise ValueError("a matrix differs between vertices")
    if vector.size == 1:
        return new_matrix(np.eye(shape.rows, shape.columns) * vector.table[0, 0], where)
    return new_matrix(vector.table[0, :count].reshape(shape.columns, shape.rows).T.astype(float), where)


def converted(vector: Vector, scalar: str) -> Vector:
    if vector.source and scalar == "float":
        return vector
    return replace(vector, table=vector.numbers.astype(DTYPES[scalar]), source=None)


def _of_vectors(symbol: str, left: Vector, right: Vector) -> Vector:
    if left.size != right.size and min(left.size, right.size) > 1:
        raise ValueError(f"vectors of {left.size} and {right.size} numbers are combined")
    if source := shared_source([left, right]):
        if symbol in ("+", "-"):
            return Vector(_ELEMENTWISE[symbol](left.rows, right.rows), source)
        if symbol in ("*", "/") and right.is_constant:
            return Vector(_ELEMENTWISE[symbol](left.rows, right.table.T), source)
        if symbol == "*" and left.is_constant:
            return Vector(right.rows * left.table.T, source)
    return Vector(_ELEMENTWISE[symbol](left.numbers, right.numbers))


def _applied(matrix: Matrix, vector: Vector, where: Where, *, is_vector_on_left: bool) -> Vector:
    if matrix.numbers.shape[1] != vector.size:
        raise ValueError(f"a matrix of {matrix.numbers.shape[1]} columns multiplies {vector.size} numbers")
    if matrix.numbers.shape != (4, 4):
        if vector.source:
            return Vector(matrix.numbers @ vector.table, vector.source, where)
        return Vector(vector.table @ matrix.numbers.T, None, where)
    source = as_transformed(vector)
    notes = replace(source.notes, vector_on_left=where) if is_vector_on_left else source.notes
    uses = matrix.uses or new_matrix(matrix.numbers, where).uses
    return Vector(WHOLE, replace(source, chain=uses + source.chain, notes=notes), where)


def _resized(matrix: Matrix, shape: Shape, where: Where) -> Matrix:
    """As mat3(m) cuts a matrix down, and mat4(m) fills one up from the identity."""
    if matrix.numbers.shape == (shape.rows, shape.columns):
        return matrix
    numbers = np.eye(shape.rows, shape.columns)
    rows, columns = np.minimum(numbers.shape, matrix.numbers.shape)
    numbers[:rows, :columns] = matrix.numbers[:rows, :columns]
    if numbers.shape != (4, 4):
        return Matrix(numbers, matrix.uses)
    if len(matrix.uses) != 1:
        return new_matrix(numbers, where)
    [use] = matrix.uses
    record = replace(use.record, matrix=numbers, given=None, factors=())
    return Matrix(numbers, (replace(use, record=record, where=where),))
