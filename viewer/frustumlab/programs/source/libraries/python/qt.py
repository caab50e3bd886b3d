"""PyQt and PySide: Qt's values as objects that are shared, and its widgets as base classes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glm.types import GlmType, MatrixType, is_glm
from frustumlab.programs.source.libraries.python.binary import typed_array
from frustumlab.programs.source.libraries.python.classes import LibraryClass, PythonInstance
from frustumlab.programs.source.libraries.python.containers import Items, List, Tuple
from frustumlab.programs.source.libraries.python.objects import PythonObject, lenient_module
from frustumlab.programs.source.libraries.python.opengl import gl_module, opengl_value
from frustumlab.programs.source.libraries.qt import algebra, opengl
from frustumlab.programs.source.libraries.qt.undeclared import UndeclaredObjects
from frustumlab.programs.source.libraries.qt.widgets import (
    GL_FUNCTIONS,
    GL_WIDGETS,
    OTHER_WIDGETS,
    Application,
    SurfaceFormat,
    harmless_value,
)
from frustumlab.programs.source.memory import Place, variable
from frustumlab.programs.source.values import (
    Builtin,
    Call,
    Cells,
    Constant,
    Irrelevant,
    Location,
    Namespace,
    Value,
    pure,
    returning,
)

_ENUMS = ("ShaderTypeBit", "Type", "OpenGLContextProfile")  # which Qt 6 names before their values


class _QtValue(PythonObject):
    """A matrix, a vector or a quaternion."""

    def __init__(self, place: Place) -> None:
        self.place = place

    def member(self, name: str, run: Interpreter) -> Location | None:
        method = self.place.member(name, run)
        return super().member(name, run) or (Constant(Builtin(partial(_call, method.load()))) if method else None)

    def element(self, index: Any, run: Interpreter) -> Location:
        if not isinstance(self.place.type, MatrixType):
            return self.place.element(index, run)
        row, column = index.values()
        return run.element(self.place.element(column, run).load(), row, run.where)

    def store_item(self, index: Any, value: Any, where: Where, run: Interpreter) -> None:
        self.element(index, run).store(value, where)

    def call(self, call: Call) -> Any:
        return self.place.call(call).load()

    def operate(self, operator: str, call: Call) -> Any:
        if operator in ("+=", "-=", "*=", "/="):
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

    def method_copyDataTo(self, call: Call) -> List:
        return List(np.array(self.place.slots, object).reshape(4, 4).T.ravel().tolist())

    def method_inverted(self, call: Call) -> Any:
        """A matrix also says whether it has an inverse."""
        inverse = _call(call.run.member(self.place, "inverted", call.where).load(), call)
        if not isinstance(self.place.type, MatrixType) or isinstance(inverse, Unknown):
            return inverse
        return Tuple([inverse, bool(np.linalg.det(np.reshape(self.place.slots, (4, 4))))])


class _Program(opengl.Program):
    def methods(self) -> dict[str, Callable[[Call], Any]]:
        methods = super().methods()
        return methods | {"setAttributeArray": lambda call: methods["setAttributeArray"](_with_floats(call))}


def _with_floats(call: Call) -> Call:
    """setAttributeArray takes a list of vectors, of tuples or of numbers."""
    location, data, *others = call.arguments
    if not isinstance(data, Items):
        return call
    rows = [List(each.place.slots) if isinstance(each, _QtValue) else each for each in data.values()]
    sizes = [rows[0].length] if isinstance(rows[0], Items) else others
    return replace(call, arguments=[location, typed_array(List(rows), "f", call.run), *sizes])


def _call(function: Value, call: Call) -> Any:
    arguments = [value.place if isinstance(value, _QtValue) else value for value in call.arguments]
    result = function.call(replace(call, arguments=arguments))
    if not is_glm(result):
        return result
    value = _QtValue(result)
    if call.run.returned_new_matrix is result:
        call.run.returned_new_matrix = value
    return value


class _Class(LibraryClass):
    """`find_static` returns None for a name that it does not know."""

    def __init__(self, name: str, make: Callable[[Call], Any], find_static: Callable[[str], Any]) -> None:
        super().__init__(name, make)
        self._find_static = find_static

    def member(self, name: str, run: Interpreter) -> Location | None:
        value = self if name in _ENUMS else self._find_static(name)
        return None if value is None else Constant(value)


class PythonQt:
    """One table serves for all of Qt's modules."""

    def __init__(self, run: Interpreter, source: str) -> None:
        self._run = run
        self._gl = gl = gl_module(run)
        gl.members["initializeOpenGLFunctions"] = returning(True)
        self.application = application = Application(run, source, gl)
        self._undeclared = UndeclaredObjects(run, source, lambda matrix: variable(_QtValue(matrix)))
        started = lenient_module("application", dict.fromkeys(("exec", "exec_"), Builtin(application.execute)))
        started.members["instance"] = returning(started)
        binder = Builtin(lambda call: _binder(opengl.bind_for_scope(call), run))
        classes = [
            *(_Class(name, partial(_call, kind), partial(self._static, kind)) for name, kind in algebra.TYPES.items()),
            *(LibraryClass(name, Irrelevant(name).call, self._widget_part) for name in (*GL_WIDGETS, *OTHER_WIDGETS)),
            *(_Class(name, lambda call: started, self._of(started)) for name in ("QApplication", "QGuiApplication")),
            _Class("QOpenGLShader", opengl.Shader, opengl.STAGES.get),
            _Class("QOpenGLShaderProgram", lambda call: _Program(), Irrelevant),
            _Class("QOpenGLBuffer", opengl.new_buffer, lambda name: opengl.buffer_of_kind(name) or Irrelevant(name)),
            _Class("QOpenGLVertexArrayObject", lambda call: opengl.VertexArray(), {"Binder": binder}.get),
            _Class(
                "QSurfaceFormat", SurfaceFormat, lambda name: application.format_members.get(name, Irrelevant(name))
            ),
        ]
        members: dict[str, Any] = {each.name: each for each in classes}
        members["QOpenGLContext"] = lenient_module("context", {"currentContext": returning(application.context)})
        members["VoidPtr"] = members["voidptr"] = pure(lambda data, *size: data)
        self.module = Namespace(members, self._other)

    def widget_member(self, name: str) -> Any:
        return opengl_value(name) if name.startswith("gl") else self.application.widget_member(name)

    def unknown_member(self, owner: Unknown, name: str) -> Any:
        return opengl_value(name) if name.startswith(("gl", "GL_")) else self._undeclared.member(owner, name)

    def _other(self, name: str) -> Any:
        if name.startswith("Qt") and name != "Qt":
            return self.module
        if name.startswith(("QGLShader", "QGLBuffer")):
            return self.module.members.get(name.replace("QGL", "QOpenGL"))
        if GL_FUNCTIONS.fullmatch(name):
            return LibraryClass(name, lambda call: self._gl, lambda instance, call: Namespace({}, self.widget_member))
        return Irrelevant(name) if name.startswith(("pyqt", "Signal", "Slot")) else harmless_value(name)

    def _widget_part(self, instance: PythonInstance, call: Call) -> Value:
        if kind := next((name for name in GL_WIDGETS if instance.of_class.inherits(name)), None):
            self.application.add_widget(kind, instance.call_special, call.where)
        return Namespace({}, self.widget_member)

    def _static(self, kind: GlmType, name: str) -> Value | None:
        function = kind.member(name, self._run)
        return Builtin(partial(_call, function.load())) if function else None

    def _of(self, namespace: Namespace) -> Callable[[str], Any]:
        return lambda name: self._run.member(namespace, name, self._run.where).load()


def _binder(array: Any, run: Interpreter) -> Namespace:
    release = run.member(array, "release", run.where).load()
    return Namespace({"__enter__": returning(None), "__exit__": release, "release": release})
