"""What the machine records of a run: each frame's clears and draws, with where each part of them came from."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from frustumlab.geometry.image_size import Size
from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import NOWHERE, Remark, Unknown, Where

Profile = Literal["compatibility", "core", "es", "webgl1", "webgl2"]
Api = Literal["opengl", "vulkan", "direct3d", "metal", "webgpu"]
DropReason = Literal["no-program", "no-location", "wrong-program", "wrong-type", "transpose"]
Problem = Literal["no-program", "no-positions", "not-finite", "not-understood"]


@dataclass(frozen=True, slots=True)
class Setting:
    """One piece of GL's state, and the call that last set it."""

    value: Any
    where: Where | None = None  # None if the program never set it
    frame: int = 0  # in which it was set, from 1


Settings = Mapping[str, Setting]  # by the keys of `context.DEFAULT_SETTINGS`


@dataclass(eq=False, slots=True)
class MatrixOperation:
    """One call on a fixed-function matrix stack, and the matrix that it left on top."""

    name: str  # such as "glRotatef"; empty for the identity that a stack starts with
    where: Where
    frame: int
    mode: Setting  # the stack that it went to, and the glMatrixMode that chose it
    operand: MatrixRecord
    result: MatrixRecord
    previous: "MatrixOperation | None" = None  # what it multiplied; None for a load
    discarded: tuple["MatrixOperation", ...] = ()  # what a load replaced before anything used it, oldest first
    is_used: bool = False  # whether a draw or a query has seen its result

    def history(self) -> Iterator["MatrixOperation"]:
        """Itself and the operations before it, back to the last load."""
        operation: MatrixOperation | None = self
        while operation:
            yield operation
            operation = operation.previous

    def mark_used(self) -> None:
        for operation in self.history():
            if operation.is_used:
                break
            operation.is_used = True


@dataclass(frozen=True, eq=False, slots=True)
class Upload:
    """A value that was sent to a uniform."""

    value: MatrixRecord | tuple[float, ...] | Unknown  # a 4x4 matrix as the shader sees it; else numbers, by column
    where: Where
    frame: int
    value_where: Where = NOWHERE
    location_where: Where = NOWHERE
    transpose: bool = False
    transpose_where: Where = NOWHERE
    is_4x4: bool = False  # whether it was sent as a 4x4 matrix


@dataclass(frozen=True, slots=True)
class Lookup:
    """A glGetUniformLocation or glGetAttribLocation that found nothing."""

    call: str
    name: str
    where: Where
    name_where: Where
    declared: Mapping[str, Where]  # the names that the program does have; none before it is linked


@dataclass(frozen=True, eq=False, slots=True)
class DroppedUpload:
    """An upload that GL ignored or rejected, so that the uniform kept its value."""

    upload: Upload
    reason: DropReason
    name: str = ""  # of the uniform that it was meant for, if that can be told
    lookup: Lookup | None = None  # for "no-location", the last lookup that gave -1


@dataclass(frozen=True, eq=False, slots=True)
class MatrixUse:
    """One matrix of the chain that takes a draw's vertices to clip space."""

    record: MatrixRecord  # as it acts on column vectors, after whatever the shader did to it
    source: Literal["stack", "uniform", "attribute", "shader", "position", "library"]
    name: str  # the uniform's; or "projection", "modelview", "view" or "model"; or what the shader did, as "swizzle"
    where: Where = NOWHERE  # its text in the shader
    upload: Upload | None = None  # None for a uniform that was never set, which is zero
    operation: MatrixOperation | None = None  # the top of its stack
    is_transposed_in_shader: bool = False  # by transpose(), or by a vector on its left


@dataclass(frozen=True, eq=False, slots=True)
class ShaderPosition:
    """How the vertex shader made gl_Position."""

    where: Where  # the expression that was last assigned to it
    w: float | None = 1.0  # of the position that the matrices multiply; None if it differs between vertices
    w_where: Where = NOWHERE  # the text that gave that w
    vector_on_left: Where | None = None  # a product with the position on the left of a matrix
    discarded_w: Where | None = None  # the text that replaced the w that a projection had made
    written_chain: tuple[MatrixUse, ...] = ()  # if the shader changed what a projection made, the chain before that
    is_at_far_plane: bool = False  # z is w, as for a skybox; the chain leaves that step out


@dataclass(frozen=True, eq=False, slots=True)
class RecordedDraw:
    """One draw call, or one instance of it."""

    name: str
    where: Where
    frame: int
    settings: Settings
    mesh: Mesh | Unknown  # empty if there is a `problem`
    chain: tuple[MatrixUse, ...]  # from left to right
    color: str | None = None  # None if the mesh has colours, or the colour is not known
    is_shaded: bool = False  # whether lighting or a texture changes that colour
    geometry_where: Where = NOWHERE  # the data of its positions
    layout_where: Where = NOWHERE  # the pointer call that describes them
    position: ShaderPosition | None = None  # None without a shader that was read
    uniforms: Mapping[str, Upload] = field(default_factory=dict)  # all that its program has been given
    unset_uniforms: Mapping[str, Where] = field(default_factory=dict)  # that gl_Position needs, and their declarations
    is_immediate: bool = False  # between glBegin and glEnd
    problem: Problem | None = None  # why it draws nothing
    polygon_sides: int = 3  # 4 if pairs of its triangles are quads, and 0 if all of them are one polygon
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class RecordedClear:
    """A clear. Its values, scissor box and framebuffer are in its settings."""

    where: Where
    frame: int
    settings: Settings
    color: bool
    depth: bool  # False if the depth mask kept it from happening
    asks_for_depth: bool
    mask_where: Where = NOWHERE
    is_automatic: bool = False  # done by the browser or the toolkit, not by the program


@dataclass(frozen=True, slots=True)
class StackCall:
    """A glPushMatrix or a glPopMatrix."""

    is_push: bool
    mode: str
    where: Where
    top: MatrixOperation  # of its stack, before the call
    depth: int  # of its stack, before the call
    events_before: int  # in its frame


@dataclass(frozen=True, eq=False)
class RecordedFrame:
    number: int  # from 1
    window_size: Size
    events: tuple[RecordedClear | RecordedDraw, ...]
    end_where: Where = NOWHERE
    stack_calls: tuple[StackCall, ...] = ()
    lacks_swap: bool = False  # whether it was drawn into a back buffer that was then not shown

    @property
    def draws(self) -> list[RecordedDraw]:
        return [event for event in self.events if isinstance(event, RecordedDraw)]

    @property
    def clears(self) -> list[RecordedClear]:
        return [event for event in self.events if isinstance(event, RecordedClear)]


@dataclass(frozen=True, slots=True)
class GlError:
    """A call that GL rejects, and which therefore changed nothing."""

    code: str  # such as "GL_INVALID_VALUE"; "GL_NO_ERROR" if GLU ignored the call
    call: str
    reason: str  # such as "near and far must be positive"
    where: Where
    frame: int  # in which it first happened
    matrix: MatrixRecord | None = None  # what a rejected glFrustum or the like was asked to make
    cause: Where | None = None  # the earlier call that is to blame, if there is one

    @property
    def is_of_draw(self) -> bool:
        return bool(re.match("gl(Multi)?Draw(Arrays|Elements|Range)|glBegin", self.call))


@dataclass(frozen=True, slots=True)
class Misread:
    """Data that GL is told to read otherwise than it was stored. `found` and `other` are, for each kind:

    type: numpy's names for the stored numbers and for those that are read; stride: the given one and the evident one;
    size: the bytes that were sent and those of the array; past-end: the bytes that there are and those that are read.
    """

    kind: Literal["type", "stride", "size", "past-end"]
    what: Literal["positions", "indices"]
    where: Where
    data_where: Where
    found: int | str
    other: int | str


@dataclass(frozen=True, slots=True)
class Window:
    profile: Profile = "compatibility"
    depth_bits: int = 24
    clears_each_frame: bool = False
    where: Where | None = None  # None if the program made no window


@dataclass(frozen=True, eq=False)
class Recording:
    window: Window
    frames: tuple[RecordedFrame, ...]  # at least one
    errors: tuple[GlError, ...]  # each once
    misreads: tuple[Misread, ...]  # each once
    dropped_uploads: tuple[DroppedUpload, ...]  # each once
    failed_lookups: tuple[Lookup, ...]
    discarding_loads: tuple[MatrixOperation, ...]  # the loads that have something `discarded`, each once
    framebuffer_depth_bits: Mapping[object, Setting]  # of each framebuffer object, by its name
    remarks: tuple[Remark, ...]  # about the whole run; each draw has its own besides
