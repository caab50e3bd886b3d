"""ModernGL, as the GL calls that it makes."""

from functools import partial
from typing import Any

from frustumlab.programs.machine.constants import GL
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.gl import new_name, send
from frustumlab.programs.source.libraries.python.containers import Items, List, Tuple
from frustumlab.programs.source.libraries.python.moderngl_arrays import Buffer, VertexArray
from frustumlab.programs.source.libraries.python.moderngl_programs import Program, new_program
from frustumlab.programs.source.libraries.python.objects import (
    PythonObject,
    items_of,
    known,
    lenient_module,
)
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, Namespace, Value, returning

_FLAGS = {"BLEND": 1, "DEPTH_TEST": 2, "CULL_FACE": 4, "RASTERIZER_DISCARD": 8, "PROGRAM_POINT_SIZE": 16}
_CAPABILITIES = {2: GL.DEPTH_TEST, 4: GL.CULL_FACE, 8: 0x8C89}
_MODES = ("POINTS", "LINES", "LINE_LOOP", "LINE_STRIP", "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN")
_CONSTANTS = {**_FLAGS, "NOTHING": 0, **{name: value for value, name in enumerate(_MODES)}}
_DEPTH_FUNCS = {"<": GL.LESS, "<=": GL.LEQUAL, ">": GL.GREATER, ">=": GL.GEQUAL, "==": GL.EQUAL, "!=": GL.NOTEQUAL}
_DEPTH_FUNCS |= {"0": GL.NEVER, "1": GL.ALWAYS}
_FACES = {"front": GL.FRONT, "back": GL.BACK, "front_and_back": GL.FRONT_AND_BACK}
_HARMLESS = """
blend_func blend_equation point_size line_width gc_mode multisample provoking_vertex info finish gc release sampler
copy_framebuffer version_code extensions label patch_vertices default_texture_unit max_anisotropy max_samples
"""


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
        return new_program(call)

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


class PresumedContext(Value):
    """A fragment's `ctx`, which it does not define."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._context: Context | None = None

    def member(self, name: str, run: Interpreter) -> Location | None:
        if self._context is None:
            run.assume(f"{self._name} is taken to be a ModernGL context.", run.where, "flow")
            self._context = Context(Call(run, self._name, run.where))
        return self._context.member(name, run)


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
