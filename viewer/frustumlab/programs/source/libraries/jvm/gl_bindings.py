"""GL as Android, LWJGL and JOGL spell it, turned into C's arguments.

Android and JOGL follow an array with an offset. LWJGL leaves out each count that a buffer's length gives.
"""

import re
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from frustumlab.programs.machine.signatures import signature_of
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.gl import gl_value
from frustumlab.programs.source.libraries.jvm.nio import BIG_ENDIAN, Buffer
from frustumlab.programs.source.libraries.jvm.objects import JavaArray, LibraryClass
from frustumlab.programs.source.libraries.jvm.strings import concatenated
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import ANY
from frustumlab.programs.source.values import Builtin, Call, Cells, Irrelevant, Location, Value, returning

GL_INTERFACES = ("GL10", "GL11", "GL", "GL2", "GL3", "GL4", "GL2ES2", "GL3ES3")

_UNIFORM = re.compile(r"gl(?:Program)?Uniform(Matrix)?([1-4])(?:x([2-4]))?(?:f|i|ui|d)v")
_OLDER_UNIFORM = re.compile(r"glUniform(Matrix)?[1-4]")
_OTHER_NAMES = {
    **{f"glGet{kind}i": f"glGet{kind}iv" for kind in ("Shader", "Program")},
    **{f"glGet{kind}": f"glGet{kind}v" for kind in ("Integer", "Float", "Double", "Boolean")},
    **{name: f"{name}f" for name in ("glLoadMatrix", "glMultMatrix")},
}
_INDEX_TYPES = {1: "GL_UNSIGNED_BYTE", 2: "GL_UNSIGNED_SHORT", 4: "GL_UNSIGNED_INT"}


@dataclass(frozen=True)
class ArrayFrom(Value):
    """An array from an offset on."""

    array: JavaArray
    offset: int

    def element(self, index: Any, run: Interpreter) -> Location:
        return self.array.element(self.offset + index, run)

    def cells(self, most: int) -> Cells:
        return self.array.block.cells(self.offset, most)

    def memory(self) -> bytes | Unknown:
        return self.array.block.memory(self.offset)

    def forget(self, unknown: Unknown) -> None:
        self.array.forget(unknown)


def java_gl_value(name: str) -> Any:
    """The constant or function of this name; None if GL has none."""
    if name == "glShaderSource":
        return Builtin(_shader_source)
    if name.startswith("getGL"):
        return returning(GL_CLASS)
    name = f"{name}fv" if _OLDER_UNIFORM.fullmatch(name) else _OTHER_NAMES.get(name, name)
    value = gl_value(name)
    if value is None and name.startswith("GL_"):
        return Unknown(name)
    return Builtin(partial(_call, name, value)) if isinstance(value, Builtin) or _has_output(name) else value


GL_CLASS = LibraryClass(find_other=java_gl_value)


def _has_output(name: str) -> bool:
    return "out" in (signature_of(name) or ())


def _shader_source(call: Call) -> None:
    arrays = [argument for argument in call.arguments if isinstance(argument, JavaArray)]
    source = concatenated(arrays[0].values() if arrays else call.arguments[1:])
    call.run.machine.call("glShaderSource", [call.value(0), source], call.where, call.wheres[:2])


def _call(name: str, function: Value, call: Call) -> Any:
    signature = signature_of(name) or ()
    call = _without_offsets(call, len(signature))
    if "out" in signature and len(call.arguments) < len(signature) and not any(map(_is_data, call.arguments)):
        result = JavaArray([0] * 16)  # as in glGenBuffers(), which returns its one number
        call = _inserted(call, len(call.arguments), result)
        function.call(_inserted(call, len(signature) - 2, 1) if len(call.arguments) < len(signature) else call)
        return result.at(0).load()
    if len(call.arguments) < len(signature):
        call = _with_counts(name, call)
    for index, (argument, kind) in enumerate(zip(call.arguments, signature, strict=False)):
        if kind in ("memory", "numbers") and isinstance(argument, Buffer) and (flaw := _flaw_of(argument, name)):
            call.run.leave_unchecked(f"{name}() is given a buffer {flaw}.", call.where, "geometry")
            if not argument.remaining:
                call.run.note_slip("empty-buffer", call.where_of(index))
            elif _has_wrong_order(argument):
                call.run.note_slip("byte-order", call.where_of(index))
    return function.call(call)


def _flaw_of(buffer: Buffer, function_name: str) -> str:
    """Why GL does not get the numbers that were put into it; empty if it does."""
    if buffer.unknown:
        return ""
    if not buffer.remaining:
        return "whose position is at its limit, so that it is empty. Filling needs one flip() or position(0) after it"
    if _has_wrong_order(buffer):
        return "whose bytes are in the wrong order. It needs order(ByteOrder.nativeOrder())"
    if function_name.endswith("Pointer") and not buffer.is_direct:
        return "that is not direct, and fails. It needs ByteBuffer.allocateDirect()"
    return ""


def _has_wrong_order(buffer: Buffer) -> bool:
    return buffer.order == BIG_ENDIAN and buffer.scalar.byte_size > 1


def _is_data(value: Any) -> bool:
    return isinstance(value, JavaArray | Buffer | ArrayFrom)


def _without_offsets(call: Call, argument_count: int) -> Call:
    """Each buffer stays at the position that it has now."""
    arguments: list[Any] = [copy(value) if isinstance(value, Buffer) else value for value in call.arguments]
    if len(arguments) > argument_count > 0 and isinstance(arguments[-2], JavaArray):
        offset = arguments.pop()
        arguments[-1] = offset if isinstance(offset, Unknown) else ArrayFrom(arguments[-1], offset)
    return replace(call, arguments=arguments)


def _inserted(call: Call, index: int, value: Any) -> Call:
    wheres: list[Where] = [*call.wheres[:index], Where(call.where.file, call.where.line), *call.wheres[index:]]
    return replace(call, arguments=[*call.arguments[:index], value, *call.arguments[index:]], wheres=wheres)


def _size(data: Any) -> tuple[Any, int]:
    """The number of elements, which may be unknown, and the bytes in one."""
    if isinstance(data, Buffer):
        return data.unknown or data.remaining, data.scalar.byte_size
    if isinstance(data, JavaArray) and data.element_type is not ANY:
        return data.length, data.element_type.byte_size
    if isinstance(data, Irrelevant):
        return Unknown(data.name), 4
    if isinstance(data, Unknown):
        return data, 4
    raise NotUnderstoodError("this form of the call")


def _with_counts(name: str, call: Call) -> Call:
    last = len(call.arguments) - 1
    if name.endswith(("BufferData", "BufferStorage")) and isinstance(call.value(1), int):
        return _inserted(call, 2, None)
    if name.endswith(("BufferData", "BufferStorage", "BufferSubData")):
        index = 2 if "Sub" in name else 1
        count, size = _size(call.value(index))
        return _inserted(call, index, count if isinstance(count, Unknown) else count * size)
    if match := _UNIFORM.fullmatch(name):
        numbers = int(match[2]) * int(match[3] or match[2]) if match[1] else int(match[2])
        count = _size(call.value(last))[0]
        return _inserted(call, last - 1 if match[1] else last, 1 if isinstance(count, Unknown) else count // numbers)
    if name.startswith("glDrawElements"):
        has_type = not _is_data(call.value(1))
        count, size = _size(call.value(2 if has_type else 1))
        if not has_type:
            return _inserted(_inserted(call, 1, gl_value(_INDEX_TYPES[size])), 1, count)
        index_sizes = {gl_value(type_name): index_size for index_size, type_name in _INDEX_TYPES.items()}
        return _inserted(call, 1, count * size // index_sizes[call.value(1)])
    if name in ("glVertexPointer", "glColorPointer"):
        return _inserted(call, 1, gl_value("GL_FLOAT"))
    if _has_output(name):
        return _inserted(call, last, _size(call.value(last))[0])
    return call
