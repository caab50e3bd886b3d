"""What is done about a call that cannot be followed."""

import re

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.values import Call, Value

_DRAWS = re.compile(r"(?i:draw|render)(?!er|able|buffer|target)[^.:>]*$")
_SETS_UNIFORM = re.compile(r"(?i:set|send|load|upload)_?(?i:uniform|mat)[^.:>]*$")


def call_unknown(call: Call, reason: str = "") -> Unknown:
    """Says that the call is unchecked, and returns its unknown result. One that evidently draws gets a stand-in."""
    result = Unknown(f"the result of {call.name}()", call.where)
    if reason:
        call.run.leave_unchecked(f"{call.name}() was not followed, because of {reason}.", call.where)
    elif _sets_matrix_uniform(call):
        _upload_matrix(call)
        return result
    elif _DRAWS.search(call.name):
        call.run.machine.draw_mesh(Unknown(f"what {call.name}() draws", call.where), call.where, call.name)
        call.run.leave_unchecked(f"{call.name}() is not in the text that was read.", call.where, "geometry")
        return result
    else:
        call.run.leave_unchecked(f"{call.name}() is not in the text that was read.", call.where)
    for argument in call.arguments:
        if isinstance(argument, Value):
            argument.forget(Unknown(f"what {call.name}() may have written", call.where))
    return result


def _sets_matrix_uniform(call: Call) -> bool:
    """Whether the call looks like a shader class's `setMat4("view", view)`."""
    if len(call.arguments) != 2 or not isinstance(call.arguments[0], str) or not _SETS_UNIFORM.search(call.name):
        return False
    matrix = call.arguments[1]
    cells = matrix.cells(17) if isinstance(matrix, Value) else None
    return len(cells.values) == 16 if cells else isinstance(matrix, Unknown) and "4" in call.name


def _upload_matrix(call: Call) -> None:
    name, matrix = call.arguments
    call.run.assume(f"{call.name}() is taken to set the uniform {name}.", call.where, "flow")
    numbers = matrix if isinstance(matrix, Unknown) else matrix.cells(16).values
    location = Unknown(f"the location of {name}", call.where_of(0), str(name))
    wheres = [call.where_of(0), call.where, call.where, call.where_of(1)]
    call.run.machine.call("glUniformMatrix4fv", [location, 1, 0, numbers], call.where, wheres)
