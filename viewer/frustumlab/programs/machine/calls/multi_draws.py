"""Draws whose counts come from arrays or from a buffer. Each is followed as the plain draws that it stands for."""

import struct
from dataclasses import replace

import numpy as np

from frustumlab.programs.machine.call import Call, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.draws import INDEX_TYPES, draw_arrays, draw_elements
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import MOST_EVENTS, Context
from frustumlab.programs.origins import Unknown

# Count, instances, first, for elements a base vertex, and the base instance.
_ARRAYS_COMMAND, _ELEMENTS_COMMAND = struct.Struct("<IIII"), struct.Struct("<IIIiI")


@gl_call("glMultiDrawArrays", "nvvn", "geometry")
def _multi_draw_arrays(context: Context, call: Call) -> None:
    count = _draw_count(call, 3)
    for first, vertex_count in zip(_items(call, 1, count), _items(call, 2, count), strict=True):
        draw_arrays(context, _as(call, "glDrawArrays", first, vertex_count))


@gl_call("glMultiDrawElements", "nvnvn", "geometry")
@gl_call("glMultiDrawElementsBaseVertex", "nvnvnv", "geometry")
def _multi_draw_elements(context: Context, call: Call) -> None:
    count = _draw_count(call, 4)
    bases = _items(call, 5, count) if call.name.endswith("BaseVertex") else [0] * count
    for index_count, pointer, base in zip(_items(call, 1, count), _items(call, 3, count), bases, strict=True):
        draw_elements(context, _as(call, "glDrawElementsBaseVertex", index_count, call.raw(2), pointer, base))


@gl_call("glDrawArraysIndirect", "nm", "geometry", is_listed=False)
@gl_call("glMultiDrawArraysIndirect", "nmnn", "geometry", is_listed=False)
def _draw_arrays_indirect(context: Context, call: Call) -> None:
    for count, instances, first, base_instance in _commands(context, call, 1, _ARRAYS_COMMAND):
        draw_arrays(context, _as(call, "glDrawArraysInstancedBaseInstance", first, count, instances, base_instance))


@gl_call("glDrawElementsIndirect", "nnm", "geometry", is_listed=False)
@gl_call("glMultiDrawElementsIndirect", "nnmnn", "geometry", is_listed=False)
def _draw_elements_indirect(context: Context, call: Call) -> None:
    name, index_bytes = "glDrawElementsInstancedBaseVertexBaseInstance", np.dtype(call.choice(1, INDEX_TYPES)).itemsize
    for count, instances, first, *bases in _commands(context, call, 2, _ELEMENTS_COMMAND):
        draw_elements(context, _as(call, name, count, call.raw(1), first * index_bytes, instances, *bases))


def _as(call: Call, name: str, *after_mode: object) -> Call:
    return replace(call, name=name, arguments=[call.raw(0), *after_mode], argument_wheres=())


def _draw_count(call: Call, index: int) -> int:
    if call.count(index) > MOST_EVENTS:
        raise NotFollowedError(f"it stands for more than {MOST_EVENTS:,} draws")
    return call.count(index)


def _items(call: Call, index: int, count: int) -> list[object]:
    items = call.raw(index)
    if count and (not hasattr(items, "__len__") or len(items) < count):
        raise NotFollowedError(f"its argument {index + 1} is not known")
    return [items[each] for each in range(count)]


def _commands(context: Context, call: Call, pointer_index: int, layout: struct.Struct) -> list[tuple[int, ...]]:
    count, stride = 1, layout.size
    if "Multi" in call.name:
        count, stride = _draw_count(call, pointer_index + 1), call.count(pointer_index + 2) or layout.size
    pointer = call.memory(pointer_index) or 0
    start = pointer if isinstance(pointer, int) else 0
    source = context.bound_buffers.get(GL.DRAW_INDIRECT_BUFFER) if isinstance(pointer, int) else pointer
    if source is None:
        raise RejectedError("INVALID_OPERATION", "no indirect buffer is bound")
    data = source.read()
    if isinstance(data, Unknown):
        raise NotFollowedError(f"{data.what} is not known")
    if count and start + (count - 1) * stride + layout.size > len(data):
        raise RejectedError("INVALID_OPERATION", "it reads past the end of the indirect buffer")
    return [layout.unpack_from(data, start + index * stride) for index in range(count)]
