"""numpy's dtypes, as a program names them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from frustumlab.programs.source.libraries.python.classes import LibraryClass
from frustumlab.programs.source.libraries.python.containers import Items, List
from frustumlab.programs.source.libraries.python.objects import known
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Call

NUMBER_TYPE_NAMES = ["float16", "float32", "float64", "int8", "int16", "int32", "int64", "bool"]
NUMBER_TYPE_NAMES += ["uint8", "uint16", "uint32", "uint64", "single", "double", "byte", "ubyte", "short", "ushort"]
NUMBER_TYPE_NAMES += ["intc", "uintc", "uint"]
_CODES = (*"efdbBhHiIlLqQ?", "f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8")
_DTYPES = {name: np.dtype(name) for name in (*NUMBER_TYPE_NAMES, "float", "int", *_CODES)}
_MOST_FIELD_NUMBERS = 64


class DType(LibraryClass):
    """A dtype as a program's value. Calling it runs `convert`."""

    def __init__(self, dtype: np.dtype[Any], convert: Callable[[Call], Any]) -> None:
        super().__init__(dtype.name, convert, members={"itemsize": dtype.itemsize})
        self.dtype = dtype

    def operate(self, operator: str, call: Call) -> Any:
        if operator in ("==", "!="):
            return (dtype_of(call.value(0)) == dtype_of(call.value(1))) == (operator == "==")
        return NotImplemented


def dtype_of(value: Any) -> np.dtype[Any] | None:
    """The dtype that a program names by a type, a text or a list of fields; None for None."""
    if known(value) is None:
        return None
    if isinstance(value, DType):
        return value.dtype
    if isinstance(value, List):
        fields = [each.values() for each in value.values()[:_MOST_FIELD_NUMBERS]]
        return np.dtype([(str(name), _field_type(kind), _field_shape(*shape)) for name, kind, *shape in fields])
    name = value.name if isinstance(value, LibraryClass) else str(value).lstrip("<=|")
    if name not in _DTYPES:
        raise NotUnderstoodError("this dtype")
    return _DTYPES[name]


def _field_type(kind: Any) -> np.dtype[Any] | None:
    dtype = None if isinstance(kind, List) else dtype_of(kind)
    if dtype is None or dtype.names:
        raise NotUnderstoodError("this dtype")
    return dtype


def _field_shape(shape: Any = None) -> tuple[int, ...]:
    if shape is None:
        return ()
    sides = tuple(shape.values()) if isinstance(shape, Items) else (shape,)
    if math.prod(map(int, sides)) > _MOST_FIELD_NUMBERS:
        raise NotUnderstoodError("a dtype as large as this")
    return sides
