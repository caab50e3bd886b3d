"""GLSL's scalar, vector and matrix types."""

import re
from functools import cache
from typing import NamedTuple

_VECTOR_SCALARS = {"": "float", "d": "float", "i": "int", "u": "uint", "b": "bool"}


class Shape(NamedTuple):
    scalar: str  # "float", "int", "uint" or "bool"
    rows: int  # a vector's size
    columns: int


@cache
def shape_of(type_name: str) -> Shape | None:
    """The shape of a scalar, vector or matrix type; None for a sampler or a struct."""
    if type_name in ("float", "double", "int", "uint", "bool"):
        return Shape(type_name.replace("double", "float"), 1, 1)
    if vector := re.fullmatch(r"([diub]?)vec([234])", type_name):
        return Shape(_VECTOR_SCALARS[vector[1]], int(vector[2]), 1)
    if matrix := re.fullmatch(r"d?mat([234])(?:x([234]))?", type_name):
        return Shape("float", int(matrix[2] or matrix[1]), int(matrix[1]))
    return None
