"""GLSurfaceView, which calls its Renderer, and the Activity and Context around it."""

import re
import zlib
from functools import partial
from typing import Any

from frustumlab.geometry.image_size import Size
from frustumlab.programs.machine.recording import Profile
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.android.matrix import GLU_CLASS, MATRIX_CLASS
from frustumlab.programs.source.libraries.jvm.files import Reader, open_file, read_text
from frustumlab.programs.source.libraries.jvm.gl_bindings import GL_CLASS
from frustumlab.programs.source.libraries.jvm.lang import clock, math_class
from frustumlab.programs.source.libraries.jvm.objects import LibraryClass, PartlyRelevant, call_method, irrelevant
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace, Value, returning

DEFAULT_DEPTH_BITS = 16
_RAW_RESOURCE = re.compile(rb"\bR\.raw\.(\w+)")
_RAW_SUFFIXES = (".glsl", ".vert", ".frag", ".vsh", ".fsh", ".txt", "")
_ACTIVITY_METHODS = """
onCreate onStart onResume onPause onStop onDestroy setContentView addContentView requestWindowFeature getWindow setTitle
setRequestedOrientation getSupportActionBar getActionBar getWindowManager getIntent runOnUiThread finish getString
"""
_VIEW_METHODS = """
setRenderMode requestRender onPause onResume setPreserveEGLContextOnPause setZOrderOnTop getHolder setDebugFlags
setFocusable setFocusableInTouchMode requestFocus setOnTouchListener setOnClickListener setKeepScreenOn
setSystemUiVisibility setLayoutParams onTouchEvent setEGLContextFactory
"""
_IRRELEVANT_CLASSES = """
util.Log util.DisplayMetrics widget.Toast graphics.Bitmap graphics.BitmapFactory graphics.Canvas graphics.Paint
graphics.Color opengl.GLUtils os.Build os.Handler os.Looper view.View view.Window view.WindowManager view.MotionEvent
view.GestureDetector view.ScaleGestureDetector content.Context content.pm.ActivityInfo media.MediaPlayer media.SoundPool
view.KeyEvent hardware.Sensor hardware.SensorManager
"""


def _methods(names: str) -> dict[str, Value]:
    return {f"{name}()": value for name, value in irrelevant(names).items()}


def _resource_number(name: str) -> int:
    return zlib.crc32(name.encode()) >> 1


def _open_raw_resource(call: Call) -> Reader:
    names = [name.decode() for file in call.run.files_read.values() for name in _RAW_RESOURCE.findall(file.data)]
    name = next((name for name in names if _resource_number(name) == call.value(0)), "")
    for path in (folder + name + suffix for folder in ("raw/", "") for suffix in _RAW_SUFFIXES):
        if isinstance(text := read_text(path, call), str):
            return Reader(text)
    return Reader(Unknown(f"the resource {name}", call.where))


R_CLASS = PartlyRelevant("a resource", {"raw": LibraryClass(find_other=_resource_number)})
_ASSETS = returning(PartlyRelevant("the assets", {"open()": Builtin(open_file)}))
_RESOURCES = PartlyRelevant("a resource", {"openRawResource()": Builtin(_open_raw_resource), "getAssets()": _ASSETS})
_DEVICE = PartlyRelevant("the device", {"reqGlEsVersion": 0x30002})
_SERVICE = PartlyRelevant("a service", {"getDeviceConfigurationInfo()": returning(_DEVICE)})
_CONTEXT_METHODS: dict[str, Value] = {
    "getAssets()": _ASSETS,
    "getResources()": returning(_RESOURCES),
    "getSystemService()": returning(_SERVICE),
}
CONTEXT = PartlyRelevant("the context", _CONTEXT_METHODS)
_CONTEXT_METHODS |= {
    f"get{kind}()": returning(CONTEXT) for kind in ("ApplicationContext", "BaseContext", "Application")
}


class Surface:
    """What the program tells its GLSurfaceView. A program has one."""

    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self.renderer: Any = None
        self.where = run.files.main.where(0, 0)
        self._depth_bits = DEFAULT_DEPTH_BITS
        self._has_version = False
        self._queued: list[Any] = []

    def classes(self) -> dict[str, Value]:
        nested = {"Renderer": LibraryClass(), "RENDERMODE_WHEN_DIRTY": 0, "RENDERMODE_CONTINUOUSLY": 1}
        view = self._view()
        view_class = LibraryClass(constants=nested, constructor=lambda call: view)
        activity = _CONTEXT_METHODS | _methods(_ACTIVITY_METHODS) | {"findViewById()": returning(view)}
        activity_class = LibraryClass(constructor=lambda call: Namespace(activity | irrelevant("ACTIVITY_SERVICE")))
        times = {name: clock(1000) for name in ("uptimeMillis", "elapsedRealtime", "currentThreadTimeMillis")}
        return {
            **{f"android.{name}": value for name, value in irrelevant(_IRRELEVANT_CLASSES).items()},
            **{f"android.opengl.GLES{version}": GL_CLASS for version in (10, 11, 20, 30, 31, 32)},
            **{f"javax.microedition.khronos.opengles.GL{version}": GL_CLASS for version in (10, 11)},
            "android.opengl.Matrix": MATRIX_CLASS,
            "android.opengl.GLU": GLU_CLASS,
            "android.opengl.GLSurfaceView": view_class,
            "android.app.Activity": activity_class,
            "androidx.appcompat.app.AppCompatActivity": activity_class,
            "android.support.v7.app.AppCompatActivity": activity_class,
            "android.os.SystemClock": LibraryClass(
                times | {"elapsedRealtimeNanos": clock(10**9)} | irrelevant("sleep")
            ),
            "android.util.FloatMath": math_class(),
        }

    def _view(self) -> Value:
        members = _methods(_VIEW_METHODS) | {
            "setRenderer()": Builtin(self._set_renderer),
            "setEGLContextClientVersion()": Builtin(self._set_version),
            "setEGLConfigChooser()": Builtin(self._choose_config),
            "queueEvent()": Builtin(lambda call: self._queued.append(call.value(0))),
            "getWidth()": Builtin(lambda call: call.run.window.size[0]),
            "getHeight()": Builtin(lambda call: call.run.window.size[1]),
            "getContext()": returning(CONTEXT),
            "getResources()": returning(_RESOURCES),
        }
        return Namespace(members | irrelevant("RENDERMODE_WHEN_DIRTY RENDERMODE_CONTINUOUSLY"))

    def _set_renderer(self, call: Call) -> None:
        self.renderer, self.where = call.value(0), call.where
        if not self._has_version and self.profile() == "es":
            text = "Without setEGLContextClientVersion(2) before this, the context is ES 1, which has no shaders."
            call.run.leave_unchecked(text, call.where, "flow")

    def _set_version(self, call: Call) -> None:
        self._has_version = call.value(0) != 1

    def _choose_config(self, call: Call) -> None:
        choice = call.value(4 if len(call.arguments) == 6 else 0)
        if isinstance(choice, bool):
            self._depth_bits = DEFAULT_DEPTH_BITS if choice else 0
        elif isinstance(choice, int):
            self._depth_bits = choice
        else:
            call.run.assume("The depth buffer is taken to have 16 bits.", call.where, "state")

    def profile(self) -> Profile:
        """ES 1 has the fixed functions, and later versions do not."""
        return "es" if self._mentions(b"GLES2") or self._mentions(b"GLES3") else "compatibility"

    def _mentions(self, word: bytes) -> bool:
        return any(word in file.data for file in self._run.files_read.values())

    def show(self, renderer: Any, where: Where) -> None:
        """Calls the renderer as the view's thread does, until the last frame that is followed."""
        run = self._run
        notify = partial(call_method, renderer)

        def resize(size: Size) -> None:
            notify("onSurfaceChanged", where, run, GL_CLASS, *size)

        def draw_frame() -> None:
            notify("onDrawFrame", where, run, GL_CLASS)
            if not run.machine.has_drawn and not self._mentions(b"glDraw"):
                run.is_fragment = True
                run.machine.draw_mesh(Unknown("what the rest of the program draws", where), where)

        run.window.create(None, where, depth_bits=self._depth_bits, profile=self.profile())
        notify("onSurfaceCreated", where, run, GL_CLASS, Irrelevant("the configuration"))
        run.window.resize_handlers["surface"] = resize
        run.window.report_size()
        for event in self._queued:
            call_method(event, "run", where, run)
        run.window.loop(draw_frame, where)
