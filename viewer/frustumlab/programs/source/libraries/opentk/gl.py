"""OpenTK's GL class and its enums, turned into C's names and arguments."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from frustumlab.programs.machine.constants import GL_CONSTANTS
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.libraries.joml.base import flattened
from frustumlab.programs.source.libraries.jvm.gl_bindings import java_gl_value
from frustumlab.programs.source.libraries.jvm.objects import JavaArray, LibraryClass
from frustumlab.programs.source.libraries.opentk.structs import RowMatrix, Struct
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Builtin, Call, Value

_ENUMS = """
All ArrayCap BeginMode BlendEquationMode BlendingFactor BlendingFactorDest BlendingFactorSrc BufferTarget
BufferUsageHint ClearBufferMask ColorPointerType CullFaceMode DepthFunction DrawBufferMode DrawElementsType EnableCap
ErrorCode FramebufferAttachment FramebufferErrorCode FramebufferTarget FrontFaceDirection GetPName
GetProgramParameterName HintMode HintTarget ListMode MaterialFace MatrixMode PixelFormat PixelInternalFormat PixelType
PolygonMode PrimitiveType ProgramParameter RenderbufferStorage RenderbufferTarget ShaderParameter ShaderType
TextureTarget TextureUnit TriangleFace VertexAttribPointerType VertexPointerType GLEnum BufferTargetARB BufferUsageARB
"""
_CONSTANTS = {name.removeprefix("GL_").replace("_", ""): value for name, value in GL_CONSTANTS.items()}
_TAKES_FLOATS = re.compile(r"(Vertex|Color|Normal|TexCoord|Uniform)[1-4]|Translate|Rotate|Scale")
_MAKES_ONE_NAME = re.compile(r"Gen(Buffer|VertexArray|Texture|Framebuffer|Renderbuffer)")
_C_NAMES = {"GetShader": "GetShaderiv", "GetProgram": "GetProgramiv", "UniformMatrix4": "UniformMatrix4fv"}


def _call(name: str, call: Call) -> Any:
    if name in ("GetFloat", "GetDouble") and len(call.arguments) == 1:  # with `out`, which may be a matrix
        numbers = JavaArray([None] * 16)
        call.run.call(java_gl_value(f"gl{name}"), replace(call, arguments=[call.value(0), numbers]))
        first, *_, last = numbers.values()
        return first if last is None else RowMatrix().set(numbers.values())
    if name == "UniformMatrix4" and len(call.arguments) == 3:
        location, *others = call.arguments
        call = replace(call, arguments=[location, 1, *others], wheres=[call.wheres[0], call.where, *call.wheres[1:]])
    elif _TAKES_FLOATS.fullmatch(name) or name in ("ClearColor", "Viewport"):
        call = _with_numbers(name, call)
    elif name in ("BufferData", "BufferSubData"):
        call = replace(call, arguments=[_packed(argument, call) for argument in call.arguments])
    if _TAKES_FLOATS.fullmatch(name):
        name += "f"
    elif _MAKES_ONE_NAME.fullmatch(name):
        name += "s"
    c_name = f"gl{_C_NAMES.get(name, name)}"
    if c_name in ("glGetShaderInfoLog", "glGetProgramInfoLog"):
        return ""
    return call.run.call(java_gl_value(c_name), call)


def _with_numbers(name: str, call: Call) -> Call:
    """A vector, a colour or a rectangle stands for its numbers."""
    if not any(isinstance(argument, Value) for argument in call.arguments):
        unknown = call.first_unknown()
        count = {"ClearColor": 4, "Viewport": 4, "Rotate": 4}.get(name, int(name[-1]) if name[-1].isdigit() else 3)
        if name.startswith("Uniform"):
            count += 1
        return replace(call, arguments=call.arguments + [unknown] * (count - len(call.arguments))) if unknown else call
    if name.startswith("Uniform") and len(call.arguments) > 2:
        raise NotUnderstoodError("this form of the call")
    cells = flattened(call)
    values, wheres = list(cells.values), [call.where] * len(cells.values)
    if name == "Viewport" and len(values) == 2:
        return replace(call, arguments=[0, 0, *values], wheres=[])
    return replace(call, arguments=values[:3] if name == "Color3" else values, wheres=wheres)


def _packed(array: Any, call: Call) -> Any:
    """An array of vectors as one of numbers."""
    if not isinstance(array, JavaArray) or not array.length or not isinstance(array.at(0).load(), Struct):
        return array
    structs = array.values()
    if unknown := next((struct for struct in structs if isinstance(struct, Unknown)), None):
        return unknown
    call.run.allocate(len(structs) * structs[0].count)
    numbers = [number for struct in structs for number in struct.cells(16).values]
    return JavaArray(numbers, element_type=structs[0].block.type)


def gl_function(name: str) -> Builtin:
    return Builtin(partial(_call, name))


def _constant(enum_name: str, name: str) -> int | Unknown:
    return _CONSTANTS.get(name.upper(), Unknown(f"{enum_name}.{name}"))


def gl_classes() -> dict[str, Value]:
    enums: dict[str, Value] = {name: LibraryClass(find_other=partial(_constant, name)) for name in _ENUMS.split()}
    return enums | {"GL": LibraryClass(find_other=gl_function)}
