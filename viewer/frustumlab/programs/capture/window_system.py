"""What GLX, EGL, WGL and CGL say of a program's contexts and windows."""

from dataclasses import dataclass, field
from typing import Any

from frustumlab.geometry.image_size import Size
from frustumlab.programs.capture.reader import TraceCall
from frustumlab.programs.machine.recording import Profile

_USUAL_DEPTH_BITS = 24
_DEPTH_SIZE = {"glX": 12, "egl": 0x3025}
_STENCIL_SIZE = {"glX": 13, "egl": 0x3026}
_SIDES = {0x801D: 0, 0x801E: 1, 0x3057: 0, 0x3056: 1}  # GLX_WIDTH and GLX_HEIGHT, and EGL's
_MAJOR, _MINOR, _PROFILE = (0x2091, 0x3098), (0x2092, 0x30FB), (0x9126, 0x30FD)  # as GLX and WGL, and EGL, have them
_COMPATIBILITY_BIT, _ES_BIT = 2, 4
_EGL_OPENGL_API = 0x30A2
_GLX_DOUBLEBUFFER = 5
_GLX_FLAGS = (1, 4, 5, 6)  # in glXChooseVisual's list, these have no value after them

# Which arguments hold the configuration, the context to share objects with, and the attributes.
_CREATES: dict[str, tuple[int | None, int | None, int | None]] = {
    "glXCreateContext": (1, 2, None),
    "glXCreateNewContext": (1, 3, None),
    "glXCreateContextWithConfigSGIX": (1, 3, None),
    "glXCreateContextAttribsARB": (1, 2, 4),
    "eglCreateContext": (1, 2, 3),
    "wglCreateContext": (None, None, None),
    "wglCreateContextAttribsARB": (None, 1, 2),
}
# Which arguments hold the surface and the context.
_MAKES_CURRENT: dict[str, tuple[int, int]] = {
    "glXMakeCurrent": (1, 2),
    "glXMakeContextCurrent": (1, 3),
    "glXMakeCurrentReadSGI": (1, 3),
    "eglMakeCurrent": (1, 3),
    "wglMakeCurrent": (0, 1),
    "wglMakeContextCurrentARB": (0, 2),
    "CGLSetCurrentContext": (0, 0),
}


@dataclass(eq=False)
class Surface:
    """A window, or the like."""

    size: Size | None = None  # a trace has it only for the first one that each context is bound to
    drawn_size: Size | None = None  # how far the last frame's viewports reached


@dataclass(eq=False)
class TracedContext:
    profile: Profile = "compatibility"
    depth_bits: int = _USUAL_DEPTH_BITS
    shares_with: "TracedContext | None" = None
    is_double_buffered: bool = False  # whether the program asked for that
    surface: Surface = field(default_factory=Surface)
    state: dict[str, Any] | None = None  # the machine's, since it was last current


class WindowSystem:
    def __init__(self) -> None:
        self._contexts: dict[object, TracedContext] = {}
        self._surfaces: dict[object, Surface] = {}
        self._current: dict[int, TracedContext] = {}  # by thread
        self._depth_bits: dict[object, int] = {}  # of each configuration, as the driver gave them
        self._requested_depth_bits = _USUAL_DEPTH_BITS
        self._requests_double_buffer = False
        self._egl_draws_es = True

    def context_of(self, thread: int) -> TracedContext:
        if thread not in self._current:
            self._current[thread] = TracedContext()
        return self._current[thread]

    def follow(self, call: TraceCall) -> None:
        name, arguments = call.name, call.arguments
        if name in _CREATES:
            self._create(call)
        elif name in _MAKES_CURRENT:
            surface, context = (arguments[index] for index in _MAKES_CURRENT[name])
            if context:
                self._current[call.thread] = self._contexts.setdefault(context, TracedContext())
                self._contexts[context].surface = self._surfaces.setdefault(surface, Surface())
        elif name in ("glXDestroyContext", "eglDestroyContext", "wglDeleteContext"):
            self._contexts.pop(arguments[-1], None)
        elif name == "eglBindAPI":
            self._egl_draws_es = arguments[0] != _EGL_OPENGL_API
        elif name in ("glXChooseVisual", "glXChooseFBConfig", "eglChooseConfig"):
            self._request(call)
        elif name in ("glXGetConfig", "glXGetFBConfigAttrib", "eglGetConfigAttrib"):
            if arguments[2] == _DEPTH_SIZE[name[:3]] and arguments[3]:
                self._depth_bits[_config_key(arguments[1])] = int(arguments[3][0])
        elif name in ("glXQueryDrawable", "eglQuerySurface") and arguments[2] in _SIDES and arguments[3]:
            surface = self._surfaces.setdefault(arguments[1], Surface())
            sides = list(surface.size or (1, 1))
            sides[_SIDES[arguments[2]]] = int(arguments[3][0])
            surface.size = sides[0], sides[1]

    def _request(self, call: TraceCall) -> None:
        """A request is for at least so many depth bits. GLX then gives the most that it has, and EGL the fewest."""
        items = call.arguments[1 if call.name == "eglChooseConfig" else 2]
        if items:
            flags = _GLX_FLAGS if call.name == "glXChooseVisual" else ()
            given, api = _attributes(items, flags), call.name[:3]
            self._requests_double_buffer = api == "glX" and given.get(_GLX_DOUBLEBUFFER) == 1
            bits = given.get(_DEPTH_SIZE[api], 0)
            has_stencil = given.get(_STENCIL_SIZE[api], 0) > 0  # which drivers keep together with 24 depth bits
            is_raised = bits < 0 or (bits > 0 and api == "glX") or has_stencil
            self._requested_depth_bits = max(bits, _USUAL_DEPTH_BITS) if is_raised else bits

    def _create(self, call: TraceCall) -> None:
        config, shared, items = (None if index is None else call.arguments[index] for index in _CREATES[call.name])
        given = _attributes(items or [])
        major, minor, mask = (given.get(first, given.get(second, 0)) for first, second in (_MAJOR, _MINOR, _PROFILE))
        profile: Profile = "compatibility"
        if mask & _ES_BIT or (call.name == "eglCreateContext" and self._egl_draws_es):
            profile = "es"
        elif (major, minor) >= (3, 2) and not mask & _COMPATIBILITY_BIT:
            profile = "core"
        depth_bits = self._depth_bits.get(_config_key(config), self._requested_depth_bits)
        shares_with = self._contexts.get(shared) if shared else None
        self._contexts[call.result] = TracedContext(profile, depth_bits, shares_with, self._requests_double_buffer)


def _config_key(config: Any) -> object:
    """A configuration is a pointer, and a visual is a struct."""
    return config[0]["visualid"] if isinstance(config, list) else config


def _attributes(items: list[Any], flags: tuple[int, ...] = ()) -> dict[int, int]:
    """From a list of names and values."""
    attributes, rest = {}, iter(items)
    for name in rest:
        attributes[name] = 1 if name in flags else int(next(rest, 0) or 0)
    return attributes
