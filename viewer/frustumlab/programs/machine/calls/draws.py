"""Draws from vertex arrays."""

import numpy as np

from frustumlab.programs.machine.call import Call, Memory, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.arrays import check_array_is_bound
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.drawing import record_batch, record_mesh, record_not_followed
from frustumlab.programs.machine.misreads import note_misread_indices, past_end_remark, reads_past_end
from frustumlab.programs.machine.primitives import MODES, Elements, indexed_elements, sequential_elements
from frustumlab.programs.machine.vertices import MOST_VERTICES, Batch, cache_of, read_arrays
from frustumlab.programs.origins import Unknown

INDEX_TYPES = {GL.UNSIGNED_BYTE: "<u1", GL.UNSIGNED_SHORT: "<u2", GL.UNSIGNED_INT: "<u4"}


@gl_call("glDrawArrays", "nnn", "geometry")
@gl_call("glDrawArraysInstanced", "nnnn", "geometry")
@gl_call("glDrawArraysInstancedBaseInstance", "nnnnn", "geometry")
def draw_arrays(context: Context, call: Call) -> None:
    if _is_for_a_later_stage(context, call):
        return
    elements: Elements | Unknown | None = _first_unknown(call)
    if elements is None:
        key = _mode(context, call), call.count(1), _vertex_count(call, 2)
        if key not in context.geometry_cache:
            context.geometry_cache[key] = sequential_elements(*key)
        elements = context.geometry_cache[key]
    _draw(context, call, elements, instances_index=3)


@gl_call("glDrawElements", "nnnm", "geometry")
@gl_call("glDrawElementsInstanced glDrawElementsBaseVertex", "nnnmn", "geometry")
@gl_call("glDrawElementsInstancedBaseVertex glDrawElementsInstancedBaseInstance", "nnnmnn", "geometry")
@gl_call("glDrawElementsInstancedBaseVertexBaseInstance", "nnnmnnn", "geometry")
def draw_elements(context: Context, call: Call) -> None:
    if not _is_for_a_later_stage(context, call):
        _draw(context, call, _first_unknown(call) or _read_elements(context, call), instances_index=4)


@gl_call("glDrawRangeElements", "n--nnm", "geometry")
@gl_call("glDrawRangeElementsBaseVertex", "n--nnmn", "geometry")
def _draw_range(context: Context, call: Call) -> None:
    draw_elements(context, Call(call.name, [call.raw(0), *call.arguments[3:]], call.where))


def _is_for_a_later_stage(context: Context, call: Call) -> bool:
    """Whether its primitives are those of a tessellation or geometry shader. Records it as not followed, if so."""
    if isinstance(call.raw(0), Unknown) or not GL.LINES_ADJACENCY <= call.integer(0) <= GL.PATCHES:
        return False
    kind = "patches, for tessellation" if call.integer(0) == GL.PATCHES else "primitives with adjacency"
    record_not_followed(context, call, f"{call.name} was not followed: it draws {kind}.")
    return True


def _draw(context: Context, call: Call, elements: Elements | Unknown, instances_index: int) -> None:
    check_array_is_bound(context)
    if isinstance(elements, Unknown):
        record_mesh(context, elements, call.where, call.name)
        return
    instances = call.count(instances_index) if "Instanced" in call.name else 1
    if len(elements.corners):
        first_instance = call.count(len(call.arguments) - 1) if call.name.endswith("BaseInstance") else 0
        inputs = read_arrays(context, elements, instances, first_instance)
        # With no array ever described, they were set up somewhere that was not seen.
        unknown = context.vertex_array.unknown
        if not context.vertex_array.attributes or any(isinstance(slot, str) and slot[:3] != "gl_" for slot in inputs):
            unknown = unknown or Unknown(f"the vertices of {call.name}", call.where)
        record_batch(context, Batch(call.name, call.where, elements, inputs, instances, missing_inputs=unknown))


def _read_elements(context: Context, call: Call) -> Elements | Unknown:
    mode, count, dtype = _mode(context, call), _vertex_count(call, 1), np.dtype(call.choice(2, INDEX_TYPES))
    pointer = call.memory(3)
    source: Memory | None = context.vertex_array.elements
    if pointer is not None and not isinstance(pointer, int):
        source = pointer
    if source is None:
        if context.vertex_array.unknown or not context.vertex_array.attributes:
            return Unknown(f"the indices of {call.name}", call.where)
        raise RejectedError(
            "INVALID_OPERATION", "no element buffer is bound", cause=context.vertex_array.elements_unbound_at
        )
    data = source.read()
    if isinstance(data, Unknown):
        return data
    start = pointer if isinstance(pointer, int) else 0
    end = start + count * dtype.itemsize
    note_misread_indices(context, call, source, dtype, end)
    if end > len(data):
        if context.is_webgl:
            raise RejectedError("INVALID_OPERATION", "it reads past the end of the element buffer")
        end = len(data) - (len(data) - start) % dtype.itemsize
        if end <= start or not reads_past_end(context, call.where):
            return Unknown(f"what {call.name} reads past the end of its indices", call.where)
        context.remark(past_end_remark(call.where))
    restart = None
    if context.get("primitive_restart_fixed") or context.window.profile == "webgl2":
        restart = int(np.iinfo(dtype).max)
    elif context.get("primitive_restart"):
        restart = context.get("restart_index")
    base = 0
    if "BaseVertex" in call.name:
        base = call.integer(5 if "Instanced" in call.name else 4)
    cache, key = cache_of(context, source, data), (mode, start, end, dtype, restart, base)
    if key not in cache:
        cache[key] = indexed_elements(mode, np.frombuffer(data[start:end], dtype), restart, base)
    elements: Elements = cache[key]
    return elements


def _first_unknown(call: Call) -> Unknown | None:
    return next((each for each in call.arguments if isinstance(each, Unknown)), None)


def _mode(context: Context, call: Call) -> int:
    mode = call.integer(0)
    name = call.choice(0, MODES)
    if mode >= GL.QUADS and context.window.profile != "compatibility":
        raise RejectedError("INVALID_ENUM", f"a {context.window.profile} context cannot draw {name}")
    return mode


def _vertex_count(call: Call, index: int) -> int:
    if call.count(index) > MOST_VERTICES:
        raise NotFollowedError(f"it draws more than {MOST_VERTICES:,} vertices")
    return call.count(index)
