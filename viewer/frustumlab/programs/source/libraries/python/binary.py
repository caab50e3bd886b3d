"""ctypes, struct and array."""

import re
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.containers import List, Tuple, nested_lists
from frustumlab.programs.source.libraries.python.ndarray import NdArray, NumberType, new_array
from frustumlab.programs.source.libraries.python.objects import PythonObject, computing, items_of, known, or_unknown
from frustumlab.programs.source.libraries.python.strings import Bytes, memory_of, text_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import Scalar
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace, Value, pure

_C_TYPES = {"float": "f", "double": "d", "int": "i", "uint": "I", "short": "h", "ushort": "H", "byte": "b"}
_C_TYPES |= {"ubyte": "B", "int32": "i", "uint32": "I", "int16": "h", "uint16": "H", "uint8": "B", "size_t": "Q"}
_COUNT = re.compile(r"\d+")


@dataclass(frozen=True)
class Address(PythonObject):
    """A c_void_p."""

    offset: int

    def address(self) -> int:
        return self.offset

    def get_value(self, run: Interpreter) -> int:
        return self.offset


class CNumber(NdArray):
    """One number of ctypes, which a function can write to."""

    def get_value(self, run: Interpreter) -> Any:
        return self.item(0, run)

    def set_value(self, value: Any, call: Call) -> None:
        self.store_item(0, value, call.where_of(0), call.run)


class CType(NumberType):
    """A type of number, or of arrays of them."""

    def __init__(self, code: Any, shape: tuple[int, ...] = ()) -> None:
        super().__init__(np.dtype(code))
        self.shape = shape
        self.members["from_buffer"] = self.members["from_buffer_copy"] = computing(self._from_buffer)

    @property
    def byte_size(self) -> int:
        return self.dtype.itemsize * int(np.prod(self.shape, dtype=object))

    def operate(self, operator: str, call: Call) -> Any:
        count = call.value(1) if call.value(0) is self else call.value(0)
        if operator == "*" and isinstance(count, int):
            return CType(self.dtype, (count, *self.shape))
        return NotImplemented

    def call(self, call: Call) -> Any:
        call.run.allocate(self.byte_size // self.dtype.itemsize)
        array = NdArray(np.zeros(self.shape, self.dtype)) if self.shape else CNumber(np.zeros(1, self.dtype))
        for index, value in enumerate(call.arguments):
            array.store_item(index, value, call.where_of(index), call.run)
        return array

    def _from_buffer(self, call: Call) -> NdArray:
        return NdArray(np.frombuffer(memory_of(call.value(0))[: self.byte_size], self.dtype).reshape(self.shape).copy())


class TypedList(List):
    """An array.array."""

    type_names = ("array",)

    def get_itemsize(self, run: Interpreter) -> int:
        return self.element_type.byte_size

    def method_tobytes(self, call: Call) -> Any:
        call.run.allocate(self.length)
        return or_unknown(lambda: Bytes(memory_of(self)))

    def method_tolist(self, call: Call) -> List:
        call.run.allocate(self.length)
        return List(self.values())

    def method_buffer_info(self, call: Call) -> Tuple:
        return Tuple([self, self.length])

    method_tostring = method_tobytes
    method_fromlist = List.method_extend


def size_in_bytes(value: Any) -> int:
    return value.byte_size if isinstance(value, CType) else len(memory_of(value))


def _void_pointer(call: Call) -> Any:
    value = call.value(0)
    return value if isinstance(value, Value) else Address(int(value or 0))


def _cast(call: Call) -> Any:
    return Address(call.value(0)) if isinstance(call.value(0), int) else call.value(0)


VOID_POINTER = computing(_void_pointer)
SIZE_OF = computing(lambda call: size_in_bytes(call.value(0)))


def ctypes_module(run: Interpreter) -> Namespace:
    members: dict[str, Any] = {f"c_{name}": CType(code) for name, code in _C_TYPES.items()}
    members |= dict.fromkeys(("byref", "pointer", "c_char_p"), pure(lambda value: value))
    members |= {"c_void_p": VOID_POINTER, "sizeof": SIZE_OF, "cast": computing(_cast)}
    return Namespace(members | {"POINTER": Irrelevant("POINTER"), "windll": Irrelevant("windll")})


def _checked_format(call: Call) -> str:
    form = text_of(call.value(0))
    call.run.allocate(len(form) + sum(int(count[:12]) for count in _COUNT.findall(form)))
    return form


def _struct_function(function: Any) -> Builtin:
    def checked(call: Call) -> Any:
        try:
            return function(_checked_format(call), *call.arguments[1:])
        except struct.error:
            raise NotUnderstoodError("a format that does not suit its values") from None

    return computing(checked)


def _unpack(form: str, data: Any) -> Tuple:
    values = struct.unpack(form, memory_of(data))
    return Tuple([Bytes(value) if isinstance(value, bytes) else value for value in values])


def struct_module(run: Interpreter) -> Namespace:
    return Namespace(
        {
            "pack": _struct_function(lambda form, *values: Bytes(struct.pack(form, *values))),
            "unpack": _struct_function(_unpack),
            "calcsize": _struct_function(struct.calcsize),
        }
    )


def _array(call: Call) -> TypedList:
    code = {"l": "q", "L": "Q"}.get(call.value(0), call.value(0))
    if code not in tuple("fdbBhHiIqQ"):
        raise NotUnderstoodError("this type of array")
    source = call.value(1, default=Tuple())
    if isinstance(source, Bytes):
        source = nested_lists(np.frombuffer(source.data, code).tolist())
    wheres: list[Where] = source.wheres(call.run) if isinstance(source, List) else []
    return TypedList(items_of(source, call.run), wheres, Scalar(code, code))


def array_module(run: Interpreter) -> Namespace:
    return Namespace({"array": computing(_array)})


def typed_array(value: Any, dtype: Any, run: Interpreter) -> NdArray | Unknown:
    """The value's numbers in this type. An array that already has it is not copied."""
    if isinstance(value, NdArray) and known(value.get_dtype(run)).dtype == dtype:
        return value
    array: NdArray | Unknown = or_unknown(new_array, value, np.dtype(dtype), run)
    return array
