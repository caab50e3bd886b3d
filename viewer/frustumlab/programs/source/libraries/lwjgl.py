"""LWJGL 3: GLFW, GL and native memory. Also LWJGL 2's Display, in which no key or button is ever pressed."""

from collections.abc import Callable
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glfw import Glfw
from frustumlab.programs.source.libraries.jvm.gl_bindings import GL_CLASS
from frustumlab.programs.source.libraries.jvm.lang import clock
from frustumlab.programs.source.libraries.jvm.nio import ELEMENT_TYPES, allocator, buffer_of
from frustumlab.programs.source.libraries.jvm.objects import (
    FIRST_ARGUMENT,
    NOTHING,
    JavaArray,
    LibraryClass,
    PartlyRelevant,
    irrelevant,
)
from frustumlab.programs.source.memory import Scalar
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Value, returning

_HANDLE = 1  # of a window or a monitor, which is a long here
_GL_VERSIONS = (11, 12, 13, 14, 15, 20, 21, 30, 31, 32, 33, 40, 41, 42, 43, 44, 45, 46)
_IRRELEVANT_CLASSES = """
Version system.Configuration system.Callback opengl.GL opengl.GLUtil opengl.GLContext opengl.ContextAttribs
opengl.PixelFormat opengles.GLES glfw.GLFWErrorCallback glfw.GLFWKeyCallback glfw.GLFWCursorPosCallback
glfw.GLFWMouseButtonCallback glfw.GLFWScrollCallback openal.AL openal.ALC
"""


def lwjgl_classes(run: Interpreter) -> dict[str, Value]:
    callback = LibraryClass({"create": FIRST_ARGUMENT})
    classes: dict[str, Value] = {
        **irrelevant(_IRRELEVANT_CLASSES),
        **{f"opengl.GL{version}{core}": GL_CLASS for version in _GL_VERSIONS for core in ("", "C")},
        **{f"opengles.GLES{version}": GL_CLASS for version in (20, 30, 31, 32)},
        "glfw.GLFW": _glfw_class(Glfw(run)),
        "glfw.Callbacks": LibraryClass(irrelevant("glfwFreeCallbacks")),
        "glfw.GLFWFramebufferSizeCallback": callback,
        "glfw.GLFWWindowSizeCallback": callback,
        "stb.STBImage": LibraryClass(find_other=lambda name: Irrelevant(name) if name.startswith("stbi_") else None),
        **_memory_classes(),
        **_Display(run).classes(),
    }
    return {f"org.lwjgl.{name}": value for name, value in classes.items()}


def _glfw_class(glfw: Glfw) -> LibraryClass:
    def create_window(call: Call) -> int:
        glfw.find("glfwCreateWindow").call(call)
        return _HANDLE

    def video_mode(call: Call) -> Value:
        width, height = call.run.options.size
        return PartlyRelevant("the video mode", {"width()": returning(width), "height()": returning(height)})

    functions = {
        "glfwCreateWindow": Builtin(create_window),
        "glfwGetVideoMode": Builtin(video_mode),
        **dict.fromkeys(("glfwGetPrimaryMonitor", "glfwGetCurrentContext"), returning(_HANDLE)),
    }
    return LibraryClass(
        functions, find_other=lambda name: glfw.find(name) if name.startswith(("glfw", "GLFW_")) else None
    )


def _filled(scalar: Scalar) -> Builtin:
    def fill(call: Call) -> Value:
        first = call.value(0)
        if isinstance(first, JavaArray):
            cells = first.block.cells(0, first.length)
            return buffer_of(scalar, cells.values, cells.wheres, call.run)
        return buffer_of(scalar, call.arguments, call.wheres, call.run)

    return Builtin(fill, takes_unknowns=False)


def _allocators(*patterns: str) -> dict[str, Value]:
    """Each pattern has a place for the name of a type, which is left empty for bytes."""
    scalars = ELEMENT_TYPES | {"": ELEMENT_TYPES["Byte"]}
    return {pattern.format(name): allocator(scalar) for pattern in patterns for name, scalar in scalars.items()}


def _memory_classes() -> dict[str, Value]:
    on_stack = _allocators("malloc{}", "calloc{}") | {f"{s.name}s": _filled(s) for s in ELEMENT_TYPES.values()}
    stack = LibraryClass(on_stack | {"pop": NOTHING, "close": NOTHING})
    stack_functions = _allocators("stackMalloc{}", "stackCalloc{}") | {"stackPop": NOTHING}
    return {
        "BufferUtils": LibraryClass(_allocators("create{}Buffer")),
        "system.MemoryUtil": LibraryClass(
            _allocators("memAlloc{}", "memCalloc{}") | irrelevant("memFree"), {"NULL": 0}
        ),
        "system.MemoryStack": LibraryClass(
            stack_functions | dict.fromkeys(("stackPush", "stackGet"), returning(stack))
        ),
    }


class _Display:
    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._size: tuple[object, object] | None = None
        self._is_resizable = False
        self._reported_size = run.window.size

    def classes(self) -> dict[str, Value]:
        window = self._run.window
        functions: dict[str, Callable[[Call], Any]] = {
            "setDisplayMode": self._set_mode,
            "setResizable": self._set_resizable,
            "create": self._create,
            "update": lambda call: window.end_frame(call.where),
            "isCloseRequested": lambda call: False,
            "wasResized": self._was_resized,
            "getWidth": lambda call: window.size[0],
            "getHeight": lambda call: window.size[1],
        }
        display = {name: Builtin(function) for name, function in functions.items()}
        idle = dict.fromkeys(("isKeyDown()", "isButtonDown()", "next()", "isGrabbed()"), returning(False))
        still = dict.fromkeys(("getDX()", "getDY()", "getDWheel()"), returning(0))
        return {
            "opengl.Display": LibraryClass(display | irrelevant("setTitle sync destroy setVSyncEnabled setLocation")),
            "opengl.DisplayMode": LibraryClass(constructor=lambda call: JavaArray(call.arguments)),
            "input.Keyboard": PartlyRelevant("the keyboard", idle),
            "input.Mouse": PartlyRelevant("the mouse", idle | still),
            "util.glu.GLU": GL_CLASS,
            "Sys": LibraryClass({"getTime": clock(1000), "getTimerResolution": returning(1000)}),
        }

    def _set_mode(self, call: Call) -> None:
        mode = call.value(0)
        self._size = (mode, mode) if isinstance(mode, Unknown) else (mode.at(0).load(), mode.at(1).load())

    def _set_resizable(self, call: Call) -> None:
        self._is_resizable = bool(call.value(0))

    def _create(self, call: Call) -> None:
        self._run.window.create(self._size, call.where, is_resizable=self._is_resizable)
        self._reported_size = self._run.window.size

    def _was_resized(self, call: Call) -> bool:
        before, self._reported_size = self._reported_size, self._run.window.size
        return before != self._reported_size
