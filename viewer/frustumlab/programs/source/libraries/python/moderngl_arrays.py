"""ModernGL's buffers and vertex arrays."""

import re
from typing import Any

from frustumlab.programs.machine.constants import GL
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.gl import new_name, send
from frustumlab.programs.source.libraries.python.binary import size_in_bytes
from frustumlab.programs.source.libraries.python.containers import keyword
from frustumlab.programs.source.libraries.python.moderngl_programs import GLSL_TYPE, Program, name_argument
from frustumlab.programs.source.libraries.python.objects import (
    PythonObject,
    items_of,
    known,
    or_unknown,
)
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Call

_TYPES = {"f1": GL.UNSIGNED_BYTE, "f2": GL.HALF_FLOAT, "f4": GL.FLOAT, "f8": GL.DOUBLE, "i1": GL.BYTE, "i2": GL.SHORT}
_TYPES |= {"i4": GL.INT, "u1": GL.UNSIGNED_BYTE, "u2": GL.UNSIGNED_SHORT, "u4": GL.UNSIGNED_INT}
_FORMAT = re.compile(r"(\d{0,4})([fiux])([1248]?)")
_UNITS = {"KB": 2**10, "MB": 2**20}


class Buffer(PythonObject):
    def __init__(self, call: Call) -> None:
        self.name = new_name(call, "glGenBuffers")
        data, reserve = call.argument(0, "data"), call.value(1, "reserve", 0)
        if isinstance(reserve, str):
            reserve = int(reserve[:-2]) * _UNITS[reserve[-2:].upper()]
        self.size = reserve if data.value is None else or_unknown(size_in_bytes, data.value)
        send(call, "glNamedBufferData", self.name, self.size, data, GL.STATIC_DRAW)

    def get_size(self, run: Interpreter) -> Any:
        return self.size

    def method_write(self, call: Call) -> None:
        data = call.argument(0, "data")
        size = or_unknown(size_in_bytes, data.value)
        send(call, "glNamedBufferSubData", self.name, call.argument(1, "offset", 0), size, data)

    def method_orphan(self, call: Call) -> None:
        self.size = call.value(0, "size", self.size)
        send(call, "glNamedBufferData", self.name, self.size, None, GL.STATIC_DRAW)

    def method_bind_to_uniform_block(self, call: Call) -> None:
        offset = keyword(call, "offset", 0)
        send(call, "glBindBufferRange", GL.UNIFORM_BUFFER, call.argument(0, "binding", 0), self.name, offset, None)

    def method_release(self, call: Call) -> None:
        return None


class VertexArray(PythonObject):
    def __init__(self, call: Call) -> None:
        self._program = call.value(0, "program")
        self._name = new_name(call, "glGenVertexArrays")
        self._mode = keyword(call, "mode") if keyword(call, "mode") is not None else GL.TRIANGLES
        self._vertices: Any = None
        self._instances: Any = 1
        send(call, "glBindVertexArray", self._name)
        content = call.value(1, "content")
        indices, self._index_size = keyword(call, "index_buffer"), keyword(call, "index_element_size", 4)
        if isinstance(content, Buffer):
            names = call.arguments[2:]
            self._bind(content, self._detected_format(names, call.run), names, call)
        else:
            indices, self._index_size = call.value(2, "index_buffer"), call.value(3, "index_element_size", 4)
            for entry in items_of(content, call.run):
                buffer, form, *names = items_of(entry, call.run)
                form = self._detected_format(names, call.run) if form is None else form
                self._bind(buffer, known(form), names, Call(call.run, call.name, call.where, keywords=call.keywords))
        self._is_indexed = indices is not None
        if self._is_indexed:
            send(call, "glBindBuffer", GL.ELEMENT_ARRAY_BUFFER, known(indices).name)
            self._vertices = call.run.operate("//", [indices.size, self._index_size], [], call.where)

    def get_program(self, run: Interpreter) -> Any:
        return self._program

    def get_vertices(self, run: Interpreter) -> Any:
        return self._vertices

    def set_vertices(self, value: Any, call: Call) -> None:
        self._vertices = value

    def set_instances(self, value: Any, call: Call) -> None:
        self._instances = value

    def set_mode(self, value: Any, call: Call) -> None:
        self._mode = value

    def method_render(self, call: Call) -> None:
        mode = self._mode if call.value(0, "mode") is None else call.value(0, "mode")
        count = self._vertices if call.value(1, "vertices", -1) == -1 else call.value(1, "vertices")
        instances = self._instances if call.value(3, "instances", -1) == -1 else call.value(3, "instances")
        first = call.value(2, "first", 0)
        send(call, "glUseProgram", self._program_name)
        send(call, "glBindVertexArray", self._name)
        if self._is_indexed:
            offset = call.run.operate("*", [first, self._index_size], [], call.where)
            send(call, "glDrawElementsInstanced", mode, count, _TYPES[f"u{self._index_size}"], offset, instances)
        else:
            send(call, "glDrawArraysInstanced", mode, first, count, instances)

    def method_release(self, call: Call) -> None:
        return None

    @property
    def _program_name(self) -> Any:
        return self._program.name if isinstance(self._program, Program) else self._program

    def _detected_format(self, names: list[Any], run: Interpreter) -> str:
        parts = []
        for name in names:
            glsl_type = run.machine.declared_types(self._program_name).get(name)
            if glsl_type is None:
                raise NotUnderstoodError(f"the attribute {name}, which the shader that was read does not have,")
            match = GLSL_TYPE.fullmatch(glsl_type)
            count = int(match[3]) ** (2 if match[2] == "mat" else 1) if match else 1
            parts.append(f"{count}{glsl_type[0] if glsl_type[0] in 'iu' else 'f'}")
        return " ".join(parts)

    def _bind(self, buffer: Any, form: str, names: list[Any], call: Call) -> None:
        form, _, usage = form.partition("/")
        attributes, stride = [], 0
        for part in form.split():
            match = _FORMAT.fullmatch(part)
            if match is None:
                raise NotUnderstoodError(f"the format {part}")
            count, width = int(match[1] or 1), int(match[3] or (1 if match[2] == "x" else 4))
            if match[2] != "x":
                attributes.append((count, f"{match[2]}{width}", stride))
            stride += count * width
        divisor = {"": 0, "v": 0, "i": 1, "r": 2**31 - 1}[usage.strip()]
        if not divisor and self._vertices is None:
            self._vertices = call.run.operate("//", [known(buffer).size, stride], [], call.where)
        send(call, "glBindBuffer", GL.ARRAY_BUFFER, known(buffer).name)
        for name, (count, kind, offset) in zip(names, attributes, strict=True):
            if keyword(call, "skip_errors") and not self._program.contains(name, call.run):
                continue
            slot = send(call, "glGetAttribLocation", self._program_name, name_argument(name, call.run))
            columns = {16: 4, 9: 3}.get(count, 1)
            for column in range(columns):
                start = offset + column * columns * int(kind[1])
                send(
                    call,
                    "glVertexAttribPointer",
                    slot + column,
                    count // columns,
                    _TYPES[kind],
                    kind == "f1",
                    stride,
                    start,
                )
                send(call, "glVertexAttribDivisor", slot + column, divisor)
                send(call, "glEnableVertexAttribArray", slot + column)
