"""Rust's numbers, arrays and structs, and the part of its standard library that cameras use."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source import memory
from frustumlab.programs.source.arithmetic import FLOAT_FUNCTIONS
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.classes import Instance
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glm.types import is_glm
from frustumlab.programs.source.memory import ANY, Place, Scalar, definition_of, variable
from frustumlab.programs.source.values import Builtin, Call, Location, Value, pure, returning

_NAMES_OF_NUMBER_TYPES = {
    memory.FLOAT32: "f32 GLfloat",
    memory.FLOAT64: "f64 GLdouble",
    memory.INT8: "i8",
    memory.UINT8: "u8 GLubyte GLboolean",
    memory.INT16: "i16",
    memory.UINT16: "u16 GLushort",
    memory.INT32: "i32 GLint GLsizei",
    memory.UINT32: "u32 GLuint GLenum",
    memory.INT64: "i64 isize GLsizeiptr GLintptr",
    memory.UINT64: "u64 usize",
}
NUMBER_TYPES = {name: kind for kind, names in _NAMES_OF_NUMBER_TYPES.items() for name in names.split()}
_FLOAT_METHODS: dict[str, Callable[..., Any]] = {
    **{name: function for name, function in FLOAT_FUNCTIONS.items() if name not in ("log", "pow")},
    "ln": np.log,
    "powf": np.power,
    "powi": np.power,
    "recip": np.reciprocal,
    "to_radians": np.radians,
    "to_degrees": np.degrees,
    "abs": np.abs,
    "min": np.fmin,
    "max": np.fmax,
    "clamp": np.clip,
}
# References, pointers, Some and Ok all stand for the value that they hold.
_VIEWS = {"unwrap", "expect", "as_ref", "as_mut", "as_ptr", "as_mut_ptr", "as_slice", "as_bytes", "as_str", "into"}
_VIEWS |= {"iter", "iter_mut", "into_iter", "to_string", "as_c_str", "try_into"}
_CONSTANTS = {"PI": math.pi, "TAU": math.tau, "INFINITY": math.inf, "f32::EPSILON": 2.0**-23}
_CONSTANTS |= {f"FRAC_PI_{divisor}": math.pi / divisor for divisor in (2, 3, 4, 6, 8)}

STANDARD_NAMES: dict[str, Any] = {
    **_CONSTANTS,
    **{f"{owner}::{name}": value for name, value in _CONSTANTS.items() for owner in ("consts", "f32", "f64")},
    **dict.fromkeys(
        ("Some", "Ok", "Into::into", "Box::new", "CString::new", "String::from"), pure(lambda value: value)
    ),
    **dict.fromkeys(("ptr::null", "ptr::null_mut"), returning(0)),
    **dict.fromkeys(("Vec::new", "Vec::with_capacity"), Builtin(lambda call: Array())),
    **dict.fromkeys(("mem::size_of_val", "size_of_val"), pure(lambda value: len(typed_memory(value).memory()))),
}


@dataclass(eq=False)
class Struct(Instance):
    """A field that the text does not show is unknown, and can be given with `--let`."""

    name_wheres: dict[str, Where] = field(default_factory=dict)  # where each field is named

    def member(self, name: str, run: Interpreter) -> Location:
        if name not in self.fields:
            self.fields[name] = variable(run.undeclared(f"self.{name}", run.where).load())
        return self.fields[name]


def copied(value: Any, run: Interpreter) -> Any:
    """The value as it is after a move or a copy: a change to one leaves the other alone."""
    if is_glm(value):
        copy = Place.of(value.type, value.slots)
        copy.fill(value.slots, value.cells(value.type.slot_count).wheres)
        return copy
    if isinstance(value, Array) and not value.unknown:
        run.allocate(value.length + 1)
        array = Array([copied(item, run) for item in value.values()], element_type=value.element_type)
        array.block.wheres.update(value.block.wheres)
        return array
    if isinstance(value, Struct):
        run.step(run.where)
        fields = {name: variable(copied(old.load(), run), definition_of(old)) for name, old in value.fields.items()}
        return Struct(value.of_class, dict(fields), name_wheres=value.name_wheres)
    return value


def cast(value: Any, number_type: Scalar) -> Any:
    """`as`: a float that is too large for a whole number is clamped, and NaN is 0."""
    if isinstance(value, float) and not number_type.is_float:
        bounds = np.iinfo(np.dtype(f"<{number_type.code}"))
        return 0 if math.isnan(value) else int(min(max(value, bounds.min), bounds.max))
    return number_type.convert(value)


def typed_memory(value: Any) -> Any:
    """An array of numbers with no declared type, with the type that GL code nearly always infers: f32 or i32."""
    if not isinstance(value, Array) or value.unknown or value.element_type is not ANY:
        return value
    numbers = value.values()
    if not all(isinstance(number, int | float) for number in numbers):
        return value
    has_floats = any(isinstance(number, float) for number in numbers)
    array = Array(numbers, element_type=memory.FLOAT32 if has_floats else memory.INT32)
    array.block.wheres.update(value.block.wheres)
    return array


def standard_method(name: str, call: Call) -> Any:
    """The result of a method whose receiver is the first argument; NotImplemented if it is not known."""
    receiver = call.value(0)
    if name in _VIEWS:
        return receiver
    if name in ("clone", "to_owned", "to_vec"):
        return copied(receiver, call.run)
    if isinstance(receiver, Array) and name == "len":
        return receiver.unknown or receiver.length
    if isinstance(receiver, Array) and name == "push":
        call.run.allocate(1)
        receiver.append(copied(call.value(1), call.run), call.where_of(1))
        return None
    if isinstance(receiver, Value) or name not in (*_FLOAT_METHODS, "sin_cos"):
        return NotImplemented
    if unknown := call.first_unknown():
        return unknown
    if name == "sin_cos":
        return Array([float(np.sin(receiver)), float(np.cos(receiver))])
    result = float(_FLOAT_METHODS[name](*map(float, call.arguments)))
    return int(result) if isinstance(receiver, int) else result


def size_of(type_name: str, where: Where) -> int | Unknown:
    number_type = NUMBER_TYPES.get(type_name.rpartition("::")[2])
    return number_type.byte_size if number_type else Unknown(f"the size of {type_name}", where)
