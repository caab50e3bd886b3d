"""pyGLFW: GLFW's names in Python's style, with results returned instead of written through pointers."""

from functools import partial
from typing import Any

from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glfw import Glfw
from frustumlab.programs.source.libraries.python.containers import List, Tuple
from frustumlab.programs.source.values import Builtin, Call, Namespace, returning

_GIVES_PAIR = ("glfwGetFramebufferSize", "glfwGetWindowSize", "glfwGetWindowContentScale", "glfwGetCursorPos")


def _pair(function: Builtin, call: Call) -> Tuple:
    outputs = List([0]), List([0])
    function.call(call.with_arguments(call.value(0), *outputs))
    return Tuple([output.values()[0] for output in outputs])


def _create_window(function: Builtin, call: Call) -> Any:
    return function.call(call.with_arguments(call.value(0, "width"), call.value(1, "height")))


def glfw_module(run: Interpreter) -> Namespace:
    glfw = Glfw(run)

    def by_c_name(name: str) -> Any:
        function = glfw.find(name)
        if name == "glfwCreateWindow":
            return Builtin(partial(_create_window, function))
        return Builtin(partial(_pair, function)) if name in _GIVES_PAIR else function

    def by_python_name(name: str) -> Any:
        return by_c_name(f"GLFW_{name}" if name.isupper() else "glfw" + name.title().replace("_", ""))

    width, height = run.options.size
    mode = Namespace({"size": Namespace({"width": width, "height": height}), "refresh_rate": 60})
    return Namespace({"GLFW": Namespace({}, by_c_name), "get_video_mode": returning(mode)}, by_python_name)
