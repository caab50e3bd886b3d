"""glium, as the OpenGL calls that it makes. A frame's methods go by their names, as its making may not be shown."""

import re
from dataclasses import dataclass
from typing import Any

from frustumlab.programs.machine.constants import GL
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.classes import Class
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.gl import send
from frustumlab.programs.source.libraries.rust.standard import Struct
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import FLOAT32, UINT32, definition_of
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Value

_SIGNS = re.compile(r"\bglium\b|\buniform!|clear_color_and_depth")
_DEPTH_TESTS = {"Ignore": GL.NEVER, "Overwrite": GL.ALWAYS, "IfEqual": GL.EQUAL, "IfNotEqual": GL.NOTEQUAL}
_DEPTH_TESTS |= {"IfMore": GL.GREATER, "IfMoreOrEqual": GL.GEQUAL, "IfLess": GL.LESS, "IfLessOrEqual": GL.LEQUAL}
_CULLED_FACES = {"CullingDisabled": 0, "CullClockwise": GL.BACK, "CullCounterClockwise": GL.FRONT}
_PRIMITIVES = {"TrianglesList": GL.TRIANGLES, "TriangleStrip": GL.TRIANGLE_STRIP, "TriangleFan": GL.TRIANGLE_FAN}
_PRIMITIVES |= {"Points": GL.POINTS, "LinesList": GL.LINES, "LineStrip": GL.LINE_STRIP, "LineLoop": GL.LINE_LOOP}
_ENUMS: dict[str, dict[str, Any]] = {
    "DepthTest": _DEPTH_TESTS,
    "BackfaceCullingMode": _CULLED_FACES,
    "PrimitiveType": _PRIMITIVES,
    "PolygonMode": {"Fill": GL.FILL, "Line": GL.LINE, "Point": GL.POINT},
}
_IRRELEVANT = re.compile(
    r"(\w*(Builder|Loop|Texture2d|Image2d|Filter|Size)|Display|ControlFlow|Duration|Instant|Blend|Cursor|image)::\w+"
)
_PARAMETERS = {"depth", "backface_culling", "viewport", "polygon_mode"}
_PARAMETERS |= {"blend", "line_width", "point_size", "multisampling", "dithering", "smooth"}  # which are not judged
_MATRIX_NAME = re.compile(r"(?i)mat(?!erial)|mvp|proj|persp|view(?!_?pos)|model|world|form")


def is_glium(source: str) -> bool:
    return _SIGNS.search(source) is not None


@dataclass(frozen=True)
class _Program(Value):
    name: int


@dataclass(frozen=True)
class _Vertices(Value):
    data: Argument  # an array of structs


@dataclass(frozen=True)
class _Indices(Value):
    mode: Any
    data: Argument | None


class Glium:
    def __init__(self, run: Interpreter) -> None:
        self._run = run
        vertices = Builtin(lambda call: _Vertices(call.argument(1)))
        indices = Builtin(lambda call: _Indices(call.value(1), call.argument(2)))
        self._names: dict[str, Any] = {
            **{f"{enum}::{name}": value for enum, values in _ENUMS.items() for name, value in values.items()},
            **{f"VertexBuffer::{name}": vertices for name in ("new", "dynamic", "immutable", "persistent")},
            **{f"IndexBuffer::{name}": indices for name in ("new", "dynamic", "immutable", "persistent")},
            **dict.fromkeys(("NoIndices", "index::NoIndices"), Builtin(lambda call: _Indices(call.value(0), None))),
            **{f"{owner}::default": Builtin(self._empty) for owner in ("Default", "DrawParameters", "Depth")},
            **dict.fromkeys(("EmptyUniforms", "uniforms::EmptyUniforms"), self._empty(None)),
            "Program::from_source": Builtin(_link),
            "None": Irrelevant("None"),
        }

    def find(self, name: str) -> Any:
        return self._names.get(name, Irrelevant(name) if _IRRELEVANT.fullmatch(name) else None)

    def method(self, name: str, call: Call) -> Any:
        """The receiver is the first argument. NotImplemented if it is not glium's."""
        run, receiver, rest = self._run, call.value(0), call.without_first()
        if not isinstance(receiver, Unknown | Irrelevant):
            return NotImplemented
        if name == "draw" and not rest.arguments:
            run.assume("Only what draws a frame is followed, and no input or resize.", call.where, "flow")
            if run.machine.has_drawn:
                run.window.end_frame(call.where)
            return Irrelevant("the frame")
        if name == "draw" and len(rest.arguments) == 5:
            _draw(rest)
        elif name in ("get_dimensions", "get_framebuffer_dimensions"):
            return Array(list(run.window.size))
        elif name in ("with_inner_size", "with_dimensions") and [type(each) for each in rest.arguments] == [int, int]:
            run.window.resize((rest.value(0), rest.value(1)))
        elif re.fullmatch(r"clear_(color|depth|all)\w*", name):
            _clear(name, rest)
        elif name == "run" and rest.arguments:
            self._run_event_loop(rest)
        elif name == "as_secs_f32":
            return run.window.read_clock()
        elif name not in ("finish", "set_finish", "unwrap") and not isinstance(receiver, Irrelevant):
            return NotImplemented
        return receiver

    def _empty(self, call: Call | None) -> Struct:
        return Struct(Class("Default", self._run.globals))

    def _run_event_loop(self, call: Call) -> None:
        handler = call.arguments[-1]
        events = [Irrelevant("an event")] * 3
        self._run.window.loop(lambda: self._run.call_back(handler, call.where, *events), call.where)


def _link(call: Call) -> _Program:
    program = send(call, "glCreateProgram")
    for index, stage in enumerate((GL.VERTEX_SHADER, GL.FRAGMENT_SHADER, GL.GEOMETRY_SHADER), 1):
        if not isinstance(call.value(index), Irrelevant):
            shader = send(call, "glCreateShader", stage)
            send(call, "glShaderSource", shader, call.argument(index))
            send(call, "glCompileShader", shader)
            send(call, "glAttachShader", program, shader)
    send(call, "glLinkProgram", program)
    return _Program(program)


def _clear(name: str, call: Call) -> None:
    mask = 0
    if name.startswith(("clear_color", "clear_all")):
        mask |= GL.COLOR_BUFFER_BIT
        colour = call.value(0).values() if isinstance(call.value(0), Array) else call.arguments
        send(call, "glClearColor", *(colour if len(colour) == 4 else colour[:1] * 4))
    if "depth" in name or name.startswith("clear_all"):
        mask |= GL.DEPTH_BUFFER_BIT
        send(call, "glDepthMask", 1)
        send(call, "glClearDepth", call.argument(0 if name.startswith("clear_depth") else 1))
    send(call, "glClear", mask)


def _draw(call: Call) -> None:
    vertices, indices, program, uniforms, _ = call.arguments
    program = program.name if isinstance(program, _Program) else program
    send(call, "glUseProgram", program)
    _set_state(call)
    if isinstance(uniforms, Struct):
        _upload(uniforms, program, call)
    else:
        call.run.leave_unchecked("The uniforms of this draw are not known.", call.where_of(3))
    count = _point_at_vertices(vertices, program, call)
    mode = indices.mode if isinstance(indices, _Indices) else GL.TRIANGLES
    order = indices.data.value if isinstance(indices, _Indices) and indices.data else indices
    if isinstance(order, _Indices):
        send(call, "glDrawArrays", mode, 0, count)
    elif isinstance(order, Array) and not order.unknown:
        send(call, "glDrawElements", mode, order.length, GL.UNSIGNED_INT, Array(order.values(), element_type=UINT32))
    else:
        send(call, "glDrawArrays", mode, 0, Unknown("the indices", call.where_of(1)))


def _field(struct: Any, name: str, default: Any, where: Where) -> Argument:
    """A field of a struct that has glium's defaults for the others."""
    if not isinstance(struct, Struct):
        return Argument(struct, where)
    location = struct.fields.get(name)
    return Argument(location.load(), definition_of(location) or where) if location else Argument(default, where)


def _set_state(call: Call) -> None:
    """Each draw sets all of it."""
    run, parameters, where = call.run, call.value(4), call.where_of(4)

    def set_at(argument: Argument, function: str, *arguments: Any) -> None:
        run.machine.call(function, arguments, argument.where)

    send(call, "glViewport", 0, 0, *run.window.size)
    depth = _field(parameters, "depth", Struct(), where)
    if not isinstance(parameters, Struct) or not isinstance(depth.value, Struct):
        run.assume("The draw parameters are not known, and are taken to have a depth test.", where, "state")
        set_at(depth, "glEnable", GL.DEPTH_TEST)
        return
    for name in sorted({*parameters.fields} - _PARAMETERS | {*depth.value.fields} - {"test", "write"}):
        run.leave_unchecked(f"The draw parameter {name} is not followed.", where, "state")
    test, write = _field(depth.value, "test", GL.ALWAYS, depth.where), _field(depth.value, "write", False, depth.where)
    set_at(test, "glDisable" if test.value == GL.ALWAYS and not write.value else "glEnable", GL.DEPTH_TEST)
    set_at(test, "glDepthFunc", test.value)
    set_at(write, "glDepthMask", write.value)
    culled = _field(parameters, "backface_culling", 0, where)
    set_at(culled, "glEnable" if culled.value else "glDisable", GL.CULL_FACE)
    set_at(culled, "glCullFace", culled.value or GL.BACK)
    filling = _field(parameters, "polygon_mode", GL.FILL, where)
    set_at(filling, "glPolygonMode", GL.FRONT_AND_BACK, filling.value)
    box = _field(parameters, "viewport", Irrelevant("None"), where)
    if not isinstance(box.value, Irrelevant):
        sides = (run.member(box.value, name, where).load() for name in ("left", "bottom", "width", "height"))
        set_at(box, "glViewport", *sides)


def _upload(uniforms: Struct, program: Any, call: Call) -> None:
    """What is not a number, a vector or a matrix, such as a texture, is left out."""
    declared = call.run.machine.declared_types(program)
    for name, location in uniforms.fields.items():
        value, where = location.load(), definition_of(location) or call.where_of(3)
        at = Call(call.run, "uniform!", where)
        cells = value.cells(16) if isinstance(value, Value) else None
        size = len(cells.values) if cells else int(isinstance(value, int | float))
        if isinstance(value, Unknown) and name in declared:
            size = {"mat4": 16, "vec4": 4, "vec3": 3, "vec2": 2, "float": 1}.get(declared[name], 0)
        elif isinstance(value, Unknown) and _MATRIX_NAME.search(name):
            size = 16
        if size:
            name_where = uniforms.name_wheres.get(name, where)
            slot = send(Call(call.run, at.name, name_where), "glGetUniformLocation", program, name)
            numbers = value if cells else Array([value] * size)
            if size in (9, 16):
                send(at, f"glUniformMatrix{3 if size == 9 else 4}fv", slot, 1, 0, numbers)
            else:
                send(at, f"glUniform{size}{'i' if isinstance(value, int) else 'f'}v", slot, 1, numbers)


def _point_at_vertices(buffers: Any, program: Any, call: Call) -> Any:
    """Returns their count. Each field of a vertex feeds the attribute of its name."""
    buffers = buffers.values() if isinstance(buffers, Array) else [buffers]
    arrays: list[Any] = [each.data.value if isinstance(each, _Vertices) else each for each in buffers]
    attributes = call.run.machine.active_names(program, of_uniforms=False)
    if attributes is None or not all(isinstance(array, Array) and not array.unknown for array in arrays):
        unknown = Unknown("the vertex buffer", call.where_of(0))
        send(call, "glBindVertexArray", unknown)
        return unknown
    if len({array.length for array in arrays}) != 1:
        raise NotUnderstoodError("vertex buffers of different lengths")
    send(call, "glBindVertexArray", 0)
    for buffer, array in zip(buffers, arrays, strict=True):
        vertices = array.values()
        for name in {*vertices[0].fields} & {*attributes}:
            rows = [vertex.fields[name].load() for vertex in vertices]
            numbers = [number for row in rows for number in (row.values() if isinstance(row, Array) else [row])]
            call.run.allocate(len(numbers))
            slot = send(call, "glGetAttribLocation", program, name)
            data = Argument(Array(numbers, element_type=FLOAT32), buffer.data.where)
            send(call, "glEnableVertexAttribArray", slot)
            send(call, "glVertexAttribPointer", slot, len(numbers) // len(rows), GL.FLOAT, 0, 0, data)
    return arrays[0].length
