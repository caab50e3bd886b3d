"""GLSL's built-in functions, for all vertices at once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Table
from frustumlab.programs.machine.glsl.operators import transposed
from frustumlab.programs.machine.glsl.values import Matrix, Vector
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Where


def _dot(a: Table, b: Table) -> Table:
    return np.asarray((a * b).sum(axis=1, keepdims=True))


def _length(a: Table) -> Table:
    return np.asarray(np.sqrt(_dot(a, a)))


def _smoothstep(low: Table, high: Table, x: Table) -> Table:
    t = np.clip((x - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


_SAME_IN_NUMPY = "sin cos tan sinh cosh tanh exp exp2 log log2 sqrt abs sign floor ceil trunc round radians degrees"
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: lambda x, name=name: getattr(np, name)(x) for name in _SAME_IN_NUMPY.split()},
    "asin": lambda x: np.arcsin(x),
    "acos": lambda x: np.arccos(x),
    "atan": lambda y, x=1.0: np.arctan2(y, x),
    "pow": lambda x, y: np.power(x.astype(float), y),
    "inversesqrt": lambda x: 1 / np.sqrt(x),
    "fract": lambda x: x - np.floor(x),
    "mod": lambda x, y: np.mod(x, y),
    "min": lambda x, y: np.minimum(x, y),
    "max": lambda x, y: np.maximum(x, y),
    "clamp": lambda x, low, high: np.minimum(np.maximum(x, low), high),
    "mix": lambda x, y, share: x + (y - x) * share,
    "step": lambda edge, x: (x >= edge).astype(float),
    "smoothstep": _smoothstep,
    "dot": _dot,
    "cross": lambda a, b: np.cross(a, b),
    "length": _length,
    "distance": lambda a, b: _length(a - b),
    "normalize": lambda a: a / _length(a),
    "reflect": lambda a, normal: a - 2 * _dot(a, normal) * normal,
}


def call_builtin(name: str, arguments: list[Vector | Matrix], where: Where) -> Vector | Matrix:
    """Raises ValueError for a function that is not known here, and TypeError for wrong arguments."""
    first = arguments[0]
    if isinstance(first, Matrix) and name == "transpose":
        return transposed(first)
    if isinstance(first, Matrix) and name == "inverse":
        return _inverse(first, where)
    if name not in _FUNCTIONS or not all(isinstance(each, Vector) for each in arguments):
        raise ValueError(f"the result of {name}() is not known")
    return Vector(_FUNCTIONS[name](*(each.numbers for each in arguments)), None, where)


def _inverse(matrix: Matrix, where: Where) -> Matrix:
    """The inverse of a product is that of its factors, in reverse."""
    uses = []
    for use in reversed(matrix.uses):
        record = MatrixRecord(linalg.inverse(use.record.matrix), "other", where, "inverse")
        uses.append(replace(use, record=replace(record, assumptions=use.record.assumptions), where=where))
    return Matrix(linalg.inverse(matrix.numbers), tuple(uses) if matrix.numbers.shape == (4, 4) else ())
