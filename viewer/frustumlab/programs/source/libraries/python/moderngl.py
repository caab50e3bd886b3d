"""ModernGL, as the GL calls that it makes."""

import re
from functools import partial
from typing import Any

import numpy as np

from frustumlab.programs.machine.constants import GL
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.binary import size_in_bytes
from frustumlab.programs.source.libraries.python.containers import Items, List, Tuple, keyword
from frustumlab.programs.source.libraries.python.ndarray import NdArray, new_array
from frustumlab.programs.source.libraries.python.objects import (
    PythonObject,
    items_of,
    known,
    lenient_module,
    or_unknown,
)
from frustumlab.programs.source.libraries.python.opengl import compile_shader, link_program, new_name, send
from frustumlab.programs.source.libraries.python.strings import memory_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.matrix_tracking import log_written, matrix_cells
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, Namespace, returning

_FLAGS = {"BLEND": 1, "DEPTH_TEST": 2, "CULL_FACE": 4, "RASTERIZER_DISCARD": 8, "PROGRAM_POINT_SIZE": 16}
_CAPABILITIES = {2: GL.DEPTH_TEST, 4: GL.CULL_FACE, 8: 0x8C89}
_MODES = ("POINTS", "LINES", "LINE_LOOP", "LINE_STRIP", "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN")
_CONSTANTS = {**_FLAGS, "NOTHING": 0, **{name: value for value, name in enumerate(_MODES)}}
_DEPTH_FUNCS = {"<": GL.LESS, "<=": GL.LEQUAL, ">": GL.GREATER, ">=": GL.GEQUAL, "==": GL.EQUAL, "!=": GL.NOTEQUAL}
_DEPTH_FUNCS |= {"0": GL.NEVER, "1": GL.ALWAYS}
_FACES = {"front": GL.FRONT, "back": GL.BACK, "front_and_back": GL.FRONT_AND_BACK}
_STAGES = {"vertex_shader": GL.VERTEX_SHADER, "fragment_shader": GL.FRAGMENT_SHADER}
_STAGES |= {"geometry_shader": GL.GEOMETRY_SHADER, "tess_control_shader": GL.TESS_CONTROL_SHADER}
_STAGES |= {"tess_evaluation_shader": GL.TESS_EVALUATION_SHADER}
_TYPES = {"f1": GL.UNSIGNED_BYTE, "f2": GL.HALF_FLOAT, "f4": GL.FLOAT, "f8": GL.DOUBLE, "i1": GL.BYTE, "i2": GL.SHORT}
_TYPES |= {"i4": GL.INT, "u1": GL.UNSIGNED_BYTE, "u2": GL.UNSIGNED_SHORT, "u4": GL.UNSIGNED_INT}
_FORMAT = re.compile(r"(\d{0,4})([fiux])([1248]?)")
_GLSL_TYPE = re.compile(r"([biud]?)(vec|mat)([234])")
_UNITS = {"KB": 2**10, "MB": 2**20}
_HARMLESS = """
blend_func blend_equation point_size line_width gc_mode multisample provoking_vertex info finish gc release sampler
copy_framebuffer version_code extensions label patch_vertices default_texture_unit max_anisotropy max_samples
"""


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
        if match := _GLSL_TYPE.fullmatch(glsl_type):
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
    def __init__(self, call: Call) -> None:
        sources = {stage: call.argument(index, name) for index, (name, stage) in enumerate(_STAGES.items())}
        shaders = [compile_shader(call, source, stage) for stage, source in sources.items() if source.value is not None]
        self.name = link_program(call, shaders)
        self._has_unknown_shader = any(isinstance(source.value, Unknown) for source in sources.values())

    def item(self, index: Any, run: Interpreter) -> Uniform:
        return Uniform(self.name, _name_argument(index, run))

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
            match = _GLSL_TYPE.fullmatch(glsl_type)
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
            slot = send(call, "glGetAttribLocation", self._program_name, _name_argument(name, call.run))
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


class Framebuffer(PythonObject):
    def __init__(self, context: "Context", name: Any, size: Any, attachments: tuple[Any, Any] = (None, None)) -> None:
        self._context = context
        self._name = name
        self._size = size
        self._attachments = attachments
        self._viewport = Argument(Tuple([0, 0, *size]))
        self._has_viewport = False

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name in ("read", "read_into", "release"):
            return Constant(Irrelevant(f"Framebuffer.{name}"))
        return super().member(name, run)

    def get_size(self, run: Interpreter) -> Tuple:
        return Tuple(self._size)

    def get_width(self, run: Interpreter) -> Any:
        return self._size[0]

    def get_height(self, run: Interpreter) -> Any:
        return self._size[1]

    def get_color_attachments(self, run: Interpreter) -> Any:
        return self._attachments[0]

    def get_depth_attachment(self, run: Interpreter) -> Any:
        return self._attachments[1]

    def get_viewport(self, run: Interpreter) -> Any:
        return self._viewport.value

    def set_viewport(self, value: Any, call: Call) -> None:
        self._viewport = call.argument(0)
        self._has_viewport = True
        if self._context.framebuffer is self:
            self._send_viewport(call)

    def set_depth_mask(self, value: Any, call: Call) -> None:
        send(call, "glDepthMask", call.argument(0))

    def set_scissor(self, value: Any, call: Call) -> None:
        send(call, "glDisable" if value is None else "glEnable", GL.SCISSOR_TEST)
        if value is not None:
            send(call, "glScissor", *_box(call.argument(0), call.run))

    def method_use(self, call: Call) -> None:
        if self._context.framebuffer is not self:
            self._context.framebuffer = self
            send(call, "glBindFramebuffer", GL.FRAMEBUFFER, self._name)
            self._send_viewport(call)

    def method_clear(self, call: Call) -> None:
        color = [call.value(index, name, 0.0) for index, name in enumerate(("red", "green", "blue", "alpha"))]
        if (given := call.value(6, "color")) is not None:
            color = [*items_of(given, call.run), 0.0, 0.0, 0.0][:4]
        box, current = call.argument(5, "viewport"), self._context.framebuffer
        if current is not self:
            send(call, "glBindFramebuffer", GL.FRAMEBUFFER, self._name)
        if box.value is not None:
            self.set_scissor(box.value, call.with_arguments(box.value))
        send(call, "glClearColor", *color)
        send(call, "glClearDepth", call.argument(4, "depth", 1.0))
        send(call, "glClear", GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT)
        if box.value is not None:
            self.set_scissor(None, call)
        if current is not self:
            send(call, "glBindFramebuffer", GL.FRAMEBUFFER, current._name)

    def _send_viewport(self, call: Call) -> None:
        send(
            call,
            "glViewport",
            *_box(self._viewport if self._has_viewport else Argument(self._viewport.value, call.where), call.run),
        )


class Context(PythonObject):
    """A context without a window takes its first framebuffer for the window."""

    def __init__(self, call: Call, *, is_standalone: bool = False) -> None:
        self._is_standalone = is_standalone
        self.screen = self.framebuffer = Framebuffer(self, 0, call.run.window.size)
        send(call, "glPrimitiveRestartIndex", 2**32 - 1)
        send(call, "glEnable", GL.PRIMITIVE_RESTART)

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name in _CONSTANTS:
            return Constant(_CONSTANTS[name])
        if name in _HARMLESS.split() or name.isupper():
            return Irrelevant("Context").member(name, run)
        if name.startswith(("texture", "depth_texture", "renderbuffer", "depth_renderbuffer")):
            return Constant(Builtin(_image))
        return super().member(name, run)

    def get_screen(self, run: Interpreter) -> Framebuffer:
        return self.screen

    def get_fbo(self, run: Interpreter) -> Framebuffer:
        return self.framebuffer

    def get_error(self, run: Interpreter) -> str:
        return "GL_NO_ERROR"

    def get_viewport(self, run: Interpreter) -> Any:
        return self.framebuffer.get_viewport(run)

    def set_viewport(self, value: Any, call: Call) -> None:
        self.framebuffer.set_viewport(value, call)

    def set_scissor(self, value: Any, call: Call) -> None:
        self.framebuffer.set_scissor(value, call)

    def set_depth_func(self, value: Any, call: Call) -> None:
        send(call, "glDepthFunc", Argument(_DEPTH_FUNCS[known(value)], call.where_of(0)))

    def set_front_face(self, value: Any, call: Call) -> None:
        send(call, "glFrontFace", Argument({"ccw": GL.CCW, "cw": GL.CW}[known(value)], call.where_of(0)))

    def set_cull_face(self, value: Any, call: Call) -> None:
        send(call, "glCullFace", Argument(_FACES[known(value)], call.where_of(0)))

    def set_wireframe(self, value: Any, call: Call) -> None:
        send(call, "glPolygonMode", GL.FRONT_AND_BACK, GL.LINE if known(value) else GL.FILL)

    def set_polygon_offset(self, value: Any, call: Call) -> None:
        factor, units = items_of(value, call.run)
        for capability in (GL.POLYGON_OFFSET_FILL, GL.POLYGON_OFFSET_LINE):
            send(call, "glEnable" if factor or units else "glDisable", capability)
        send(call, "glPolygonOffset", factor, units)

    def method_enable(self, call: Call) -> None:
        _switch(call, "glEnable", known(call.value(0, "flags")))

    def method_disable(self, call: Call) -> None:
        _switch(call, "glDisable", known(call.value(0, "flags")))

    def method_enable_only(self, call: Call) -> None:
        self.method_enable(call)
        _switch(call, "glDisable", ~call.value(0, "flags") & (_FLAGS["DEPTH_TEST"] | _FLAGS["CULL_FACE"]))

    def method_enable_direct(self, call: Call) -> None:
        send(call, "glEnable", call.argument(0))

    def method_disable_direct(self, call: Call) -> None:
        send(call, "glDisable", call.argument(0))

    def method_clear(self, call: Call) -> None:
        self.framebuffer.method_clear(call)

    def method_buffer(self, call: Call) -> Buffer:
        return Buffer(call)

    def method_program(self, call: Call) -> Program:
        return Program(call)

    def method_vertex_array(self, call: Call) -> VertexArray:
        return VertexArray(call)

    method_simple_vertex_array = method_vertex_array

    def method_detect_framebuffer(self, call: Call) -> Framebuffer:
        return self.screen

    def method_simple_framebuffer(self, call: Call) -> Framebuffer:
        return self._new_framebuffer(call, List([_image(call)]), _image(call))

    def method_framebuffer(self, call: Call) -> Framebuffer:
        colors = call.value(0, "color_attachments", List())
        colors = colors if isinstance(colors, Items) else List([colors])
        return self._new_framebuffer(call, colors, call.value(1, "depth_attachment"))

    def _new_framebuffer(self, call: Call, colors: Items, depth: Any) -> Framebuffer:
        size = items_of(known([*colors.values(), depth][0]).members["size"], call.run)
        if self._is_standalone and not call.run.window.is_created:
            bits = 0 if depth is None else 24
            call.run.window.create((size[0], size[1]), call.where, depth_bits=bits, profile="core", is_resizable=False)
            return Framebuffer(self, 0, size, (colors, depth))
        name = new_name(call, "glGenFramebuffers")
        if depth is not None:
            send(call, "glNamedFramebufferTexture", name, GL.DEPTH_ATTACHMENT, None, None)
        return Framebuffer(self, name, size, (colors, depth))


def _image(call: Call) -> Namespace:
    """A texture or a renderbuffer, of which only the size matters."""
    return lenient_module("Texture", {"size": call.value(0, "size")})


def _switch(call: Call, function: str, flags: int) -> None:
    for flag, capability in _CAPABILITIES.items():
        if flags & flag:
            send(call, function, capability)


def _box(given: Argument, run: Interpreter) -> list[Argument]:
    values = given.value
    if isinstance(values, Unknown):
        return [given] * 4
    wheres = values.wheres(run) if isinstance(values, Items) and values.block.wheres else [given.where] * 4
    numbers = items_of(values, run)
    return list(map(Argument, numbers if len(numbers) == 4 else [0, 0, *numbers], [*wheres, *wheres]))


def _name_argument(name: Any, run: Interpreter) -> Argument:
    """A name, with the string in which it is written if that is known, quotes included."""
    where = name.where(0, len(name)) if hasattr(known(name), "origins") else run.where
    if where is not run.where and where.start is not None and where.end is not None:
        where = Where(where.file, where.line, where.start - 1, where.end + 1)
    return Argument(name, where)


def moderngl_module(run: Interpreter) -> Namespace:
    contexts: list[Context] = []

    def create(call: Call, is_standalone: bool = False) -> Context:
        contexts.append(Context(call, is_standalone=is_standalone or bool(call.value(1, "standalone"))))
        return contexts[-1]

    members: dict[str, Any] = {
        "create_context": Builtin(create),
        "create_standalone_context": Builtin(partial(create, is_standalone=True)),
        "get_context": Builtin(lambda call: contexts[-1] if contexts else create(call)),
        "init_context": returning(None),
    }
    return Namespace(members | _CONSTANTS, lambda name: Irrelevant(f"moderngl.{name}") if name[0].isupper() else None)
