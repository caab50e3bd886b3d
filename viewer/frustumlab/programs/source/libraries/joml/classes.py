"""JOML's classes, by their full names."""

from functools import partial

from frustumlab.programs.source.libraries.joml.matrices import Matrix, set_matrix
from frustumlab.programs.source.libraries.joml.vectors import Quaternion, Vector, set_vector
from frustumlab.programs.source.libraries.jvm.lang import math_class
from frustumlab.programs.source.libraries.jvm.objects import INT, LibraryClass
from frustumlab.programs.source.memory import FLOAT32, FLOAT64
from frustumlab.programs.source.values import Call, Value

_SCALARS = {"f": FLOAT32, "d": FLOAT64, "i": INT}


def _new_matrix(size: int, call: Call) -> Matrix:
    call.run.allocate(size * size)
    return set_matrix(Matrix(size), call) if call.arguments else Matrix(size)


def _new_vector(size: int, letter: str, call: Call) -> Vector:
    call.run.allocate(size)
    return set_vector(Vector(f"Vector{size}{letter}", [0, 0, 0, 1][:size], _SCALARS[letter]), call)


def _new_quaternion(call: Call) -> Vector:
    call.run.allocate(4)
    return set_vector(Quaternion("Quaternionf", [0, 0, 0, 1]), call)


def sample_of(type_name: str, array: Value) -> Value | None:
    """A sample argument of this type, with the array's numbers if it is a vector."""
    cells = array.cells(3)
    if type_name.startswith("Vector3") and cells:
        return Vector(type_name, cells.values)
    return Matrix(4) if type_name == "Matrix4f" else None


def joml_classes() -> dict[str, Value]:
    classes: dict[str, Value] = {"Math": math_class(), "Quaternionf": LibraryClass(constructor=_new_quaternion)}
    for size in (3, 4):
        classes[f"Matrix{size}f"] = LibraryClass(constructor=partial(_new_matrix, size))
    for size in (2, 3, 4):
        for letter in _SCALARS:
            classes[f"Vector{size}{letter}"] = LibraryClass(constructor=partial(_new_vector, size, letter))
    return {f"org.joml.{name}": value for name, value in classes.items()}
