"""The names that three.js and its add-ons export."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.browser.browser import Browser
from frustumlab.programs.source.libraries.javascript.arrays import ELEMENT_TYPES, JsArray
from frustumlab.programs.source.libraries.javascript.event_loop import Timer
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject, NativeFunction, computing
from frustumlab.programs.source.libraries.javascript.primitives import is_nullish, to_integer
from frustumlab.programs.source.libraries.javascript.standard import of_numbers
from frustumlab.programs.source.libraries.three import cameras, geometries, scene_graph, vectors
from frustumlab.programs.source.libraries.three.geometries import Attribute, Geometry
from frustumlab.programs.source.libraries.three.materials import DEPTH_FUNCS, SIDES, Material
from frustumlab.programs.source.libraries.three.matrices import Box, Matrix
from frustumlab.programs.source.libraries.three.renderer import Composer, Renderer, RenderPass
from frustumlab.programs.source.libraries.three.scene_graph import Drawable, Object3D, unknown_model
from frustumlab.programs.source.libraries.three.shapes import SHAPES, Shape
from frustumlab.programs.source.libraries.three.vectors import number
from frustumlab.programs.source.values import Call, Irrelevant

_IRRELEVANT = re.compile(
    r".*(Texture|Wrapping|Filter|ColorSpace|Encoding|ToneMapping|ShadowMap|Blending|Mapping|Format|Type|Usage|Shading)"
    r"|.*(LightHelper|Audio.*|Environment)|Fog.*|PMREMGenerator|ColorManagement|Cache|MOUSE|TOUCH|OutputPass|DRACOLoader"
)
_IMAGE_LOADERS = re.compile(r"(.*Texture|Image.*|RGBE|HDR|EXR|KTX2|Font|MTL|Audio)Loader")
_PLAIN_CLASSES: dict[str, Any] = {
    **{each.__name__: each for each in (vectors.Vector2, vectors.Vector3, vectors.Vector4, vectors.Quaternion)},
    **dict.fromkeys(("OrbitControls", "MapControls", "TrackballControls"), cameras.OrbitControls),
    "Euler": vectors.Euler,
    "Color": vectors.Color,
    "Matrix4": Matrix,
    "Box3": Box,
    "EffectComposer": Composer,
    "RenderPass": RenderPass,
}
_OBJECT_CLASSES: dict[str, Any] = {
    **{each.__name__: each for each in (Object3D, scene_graph.Group, scene_graph.Mesh, scene_graph.Points)},
    **dict.fromkeys(("Line", "LineSegments", "LineLoop"), scene_graph.Line),
    **{each.__name__: each for each in (cameras.Camera, cameras.PerspectiveCamera, cameras.OrthographicCamera)},
    "Scene": scene_graph.Scene,
    "InstancedMesh": scene_graph.InstancedMesh,
}


class Three(LibraryObject):
    def __init__(self, browser: Browser) -> None:
        constants = {name: value for names in (SIDES, DEPTH_FUNCS) for value, name in enumerate(names)}
        utilities = _math_utilities(browser.run)
        super().__init__({**constants, "MathUtils": utilities, "Math": utilities})
        self._browser = browser
        self._newest: dict[str, Any] = {}  # the last scene, camera and renderer that were made

    def absent(self, name: str, run: Interpreter) -> Any:
        value = self._export(name)
        if value is None:
            return Unknown(f"THREE.{name}", run.where)
        self.put(name, value)
        return value

    def stand_in(self, name: str) -> Any:
        """A scene or a renderer for a fragment that makes none."""
        run = self._browser.run
        call = Call(run, name, run.where)
        if name == "scene":
            return self._remembered("scene", partial(scene_graph.Scene, kind="Scene"), call)
        canvas = self._browser.document.any_canvas(run.where)
        return self._remembered(
            name, partial(Renderer, self._browser), call.with_arguments(JsObject({"canvas": canvas}))
        )

    def render_fragment(self) -> None:
        """Draws what a fragment set up and never rendered, or a stand-in if its scene is empty."""
        if "camera" not in self._newest:
            return
        run, camera = self._browser.run, self._newest["camera"]
        call = Call(run, "render", camera.where)
        scene = self._newest.get("scene") or self.stand_in("scene")
        if not any(isinstance(each, Drawable) for each in scene.descendants(run)):
            scene.js_add(call.with_arguments(Unknown("what the rest of the program draws", camera.where)))
        renderer = self._newest.get("renderer") or self.stand_in("renderer")
        run.call(NativeFunction(renderer.js_render), call.with_arguments(scene, camera))

    def _remembered(self, role: str, make: Callable[[Call], Any], call: Call) -> Any:
        self._newest[role] = make(call)
        return self._newest[role]

    def _export(self, name: str) -> Any:
        """None if it is not known."""
        if name in _PLAIN_CLASSES:
            return NativeFunction(_PLAIN_CLASSES[name], makes=_PLAIN_CLASSES[name])
        if name in _OBJECT_CLASSES:
            role = "camera" if name.endswith("Camera") else name.lower()
            make = partial(self._remembered, role, partial(_OBJECT_CLASSES[name], kind=name))
            return NativeFunction(make, makes=_OBJECT_CLASSES[name])
        function = self._function(name)
        if function:
            return NativeFunction(function)
        return Irrelevant(f"THREE.{name}") if _IRRELEVANT.fullmatch(name) else None

    def _function(self, name: str) -> Callable[[Call], Any] | None:
        seconds = self._browser.run.options.seconds
        functions: dict[str, Callable[[Call], Any]] = {
            **dict.fromkeys(
                ("WebGLRenderer", "WebGPURenderer"),
                partial(self._remembered, "renderer", partial(Renderer, self._browser)),
            ),
            **dict.fromkeys(("Clock", "Timer"), lambda call: _clock(seconds)),
            "BufferGeometry": lambda call: Geometry(call.where),
            "BufferAttribute": lambda call: Attribute(call.value(0), call.value(1)),
            "LatheGeometry": geometries.lathe_geometry,
            "EdgesGeometry": partial(geometries.edges_geometry, 1),
            "WireframeGeometry": partial(geometries.edges_geometry, None),
            "GridHelper": _grid,
            "AxesHelper": _axes,
            "Raycaster": lambda call: _raycaster(),
            "LoadingManager": self._loading_manager,
            "Spherical": lambda call: LibraryObject(
                {"radius": number(call, 0, 1), "phi": number(call, 1, 0), "theta": number(call, 2, 0)}
            ),
            "WebGLRenderTarget": lambda call: LibraryObject(
                {"width": call.value(0), "height": call.value(1), "texture": Irrelevant("texture")}
            ),
        }
        shape, element = name.removesuffix("Geometry").removesuffix("Buffer"), name.replace("BufferAttribute", "Array")
        if name in functions:
            return functions[name]
        if name.endswith("Geometry") and shape in SHAPES:
            return partial(geometries.built_in_geometry, shape)
        if name.endswith("Geometry") and name != "Geometry":
            return lambda call: Geometry(call.where, Unknown(f"the shape of a {name}", call.where))
        if element in ELEMENT_TYPES:
            return partial(geometries.typed_attribute, ELEMENT_TYPES[element])
        if name.endswith("Material"):
            return partial(Material, name)
        if name.endswith("Light"):
            return partial(scene_graph.Light, kind=name)
        if name.endswith("Loader") and name != "DRACOLoader":
            return lambda call: Loader(name, self._browser)
        return None

    def _loading_manager(self, call: Call) -> JsObject:
        def report() -> None:
            if not is_nullish(manager.get("onLoad")):
                call.run.call_back(manager.get("onLoad"), call.where)

        manager = JsObject({"onLoad": call.value(0)})
        self._browser.loop.add_timer(Timer(report, call.where))
        return manager


class Loader(LibraryObject):
    """No file is read. A model arrives at once, with a shape that is not known."""

    def __init__(self, kind: str, browser: Browser) -> None:
        super().__init__()
        self._kind = kind
        self._loop = browser.loop

    def absent(self, name: str, run: Interpreter) -> Any:
        return NativeFunction(lambda call: self) if name.startswith("set") else super().absent(name, run)

    def js_load(self, call: Call) -> Any:
        result = self._result(call)
        if not is_nullish(call.value(1)):
            self._loop.call_soon(call.value(1), call.where, result)
        return result if isinstance(result, Irrelevant) else None

    def js_loadAsync(self, call: Call) -> Any:
        return self._loop.resolved(self._result(call))

    def _result(self, call: Call) -> Any:
        if _IMAGE_LOADERS.fullmatch(self._kind):
            return Irrelevant("an image")
        content = Unknown(f"the model {call.value(0)}" if isinstance(call.value(0), str) else "a model", call.where)
        if self._kind in ("STLLoader", "PLYLoader", "BufferGeometryLoader"):
            return Geometry(call.where, content)
        if self._kind in ("GLTFLoader", "ColladaLoader"):
            return LibraryObject({"scene": unknown_model(content, call), "animations": JsArray()})
        return unknown_model(content, call) if self._kind in ("OBJLoader", "FBXLoader", "ObjectLoader") else content


def _clock(seconds: float) -> JsObject:
    elapsed = NativeFunction(lambda call: seconds)
    readings = {"getElapsedTime": elapsed, "getElapsed": elapsed, "elapsedTime": seconds}
    switches = {name: Irrelevant(name) for name in ("start", "stop", "update", "connect")}
    return LibraryObject({**readings, **switches, "getDelta": NativeFunction(lambda call: 0)})


def _raycaster() -> JsObject:
    """The pointer is over nothing."""
    nothing = NativeFunction(lambda call: JsArray())
    return LibraryObject(
        {"setFromCamera": Irrelevant("setFromCamera"), "intersectObject": nothing, "intersectObjects": nothing}
    )


def _lines(ends: Any, color: int, call: Call) -> Drawable:
    geometry = Geometry(call.where, Shape(np.array(ends, float).reshape(-1, 3), np.zeros((0, 3), int)))
    material = Material("LineBasicMaterial", call.with_arguments(JsObject({"color": color})))
    return scene_graph.Line(call.with_arguments(geometry, material), "LineSegments")


def _grid(call: Call) -> Drawable:
    half, count = number(call, 0, 10) / 2, to_integer(call.value(1), 10) + 1
    call.run.allocate(12 * count)
    ends = [[(-half, 0, at), (half, 0, at), (at, 0, -half), (at, 0, half)] for at in np.linspace(-half, half, count)]
    return _lines(ends, call.value(3, default=0x888888), call)


def _axes(call: Call) -> Drawable:
    return _lines([(np.zeros(3), axis * number(call, 0, 1)) for axis in np.eye(3)], 0xFFFFFF, call)


def _math_utilities(run: Interpreter) -> JsObject:
    def random(call: Call) -> float:
        fraction: float = run.language.library_value("Math").get("random").call(call)
        return fraction

    functions: dict[str, Callable[..., float]] = {
        "degToRad": math.radians,
        "radToDeg": math.degrees,
        "clamp": lambda value, low, high: max(low, min(value, high)),
        "lerp": lambda start, end, amount: start + (end - start) * amount,
        "damp": lambda start, end, rate, seconds: end + (start - end) * math.exp(-rate * seconds),
        "mapLinear": lambda value, a1, a2, b1, b2: b1 + (value - a1) * (b2 - b1) / (a2 - a1),
        "euclideanModulo": lambda value, modulus: value % modulus,
    }
    randoms = {
        "randFloat": computing(lambda call: number(call, 0) + random(call) * (number(call, 1) - number(call, 0))),
        "randFloatSpread": computing(lambda call: number(call, 0) * (0.5 - random(call))),
        "randInt": computing(
            lambda call: number(call, 0) + int(random(call) * (number(call, 1) - number(call, 0) + 1))
        ),
    }
    constants = {"DEG2RAD": math.pi / 180, "RAD2DEG": 180 / math.pi}
    return LibraryObject({**{name: of_numbers(each) for name, each in functions.items()}, **randoms, **constants})
