"""Which library an import, a script's address or a global name stands for."""

import re
from functools import cached_property
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.registry import LANGUAGES
from frustumlab.programs.source.libraries import webgpu
from frustumlab.programs.source.libraries.browser.browser import Browser
from frustumlab.programs.source.libraries.browser.react import HOOK_NAMES, react
from frustumlab.programs.source.libraries.gl_matrix import gl_matrix, gl_matrix_1
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject
from frustumlab.programs.source.libraries.javascript.standard import parse_json
from frustumlab.programs.source.libraries.three.module import Three
from frustumlab.programs.source.libraries.wgpu_matrix import wgpu_matrix
from frustumlab.programs.source.text import whole_text
from frustumlab.programs.source.values import Call, Irrelevant, Value

_THREE = re.compile(
    r"^three($|/)|/three@|(^|/)(three/(build|examples|addons|src)|jsm)/|//.*/three(\.js)?($|/)"
    r"|(^|/)(three(\.(module|core|min))*|(Orbit|Map|Trackball)Controls|(GLTF|OBJ|MTL|FBX|STL|PLY|DRACO)Loader)\.js$"
)
_GL_MATRIX = re.compile(r"(^|/)gl-?matrix($|[-.@/])|^gl-(mat[34]|vec[234]|quat)$", re.IGNORECASE)
_PANELS = re.compile(r"(^|/)(lil-gui|dat\.gui|stats|tweakpane|es-module-shims)\b|\.s?css$", re.IGNORECASE)
_PANEL_NAMES = ("dat", "lil", "GUI", "Stats", "Tweakpane")
_GL_MATRIX_MODULES = ("mat3", "mat4", "vec2", "vec3", "vec4", "quat")
_TEXT_SUFFIXES = (".glsl", ".vert", ".frag", ".vs", ".fs", ".vsh", ".fsh", ".txt", ".wgsl")

_GL_MATRIX_VERSION = re.compile(rb"gl-?matrix[-@/.]v?(\d)\.", re.IGNORECASE)
_OUTPUT_FIRST = re.compile(
    rb"glMatrix\.mat4|=\s*glMatrix\b|mat4\.(?:translate|rotate[XYZ]?|scale)\(\s*([\w.]+)\s*,\s*\1\b"
)
_OUTPUT_LAST = re.compile(rb"mat4\.perspective\(\s*\d|mat4\.translate\(\s*[\w.]+\s*,\s*\[")
_ARGUMENT = rb"(?:[^][(),]|\[[^][]*+\]|\((?:[^()]|\([^()]*+\))*+\))++"
_WITHOUT_OUTPUT = re.compile(
    rb"mat4\.(?:perspective\((?:_,){3}|ortho\((?:_,){5}|lookAt\((?:_,){2})_\)".replace(b"_", _ARGUMENT)
)


class Packages:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._run = browser.run
        self._three: Three | None = None
        self._webgpu = webgpu.WebGpu(browser)

    def module(self, address: str) -> Value | None:
        """The library at this address; None if it is no library that is known."""
        if _PANELS.search(address):
            return Irrelevant(address)
        if _THREE.search(address):
            return self._three_js()
        if address == "react":
            return react(self._browser)
        if "wgpu-matrix" in address:
            return wgpu_matrix()
        if _GL_MATRIX.search(address):
            last = re.split(r"[/-]", address.removesuffix(".js"))[-1]
            module: Value = self._gl_matrix.get(last) if last in _GL_MATRIX_MODULES else self._gl_matrix
            return module
        return None

    def data_module(self, file: SourceFile, call: Call) -> JsObject | None:
        """What a bundler makes of a file that is not JavaScript."""
        if file.name.lower().endswith(_TEXT_SUFFIXES):
            return JsObject(dict.fromkeys(("default", "<module.exports>"), whole_text(file)))
        if file.name.lower().endswith(".json"):
            return JsObject(dict.fromkeys(("default", "<module.exports>"), parse_json(whole_text(file), call)))
        if file.name.lower().endswith((".js", ".mjs", ".cjs", *LANGUAGES["typescript"].suffixes)):
            return None
        return LibraryObject({"default": Unknown(f"the module {file.name}", call.where)})

    def global_value(self, name: str) -> Any:
        """The value of a global name; None if no library has it."""
        if name == "navigator":
            navigator = JsObject({"gpu": self._webgpu})
            navigator.unknown = Unknown("a member of navigator")
            return navigator
        if name == "THREE":
            return self._three_js()
        if name in ("PerspectiveCamera", "OrthographicCamera"):
            return self._three_js().member(name, self._run).load()
        if name in _GL_MATRIX_MODULES:
            return self._gl_matrix.get(name)
        if name == "glMatrix":
            return self._gl_matrix
        if name == "React" or name in HOOK_NAMES:
            return react(self._browser).get(name, react(self._browser))
        if name == "wgpuMatrix":
            return wgpu_matrix()
        if name in _PANEL_NAMES:
            return Irrelevant(name)
        return self._browser.document.with_id(name) or self._stand_in(name)

    def prepare_fragment(self) -> None:
        """A parameter named `gl` is given a context, and so is such a variable that was never set."""
        where = self._run.files.main.where(0, 0)
        if re.search(rb"\(\s*gl\s*[,)]|\bgl\s*:\s*WebGL", self._run.files.main.data):
            self._run.undeclared("gl", where).store(self._stand_in("gl"), where)
        if re.search(rb"\bcanvas\s*:\s*HTMLCanvas", self._run.files.main.data):
            self._run.undeclared("canvas", where).store(self._stand_in("canvas"), where)
        if self._uses_webgpu():
            for name in set(re.findall(rb"\w+", self._run.files.main.data)):
                if webgpu.USUAL_NAMES.fullmatch(name.decode()):
                    self._run.undeclared(name.decode(), where).store(self._webgpu, where)
        for name in ("gl", "canvas"):
            if name in self._run.globals.variables and self._run.globals.value(name, self._run) is None:
                self._run.globals.variables[name].store(self._stand_in(name), where)

    def finish_fragment_frame(self) -> None:
        self._browser.loop.run_timers()
        if self._three and not self._run.machine.has_drawn:
            self._three.render_fragment()
        elif self._uses_webgpu() and not self._run.machine.has_drawn:
            self._webgpu.draw(self._run.files.main.where(0, 0))

    def _stand_in(self, name: str) -> Any:
        """For what a fragment uses, and the rest of its program made."""
        run = self._run
        if name in ("gl", "canvas"):
            canvas = self._browser.document.any_canvas(run.where)
            value = canvas if name == "canvas" else canvas.open_context(2, None, run.where)
        elif webgpu.USUAL_NAMES.fullmatch(name) and self._uses_webgpu():
            return self._webgpu
        elif self._three and name in ("scene", "renderer"):
            value = self._three.stand_in(name)
        elif name == "OrbitControls" or (self._three and re.fullmatch(r"[A-Z]\w*Loader", name)):
            return self._three_js().member(name, run).load()
        else:
            return None
        run.is_fragment = True
        run.assume(f"{name} is not made in the text that was read, and is taken to be a new one.", run.where, "flow")
        run.globals.variables[name] = run.undeclared(name, run.where)
        run.globals.variables[name].store(value, run.where)
        return value

    def _three_js(self) -> Three:
        if self._three is None:
            self._three = Three(self._browser)
        return self._three

    def _uses_webgpu(self) -> bool:
        return any(webgpu.SIGNS.search(file.data) for file in self._run.files_read.values())

    @cached_property
    def _gl_matrix(self) -> LibraryObject:
        """The version that the program names; or else the one that its calls suit."""
        text = b"\n".join(file.data for file in self._run.files_read.values())
        if version := _GL_MATRIX_VERSION.search(text):
            return gl_matrix_1() if int(version[1]) < 2 else gl_matrix()
        is_imported = re.search(rb"""(from|require\()\s*['"]gl-matrix""", text)
        if not is_imported and _WITHOUT_OUTPUT.search(text):
            self._run.assume("mat4 is taken to be wgpu-matrix's, as it is given no output.", self._run.where, "flow")
            return wgpu_matrix()
        if is_imported or _OUTPUT_FIRST.search(text) or not _OUTPUT_LAST.search(text):
            return gl_matrix()
        self._run.assume("gl-matrix is taken to be of version 1, whose output comes last.", self._run.where, "flow")
        return gl_matrix_1()
