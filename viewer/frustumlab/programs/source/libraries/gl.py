"""OpenGL, OpenGL ES and GLU as C spells them: hands each call to the state machine."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from frustumlab.programs.machine.constants import GL_CONSTANTS
from frustumlab.programs.machine.signatures import Kind, is_harmless, signature_of
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.libraries.glu_quadrics import quadric_value
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.matrix_tracking import log_written
from frustumlab.programs.source.memory import Place
from frustumlab.programs.source.text import joined
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Value

_FUNCTION_NAME = re.compile(r"glu?[A-Z]\w*")
_MOST_NUMBERS = 4096  # read from a pointer to numbers: an array of 256 matrices


@dataclass(frozen=True)
class ProgramMemory:
    """An array or a pointer, which the machine reads when GL would."""

    value: Value

    @property
    def stored_type(self) -> str:
        return self.value.stored_type()

    def read(self) -> bytes | Unknown:
        try:
            return self.value.memory()
        except FAILURES:
            return Unknown("the memory that GL is given")


def gl_value(name: str) -> Any:
    """The constant or function of this name; None if GL has none."""
    if (value := quadric_value(name)) is not None:
        return value
    if name in GL_CONSTANTS:
        return GL_CONSTANTS[name]
    if not _FUNCTION_NAME.fullmatch(name):
        return None
    if name in ("glShaderSource", "glShaderSourceARB"):
        return Builtin(_shader_source)
    if signature_of(name) is None and is_harmless(name):
        return HarmlessGlFunction(name)
    return Builtin(partial(_call_as_in_c, name))


class HarmlessGlFunction(Irrelevant):
    def call(self, call: Call) -> Any:
        return call.run.machine.call(self.name, call.arguments, call.where)


def call_gl(name: str, call: Call) -> Any:
    """Makes a call whose arguments are in C's order. Returns its result, or the list that it would write."""
    signature = signature_of(name) or ()
    pairs = enumerate(zip(signature, call.arguments, strict=False))
    arguments = [_for_machine(name, kind, value, index, call) for index, (kind, value) in pairs]
    if name == "glViewport":
        call.run.window.take_size_from(arguments, call.where)
    return call.run.machine.call(name, arguments, call.where, call.wheres)


def send(call: Call, name: str, *arguments: Any) -> Any:
    """Makes a GL call on behalf of a library's function. An Argument brings its own text."""
    given = [each if isinstance(each, Argument) else Argument(each, call.where) for each in arguments]
    return call_gl(name, Call(call.run, name, call.where, [a.value for a in given], [a.where for a in given]))


def new_name(call: Call, function: str) -> Any:
    names = send(call, function, 1, None)
    return names[0] if isinstance(names, list) else names


def _for_machine(name: str, kind: Kind, value: Any, index: int, call: Call) -> Any:
    if kind in ("out", "ignored"):
        return None
    if isinstance(value, Place):
        value = value.type.converted(value, call)
    if not isinstance(value, Value):
        return value
    if kind == "memory":
        return value.address() if value.address() is not None else ProgramMemory(value)
    if kind == "text":
        return value.text()
    if kind != "numbers":
        return value
    cells = value.cells(_MOST_NUMBERS)
    if cells is None:
        return Unknown(f"argument {index + 1} of {name}", call.where_of(index))
    if "Matrix" in name and len(cells.values) >= 16 and all(isinstance(v, int | float) for v in cells.values[:16]):
        log_written(cells, call.where_of(index), call.run)
    return cells.values


def _call_as_in_c(name: str, call: Call) -> Any:
    result = call_gl(name, call)
    signature: Sequence[Kind] = signature_of(name) or ()
    if "out" not in signature:
        return result
    pointer = call.value(signature.index("out"))
    if isinstance(result, Unknown) and isinstance(pointer, Value):
        pointer.forget(result)
    elif isinstance(result, list):
        for index, value in enumerate(result):
            call.run.element(pointer, index, call.where).store(value, call.where)
    return None


def _shader_source(call: Call) -> None:
    shader, count, texts = call.arguments[:3]
    parts = [call.run.element(texts, index, call.where).load() for index in range(min(count, _MOST_NUMBERS))]
    parts = [part.text() if isinstance(part, Value) else part for part in parts]
    unknown = next((part for part in parts if not isinstance(part, str)), "")
    source = joined(parts) if unknown == "" else unknown
    call.run.machine.call("glShaderSource", [shader, source], call.where, call.wheres[:1])
