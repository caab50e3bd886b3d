"""pyrr. Its arrays are for row vectors, so each is the transpose of the matrix that is logged."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source import matrix_makers
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.classes import LibraryClass
from frustumlab.programs.source.libraries.python.containers import Items, List, Tuple
from frustumlab.programs.source.libraries.python.dtypes import dtype_of
from frustumlab.programs.source.libraries.python.ndarray import (
    NdArray,
    Numbers,
    from_numpy,
    inverse,
    multiply_matrices,
    new_array,
    to_numpy,
)
from frustumlab.programs.source.libraries.python.objects import computing, known, or_unknown
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Accessor, Builtin, Call, Location, Namespace

Maker = Callable[[Call], Matrix4 | Unknown]
_AXES = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}
_CELL_NAMES = {f"m{row + 1}{column + 1}": (row, column) for row in range(4) for column in range(4)}


class Vector(NdArray):
    """Vector3 or Vector4. Between two of them, ^ is the cross product and | the dot product."""

    def like(self, data: Numbers) -> type[NdArray]:
        return Vector if data.ndim == 1 else NdArray

    def member(self, name: str, run: Interpreter) -> Location | None:
        if not name or not set(name) <= set("xyzw"):
            return super().member(name, run)
        indices = ["xyzw".index(letter) for letter in name]
        index = List(indices) if len(indices) > 1 else indices[0]
        return Accessor(lambda: self.item(index, run), lambda value, where: self.store_item(index, value, where, run))

    def compute(self, symbol: str, call: Call) -> Any:
        if symbol in ("^", "|"):
            left, right = (to_numpy(operand, call.run) for operand in call.arguments)
            return Vector(np.cross(left, right)) if symbol == "^" else float(left @ right)
        if symbol in ("==", "!="):
            left, right = (to_numpy(operand, call.run) for operand in call.arguments)
            return np.array_equal(left, right) == (symbol == "==")
        return super().compute(symbol, call)

    def get_length(self, run: Interpreter) -> float:
        return float(np.linalg.norm(self.data))

    def get_normalized(self, run: Interpreter) -> "Vector":
        return Vector(_normalized(self.data))

    def method_normalize(self, call: Call) -> None:
        self.data[:] = _normalized(self.data)

    def method_cross(self, call: Call) -> Any:
        return or_unknown(self.compute, "^", call.with_arguments(self, call.value(0)))

    get_normalised = get_normalized
    method_normalise = method_normalize


class Matrix44(NdArray):
    """A matrix whose * multiplies in the order that suits column vectors, and its @ in numpy's."""

    def like(self, data: Numbers) -> type[NdArray]:
        return Matrix44 if data.shape == (4, 4) else NdArray

    def operate(self, operator: str, call: Call) -> Any:
        return self.get_inverse(call.run) if operator == "~" else super().operate(operator, call)

    def compute(self, symbol: str, call: Call) -> Any:
        left, right = call.arguments
        if symbol != "*" or left is not self or not isinstance(right, NdArray | Items):
            return super().compute(symbol, call)
        if type(right) is Vector:
            return _apply_to_vector(call).viewed_as(Vector)
        if to_numpy(right, call.run).shape == (4,):
            right = NdArray(_from_quaternion(call.with_arguments(right)).T)
        return multiply_matrices(replace(call, arguments=[right, left], wheres=call.wheres[::-1]))

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name not in _CELL_NAMES:
            return super().member(name, run)
        index = Tuple(_CELL_NAMES[name])
        return Accessor(lambda: self.item(index, run), lambda value, where: self.store_item(index, value, where, run))

    def get_inverse(self, run: Interpreter) -> Any:
        return inverse(self, Call(run, "inverse", run.where)).viewed_as(Matrix44)

    def get_matrix33(self, run: Interpreter) -> NdArray:
        return NdArray(self.data[:3, :3].copy())


class Quaternion(Vector):
    """x, y, z, w."""

    def like(self, data: Numbers) -> type[NdArray]:
        return Quaternion if data.shape == (4,) else NdArray

    def compute(self, symbol: str, call: Call) -> Any:
        if symbol != "*":
            return super().compute(symbol, call)
        if not all(isinstance(known(operand), Quaternion) for operand in call.arguments):
            raise NotUnderstoodError("this product with a quaternion")
        return Quaternion(quaternions.product(call.value(0).data, call.value(1).data))

    def get_matrix44(self, run: Interpreter) -> Matrix44:
        return Matrix44(_from_quaternion(Call(run, "matrix44", run.where, [self])).T.copy())


def _turn(kind: type[NdArray], axis: tuple[int, int, int] | None, call: Call) -> NdArray:
    """A quaternion about this axis, or else about the first argument."""
    direction = to_numpy(call.value(0, "axis"), call.run) if axis is None else np.array(axis)
    return kind(quaternions.about_axis(_normalized(direction), known(call.value(0 if axis else 1, "theta"))))


def _quaternion(call: Call) -> NdArray:
    return _construct(Quaternion, (4,), call if call.arguments else call.with_arguments(List([0.0, 0.0, 0.0, 1.0])))


def _normalized(vector: Numbers) -> Numbers:
    result: Numbers = vector / np.sqrt(np.sum(vector**2, axis=-1, keepdims=True))
    return result


def _arguments(call: Call, *names: str) -> list[Argument]:
    return [call.argument(index, name) for index, name in enumerate(names)]


def _sides(call: Call, names: tuple[str, ...]) -> dict[str, Argument]:
    return dict(zip(matrix_makers.SIDES, _arguments(call, *names), strict=True))


def _about(axis: tuple[int, int, int], call: Call) -> Matrix4 | Unknown:
    """These turn the other way from create_from_axis_rotation."""
    opposite = Argument(tuple(-part for part in axis), call.where)
    return matrix_makers.rotation(call, call.argument(0, "theta"), opposite)


def _from_eulers(call: Call) -> Matrix4:
    roll, pitch, yaw = np.degrees(to_numpy(call.value(0, "eulers"), call.run))
    array = linalg.rotation(_AXES["y"], yaw) @ linalg.rotation(_AXES["z"], pitch) @ linalg.rotation(_AXES["x"], roll)
    return matrix_makers.log_matrix(call, array.T, "model")


def _from_quaternion(call: Call) -> Matrix4:
    array = np.identity(4)
    array[:3, :3] = quaternions.to_matrix(_normalized(to_numpy(call.value(0, "quat"), call.run)))
    return matrix_makers.log_matrix(call, array.T, "model")


def _apply_to_vector(call: Call) -> NdArray:
    matrix, vector = (to_numpy(argument.value, call.run) for argument in _arguments(call, "mat", "vec"))
    if vector.shape == (4,):
        return NdArray(vector @ matrix.reshape(4, 4))
    result = np.append(vector, 1.0) @ matrix.reshape(4, 4)
    return NdArray(result[:3] / result[3])


def _making(make: Maker, dtype_index: int, kind: type[NdArray]) -> Builtin:
    def made(call: Call) -> Any:
        matrix = or_unknown(make, call)
        if isinstance(matrix, Unknown):
            return matrix
        dtype = dtype_of(call.value(dtype_index, "dtype"))
        if dtype is None and make in (_axis_rotation, _from_eulers, _from_quaternion, _translation):
            # An axis of whole numbers makes a matrix of whole numbers, in which most of a rotation is lost.
            dtype = to_numpy(
                call.value(0, next((name for name in call.keywords if name != "theta"), "")), call.run
            ).dtype
        result = kind(matrix.T.astype(dtype or float, order="C"))
        call.run.returned_new_matrix = result
        return result

    return Builtin(made)


def _perspective(call: Call) -> Matrix4 | Unknown:
    return matrix_makers.perspective(call, *_arguments(call, "fovy", "aspect", "near", "far"), is_in_degrees=True)


def _translation(call: Call) -> Matrix4 | Unknown:
    return matrix_makers.translation(call, call.argument(0, "vec" if "vec" in call.keywords else "translation"))


def _axis_rotation(call: Call) -> Matrix4 | Unknown:
    return matrix_makers.rotation(call, call.argument(1, "theta"), call.argument(0, "axis"))


def _makers(side_names: tuple[str, ...]) -> dict[tuple[str, str], tuple[Maker, int]]:
    """By their names in the module and in the class, each with the position of its dtype."""
    makers: dict[tuple[str, str], tuple[Maker, int]] = {
        ("identity", "identity"): (lambda call: np.identity(4), 0),
        ("look_at", "look_at"): (lambda call: matrix_makers.look_at(call, *_arguments(call, "eye", "target", "up")), 3),
        ("from_translation", "from_translation"): (_translation, 1),
        ("from_scale", "from_scale"): (lambda call: matrix_makers.scaling(call, call.argument(0, "scale")), 1),
        ("from_axis_rotation", ""): (_axis_rotation, 2),
        ("from_eulers", "from_eulers"): (_from_eulers, 1),
        ("from_quaternion", "from_quaternion"): (_from_quaternion, 1),
    }
    for infix in ("", "_matrix"):
        makers[f"perspective_projection{infix}", "perspective_projection"] = _perspective, 4
        makers[f"perspective_projection{infix}_from_bounds", "perspective_projection_bounds"] = (
            lambda call: matrix_makers.frustum(call, _sides(call, side_names)),
            6,
        )
        makers[f"orthogonal_projection{infix}", "orthogonal_projection"] = (
            lambda call: matrix_makers.orthographic(call, _sides(call, side_names)),
            6,
        )
    for letter, axis in _AXES.items():
        makers[f"from_{letter}_rotation", f"from_{letter}_rotation"] = partial(_about, axis), 1
    return makers


def _construct(kind: type[NdArray], shape: tuple[int, ...], call: Call) -> NdArray:
    value, dtype = call.value(0, "value"), dtype_of(call.value(1, "dtype"))
    if value is None:
        return kind(np.zeros(shape, dtype))
    array = value if isinstance(value, NdArray) else new_array(value, dtype, call.run)
    reshaped: NdArray = array.rearranged(lambda cells: cells.reshape(shape), call.run)
    return reshaped.viewed_as(kind)


def _multiply(call: Call) -> Any:
    factors = _arguments(call, "m1", "m2")
    return multiply_matrices(
        replace(call, arguments=[known(a.value) for a in factors], wheres=[a.where for a in factors])
    )


def _of_arrays(function: Callable[..., Any]) -> Builtin:
    def computed(call: Call) -> Any:
        arrays = [to_numpy(value, call.run) for value in call.arguments]
        call.run.allocate(max(array.size for array in arrays) ** len(arrays))
        return from_numpy(function(*arrays))

    return computing(computed)


def _create(names: str, call: Call) -> NdArray:
    values = [call.value(index, name, 0.0) for index, name in enumerate(names.split())]
    return new_array(List(values), dtype_of(call.value(len(values), "dtype")), call.run)


def pyrr_module(run: Interpreter) -> Namespace:
    functions = _makers(matrix_makers.SIDES)
    # The class calls its third argument top, but uses it as the bottom.
    methods = _makers(("left", "right", "top", "bottom", "near", "far"))
    matrix44 = {f"create_{name}": _making(*maker, NdArray) for (name, _), maker in functions.items()}
    matrix44["multiply"] = computing(_multiply)
    matrix44["inverse"] = computing(lambda call: inverse(call.value(0, "m"), call))
    matrix44["apply_to_vector"] = computing(_apply_to_vector)
    vector = {
        **dict.fromkeys(("normalize", "normalise"), _of_arrays(_normalized)),
        "length": _of_arrays(lambda array: np.linalg.norm(array, axis=-1)),
        "dot": _of_arrays(lambda left, right: np.sum(left * right, axis=-1)),
    }
    vector3 = {**vector, "cross": _of_arrays(np.cross), "create": computing(partial(_create, "x y z"))}
    class_members = {name: _making(*maker, Matrix44) for (_, name), maker in methods.items()}
    matrix_class = LibraryClass("Matrix44", computing(partial(_construct, Matrix44, (4, 4))).call, None, class_members)
    axes = {f"from_{name}_rotation": axis for name, axis in {**_AXES, "axis": None}.items()}
    turns = {name: computing(partial(_turn, Quaternion, axis)) for name, axis in axes.items()}
    quaternion = {f"create_{name}": computing(partial(_turn, NdArray, axis)) for name, axis in axes.items()}
    return Namespace(
        {
            "quaternion": Namespace({**quaternion, "cross": _of_arrays(quaternions.product)}),
            "Quaternion": LibraryClass("Quaternion", computing(_quaternion).call, None, turns),
            "matrix44": Namespace(matrix44),
            "vector": Namespace(vector),
            "vector3": Namespace(vector3),
            "euler": Namespace({"create": computing(partial(_create, "roll pitch yaw"))}),
            "Matrix44": matrix_class,
            "Vector3": computing(partial(_construct, Vector, (3,))),
            "Vector4": computing(partial(_construct, Vector, (4,))),
        }
    )
