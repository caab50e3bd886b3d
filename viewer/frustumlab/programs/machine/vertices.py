"""The vertices of one draw, read from buffers and client arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from frustumlab.geometry.arrays import Indices, Points4
from frustumlab.programs.machine.call import Memory, RejectedError
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import MOST_EVENTS, Context
from frustumlab.programs.machine.objects import AttributeArray, Buffer, Layout, Slot, VertexArray
from frustumlab.programs.machine.primitives import Elements, elements_below
from frustumlab.programs.origins import NOWHERE, Unknown, Where

MOST_VERTICES = 3_000_000  # in one draw

DATA_TYPES = {
    GL.BYTE: "i1",
    GL.UNSIGNED_BYTE: "u1",
    GL.SHORT: "<i2",
    GL.UNSIGNED_SHORT: "<u2",
    GL.INT: "<i4",
    GL.UNSIGNED_INT: "<u4",
    GL.FIXED: "<i4",
    GL.HALF_FLOAT: "<f2",
    GL.FLOAT: "<f4",
    GL.DOUBLE: "<f8",
}


@dataclass(frozen=True, eq=False)
class VertexInput:
    """One attribute's values: a row for each vertex that is used, or for each instance, or one for all."""

    values: Points4 | Unknown
    where: Where = NOWHERE  # of the data
    layout_where: Where = NOWHERE
    is_per_instance: bool = False
    array: AttributeArray | None = None  # that they were read from


@dataclass(frozen=True, eq=False)
class Batch:
    """What one draw call sends to the vertex stage."""

    name: str
    where: Where
    elements: Elements
    inputs: Mapping[Slot, VertexInput]
    instances: int = 1
    is_immediate: bool = False
    missing_inputs: Unknown | None = None  # if an attribute that has no input here may yet have one

    def input_at(self, slot: Slot) -> VertexInput | None:
        """Attribute 0 and gl_Vertex are the same one."""
        aliases: dict[Slot, Slot] = {0: "gl_Vertex", "gl_Vertex": 0}
        found = self.inputs.get(slot) or self.inputs.get(aliases.get(slot, slot))
        if found is None and self.missing_inputs:
            return VertexInput(self.missing_inputs, self.where)
        return found


def read_arrays(context: Context, elements: Elements, instances: int, first_instance: int) -> dict[Slot, VertexInput]:
    """The values of each enabled array, as they are now."""
    inputs = {}
    for slot, attribute in context.vertex_array.attributes.items():
        if attribute.is_enabled and slot not in ("gl_Normal", "gl_MultiTexCoord0", "index"):
            array = _with_its_binding(context.vertex_array, attribute)
            where = array.source.where if isinstance(array.source, Buffer) else array.data_where
            values = _read(context, array, elements, min(instances, MOST_EVENTS), first_instance)
            inputs[slot] = VertexInput(values, where, array.where, array.divisor > 0, array)
    return inputs


def batch_within(context: Context, batch: Batch, array: AttributeArray) -> Batch | None:
    """The batch without the primitives that reach past the end of this array; None if that leaves none."""
    data = array.source.read() if array.source else None
    if not isinstance(data, bytes):
        return None
    elements = elements_below(batch.elements, _row_count(data, array.layout))
    if not len(elements.corners):
        return None
    inputs = dict(batch.inputs)
    for slot, each in batch.inputs.items():
        if each.array and not each.is_per_instance:
            inputs[slot] = replace(each, values=_read(context, each.array, elements, 1, 0))
    return replace(batch, elements=elements, inputs=inputs)


def cache_of(context: Context, source: Memory, data: bytes) -> dict[object, Any]:
    """For what is decoded from this data. A buffer keeps only that of its latest, since some change for each draw."""
    key = source if isinstance(source, Buffer) else data
    if key not in context.geometry_cache or context.geometry_cache[key][0] != data:
        context.geometry_cache[key] = data, {}
    cache: dict[object, Any] = context.geometry_cache[key][1]
    return cache


def _with_its_binding(vertex_array: VertexArray, attribute: AttributeArray) -> AttributeArray:
    if attribute.binding is None:
        return attribute
    binding = vertex_array.bindings.get(attribute.binding, AttributeArray())
    offset = attribute.layout.offset + binding.layout.offset
    layout = replace(attribute.layout, stride=binding.layout.stride, offset=offset)
    return replace(attribute, source=binding.source, layout=layout, divisor=binding.divisor)


def _read(
    context: Context, array: AttributeArray, elements: Elements, instances: int, first_instance: int
) -> Points4 | Unknown:
    if not array.source:
        return Unknown("the data of an enabled array", array.where)
    data = array.source.read()
    if isinstance(data, Unknown):
        return data
    cache = cache_of(context, array.source, data)
    key = array.layout, elements, array.divisor, instances, first_instance
    if key not in cache:
        rows = first_instance + np.arange(instances) // array.divisor if array.divisor else elements.vertices
        cache[key] = _decoded(data, array.layout, rows)
    values: Points4 | None = cache[key]
    if values is not None:
        return values
    if context.is_webgl:
        raise RejectedError("INVALID_OPERATION", "it reads past the end of a vertex buffer")
    return Unknown("what the draw reads past the end of its vertices", array.where)


def _row_count(data: bytes, layout: Layout) -> int:
    row_bytes = layout.size * np.dtype(DATA_TYPES[layout.gl_type]).itemsize
    return (len(data) - layout.offset - row_bytes) // (layout.stride or row_bytes) + 1


def _decoded(data: bytes, layout: Layout, rows: Indices) -> Points4 | None:
    """These rows of the array, filled up with 0, 0, 0, 1; None if one of them lies outside the data."""
    dtype = np.dtype(DATA_TYPES[layout.gl_type])
    stride, count = layout.stride or layout.size * dtype.itemsize, _row_count(data, layout)
    if not len(rows) or rows.min() < 0 or rows.max() >= count:
        return None
    stored = np.ndarray((count, layout.size), dtype, data, layout.offset, (stride, dtype.itemsize))[rows].astype(float)
    if layout.gl_type == GL.FIXED:
        stored /= 2**16
    elif layout.is_normalized and dtype.kind != "f":
        stored = np.maximum(stored / np.iinfo(dtype).max, -1)
    values = np.tile([0.0, 0.0, 0.0, 1.0], (len(rows), 1))
    values[:, : layout.size] = stored
    return values
