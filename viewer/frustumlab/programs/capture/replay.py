"""Sends a trace's calls through the GL state machine, up to the frame that is wanted."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import counted
from frustumlab.geometry.image_size import Size
from frustumlab.programs.capture.frames import DRAW_CALL, GL_CALL, FrameEnd
from frustumlab.programs.capture.objects import Objects
from frustumlab.programs.capture.picture import drawn_size, with_copied_set_apart
from frustumlab.programs.capture.places import Places
from frustumlab.programs.capture.reader import LargeBlob, TraceCall
from frustumlab.programs.capture.targets import Targets
from frustumlab.programs.capture.window_system import TracedContext, WindowSystem
from frustumlab.programs.machine import Machine
from frustumlab.programs.machine.call import FixedMemory, NotFollowedError, RejectedError
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.recording import Recording, Window
from frustumlab.programs.machine.signatures import is_harmless, plain_name, signature_of
from frustumlab.programs.machine.to_scene.build import USUAL_FRAME
from frustumlab.programs.matrix_log import MatrixLog
from frustumlab.programs.origins import Part, Remark, Unknown, Where

_KEPT_FRAMES = 3  # the one that is shown, and those that it is compared with
_KEPT_OPERATIONS = 100  # of a matrix's history, from the frames before those

# Of the machine's state: what each context has for itself, and what contexts can share.
_OWN_STATE = """window settings other_capabilities attribute_stack stacks current_attributes open_primitive open_list
bound_buffers uniform_buffers written_buffers client_stack list_base vertex_array vertex_arrays program renderbuffer"""
_SHARED_STATE = "lists buffers shaders programs renderbuffer_depth_bits"
_UPLOAD = re.compile(r"gl(Program)?Uniform(Matrix)?\d")
_PER_VERTEX = re.compile(r"glVertex\d|glEnd$")
_ONLY_DRAWS = re.compile(r"gl((Multi)?Draw|CopyPixels|Eval|Map[12]|MapGrid|ArrayElement|Rect)")


class Replayed(NamedTuple):
    recording: Recording
    log: MatrixLog
    targets: Targets


def replay(items: Iterable[TraceCall | FrameEnd], at_frame: int | None) -> Replayed:
    """The recording ends with the frame that is wanted: `at_frame`, or else the usual one, or else the last.

    Only its last few frames have their draws.
    """
    player = _Player(first_kept_frame=(at_frame or 0) - _KEPT_FRAMES + 1)
    frames, drawn_count = player.context.frames, 0
    for item in items:
        if isinstance(item, TraceCall):
            player.play(item)
            continue
        player.end_frame(item)
        drawn_count += bool(frames[-1].draws)
        if len(frames) == at_frame or (at_frame is None and drawn_count == USUAL_FRAME):
            return player.result()
    if not player.has_gl_calls:
        raise InputError("it holds no OpenGL calls.")
    if not frames:
        raise InputError("it ends before its first frame does.")
    if at_frame:
        raise InputError(f"there is no frame {at_frame:,}: it holds {counted(len(frames), 'whole frame')}.")
    player.drop_open_frame()
    return player.result()


class _Player:
    def __init__(self, first_kept_frame: int) -> None:
        self.machine = Machine(MatrixLog())
        self.context = self.machine.context
        self.has_gl_calls = False
        self._first_kept_frame = first_kept_frame
        self.context.is_skipping = first_kept_frame > 1
        self._windows = WindowSystem()
        self._current = TracedContext()
        self._objects = Objects(self.machine)
        self._targets = Targets(self.context)
        self._places = Places()
        self._handler_of = cache(self._choose_handler)

    def play(self, call: TraceCall) -> None:
        try:
            call.name, handler = self._handler_of(call.name)
            if handler:
                self._make_current(self._windows.context_of(call.thread))
                handler(call, self._places.of(call))
            elif not GL_CALL.match(call.name):
                self._windows.follow(call)
        except RejectedError:
            return
        except NotFollowedError as error:
            text = f"{call.name} was not followed: {error}."
            self.context.remark(Remark("unchecked", text, self._places.of(call), "geometry"))
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError) as error:
            raise InputError(f"it is corrupt: call {call.number}, {call.name}, has impossible arguments.") from error

    def end_frame(self, end: FrameEnd) -> None:
        context, where = self.context, self._places.of(end.call)
        self._make_current(self._windows.context_of(end.call.thread))
        context.events = with_copied_set_apart(context.events, self._targets.copied_events)
        self._targets.copied_events = 0
        self.machine.resize_window(self._window_size())
        self.machine.end_frame(where, lacks_swap=self._lacks_swap(end))
        self._places.end_frame()
        if len(context.frames) > 1 and not context.frames[-2].draws and context.frames[-1].events:
            context.frames[-2] = replace(context.frames[-2], events=())
        if context.is_skipping:
            _forget_history(context)
        context.is_skipping = context.frame < self._first_kept_frame

    def _lacks_swap(self, end: FrameEnd) -> bool:
        """A frame that is read back, or is all drawn into framebuffer objects, was not meant to be shown."""
        is_in_window = any(not event.settings["framebuffer"].value for event in self.context.events)
        return end.call.name in ("glFlush", "glFinish") and self._current.is_double_buffered and is_in_window

    def result(self) -> Replayed:
        return Replayed(self.machine.recording(), self.context.log, self._targets)

    def drop_open_frame(self) -> None:
        context = self.context
        context.events, context.open_primitive, context.open_list = [], None, None
        context.errors = {key: error for key, error in context.errors.items() if error.frame < context.frame}

    def _choose_handler(self, name: str) -> tuple[str, Callable[[TraceCall, Where], None] | None]:
        """With the function's name without the suffix that it had as an extension."""
        if not GL_CALL.match(name):
            return name, self._objects.handlers.get(name)
        self.has_gl_calls = True
        name = plain_name(name)
        if name in self._objects.handlers:
            return name, self._objects.handlers[name]
        if name in self._targets.followers:
            return name, self._follow_target
        if signature_of(name) is None:
            return name, None if is_harmless(name) else self._note_not_understood
        if name in ("glViewport", "glScissor"):
            return name, self._set_box
        if _UPLOAD.match(name):
            return name, self._upload
        if DRAW_CALL.match(name) or _PER_VERTEX.match(name):
            return name, self._draw
        return name, self._send

    def _send(self, call: TraceCall, where: Where) -> None:
        self.machine.call(call.name, [_as_argument(each, where) for each in call.arguments], where)

    def _note_not_understood(self, call: TraceCall, where: Where) -> None:
        """One that only draws leaves the other draws as they are. Any other may have done anything."""
        part: Part | None = "geometry" if _ONLY_DRAWS.match(call.name) else None
        self.context.remark(Remark("unchecked", f"{call.name} is not understood.", where, part))

    def _follow_target(self, call: TraceCall, where: Where) -> None:
        self._targets.followers[call.name](call)
        if signature_of(call.name):
            self._send(call, where)

    def _upload(self, call: TraceCall, where: Where) -> None:
        if not self._objects.is_stray_upload(call):
            self._send(call, where)

    def _draw(self, call: TraceCall, where: Where) -> None:
        """In a frame that is not kept, only what outlasts the draw counts: a list may hold any call."""
        context = self.context
        if not context.is_skipping or context.open_list or call.name.startswith("glCallList"):
            self._send(call, where)
        else:
            context.skip_draw()

    def _set_box(self, call: TraceCall, where: Where) -> None:
        """When a context is first bound, the recorder makes up these two calls, with the window's size."""
        if not call.is_fake:
            self._send(call, where)
            return
        x, y, width, height = map(int, call.arguments)
        self._current.surface.size = width, height
        self.machine.resize_window((width, height))
        self.context.set("viewport" if call.name == "glViewport" else "scissor_box", (x, y, width, height), None)

    def _make_current(self, traced: TracedContext) -> None:
        if traced is self._current:
            return
        context, keys = self.context, [*_OWN_STATE.split(), *_SHARED_STATE.split()]
        self._current.state = {key: getattr(context, key) for key in keys}
        for key, value in _state_of(traced, context.log).items():
            setattr(context, key, value)
        self._current = traced

    def _window_size(self) -> Size:
        """No resize is recorded. Viewports that filled the window, and now reach elsewhere, are taken to follow one."""
        surface, reach = self._current.surface, drawn_size(self.context.events, framebuffer=0)
        if reach and (surface.size is None or surface.size == surface.drawn_size):
            surface.size = reach
        surface.drawn_size = reach or surface.drawn_size
        return surface.size or self.context.window_size


def _state_of(traced: TracedContext, log: MatrixLog) -> dict[str, object]:
    if traced.state is None:
        new = Context(log)
        new.window = Window(traced.profile, traced.depth_bits)
        traced.state = {key: getattr(new, key) for key in (*_OWN_STATE.split(), *_SHARED_STATE.split())}
        if traced.shares_with:
            shared = _state_of(traced.shares_with, log)
            traced.state |= {key: shared[key] for key in _SHARED_STATE.split()}
    return traced.state


def _as_argument(value: object, where: Where) -> object:
    if isinstance(value, LargeBlob):
        return FixedMemory(Unknown(f"{value.size >> 20} MB of data, which is too much", where))
    if isinstance(value, list) and value and isinstance(value[0], bytes):
        return [_as_argument(each, where) for each in value]
    return FixedMemory(value) if isinstance(value, bytes) else value


def _forget_history(context: Context) -> None:
    """Of a frame that has ended and is not kept."""
    context.frames[-1] = replace(context.frames[-1], events=tuple(context.frames[-1].clears), stack_calls=())
    context.geometry_cache.clear()
    context.log.clear()
    for stack in context.stacks.values():
        for oldest in islice(stack[-1].history(), _KEPT_OPERATIONS, _KEPT_OPERATIONS + 1):
            oldest.previous = None
