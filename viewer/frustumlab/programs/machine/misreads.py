"""Notes where GL is told to read positions or indices otherwise than the program stored them."""

from collections.abc import Iterable

import numpy as np

from frustumlab.programs.machine.call import Call, Memory
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.objects import AttributeArray, Buffer, Layout
from frustumlab.programs.machine.recording import Misread
from frustumlab.programs.machine.vertices import DATA_TYPES, Batch
from frustumlab.programs.origins import Remark, Where


def note_misread_positions(context: Context, batch: Batch, array: AttributeArray) -> None:
    source, layout = array.source, array.layout
    if source is None or array.divisor or not isinstance(data := source.read(), bytes):
        return
    read_as, data_where = np.dtype(DATA_TYPES[layout.gl_type]), _place_of_data(source, array.data_where)
    end = layout.offset + int(batch.elements.vertices.max()) * _stride(layout) + _row_bytes(layout)
    neighbours = [each.array for each in batch.inputs.values() if each.array and each.array.source is source]
    if _is_other_type(source.stored_type, read_as):
        _note(context, Misread("type", "positions", array.where, data_where, source.stored_type, read_as.name))
    elif _stride(layout) < _row_bytes(layout):
        wanted = max(_stride(layout) * read_as.itemsize, _row_bytes(layout))
        _note(context, Misread("stride", "positions", array.where, data_where, _stride(layout), wanted))
    elif wider := _wider_neighbour(layout, neighbours):
        _note(context, Misread("stride", "positions", array.where, data_where, _stride(layout), _stride(wider.layout)))
    elif end > len(data):
        _note_past_end(context, source, Misread("past-end", "positions", batch.where, data_where, len(data), end))


def note_misread_indices(context: Context, call: Call, source: Memory, read_as: np.dtype[np.generic], end: int) -> None:
    """`end` is the byte after the last one that the draw reads."""
    data, data_where = source.read(), _place_of_data(source, call.where_of(3))
    if _is_other_type(source.stored_type, read_as):
        _note(context, Misread("type", "indices", call.where, data_where, source.stored_type, read_as.name))
    elif isinstance(data, bytes) and end > len(data):
        _note_past_end(context, source, Misread("past-end", "indices", call.where, data_where, len(data), end))


def reads_past_end(context: Context, draw_where: Where) -> bool:
    """Whether all that was noted of this draw is that it goes on too long, so that its start is sound."""
    misread = context.misreads.get(draw_where)
    return misread is not None and misread.kind == "past-end"


def past_end_remark(draw_where: Where) -> Remark:
    return Remark("assumed", "What a draw reads past the end of its data is left out.", draw_where, "geometry")


def _note(context: Context, misread: Misread) -> None:
    context.misreads.setdefault(misread.where, misread)


def _note_past_end(context: Context, source: Memory, misread: Misread) -> None:
    """Blames the upload instead, if the array had all that the draw reads."""
    if isinstance(source, Buffer) and source.array_bytes >= int(misread.other):
        size = Misread("size", misread.what, source.size_where, source.where, misread.found, source.array_bytes)
        _note(context, size)
    else:
        _note(context, misread)


def _place_of_data(source: Memory, pointer_where: Where) -> Where:
    return source.where if isinstance(source, Buffer) else pointer_where


def _is_other_type(stored_type: str, read_as: np.dtype[np.generic]) -> bool:
    """Bytes may hold anything, and half floats are kept in integers. A sign makes no difference to small numbers."""
    if not stored_type or np.dtype(stored_type).itemsize == 1:
        return False
    stored = np.dtype(stored_type)
    return stored.itemsize != read_as.itemsize or (
        stored.itemsize > 2 and (stored.kind == "f") != (read_as.kind == "f")
    )


def _row_bytes(layout: Layout) -> int:
    return layout.size * np.dtype(DATA_TYPES[layout.gl_type]).itemsize


def _stride(layout: Layout) -> int:
    return layout.stride or _row_bytes(layout)


def _wider_neighbour(layout: Layout, neighbours: Iterable[AttributeArray]) -> AttributeArray | None:
    """An attribute that is interleaved with this one, and whose numbers this one's shorter stride runs into."""
    for other in neighbours:
        start, end = sorted([layout, other.layout], key=lambda each: each.offset)
        vertex_bytes = end.offset - start.offset + _row_bytes(end)
        if not other.divisor and start.offset < end.offset and _stride(layout) < vertex_bytes <= _stride(other.layout):
            return other
    return None
