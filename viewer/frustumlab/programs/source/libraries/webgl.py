"""WebGL 1 and 2: each method is put as OpenGL ES has it, and handed to the state machine."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from frustumlab.programs.machine.constants import GL, GL_CONSTANTS
from frustumlab.programs.machine.signatures import is_harmless, signature_of
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.gl import call_gl
from frustumlab.programs.source.libraries.javascript.arrays import FLOAT32_ELEMENT, ArrayBuffer, JsArray
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject, NativeFunction
from frustumlab.programs.source.libraries.javascript.primitives import NULL, is_nullish, to_integer, to_text
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import ANY
from frustumlab.programs.source.values import Call, Irrelevant, Location

_CREATED = re.compile(r"create(Buffer|Texture|Framebuffer|Renderbuffer|VertexArray|Sampler|Query)")
_UNIFORM_ARRAY = re.compile(r"uniform(Matrix)?([1-4])(?:f|i|ui)v")
_VENDOR_SUFFIX = re.compile(r"_?(OES|ANGLE|WEBGL|EXT)$")
_NEW_IN_VERSION_2 = re.compile(r"VertexArray|Instanced|Divisor|UniformBlock|BufferBase|BufferRange|clearBuffer")
_ANSWERS = {GL.VIEWPORT: 4, GL.SCISSOR_BOX: 4, GL.COLOR_CLEAR_VALUE: 4, GL.DEPTH_RANGE: 2}  # how many numbers


class GlObject(JsObject):
    """A buffer, a program, a uniform's location or the like. Programs hang their own fields on it."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number

    def forget(self, unknown: Unknown) -> None:
        self.unknown = unknown


class WebGl(LibraryObject):
    """A context; or, without a canvas, one of its extensions."""

    def __init__(self, canvas: JsObject | None, version: int, before_drawing: Callable[[Where], None]) -> None:
        super().__init__({"canvas": canvas})
        self._canvas = canvas
        self._version = version
        self._before_drawing = before_drawing
        self._functions: dict[str, NativeFunction] = {}

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if self._canvas and name in ("drawingBufferWidth", "drawingBufferHeight"):
            return self._canvas.member(name.removeprefix("drawingBuffer").lower(), run)
        return super().library_member(name, run)

    def absent(self, name: str, run: Interpreter) -> Any:
        if self._canvas is None:
            name = _VENDOR_SUFFIX.sub("", name)
        if not name[:1].islower():
            return GL_CONSTANTS.get(f"GL_{name}", Unknown(f"gl.{name}", run.where))
        gl_name = f"gl{name[0].upper()}{name[1:]}"
        if self._version == 1 and _NEW_IN_VERSION_2.search(name):
            return None
        if signature_of(gl_name) is None and not _CREATED.fullmatch(name) and name not in _ADAPTERS:
            return Irrelevant(f"gl.{name}") if is_harmless(gl_name) else Unknown(f"gl.{name}", run.where)
        return self._functions.setdefault(name, NativeFunction(partial(self._call, name, gl_name)))

    def js_getExtension(self, call: Call) -> "WebGl":
        return WebGl(None, 2, self._before_drawing)

    def js_isContextLost(self, call: Call) -> bool:
        return False

    def _call(self, name: str, gl_name: str, call: Call) -> Any:
        call = replace(call, arguments=[_plain(value) for value in call.arguments])
        if name.startswith("draw"):
            self._before_drawing(call.where)
        if name in _ADAPTERS:
            return _ADAPTERS[name](gl_name, call)
        if created := _CREATED.fullmatch(name):
            plural = f"{created[1]}s".replace("Querys", "Queries")
            return GlObject(call_gl(f"glGen{plural}", call.with_arguments(1, None))[0])
        if form := _UNIFORM_ARRAY.fullmatch(name):
            return _upload_array(gl_name, call, int(form[2]), is_matrix=bool(form[1]))
        return call_gl(gl_name, call)


def context_class() -> NativeFunction:
    """It has the constants, too."""
    constants = {name.removeprefix("GL_"): value for name, value in GL_CONSTANTS.items()}
    return NativeFunction(lambda call: Unknown("a context that no canvas made", call.where), constants, WebGl)


def _plain(value: Any) -> Any:
    if isinstance(value, GlObject):
        return value.number
    if isinstance(value, Irrelevant):
        return Unknown(value.name)
    return None if value is NULL else value


def _inserted(call: Call, index: int, value: Any) -> Call:
    """The call with one more argument, which C has and WebGL works out."""
    arguments = [*call.arguments[:index], value, *call.arguments[index:]]
    return replace(call, arguments=arguments, wheres=[*call.wheres[:index], call.where, *call.wheres[index:]])


def _as_object(name: str, call: Call) -> Any:
    result = call_gl(name, call)
    if isinstance(result, int) and result >= 0:
        return GlObject(result)
    return result if isinstance(result, Unknown) else NULL


def _upload_array(name: str, call: Call, side: int, is_matrix: bool) -> None:
    index, size = (2, side * side) if is_matrix else (1, side)
    array, count = call.value(index), 1
    if is_matrix and len(call.arguments) < 3:
        raise NotUnderstoodError("its missing argument transpose, for which WebGL throws an exception")
    if not isinstance(array, JsArray | Unknown):
        raise NotUnderstoodError("a value that is no array, for which WebGL throws an exception")
    if isinstance(array, JsArray) and not array.unknown:
        values, start = array.values(), to_integer(call.value(index + 1))
        values = values[start : start + (to_integer(call.value(index + 2)) or len(values))]
        if not values or len(values) % size:
            raise NotUnderstoodError(f"an array of {len(values)} numbers, which WebGL rejects")
        count = len(values) // size
        if len(values) != array.length or not all(isinstance(value, int | float) for value in values):
            numbers = JsArray(values, element_type=FLOAT32_ELEMENT)
            call = replace(call, arguments=[*call.arguments[:index], numbers])
    call_gl(name, _inserted(call, 1, count))


def _fill_buffer(name: str, call: Call) -> None:
    """bufferData and bufferSubData."""
    index = 1 if name == "glBufferData" else 2
    data = call.value(index)
    if isinstance(data, int | float):
        call_gl(name, _inserted(call, index + 1, None))
        return
    if isinstance(data, JsArray) and data.element_type is ANY:
        call.run.leave_unchecked(
            "WebGL takes only a typed array here, so the buffer stays empty.", call.where, "geometry"
        )
        data = Unknown("a plain array as a buffer", call.where_of(index))
    size: Any = Unknown("the size of the data", call.where_of(index))
    if isinstance(data, JsArray) and not data.unknown:
        start = to_integer(call.value(3))
        if len(call.arguments) > 3:
            data = data.view(start, to_integer(call.value(4)) or data.length - start)
        size = data.length * data.element_type.byte_size
    elif isinstance(data, ArrayBuffer):
        size = data.byte_count
    call_gl(name, _inserted(replace(call, arguments=[*call.arguments[:index], data, None]), index, size))


def _shader_source(name: str, call: Call) -> None:
    source = call.value(1)
    if is_nullish(source):
        source = Unknown("a shader whose text is undefined", call.where_of(1))
    call_gl(name, replace(call, arguments=[call.value(0), source]))


def _status(name: str, call: Call) -> Any:
    if call.value(1) in (GL.COMPILE_STATUS, GL.LINK_STATUS, GL.VALIDATE_STATUS):
        return True
    if name == "glGetProgramParameter" and call.value(1) in (GL.ACTIVE_UNIFORMS, GL.ACTIVE_ATTRIBUTES):
        names = call.run.machine.active_names(call.value(0), of_uniforms=call.value(1) == GL.ACTIVE_UNIFORMS)
        if names is not None:
            return len(names)
    return Unknown(f"the result of {call.name}()", call.where)


def _active(name: str, call: Call) -> Any:
    names = call.run.machine.active_names(call.value(0), of_uniforms=name == "glGetActiveUniform")
    if names is None:
        return Unknown(f"the result of {call.name}()", call.where)
    if not 0 <= to_integer(call.value(1)) < len(names):
        return NULL
    return LibraryObject({"name": to_text(names[to_integer(call.value(1))])})


def _parameter(name: str, call: Call) -> Any:
    answer = call_gl("glGetFloatv", call.with_arguments(call.value(0), None))
    if not isinstance(answer, list):
        return Unknown(f"the result of {call.name}()", call.where)
    return JsArray(answer) if call.value(0) in _ANSWERS else answer[0]


_ADAPTERS: dict[str, Callable[[str, Call], Any]] = {
    **dict.fromkeys(("createShader", "createProgram", "getUniformLocation"), _as_object),
    **dict.fromkeys(("bufferData", "bufferSubData"), _fill_buffer),
    **dict.fromkeys(("getShaderParameter", "getProgramParameter"), _status),
    **dict.fromkeys(("getActiveUniform", "getActiveAttrib"), _active),
    "shaderSource": _shader_source,
    "getParameter": _parameter,
}
