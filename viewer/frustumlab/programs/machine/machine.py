"""The machine's public face: a window, GL calls, and draws from libraries above GL."""

from collections.abc import Mapping, Sequence
from typing import Any

from frustumlab.geometry.image_size import LARGEST_SIDE, Size
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.machine.call import Call
from frustumlab.programs.machine.calls.harmless import HARMLESS, harmless_result
from frustumlab.programs.machine.calls.registry import ENTRIES, Entry
from frustumlab.programs.machine.context import DEFAULT_SETTINGS, Context
from frustumlab.programs.machine.dispatch import dispatch
from frustumlab.programs.machine.drawing import record_mesh
from frustumlab.programs.machine.glsl.shader import ParsedShader, parse_shader
from frustumlab.programs.machine.recording import (
    Api,
    MatrixUse,
    Profile,
    RecordedClear,
    RecordedDraw,
    RecordedFrame,
    Recording,
    Setting,
    ShaderPosition,
    Window,
)
from frustumlab.programs.machine.signatures import plain_name
from frustumlab.programs.matrix_log import MatrixLog, MatrixRecord
from frustumlab.programs.origins import NOWHERE, Remark, Unknown, Where


def _draw_mesh(context: Context, call: Call) -> None:
    record_mesh(context, call.raw(0), call.where, call.name)


_DRAW_MESH = Entry(_draw_mesh, (), "geometry", is_fixed_function=False, is_listed=True, is_per_vertex=False)


class Machine:
    """One GL context. Until a window is made, it is a 24-bit compatibility context of 1280x720."""

    def __init__(self, log: MatrixLog) -> None:
        self._context = Context(log)

    @property
    def context(self) -> Context:
        """For a trace, which knows what the driver answered and which context is current."""
        return self._context

    @property
    def window_size(self) -> Size:
        return self._context.window_size

    @property
    def has_drawn(self) -> bool:
        """Whether the frame that has not yet ended has a draw."""
        return any(isinstance(event, RecordedDraw) for event in self._context.events)

    @property
    def frames_with_draws(self) -> int:
        """How many frames have a draw, with the one that has not yet ended."""
        return sum(bool(frame.draws) for frame in self._context.frames) + self.has_drawn

    def create_window(
        self,
        size: Size,
        *,
        depth_bits: int = 24,
        profile: Profile = "compatibility",
        clears_each_frame: bool = False,
        where: Where = NOWHERE,
    ) -> None:
        """Sets the first viewport and scissor box to the window's size, as GL does."""
        context = self._context
        context.window = Window(profile, depth_bits, clears_each_frame, where)
        self.resize_window(size)
        for key in ("viewport", "scissor_box"):
            context.set(key, (0, 0, *context.window_size), None)

    def resize_window(self, size: Size) -> None:
        """Leaves the viewport alone, as GL does."""
        width, height = (min(max(int(side), 1), LARGEST_SIDE) for side in size)
        self._context.window_size = width, height

    def set_api(self, api: Api, where: Where = NOWHERE) -> None:
        """Later draws follow this API's clip rules."""
        self._context.set("api", api, where)

    def presume_vertex_shader(self, text: str, where: Where) -> None:
        """A program whose making is not seen is taken to have this shader."""
        shader = parse_shader(text, where, is_es=False)
        self._context.presumed_vertex_shader = shader if isinstance(shader, ParsedShader) else None

    def end_frame(self, where: Where = NOWHERE, *, lacks_swap: bool = False) -> None:
        context = self._context
        context.frames.append(self._open_frame(where, lacks_swap and not context.uses_front_buffer))
        context.events = []
        context.stack_calls = []
        context.list_steps_run = 0

    @allow_nan
    def call(self, name: str, arguments: Sequence[Any], where: Where, argument_wheres: Sequence[Where] = ()) -> Any:
        """Makes a GL or GLU call. Returns its result, or the list for its "out" argument; None if GL rejects it."""
        call = Call(plain_name(name), arguments, where, argument_wheres)
        if entry := ENTRIES.get(call.name):
            return dispatch(self._context, entry, call)
        if HARMLESS.match(name):
            return harmless_result(call)
        self._context.remark(Remark("unchecked", f"{name} is not understood.", where, "state"))
        return Unknown(f"the result of {name}()", where)

    def active_names(self, program_name: object, *, of_uniforms: bool) -> list[str] | None:
        """The names of a program's uniforms or attributes; None if its shaders were not read."""
        program = self._context.programs.get(program_name) if isinstance(program_name, int) else None
        if program is None or program.is_opaque:
            return None
        return list(program.uniform_types if of_uniforms else program.attribute_locations)

    @allow_nan
    def draw_mesh(self, mesh: Mesh | Unknown, where: Where, name: str = "") -> None:
        """Draws with the current state, matrices or program, and colour, as glutSolidCube does."""
        dispatch(self._context, _DRAW_MESH, Call(name, [mesh], where))

    def submit_draw(
        self,
        mesh: Mesh | Unknown,
        where: Where,
        *,
        projection: MatrixRecord,
        view: MatrixRecord,
        model: MatrixRecord,
        settings: Mapping[str, Setting] | None = None,
        color: str | None = None,
        is_shaded: bool = False,
        name: str = "",
        geometry_where: Where = NOWHERE,
    ) -> None:
        """Records a draw of a library that has its own cameras. `settings` replace the current ones of the same keys.

        The keys are those of `context.DEFAULT_SETTINGS`. The colour is "#rrggbb", or None for the mesh's own.
        """
        context = self._context
        parts = {"projection": projection, "view": view, "model": model}
        chain = tuple(MatrixUse(record, "library", part) for part, record in parts.items())
        all_settings = {**context.settings, **(settings or {})}
        context.record(
            RecordedDraw(name, where, context.frame, all_settings, mesh, chain, color, is_shaded, geometry_where)
        )

    def submit_shader_draw(
        self,
        mesh: Unknown,
        where: Where,
        chain: tuple[MatrixUse, ...],
        position: ShaderPosition | None,
        *,
        settings: Mapping[str, Setting],
        name: str,
    ) -> None:
        """Records a draw of another API, whose shader the caller has followed."""
        context = self._context
        all_settings = {**context.settings, **settings}
        context.record(RecordedDraw(name, where, context.frame, all_settings, mesh, chain, position=position))

    def declared_types(self, program_name: Any) -> dict[str, str]:
        """The GLSL types of a linked program's uniforms and vertex inputs, as far as its shaders were read."""
        program = self._context.programs.get(program_name)
        if program is None:
            return {}
        inputs = program.vertex.inputs if isinstance(program.vertex, ParsedShader) else {}
        return program.uniform_types | {name: each.type for name, each in inputs.items()}

    def recording(self) -> Recording:
        """All that has happened so far. What was drawn since the last frame ended counts as one more frame."""
        context = self._context
        frames, remarks = list(context.frames), list(context.remarks)
        if self.has_drawn or not frames:
            frames.append(self._open_frame(NOWHERE))
        if context.open_primitive:
            text = "glBegin has no glEnd, so GL draws nothing from here on."
            remarks.append(Remark("unchecked", text, context.open_primitive.where, "geometry"))
        if context.open_list:
            text = "glNewList has no glEndList, so all later calls go into the list."
            remarks.append(Remark("unchecked", text, context.open_list.where, "geometry"))
        return Recording(
            context.window,
            tuple(frames),
            tuple(context.errors.values()),
            tuple(context.misreads.values()),
            tuple(context.dropped_uploads.values()),
            tuple(context.failed_lookups.values()),
            tuple(context.discarding_loads.values()),
            dict(context.framebuffer_depth_bits),
            tuple(remarks),
        )

    def _open_frame(self, end_where: Where, lacks_swap: bool = False) -> RecordedFrame:
        context = self._context
        events = list(context.events)
        if context.window.clears_each_frame:
            settings = {key: Setting(value) for key, value in DEFAULT_SETTINGS.items()}
            where = context.window.where or NOWHERE
            events.insert(0, RecordedClear(where, context.frame, settings, True, True, True, is_automatic=True))
        stack_calls = tuple(context.stack_calls)
        return RecordedFrame(context.frame, context.window_size, tuple(events), end_where, stack_calls, lacks_swap)
