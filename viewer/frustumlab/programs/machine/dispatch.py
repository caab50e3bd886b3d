"""Runs one call, or stores it in the open display list. A failure becomes a GL error or a remark."""

from dataclasses import replace
from functools import partial

from frustumlab.programs.machine.call import Call, FixedMemory, Memory, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.registry import Entry
from frustumlab.programs.machine.constants import GL_CONSTANTS
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.objects import Buffer, VertexArray
from frustumlab.programs.machine.recording import GlError
from frustumlab.programs.origins import Remark, Unknown


def dispatch(context: Context, entry: Entry, call: Call) -> object:
    if context.open_list and entry.is_listed:
        stored = replace(call, arguments=[_copied_argument(each) for each in call.arguments])
        if call.name.startswith(("glDraw", "glMultiDraw")):
            step = partial(_execute_with_arrays, context, entry, stored, _copied_arrays(context.vertex_array))
        else:
            step = partial(_execute, context, entry, stored)
        context.open_list.steps.append(step)
        if not context.open_list.is_executed_too:
            return None
    return _execute(context, entry, call)


def _execute(context: Context, entry: Entry, call: Call) -> object:
    try:
        if entry.is_fixed_function and not context.has_fixed_function:
            raise RejectedError("INVALID_OPERATION", f"a {context.window.profile} context has no fixed function")
        if context.open_primitive and not entry.is_per_vertex:
            raise RejectedError("INVALID_OPERATION", "it comes between glBegin and glEnd")
        return entry.handler(context, call)
    except RejectedError as error:
        context.pending_error = context.pending_error or GL_CONSTANTS[error.code]
        recorded = GlError(error.code, call.name, str(error), call.where, context.frame, error.matrix, error.cause)
        context.errors.setdefault((call.name, call.where), recorded)
        return error.result
    except NotFollowedError as error:
        if entry.part:
            context.remark(Remark("unchecked", f"{call.name} was not followed: {error}.", call.where, entry.part))
        unknown = Unknown(f"the result of {call.name}()", call.where)
        return [unknown] if "out" in entry.signature else unknown


def _execute_with_arrays(context: Context, entry: Entry, call: Call, arrays: VertexArray) -> object:
    bound = context.vertex_array
    context.vertex_array = arrays
    result = _execute(context, entry, call)
    context.vertex_array = bound
    return result


def _copied_argument(argument: object) -> object:
    """A list keeps what a pointer pointed at when it was compiled."""
    if hasattr(argument, "read"):
        return FixedMemory(argument.read())
    return list(argument) if isinstance(argument, list) else argument


def _copied_arrays(arrays: VertexArray) -> VertexArray:
    attributes = {slot: replace(each, source=_copied_source(each.source)) for slot, each in arrays.attributes.items()}
    return replace(arrays, attributes=attributes, elements=replace(arrays.elements) if arrays.elements else None)


def _copied_source(source: Memory | None) -> Memory | None:
    if isinstance(source, Buffer):
        return replace(source)
    return FixedMemory(source.read()) if source else None
