"""Where each part of a built scene came from."""

from dataclasses import dataclass
from typing import Literal

from frustumlab.programs.machine.recording import (
    MatrixUse,
    RecordedClear,
    RecordedDraw,
    RecordedFrame,
    Recording,
    Setting,
)
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import NOWHERE, Where

# Why a scene lists an object but no pass draws it. A draw's own `problem` is one too.
HiddenReason = Literal[
    "no-program",
    "no-positions",
    "not-understood",
    "not-finite",  # in its vertices or one of its matrices
    "stale-depth",  # it is tested against depths that earlier frames left
    "all-culled",  # GL_FRONT_AND_BACK
    "no-color",  # the colour mask, the scissor box or GL_RASTERIZER_DISCARD lets nothing through
    "repeat",  # it is drawn over itself, as for a second light
    "elsewhere",  # it is drawn into another framebuffer than the picture's
]

# The machine's settings behind each key of a pass; the last one that the program set is taken as its origin.
_SETTINGS_BY_KEY = {"cull": ("cull_enabled", "cull_face"), "wireframe": ("front_polygon_mode",)}


@dataclass(frozen=True, eq=False)
class Factor:
    """One matrix that is no product, and the matrix of the draw's chain that it is a factor of."""

    record: MatrixRecord
    use: MatrixUse

    @property
    def where(self) -> Where:
        """Where it was made, or else uploaded, or else used."""
        upload = self.use.upload.where if self.use.upload else NOWHERE
        return next((each for each in (self.record.where, upload) if each != NOWHERE), self.use.where)


@dataclass(frozen=True, eq=False)
class ObjectOrigin:
    draws: tuple[RecordedDraw, ...]  # several if pieces between glBegin and glEnd touch; their primitives are in order
    projection: tuple[Factor, ...]  # the draw's chain, from left to right, in three parts
    view: tuple[Factor, ...]
    model: tuple[Factor, ...]
    is_stand_in: bool = False  # whether its shape is made up
    is_placed: bool = False  # whether its place is made up
    hidden: HiddenReason | None = None

    @property
    def draw(self) -> RecordedDraw:
        return self.draws[0]


@dataclass(frozen=True, eq=False)
class PassOrigin:
    first_object: ObjectOrigin | None  # None if it only clears
    clears: tuple[RecordedClear, ...] = ()  # since the pass before it

    @property
    def draw(self) -> RecordedDraw | None:
        return self.first_object.draw if self.first_object else None

    @property
    def projection(self) -> tuple[Factor, ...]:
        return self.first_object.projection if self.first_object else ()

    @property
    def view(self) -> tuple[Factor, ...]:
        return self.first_object.view if self.first_object else ()

    def setting(self, key: str) -> Setting:
        """The setting behind "viewport", "wireframe" or a key of the pass's state, or any of the machine's own."""
        clears = [each for each in self.clears if each.depth]
        if key == "clear_depth" and clears:
            return clears[-1].settings[key]
        event = self.draw or (self.clears[-1] if self.clears else None)
        if event is None:
            return Setting(None)
        first, *others = (event.settings[each] for each in _SETTINGS_BY_KEY.get(key, (key,)))
        return next((each for each in others if each.where and first.value), first)


@dataclass(frozen=True, eq=False)
class Origins:
    recording: Recording
    frame: RecordedFrame  # the one that the scene shows
    passes: tuple[PassOrigin, ...]  # one for each of `scene.all_passes`
    objects: tuple[ObjectOrigin, ...]  # one for each of `scene.objects`
    depth_bits: Setting  # of the window or the framebuffer object that is shown
    stale_depth: RecordedDraw | None = None  # the first draw that is tested against depth that this frame did not clear
