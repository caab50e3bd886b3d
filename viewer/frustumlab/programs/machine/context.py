"""All the state of one GL context, and what has been recorded of it so far."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from frustumlab.geometry.image_size import Size
from frustumlab.programs.machine.call import ObjectName
from frustumlab.programs.machine.glsl.shader import ParsedShader
from frustumlab.programs.machine.objects import Buffer, Program, Shader, Slot, VertexArray
from frustumlab.programs.machine.recording import (
    DroppedUpload,
    GlError,
    Lookup,
    MatrixOperation,
    Misread,
    RecordedClear,
    RecordedDraw,
    RecordedFrame,
    Setting,
    Settings,
    StackCall,
    Window,
)
from frustumlab.programs.matrix_log import MatrixLog, MatrixRecord
from frustumlab.programs.origins import NOWHERE, Remark, Unknown, Where
from frustumlab.scene.scene import DEFAULT_SIZE

MOST_EVENTS = 20_000  # draws and clears in one frame

DEFAULT_SETTINGS: dict[str, Any] = {
    "api": "opengl",
    "framebuffer": 0,
    "viewport": None,  # x, y, width and height from the bottom left; None follows the window
    "scissor_test": False,
    "scissor_box": None,
    "depth_test": False,
    "depth_write": True,
    "depth_func": "less",
    "depth_range": (0.0, 1.0),
    "clear_depth": 1.0,
    "clear_color": (0.0, 0.0, 0.0, 0.0),
    "color_mask": (True, True, True, True),
    "cull_enabled": False,
    "cull_face": "back",  # or "front" or "both"
    "front_face": "ccw",
    "front_polygon_mode": "fill",  # or "line" or "point"
    "back_polygon_mode": "fill",
    "polygon_offset": (0.0, 0.0),  # factor and units
    "polygon_offset_fill": False,
    "polygon_offset_line": False,
    "polygon_offset_point": False,
    "matrix_mode": "modelview",
    "blend": False,
    "lighting": False,
    "color_material": False,
    "texture_2d": False,
    "stencil_test": False,
    "depth_clamp": False,
    "rasterizer_discard": False,
    "primitive_restart": False,
    "primitive_restart_fixed": False,
    "restart_index": 0,
    **{f"clip_plane_{index}": False for index in range(6)},
}

Vector4 = tuple[float, ...]


@dataclass(eq=False)
class OpenPrimitive:
    """The vertices since glBegin."""

    mode: int
    where: Where
    first_vertex_where: Where = NOWHERE
    positions: list[Vector4 | Unknown] = field(default_factory=list)
    colors: list[Vector4 | Unknown] = field(default_factory=list)


@dataclass(eq=False)
class OpenList:
    """The calls since glNewList."""

    name: ObjectName
    where: Where
    is_executed_too: bool
    steps: list[Callable[[], object]] = field(default_factory=list)


class Context:
    def __init__(self, log: MatrixLog) -> None:
        self.log = log
        self.window = Window()
        self.window_size: Size = DEFAULT_SIZE
        # Replaced, never changed: draws share it.
        self.settings: Settings = {key: Setting(value) for key, value in DEFAULT_SETTINGS.items()}
        self.other_capabilities: dict[int, bool] = {}
        self.attribute_stack: list[tuple[int, Settings, Vector4 | Unknown]] = []
        self.stacks = {mode: [_first_matrix(mode)] for mode in ("modelview", "projection", "texture")}
        self.current_attributes: dict[Slot, Vector4 | Unknown] = {"gl_Color": (1.0, 1.0, 1.0, 1.0)}
        self.open_primitive: OpenPrimitive | None = None

        self.lists: dict[ObjectName, list[Callable[[], object]]] = {}
        self.open_list: OpenList | None = None
        self.list_base = 0
        self.list_depth = 0
        self.list_steps_run = 0

        self.last_name = 0
        self.buffers: dict[ObjectName, Buffer] = {}
        self.bound_buffers: dict[int, Buffer | None] = {}  # by target
        self.uniform_buffers: dict[int, tuple[Buffer | None, int]] = {}  # with an offset, by binding
        self.written_buffers: dict[tuple[int, int], Buffer | None] = {}  # those for shaders, by target and binding
        self.client_stack: list[tuple[VertexArray, Buffer | None] | None] = []  # with the array buffer
        self.vertex_array = VertexArray()
        self.vertex_arrays: dict[ObjectName, VertexArray] = {0: self.vertex_array}
        self.shaders: dict[ObjectName, Shader] = {}
        self.programs: dict[ObjectName, Program] = {}
        self.program: Program | None = None
        self.presumed_vertex_shader: ParsedShader | None = None  # for each program whose making was not seen
        self.renderbuffer: ObjectName = 0
        self.renderbuffer_depth_bits: dict[ObjectName, int] = {}
        self.framebuffer_depth_bits: dict[object, Setting] = {}
        self.geometry_cache: dict[object, Any] = {}  # arrays and meshes, by what they were made from

        self.frames: list[RecordedFrame] = []
        self.events: list[RecordedClear | RecordedDraw] = []
        self.stack_calls: list[StackCall] = []
        self.uses_front_buffer = False
        self.is_skipping = False  # whether the open frame's draws are not wanted, as on the way to a later frame
        self.pending_error = 0
        self.errors: dict[tuple[str, Where], GlError] = {}
        self.misreads: dict[Where, Misread] = {}
        self.dropped_uploads: dict[tuple[str, Where], DroppedUpload] = {}
        self.failed_lookups: dict[tuple[str, Where], Lookup] = {}
        self.discarding_loads: dict[tuple[Where, Where], MatrixOperation] = {}
        self.remarks: dict[Remark, None] = {}

    @property
    def frame(self) -> int:
        """The number of the frame that is being drawn, from 1."""
        return len(self.frames) + 1

    @property
    def is_webgl(self) -> bool:
        return self.window.profile in ("webgl1", "webgl2")

    @property
    def has_fixed_function(self) -> bool:
        """ES counts, since version 1 has it."""
        return self.window.profile in ("compatibility", "es")

    def get(self, key: str) -> Any:
        return self.settings[key].value

    def set(self, key: str, value: Any, where: Where | None) -> None:
        self.settings = {**self.settings, key: Setting(value, where, self.frame)}

    def new_names(self, count: int) -> list[int]:
        """Names that no object of any kind has been given."""
        names = list(range(self.last_name + 1, self.last_name + 1 + count))
        self.last_name += count
        return names

    def skip_draw(self) -> None:
        """Does all that outlasts a draw."""
        for stack in self.stacks.values():
            stack[-1].mark_used()

    def remark(self, remark: Remark) -> None:
        self.remarks[remark] = None

    def record(self, event: RecordedClear | RecordedDraw) -> None:
        if len(self.events) < MOST_EVENTS:
            self.events.append(event)
        else:
            text = f"Only the first {MOST_EVENTS:,} draws of a frame are followed."
            self.remark(Remark("unchecked", text, event.where, "geometry"))


def _first_matrix(mode: str) -> MatrixOperation:
    identity = MatrixRecord(np.eye(4), "other")
    return MatrixOperation("", NOWHERE, 0, Setting(mode), identity, identity, is_used=True)
