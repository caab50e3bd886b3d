"""WebGLRenderer, and the composer that renders through it."""

from typing import Any

from frustumlab.programs.machine.constants import GL
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.browser.browser import Browser
from frustumlab.programs.source.libraries.browser.elements import Canvas
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject, is_true, option
from frustumlab.programs.source.libraries.javascript.primitives import is_nullish, known, number_or_unknown
from frustumlab.programs.source.libraries.three.cameras import Camera
from frustumlab.programs.source.libraries.three.draws import draw_scene
from frustumlab.programs.source.libraries.three.scene_graph import Object3D
from frustumlab.programs.source.libraries.three.vectors import Color, Vector4
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Call

_IRRELEVANT = "shadowMap info capabilities debug xr dispose compile setClearAlpha toneMapping toneMappingExposure init"


class Renderer(LibraryObject):
    """The pixel ratio is left out, since it changes only how fine the picture is."""

    irrelevant_members = frozenset(_IRRELEVANT.split())

    def __init__(self, browser: Browser, call: Call) -> None:
        options = call.value(0)
        canvas = option(options, "canvas")
        if isinstance(canvas, Unknown):
            canvas = browser.document.any_canvas(call.where)
        self.canvas = canvas if isinstance(canvas, Canvas) else Canvas(browser.screen)
        if is_nullish(canvas) and is_nullish(option(options, "context")):
            call.run.note_slip("own-canvas", call.where)
        super().__init__({"domElement": self.canvas, "sortObjects": True})
        self.fields |= JsObject(dict.fromkeys(("autoClear", "autoClearColor", "autoClearDepth"), True)).fields
        self._browser = browser
        self._context = self.canvas.open_context(2, options, call.where)
        self._clear_color = Color.of([0, 0, 0])
        self._loop_id: int | None = None
        for name in ("logarithmicDepthBuffer", "reversedDepthBuffer", "reverseDepthBuffer"):
            if isinstance(options, JsObject) and options.get(name):
                call.run.assume(f"{name} is left out: depth is taken to be stored as usual.", call.where, "state")

    def js_setSize(self, call: Call) -> None:
        for axis, side in enumerate(("width", "height")):
            self.canvas.set_side(axis, call.value(axis), call.where_of(axis))
            if call.value(2) is not False:
                self.canvas.style.put(side, f"{self.canvas.size[axis]}px")
        call.run.machine.call("glViewport", [0, 0, *self.canvas.size], call.where)

    def js_getSize(self, call: Call) -> Any:
        return call.value(0).assign(self.canvas.size, call)

    def js_setPixelRatio(self, call: Call) -> None:
        call.run.machine.call("glViewport", [0, 0, *self.canvas.size], call.where)

    def js_getPixelRatio(self, call: Call) -> int:
        return 1

    def js_getContext(self, call: Call) -> Any:
        return self._context

    def js_setViewport(self, call: Call) -> None:
        call.run.machine.call("glViewport", _box(call), call.where, call.wheres)

    def js_setScissor(self, call: Call) -> None:
        call.run.machine.call("glScissor", _box(call), call.where, call.wheres)

    def js_setScissorTest(self, call: Call) -> None:
        name = "glEnable" if is_true(call.value(0), call.run) else "glDisable"
        call.run.machine.call(name, [GL.SCISSOR_TEST], call.where)

    def js_setClearColor(self, call: Call) -> None:
        self._clear_color = Color(call.with_arguments(call.value(0)))

    def js_clear(self, call: Call) -> None:
        self._clear(call.value(0) is not False, call.value(1) is not False, self._clear_color, call)

    def js_clearDepth(self, call: Call) -> None:
        self._clear(False, True, self._clear_color, call)

    def js_setRenderTarget(self, call: Call) -> None:
        target = call.value(0)
        name = None if is_nullish(target) else Unknown("a render target", call.where)
        size = (
            self.canvas.size
            if is_nullish(target)
            else [call.run.member(target, side, call.where).load() for side in ("width", "height")]
        )
        call.run.machine.call("glBindFramebuffer", [GL.FRAMEBUFFER, name], call.where)
        call.run.machine.call("glViewport", [0, 0, *size], call.where)

    def js_setAnimationLoop(self, call: Call) -> None:
        self._browser.loop.timers.pop(self._loop_id or 0, None)
        if not is_nullish(call.value(0)):
            self._loop_id = self._browser.request_frame(call, repeats=True)

    def js_render(self, call: Call) -> None:
        scene, camera, run = call.value(0), call.value(1), call.run
        if not isinstance(known(scene), Object3D) or not isinstance(known(camera), Camera):
            raise NotUnderstoodError("a call without a scene and then a camera")
        if run.truth(self.get("clippingPlanes")) is not False:
            run.leave_unchecked("The renderer's clippingPlanes are not followed.", call.where, "geometry")
        background = scene.get("background")
        if isinstance(background, Color) or self._is_on("autoClear", run):
            color = background if isinstance(background, Color) else self._clear_color
            self._clear(self._is_on("autoClearColor", run), self._is_on("autoClearDepth", run), color, call)
        self.canvas.note_stretching(call.where)
        draw_scene(scene, camera, self._is_on("sortObjects", run), call)

    def _is_on(self, name: str, run: Interpreter) -> bool:
        return is_true(self.get(name), run)

    def _clear(self, clears_color: bool, clears_depth: bool, color: Color, call: Call) -> None:
        call.run.machine.call("glClearColor", [*(color.fractions() or (0, 0, 0)), 1], call.where)
        mask = (GL.COLOR_BUFFER_BIT if clears_color else 0) | (GL.DEPTH_BUFFER_BIT if clears_depth else 0)
        call.run.machine.call("glClear", [mask], call.where)


def _box(call: Call) -> list[Any]:
    values = call.value(0).values if isinstance(call.value(0), Vector4) else call.arguments[:4]
    return [number_or_unknown(value) for value in values]


class RenderPass(LibraryObject):
    def __init__(self, call: Call) -> None:
        super().__init__({"scene": call.value(0), "camera": call.value(1)})


class Composer(LibraryObject):
    irrelevant_members = frozenset({"setSize", "setPixelRatio", "dispose"})

    def __init__(self, call: Call) -> None:
        super().__init__({"renderer": call.value(0)})
        self._passes: list[RenderPass] = []

    def js_addPass(self, call: Call) -> None:
        if isinstance(call.value(0), RenderPass):
            self._passes.append(call.value(0))
        else:
            call.run.leave_unchecked("What this pass does to the picture is not followed.", call.where, "state")

    def js_render(self, call: Call) -> None:
        for each in self._passes:
            known(self.get("renderer")).js_render(call.with_arguments(each.get("scene"), each.get("camera")))
