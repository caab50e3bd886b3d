"""java.nio's buffers: views, each with a position and a limit, of bytes in either order."""

import struct
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.jvm.objects import (
    PRIMITIVES,
    JavaArray,
    LibraryClass,
    LibraryObject,
    Methods,
    spend,
)
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import Scalar
from frustumlab.programs.source.values import Builtin, Call, Cells, Location, Value, returning

BIG_ENDIAN, LITTLE_ENDIAN = ">", "<"
ELEMENT_TYPES = {name.title(): scalar for name, scalar in PRIMITIVES.items() if name != "boolean"}


@dataclass(eq=False)
class _Bytes:
    data: bytearray
    unknowns: dict[int, Unknown] = field(default_factory=dict)  # by the offset of a number
    wheres: dict[int, Where | None] = field(default_factory=dict)
    array: JavaArray | None = None  # holds the numbers instead, for a buffer that wraps one


class Buffer(LibraryObject):
    """As GL's argument, it is what lies between its position and its limit."""

    methods = Methods()

    def __init__(self, scalar: Scalar, capacity: int, run: Interpreter, order: str = LITTLE_ENDIAN) -> None:
        run.allocate(capacity * scalar.byte_size // 4)
        self.scalar = scalar
        self.order = order
        self.bytes = _Bytes(bytearray(capacity * scalar.byte_size))
        self.start = 0  # in bytes
        self.position = 0
        self.limit = self.capacity = capacity
        self.is_direct = True
        self.unknown: Unknown | None = None  # set once not even its position is known

    @property
    def remaining(self) -> int:
        return self.limit - self.position

    def type_names(self) -> tuple[str, ...]:
        return (f"{self.scalar.name.title()}Buffer", "Buffer")

    def offset_of(self, index: int) -> int:
        return self.start + index * self.scalar.byte_size

    def read(self, index: int, count: int, scalar: Scalar | None = None, order: str = "") -> Cells:
        """`scalar` is for a buffer of bytes that is read as another type."""
        scalar = scalar or self.scalar
        offsets = self._offsets(index, count, scalar)
        if array := self._wrapped_array(scalar):
            return array.block.cells(offsets.start // scalar.byte_size, count)
        numbers = struct.unpack_from(f"{order or self.order}{count}{scalar.code}", self.bytes.data, offsets.start)
        values = [
            self.unknown or self.bytes.unknowns.get(at, number) for at, number in zip(offsets, numbers, strict=True)
        ]
        return Cells(values, [self.bytes.wheres.get(offset) for offset in offsets])

    def write(self, index: int, cells: Cells, scalar: Scalar | None = None) -> None:
        scalar = scalar or self.scalar
        offsets = self._offsets(index, len(cells.values), scalar)
        if array := self._wrapped_array(scalar):
            array.write(offsets.start // scalar.byte_size, cells.values, cells.wheres)
            return
        layout = struct.Struct(self.order + scalar.code)
        for place, offset in enumerate(offsets):
            number = scalar.convert(cells.values[place])
            if isinstance(number, Unknown):
                self.bytes.unknowns[offset] = number
            else:
                self.bytes.unknowns.pop(offset, None)
                layout.pack_into(self.bytes.data, offset, number)
            self.bytes.wheres[offset] = cells.wheres[place] if cells.wheres else None

    def _wrapped_array(self, scalar: Scalar) -> JavaArray | None:
        if self.bytes.array and self.bytes.array.element_type is not scalar:
            raise NotUnderstoodError("using a wrapped array as numbers of another type")
        return self.bytes.array

    def _offsets(self, index: int, count: int, scalar: Scalar) -> range:
        start = self.offset_of(index)
        end = start + count * scalar.byte_size
        if index < 0 or count < 0 or end > self.offset_of(self.limit):
            raise NotUnderstoodError("going past a buffer's limit, which throws an exception,")
        return range(start, end, scalar.byte_size)

    def view(self, scalar: Scalar) -> "Buffer":
        """What remains of it, as numbers of this type."""
        view = copy(self)
        view.scalar, view.start, view.position = scalar, self.offset_of(self.position), 0
        view.limit = view.capacity = self.remaining * self.scalar.byte_size // scalar.byte_size
        return view

    def element(self, index: Any, run: Interpreter) -> Location:
        return _Element(self, self.position + index)

    def cells(self, most: int) -> Cells:
        return self.read(self.position, min(most, self.remaining), order=LITTLE_ENDIAN)

    def memory(self) -> bytes | Unknown:
        start, end = self.offset_of(self.position), self.offset_of(self.capacity)
        if array := self._wrapped_array(self.scalar):
            return self.unknown or array.block.memory(start // self.scalar.byte_size)
        unknowns = (unknown for offset, unknown in self.bytes.unknowns.items() if start <= offset < end)
        return self.unknown or next(unknowns, None) or bytes(self.bytes.data[start:end])

    def stored_type(self) -> str:
        return np.dtype(f"<{self.scalar.code}").name

    def forget(self, unknown: Unknown) -> None:
        self.unknown = unknown


@dataclass(frozen=True)
class _Element:
    buffer: Buffer
    index: int

    def load(self) -> Any:
        return self.buffer.read(self.index, 1).values[0]

    def store(self, value: Any, where: Where) -> None:
        self.buffer.write(self.index, Cells([value]))


def _put(this: Buffer, call: Call, scalar: Scalar | None = None) -> Buffer:
    scalar = scalar or this.scalar
    arguments = list(call.arguments)
    index = arguments.pop(0) if len(arguments) in (2, 4) else None
    source = arguments[0]
    if isinstance(source, JavaArray):
        start, count = arguments[1:] or (0, source.length)
        cells = source.block.cells(start, count)
    elif isinstance(source, Buffer):
        cells = source.read(source.position, source.remaining)
        source.position = source.limit
    elif isinstance(source, Unknown) and index is None:  # it may be an array, of any length
        this.forget(source)
        return this
    else:
        cells = Cells([source], call.wheres[-1:])
    spend(len(cells.values), call.run)
    if not this.unknown:
        this.write(this.position if index is None else index, cells, scalar)
        if index is None:
            this.position += len(cells.values) * scalar.byte_size // this.scalar.byte_size
    return this


def _get(this: Buffer, call: Call, scalar: Scalar | None = None) -> Any:
    scalar = scalar or this.scalar
    target = call.value(0)
    if isinstance(target, JavaArray):
        start, count = call.arguments[1:] or (0, target.length)
        cells = this.read(this.position, count)
        spend(count, call.run)
        target.write(start, cells.values, cells.wheres)
        this.position += count
        return this
    value = this.read(this.position if target is None else target, 1, scalar).values[0]
    if target is None:
        this.position += scalar.byte_size // this.scalar.byte_size
    return value


def _with_range(this: Buffer, position: int, limit: int) -> Buffer:
    if not this.unknown and not 0 <= position <= limit <= this.capacity:
        raise NotUnderstoodError("a position outside a buffer, which throws an exception,")
    this.position, this.limit = position, limit
    return this


@Buffer.methods.add("position")
def _position(this: Buffer, call: Call) -> Any:
    return _with_range(this, call.value(0), this.limit) if call.arguments else this.unknown or this.position


@Buffer.methods.add("limit")
def _limit(this: Buffer, call: Call) -> Any:
    if not call.arguments:
        return this.unknown or this.limit
    return _with_range(this, min(this.position, call.value(0)), call.value(0))


@Buffer.methods.add("order")
def _order(this: Buffer, call: Call) -> Any:
    if not call.arguments:
        return this.order
    if call.value(0) not in (BIG_ENDIAN, LITTLE_ENDIAN):
        raise NotUnderstoodError("this order of bytes")
    this.order = call.value(0)
    return this


def _view(this: Buffer, call: Call, scalar: Scalar) -> Buffer:
    return this.view(scalar)


Buffer.methods.update(
    put=_put,
    get=_get,
    flip=lambda this, call: _with_range(this, 0, this.position),
    rewind=lambda this, call: _with_range(this, 0, this.limit),
    clear=lambda this, call: _with_range(this, 0, this.capacity),
    capacity=lambda this, call: this.capacity,
    remaining=lambda this, call: this.unknown or this.remaining,
    hasRemaining=lambda this, call: this.unknown or this.remaining > 0,
    duplicate=lambda this, call: copy(this),
    asReadOnlyBuffer=lambda this, call: copy(this),
    slice=lambda this, call: this.view(this.scalar),
)
for _name, _scalar in ELEMENT_TYPES.items():
    Buffer.methods[f"put{_name}"] = partial(_put, scalar=_scalar)
    Buffer.methods[f"get{_name}"] = partial(_get, scalar=_scalar)
    Buffer.methods[f"as{_name}Buffer"] = partial(_view, scalar=_scalar)


def buffer_of(scalar: Scalar, values: Sequence[Any], wheres: Sequence[Where | None], run: Interpreter) -> Buffer:
    buffer = Buffer(scalar, len(values), run)
    buffer.write(0, Cells(values, wheres))
    return buffer


def allocator(scalar: Scalar, order: str = LITTLE_ENDIAN, *, is_direct: bool = True) -> Builtin:
    """A function from a number of elements to a new buffer. That of an unknown size is unknown."""

    def allocate(call: Call) -> Buffer:
        unknown = call.first_unknown()
        buffer = Buffer(scalar, 0 if unknown else call.value(0), call.run, order)
        buffer.is_direct, buffer.unknown = is_direct, unknown
        return buffer

    return Builtin(allocate)


def _wrap(call: Call) -> Buffer:
    array = call.value(0)
    start, count = call.arguments[1:] or (0, array.length)
    buffer = Buffer(array.element_type, array.length, call.run)
    buffer.bytes.array, buffer.is_direct = array, False
    return _with_range(buffer, start, start + count)


def _buffer_class(scalar: Scalar) -> LibraryClass:
    order = BIG_ENDIAN if scalar.byte_size == 1 else LITTLE_ENDIAN
    allocators = {"allocate": allocator(scalar, order, is_direct=False), "allocateDirect": allocator(scalar, order)}
    return LibraryClass(allocators | {"wrap": Builtin(_wrap, takes_unknowns=False)})


NIO_CLASSES: dict[str, Value] = {
    **{f"java.nio.{name}Buffer": _buffer_class(scalar) for name, scalar in ELEMENT_TYPES.items()},
    "java.nio.ByteOrder": LibraryClass(
        {"nativeOrder": returning(LITTLE_ENDIAN)}, {"LITTLE_ENDIAN": LITTLE_ENDIAN, "BIG_ENDIAN": BIG_ENDIAN}
    ),
}
