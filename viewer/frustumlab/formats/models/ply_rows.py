"""The rows of one PLY element, which may hold lists of any length."""

import struct
from array import array
from dataclasses import dataclass

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.geometry.linalg import Array

Columns = dict[str, tuple[Array, Array | None]]  # by property: its values, and for a list each row's length


@dataclass(frozen=True)
class Property:
    name: str
    declared: str
    stored: str
    length_stored: str = ""  # of a list


@dataclass(frozen=True)
class Element:
    name: str
    count: int
    properties: list[Property]


def _cut_off(element: Element) -> InputError:
    return InputError(
        f'its header claims {element.count:,} of "{element.name}", more than the file holds. Is it cut off?'
    )


def check_room(element: Element, room: int) -> None:
    least = sum(np.dtype(item.length_stored or item.stored).itemsize for item in element.properties)
    if element.count * least > room:
        raise _cut_off(element)


def read_rows(data: Array, offset: int, element: Element, progress: Progress) -> tuple[Columns, int]:
    """The columns, and the offset at which the next element begins."""
    check_room(element, len(data) - offset)
    return _read_even_rows(data, offset, element, progress) or _read_uneven_rows(data, offset, element, progress)


def _read_even_rows(data: Array, offset: int, element: Element, progress: Progress) -> tuple[Columns, int] | None:
    """Nearly always each row's lists are as long as the first row's, and then the columns are just views."""
    starts, lengths, end = _walk(data, offset, element, 1, progress)
    stride, count = end - offset, element.count
    if offset + stride * count > len(data):
        return None
    columns: Columns = {}
    for item, start, length in zip(element.properties, starts[0].tolist(), lengths[0].tolist(), strict=True):
        if not item.length_stored:
            columns[item.name] = np.ndarray(count, item.stored, data, start, (stride,)), None
            continue
        before = start - np.dtype(item.length_stored).itemsize
        if (np.ndarray(count, item.length_stored, data, before, (stride,)) != length).any():
            return None
        values = np.ndarray((count, length), item.stored, data, start, (stride, np.dtype(item.stored).itemsize))
        columns[item.name] = values, np.broadcast_to(np.int32(length), count)
    return columns, offset + stride * count


def _read_uneven_rows(data: Array, offset: int, element: Element, progress: Progress) -> tuple[Columns, int]:
    starts, lengths, end = _walk(data, offset, element, element.count, progress)
    columns: Columns = {}
    for item, start, length in zip(element.properties, starts.T, lengths.T, strict=True):
        size = np.dtype(item.stored).itemsize
        at_every_byte = np.ndarray(max(len(data) - size + 1, 0), item.stored, data, 0, (1,))
        places = np.repeat(start - size * (np.cumsum(length) - length), length) + size * np.arange(length.sum())
        columns[item.name] = at_every_byte[places], length if item.length_stored else None
    return columns, end


def _walk(data: Array, offset: int, element: Element, rows: int, progress: Progress) -> tuple[Array, Array, int]:
    """Where each property of each row begins, and how many values it has. Each row depends on the last."""
    plan = [(np.dtype(item.stored).itemsize, _length_reader(item)) for item in element.properties]
    found, memory = array("q"), data.data
    try:
        for row in range(rows):
            if not row & 0x3FFF:
                progress(row / rows)
            for size, reader in plan:
                length = 1
                if reader:
                    length = int(reader.unpack_from(memory, offset)[0])
                    offset += reader.size
                if length < 0:
                    raise ValueError(length)
                found.extend((offset, length))
                offset += size * length
    except (struct.error, ValueError, OverflowError):
        raise _cut_off(element) from None
    if offset > len(data):
        raise _cut_off(element)
    table = np.frombuffer(found, np.int64).reshape(rows, -1, 2)
    return table[..., 0], table[..., 1], offset


def _length_reader(item: Property) -> struct.Struct | None:
    letters = {"i1": "b", "u1": "B", "i2": "h", "u2": "H", "i4": "i", "u4": "I", "i8": "q", "u8": "Q", "f8": "d"}
    return struct.Struct(item.length_stored[0] + letters[item.length_stored[1:]]) if item.length_stored else None
