"""Rust. Every program is read as a fragment: only glium's event loop is followed."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import tree_sitter_rust

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.classes import Class
from frustumlab.programs.source.fragments import follow_fragment
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.languages.rust.translate import Translator
from frustumlab.programs.source.libraries.rust.algebra import algebra_constant, algebra_method, algebra_names
from frustumlab.programs.source.libraries.rust.glium import Glium, is_glium
from frustumlab.programs.source.libraries.rust.graphics import BytemuckCamera, api_of, gl_crate_value
from frustumlab.programs.source.libraries.rust.standard import STANDARD_NAMES, Struct, standard_method
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Name
from frustumlab.programs.source.nodes.functions import Function
from frustumlab.programs.source.parsing import parse, without_fences
from frustumlab.programs.source.stand_ins import call_unknown
from frustumlab.programs.source.values import Builtin, Call, Constant

_VEC_MACRO = re.compile(rb"\bvec!(?=\[)")
_UNIFORM_MACRO = re.compile(rb"\buniform!(?=\s*\{)")  # without its mark, it is written as a struct is
# wgpu's and winit's own calls. The stand-in says that the pipeline is not read.
_PIPELINE_CALLS = re.compile(
    r"\.(create_(buffer|bind_group|shader|pipeline|render_pipeline|command|view$|texture|sampler|surface)"
    r"|set_(pipeline|bind_group|vertex_buffer|index_buffer)|begin_render_pass|write_buffer|as_entire_binding"
    r"|get_current_texture|configure|submit|finish|present|request_|inner_size|slice$)"
)


@dataclass(eq=False)
class Method(Function):
    """Its first argument is `self`. A fragment's entry has none, and gets the newest value of its type."""

    owner: str = ""

    def call(self, call: Call) -> Any:
        if len(call.arguments) > len(self.definition.parameters):
            return Function.call(self.bound_to(call.value(0)), call.without_first())
        language = call.run.language
        assert isinstance(language, Rust)
        return Function.call(self.bound_to(language.value_of_type(self.owner)), call)


class Rust(Language):
    passes_references: ClassVar[bool] = True
    has_implicit_this: ClassVar[bool] = False

    def __init__(self, run: Interpreter) -> None:
        super().__init__(run)
        source = b"\n".join(file.data for file in run.files.named)
        self.camera = BytemuckCamera(run, api_of(source))
        self.newest_structs: dict[str, Struct] = {}
        self._functions: dict[str, Function] = {}
        self._calls_gl = re.search(rb"\bgl::(Uniform|Draw)", source) is not None
        self._names_matrix_crate = re.search(rb"cgmath|nalgebra|\bna::|\b(Deg|Rad)\(", source) is not None
        is_nalgebra = (
            re.search(rb"nalgebra|\bna::|\bglm::|(Perspective|Orthographic|Isometry)3|new_perspective", source)
            is not None
        )
        self._glium = Glium(run) if is_glium(run.files.named_text()) else None
        self._names = STANDARD_NAMES | algebra_names(is_nalgebra)
        for name in ("cast_slice", "bytes_of", "cast_ref"):
            self._names[name] = self._names[f"bytemuck::{name}"] = Builtin(self.camera.upload)

    def follow(self) -> None:
        run = self.run
        run.is_fragment = True
        where = run.files.main.where(0, 0)
        statements: list[Node] = []
        constants: dict[str, Node] = {}
        for file in run.files.named:
            translator = Translator(file, run, follows_event_loop=self._glium is not None)
            data = _UNIFORM_MACRO.sub(b"uniform ", _VEC_MACRO.sub(b"    ", without_fences(file)))
            statements += translator.statements(parse(tree_sitter_rust.language(), data))
            constants |= translator.constants
            for name, definition in translator.functions.items():
                if name in translator.methods:
                    self._functions[name] = Method(definition, run.globals, owner=name.partition("::")[0])
                else:
                    self._functions[name] = Function(definition, run.globals)
        run.globals.variables.update({name: Constant(function) for name, function in self._functions.items()})
        is_resizable = any("resize" in name for name in self._functions)
        shows_clears = self._calls_gl or (self._glium is not None and ".clear_" in run.files.named_text())
        run.window.create(None, where, is_resizable=is_resizable, clears_each_frame=not shows_clears)
        while constants:
            self._define(next(iter(constants)), constants)
        for statement in statements:
            statement.execute(run, run.globals)
        entries = [function for function in self._functions.values() if function.definition.name != "input"]
        entries.sort(key=lambda function: isinstance(function, Method))
        follow_fragment(entries, run, self._finish_frame)

    def library_value(self, name: str) -> Any:
        owner, _, last = name.rpartition("::")
        if owner == "gl":
            return gl_crate_value(last)
        if name == "Matrix4::new" and not self._names_matrix_crate:
            self.run.assume("Matrix4 is taken to be cgmath's, which is written by columns.", self.run.where, "flow")
        if owner in ("f32", "f64") and last.islower():
            return Builtin(partial(self._call_as_method, last))
        if name in self._names:
            return self._names[name]
        if self._glium and (value := self._glium.find(name)) is not None:
            return value
        return algebra_constant(name)

    def call_method(self, name: str, call: Call) -> Any:
        """The receiver is the first argument. NotImplemented if the method is not known."""
        receiver = call.value(0)
        if isinstance(receiver, Struct) and receiver.of_class:
            method = self._functions.get(f"{receiver.of_class.name}::{name}")
            if method:
                return self.run.call(method, call)
        return self.run.call(Builtin(partial(self._library_method, name)), call)

    def call_unknown(self, call: Call) -> Unknown:
        if self._calls_gl:
            return call_unknown(call)
        result = Unknown(f"the result of {call.name}()", call.where)
        if call.name.startswith(".draw"):
            self.camera.draw(call.where)
            return result
        if _PIPELINE_CALLS.match(call.name):
            return result
        return call_unknown(call, "a definition that is not in the text")

    def value_of_type(self, type_name: str) -> Struct:
        """The newest value of a type. The constructors that nothing has called are tried, this type's first."""
        run = self.run
        constructors = [name for name in self._functions if name.endswith(("::new", "::default"))]
        for name in sorted(constructors, key=lambda name: not name.startswith(f"{type_name}::")):
            definition = self._functions[name].definition
            if type_name not in self.newest_structs and definition.where not in run.entered_functions:
                run.assume(f"{name}() is taken to be called first.", definition.where, "flow")
                arguments = [run.undeclared(each.name, each.where).load() for each in definition.parameters]
                run.call(self._functions[name], Call(run, name, definition.where, arguments))
        return self.newest_structs.setdefault(type_name, Struct(Class(type_name, run.globals)))

    def _call_as_method(self, name: str, call: Call) -> Any:
        result = standard_method("into" if name == "from" else name, call)
        if result is NotImplemented:
            return call_unknown(call)
        return float(result) if isinstance(result, int) else result

    def _define(self, name: str, pending: dict[str, Node]) -> None:
        """Constants may be written in any order."""
        constant = pending.pop(name)
        for node in constant.walk():
            if isinstance(node, Name) and node.name in pending:
                self._define(node.name, pending)
        constant.execute(self.run, self.run.globals)

    def _finish_frame(self) -> None:
        if not self._calls_gl and not self.run.machine.has_drawn and not self.run.lone_matrices:
            self.camera.draw(self.run.files.main.where(0, 0))

    def _library_method(self, name: str, call: Call) -> Any:
        result = self._glium.method(name, call) if self._glium else NotImplemented
        if result is NotImplemented:
            result = algebra_method(name, call)
        return standard_method(name, call) if result is NotImplemented else result
