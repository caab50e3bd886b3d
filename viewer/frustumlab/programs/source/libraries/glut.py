"""GLUT and freeglut. No key or button is ever pressed."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from frustumlab.programs.machine.recording import Profile
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glut_shapes import SHAPES, draw_shape
from frustumlab.programs.source.values import Builtin, Call, Irrelevant

_CONSTANTS = {
    **dict.fromkeys(("GLUT_RGB", "GLUT_RGBA", "GLUT_SINGLE"), 0),
    "GLUT_INDEX": 1,
    "GLUT_DOUBLE": 2,
    "GLUT_ACCUM": 4,
    "GLUT_ALPHA": 8,
    "GLUT_DEPTH": 16,
    "GLUT_STENCIL": 32,
    "GLUT_MULTISAMPLE": 128,
    "GLUT_CORE_PROFILE": 1,
    "GLUT_WINDOW_WIDTH": 102,
    "GLUT_WINDOW_HEIGHT": 103,
    "GLUT_SCREEN_WIDTH": 200,
    "GLUT_SCREEN_HEIGHT": 201,
    "GLUT_ELAPSED_TIME": 700,
}
_OTHER_CONSTANT = 0x4000  # for keys, fonts and options
_IRRELEVANT = re.compile(r"glut(?!Solid|Wire|Stroke|CreateSubWindow|EnterGameMode|FullScreen|MainLoopEvent)\w+")
_DEFAULT_SIZE = 300, 300


class Glut:
    """`find` gives the value of one of its names."""

    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._size: tuple[Any, Any] = _DEFAULT_SIZE
        self._mode = 0
        self._profile: Profile = "compatibility"
        self._callbacks: dict[str, Call] = {}  # the calls that set them
        self._timers: list[Call] = []
        self._functions: dict[str, Callable[[Call], Any]] = {
            "glutInitWindowSize": self._set_size,
            "glutInitDisplayMode": self._set_mode,
            "glutInitContextProfile": self._set_profile,
            "glutCreateWindow": self._create_window,
            "glutReshapeWindow": lambda call: run.window.resize((call.value(0), call.value(1))),
            "glutDisplayFunc": partial(self._set_callback, "display"),
            "glutReshapeFunc": partial(self._set_callback, "reshape"),
            "glutIdleFunc": partial(self._set_callback, "idle"),
            "glutTimerFunc": self._timers.append,
            "glutSwapBuffers": lambda call: run.window.swap_buffers(call.where),
            "glutMainLoop": self._main_loop,
            "glutGet": self._get,
        }

    def find(self, name: str) -> Any:
        """The value of one of GLUT's names; None for any other."""
        if name in self._functions:
            return Builtin(self._functions[name])
        if name.startswith("GLUT_"):
            return _CONSTANTS.get(name, _OTHER_CONSTANT)
        if (shape := re.fullmatch(r"glut(Solid|Wire)(\w+)", name)) and shape[2] in SHAPES:
            return Builtin(partial(draw_shape, shape[2], shape[1] == "Wire"))
        return Irrelevant(name) if _IRRELEVANT.fullmatch(name) else None

    def _set_size(self, call: Call) -> None:
        self._size = call.value(0), call.value(1)

    def _set_mode(self, call: Call) -> None:
        self._mode = int(call.value(0))

    def _set_profile(self, call: Call) -> None:
        self._profile = "core" if call.value(0) == _CONSTANTS["GLUT_CORE_PROFILE"] else "compatibility"

    def _set_callback(self, kind: str, call: Call) -> None:
        self._callbacks.pop(kind, None)
        if self._run.truth(call.value(0)):
            self._callbacks[kind] = call

    def _create_window(self, call: Call) -> int:
        depth_bits = 24 if self._mode & _CONSTANTS["GLUT_DEPTH"] else 0
        self._run.window.create(self._size, call.where, depth_bits=depth_bits, profile=self._profile)
        self._run.window.needs_swap = bool(self._mode & _CONSTANTS["GLUT_DOUBLE"])
        return 1

    def _get(self, call: Call) -> Any:
        run = self._run
        values = {"GLUT_ELAPSED_TIME": int(run.window.read_clock() * 1000)}
        values["GLUT_WINDOW_WIDTH"], values["GLUT_WINDOW_HEIGHT"] = run.window.size
        values["GLUT_SCREEN_WIDTH"], values["GLUT_SCREEN_HEIGHT"] = run.options.size
        by_number = {_CONSTANTS[name]: value for name, value in values.items()}
        return by_number.get(call.value(0), Unknown("the result of glutGet()", call.where))

    def _call_back(self, kind: str, *arguments: Any) -> None:
        if setter := self._callbacks.get(kind):
            self._run.call_back(setter.value(0), setter.where, *arguments)

    def _main_loop(self, call: Call) -> None:
        run = self._run

        def reshape(size: tuple[int, int]) -> None:
            if "reshape" in self._callbacks:
                self._call_back("reshape", *size)
            else:
                run.machine.call("glViewport", [0, 0, *size], call.where)

        def draw_frame() -> None:
            if run.window.frames_ended:
                due = self._timers.copy()
                self._timers.clear()
                for timer in due:
                    run.call_back(timer.value(1), timer.where, timer.value(2))
                self._call_back("idle")
            self._call_back("display")

        run.window.resize_handlers["glut"] = reshape
        run.window.report_size()
        run.window.loop(draw_frame, call.where)
