"""Vertex arrays: where each attribute comes from."""

from dataclasses import replace
from typing import Any

from frustumlab.programs.machine.call import Call, FixedMemory, Memory, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.buffers import named_buffer
from frustumlab.programs.machine.calls.harmless import new_names
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.objects import AttributeArray, Layout, Slot, VertexArray
from frustumlab.programs.machine.vertices import DATA_TYPES
from frustumlab.programs.origins import Unknown

_MOST_ATTRIBUTES = 16
_CLIENT_STACK_DEPTH = 16
_CLIENT_ARRAYS = {
    GL.VERTEX_ARRAY: "gl_Vertex",
    GL.COLOR_ARRAY: "gl_Color",
    GL.NORMAL_ARRAY: "gl_Normal",
    GL.TEXTURE_COORD_ARRAY: "gl_MultiTexCoord0",
    GL.INDEX_ARRAY: "index",
}


@gl_call("glGenVertexArrays glCreateVertexArrays", "no", "geometry", is_listed=False)
def _generate(context: Context, call: Call) -> list[int]:
    names = new_names(context, call)
    context.vertex_arrays.update({name: VertexArray() for name in names})
    return names


@gl_call("glBindVertexArray", "n", "geometry", is_listed=False)
def _bind(context: Context, call: Call) -> None:
    context.vertex_array = _named_array(context, call)


@gl_call("glEnableClientState glDisableClientState", "n", "geometry", is_fixed_function=True, is_listed=False)
def _enable_client_state(context: Context, call: Call) -> None:
    _change(context.vertex_array, call.choice(0, _CLIENT_ARRAYS), is_enabled="Enable" in call.name)


@gl_call("glVertexPointer glColorPointer", "nnnm", "geometry", is_fixed_function=True, is_listed=False)
def _client_pointer(context: Context, call: Call) -> None:
    is_color = call.name == "glColorPointer"
    _point(context, call, "gl_Color" if is_color else "gl_Vertex", is_color, stride_index=2)


@gl_call("glVertexAttribPointer", "nnnnnm", "geometry", is_listed=False)
def _attribute_pointer(context: Context, call: Call) -> None:
    _point(context, call.without_first(), _slot(call), call.raw(3) not in (0, None), stride_index=3)


@gl_call("glVertexAttribIPointer glVertexAttribLPointer", "nnnnm", "geometry", is_listed=False)
def _unconverted_pointer(context: Context, call: Call) -> None:
    _point(context, call.without_first(), _slot(call), False, stride_index=2)


@gl_call("glEnableVertexAttribArray glDisableVertexAttribArray", "n", "geometry", is_listed=False)
@gl_call("glEnableVertexArrayAttrib glDisableVertexArrayAttrib", "nn", "geometry", is_listed=False)
def _enable(context: Context, call: Call) -> None:
    array, call = _addressed_array(context, call)
    _change(array, _slot(call), is_enabled="Enable" in call.name)


@gl_call("glVertexAttribDivisor", "nn", "geometry")
def _divisor(context: Context, call: Call) -> None:
    _change(context.vertex_array, _slot(call), divisor=call.count(1))


@gl_call("glVertexAttribFormat", "nnnnn", "geometry", is_listed=False)
@gl_call("glVertexArrayAttribFormat", "nnnnnn", "geometry", is_listed=False)
def _format(context: Context, call: Call) -> None:
    array, call = _addressed_array(context, call)
    layout = Layout(call.count(1), call.integer(2), bool(call.number(3)), offset=call.count(4))
    _check_layout(layout)
    binding = array.attributes.get(_slot(call), AttributeArray()).binding
    _change(array, _slot(call), layout=layout, where=call.where, binding=call.count(0) if binding is None else binding)


@gl_call("glVertexAttribIFormat glVertexAttribLFormat", "nnnn", "geometry", is_listed=False)
@gl_call("glVertexArrayAttribIFormat glVertexArrayAttribLFormat", "nnnnn", "geometry", is_listed=False)
def _unconverted_format(context: Context, call: Call) -> None:
    _format(context, Call(call.name, [*call.arguments[:-1], False, *call.arguments[-1:]], call.where))


@gl_call("glVertexAttribBinding", "nn", "geometry", is_listed=False)
@gl_call("glVertexArrayAttribBinding", "nnn", "geometry", is_listed=False)
def _attribute_binding(context: Context, call: Call) -> None:
    array, call = _addressed_array(context, call)
    _change(array, _slot(call), binding=call.count(1))


@gl_call("glBindVertexBuffer", "nnnn", "geometry", is_listed=False)
@gl_call("glVertexArrayVertexBuffer", "nnnnn", "geometry", is_listed=False)
def _vertex_buffer(context: Context, call: Call) -> None:
    array, call = _addressed_array(context, call)
    layout = Layout(stride=call.count(3), offset=call.count(2))
    binding = array.bindings.get(call.count(0), AttributeArray())
    array.bindings[call.count(0)] = replace(binding, source=named_buffer(context, call, 1), layout=layout)


@gl_call("glVertexBindingDivisor", "nn", "geometry", is_listed=False)
@gl_call("glVertexArrayBindingDivisor", "nnn", "geometry", is_listed=False)
def _binding_divisor(context: Context, call: Call) -> None:
    array, call = _addressed_array(context, call)
    array.bindings[call.count(0)] = replace(array.bindings.get(call.count(0), AttributeArray()), divisor=call.count(1))


@gl_call("glVertexArrayElementBuffer", "nn", "geometry", is_listed=False)
def _element_buffer(context: Context, call: Call) -> None:
    _named_array(context, call).elements = named_buffer(context, call, 1)


@gl_call("glPushClientAttrib", "n", "geometry", is_fixed_function=True, is_listed=False)
def _push_client_state(context: Context, call: Call) -> None:
    if len(context.client_stack) == _CLIENT_STACK_DEPTH:
        raise RejectedError("STACK_OVERFLOW", "the client attribute stack is full")
    array = replace(context.vertex_array, attributes=dict(context.vertex_array.attributes))
    has_arrays = call.integer(0) & GL.CLIENT_VERTEX_ARRAY_BIT
    context.client_stack.append((array, context.bound_buffers.get(GL.ARRAY_BUFFER)) if has_arrays else None)


@gl_call("glPopClientAttrib", "", "geometry", is_fixed_function=True, is_listed=False)
def _pop_client_state(context: Context, call: Call) -> None:
    if not context.client_stack:
        raise RejectedError("STACK_UNDERFLOW", "no client attributes were pushed")
    if pushed := context.client_stack.pop():
        array, context.bound_buffers[GL.ARRAY_BUFFER] = pushed
        context.vertex_array.attributes, context.vertex_array.elements = array.attributes, array.elements


def check_array_is_bound(context: Context) -> None:
    if context.window.profile == "core" and context.vertex_array is context.vertex_arrays[0]:
        raise RejectedError("INVALID_OPERATION", "a core context needs a vertex array object to be bound")


def _point(context: Context, call: Call, slot: Slot, is_normalized: bool, stride_index: int) -> None:
    """For a call whose arguments begin with size and type, and end with stride and pointer."""
    check_array_is_bound(context)
    buffer, pointer = context.bound_buffers.get(GL.ARRAY_BUFFER), call.memory(stride_index + 1)
    source: Memory | None = buffer
    try:
        layout = Layout(call.count(0), call.integer(1), is_normalized, call.count(stride_index))
        _check_layout(layout)
    except NotFollowedError:
        layout = Layout()
        source = FixedMemory(Unknown(f"the layout given to {call.name}", call.where))
    if isinstance(pointer, int):
        layout = replace(layout, offset=pointer)
    elif pointer is not None and buffer is None:
        if context.window.profile == "core" and not isinstance(pointer.read(), Unknown):
            raise RejectedError("INVALID_OPERATION", "a core context takes vertices only from a buffer")
        source = source or pointer
    elif pointer is not None:
        source = FixedMemory(Unknown(f"the offset given to {call.name}", call.where))
    data_where = call.where_of(stride_index + 1)
    _change(
        context.vertex_array, slot, source=source, layout=layout, binding=None, where=call.where, data_where=data_where
    )


def _check_layout(layout: Layout) -> None:
    if layout.gl_type not in DATA_TYPES:
        if layout.gl_type < 0x8000:
            raise RejectedError("INVALID_ENUM", "its type is not one that vertices can have")
        raise NotFollowedError("its type is a packed one")
    if layout.size == GL.BGRA:
        raise NotFollowedError("its numbers are in the order GL_BGRA")
    if not 1 <= layout.size <= 4:
        raise RejectedError("INVALID_VALUE", "an attribute has 1 to 4 numbers")


def _slot(call: Call) -> Slot:
    """An attribute's index, or the words for the unknown value that stands for it."""
    slot = call.object_name(0)
    if isinstance(slot, int) and not 0 <= slot < _MOST_ATTRIBUTES:
        raise RejectedError("INVALID_VALUE", f"there is no attribute {slot}")
    return slot


def _change(array: VertexArray, slot: Slot, **changes: Any) -> None:
    array.attributes[slot] = replace(array.attributes.get(slot, AttributeArray()), **changes)


def _named_array(context: Context, call: Call) -> VertexArray:
    name = call.object_name(0)
    if isinstance(name, str):
        context.vertex_arrays.setdefault(name, VertexArray(unknown=Unknown(f"the content of {name}", call.where)))
    if name not in context.vertex_arrays:
        raise RejectedError("INVALID_OPERATION", f"there is no vertex array {name}")
    return context.vertex_arrays[name]


def _addressed_array(context: Context, call: Call) -> tuple[VertexArray, Call]:
    """The array that the call names, or else the bound one, and the rest of the call."""
    if "VertexArray" in call.name:
        return _named_array(context, call), call.without_first()
    return context.vertex_array, call
