"""Buffer objects."""

from frustumlab.programs.machine.call import Call, FixedMemory, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.harmless import new_names
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.constants import CONSTANT_NAMES, GL, constant_name
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.objects import Buffer
from frustumlab.programs.origins import Unknown

MOST_BUFFER_BYTES = 64 * 2**20


@gl_call("glGenBuffers glCreateBuffers", "no", "geometry", is_listed=False)
def _generate(context: Context, call: Call) -> list[int]:
    return new_names(context, call)


@gl_call("glBindBuffer", "nn", "geometry", is_listed=False)
def _bind(context: Context, call: Call) -> None:
    target = _target(call)
    if target == GL.ELEMENT_ARRAY_BUFFER:
        array, buffer = context.vertex_array, named_buffer(context, call, 1)
        if array.elements and buffer is None:
            array.elements_unbound_at = call.where
        array.elements = buffer
    else:
        context.bound_buffers[target] = named_buffer(context, call, 1)


@gl_call("glBindBufferBase", "nnn", "geometry", is_listed=False)
@gl_call("glBindBufferRange", "nnnn-", "geometry", is_listed=False)
def _bind_indexed(context: Context, call: Call) -> None:
    target, buffer = _target(call), named_buffer(context, call, 2)
    if target == GL.UNIFORM_BUFFER:
        context.uniform_buffers[call.count(1)] = buffer, call.count(3) if call.name.endswith("Range") else 0
    else:
        context.written_buffers[target, call.count(1)] = buffer
    context.bound_buffers[target] = buffer


@gl_call("glDispatchCompute", "---", "geometry")
@gl_call("glDispatchComputeIndirect glBeginTransformFeedback", "-", "geometry")
def _write_on_gpu(context: Context, call: Call) -> None:
    is_compute = "Compute" in call.name
    unknown = Unknown(f"what {'a compute shader' if is_compute else 'transform feedback'} writes", call.where)
    for (target, _), buffer in context.written_buffers.items():
        if buffer and (target == GL.TRANSFORM_FEEDBACK_BUFFER) != is_compute:
            buffer.data = unknown


@gl_call("glClearBufferData glClearNamedBufferData", "n----", "geometry", is_listed=False)
@gl_call("glClearBufferSubData glClearNamedBufferSubData", "n------", "geometry", is_listed=False)
def _fill(context: Context, call: Call) -> None:
    addressed_buffer(context, call).data = Unknown(f"what {call.name} writes", call.where)


@gl_call("glCopyBufferSubData glCopyNamedBufferSubData", "nnnnn", "geometry", is_listed=False)
def _copy(context: Context, call: Call) -> None:
    data, start = addressed_buffer(context, call).data, call.count(2)
    if isinstance(data, bytes):
        if start + call.count(4) > len(data):
            raise RejectedError("INVALID_VALUE", f"it reads past the end of a buffer of {len(data)} bytes")
        data = data[start : start + call.count(4)]
    _sub_data(context, Call(call.name, [call.raw(1), call.raw(3), call.raw(4), FixedMemory(data)], call.where))


@gl_call("glBufferData glBufferStorage glNamedBufferData glNamedBufferStorage", "nnm-", "geometry", is_listed=False)
def _data(context: Context, call: Call) -> None:
    buffer = addressed_buffer(context, call)
    buffer.data = _bytes(call, size_index=1)
    buffer.where, buffer.size_where = call.where_of(2), call.where_of(1)
    buffer.stored_type, buffer.array_bytes = "", 0
    if isinstance(buffer.data, bytes) and not isinstance(memory := call.memory(2), int | None):
        whole = memory.read()
        buffer.stored_type, buffer.array_bytes = memory.stored_type, len(whole) if isinstance(whole, bytes) else 0


@gl_call("glBufferSubData glNamedBufferSubData", "nnnm", "geometry", is_listed=False)
def _sub_data(context: Context, call: Call) -> None:
    buffer, data, offset = addressed_buffer(context, call), _bytes(call, size_index=2), call.number_or_unknown(1)
    buffer.stored_type = ""
    if isinstance(buffer.data, Unknown):
        return
    if isinstance(data, Unknown):
        buffer.data = data
    elif isinstance(offset, Unknown):
        buffer.data = offset
    else:
        start = call.count(1)
        if start + len(data) > len(buffer.data):
            raise RejectedError("INVALID_VALUE", f"it writes past the end of a buffer of {len(buffer.data)} bytes")
        buffer.data = buffer.data[:start] + data + buffer.data[start + len(data) :]
    if offset == 0:
        buffer.where = call.where_of(3)


@gl_call("glMapBuffer glMapNamedBuffer", "n-", "geometry", is_listed=False)
@gl_call("glMapBufferRange glMapNamedBufferRange", "n---", "geometry", is_listed=False)
def _map(context: Context, call: Call) -> Unknown:
    unknown = Unknown(f"what is written through {call.name}()", call.where)
    addressed_buffer(context, call).data = unknown
    return unknown


@gl_call("glUnmapBuffer glUnmapNamedBuffer", "-", None, is_listed=False)
def _unmap(context: Context, call: Call) -> int:
    return 1


def named_buffer(context: Context, call: Call, index: int) -> Buffer | None:
    """The buffer that an argument names; None for 0. One with an unknown name starts with unknown content."""
    name = call.object_name(index)
    if name == 0:
        return None
    data = Unknown(f"the content of {name}", call.where) if isinstance(name, str) else b""
    return context.buffers.setdefault(name, Buffer(data, call.where))


def _target(call: Call) -> int:
    target = call.integer(0)
    if target in CONSTANT_NAMES and not CONSTANT_NAMES[target].endswith("_BUFFER"):
        raise RejectedError("INVALID_ENUM", f"{constant_name(target)} is not a buffer target")
    return target


def addressed_buffer(context: Context, call: Call) -> Buffer:
    """The buffer that the first argument names, or that is bound to it."""
    if "Named" in call.name:
        buffer = named_buffer(context, call, 0)
    elif _target(call) == GL.ELEMENT_ARRAY_BUFFER:
        buffer = context.vertex_array.elements
    else:
        buffer = context.bound_buffers.get(_target(call))
    if buffer is None:
        raise RejectedError("INVALID_OPERATION", "no buffer is bound")
    return buffer


def _bytes(call: Call, size_index: int) -> bytes | Unknown:
    """What a size, and the pointer after it, give."""
    try:
        size, memory = call.count(size_index), call.memory(size_index + 1)
    except NotFollowedError:
        return Unknown(f"the size given to {call.name}", call.where_of(size_index))
    if size > MOST_BUFFER_BYTES:
        return Unknown(f"a buffer of more than {MOST_BUFFER_BYTES // 2**20} MB", call.where)
    if memory is None or isinstance(memory, int):
        return bytes(size)
    data = memory.read()
    if isinstance(data, bytes) and len(data) < size:
        return Unknown(f"what {call.name} reads past the end of its array", call.where)
    return data if isinstance(data, Unknown) else data[:size]
