"""What Qt's OpenGL widgets and windows do around a program's initializeGL, resizeGL and paintGL."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from frustumlab.geometry.image_size import Size
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.origins import Where
from frustumlab.programs.source.fragments import follow_fragment
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.nodes.functions import Function
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace, Value, returning

GL_WIDGETS = ("QOpenGLWidget", "QGLWidget", "QOpenGLWindow")
OTHER_WIDGETS = ("QWidget", "QMainWindow", "QDialog", "QFrame", "QObject")
GL_FUNCTIONS = re.compile(r"Q(Open)?GL(Extra)?Functions\w*")
_SIGNS = re.compile(r"\b(Q(Open)?GL[A-Z]\w+|QMatrix4x4|QVector3D|QQuaternion|(paint|resize|initialize)GL)\b")
_NOT_FOLLOWED = re.compile(r"Q(Matrix|Vector|Painter|Transform|(Open)?GL(?!Texture|Debug|Version|Format))\w*")
_HARMLESS_METHOD = re.compile(
    r"set(Window\w+|Focus\w*|MouseTracking|Cursor|Attribute|Layout|CentralWidget|(Min|Max)imum\w+|SizePolicy|Title"
    r"|ObjectName|StyleSheet|Auto\w+|Visible|Enabled|Parent|ToolTip|MenuBar|StatusBar|SurfaceType|ContentsMargins)"
    r"|show(Maximized|Normal|FullScreen)?|add(Action|ToolBar|DockWidget)|update(GL)?|repaint|requestUpdate|close"
    r"|menuBar|statusBar|qgl(Clear)?Color|(mouse|key|wheel|timer|close)\w*Event|move|makeCurrent|doneCurrent|tr"
    r"|startTimer|killTimer|layout|swapBuffers|initialize(Open)?GLFunctions|connect|frameSwapped|grabKeyboard|screen"
)
# What else a fragment's widget has is called by a signal, a timer or the user.
_ENTRIES = re.compile(r"(?i)(paint|resize)GL|_*(init|set_?up|create|load|make|build)\w*")
_CORE_PROFILE = 1


def is_qt(source: str) -> bool:
    return _SIGNS.search(source) is not None


def harmless_value(name: str) -> Value | None:
    """The value of one of Qt's names that do not decide the picture; None for any other."""
    return Irrelevant(name) if re.match(r"Q[A-Z][a-z]|QGL|Qt\b", name) and not _NOT_FOLLOWED.match(name) else None


class SurfaceFormat(Namespace):
    def __init__(self, call: Call | None = None) -> None:
        self.settings: dict[str, Any] = {}
        setters = {name: self._setter(name) for name in ("setProfile", "setVersion", "setDepthBufferSize")}
        super().__init__(setters, Irrelevant)

    @property
    def is_core(self) -> bool:
        """Versions before 3.2 have no profiles."""
        return self.settings.get("setProfile") == (_CORE_PROFILE,) and self.settings.get("setVersion", ()) >= (3, 2)

    def _setter(self, name: str) -> Builtin:
        return Builtin(lambda call: self.settings.update({name: tuple(call.arguments)}))


class Application:
    """The first OpenGL widget that is made fills the window. `gl` has GL's functions as its members."""

    def __init__(self, run: Interpreter, source: str, gl: Value) -> None:
        self._run = run
        self._kind = next((name for name in GL_WIDGETS if name in source), GL_WIDGETS[0])
        self._call_widget: Callable[[str, Call], object] | None = None
        self._is_resizable = True
        self._size: tuple[Any, Any] | None = None
        self._format = SurfaceFormat()
        self.has_started = False
        self.has_binder = False  # whether one has bound a vertex array since the last frame began
        functions = dict.fromkeys(("functions", "extraFunctions", "versionFunctions"), returning(gl))
        self.context = Namespace(functions, Irrelevant)
        self.format_members = {
            "setDefaultFormat": Builtin(self._set_format),
            "defaultFormat": Builtin(lambda call: self._format),
            "NoProfile": 0,
            "CoreProfile": _CORE_PROFILE,
            "CompatibilityProfile": 2,
        }
        sides = {
            "width": Builtin(lambda call: run.window.size[0]),
            "height": Builtin(lambda call: run.window.size[1]),
        }
        self._members = {
            **sides,
            **dict.fromkeys(("size", "rect", "geometry"), returning(Namespace(sides))),
            **dict.fromkeys(("devicePixelRatio", "devicePixelRatioF"), returning(1.0)),
            **dict.fromkeys(("resize", "setGeometry"), Builtin(self._set_size)),
            "setFixedSize": Builtin(self._fix_size),
            "setFormat": Builtin(self._set_format),
            "format": Builtin(lambda call: self._format),
            "defaultFramebufferObject": returning(0),
            "context": returning(self.context),
        }

    def widget_member(self, name: str) -> Value | None:
        return self._members.get(name) or (Irrelevant(name) if _HARMLESS_METHOD.fullmatch(name) else None)

    def add_widget(self, kind: str, call_widget: Callable[[str, Call], object], where: Where) -> None:
        """`call_widget` calls the widget's method of a name, if it has one."""
        if self._call_widget:
            self._run.leave_unchecked("A second OpenGL widget was not followed.", where)
        else:
            self._kind, self._call_widget = kind, call_widget

    def execute(self, call: Call) -> None:
        call_widget, window = self._call_widget, self._run.window
        self.has_started = True
        if call_widget is None:
            return

        def resize(size: Size) -> None:
            self._cover_window(call.where)
            call_widget("resizeGL", call.with_arguments(*size))

        def paint() -> None:
            self._start_frame(call.where)
            call_widget("paintGL", call.with_arguments())

        if self._size is None:
            text = "The widget is taken to be {}x{}, as the program leaves its size to Qt.".format(*window.size)
            self._run.assume(text, call.where, "aspect")
        self._create_window(call.where)
        call_widget("initializeGL", call.with_arguments())
        window.resize_handlers["qt"] = resize
        window.report_size()
        window.loop(paint, call.where)

    def follow_fragment(self, functions: Sequence[Function], constructor_names: Sequence[str] = ()) -> None:
        """As any fragment, unless it has a widget's methods."""
        by_name = {function.definition.name: function for function in functions}
        method = by_name.get("paintGL") or by_name.get("resizeGL")
        if method is None:
            follow_fragment(functions, self._run)
            return
        where = Where(method.definition.where.file, method.definition.where.line)
        if "paintGL" in by_name:
            functions = [
                each for name, each in by_name.items() if _ENTRIES.fullmatch(name) or name in constructor_names
            ]
        self._is_resizable = self._is_resizable and "resizeGL" in by_name
        if not self._run.window.is_created:
            self._create_window(where)
        in_order = sorted(functions, key=lambda each: each.definition.name not in (*constructor_names, "__init__"))
        follow_fragment(in_order, self._run, start_frame=lambda: self._start_frame(where))

    def _create_window(self, where: Where) -> None:
        # A QOpenGLWidget draws into a framebuffer of its own, which always has depth.
        has_depth = self._kind == "QOpenGLWidget" or self._format.settings.get("setDepthBufferSize") != (0,)
        self._run.window.create(
            self._size,
            where,
            depth_bits=24 if has_depth else 0,
            profile="core" if self._format.is_core else "compatibility",
            is_resizable=self._is_resizable,
        )

    def _cover_window(self, where: Where) -> None:
        self._run.machine.call("glViewport", [0, 0, *self._run.window.size], where)

    def _start_frame(self, where: Where) -> None:
        if self.has_binder:  # its scope has ended by now
            self._run.machine.call("glBindVertexArray", [0], where)
            self.has_binder = False
        if self._kind != "QGLWidget":
            self._cover_window(where)
        if self._kind == "QOpenGLWidget":
            self._run.machine.call("glClear", [GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT], where)

    def _set_format(self, call: Call) -> None:
        if isinstance(call.value(0), SurfaceFormat):
            self._format = call.value(0)

    def _fix_size(self, call: Call) -> None:
        self._set_size(call)
        self._is_resizable = False
        self._run.window.keep_shape()

    def _set_size(self, call: Call) -> None:
        """By numbers, a QSize or a QRect."""
        cells = call.value(0).cells(4) if isinstance(call.value(0), Value) else None
        *_, width, height = cells.values if cells else [call.value(0), *call.arguments]
        self._size = width, height
        if self._run.window.is_created and isinstance(width, int) and isinstance(height, int):
            self._run.window.resize((width, height))
