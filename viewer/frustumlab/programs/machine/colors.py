"""A draw's colour, by a simple rule: the one colour input that reaches the fragment shader's output."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from frustumlab.geometry.arrays import Colors, Table
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.glsl.shader import ParsedShader
from frustumlab.programs.machine.glsl.statements import Evaluator
from frustumlab.programs.machine.glsl.syntax import UnreadableError
from frustumlab.programs.machine.glsl.values import Vector
from frustumlab.programs.machine.objects import Program, Slot
from frustumlab.programs.machine.shader_inputs import ShaderInputs
from frustumlab.programs.machine.vertices import Batch
from frustumlab.programs.origins import Unknown

_COLOR_NAME = re.compile(r"^(?!.*(light|ambient|specular|fog)).*(col|rgb|tint|diffuse|albedo)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class DrawColor:
    colors: Colors | None = None  # one for each vertex, or one for all; None if not known
    is_shaded: bool = True  # whether more than those colours goes into the pixels


def color_text(color: Table | tuple[float, ...]) -> str:
    """The colour as a scene writes it, from numbers from 0 to 1."""
    return "#" + _as_bytes(np.array([color])).tobytes().hex()


def draw_color(context: Context, batch: Batch, instance: int) -> DrawColor:
    program = context.program
    if program is None:
        is_lit = context.get("lighting")
        if is_lit and not context.get("color_material"):
            return DrawColor(_attribute(context, batch, "material", instance))
        return DrawColor(_attribute(context, batch, "gl_Color", instance), is_lit or context.get("texture_2d"))
    vertex, fragment = program.vertex, program.fragment
    if not isinstance(vertex, ParsedShader) or not isinstance(fragment, ParsedShader) or fragment.error:
        return DrawColor()
    output, sources = _color_sources(vertex, fragment)
    if not sources:
        return _constant_color(context, program, fragment, batch, output)
    names = [name for name, type_name in sources.items() if type_name in ("vec3", "vec4")]
    if len(sources) > 1:
        names = [name for name in names if _COLOR_NAME.match(name)]
    if not names or (names[0] in vertex.position_names and not _COLOR_NAME.match(names[0])):
        return DrawColor()
    name, colors = names[0], None
    if name in vertex.inputs or name == "gl_Color":
        colors = _attribute(context, batch, program.attribute_locations.get(name, name), instance)
    elif name in program.uniforms and isinstance(value := program.uniforms[name].value, tuple):
        colors = _as_bytes(np.array([value]))
    return DrawColor(colors, len(sources) > 1 or colors is None)


@lru_cache(maxsize=64)
def _color_sources(vertex: ParsedShader, fragment: ParsedShader) -> tuple[str, dict[str, str]]:
    """The fragment shader's output, and the type of each attribute and uniform that reaches it."""
    output = next((name for name in fragment.outputs if name not in vertex.outputs), "gl_FragColor")
    _, fragment_names = fragment.statements_for({output, "gl_FragData"})
    varyings = fragment_names & vertex.outputs.keys()
    if "gl_Color" in fragment_names:
        varyings.add("gl_FrontColor")
    _, vertex_names = vertex.statements_for(varyings)
    sources = {name: each.type for name, each in vertex.inputs.items() if name in vertex_names}
    if "gl_Color" in vertex_names:
        sources["gl_Color"] = "vec4"
    for shader, names in ((fragment, fragment_names), (vertex, vertex_names)):
        sources |= {name: each.type for name, each in shader.uniforms.items() if re.split(r"[.\[]", name)[0] in names}
    return output, sources


def _constant_color(context: Context, program: Program, fragment: ParsedShader, batch: Batch, output: str) -> DrawColor:
    statements, names = fragment.statements_for({output})
    if not names.isdisjoint((fragment.inputs | fragment.outputs).keys() - {output}):
        return DrawColor()
    try:
        value = Evaluator(fragment, ShaderInputs(context, program, fragment, batch, 0)).output(output, statements)
    except UnreadableError:
        return DrawColor()
    if isinstance(value, Vector) and value.is_constant and value.size >= 3:
        return DrawColor(_as_bytes(value.numbers), is_shaded=False)
    return DrawColor()


def _attribute(context: Context, batch: Batch, slot: Slot, instance: int) -> Colors | None:
    array = batch.inputs.get(slot)
    values = array.values if array else context.current_attributes.get(slot)
    if values is None or isinstance(values, Unknown):
        return None
    table = np.reshape(values, (-1, 4))
    return _as_bytes(table[instance, None] if array and array.is_per_instance else table)


def _as_bytes(colors: Table) -> Colors:
    return np.asarray((np.nan_to_num(colors[:, :3]).clip(0, 1) * 255).round().astype(np.uint8))
