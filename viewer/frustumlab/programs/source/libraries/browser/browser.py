"""`window`, and the other global names that a browser adds to the language."""

from collections.abc import Callable
from functools import partial
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.browser.document import Document
from frustumlab.programs.source.libraries.browser.elements import Canvas, Element, EventTarget
from frustumlab.programs.source.libraries.browser.requests import Request, fetch
from frustumlab.programs.source.libraries.browser.screen import Screen
from frustumlab.programs.source.libraries.javascript.arrays import JsArray
from frustumlab.programs.source.libraries.javascript.event_loop import EventLoop, Timer
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject, NativeFunction
from frustumlab.programs.source.libraries.javascript.primitives import number_or_unknown
from frustumlab.programs.source.libraries.webgl import context_class
from frustumlab.programs.source.values import Accessor, Call, Constant, Irrelevant, Location

_IRRELEVANT = "alert history Audio AudioContext focus scrollTo FileReader Blob ImageData"
_UNKNOWN = "location localStorage sessionStorage screen matchMedia getComputedStyle"
_INNER_SIDES = {"innerWidth": 0, "innerHeight": 1}


class BrowserWindow(EventTarget):
    """`window`, whose members are the program's global variables."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.fields = screen.run.globals.variables

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if name in ("gl", "canvas", "scene", "renderer"):  # these stand in only for a fragment's bare names
            return None
        value = run.language.library_value(name)
        if value is None:
            return super().library_member(name, run)
        return Accessor(lambda: self.get(name, value), lambda new_value, where: self.put(name, new_value, where))

    def absent(self, name: str, run: Interpreter) -> Any:
        return None


class Browser:
    def __init__(self, loop: EventLoop) -> None:
        self.loop = loop
        self.run = loop.run
        self.screen = Screen(loop)
        self.document = Document(self.screen)
        self.window = BrowserWindow(self.screen)
        self.screen.resize_listeners.append(lambda: self.window.fire("resize"))
        functions: dict[str, Callable[[Call], Any]] = {
            **dict.fromkeys(("requestAnimationFrame", "requestAnimFrame"), self.request_frame),
            **dict.fromkeys(("cancelAnimationFrame", "clearTimeout", "clearInterval"), self._cancel),
            **dict.fromkeys(("Event", "CustomEvent"), lambda call: LibraryObject({"type": call.value(0)})),
            "setTimeout": partial(self._start_timer, repeats=False),
            "setInterval": partial(self._start_timer, repeats=True),
            "queueMicrotask": lambda call: loop.call_soon(call.value(0), call.where),
            "addEventListener": self.window.js_addEventListener,
            "fetch": partial(fetch, loop),
            "XMLHttpRequest": lambda call: Request(self.screen),
            "createImageBitmap": lambda call: loop.resolved(Irrelevant("an image")),
            "URL": lambda call: call.value(0),
            "Image": lambda call: Element(self.screen, "img"),
            "ResizeObserver": self._resize_observer,
        }
        self._names = {
            **{name: Irrelevant(name) for name in _IRRELEVANT.split()},
            **{name: Unknown(name, name=name) for name in _UNKNOWN.split()},
            **{name: NativeFunction(function) for name, function in functions.items()},
            **dict.fromkeys(("window", "self", "globalThis"), self.window),
            **dict.fromkeys(("WebGLRenderingContext", "WebGL2RenderingContext"), context_class()),
            "HTMLCanvasElement": NativeFunction(lambda call: Canvas(self.screen), makes=Canvas),
            "document": self.document,
            "devicePixelRatio": 1,
        }

    def global_value(self, name: str) -> Any:
        if name in _INNER_SIDES:
            return self.screen.size[_INNER_SIDES[name]]
        return self._names.get(name)

    def finish_loading(self) -> None:
        self.loop.run_jobs()
        self.document.put("readyState", "complete")
        self.document.fire_soon("DOMContentLoaded")
        self.window.fire_soon("DOMContentLoaded")
        self.window.fire_soon("load")

    def request_frame(self, call: Call, repeats: bool = False) -> int:
        action = partial(self.run.call_back, call.value(0), call.where, self.run.options.seconds * 1000)
        return self.loop.add_timer(Timer(action, call.where, repeats=repeats))

    def _start_timer(self, call: Call, repeats: bool) -> int:
        delay = number_or_unknown(call.value(1, default=0))
        if isinstance(delay, Unknown) or not delay >= 0:
            delay = 0
        action = partial(self.run.call_back, call.value(0), call.where, *call.arguments[2:])
        return self.loop.add_timer(Timer(action, call.where, delay, repeats))

    def _cancel(self, call: Call) -> None:
        if isinstance(call.value(0), int):
            self.loop.timers.pop(call.value(0), None)

    def _resize_observer(self, call: Call) -> JsObject:
        def report(element: Element) -> None:
            width, height = element.shown_size()
            box = JsArray([JsObject({"inlineSize": width, "blockSize": height})])
            entry = LibraryObject({"target": element, "contentRect": element.js_getBoundingClientRect(call)})
            entry.fields |= dict.fromkeys(("contentBoxSize", "devicePixelContentBoxSize"), Constant(box))
            self.run.call_back(call.value(0), call.where, JsArray([entry]))

        def observe(inner: Call) -> None:
            if isinstance(element := inner.value(0), Element):
                self.screen.resize_listeners.append(partial(report, element))
                self.loop.jobs.append(partial(report, element))

        return LibraryObject({"observe": NativeFunction(observe), "disconnect": Irrelevant("disconnect")})
