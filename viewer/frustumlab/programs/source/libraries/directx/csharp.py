"""Direct3D as SharpDX, SlimDX and Vortice spell it."""

import re
from dataclasses import replace
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.directx.device import Device
from frustumlab.programs.source.libraries.opentk.window import EventArguments
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace, Value

_IRRELEVANT = re.compile(
    r"\w+Description\d?|\w*Shader(Bytecode|Signature)?|Input(Layout|Element)|\w+(View|Binding)|Texture2D|Buffer"
    r"|(Rasterizer|Blend|DepthStencil|Sampler)State|Viewport[F]?|Rational|Utilities|Stopwatch|Color4?|Format"
    r"|\w+Flags|PrimitiveTopology|MapMode|\w*Usage|SwapEffect|DriverType|TransformState|Configuration"
)
# They have no effect of their own, but lead to the methods that do.
_PARTS_OF_DEVICE = ("ImmediateContext", "VertexShader")
_WINDOW_NAME = re.compile(r"(?i).*(form|window|control)\d*")


class CSharpDirect3D:
    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self.device = Device(run)

    def find(self, name: str) -> Any:
        if name == "RenderLoop":
            return Namespace({"Run()": Builtin(self._loop)})
        if name == "RenderForm":
            return Builtin(lambda call: Unknown("the form", call.where, "form"))
        return Irrelevant(name) if _IRRELEVANT.fullmatch(name) else None

    def unknown_member(self, owner: Unknown, name: str) -> Any:
        if name in _PARTS_OF_DEVICE:
            return Unknown(name, owner.where, f"{owner.name}.{name}")
        if name in ("ClientSize", "Width", "Height") and _WINDOW_NAME.fullmatch(owner.name):
            return self._run.member(EventArguments(), name, owner.where).load()
        method = self.device.method(owner, name.removesuffix("()"))
        return method if name.endswith("()") or isinstance(method, Irrelevant) else None

    def _loop(self, call: Call) -> None:
        run, draw = self._run, call.arguments[-1]

        def draw_frame() -> None:
            run.call(draw if isinstance(draw, Value) else None, replace(call, arguments=[], wheres=[], locations=()))
            self.device.finish_frame()

        run.assume("This is part of a program. The rest may change the picture.", call.where, "flow")
        if not run.window.is_created:
            run.window.create(None, call.where, is_resizable=False)
        run.window.loop(draw_frame, call.where)
