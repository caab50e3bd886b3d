"""The gl crate's calls, and a stand-in for what wgpu or another API draws."""

import re
from dataclasses import dataclass, replace
from typing import Any

from frustumlab.programs.machine.recording import Api
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.libraries.gl import gl_value
from frustumlab.programs.source.libraries.rust.standard import Struct, typed_memory
from frustumlab.programs.source.matrix_tracking import matrix_cells
from frustumlab.programs.source.stand_in_camera import StandInCamera
from frustumlab.programs.source.values import Call, Value

_SIGNS_OF_APIS: dict[Api, bytes] = {
    "opengl": rb"\b(gl|glow|glium)::|gl_Position|uniform!",
    "vulkan": rb"\b(vk|ash|vulkano)::",
    "webgpu": rb"(?i:wgpu)|@builtin|write_buffer|(perspective|perspective_infinite|orthographic)_[rl]h\b",
}
_MOST_UPLOADED_VALUES = 64


def api_of(source: bytes) -> Api:
    """The API that the text evidently draws with."""
    if re.search(_SIGNS_OF_APIS["vulkan"], source):
        return "vulkan"
    return next((api for api, signs in _SIGNS_OF_APIS.items() if re.search(signs, source)), "opengl")


@dataclass(frozen=True)
class GlFunction(Value):
    """It has C's arguments. A reference to a text is an array of one text."""

    function: Value

    def call(self, call: Call) -> Any:
        arguments = [typed_memory(argument) for argument in call.arguments]
        if call.name.endswith("ShaderSource") and not isinstance(arguments[2], Array):
            arguments[2] = Array([arguments[2]])
        return self.function.call(replace(call, arguments=arguments))


def gl_crate_value(name: str) -> Any:
    """What `gl::name` is; None if it is not known."""
    if name == name.upper():
        return gl_value(f"GL_{name}")
    function = gl_value(f"gl{name}")
    return GlFunction(function) if function else None


class BytemuckCamera(StandInCamera):
    def upload(self, call: Call) -> Any:
        """bytemuck's casts, whose result stands for their argument."""
        pending = [call.value(0)]
        for _ in range(_MOST_UPLOADED_VALUES):
            if not pending:
                break
            value = pending.pop(0)
            if matrix_cells(value):
                self.note_uploaded(value, call.where)
            elif isinstance(value, Struct):
                pending += [location.load() for location in value.fields.values()]
            elif isinstance(value, Array):
                pending += value.block.slots[:_MOST_UPLOADED_VALUES]
        return call.value(0)
