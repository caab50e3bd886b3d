"""Qt's names in C++."""

import math
from collections.abc import Callable
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.arithmetic import float_function
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries import cpp_standard
from frustumlab.programs.source.libraries.gl import gl_value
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
from frustumlab.programs.source.memory import FLOAT64, INT64, UINT16, UINT32, UINT64, Place, Type
from frustumlab.programs.source.pointers import Aggregate
from frustumlab.programs.source.structs import StructType
from frustumlab.programs.source.values import (
    Builtin,
    Call,
    Constant,
    Irrelevant,
    Location,
    Namespace,
    pure,
    returning,
)

MACROS = (
    *("slots", "Q_SLOTS", "emit", "Q_EMIT", "signals public", "Q_SIGNALS public", "Q_NULLPTR nullptr"),
    *("Q_UNUSED(x)", "Q_ASSERT(x)", "SIGNAL(x) 0", "SLOT(x) 0", "QStringLiteral(x) x", "QLatin1String(x) x"),
    *("QT_BEGIN_NAMESPACE", "QT_END_NAMESPACE", "QT_FORWARD_DECLARE_CLASS(x)", "foreach(x,y) for(x:y)"),
)
_APPLICATIONS = ("QApplication", "QGuiApplication", "QCoreApplication")
_AS_IN_STD = {"QVector": "vector", "QList": "vector", "QString": "string", "QByteArray": "string"}
_AS_IN_STD |= {"QScopedPointer": "unique_ptr", "qMin": "min", "qMax": "max"}


class _ObjectType(Type):
    """A variable of it holds one of the library's objects."""

    def __init__(self, name: str, make: Callable[[Call], Any], find_static: Callable[[str], Any]) -> None:
        super().__init__(name)
        self._make = make
        self._find_static = find_static

    def set_up(self, place: Place, call: Call) -> None:
        place.store(self._make(call), call.where)

    def member(self, name: str, run: Interpreter) -> Location | None:
        value = self._find_static(name)
        return None if value is None else Constant(value)


class _BaseClass(StructType):
    """A library's class without fields."""

    def __init__(self, name: str, find_member: Callable[[str], Any]) -> None:
        super().__init__(name)
        self._find_member = find_member

    def member(self, name: str, run: Interpreter) -> Location | None:
        value = self._find_member(name)
        return None if value is None else Constant(value)

    def set_up(self, place: Place, call: Call) -> None:
        return None


class _GlWidget(_BaseClass):
    def __init__(self, name: str, application: Application) -> None:
        super().__init__(name, application.widget_member)
        self._application = application

    def member(self, name: str, run: Interpreter) -> Location | None:
        is_virtual = name in ("initializeGL", "resizeGL", "paintGL")
        return Constant(returning(None)) if is_virtual else super().member(name, run)

    def set_up(self, place: Place, call: Call) -> None:
        widget = self._whole_object(place)

        def call_widget(name: str, call: Call) -> None:
            call.run.call(call.run.member(widget, name, call.where).load(), call)

        self._application.add_widget(self.name, call_widget, call.where)

    def _whole_object(self, part: Place) -> Place:
        """The object of the program's class whose base this is. It may be a field of another object."""
        kind = part.block.type
        whole = Place(part.block, part.offset - part.offset % kind.slot_count, kind)
        while isinstance(whole.type, Aggregate) and not whole.type.is_a(self):
            whole = [each for each in whole.type.parts_of(whole) if each.offset <= part.offset][-1]
        return whole


class Qt:
    def __init__(self, run: Interpreter, source: str) -> None:
        self._gl = gl = Namespace({"initializeOpenGLFunctions": returning(True)}, gl_value)
        self.application = application = Application(run, source, gl)
        self._undeclared = UndeclaredObjects(run, source, lambda matrix: matrix)
        started = Namespace({"exec": Builtin(application.execute)}, Irrelevant)
        elapsed = Builtin(lambda call: round(1000 * run.window.read_clock()))
        clock = Namespace({"elapsed": elapsed, "restart": elapsed}, Irrelevant)
        binder = _ObjectType("Binder", self._bind_for_scope, Irrelevant)
        standard = cpp_standard.names()
        types = [
            *(_GlWidget(name, application) for name in GL_WIDGETS),
            *(_BaseClass(name, application.widget_member) for name in OTHER_WIDGETS),
            *(
                _ObjectType(name, lambda call: started, lambda name: started.members.get(name, Irrelevant(name)))
                for name in _APPLICATIONS
            ),
            *(_ObjectType(name, lambda call: clock, Irrelevant) for name in ("QElapsedTimer", "QTime")),
            _ObjectType("QOpenGLShader", opengl.Shader, opengl.STAGES.get),
            _ObjectType("QOpenGLShaderProgram", lambda call: opengl.Program(), Irrelevant),
            _ObjectType(
                "QOpenGLBuffer", opengl.new_buffer, lambda name: opengl.buffer_of_kind(name) or Irrelevant(name)
            ),
            _ObjectType("QOpenGLVertexArrayObject", lambda call: opengl.VertexArray(), {"Binder": binder}.get),
            _ObjectType(
                "QSurfaceFormat", SurfaceFormat, lambda name: application.format_members.get(name, Irrelevant(name))
            ),
        ]
        self._names: dict[str, Any] = {
            **algebra.TYPES,
            **{kind.name: kind for kind in types},
            **{name: standard[same] for name, same in _AS_IN_STD.items()},
            **{f"q{name.title()}": float_function(name) for name in ("sin", "cos", "tan", "atan", "sqrt", "pow")},
            "qreal": FLOAT64,
            "quintptr": UINT64,
            "qint64": INT64,
            "quint16": UINT16,
            "quint32": UINT32,
            "QOpenGLContext::currentContext": returning(application.context),
            "qDegreesToRadians": pure(math.radians),
            "qRadiansToDegrees": pure(math.degrees),
            "qAbs": pure(abs),
            "qBound": pure(lambda low, value, high: max(low, min(value, high))),
            **dict.fromkeys(("qInfo", "qFatal", "qPrintable"), Irrelevant("a message")),
        }

    def _bind_for_scope(self, call: Call) -> Any:
        self.application.has_binder = True
        return opengl.bind_for_scope(call)

    def find(self, name: str) -> Any:
        if name.startswith(("QGLShader", "QGLBuffer")):
            name = name.replace("QGL", "QOpenGL")
        if name in self._names:
            return self._names[name]
        if name.partition("::")[0] in self._names:
            return None
        if GL_FUNCTIONS.fullmatch(name):
            return self._names.setdefault(
                name, _BaseClass(name, lambda member: self._gl.members.get(member) or gl_value(member))
            )
        return harmless_value(name) or self.application.widget_member(name)

    def unknown_member(self, owner: Unknown, name: str) -> Any:
        if owner.name == "this":
            return self.application.widget_member(name)
        return gl_value(name) if name.startswith("gl") else self._undeclared.member(owner, name)
