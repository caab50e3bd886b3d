"""Runs one call: checks that it is allowed now, and turns its failure into a GL error or a remark."""

from frustumlab.programs.machine.call import Call, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.registry import Entry
from frustumlab.programs.machine.constants import GL_CONSTANTS
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.recording import GlError
from frustumlab.programs.origins import Remark, Unknown


def execute(context: Context, entry: Entry, call: Call) -> object:
    try:
        if entry.is_fixed_function and not context.has_fixed_function:
            raise RejectedError("INVALID_OPERATION", f"a {context.window.profile} context has no fixed function")
        if context.open_primitive and not entry.is_per_vertex:
            raise RejectedError("INVALID_OPERATION", "it comes between glBegin and glEnd")
        return entry.handler(context, call)
    except RejectedError as error:
        context.pending_error = context.pending_error or GL_CONSTANTS[error.code]
        recorded = GlError(error.code, call.name, str(error), call.where, context.frame, error.matrix)
        context.errors.setdefault((call.name, call.where), recorded)
        return None
    except NotFollowedError as error:
        if entry.part:
            context.remark(Remark("unchecked", f"{call.name} was not followed: {error}.", call.where, entry.part))
        return Unknown(f"the result of {call.name}()", call.where)
