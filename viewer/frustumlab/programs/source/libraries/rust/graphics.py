"""The gl crate's calls, and a stand-in for what wgpu or another API draws."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from frustumlab.programs.machine.recording import Api, Setting
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.gl import gl_value
from frustumlab.programs.source.libraries.rust.standard import Struct, typed_memory
from frustumlab.programs.source.matrix_tracking import as_matrix, log_written, matrix_cells
from frustumlab.programs.source.values import Call, Value

_IDENTITY = MatrixRecord(np.eye(4), "other")
_SIGNS_OF_APIS: dict[Api, bytes] = {
    "opengl": rb"\b(gl|glow|glium)::|gl_Position",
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


class StandInCamera:
    """The last projection and view that the program turned into bytes for the GPU, or else the last that it made."""

    def __init__(self, run: Interpreter, api: Api) -> None:
        self._run = run
        self._api = api
        self._made: dict[str, MatrixRecord] = {}
        self._uploaded: dict[str, MatrixRecord] = {}

    def note_made(self, value: Any, where: Where) -> None:
        self._note(value, where, self._made)

    def upload(self, call: Call) -> Any:
        """bytemuck's casts, whose result stands for their argument."""
        pending = [call.value(0)]
        for _ in range(_MOST_UPLOADED_VALUES):
            if not pending:
                break
            value = pending.pop(0)
            if matrix_cells(value):
                self._note(value, call.where, self._uploaded)
            elif isinstance(value, Struct):
                pending += [location.load() for location in value.fields.values()]
            elif isinstance(value, Array):
                pending += value.block.slots[:_MOST_UPLOADED_VALUES]
        return call.value(0)

    def draw(self, where: Where) -> None:
        run, matrices = self._run, self._made | self._uploaded
        projection = matrices.get("projection")
        if projection is None:
            run.leave_unchecked("No projection was found whose numbers are known.", where, "projection")
            return
        has_view = any(leaf.role == "view" for leaf in projection.leaves())
        view = _IDENTITY if has_view else matrices.get("view", _IDENTITY)
        run.assume(
            f"The shader is taken to apply the camera's matrices, by the rules of {self._api}.", where, "geometry"
        )
        run.assume("The pipeline's depth test, culling and viewport are not read.", where, "state")
        run.machine.set_api(self._api, where)
        mesh = Unknown("what the program draws", where)
        settings = {"depth_test": Setting(True)}
        run.machine.submit_draw(mesh, where, projection=projection, view=view, model=_IDENTITY, settings=settings)

    def _note(self, value: Any, where: Where, matrices: dict[str, MatrixRecord]) -> None:
        cells = matrix_cells(value)
        if cells is None:
            return
        log_written(cells, where, self._run)
        record = self._run.log.record_of(as_matrix(cells), where)
        leaves = record.leaves()
        if any(leaf.role == "projection" or abs(leaf.matrix[3, 3]) < 1e-6 for leaf in leaves):
            matrices["projection"] = record
        elif any(leaf.role == "view" for leaf in leaves):
            matrices["view"] = record
