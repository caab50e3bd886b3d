"""The rows of one PLY element, which may hold lists of any length."""

import struct
from array import array
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.geometry.arrays import Bytes, Indices, Table


class Column(NamedTuple):
    """One property of every row of an element."""

    values: Table  # for a list, every row's values in turn
    lengths: Indices | None = None  # for a list, each row's number of values


Columns = dict[str, Column]  # by property name
_STRUCT_LETTERS = {"i1": "b", "u1": "B", "i2": "h", "u2": "H", "i4": "i", "u4": "I", "i8": "q", "u8": "Q", "f8": "d"}
_ROWS_BETWEEN_REPORTS = 1 << 14


@dataclass(frozen=True)
class Property:
    name: str
    declared_type: str  # numpy's code for the type in the header
    stored_type: str  # and for the type in the data, which for a text file is doubles
    length_type: str = ""  # the stored type of a list's length; empty for a single value


@dataclass(frozen=True)
class Element:
    name: str
    count: int
    properties: list[Property]


def _cut_off_error(element: Element) -> InputError:
    return InputError(
        f'its header claims {element.count:,} of "{element.name}", more than the file holds. Is it cut off?'
    )


def check_fits(element: Element, bytes_left: int) -> None:
    """Raises InputError if the element's rows cannot fit in this many bytes."""
    least_row_bytes = sum(np.dtype(item.length_type or item.stored_type).itemsize for item in element.properties)
    if element.count * least_row_bytes > bytes_left:
        raise _cut_off_error(element)


def read_rows(data: Bytes, offset: int, element: Element, progress: Progress) -> tuple[Columns, int]:
    """The columns, and the offset at which the next element begins."""
    check_fits(element, len(data) - offset)
    return _read_even_rows(data, offset, element, progress) or _read_uneven_rows(data, offset, element, progress)


def _read_even_rows(data: Bytes, offset: int, element: Element, progress: Progress) -> tuple[Columns, int] | None:
    """The columns as views of the data, or None unless each row's lists are as long as the first row's."""
    starts, lengths, end = _locate_values(data, offset, element, 1, progress)
    stride = end - offset
    count = element.count
    if offset + stride * count > len(data):
        return None
    columns: Columns = {}
    for item, start, length in zip(element.properties, starts[0].tolist(), lengths[0].tolist(), strict=True):
        if not item.length_type:
            columns[item.name] = Column(np.ndarray(count, item.stored_type, data, start, (stride,)))
            continue
        length_start = start - np.dtype(item.length_type).itemsize
        if (np.ndarray(count, item.length_type, data, length_start, (stride,)) != length).any():
            return None
        values = np.ndarray(
            (count, length), item.stored_type, data, start, (stride, np.dtype(item.stored_type).itemsize)
        )
        columns[item.name] = Column(values, np.broadcast_to(np.int32(length), count))
    return columns, offset + stride * count


def _read_uneven_rows(data: Bytes, offset: int, element: Element, progress: Progress) -> tuple[Columns, int]:
    """The columns as copies, for lists of any lengths."""
    starts, lengths, end = _locate_values(data, offset, element, element.count, progress)
    columns: Columns = {}
    for item, start, length in zip(element.properties, starts.T, lengths.T, strict=True):
        size = np.dtype(item.stored_type).itemsize
        at_every_byte = np.ndarray(max(len(data) - size + 1, 0), item.stored_type, data, 0, (1,))
        offsets = np.repeat(start - size * (np.cumsum(length) - length), length) + size * np.arange(length.sum())
        columns[item.name] = Column(at_every_byte[offsets], length if item.length_type else None)
    return columns, end


def _locate_values(
    data: Bytes, offset: int, element: Element, rows: int, progress: Progress
) -> tuple[Table, Table, int]:
    """The offset and the number of values of each property in each row, and the offset after the last row."""
    layout = [(np.dtype(item.stored_type).itemsize, _length_reader(item)) for item in element.properties]
    found = array("q")
    memory = data.data
    try:
        for row in range(rows):
            if row % _ROWS_BETWEEN_REPORTS == 0:
                progress(row / rows)
            for size, reader in layout:
                length = 1
                if reader:
                    length = int(reader.unpack_from(memory, offset)[0])
                    offset += reader.size
                if length < 0:
                    raise ValueError(length)
                found.extend((offset, length))
                offset += size * length
    except (struct.error, ValueError, OverflowError):
        raise _cut_off_error(element) from None
    if offset > len(data):
        raise _cut_off_error(element)
    table = np.frombuffer(found, np.int64).reshape(rows, -1, 2)
    return table[..., 0], table[..., 1], offset


def _length_reader(item: Property) -> struct.Struct | None:
    if not item.length_type:
        return None
    byte_order = item.length_type[0]
    return struct.Struct(byte_order + _STRUCT_LETTERS[item.length_type[1:]])
