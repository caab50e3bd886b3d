"""The calls whose results the driver chose: objects' names, locations in programs, and the addresses of mappings.

For source, the machine makes these up. Here it is given those that the program really got.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from frustumlab.programs.capture.reader import TraceCall
from frustumlab.programs.machine import Machine
from frustumlab.programs.machine.call import Call, NotFollowedError
from frustumlab.programs.machine.calls.buffers import addressed_buffer
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.glsl.shader import ParsedShader
from frustumlab.programs.machine.objects import Buffer, Program, Shader, VertexArray
from frustumlab.programs.origins import Unknown, Where

_GL_UNIFORM, _GL_UNIFORM_BLOCK = 0x92E1, 0x92E2


@dataclass(frozen=True)
class _Mapping:
    address: int
    offset: int  # in the buffer
    size: int


class Objects:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._context = machine.context
        self._mappings: WeakKeyDictionary[Buffer, _Mapping] = WeakKeyDictionary()
        self._block_names: WeakKeyDictionary[Program, dict[int, str]] = WeakKeyDictionary()  # by index
        handlers: dict[str, Callable[[TraceCall, Where], None]] = {
            "glGenVertexArrays glCreateVertexArrays": self._create_arrays,
            "glCreateShader": self._create_shader,
            "glCreateProgram": self._create_program,
            "glShaderSource": self._shader_source,
            "glLinkProgram": self._link,
            "glProgramBinary": self._load_binary,
            "glGetProgramiv": self._link_status,
            "glGetUniformLocation": self._uniform_location,
            "glGetProgramResourceLocation glGetProgramResourceIndex": self._resource,
            "glGetAttribLocation": self._attribute_location,
            "glGetUniformBlockIndex glGetActiveUniformBlockName": self._block_index,
            "glUniformBlockBinding": self._block_binding,
            "glMapBuffer glMapNamedBuffer glMapBufferRange glMapNamedBufferRange": self._map,
            "glUnmapBuffer glUnmapNamedBuffer": self._unmap,
            "memcpy": self._write_mapped,
            "glDeleteBuffers glDeleteVertexArrays glDeleteLists": self._delete,
        }
        self.handlers = {name: handler for names, handler in handlers.items() for name in names.split()}

    def is_stray_upload(self, call: TraceCall) -> bool:
        """Whether it is to a location that was never asked for, and so may be any uniform's. Notes that, if so."""
        program, location = self._context.program, call.arguments[0]
        if call.name.startswith("glProgram"):
            program, location = self._program(call), call.arguments[1]
        if program is None or location == -1 or location in program.uniform_names:
            return False
        if program.uniform_types.keys() <= program.uniform_locations.keys():
            return False
        program.has_stray_uploads = True
        return True

    def _program(self, call: TraceCall) -> Program | None:
        return self._context.programs.get(call.arguments[0])

    def _create_arrays(self, call: TraceCall, where: Where) -> None:
        self._context.vertex_arrays.update({name: VertexArray() for name in call.arguments[1] or ()})

    def _create_shader(self, call: TraceCall, where: Where) -> None:
        self._context.shaders[call.result] = Shader(call.arguments[0])

    def _create_program(self, call: TraceCall, where: Where) -> None:
        self._context.programs[call.result] = Program()

    def _shader_source(self, call: TraceCall, where: Where) -> None:
        self._machine.call(call.name, [call.arguments[0], "".join(each or "" for each in call.arguments[2])], where)

    def _link(self, call: TraceCall, where: Where) -> None:
        """Only the locations that a shader states are known until the program asks for the others."""
        self._machine.call(call.name, call.arguments, where)
        if program := self._program(call):
            shaders = [each for each in (program.vertex, program.fragment) if isinstance(each, ParsedShader)]
            stated = {name: each.location for shader in shaders for name, each in shader.uniforms.items()}
            program.uniform_locations = {name: at for name, at in stated.items() if at is not None}
            program.uniform_names = {at: name for name, at in program.uniform_locations.items()}

    def _load_binary(self, call: TraceCall, where: Where) -> None:
        shaders = Unknown("the text of shaders that were loaded as a binary", where)
        self._context.programs[call.arguments[0]] = Program(vertex=shaders, fragment=shaders, is_linked=True)

    def _link_status(self, call: TraceCall, where: Where) -> None:
        if (program := self._program(call)) and call.arguments[1:] == [GL.LINK_STATUS, [0]]:
            program.is_linked = False

    def _resource(self, call: TraceCall, where: Where) -> None:
        if call.arguments[1] == _GL_UNIFORM and call.name.endswith("Location"):
            self._uniform_location(call, where)
        elif call.arguments[1] == _GL_UNIFORM_BLOCK:
            self._block_index(call, where)

    def _uniform_location(self, call: TraceCall, where: Where) -> None:
        program, name = self._program(call), str(call.arguments[-1])
        if program is None:
            return
        if f"{name}[0]" in program.uniform_types:
            name += "[0]"
        if call.result < 0:
            if name not in program.uniform_types:  # one that is declared may just be unused
                self._machine.call("glGetUniformLocation", [call.arguments[0], name], where)
            return
        names = [name]
        if element := re.fullmatch(r"(.*)\[(\d{1,6})\]", name):  # those after it have the next locations
            while (following := f"{element[1]}[{int(element[2]) + len(names)}]") in program.uniform_types:
                names.append(following)
        for location, each in enumerate(names, call.result):
            if each == name or location not in program.uniform_names:
                program.uniform_locations[each], program.uniform_names[location] = location, each

    def _attribute_location(self, call: TraceCall, where: Where) -> None:
        if (program := self._program(call)) and call.result >= 0:
            program.attribute_locations[str(call.arguments[1])] = call.result

    def _block_index(self, call: TraceCall, where: Where) -> None:
        if program := self._program(call):
            index = call.arguments[1] if call.name.endswith("Name") else call.result
            self._block_names.setdefault(program, {})[index] = call.arguments[-1]

    def _block_binding(self, call: TraceCall, where: Where) -> None:
        program = self._program(call)
        if program is None or call.arguments[1] == GL.INVALID_INDEX:
            return
        name = self._block_names.get(program, {}).get(call.arguments[1])
        if name is None and len(program.block_bindings) != 1:
            raise NotFollowedError("the trace does not say which block has that index")
        program.block_bindings[name or next(iter(program.block_bindings))] = int(call.arguments[2])

    def _map(self, call: TraceCall, where: Where) -> None:
        if call.result:
            buffer = addressed_buffer(self._context, Call(call.name, call.arguments, where))
            if isinstance(buffer.data, bytes):
                offset, size = call.arguments[1:3] if "Range" in call.name else (0, len(buffer.data))
                self._mappings[buffer] = _Mapping(call.result, offset, size)

    def _unmap(self, call: TraceCall, where: Where) -> None:
        self._mappings.pop(addressed_buffer(self._context, Call(call.name, call.arguments, where)), None)

    def _write_mapped(self, call: TraceCall, where: Where) -> None:
        """The recorder makes up a memcpy for what the program wrote through a mapping."""
        address, data = call.arguments[:2]
        for buffer, mapping in self._mappings.items():
            if 0 <= address - mapping.address < mapping.size and isinstance(buffer.data, bytes):
                start = mapping.offset + address - mapping.address
                buffer.data = buffer.data[:start] + data + buffer.data[start + len(data) :]
                buffer.where = where

    def _delete(self, call: TraceCall, where: Where) -> None:
        """So that memory does not grow with a program that makes new objects in each frame."""
        context, (first, second) = self._context, call.arguments
        if call.name == "glDeleteLists":
            for name in [each for each in context.lists if isinstance(each, int) and first <= each < first + second]:
                del context.lists[name]
            return
        objects: dict[Any, Any] = context.buffers if "Buffers" in call.name else context.vertex_arrays
        for deleted in [objects.pop(name) for name in second or () if name and name in objects]:
            context.bound_buffers = {key: each for key, each in context.bound_buffers.items() if each is not deleted}
            if deleted is context.vertex_array:
                context.vertex_array = context.vertex_arrays[0]
