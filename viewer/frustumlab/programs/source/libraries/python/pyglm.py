"""PyGLM: GLM's values as objects that are shared, with Python's indexing and tuples for vectors."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.cpp_containers import Template
from frustumlab.programs.source.libraries.glm import GlmOptions, glm_names
from frustumlab.programs.source.libraries.glm.types import QUATERNION, VECTORS, GlmType, MatrixType, is_glm
from frustumlab.programs.source.libraries.python.binary import CType, size_in_bytes
from frustumlab.programs.source.libraries.python.classes import LibraryClass
from frustumlab.programs.source.libraries.python.containers import Items, List, Tuple, nested_lists
from frustumlab.programs.source.libraries.python.ndarray import NdArray, Numbers, new_array
from frustumlab.programs.source.libraries.python.objects import PythonObject, computing, items_of, known, or_unknown
from frustumlab.programs.source.libraries.python.strings import Bytes
from frustumlab.programs.source.memory import FLOAT32, Place
from frustumlab.programs.source.values import Accessor, Builtin, Call, Cells, Constant, Location, Namespace, Value

_SWIZZLES = ("xyzw", "rgba", "stpq")


class GlmValue(PythonObject):
    def __init__(self, place: Place) -> None:
        assert isinstance(place.type, GlmType)
        self.place = place
        self.glm_type = place.type
        self.type_names = (place.type.name,)

    def member(self, name: str, run: Interpreter) -> Location | None:
        if not any(set(name) <= set(letters) for letters in _SWIZZLES) or isinstance(self.glm_type, MatrixType):
            return super().member(name, run)
        parts = [self.glm_type.place_of(self.glm_type.fields[letter], self.place) for letter in name]
        if len(parts) == 1:
            return parts[0]

        def store(value: Any, where: Where) -> None:
            for part, number in zip(parts, items_of(value, run), strict=True):
                part.store(number, where)

        vector_type = VECTORS[len(parts), self.glm_type.number_type]
        return Accessor(lambda: GlmValue(Place.of(vector_type, [part.load() for part in parts])), store)

    def element(self, index: Any, run: Interpreter) -> Location:
        part = self._part(index)
        return Constant(GlmValue(part)) if is_glm(part) else part

    def store_item(self, index: Any, value: Any, where: Where, run: Interpreter) -> None:
        self._part(index).store(_for_glm(value, run), where)

    def elements(self, run: Interpreter) -> Iterator[Location]:
        return (self.element(index, run) for index in range(self.count(run)))

    def count(self, run: Interpreter) -> int:
        return len(self.glm_type.parts)

    def operate(self, operator: str, call: Call) -> Any:
        if operator in ("+=", "-=", "*=", "/=", "@="):
            result = call.run.operate(operator[:-1], call.arguments, call.wheres, call.where)
            self.place.store(_for_glm(result, call.run), call.where)
            return self
        if not all(isinstance(operand, GlmValue | Items | int | float | Unknown) for operand in call.arguments):
            return NotImplemented
        operator, call = operator.replace("@", "*"), _glm_call(call)
        if operator == "*" and [each.type.name for each in filter(is_glm, call.arguments)] == ["mat4", "vec3"]:
            return or_unknown(self._transformed_point, GlmValue(call.value(1)))
        return _from_glm(self.place.operate(operator, call), call.run)

    def cells(self, most: int) -> Cells:
        return self.place.cells(most)

    def memory(self) -> bytes | Unknown:
        data: bytes | Unknown = or_unknown(lambda: self._numbers().tobytes())
        return data

    def forget(self, unknown: Unknown) -> None:
        self.place.forget(unknown)

    def get___array__(self, run: Interpreter) -> NdArray:
        """numpy sees a matrix as on paper, which is the transpose of how PyGLM indexes it."""
        return NdArray(self._numbers().T)

    def method_to_bytes(self, call: Call) -> Any:
        return or_unknown(lambda: Bytes(self._numbers().tobytes()))

    def method_to_list(self, call: Call) -> Any:
        return or_unknown(lambda: nested_lists(self._numbers().tolist()))

    method_to_tuple = method_to_list

    def method___copy__(self, call: Call) -> "GlmValue":
        return GlmValue(Place.of(self.glm_type, self.place.slots))

    def method___abs__(self, call: Call) -> Any:
        return or_unknown(lambda: GlmValue(self.glm_type.of(np.abs(self._numbers()).T)))

    def _transformed_point(self, point: "GlmValue") -> "GlmValue":
        return GlmValue(point.glm_type.of((np.append(point._numbers(), 1) @ self._numbers())[:3]))

    def _numbers(self) -> Numbers:
        numbers = np.array([known(slot) for slot in self.place.slots], self.glm_type.number_type.code)
        return numbers.reshape(self.glm_type.size, -1) if isinstance(self.glm_type, MatrixType) else numbers

    def _part(self, index: Any) -> Place:
        if isinstance(index, Tuple):
            column, row = index.values()
            return GlmValue(self._part(column))._part(row)
        parts = self.glm_type.parts_of(self.place)
        part: Place = (parts[-1:] + parts[:-1] if self.glm_type is QUATERNION else parts)[index]
        return part


class _GlmArray(NdArray):
    def get_ptr(self, run: Interpreter) -> "_GlmArray":
        return self

    def get_length(self, run: Interpreter) -> int:
        return self.count(run)

    method_to_bytes = NdArray.method_tobytes


class _GlmClass(LibraryClass):
    def __init__(self, glm_type: GlmType) -> None:
        super().__init__(glm_type.name, partial(_construct, glm_type))
        self.byte_size = glm_type.byte_size


def _for_glm(value: Any, run: Interpreter) -> Any:
    if isinstance(value, GlmValue):
        return value.place
    if not isinstance(value, Items | NdArray):
        return value
    array = or_unknown(lambda: new_array(value, np.dtype("f"), run).data)
    if isinstance(array, Unknown):
        return array
    if array.ndim == 1 and len(array) <= 4:
        return VECTORS[len(array), FLOAT32].of(array)
    return NdArray(array.T) if isinstance(value, NdArray) else value


def _from_glm(result: Any, run: Interpreter) -> Any:
    if not is_glm(result):
        return result
    value = GlmValue(result)
    if run.returned_new_matrix is result:
        run.returned_new_matrix = value
    return value


def _glm_call(call: Call) -> Call:
    return replace(call, arguments=[_for_glm(value, call.run) for value in call.arguments])


def _call(function: Value, call: Call) -> Any:
    return _from_glm(function.call(_glm_call(call)), call.run)


def _construct(glm_type: GlmType, call: Call) -> Any:
    if glm_type is QUATERNION and not call.arguments:
        call = call.with_arguments(1.0, 0.0, 0.0, 0.0)
    elif call.keywords:
        call = call.with_arguments(
            *(call.value(index, name) for index, name in enumerate("xyzw"[: len(glm_type.parts)]))
        )
    return _call(glm_type, call)


def _size_of(call: Call) -> int:
    value = call.value(0)
    return value.byte_size if isinstance(value, _GlmClass) else size_in_bytes(value)


def _array(call: Call) -> NdArray:
    first = call.value(0)
    if isinstance(first, CType):
        return new_array(List(call.arguments[1:]), first.dtype, call.run).viewed_as(_GlmArray)
    values = call.arguments if isinstance(first, GlmValue) else items_of(first, call.run)
    return _GlmArray(np.array([known(value)._numbers() for value in values]))


def glm_module(run: Interpreter) -> Namespace:
    members: dict[str, Any] = {}
    for name, value in glm_names(GlmOptions(initialises=True)).items():
        if isinstance(value, GlmType):
            members[name] = _GlmClass(value)
        else:
            members[name] = value if isinstance(value, Template) else Builtin(partial(_call, value))
    members |= {f"f{name}": members[name] for name in ("vec2", "vec3", "vec4", "mat3", "mat4", "mat4x4")}
    members["identity"] = computing(lambda call: call.value(0).call(call.with_arguments()))
    members["value_ptr"] = computing(lambda call: call.value(0))
    members["sizeof"] = computing(_size_of)
    members["array"] = LibraryClass("array", computing(_array).call, members={"from_numbers": computing(_array)})
    members |= {name: CType(name) for name in ("float32", "int32", "uint32", "uint16")}
    return Namespace(members)
