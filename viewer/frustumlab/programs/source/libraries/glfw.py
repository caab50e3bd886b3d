"""GLFW, and the loaders GLEW, glad and gl3w. No key or button is ever pressed."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from frustumlab.programs.machine.recording import Profile
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.memory import ANY
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace, Value, returning

_CONSTANTS = {
    "GLFW_FALSE": 0,
    "GLFW_TRUE": 1,
    "GLFW_RELEASE": 0,
    "GLFW_PRESS": 1,
    "GLFW_REPEAT": 2,
    "GLFW_DONT_CARE": -1,
    "GLFW_RESIZABLE": 0x20003,
    "GLFW_VISIBLE": 0x20004,
    "GLFW_DEPTH_BITS": 0x21005,
    "GLFW_DOUBLEBUFFER": 0x21010,
    "GLFW_CLIENT_API": 0x22001,
    "GLFW_CONTEXT_VERSION_MAJOR": 0x22002,
    "GLFW_OPENGL_PROFILE": 0x22008,
    "GLFW_OPENGL_ES_API": 0x30002,
    "GLFW_OPENGL_CORE_PROFILE": 0x32001,
    "GLEW_OK": 0,
}
_OTHER_CONSTANT = 0x7FFF  # for keys and the other hints, none of which is ever compared with an event
_RESULTS = {
    **dict.fromkeys(("glfwInit", "gladLoadGL", "gladLoadGLLoader", "gladLoadGLES2Loader", "gl3wIsSupported"), 1),
    **dict.fromkeys(("glfwJoystickIsGamepad", "glfwGetGamepadState"), 0),
    **dict.fromkeys(("glewIsSupported", "glfwExtensionSupported"), 1),
    **dict.fromkeys(("glfwGetKey", "glfwGetMouseButton", "glfwJoystickPresent", "glewInit", "gl3wInit"), 0),
}
_IRRELEVANT = re.compile(r"glfw\w+|GLFW[a-z]\w+|glew\w+|glad\w+|GLAD[a-z]\w+")
_RESIZES_ITSELF = ("glfwSetWindowMonitor", "glfwMaximizeWindow")


class Glfw:
    """`find` gives the value of one of its C names. A window's handle is WINDOW."""

    WINDOW = Irrelevant("the window")

    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._hints: dict[object, object] = {}
        self._user_pointer: Any = None
        self._should_close: Any = 0
        self._functions: dict[str, Callable[[Call], Any]] = {
            "glfwWindowHint": lambda call: self._hints.update({call.value(0): call.value(1)}),
            "glfwCreateWindow": self._create_window,
            "glfwSwapBuffers": lambda call: run.window.swap_buffers(call.where),
            **dict.fromkeys(("glfwPollEvents", "glfwWaitEvents"), lambda call: run.window.poll_events(call.where)),
            "glfwWindowShouldClose": lambda call: self._should_close,
            "glfwSetWindowShouldClose": self._set_should_close,
            "glfwGetTime": lambda call: run.window.read_clock(),
            "glfwGetFramebufferSize": lambda call: write_outputs(call, 1, run.window.size),
            "glfwGetWindowSize": lambda call: write_outputs(call, 1, run.window.size),
            "glfwGetWindowContentScale": lambda call: write_outputs(call, 1, (1.0, 1.0)),
            "glfwGetCursorPos": lambda call: write_outputs(call, 1, [side / 2 for side in run.window.size]),
            "glfwSetWindowSize": lambda call: run.window.resize((call.value(1), call.value(2))),
            "glfwSetWindowAspectRatio": lambda call: run.window.keep_shape(),
            "glfwSetFramebufferSizeCallback": partial(self._on_resize, "framebuffer"),
            "glfwSetWindowSizeCallback": partial(self._on_resize, "window"),
            "glfwSetWindowUserPointer": self._set_user_pointer,
            "glfwGetWindowUserPointer": lambda call: self._user_pointer,
            "glfwGetVideoMode": self._video_mode,
        }

    def find(self, name: str) -> Any:
        """The value of one of GLFW's names; None for any other."""
        if name in self._functions:
            return Builtin(self._functions[name])
        if name in _RESULTS:
            return returning(_RESULTS[name])
        if name.startswith(("GLFW_", "GLEW_", "GLAD_")):
            return _CONSTANTS.get(name, _OTHER_CONSTANT)
        if name in ("GLFWwindow", "GLFWmonitor", "GLFWvidmode"):
            return ANY
        if name == "glewExperimental" or name in _RESIZES_ITSELF:
            return None
        return Irrelevant(name) if _IRRELEVANT.fullmatch(name) else None

    def _hint(self, name: str, default: Any) -> Any:
        return self._hints.get(_CONSTANTS[name], default)

    def _create_window(self, call: Call) -> Value:
        profile: Profile = "compatibility"
        if self._hint("GLFW_CLIENT_API", 0) == _CONSTANTS["GLFW_OPENGL_ES_API"]:
            profile = "es"
        elif self._hint("GLFW_OPENGL_PROFILE", 0) == _CONSTANTS["GLFW_OPENGL_CORE_PROFILE"]:
            profile = "core"
        is_full_screen = isinstance(call.value(3, default=None), Irrelevant)  # it is given a monitor
        depth_bits = self._hint("GLFW_DEPTH_BITS", 24)
        self._run.window.create(
            (call.value(0), call.value(1)),
            call.where,
            depth_bits=24 if depth_bits < 0 else depth_bits,
            profile=profile,
            is_resizable=bool(self._hint("GLFW_RESIZABLE", True)) and not is_full_screen,
        )
        self._run.window.needs_swap = all(self._hint(name, True) for name in ("GLFW_DOUBLEBUFFER", "GLFW_VISIBLE"))
        return self.WINDOW

    def _on_resize(self, kind: str, call: Call) -> None:
        handler = call.value(1)
        self._run.window.resize_handlers[kind] = lambda size: self._run.call_back(
            handler, call.where, self.WINDOW, *size
        )

    def _set_should_close(self, call: Call) -> None:
        self._should_close = call.value(1)

    def _set_user_pointer(self, call: Call) -> None:
        self._user_pointer = call.value(1)

    def _video_mode(self, call: Call) -> Value:
        width, height = self._run.options.size
        return Namespace({"width": width, "height": height}, lambda name: Unknown(f"the monitor's {name}", call.where))


def write_outputs(call: Call, first: int, values: Any) -> None:
    """Writes values through the pointers among a call's arguments, from `first` on. A null one is passed over."""
    for pointer, value in zip(call.arguments[first:], values, strict=False):
        if call.run.truth(pointer) is True:
            call.run.element(pointer, 0, call.where).store(value, call.where)
