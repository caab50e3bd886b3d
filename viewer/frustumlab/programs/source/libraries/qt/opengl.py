"""Qt's wrappers of OpenGL's shaders, programs, buffers and vertex arrays, as the GL calls that they make."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.glsl.types import shape_of
from frustumlab.programs.machine.records import role_by_name
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.gl import new_name, send
from frustumlab.programs.source.libraries.glm.types import VectorType
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import FLOAT32
from frustumlab.programs.source.pointers import Pointer, decayed
from frustumlab.programs.source.text import whole_text
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, Value

STAGES = {
    "Vertex": GL.VERTEX_SHADER,
    "Fragment": GL.FRAGMENT_SHADER,
    "Geometry": GL.GEOMETRY_SHADER,
    "TessellationControl": GL.TESS_CONTROL_SHADER,
    "TessellationEvaluation": GL.TESS_EVALUATION_SHADER,
    "Compute": GL.COMPUTE_SHADER,
}
_TARGETS = {"VertexBuffer": GL.ARRAY_BUFFER, "IndexBuffer": GL.ELEMENT_ARRAY_BUFFER}
_UNIFORM_CALLS = {16: "glUniformMatrix4fv", 9: "glUniformMatrix3fv"}
_MATRIX_NAME = re.compile(r"(?i)mat(?!erial)|mvp?|proj|view(?!_?pos)|model|world|camera(?!_?pos)|form")


class QtObject(Value):
    """One that is made in code that was not seen has an Unknown for its name in GL."""

    name: Any = 0

    def methods(self) -> dict[str, Callable[[Call], Any]]:
        raise NotImplementedError

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name in ("log", "destroy", "deleteLater", "setUsagePattern", "setParent"):
            return Constant(Irrelevant(name))
        method = self.methods().get(name)
        return Constant(Builtin(method)) if method else None


class Shader(QtObject):
    def __init__(self, call: Call) -> None:
        self.name = send(call, "glCreateShader", call.argument(0))

    def methods(self) -> dict[str, Callable[[Call], Any]]:
        return {
            "compileSourceCode": lambda call: self.compile(call, call.argument(0)),
            "compileSourceFile": lambda call: self.compile(call, _file_text(call, 0)),
            "isCompiled": lambda call: True,
            "shaderId": lambda call: self.name,
        }

    def compile(self, call: Call, source: Argument) -> bool:
        send(call, "glShaderSource", self.name, source)
        send(call, "glCompileShader", self.name)
        return True


class Program(QtObject):
    def __init__(self, unseen: Unknown | None = None) -> None:
        self.name = unseen or 0
        self._is_linked = unseen is not None
        self._uniform_names: dict[Any, str] = {}  # by location

    def methods(self) -> dict[str, Callable[[Call], Any]]:
        return {
            **dict.fromkeys(("addShaderFromSourceCode", "addCacheableShaderFromSourceCode"), self._add_code),
            **dict.fromkeys(("addShaderFromSourceFile", "addCacheableShaderFromSourceFile"), self._add_file),
            **dict.fromkeys(("setUniformValue", "setUniformValue1f", "setUniformValue1i"), self._set_uniform),
            "addShader": lambda call: self._attach(call, pointed_at(call.value(0))),
            "create": lambda call: bool(self._id(call)),
            "programId": self._id,
            "link": self._link,
            "isLinked": lambda call: self._is_linked,
            "bind": self._bind,
            "release": lambda call: send(call, "glUseProgram", 0),
            "bindAttributeLocation": self._bind_attribute,
            "attributeLocation": self._attribute,
            "uniformLocation": self._uniform,
            "enableAttributeArray": lambda call: self._on_attribute(call, "glEnableVertexAttribArray"),
            "disableAttributeArray": lambda call: self._on_attribute(call, "glDisableVertexAttribArray"),
            "setAttributeBuffer": self._point_by_type,
            "setAttributeArray": self._point_at_array,
        }

    def _id(self, call: Call) -> Any:
        self.name = self.name or send(call, "glCreateProgram")
        return self.name

    def _add_code(self, call: Call) -> bool:
        shader = Shader(call)
        return shader.compile(call, call.argument(1)) and self._attach(call, shader)

    def _add_file(self, call: Call) -> bool:
        shader = Shader(call)
        return shader.compile(call, _file_text(call, 1)) and self._attach(call, shader)

    def _attach(self, call: Call, shader: Any) -> bool:
        send(call, "glAttachShader", self._id(call), shader.name if isinstance(shader, Shader) else shader)
        self._is_linked = False
        return True

    def _link(self, call: Call) -> bool:
        send(call, "glLinkProgram", self._id(call))
        self._is_linked = True
        return True

    def _bind(self, call: Call) -> bool:
        if not self._is_linked:
            self._link(call)
        send(call, "glUseProgram", self.name)
        return True

    def _bind_attribute(self, call: Call) -> None:
        send(call, "glBindAttribLocation", self._id(call), call.argument(1), call.argument(0))
        self._is_linked = isinstance(self.name, Unknown)  # Qt links it again when it is next bound

    def _attribute(self, call: Call) -> Any:
        """The location that the first argument is, or names."""
        if isinstance(call.value(0), int | Unknown):
            return call.value(0)
        return send(call, "glGetAttribLocation", self._id(call), call.argument(0))

    def _uniform(self, call: Call) -> Any:
        name = call.value(0)
        if isinstance(name, int | Unknown):
            return name
        location = send(call, "glGetUniformLocation", self._id(call), call.argument(0))
        self._uniform_names[location] = str(name.text() if isinstance(name, Value) else name)
        return location

    def _on_attribute(self, call: Call, function: str, *arguments: Any) -> None:
        location = self._attribute(call)
        if location != -1:
            send(call, function, Argument(location, call.where_of(0)), *arguments)

    def _point(self, call: Call, size: Any, number_type: Any, data: Any, stride: Any) -> None:
        self._on_attribute(call, "glVertexAttribPointer", size, number_type, 1, stride, data)

    def _point_by_type(self, call: Call) -> None:
        self._point(call, call.argument(3), call.argument(1), call.argument(2), call.value(4, "", 0))

    def _point_at_array(self, call: Call) -> None:
        data = decayed(call.value(1))
        if isinstance(data, int):
            self._point_by_type(call)
        elif isinstance(data, Pointer) and isinstance(data.type, VectorType):
            self._point(call, data.type.slot_count, GL.FLOAT, call.argument(1), call.value(2, "", 0))
        else:
            self._point(call, call.value(2, "", 3), GL.FLOAT, call.argument(1), call.value(3, "", 0))

    def _set_uniform(self, call: Call) -> None:
        location, value = Argument(self._uniform(call), call.where_of(0)), call.argument(1)
        cells = value.value.cells(17) if isinstance(value.value, Value) else None
        numbers = list(cells.values) if cells else call.arguments[1:]
        letter = "i" if len(numbers) == 1 and isinstance(numbers[0], int) and not call.name.endswith("1f") else "f"
        if len(numbers) == 1 and not isinstance(numbers[0], int | float):
            unknown = numbers[0] if isinstance(numbers[0], Unknown) else Unknown("this value", value.where)
            count, letter = self._shape_wanted(location.value, call)
            numbers, cells = [unknown] * count, None
        if not cells:
            value = replace(value, value=Array(numbers, element_type=FLOAT32))
        if len(numbers) in _UNIFORM_CALLS:
            send(call, _UNIFORM_CALLS[len(numbers)], location, 1, 0, value)
        else:
            send(call, f"glUniform{len(numbers)}{letter}v", location, 1, value)

    def _shape_wanted(self, location: Any, call: Call) -> tuple[int, str]:
        """How many numbers a uniform takes and their letter, by its type or else by its name."""
        name = location.name if isinstance(location, Unknown) else self._uniform_names.get(location, "")
        declared = call.run.machine.declared_types(self.name).get(name)
        if declared is None:
            return (1 if role_by_name(name) == "other" or not _MATRIX_NAME.search(name) else 16), "f"
        shape = shape_of(declared)
        return (shape.rows * shape.columns, "i" if shape.scalar == "int" else "f") if shape else (1, "i")


class Buffer(QtObject):
    """As in Qt, it does nothing until it is created, and fills whichever buffer is bound."""

    def __init__(self, kind: str = "VertexBuffer", unseen: Unknown | None = None) -> None:
        self.name = unseen or 0
        self._target = _TARGETS[kind]

    def methods(self) -> dict[str, Callable[[Call], Any]]:
        return {
            "create": self._create,
            "isCreated": lambda call: bool(self.name),
            "bufferId": lambda call: self.name,
            "bind": lambda call: self._send(call, "glBindBuffer", self.name),
            "release": lambda call: self._send(call, "glBindBuffer", 0),
            "allocate": self._allocate,
            "write": lambda call: self._send(call, "glBufferSubData", *map(call.argument, (0, 2, 1))),
        }

    def _create(self, call: Call) -> bool:
        self.name = self.name or new_name(call, "glGenBuffers")
        return True

    def _allocate(self, call: Call) -> None:
        data = call.argument(0) if len(call.arguments) > 1 else None
        self._send(call, "glBufferData", call.argument(len(call.arguments) - 1), data, GL.STATIC_DRAW)

    def _send(self, call: Call, function: str, *arguments: Any) -> bool:
        if self.name:
            send(call, function, self._target, *arguments)
        return bool(self.name)


class VertexArray(QtObject):
    def __init__(self, unseen: Unknown | None = None) -> None:
        self.name = unseen or 0

    def methods(self) -> dict[str, Callable[[Call], Any]]:
        return {
            "create": self.create,
            "isCreated": lambda call: bool(self.name),
            "objectId": lambda call: self.name,
            "bind": self.bind,
            "release": lambda call: send(call, "glBindVertexArray", 0),
        }

    def create(self, call: Call) -> bool:
        self.name = self.name or new_name(call, "glGenVertexArrays")
        return True

    def bind(self, call: Call) -> None:
        if self.name:
            send(call, "glBindVertexArray", self.name)


def buffer_of_kind(name: str) -> Buffer | None:
    """`QOpenGLBuffer::IndexBuffer` stands for a new buffer, so that it also serves a field that is not declared."""
    return Buffer(name) if name in _TARGETS else None


def new_buffer(call: Call) -> Buffer:
    buffer = call.value(0, "type") or Buffer()
    if not isinstance(buffer, Buffer):
        raise NotUnderstoodError("this kind of buffer")
    return buffer


def bind_for_scope(call: Call) -> Any:
    """QOpenGLVertexArrayObject::Binder. The caller releases it."""
    array = pointed_at(call.value(0))
    for method in ("create", "bind"):
        call.run.call_back(call.run.member(array, method, call.where).load(), call.where)
    return array


def pointed_at(value: Any) -> Any:
    return value.target().load() if isinstance(value, Pointer) else value


def _file_text(call: Call, index: int) -> Argument:
    """A resource is looked for as a file, with or without its prefix."""
    path, file = call.value(index), None
    path = path.text() if isinstance(path, Value) else path
    if isinstance(path, str):
        path = path.removeprefix(":").lstrip("/") if path.startswith(":") else path
        file = call.run.read_file(path, call.where.file) or call.run.read_file(PurePosixPath(path).name)
    what = f"the file {path}" if isinstance(path, str) else "a shader's file"
    return Argument(whole_text(file) if file else Unknown(what, call.where), call.where_of(index))
