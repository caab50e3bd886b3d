"""Materials, as far as they decide what is drawn and what hides what."""

import re
from itertools import count
from typing import Any, Self

from frustumlab.programs.machine.recording import Setting
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject
from frustumlab.programs.source.libraries.javascript.primitives import is_nullish, known, to_integer, to_number
from frustumlab.programs.source.libraries.three.vectors import Color
from frustumlab.programs.source.memory import Place
from frustumlab.programs.source.values import Call, Irrelevant

SIDES = ("FrontSide", "BackSide", "DoubleSide")
DEPTH_FUNCS = {
    "NeverDepth": "never",
    "AlwaysDepth": "always",
    "LessDepth": "less",
    "LessEqualDepth": "lequal",
    "EqualDepth": "equal",
    "GreaterEqualDepth": "gequal",
    "GreaterDepth": "greater",
    "NotEqualDepth": "notequal",
}
_DEFAULTS = {"side": 0, "depthTest": True, "depthWrite": True, "depthFunc": 3, "visible": True, "colorWrite": True}
_DEFAULTS |= {"wireframe": False, "transparent": False, "opacity": 1, "vertexColors": False}
_DEFAULTS |= {"polygonOffset": False, "polygonOffsetFactor": 0, "polygonOffsetUnits": 0}
_SERIALS = count()
_NOT_FOLLOWED = ("clippingPlanes", "displacementMap", "onBeforeCompile", "stencilWrite", "positionNode")
_UNLIT = ("MeshBasicMaterial", "LineBasicMaterial", "LineDashedMaterial", "PointsMaterial", "SpriteMaterial")
_USUAL_POSITION = re.compile(
    r"gl_Position=projectionMatrix\*(modelViewMatrix|viewMatrix\*modelMatrix)\*vec4\(position(\.xyz)?,1\.?0*\);"
)


def field_where(owner: JsObject, name: str) -> Where | None:
    """The text that last gave a field its value."""
    place = owner.fields.get(name)
    return place.block.wheres.get(0) if isinstance(place, Place) else None


class Material(LibraryObject):
    def __init__(self, kind: str, call: Call) -> None:
        super().__init__({**_DEFAULTS, "type": kind, "color": Color(), "userData": JsObject()})
        self.kind = kind
        self.where = call.where
        self.serial = next(_SERIALS)  # opaque objects are drawn in the order in which their materials were made
        self.js_setValues(call)

    def absent(self, name: str, run: Interpreter) -> Any:
        return Irrelevant(name)

    def js_setValues(self, call: Call) -> None:
        values = call.value(0)
        if isinstance(values, Unknown):
            call.run.assume(f"The material is taken to be plain, as {values.what} is not known.", call.where, "state")
        if isinstance(values, JsObject):
            for name in values.fields:
                if name == "color":
                    self.put(name, Color(call.with_arguments(values.get(name))))
                elif name == "emissive":
                    self.put(name, Irrelevant(name))
                elif values.get(name) is not None:
                    self.put(name, values.get(name), field_where(values, name))

    def js_clone(self, call: Call) -> Self:
        return type(self)(self.kind, call.with_arguments(self))

    def flag(self, name: str, run: Interpreter) -> bool:
        return bool(known(run.truth(self.get(name))))

    @property
    def is_shaded(self) -> bool:
        return self.kind not in _UNLIT or not is_nullish(self.get("map"))

    def color(self) -> str | None:
        color = self.get("color")
        fractions = color.fractions() if isinstance(color, Color) else None
        return "#" + "".join(f"{round(each * 255):02x}" for each in fractions) if fractions else None

    def settings(self, is_mirrored: bool, run: Interpreter) -> dict[str, Setting]:
        """A mirroring model matrix turns the winding round, and three.js turns it back."""
        self._report_what_is_not_followed(run)
        side = SIDES[to_integer(self.get("side"))]
        is_wireframe = self.flag("wireframe", run)
        offset = tuple(float(to_number(self.get(name))) for name in ("polygonOffsetFactor", "polygonOffsetUnits"))
        values: dict[str, tuple[str, Any]] = {
            "depth_test": ("depthTest", self.flag("depthTest", run)),
            "depth_write": ("depthWrite", self.flag("depthWrite", run)),
            "depth_func": ("depthFunc", list(DEPTH_FUNCS.values())[to_integer(self.get("depthFunc"))]),
            "cull_enabled": ("side", side != "DoubleSide" and not is_wireframe),
            "cull_face": ("side", "front" if side == "BackSide" else "back"),
            "front_face": ("side", "cw" if is_mirrored else "ccw"),
            "front_polygon_mode": ("wireframe", "line" if is_wireframe else "fill"),
            "back_polygon_mode": ("wireframe", "line" if is_wireframe else "fill"),
            "polygon_offset_fill": ("polygonOffset", self.flag("polygonOffset", run)),
            "polygon_offset": ("polygonOffsetFactor", offset),
            "blend": ("transparent", self.flag("transparent", run)),
            "color_mask": ("colorWrite", (self.flag("colorWrite", run),) * 4),
        }
        frame = run.window.frames_ended + 1
        return {
            key: Setting(value, field_where(self, name) or self.where, frame) for key, (name, value) in values.items()
        }

    def _report_what_is_not_followed(self, run: Interpreter) -> None:
        for name in _NOT_FOLLOWED:
            if run.truth(self.get(name)) is not False:
                run.leave_unchecked(
                    f"A material's {name} is not followed.", field_where(self, name) or self.where, "geometry"
                )
        shader = self.get("vertexShader")
        if shader is not None and not (isinstance(shader, str) and _places_vertices_as_usual(shader)):
            text = "This material's vertex shader is not followed. Its vertices are placed as any other material's."
            run.leave_unchecked(text, field_where(self, "vertexShader") or self.where, "geometry")


def _places_vertices_as_usual(shader: str) -> bool:
    code = "".join("".join(line.partition("//")[0].split()) for line in shader.splitlines())
    return code.count("gl_Position") == 1 and _USUAL_POSITION.search(code) is not None
