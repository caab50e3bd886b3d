"""Shaders and programs, and the locations of their names."""

from collections.abc import Mapping
from itertools import count

from frustumlab.programs.machine.call import Call, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.glsl.shader import ParsedShader, parse_shader
from frustumlab.programs.machine.objects import Program, Shader
from frustumlab.programs.machine.recording import Lookup
from frustumlab.programs.origins import Remark, Unknown, Where

_OTHER_STAGES = (GL.GEOMETRY_SHADER, GL.TESS_CONTROL_SHADER, GL.TESS_EVALUATION_SHADER)
_STAGES = {stage: stage for stage in (GL.VERTEX_SHADER, GL.FRAGMENT_SHADER, GL.COMPUTE_SHADER, *_OTHER_STAGES)}
_LOCATIONS_PER_PROGRAM = 2**16  # in WebGL, and for a program that was not read, no two programs share a location


@gl_call("glCreateShader", "n", "flow", is_listed=False)
def _create_shader(context: Context, call: Call) -> int:
    stage = call.choice(0, _STAGES)
    [name] = context.new_names(1)
    context.shaders[name] = Shader(stage)
    return name


@gl_call("glShaderSource", "nt", "flow", is_listed=False)
def _source(context: Context, call: Call) -> None:
    shader = _named_shader(context, call, 0)
    shader.text = call.text(1)
    shader.where = call.where_of(1)


@gl_call("glCompileShader", "n", "flow", is_listed=False)
def _compile(context: Context, call: Call) -> None:
    shader = _named_shader(context, call, 0)
    if isinstance(shader.text, Unknown):
        shader.compiled = shader.text
    else:
        shader.compiled = parse_shader(
            shader.text, shader.where, is_es=context.is_webgl or context.window.profile == "es"
        )


@gl_call("glCreateProgram", "", "flow", is_listed=False)
def _create_program(context: Context, call: Call) -> int:
    [name] = context.new_names(1)
    context.programs[name] = Program(first_location=_first_location(context) if context.is_webgl else 0)
    return name


@gl_call("glAttachShader", "nn", "flow", is_listed=False)
def _attach(context: Context, call: Call) -> None:
    named_program(context, call).shaders.append(_named_shader(context, call, 1))


@gl_call("glDetachShader", "nn", None, is_listed=False)
def _detach(context: Context, call: Call) -> None:
    program, shader = named_program(context, call), _named_shader(context, call, 1)
    program.shaders = [each for each in program.shaders if each is not shader]


@gl_call("glBindAttribLocation", "nnt", "geometry", is_listed=False)
def _bind_attribute(context: Context, call: Call) -> None:
    named_program(context, call).bound_attributes[_name(call, 2)] = call.count(1)


@gl_call("glLinkProgram", "n", "flow", is_listed=False)
def _link(context: Context, call: Call) -> None:
    program = named_program(context, call)
    if any(shader.compiled is None for shader in program.shaders):
        raise RejectedError("INVALID_OPERATION", "one of its shaders was never compiled")
    stages = {shader.stage: shader.compiled for shader in program.shaders}
    program.vertex = stages.get(GL.VERTEX_SHADER, stages.get(None, program.vertex))
    program.fragment = stages.get(GL.FRAGMENT_SHADER)
    program.other_stage = next((shader.where for shader in program.shaders if shader.stage in _OTHER_STAGES), None)
    program.is_linked = True
    program.uniforms = {}
    _assign_uniform_locations(program, [each for each in stages.values() if isinstance(each, ParsedShader)])
    _assign_attribute_locations(program)


@gl_call("glUseProgram", "n", "flow")
def _use(context: Context, call: Call) -> None:
    program = None if call.object_name(0) == 0 else named_program(context, call)
    if program and not program.is_linked:
        raise RejectedError("INVALID_OPERATION", "the program was never linked")
    context.program = program


@gl_call("glGetUniformLocation", "nt", "flow", is_listed=False)
def _uniform_location(context: Context, call: Call) -> int | Unknown:
    program, name = named_program(context, call), call.text(1)
    if isinstance(name, Unknown):
        return name
    _check_is_linked(context, call, program)
    for spelling in (name, f"{name}[0]"):
        if spelling in program.uniform_locations:
            return program.uniform_locations[spelling]
    if program.is_opaque:
        return program.add_uniform(str(name))
    assert isinstance(program.vertex, ParsedShader | None)
    uniforms = program.vertex.uniforms if program.vertex else {}
    return _not_found(context, call, {each: uniform.where for each, uniform in uniforms.items()})


@gl_call("glGetAttribLocation", "nt", "geometry", is_listed=False)
def _attribute_location(context: Context, call: Call) -> int | Unknown:
    program, name = named_program(context, call), call.text(1)
    if isinstance(name, Unknown):
        return name
    _check_is_linked(context, call, program)
    if program.is_opaque:
        free = next(index for index in count() if index not in program.attribute_locations.values())
        program.attribute_locations.setdefault(str(name), free)
    if name in program.attribute_locations:
        return program.attribute_locations[name]
    attributes = program.vertex.inputs if isinstance(program.vertex, ParsedShader) else {}
    return _not_found(context, call, {each: attribute.where for each, attribute in attributes.items()})


@gl_call("glGetUniformBlockIndex", "nt", "flow", is_listed=False)
def _block_index(context: Context, call: Call) -> int:
    blocks, name = list(named_program(context, call).block_bindings), _name(call, 1)
    return blocks.index(name) if name in blocks else int(GL.INVALID_INDEX)


@gl_call("glUniformBlockBinding", "nnn", "flow", is_listed=False)
def _block_binding(context: Context, call: Call) -> None:
    bindings = named_program(context, call).block_bindings
    if not 0 <= call.integer(1) < len(bindings):
        raise RejectedError("INVALID_VALUE", "the program has no such uniform block")
    bindings[list(bindings)[call.integer(1)]] = call.count(2)


def named_program(context: Context, call: Call) -> Program:
    """The program that the first argument names."""
    name = call.object_name(0)
    if isinstance(name, str):
        return unseen_program(context, Unknown(f"the shaders of {name}", call.where))
    if name not in context.programs:
        raise RejectedError(
            "INVALID_OPERATION" if name in context.shaders else "INVALID_VALUE", f"{name} is no program"
        )
    return context.programs[name]


def unseen_program(context: Context, shaders: Unknown) -> Program:
    """A program that was made somewhere that was not seen."""
    if shaders.what not in context.programs:
        program = Program(vertex=shaders, is_linked=True, first_location=_first_location(context))
        if context.presumed_vertex_shader:
            program.vertex, program.fragment = context.presumed_vertex_shader, shaders
            _assign_uniform_locations(program, [context.presumed_vertex_shader])
            _assign_attribute_locations(program)
            text = f"The one vertex shader in the text is taken to be among {shaders.what}."
            context.remark(Remark("assumed", text, shaders.where, "flow"))
        context.programs[shaders.what] = program
    return context.programs[shaders.what]


def _first_location(context: Context) -> int:
    return (len(context.programs) + 1) * _LOCATIONS_PER_PROGRAM


def _named_shader(context: Context, call: Call, index: int) -> Shader:
    name = call.object_name(index)
    if isinstance(name, str):
        context.shaders.setdefault(name, Shader(None, compiled=Unknown(f"the text of {name}", call.where)))
    if name not in context.shaders:
        raise RejectedError(
            "INVALID_OPERATION" if name in context.programs else "INVALID_VALUE", f"{name} is no shader"
        )
    return context.shaders[name]


def _name(call: Call, index: int) -> str:
    name = call.text(index)
    if isinstance(name, Unknown):
        raise NotFollowedError(f"{name.what} is not known")
    return str(name)


def _check_is_linked(context: Context, call: Call, program: Program) -> None:
    if not program.is_linked:
        _not_found(context, call, {})
        raise RejectedError("INVALID_OPERATION", "the program is not linked yet", result=-1)


def _not_found(context: Context, call: Call, declared: Mapping[str, Where]) -> int:
    lookup = Lookup(call.name, _name(call, 1), call.where, call.where_of(1), declared)
    context.failed_lookups.pop((lookup.name, call.where), None)  # so that the newest comes last
    context.failed_lookups[lookup.name, call.where] = lookup
    return -1


def _assign_uniform_locations(program: Program, shaders: list[ParsedShader]) -> None:
    uniforms = {name: each for shader in shaders for name, each in shader.uniforms.items() if not each.block}
    program.uniform_types = {name: each.type for name, each in uniforms.items()}
    program.uniform_locations = {name: each.location for name, each in uniforms.items() if each.location is not None}
    program.uniform_names = {location: name for name, location in program.uniform_locations.items()}
    for name in uniforms:
        program.add_uniform(name)
    program.block_bindings = {name: binding for shader in shaders for name, binding in shader.block_bindings.items()}


def _assign_attribute_locations(program: Program) -> None:
    """As the shader or glBindAttribLocation says, or else in order of declaration, which GL does not promise."""
    if not isinstance(program.vertex, ParsedShader):
        program.attribute_locations = dict(program.bound_attributes)
        return
    inputs = program.vertex.inputs
    locations = {name: index for name, index in program.bound_attributes.items() if name in inputs}
    locations |= {name: each.location for name, each in inputs.items() if each.location is not None}
    for name, each in inputs.items():
        if name not in locations:
            taken = {start + column for other, start in locations.items() for column in range(inputs[other].columns)}
            locations[name] = next(start for start in count() if taken.isdisjoint(range(start, start + each.columns)))
    program.attribute_locations = locations
