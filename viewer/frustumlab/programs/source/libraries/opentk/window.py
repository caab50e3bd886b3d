"""GameWindow and GLControl, their events' arguments, and a keyboard and a mouse that nobody touches."""

from collections.abc import Callable
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.joml.base import Numbers
from frustumlab.programs.source.libraries.jvm.objects import INT, NOTHING, LibraryClass, PartlyRelevant, irrelevant
from frustumlab.programs.source.libraries.opentk.structs import Vector
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, Namespace, Value, returning

_SECONDS_PER_FRAME = 1 / 60
_SIZES = ("Size", "ClientSize", "FramebufferSize", "ClientRectangle")
_QUESTIONS = ("IsKeyDown()", "IsKeyPressed()", "IsKeyReleased()", "IsButtonDown()", "IsButtonPressed()")
_IRRELEVANT = irrelevant("Title VSync CursorState CursorVisible CursorGrabbed WindowBorder MakeCurrent() Invalidate()")


class _Devices(Value):
    def member(self, name: str, run: Interpreter) -> Location | None:
        if name in _QUESTIONS:
            return Constant(returning(False))
        if name in ("Position", "Delta", "ScrollDelta"):
            return Constant(Vector.of("Vector2", [0, 0]))
        answers = {"X": 0.0, "Y": 0.0, "IsAnyKeyDown": False, "GetState()": returning(self)}
        return Constant(answers[name]) if name in answers else None

    def element(self, index: Any, run: Interpreter) -> Location:
        return Constant(False)


class _Area(Numbers):
    """A size, or a rectangle at the origin."""

    def member(self, name: str, run: Interpreter) -> Location | None:
        indices = {"X": 0, "Y": 1, "Width": self.count - 2, "Height": self.count - 1}
        return Constant(self.place(indices[name]).load()) if name in indices else None


class EventArguments(Value):
    def member(self, name: str, run: Interpreter) -> Location | None:
        if name in _SIZES:
            origin = [0, 0] if name == "ClientRectangle" else []
            return Constant(_Area(name, [*origin, *run.window.size], INT))
        numbers = {"Width": run.window.size[0], "Height": run.window.size[1], "Time": _SECONDS_PER_FRAME}
        return Constant(numbers[name]) if name in numbers else None


class GameWindow(EventArguments):
    def __init__(self, start: Callable[[Call], None] | None = None) -> None:
        self._start = start

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name in ("KeyboardState", "MouseState", "Keyboard", "Mouse"):
            return Constant(_Devices())
        if name in _QUESTIONS:
            return _Devices().member(name, run)
        if name in ("IsFocused", "Focused"):
            return Constant(True)
        if name == "SwapBuffers()":  # a fragment's frame ends after its draw functions
            return Constant(NOTHING)
        if name == "Context":
            return Constant(self)
        if name == "Run()" and self._start:
            return Constant(Builtin(self._start))
        if name in _IRRELEVANT:
            return variable(_IRRELEVANT[name])
        if name == "InitializeComponent()" or (name.startswith("On") and name.endswith("()") and self._start):
            return Constant(NOTHING)
        return None if name == "Time" else super().member(name, run)


def _given_size(call: Call) -> tuple[Any, Any] | None:
    for argument in call.arguments:
        if isinstance(argument, Namespace):
            size = argument.members["ClientSize"] or argument.members["Size"]
            if isinstance(size, Vector):
                return size.place(0).load(), size.place(1).load()
            return (size, size) if isinstance(size, Unknown) else None
    return (call.value(0), call.value(1)) if isinstance(call.value(0), int) else None


def _settings(call: Call) -> Namespace:
    return Namespace({"Size": None, "ClientSize": None}, Irrelevant)


def window_classes(start: Callable[[Value, Call], None]) -> dict[str, Value]:
    """`start` is given the program's window when its Run is called."""

    def part_for(this: Value, call: Call) -> GameWindow:
        call.run.window.create(_given_size(call), call.where)
        return GameWindow(lambda run_call: start(this, run_call))

    classes: dict[str, Value] = dict.fromkeys(("GameWindow", "GLControl"), LibraryClass(superclass_part=part_for))
    classes["NativeWindowSettings"] = LibraryClass({}, {"Default": Irrelevant("Default")}, _settings)
    classes["GameWindowSettings"] = PartlyRelevant("GameWindowSettings", {})
    return classes | irrelevant("Key Keys MouseButton VSyncMode GraphicsMode ContextFlags ContextProfile")
