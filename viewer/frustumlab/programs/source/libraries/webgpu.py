"""WebGPU, as far as its camera goes: a draw shows a stand-in through the matrices that were written to buffers."""

import re
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.browser.browser import Browser
from frustumlab.programs.source.libraries.javascript.arrays import ArrayBuffer, JsArray
from frustumlab.programs.source.stand_in_camera import StandInCamera
from frustumlab.programs.source.values import Accessor, Builtin, Call, Constant, Irrelevant, Location, Value

SIGNS = re.compile(rb"navigator\.gpu|\bGPU[A-Z]|queue\.writeBuffer|\.beginRenderPass\(")
USUAL_NAMES = re.compile(r"device|adapter|context|(command)?[eE]ncoder|(render)?[pP]ass(Encoder)?|GPU[A-Z]\w+")
_DRAWS = ("draw", "drawIndexed", "drawIndirect", "drawIndexedIndirect")
_MOST_MATRICES = 8  # that are looked for in one upload


class WebGpu(Value):
    """It stands for every object of the API."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._camera = StandInCamera(browser.run, "webgpu")

    def member(self, name: str, run: Interpreter) -> Location:
        if name in _DRAWS:
            return Constant(Builtin(lambda call: self.draw(call.where)))
        if name == "writeBuffer":
            return Constant(Builtin(self._write_buffer))
        if name == "getMappedRange":
            return Constant(Builtin(lambda call: Unknown("a mapped buffer", call.where)))
        if name == "then":
            return run.member(self._browser.loop.resolved(self), name, run.where)
        if name == "lost":
            return Constant(Irrelevant(name))
        if name == "canvas":
            return Constant(self._browser.document.any_canvas(run.where))
        if name in ("width", "height"):  # of a texture, which is nearly always as large as the canvas
            return self._browser.document.any_canvas(run.where).member(name, run)
        if name.isupper():
            return Constant(1)
        if name.startswith("max"):
            return Constant(8192)
        return Accessor(lambda: self, lambda value, where: None)

    def call(self, call: Call) -> Any:
        return self

    def draw(self, where: Where) -> None:
        canvas = self._browser.document.any_canvas(where)
        canvas.open_context(2, None, where)
        self._camera.draw(where)

    def _write_buffer(self, call: Call) -> None:
        data = call.value(2)
        array = data.whole if isinstance(data, ArrayBuffer) else data
        if isinstance(array, Unknown):
            call.run.leave_unchecked(f"What is written here is not known: {array.what}.", call.where, "projection")
        elif isinstance(array, JsArray):
            for start in range(0, min(array.length, 16 * _MOST_MATRICES) - 15, 16):
                self._camera.note_uploaded(Array(array.block.slots[start : start + 16]), call.where_of(2))
