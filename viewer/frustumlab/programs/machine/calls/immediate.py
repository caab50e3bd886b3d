"""Immediate mode: glBegin, glVertex and glEnd, and the current colour and attributes."""

import re

import numpy as np

from frustumlab.geometry.arrays import Points4
from frustumlab.programs.machine.call import Call, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.registry import Handler, gl_call
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context, OpenPrimitive, Vector4
from frustumlab.programs.machine.drawing import record_batch
from frustumlab.programs.machine.objects import Slot
from frustumlab.programs.machine.primitives import MODES, sequential_elements
from frustumlab.programs.machine.vertices import MOST_VERTICES, Batch, VertexInput
from frustumlab.programs.origins import Part, Unknown

_COLOR_RANGES = {"f": 1, "d": 1, "ub": 255, "b": 127, "us": 65535, "s": 32767, "ui": 2**32 - 1, "i": 2**31 - 1}
_DEFAULTS = (0.0, 0.0, 0.0, 1.0)


@gl_call("glBegin", "n", "geometry", is_fixed_function=True)
def _begin(context: Context, call: Call) -> None:
    if isinstance(mode := call.raw(0), Unknown):
        context.open_primitive = OpenPrimitive(GL.TRIANGLES, call.where, call.where, [mode])
    else:
        call.choice(0, MODES)
        context.open_primitive = OpenPrimitive(call.integer(0), call.where)


@gl_call("glEnd", "", "geometry", is_fixed_function=True, is_per_vertex=True)
def _end(context: Context, call: Call) -> None:
    primitive = context.open_primitive
    if primitive is None:
        raise RejectedError("INVALID_OPERATION", "no glBegin came before it")
    context.open_primitive = None
    _draw(context, "glBegin", primitive)


@gl_call("glRectf glRectd glRecti glRects", "nnnn", "geometry", is_fixed_function=True)
def _rectangle(context: Context, call: Call) -> None:
    corners = call.vector(0, 4)
    primitive = OpenPrimitive(GL.QUADS, call.where, call.where, colors=[context.current_attributes["gl_Color"]] * 4)
    if isinstance(corners, Unknown):
        primitive.positions.append(corners)
    else:
        x1, y1, x2, y2 = corners
        primitive.positions += [(x, y, 0.0, 1.0) for x, y in ((x1, y1), (x2, y1), (x2, y2), (x1, y2))]
    _draw(context, call.name, primitive)


def _vertex(context: Context, call: Call) -> None:
    primitive = context.open_primitive
    if primitive is None:
        return
    if len(primitive.positions) >= MOST_VERTICES:
        raise NotFollowedError(f"there are more than {MOST_VERTICES:,} vertices")
    if not primitive.positions:
        primitive.first_vertex_where = call.where
    primitive.positions.append(_four_numbers(call, 0))
    primitive.colors.append(context.current_attributes["gl_Color"])


def _color(context: Context, call: Call) -> None:
    color = _four_numbers(call, 0)
    if not isinstance(color, Unknown):
        most = _COLOR_RANGES[call.name[len("glColor3") :].removesuffix("v")]
        color = tuple(value / most for value in color)
    context.current_attributes["gl_Color"] = color


@gl_call("glMaterialfv", "nnv", None, is_fixed_function=True, is_per_vertex=True)
def _material(context: Context, call: Call) -> None:
    if call.integer(0) != GL.BACK and call.integer(1) in (GL.DIFFUSE, GL.AMBIENT_AND_DIFFUSE):
        color = call.numbers(2, 3)
        context.current_attributes["material"] = color if isinstance(color, Unknown) else (*color, 1.0)


def _attribute(context: Context, call: Call) -> None:
    slot = call.count(0)
    if slot == 0 and context.open_primitive:
        _vertex(context, call.without_first())
    else:
        context.current_attributes[slot] = _four_numbers(call, 1)


def _four_numbers(call: Call, start: int) -> Vector4 | Unknown:
    size = int(re.findall(r"\d", call.name)[0])
    values = call.vector(start, size)
    return values if isinstance(values, Unknown) else (*values, *_DEFAULTS[size:])


def _draw(context: Context, name: str, primitive: OpenPrimitive) -> None:
    if context.is_skipping:
        context.skip_draw()
        return
    key = primitive.mode, 0, len(primitive.positions)
    if key not in context.geometry_cache:
        context.geometry_cache[key] = sequential_elements(*key)
    elements = context.geometry_cache[key]
    inputs: dict[Slot, VertexInput] = {}
    for slot, rows in (("gl_Vertex", primitive.positions), ("gl_Color", primitive.colors)):
        values: Points4 | Unknown | None = next((row for row in rows if isinstance(row, Unknown)), None)
        if values is None:
            values = np.array(rows, float).reshape(-1, 4)[elements.vertices]
        inputs[slot] = VertexInput(values, primitive.first_vertex_where)
    if len(elements.corners) or isinstance(inputs["gl_Vertex"].values, Unknown):
        record_batch(context, Batch(name, primitive.where, elements, inputs, is_immediate=True))


def _register(stem: str, handler: Handler, sizes: str, types: list[str], part: Part | None, first: str = "") -> None:
    """Registers the family of calls such as glVertex2f and glVertex3dv."""
    for size in sizes:
        for ending, kinds in (("", "n" * int(size)), ("v", "v")):
            names = [f"{stem}{size}{each}{ending}" for each in types]
            gl_call(names, first + kinds, part, is_fixed_function=not first, is_per_vertex=True)(handler)


_register("glVertex", _vertex, "234", ["f", "d", "i", "s"], "geometry")
_register("glColor", _color, "34", list(_COLOR_RANGES), None)
_register("glVertexAttrib", _attribute, "1234", ["f", "d", "s"], "geometry", first="n")
