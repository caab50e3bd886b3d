"""Arrays and typed arrays."""

from collections.abc import Iterator, Sequence
from functools import cmp_to_key
from typing import Any

from frustumlab.programs.origins import NOWHERE, Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript.objects import JsObject, call_with, is_true, values_of
from frustumlab.programs.source.libraries.javascript.primitives import (
    NotKnownError,
    is_nullish,
    is_strictly_equal,
    known,
    number_or_unknown,
    to_integer,
    to_number,
    to_text,
)
from frustumlab.programs.source.limits import NotUnderstoodError, require_size
from frustumlab.programs.source.memory import ANY, Place, Scalar, Type
from frustumlab.programs.source.text import joined
from frustumlab.programs.source.values import Accessor, Call, Cells, Constant, Location

Item = tuple[Any, Where]  # an element, and the text that gave it

_CHANGING_METHODS = {"push", "pop", "shift", "unshift", "splice", "fill", "set", "sort", "reverse", "forEach"}


class ElementType(Scalar):
    def convert(self, value: Any) -> Any:
        number = number_or_unknown(value)
        return 0 if number != number and not self.is_float else super().convert(number)


_CODES = {"Float32": "f", "Float64": "d", "Int8": "b", "Uint8": "B", "Int16": "h", "Uint16": "H", "Int32": "i"}
ELEMENT_TYPES = {f"{name}Array": ElementType(name, code) for name, code in {**_CODES, "Uint32": "I"}.items()}
FLOAT32_ELEMENT = ELEMENT_TYPES["Float32Array"]


class JsArray(Array, JsObject):
    """A typed array if it has an element type."""

    def __init__(self, values: Sequence[Any] = (), wheres: Sequence[Where] = (), element_type: Type = ANY) -> None:
        JsObject.__init__(self)
        Array.__init__(self, values, wheres, element_type)

    def items(self) -> list[Item]:
        known(self.unknown)
        return [(value, self.block.wheres.get(index, NOWHERE)) for index, value in enumerate(self.block.slots)]

    def values(self) -> list[Any]:
        known(self.unknown)
        return list(self.block.slots)

    def cells(self, most: int) -> Cells | None:
        cells = super().cells(most)
        return cells and Cells(cells.values, [where if where and where.file else None for where in cells.wheres])

    def element(self, index: Any, run: Interpreter) -> Location:
        if isinstance(index, str) and not index.isdecimal():
            return self.member(index, run)
        if self.unknown:
            return Accessor(lambda: self.unknown, lambda value, where: None)
        number = index if type(index) is int else to_number(index)
        if not number >= 0 or number % 1:
            return self.member(to_text(index), run)
        if number < len(self.block.slots):
            return Place(self.block, int(number), self.element_type)

        def grow(value: Any, where: Where) -> None:
            if self.element_type is ANY:
                self._resize(int(number) + 1, run)
                self.at(int(number)).store(value, where)

        return Accessor(lambda: self.block.slots[int(number)] if number < self.length else None, grow)

    def keys(self) -> list[str]:
        return [str(index) for index in range(len(self.values()))]

    def text(self) -> str | Unknown:
        return self.unknown or self._joined(",")

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if name == "length":
            return Accessor(lambda: self.unknown or self.length, lambda size, _: self._resize(to_integer(size), run))
        if self.element_type is not ANY:
            size = self.element_type.byte_size
            members = {"BYTES_PER_ELEMENT": size, "byteLength": self.unknown or size * self.length}
            if name in members:
                return Constant(members[name])
            if name == "buffer" and not isinstance(self.block.slots, SharedSlots):
                return Constant(ArrayBuffer(size * self.length, self))
        return super().library_member(name, run)

    def absent(self, name: str, run: Interpreter) -> Any:
        return Unknown(f"the member {name}", run.where) if name in ("buffer", "byteOffset") else None

    def invoke(self, name: str, call: Call) -> Any:
        try:
            return super().invoke(name, call)
        except NotKnownError as error:
            if name == "forEach":
                raise
            if name in _CHANGING_METHODS:
                self.forget(error.unknown)
            return error.unknown

    def view(self, start: int, count: int) -> "JsArray":
        """A typed array that shares these elements."""
        known(self.unknown)
        if not 0 <= start <= start + count <= self.length:
            raise NotUnderstoodError("a view past the end of its buffer")
        view = JsArray(element_type=self.element_type)
        shared: Any = SharedSlots(self.block.slots, start, count)
        view.block.slots = shared
        return view

    def js_push(self, call: Call) -> Any:
        call.run.allocate(len(call.arguments))
        if self.element_type is not ANY:
            raise NotUnderstoodError("push on a typed array, which throws an exception")
        require_size(self.length + len(call.arguments))
        self.block.wheres.update(enumerate(call.wheres, self.length))
        self.block.slots += call.arguments
        return self.unknown or self.length

    def js_pop(self, call: Call) -> Any:
        known(self.unknown)
        return self.block.slots.pop() if self.length else None

    def js_shift(self, call: Call) -> Any:
        items = self.items()
        self._replace(items[1:], call)
        return items[0][0] if items else None

    def js_unshift(self, call: Call) -> Any:
        self._replace(_arguments(call) + self.items(), call)
        return self.length

    def js_splice(self, call: Call) -> Any:
        items = self.items()
        start = slice(to_integer(call.value(0)), None).indices(len(items))[0]
        end = start + max(to_integer(call.value(1), len(items)), 0)
        self._replace(items[:start] + _arguments(call)[2:] + items[end:], call)
        return array_of(items[start:end], call)

    def js_reverse(self, call: Call) -> Any:
        self._replace(self.items()[::-1], call)
        return self

    def js_sort(self, call: Call) -> Any:
        def compare(left: Item, right: Item) -> int:
            difference = to_number(call.run.call_back(call.value(0), call.where, left[0], right[0]))
            return (difference > 0) - (difference < 0)

        if call.arguments:
            self._replace(sorted(self.items(), key=cmp_to_key(compare)), call)
        elif self.element_type is ANY:
            self._replace(sorted(self.items(), key=lambda item: to_text(item[0])), call)
        else:
            self._replace(sorted(self.items(), key=lambda item: to_number(item[0])), call)
        return self

    def js_fill(self, call: Call) -> Any:
        call.run.allocate(self.length)
        for index in range(self.length)[self._range(call, 1)]:
            self.at(index).store(call.value(0), call.where_of(0))
        return self

    def js_set(self, call: Call) -> None:
        for index, item in enumerate(items_of(call.value(0), call), to_integer(call.value(1))):
            self.at(index).store(*item)

    def js_slice(self, call: Call) -> Any:
        known(self.unknown)
        indices = range(self.length)[self._range(call, 0)]
        items = [(self.block.slots[index], self.block.wheres.get(index, NOWHERE)) for index in indices]
        return array_of(items, call, self.element_type)

    def js_subarray(self, call: Call) -> Any:
        indices = range(self.length)[self._range(call, 0)]
        return self.view(indices.start, len(indices))

    def js_concat(self, call: Call) -> Any:
        return array_of(self.items() + _flattened(_arguments(call), 1, call), call)

    def js_flat(self, call: Call) -> Any:
        return array_of(_flattened(self.items(), to_integer(call.value(0), 1), call), call)

    def js_flatMap(self, call: Call) -> Any:
        return array_of(_flattened([(result, call.where) for _, _, result in self._visits(call)], 1, call), call)

    def js_join(self, call: Call) -> Any:
        return self._joined(to_text(call.value(0, default=",")))

    def js_toString(self, call: Call) -> Any:
        return self.text()

    def js_at(self, call: Call) -> Any:
        index = to_integer(call.value(0))
        return self.element(index + self.length if index < 0 else index, call.run).load()

    def js_indexOf(self, call: Call) -> Any:
        wanted = known(call.value(0))
        call.run.allocate(self.length)
        return next((index for index, value in enumerate(self.values()) if is_strictly_equal(known(value), wanted)), -1)

    def js_includes(self, call: Call) -> Any:
        return self.js_indexOf(call) >= 0

    def js_forEach(self, call: Call) -> None:
        for _ in self._visits(call):
            pass

    def js_map(self, call: Call) -> Any:
        return array_of([(result, call.where) for _, _, result in self._visits(call)], call, self.element_type)

    def js_filter(self, call: Call) -> Any:
        return array_of([(value, call.where) for _, value in self._matches(call)], call, self.element_type)

    def js_find(self, call: Call) -> Any:
        return next((value for _, value in self._matches(call)), None)

    def js_findIndex(self, call: Call) -> Any:
        return next((index for index, _ in self._matches(call)), -1)

    def js_some(self, call: Call) -> Any:
        return self.js_findIndex(call) >= 0

    def js_every(self, call: Call) -> Any:
        return all(is_true(result, call.run) for _, _, result in self._visits(call))

    def js_reduce(self, call: Call) -> Any:
        return self._reduced(list(enumerate(self.values())), call)

    def js_reduceRight(self, call: Call) -> Any:
        return self._reduced(list(enumerate(self.values()))[::-1], call)

    def js_keys(self, call: Call) -> Any:
        return array_of([(index, call.where) for index in range(len(self.values()))], call)

    def js_values(self, call: Call) -> Any:
        return self

    def js_entries(self, call: Call) -> Any:
        return array_of([(JsArray(pair), call.where) for pair in enumerate(self.values())], call)

    def _reduced(self, pairs: list[tuple[int, Any]], call: Call) -> Any:
        total = call.value(1) if len(call.arguments) > 1 else pairs.pop(0)[1]
        for index, value in pairs:
            total = call.run.call_back(call.value(0), call.where, total, value, index, self)
        return total

    def _visits(self, call: Call) -> Iterator[tuple[int, Any, Any]]:
        """Each index and element, with what the callback makes of them."""
        for index, value in enumerate(self.values()):
            yield index, value, call_with(call.value(0), call.value(1), call.with_arguments(value, index, self))

    def _matches(self, call: Call) -> Iterator[tuple[int, Any]]:
        return ((index, value) for index, value, result in self._visits(call) if is_true(result, call.run))

    def _range(self, call: Call, first: int) -> slice:
        return slice(to_integer(call.value(first)), to_integer(call.value(first + 1), self.length))

    def _joined(self, separator: str) -> str | Unknown:
        parts, size = [], 0
        try:
            for value in self.values():
                parts += [separator, "" if is_nullish(value) else to_text(value)]
                size = require_size(size + len(separator) + len(parts[-1]))
        except NotKnownError as error:
            return error.unknown
        return joined(parts[1:])

    def _replace(self, items: list[Item], call: Call) -> None:
        call.run.allocate(len(items))
        self.block.slots[:] = [value for value, _ in items]
        self.block.wheres = {index: where for index, (_, where) in enumerate(items)}

    def _resize(self, length: int, run: Interpreter) -> None:
        if self.element_type is ANY:
            run.allocate(max(require_size(length) - self.length, 0))
            self.block.slots[length:] = []
            self.block.slots += [None] * (length - self.length)


class SharedSlots:
    """A run of another typed array's slots, which stands in for a list of its own."""

    def __init__(self, slots: list[Any], start: int, count: int) -> None:
        self._slots = slots
        self._indices = range(start, start + count)

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self._slots[each] for each in self._indices[index]]
        return self._slots[self._indices[index]]

    def __setitem__(self, index: int, value: Any) -> None:
        self._slots[self._indices[index]] = value


class ArrayBuffer(JsObject):
    """It is followed as long as all its views have one type."""

    def __init__(self, byte_count: int, whole: JsArray | None = None) -> None:
        super().__init__({"byteLength": byte_count})
        self.byte_count = byte_count
        self.whole = whole

    def view(self, element_type: Type, call: Call) -> JsArray:
        size = element_type.byte_size
        if self.whole is None:
            self.whole = zeros(self.byte_count // size, call, element_type)
        if self.whole.element_type is not element_type:
            self.forget(Unknown("a buffer with views of several types", call.where))
            raise NotUnderstoodError("a buffer with views of several types")
        start = to_integer(call.value(1)) // size
        return self.whole.view(start, to_integer(call.value(2), self.whole.length - start))

    def memory(self) -> bytes | Unknown:
        return self.whole.memory() if self.whole else self.unknown or bytes(require_size(self.byte_count))

    def forget(self, unknown: Unknown) -> None:
        self.unknown = unknown
        if self.whole:
            self.whole.block.slots[:] = [unknown] * self.whole.length


def array_of(items: Sequence[Item], call: Call, element_type: Type = ANY) -> JsArray:
    call.run.allocate(len(items))
    return JsArray([value for value, _ in items], [where for _, where in items], element_type)


def zeros(count: int, call: Call, element_type: Type) -> JsArray:
    """An array of zeros; of undefined, if it has no element type."""
    call.run.allocate(count)
    array = JsArray(element_type=element_type)
    array.block.slots = [element_type.zero()] * count
    return array


def items_of(iterable: Any, call: Call) -> list[Item]:
    if isinstance(iterable, JsArray):
        call.run.allocate(iterable.length)
        return iterable.items()
    if isinstance(iterable, JsObject) and "length" in iterable.fields:
        count = to_integer(iterable.get("length"))
        call.run.allocate(count)
        return [(iterable.get(str(index)), call.where) for index in range(count)]
    return [(value, call.where) for value in values_of(iterable, call.run)]


def _arguments(call: Call) -> list[Item]:
    return [(value, call.where_of(index)) for index, value in enumerate(call.arguments)]


def _flattened(items: list[Item], depth: int, call: Call) -> list[Item]:
    flat = []
    for value, where in items:
        if isinstance(value, JsArray) and value.element_type is ANY and depth > 0:
            call.run.step(call.where)
            flat += _flattened(items_of(value, call), depth - 1, call)
        else:
            flat.append((value, where))
    return flat
