"""ModernGL's programs and uniforms."""

import re
from typing import Any

import numpy as np

from frustumlab.programs.machine.constants import GL
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import NOWHERE, Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.gl import send
from frustumlab.programs.source.libraries.python.containers import Items, List
from frustumlab.programs.source.libraries.python.ndarray import NdArray, new_array
from frustumlab.programs.source.libraries.python.objects import (
    PythonObject,
    known,
    or_unknown,
)
from frustumlab.programs.source.libraries.python.opengl import compile_shader, link_program
from frustumlab.programs.source.libraries.python.strings import memory_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.matrix_tracking import log_written, matrix_cells
from frustumlab.programs.source.text import Text
from frustumlab.programs.source.values import Call

_STAGES = {"vertex_shader": GL.VERTEX_SHADER, "fragment_shader": GL.FRAGMENT_SHADER}
_STAGES |= {"geometry_shader": GL.GEOMETRY_SHADER, "tess_control_shader": GL.TESS_CONTROL_SHADER}
_STAGES |= {"tess_evaluation_shader": GL.TESS_EVALUATION_SHADER}
GLSL_TYPE = re.compile(r"([biud]?)(vec|mat)([234])")
_NAMED_LIKE_PROGRAM = re.compile(r"(prog|program|shader)$", re.IGNORECASE)


class Uniform(PythonObject):
    """A uniform or a uniform block."""

    def __init__(self, program: Any, name: Argument) -> None:
        self._program = program
        self._name = name

    def set_value(self, value: Any, call: Call) -> None:
        numbers = or_unknown(new_array, value if isinstance(value, Items | NdArray) else List([value]), None, call.run)
        self._upload(numbers, call)

    def set_binding(self, value: Any, call: Call) -> None:
        index = send(call, "glGetUniformBlockIndex", self._program, self._name)
        send(call, "glUniformBlockBinding", self._program, index, value)

    def method_write(self, call: Call) -> None:
        if cells := matrix_cells(call.value(0)):
            log_written(cells, call.where_of(0), call.run)
        data = or_unknown(memory_of, call.value(0, "data"))
        code = {"f": "f", "d": "d", "i": "i", "ui": "I"}[self._form(call, 16)[2]]
        self._upload(data if isinstance(data, Unknown) else NdArray(np.frombuffer(data, code)), call)

    def _form(self, call: Call, count: int) -> tuple[bool, int, str]:
        """Whether it is a matrix, how many numbers it has to a side, and the letter of their type."""
        types = call.run.machine.declared_types(self._program)
        glsl_type = types.get(str(self._name.value)) or types.get(f"{self._name.value}[0]")
        if glsl_type is None:
            return count > 4, {9: 3}.get(count, min(count, 4)), "f"
        letters = {"": "f", "d": "d", "u": "ui", "float": "f", "double": "d", "uint": "ui"}
        if match := GLSL_TYPE.fullmatch(glsl_type):
            return match[2] == "mat", int(match[3]), letters.get(match[1], "i")
        return False, 1, letters.get(glsl_type, "i")

    def _upload(self, numbers: NdArray | Unknown, call: Call) -> None:
        size = 16 if isinstance(numbers, Unknown) else numbers.get_size(call.run)
        is_matrix, side, letter = self._form(call, size)
        count, spare = divmod(size, side * side if is_matrix else side)
        types = call.run.machine.declared_types(self._program)
        if isinstance(numbers, Unknown):
            count = 1
        elif spare or not count or (count > 1 and self._name.value in types):
            raise NotUnderstoodError("data of another size than the uniform's, which ModernGL refuses,")
        location = Argument(send(call, "glGetUniformLocation", self._program, self._name), self._name.where)
        data = Argument(numbers, call.where_of(0))
        if is_matrix:
            send(call, f"glProgramUniformMatrix{side}{letter}v", self._program, location, count, False, data)
        else:
            send(call, f"glProgramUniform{side}{letter}v", self._program, location, count, data)


class Program(PythonObject):
    def __init__(self, name: Any, *, has_unknown_shader: bool) -> None:
        self.name = name
        self._has_unknown_shader = has_unknown_shader

    def item(self, index: Any, run: Interpreter) -> Uniform:
        return Uniform(self.name, name_argument(index, run))

    def store_item(self, index: Any, value: Any, where: Where, run: Interpreter) -> None:
        self.item(index, run).set_value(value, Call(run, index, run.where, [value], [where]))

    def contains(self, value: Any, run: Interpreter) -> bool:
        types = run.machine.declared_types(self.name)
        return value in types or f"{value}[0]" in types or self._has_unknown_shader

    def method_get(self, call: Call) -> Any:
        return (
            self.item(call.value(0), call.run) if self.contains(call.value(0), call.run) else call.value(1, "default")
        )

    def method_release(self, call: Call) -> None:
        return None


def new_program(call: Call) -> Program:
    sources = {stage: call.argument(index, name) for index, (name, stage) in enumerate(_STAGES.items())}
    shaders = [compile_shader(call, source, stage) for stage, source in sources.items() if source.value is not None]
    has_unknown_shader = any(isinstance(source.value, Unknown) for source in sources.values())
    return Program(link_program(call, shaders), has_unknown_shader=has_unknown_shader)


def presumed_program(owner: Unknown, call: Call) -> Program | None:
    """What a fragment's `prog["name"]` indexes, if it is named like a program."""
    if not _NAMED_LIKE_PROGRAM.search(owner.name):
        return None
    call.run.assume(f"{owner.name} is taken to be the ModernGL program that draws.", call.where, "flow")
    send(call, "glUseProgram", owner)
    return Program(owner, has_unknown_shader=True)


def name_argument(name: Any, run: Interpreter) -> Argument:
    """A name, with the string in which it is written if that is known, quotes included."""
    where = name.where(0, len(name)) if isinstance(name, Text) else NOWHERE
    if where.start is None or where.end is None:
        return Argument(known(name), Where(run.where.file, run.where.line))
    return Argument(name, Where(where.file, where.line, where.start - 1, where.end + 1))
