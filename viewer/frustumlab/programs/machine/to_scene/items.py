"""A draw on its way into a scene."""

from dataclasses import dataclass, replace
from typing import Any

from frustumlab.camera.clip_rules import API_RULES, ClipRules
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.image_size import Box, Size
from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.machine.recording import RecordedClear, RecordedDraw, Settings
from frustumlab.programs.machine.to_scene.chains import SplitChain, matrix_of
from frustumlab.programs.machine.to_scene.scene_origins import HiddenReason, ObjectOrigin
from frustumlab.programs.origins import Remark
from frustumlab.scene.state import PassState


@dataclass(frozen=True, eq=False)
class Item:
    """What a scene draws for it. That starts as what the program drew, and changes where a scene needs another way."""

    origin: ObjectOrigin
    mesh: Mesh
    color: str | None
    projection: Matrix4
    view: Matrix4
    model: Matrix4
    viewport: Box  # from the bottom left, as in GL
    state: PassState
    is_wireframe: bool = False
    remarks: tuple[Remark, ...] = ()

    @property
    def draw(self) -> RecordedDraw:
        return self.origin.draw

    @property
    def rules(self) -> ClipRules:
        return API_RULES[self.get("api")]

    def get(self, key: str) -> Any:
        """The value of one of the machine's settings at the draw."""
        return self.draw.settings[key].value

    def hidden(self, reason: HiddenReason) -> "Item":
        return replace(self, origin=replace(self.origin, hidden=self.origin.hidden or reason))

    def with_remark(self, remark: Remark) -> "Item":
        return replace(self, remarks=(*self.remarks, remark))


Event = Item | RecordedClear


def first_item(chain: SplitChain, window: Size, states: dict[int, PassState]) -> Item:
    """`states` keeps each state that was made, by the identity of the settings that draws share."""
    draw = chain.draw
    if id(draw.settings) not in states:
        states[id(draw.settings)] = _state(draw.settings)
    origin = ObjectOrigin((draw,), chain.projection, chain.view, chain.model, hidden=draw.problem)
    mesh = draw.mesh if isinstance(draw.mesh, Mesh) else Mesh([])
    projection, view, model = map(matrix_of, (chain.projection, chain.view, chain.model))
    viewport = draw.settings["viewport"].value or (0, 0, *window)
    return Item(origin, mesh, draw.color, projection, view, model, viewport, states[id(draw.settings)])


def _state(settings: Settings) -> PassState:
    face = settings["cull_face"].value
    same = {key: settings[key].value for key in ("depth_test", "depth_write", "depth_func", "front_face")}
    return PassState(**same, cull=face if settings["cull_enabled"].value and face != "both" else "none")
