"""What is done about a call that cannot be followed."""

import re

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.values import Call, Value

_DRAWS = re.compile(r"(?i:draw|render)(?!er|able|buffer|target)[^.:>]*$")


def call_unknown(call: Call, reason: str = "") -> Unknown:
    """Says that the call is unchecked, and returns its unknown result. One that evidently draws gets a stand-in."""
    result = Unknown(f"the result of {call.name}()", call.where)
    if reason:
        call.run.leave_unchecked(f"{call.name}() was not followed, because of {reason}.", call.where)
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
