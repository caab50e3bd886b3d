"""PyOpenGL: the forms that it adds to C's functions, its shader helpers and its VBO class."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.signatures import signature_of
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.gl import gl_value, new_name, send
from frustumlab.programs.source.libraries.python.binary import (
    SIZE_OF,
    VOID_POINTER,
    Address,
    CNumber,
    CType,
    ctypes_module,
    size_in_bytes,
    typed_array,
)
from frustumlab.programs.source.libraries.python.containers import Items, List
from frustumlab.programs.source.libraries.python.ndarray import NdArray
from frustumlab.programs.source.libraries.python.objects import PythonObject, computing, items_of, or_unknown
from frustumlab.programs.source.libraries.python.strings import concatenated, text_of
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace, Value, pure

_TYPES = {"GLfloat": "f", "GLdouble": "d", "GLint": "i", "GLuint": "I", "GLshort": "h", "GLushort": "H"}
_TYPES |= {"GLbyte": "b", "GLubyte": "B", "GLsizei": "i", "GLenum": "I"}
_CODES = {GL.FLOAT: "f", GL.DOUBLE: "d", GL.INT: "i", GL.UNSIGNED_INT: "I", GL.SHORT: "h", GL.UNSIGNED_SHORT: "H"}
_CODES |= {GL.BYTE: "b", GL.UNSIGNED_BYTE: "B"}
_SUFFIXES = {"f": GL.FLOAT, "d": GL.DOUBLE, "i": GL.INT, "ui": GL.UNSIGNED_INT, "us": GL.UNSIGNED_SHORT}
_SUFFIXES |= {"ub": GL.UNSIGNED_BYTE}
_TYPED_FORM = re.compile(r"(glVertexPointer|glColorPointer|glDrawElements)(f|d|i|ui|us|ub)")
_ALIASES = {f"gl{name}": f"gl{name}d" for name in ("Translate", "Rotate", "Scale")}
_ALIASES |= {f"glGet{name}": f"glGet{name}v" for name in ("Float", "Double", "Integer", "Boolean")}
# Which argument gives the type that an array is converted to.
_TYPE_INDICES = {"glVertexPointer": 1, "glColorPointer": 1, "glVertexAttribPointer": 2, "glVertexAttribIPointer": 2}
_TYPE_INDICES |= {"glDrawElements": 2}
_KEYWORDS = {
    "gluPerspective": ("fovy", "aspect", "zNear", "zFar"),
    "glBufferData": ("target", "size", "data", "usage"),
    "glVertexAttribPointer": ("index", "size", "type", "normalized", "stride", "pointer"),
}


def compile_shader(call: Call, source: Argument, stage: Any) -> Any:
    shader = send(call, "glCreateShader", stage)
    send(call, "glShaderSource", shader, replace(source, value=or_unknown(_source_text, source.value, call.run)))
    send(call, "glCompileShader", shader)
    return shader


def link_program(call: Call, shaders: list[Any]) -> Any:
    program = send(call, "glCreateProgram")
    for shader in shaders:
        send(call, "glAttachShader", program, shader)
    send(call, "glLinkProgram", program)
    return program


class VertexBuffer(PythonObject):
    """OpenGL.arrays.vbo.VBO, which sends its data when it is next bound."""

    def __init__(self, call: Call) -> None:
        self._data = call.argument(0, "data")
        target = call.value(2, "target", GL.ARRAY_BUFFER)
        self._target = gl_value(target) if isinstance(target, str) else target
        self._name = new_name(call, "glGenBuffers")
        self._is_sent = False

    def address(self) -> int:
        return 0

    def count(self, run: Interpreter) -> int:
        return len(items_of(self._data.value, run))

    def operate(self, operator: str, call: Call) -> Any:
        return Address(call.value(1)) if operator == "+" and isinstance(call.value(1), int) else NotImplemented

    def get_data(self, run: Interpreter) -> Any:
        return self._data.value

    def method_set_array(self, call: Call) -> None:
        self._data = call.argument(0, "data")
        self._is_sent = False

    def method_bind(self, call: Call) -> None:
        send(call, "glBindBuffer", self._target, self._name)
        if not self._is_sent:
            size = or_unknown(size_in_bytes, self._data.value)
            send(call, "glBufferData", self._target, size, self._data, GL.STATIC_DRAW)
            self._is_sent = True

    def method_unbind(self, call: Call) -> None:
        send(call, "glBindBuffer", self._target, 0)

    def method_delete(self, call: Call) -> None:
        return None

    method___enter__ = method_bind
    method___exit__ = method_unbind


def opengl_value(name: str) -> Any:
    """What a name of OpenGL.GL or OpenGL.GLU is; None if there is none."""
    name = _ALIASES.get(name, name)
    if name in _TYPES:
        return CType(_TYPES[name])
    if name in ("glGetString", "gluErrorString"):
        return Irrelevant(name)
    if name in _OWN_FORMS:
        return Builtin(_OWN_FORMS[name])
    if match := _TYPED_FORM.fullmatch(name):
        return Builtin(partial(_typed_form, match[1], _SUFFIXES[match[2]]))
    if signature_of(name) is not None:
        return Builtin(partial(_call, name))
    return gl_value(name)


def _call(name: str, call: Call) -> Any:
    signature = signature_of(name) or ()
    arguments = [call.argument(index) for index in range(len(call.arguments))]
    arguments += [call.keywords[each] for each in _KEYWORDS.get(name, ()) if each in call.keywords]
    if "Buffer" in name and name.endswith("Data"):
        _add_size(arguments, signature.index("memory"), len(signature))
    for index, (kind, argument) in enumerate(zip(signature, arguments, strict=False)):
        value = argument.value
        if kind == "number" and isinstance(value, CNumber):
            value = value.get_value(call.run)
        elif kind == "numbers" and isinstance(value, Items) and value.length > 4:
            value = value if value.length == 16 else typed_array(value, "d", call.run)
        elif kind == "numbers" and isinstance(value, Items) and isinstance(value.block.slots[0], Value):
            value = typed_array(value, "d", call.run)
        elif kind == "numbers" and isinstance(value, int | float):
            value = List([value])
        elif kind == "memory" and name in _TYPE_INDICES and _holds_numbers(value):
            value = typed_array(value, _CODES[arguments[_TYPE_INDICES[name]].value], call.run)
        arguments[index] = Argument(value, argument.where)
    if "out" not in signature:
        return send(call, name, *arguments)
    position = signature.index("out")
    result = send(call, name, *arguments[:position], None)
    if len(arguments) > position and isinstance(target := arguments[position].value, NdArray):
        flat = target.get_flat(call.run)
        for index, value in enumerate(result if isinstance(result, list) else []):
            flat.store_item(index, value, call.where, call.run)
    return _as_result(result)


def _holds_numbers(value: Any) -> bool:
    return isinstance(value, Items) or (isinstance(value, NdArray) and value.cells(1) is not None)


def _add_size(arguments: list[Argument], data_index: int, full_count: int) -> None:
    if len(arguments) == full_count - 1:
        data = arguments[data_index - 1]
        arguments.insert(data_index - 1, Argument(or_unknown(size_in_bytes, data.value), data.where))


def _as_result(values: Any) -> Any:
    if not isinstance(values, list):
        return values
    if unknown := next((value for value in values if isinstance(value, Unknown)), None):
        return unknown
    if len(values) == 1:
        return values[0]
    is_matrix = len(values) == 16 and isinstance(values[0], float)
    return NdArray(np.reshape(values, (4, 4) if is_matrix else -1))


def _typed_form(name: str, gl_type: int, call: Call) -> Any:
    """Such as glVertexPointerf(array), which takes its sizes from the array."""
    given = call.argument(len(call.arguments) - 1)
    array = typed_array(given.value, _CODES[gl_type], call.run)
    data = Argument(array, given.where)
    if name == "glDrawElements":
        count = array if isinstance(array, Unknown) else array.data.size
        return send(call, name, call.argument(0), count, gl_type, data)
    return send(call, name, 3 if isinstance(array, Unknown) else array.data.shape[-1], gl_type, 0, data)


def _any_count(stem: str, call: Call) -> Any:
    """glVertex and glColor, which take two to four numbers, or a sequence of them."""
    values = call.arguments if len(call.arguments) > 1 else or_unknown(items_of, call.value(0), call.run)
    values = [values] * 3 if isinstance(values, Unknown) else values
    return send(call, f"{stem}{len(values)}d", *values)


def _source_text(source: Any, run: Interpreter) -> str:
    return concatenated([text_of(part) for part in (source.values() if isinstance(source, Items) else [source])], run)


def _shader_source(call: Call) -> None:
    text = or_unknown(_source_text, call.value(1), call.run)
    send(call, "glShaderSource", call.argument(0), Argument(text, call.where_of(1)))


_OWN_FORMS: dict[str, Callable[[Call], Any]] = {
    "glShaderSource": _shader_source,
    "glVertex": partial(_any_count, "glVertex"),
    **{f"glColor{count}": partial(_any_count, "glColor") for count in ("", "3", "4")},
}


def shaders_module(run: Interpreter) -> Namespace:
    def compile_one(call: Call) -> Any:
        return compile_shader(call, call.argument(0, "source"), call.value(1, "shaderType"))

    link = Builtin(lambda call: link_program(call, call.arguments))
    return Namespace({"compileShader": Builtin(compile_one), "compileProgram": link}, opengl_value)


def gl_module(run: Interpreter) -> Namespace:
    members = {"shaders": shaders_module(run), "ctypes": ctypes_module(run), "sizeof": SIZE_OF}
    return Namespace({**members, "GLvoidp": VOID_POINTER, "GLError": Irrelevant("GLError")}, opengl_value)


def arrays_module(run: Interpreter) -> Namespace:
    helpers = {"arrayByteCount": SIZE_OF, "voidDataPointer": pure(lambda array: array)}
    vbo = Namespace({"VBO": Builtin(VertexBuffer)})
    return Namespace({"vbo": vbo, "ArrayDatatype": Namespace(helpers), "GLfloatArray": Namespace({"asArray": _FLOATS})})


_FLOATS = computing(lambda call: typed_array(call.value(0), "f", call.run))
