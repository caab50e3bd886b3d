"""The OpenGL widgets and windows of PyQt and PySide. Other widgets do not decide the picture."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from frustumlab.geometry.image_size import Size
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries import qt_math
from frustumlab.programs.source.libraries.python.classes import LibraryClass, PythonInstance, empty_base
from frustumlab.programs.source.libraries.python.containers import List
from frustumlab.programs.source.libraries.python.objects import PythonObject, lenient_module
from frustumlab.programs.source.libraries.python.opengl import gl_module, send
from frustumlab.programs.source.memory import Place
from frustumlab.programs.source.values import (
    Builtin,
    Call,
    Cells,
    Constant,
    Irrelevant,
    Location,
    Namespace,
    Value,
    returning,
)

_GL_WIDGETS = ("QOpenGLWidget", "QGLWidget", "QOpenGLWindow")
_WIDGETS = ("QWidget", "QMainWindow", "QDialog", "QFrame", "QObject")
_NOT_FOLLOWED = ("QMatrix", "QVector", "QQuaternion", "QOpenGL", "QGLShader", "QGLBuffer", "QPainter")
_HARMLESS_METHOD = re.compile(
    r"(set|show|add|update|repaint|close|menu|status|qgl)([A-Z]\w*)?|(mouse|key|wheel)\w*Event"
    r"|move|makeCurrent|doneCurrent|startTimer|killTimer|format|layout|swapBuffers|initializeOpenGLFunctions"
)


class _QtValue(PythonObject):
    """A QMatrix4x4 or a QVector3D."""

    def __init__(self, place: Place) -> None:
        self.place = place

    def member(self, name: str, run: Interpreter) -> Location | None:
        method = self.place.member(name, run)
        return super().member(name, run) or (Constant(Builtin(partial(_call, method.load()))) if method else None)

    def operate(self, operator: str, call: Call) -> Any:
        if operator in ("+=", "-=", "*="):
            result = call.run.operate(operator[:-1], call.arguments, call.wheres, call.where)
            self.place.store(result.place if isinstance(result, _QtValue) else result, call.where)
            return self
        return _call(Builtin(partial(self.place.operate, operator)), call)

    def cells(self, most: int) -> Cells:
        return self.place.cells(most)

    def forget(self, unknown: Unknown) -> None:
        self.place.forget(unknown)

    def method_data(self, call: Call) -> List:
        return List(self.place.slots)

    method_constData = method_data


def _call(function: Value, call: Call) -> Any:
    arguments = [value.place if isinstance(value, _QtValue) else value for value in call.arguments]
    result = function.call(replace(call, arguments=arguments))
    return _QtValue(result) if isinstance(result, Place) else result


class _Application:
    """The first OpenGL widget that is made fills the window."""

    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._is_resizable = True
        self._widget: PythonInstance | None = None
        self._size: tuple[Any, Any] | None = None

    def widget_part(self, instance: PythonInstance, call: Call) -> Value:
        run = self._run
        if any(instance.of_class.inherits(name) for name in _GL_WIDGETS):
            if self._widget:
                run.leave_unchecked("A second OpenGL widget was not followed.", call.where)
            self._widget = self._widget or instance
        members = {
            "width": Builtin(lambda call: run.window.size[0]),
            "height": Builtin(lambda call: run.window.size[1]),
            **dict.fromkeys(("devicePixelRatio", "devicePixelRatioF"), returning(1.0)),
            **dict.fromkeys(("resize", "setGeometry"), Builtin(self._set_size)),
            "setFixedSize": Builtin(self._fix_size),
            "defaultFramebufferObject": returning(0),
            "context": returning(lenient_module("context", {"functions": returning(gl_module(run))})),
        }
        return Namespace(members, lambda name: Irrelevant(name) if _HARMLESS_METHOD.fullmatch(name) else None)

    def execute(self, call: Call) -> None:
        widget, window = self._widget, self._run.window
        if widget is None:
            return

        def resize(size: Size) -> None:
            send(call, "glViewport", 0, 0, *size)
            widget.call_special("resizeGL", call.with_arguments(*size))

        def paint() -> None:
            if not widget.of_class.inherits("QGLWidget"):
                send(call, "glViewport", 0, 0, *window.size)
            if widget.of_class.inherits("QOpenGLWidget"):
                send(call, "glClear", GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT)
            widget.call_special("paintGL", call.with_arguments())

        window.create(self._size, call.where, is_resizable=self._is_resizable)
        widget.call_special("initializeGL", call.with_arguments())
        window.resize_handlers["qt"] = resize
        window.report_size()
        window.loop(paint, call.where)

    def _fix_size(self, call: Call) -> None:
        self._set_size(call)
        self._is_resizable = False

    def _set_size(self, call: Call) -> None:
        if len(call.arguments) >= 2:
            self._size = call.arguments[-2], call.arguments[-1]


def qt_module(run: Interpreter) -> Namespace:
    """One table serves for all of Qt's modules."""
    state = _Application(run)
    application = lenient_module("application", dict.fromkeys(("exec", "exec_"), Builtin(state.execute)))
    application.members["instance"] = returning(application)
    members: dict[str, Any] = {"QOpenGLFunctions": empty_base("QOpenGLFunctions")}
    members |= {name: Builtin(partial(_call, qt_math.NAMES[name])) for name in ("QMatrix4x4", "QVector3D")}
    for name in (*_GL_WIDGETS, *_WIDGETS):
        members[name] = LibraryClass(name, Irrelevant(name).call, state.widget_part)
    for name in ("QApplication", "QGuiApplication"):
        members[name] = LibraryClass(name, lambda call: application, members={"setAttribute": returning(None)})

    def other(name: str) -> Any:
        if name.startswith("Qt") and name != "Qt":
            return module
        is_harmless = name.startswith(("Q", "pyqt", "Signal", "Slot")) and not name.startswith(_NOT_FOLLOWED)
        return Irrelevant(name) if is_harmless else None

    module = Namespace(members, other)
    return module
