"""pygame's window, clock, events and vectors. No key or button is ever pressed."""

from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry.image_size import Size
from frustumlab.programs.machine.recording import Profile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.containers import List, Tuple
from frustumlab.programs.source.libraries.python.ndarray import NdArray, Numbers, new_array
from frustumlab.programs.source.libraries.python.objects import (
    PythonObject,
    computing,
    items_of,
    known,
    lenient_module,
    or_unknown,
)
from frustumlab.programs.source.libraries.python.pyrr import Vector
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Location, Namespace, returning

_CONSTANTS = {"OPENGL": 2, "RESIZABLE": 16, "DOUBLEBUF": 2**30, "FULLSCREEN": 2**31, "HWSURFACE": 1, "NOFRAME": 32}
_CONSTANTS |= {"HIDDEN": 128, "SHOWN": 64, "SCALED": 512, "OPENGLBLIT": 10, "SRCALPHA": 2**16}
_CONSTANTS |= {"NOEVENT": 0, "QUIT": 256, "VIDEORESIZE": 32769, "WINDOWRESIZED": 32778, "WINDOWSIZECHANGED": 32779}
_CONSTANTS |= {"GL_DEPTH_SIZE": 6, "GL_CONTEXT_PROFILE_MASK": 21, "GL_CONTEXT_PROFILE_CORE": 1}
_CONSTANTS |= {"GL_CONTEXT_PROFILE_COMPATIBILITY": 2, "GL_CONTEXT_PROFILE_ES": 4}
_OTHER_BEGINNINGS = ["K_", "KMOD_", "KEY", "MOUSE", "JOY", "WINDOW", "BUTTON_", "ACTIVEEVENT", "USEREVENT", "TEXT"]
_OTHER_BEGINNINGS += ["VIDEOEXPOSE", "GL_CONTEXT_", "GL_MULTISAMPLEB", "GL_MULTISAMPLES", "GL_DOUBLEBUFFER"]
_OTHER_NAMES = tuple(f"GL_{part}_SIZE" for part in ("RED", "GREEN", "BLUE", "ALPHA", "STENCIL"))
_PROFILES: dict[Any, Profile] = {1: "core", 4: "es"}
_HARMLESS = ("init", "quit", "image", "font", "mixer", "joystick", "transform", "draw", "Surface", "error", "Color")
_FRAME_MILLISECONDS = 0  # the clock stands still


class _NothingPressed(PythonObject):
    def item(self, index: Any, run: Interpreter) -> bool:
        return False


class _Vector(Vector):
    def like(self, data: Numbers) -> type[NdArray]:
        return _Vector

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name == "length":
            return Namespace({name: computing(lambda call: self.get_length(run))}).member(name, run)
        return super().member(name, run)

    def compute(self, symbol: str, call: Call) -> Any:
        is_dot_product = symbol == "*" and not any(isinstance(each, int | float) for each in call.arguments)
        return super().compute("|" if is_dot_product else symbol, call)

    def method_normalize(self, call: Call) -> Any:
        return or_unknown(lambda: self.get_normalized(call.run).viewed_as(_Vector))

    def method_cross(self, call: Call) -> Any:
        return known(super().method_cross(call)).viewed_as(_Vector)


def _vector(count: int, call: Call) -> NdArray:
    given = call.value(0, default=0.0)
    if len(call.arguments) > 1 or isinstance(given, int | float):
        given = List(call.arguments if len(call.arguments) > 1 else [given] * count)
    return new_array(given, np.dtype(float), call.run).viewed_as(_Vector)


class _Display:
    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._attributes: dict[Any, Any] = {}
        self._events: list[Namespace] = []
        size = Builtin(lambda call: Tuple(run.window.size))
        width, height = Builtin(lambda call: run.window.size[0]), Builtin(lambda call: run.window.size[1])
        self.surface = lenient_module("Surface", {"get_size": size, "get_width": width, "get_height": height})

    def set_attribute(self, call: Call) -> None:
        self._attributes[call.value(0)] = call.value(1)

    def set_mode(self, call: Call) -> Namespace:
        window = self._run.window
        flags = known(call.value(1, "flags", 0))
        if not flags & _CONSTANTS["OPENGL"]:
            self._run.leave_unchecked("This window is not for OpenGL, and 2D drawing is not followed.", call.where)
        if not window.is_created:
            given = or_unknown(items_of, call.value(0, "size", Tuple([0, 0])), self._run)
            size = (given[0], given[1]) if isinstance(given, list) else (given, given)
            window.create(
                None if size == (0, 0) else size,
                call.where,
                depth_bits=known(self._attributes.get(_CONSTANTS["GL_DEPTH_SIZE"], 24)),
                profile=_PROFILES.get(self._attributes.get(_CONSTANTS["GL_CONTEXT_PROFILE_MASK"]), "compatibility"),
                is_resizable=bool(flags & _CONSTANTS["RESIZABLE"]),
            )
            window.needs_swap = bool(flags & _CONSTANTS["DOUBLEBUF"]) and not flags & _CONSTANTS["HIDDEN"]
            window.resize_handlers["pygame"] = self._queue_resize
        return self.surface

    def take_events(self, call: Call) -> List:
        self._run.window.poll_events(call.where)
        events, self._events = self._events, []
        return List(events)

    def poll(self, call: Call) -> Namespace:
        return self._events.pop(0) if self._events else Namespace({"type": _CONSTANTS["NOEVENT"]})

    def _queue_resize(self, size: Size) -> None:
        width, height = size
        fields = {"size": Tuple(size), "w": width, "h": height}
        self._events.append(Namespace({"type": _CONSTANTS["VIDEORESIZE"], **fields}))
        for name in ("WINDOWRESIZED", "WINDOWSIZECHANGED"):
            self._events.append(Namespace({"type": _CONSTANTS[name], "x": width, "y": height}))


def pygame_module(run: Interpreter) -> Namespace:
    other_constants: dict[str, int] = {}

    def constant(name: str) -> int | None:
        if name.startswith(tuple(_OTHER_BEGINNINGS)) or name in _OTHER_NAMES:
            return _CONSTANTS.get(name) or other_constants.setdefault(name, 2**20 + len(other_constants))
        return _CONSTANTS.get(name)

    display = _Display(run)
    flip = Builtin(lambda call: run.window.swap_buffers(call.where))
    nothing_pressed = returning(_NothingPressed())
    screen = Namespace({"current_w": run.options.size[0], "current_h": run.options.size[1]})
    display_members = {"set_mode": Builtin(display.set_mode), "gl_set_attribute": Builtin(display.set_attribute)}
    display_members |= {"flip": flip, "get_surface": returning(display.surface), "Info": returning(screen)}
    display_members["get_window_size"] = display.surface.members["get_size"]
    tick = returning(_FRAME_MILLISECONDS)
    clock = lenient_module(
        "Clock", {"tick": tick, "tick_busy_loop": tick, "get_time": tick, "get_fps": returning(60.0)}
    )
    time = {"Clock": returning(clock), "get_ticks": returning(int(run.options.seconds * 1000))}
    events = {"get": Builtin(display.take_events), "poll": Builtin(display.poll), "wait": Builtin(display.poll)}
    mouse = {"get_pressed": returning(Tuple([False] * 3)), "get_rel": returning(Tuple([0, 0]))}
    mouse["get_pos"] = Builtin(lambda call: Tuple([side // 2 for side in run.window.size]))
    vectors = {f"Vector{count}": computing(partial(_vector, count)) for count in (2, 3)}
    members: dict[str, Any] = {
        **{name: Irrelevant(f"pygame.{name}") for name in _HARMLESS},
        **vectors,
        "math": Namespace(vectors),
        "display": lenient_module("pygame.display", display_members),
        "time": lenient_module("pygame.time", time),
        "event": lenient_module("pygame.event", {**events, "peek": returning(False)}),
        "key": lenient_module("pygame.key", {"get_pressed": nothing_pressed, "get_mods": returning(0)}),
        "mouse": lenient_module("pygame.mouse", mouse),
        "Clock": returning(clock),
        "locals": Namespace({}, constant),
        "constants": Namespace({}, constant),
    }
    return Namespace(members, constant)
