"""Display lists, and the attribute stack."""

import numpy as np

from frustumlab.programs.machine.call import Call, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.harmless import new_names
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.calls.state import CAPABILITIES
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context, OpenList
from frustumlab.programs.machine.drawing import record_mesh
from frustumlab.programs.machine.vertices import DATA_TYPES
from frustumlab.programs.origins import Unknown

MOST_LIST_STEPS = 500_000  # in one frame
_MOST_NESTING = 64
_ATTRIBUTE_STACK_DEPTH = 16

_OFFSET_KEYS = ("polygon_offset", "polygon_offset_fill", "polygon_offset_line", "polygon_offset_point")
_KEYS_BY_BIT = {
    GL.ENABLE_BIT: tuple(CAPABILITIES.values()),
    GL.DEPTH_BUFFER_BIT: ("depth_test", "depth_write", "depth_func", "clear_depth"),
    GL.COLOR_BUFFER_BIT: ("clear_color", "color_mask", "blend"),
    GL.POLYGON_BIT: (
        "cull_enabled",
        "cull_face",
        "front_face",
        "front_polygon_mode",
        "back_polygon_mode",
        *_OFFSET_KEYS,
    ),
    GL.VIEWPORT_BIT: ("viewport", "depth_range"),
    GL.SCISSOR_BIT: ("scissor_test", "scissor_box"),
    GL.TRANSFORM_BIT: ("matrix_mode", "depth_clamp", *(f"clip_plane_{index}" for index in range(6))),
    GL.LIGHTING_BIT: ("lighting", "color_material"),
    GL.TEXTURE_BIT: ("texture_2d",),
    GL.STENCIL_BUFFER_BIT: ("stencil_test",),
}


@gl_call("glGenLists", "n", "geometry", is_fixed_function=True, is_listed=False)
def _generate(context: Context, call: Call) -> int:
    names = new_names(context, call)
    return names[0] if names else 0


@gl_call("glNewList", "nn", "geometry", is_fixed_function=True, is_listed=False)
def _new_list(context: Context, call: Call) -> None:
    if call.object_name(0) == 0:
        raise RejectedError("INVALID_VALUE", "0 is not a list's name")
    is_executed_too = call.choice(1, {GL.COMPILE: False, GL.COMPILE_AND_EXECUTE: True})
    if context.open_list:
        raise RejectedError("INVALID_OPERATION", "another list is still open")
    context.open_list = OpenList(call.object_name(0), call.where, is_executed_too)


@gl_call("glEndList", "", "geometry", is_fixed_function=True, is_listed=False)
def _end_list(context: Context, call: Call) -> None:
    if context.open_list is None:
        raise RejectedError("INVALID_OPERATION", "no list is open")
    context.lists[context.open_list.name] = context.open_list.steps
    context.open_list = None


@gl_call("glCallList", "n", "geometry", is_fixed_function=True, is_per_vertex=True)
def _call_list(context: Context, call: Call) -> None:
    name = call.object_name(0)
    if name not in context.lists and isinstance(unknown := call.raw(0), Unknown):
        record_mesh(context, unknown, call.where, call.name)
        return
    steps = context.lists.get(name, [])
    context.list_steps_run += len(steps)
    if context.list_steps_run > MOST_LIST_STEPS:
        raise NotFollowedError(f"one frame runs more than {MOST_LIST_STEPS:,} calls from lists")
    if context.list_depth < _MOST_NESTING:
        context.list_depth += 1
        for step in steps:
            step()
        context.list_depth -= 1


@gl_call("glListBase", "n", None, is_fixed_function=True)
def _list_base(context: Context, call: Call) -> None:
    context.list_base = call.integer(0)


@gl_call("glCallLists", "nnm", "geometry", is_fixed_function=True, is_per_vertex=True)
def _call_lists(context: Context, call: Call) -> None:
    memory, dtype = call.memory(2), DATA_TYPES.get(call.integer(1))
    data = None if memory is None or isinstance(memory, int) else memory.read()
    if dtype is None or not isinstance(data, bytes) or len(data) < call.count(0) * np.dtype(dtype).itemsize:
        raise NotFollowedError("its lists are not known")
    for offset in np.frombuffer(data, dtype, call.count(0)).tolist():
        _call_list(context, Call(call.name, [context.list_base + offset], call.where))


@gl_call("glPushAttrib", "n", "state", is_fixed_function=True)
def _push_attributes(context: Context, call: Call) -> None:
    if len(context.attribute_stack) == _ATTRIBUTE_STACK_DEPTH:
        raise RejectedError("STACK_OVERFLOW", "the attribute stack is full")
    context.attribute_stack.append((call.integer(0), context.settings, context.current_attributes["gl_Color"]))


@gl_call("glPopAttrib", "", "state", is_fixed_function=True)
def _pop_attributes(context: Context, call: Call) -> None:
    if not context.attribute_stack:
        raise RejectedError("STACK_UNDERFLOW", "no attributes were pushed")
    mask, settings, color = context.attribute_stack.pop()
    restored = {key: settings[key] for bit, keys in _KEYS_BY_BIT.items() if mask & bit for key in keys}
    context.settings = {**context.settings, **restored}
    if mask & GL.CURRENT_BIT:
        context.current_attributes["gl_Color"] = color
