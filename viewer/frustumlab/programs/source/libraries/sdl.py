"""SDL 2 and 3. No key or button is ever pressed, and the only event is a resize."""

import re
from collections.abc import Callable
from typing import Any

from frustumlab.geometry.image_size import Size
from frustumlab.programs.machine.recording import Profile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glfw import write_outputs
from frustumlab.programs.source.memory import ANY, Place, Type
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, Namespace, Value, returning

_CONSTANTS = {
    "SDL_FALSE": 0,
    "SDL_TRUE": 1,
    "SDL_WINDOW_RESIZABLE": 0x20,
    "SDL_WINDOW_HIDDEN": 0x8,
    "SDL_GL_DOUBLEBUFFER": 5,
    "SDL_GL_DEPTH_SIZE": 6,
    "SDL_GL_CONTEXT_PROFILE_MASK": 21,
    "SDL_GL_CONTEXT_PROFILE_CORE": 1,
    "SDL_GL_CONTEXT_PROFILE_ES": 4,
    "SDL_WINDOWEVENT": 0x200,
    "SDL_EVENT_WINDOW_RESIZED": 0x206,
    "SDL_WINDOWEVENT_RESIZED": 5,
    "SDL_WINDOWEVENT_SIZE_CHANGED": 6,
}
_OTHER_CONSTANT = 0x4000  # for other flags, attributes, events and keys
_CONSTANT_NAME = re.compile(r"SDL_[A-Z0-9_]+|SDLK_\w+")
_IRRELEVANT = re.compile(r"SDL_(?!Render|CreateRenderer|SetVideoMode|SetWindowFullscreen|[a-z])\w+")
_NO_INPUT = ("SDL_QuitRequested", "SDL_HasEvent", "SDL_HasEvents", "SDL_GetModState", "SDL_NumJoysticks")
_SUCCEEDS = ("SDL_Init", "SDL_InitSubSystem", "SDL_GL_SetSwapInterval", "SDL_GL_MakeCurrent")


class _NoKeys(Value):
    def element(self, index: Any, run: Interpreter) -> Location:
        return Constant(0)


class _EventType(Type):
    def zero(self) -> Value:
        return _event(0, 0, (0, 0))

    def initialise(self, place: Place, value: Any, call: Call) -> None:
        place.fill([value if isinstance(value, Namespace) else self.zero()])


def _event(kind: int, window_event: int, size: Size) -> Value:
    window = Namespace({"event": window_event, "data1": size[0], "data2": size[1]})
    return Namespace({"type": kind, "window": window}, lambda name: _Zeros())


class _Zeros(Value):
    """The parts of an event that is of another kind."""

    def member(self, name: str, run: Interpreter) -> Location:
        return Constant(self if name == "keysym" else 0)


class Sdl:
    """`find` gives the value of one of its names."""

    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._attributes: dict[object, Any] = {}
        self._events: list[Value] = []
        self.is_version_3 = False  # where success is true, and a window has no position
        self._functions: dict[str, Callable[[Call], Any]] = {
            **dict.fromkeys(_SUCCEEDS, lambda call: int(self.is_version_3)),
            **dict.fromkeys(("SDL_PollEvent", "SDL_WaitEvent"), self._poll_event),
            **dict.fromkeys(("SDL_GetTicks", "SDL_GetTicks64"), lambda call: int(run.window.read_clock() * 1000)),
            **dict.fromkeys(("SDL_GetWindowSize", "SDL_GL_GetDrawableSize", "SDL_GetWindowSizeInPixels"), self._size),
            **dict.fromkeys(("SDL_GetMouseState", "SDL_GetRelativeMouseState"), self._mouse_state),
            **dict.fromkeys(_NO_INPUT, lambda call: 0),
            "SDL_GL_SetAttribute": self._set_attribute,
            "SDL_CreateWindow": self._create_window,
            "SDL_SetWindowSize": lambda call: run.window.resize((call.value(1), call.value(2))),
            "SDL_GL_SwapWindow": lambda call: run.window.swap_buffers(call.where),
            "SDL_GetPerformanceCounter": lambda call: int(run.window.read_clock() * 1e9),
        }

    def find(self, name: str) -> Any:
        """The value of one of SDL's names; None for any other."""
        if name in self._functions:
            return Builtin(self._functions[name])
        if _CONSTANT_NAME.fullmatch(name):
            return _CONSTANTS.get(name, _OTHER_CONSTANT)
        others = {"SDL_Event": _EventType(name), "SDL_Window": ANY, "SDL_GLContext": ANY, "SDL_bool": ANY}
        results = {"SDL_GetKeyboardState": _NoKeys(), "SDL_GetPerformanceFrequency": 10**9}
        if name in results:
            return returning(results[name])
        return others.get(name) or (Irrelevant(name) if _IRRELEVANT.fullmatch(name) else None)

    def _set_attribute(self, call: Call) -> int:
        self._attributes[call.value(0)] = call.value(1)
        return int(self.is_version_3)

    def _create_window(self, call: Call) -> Value:
        *_, width, height, flags = call.arguments
        profiles: dict[int, Profile] = {
            _CONSTANTS["SDL_GL_CONTEXT_PROFILE_CORE"]: "core",
            _CONSTANTS["SDL_GL_CONTEXT_PROFILE_ES"]: "es",
        }
        self._run.window.create(
            (width, height),
            call.where,
            depth_bits=self._attributes.get(_CONSTANTS["SDL_GL_DEPTH_SIZE"], 24),
            profile=profiles.get(self._attributes.get(_CONSTANTS["SDL_GL_CONTEXT_PROFILE_MASK"], 0), "compatibility"),
            is_resizable=bool(flags & _CONSTANTS["SDL_WINDOW_RESIZABLE"]),
        )
        is_double_buffered = self._attributes.get(_CONSTANTS["SDL_GL_DOUBLEBUFFER"], True)
        self._run.window.needs_swap = bool(is_double_buffered) and not flags & _CONSTANTS["SDL_WINDOW_HIDDEN"]
        self._run.window.resize_handlers["sdl"] = self._queue_resize
        return Irrelevant("the window")

    def _queue_resize(self, size: Size) -> None:
        if self.is_version_3:
            self._events.append(_event(_CONSTANTS["SDL_EVENT_WINDOW_RESIZED"], 0, size))
            return
        for name in ("SDL_WINDOWEVENT_SIZE_CHANGED", "SDL_WINDOWEVENT_RESIZED"):
            self._events.append(_event(_CONSTANTS["SDL_WINDOWEVENT"], _CONSTANTS[name], size))

    def _poll_event(self, call: Call) -> int:
        self._run.window.poll_events(call.where)
        has_event = bool(self._events)
        write_outputs(call, 0, [self._events.pop(0) if has_event else _event(0, 0, (0, 0))])
        return int(has_event or "Wait" in call.name)

    def _size(self, call: Call) -> None:
        write_outputs(call, 1, self._run.window.size)

    def _mouse_state(self, call: Call) -> int:
        write_outputs(call, 0, (0, 0))
        return 0
