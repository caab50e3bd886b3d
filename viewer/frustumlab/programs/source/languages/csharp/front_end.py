"""C#, as the interpreter sees it. Even a whole program is followed as a fragment."""

import re
from collections.abc import Sequence
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.fragments import follow_fragment
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.languages.csharp.declarations import translate
from frustumlab.programs.source.languages.java.classes import ClassDefinition, JavaObject, declare_methods
from frustumlab.programs.source.languages.java.entry import entries_of
from frustumlab.programs.source.libraries.directx.csharp import CSharpDirect3D
from frustumlab.programs.source.libraries.directx.csharp_math import math_classes
from frustumlab.programs.source.libraries.jvm.objects import JavaArray
from frustumlab.programs.source.libraries.opentk.dotnet import dotnet_classes
from frustumlab.programs.source.libraries.opentk.gl import gl_classes, gl_function
from frustumlab.programs.source.libraries.opentk.structs import Struct, struct_classes
from frustumlab.programs.source.libraries.opentk.window import GameWindow, window_classes
from frustumlab.programs.source.limits import NotUnderstoodError, ProgramEnded
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Literal
from frustumlab.programs.source.nodes.functions import Function
from frustumlab.programs.source.text import Text
from frustumlab.programs.source.values import Call, Constant, Location, Namespace, Value

_NO_ENTRIES = re.compile(r"Main|ToString|Equals|GetHashCode|.*(Unload|Closed|Closing)")
_NAMESPACES = ("System", "Drawing", "IO", "OpenTK", "Graphics", "Mathematics", "OpenGL", "OpenGL4", "Input")
_NAMESPACES_OF_DIRECT3D = ("SharpDX", "SlimDX", "Numerics", "Direct3D", "Direct3D11", "D3D11", "DXGI", "Windows")
_SIGNS_OF_SHARPDX = re.compile(r"\b(SharpDX|SlimDX|Matrix\.(\w+[LR]H|Transpose|Rotation\w+|Translation|Scaling))\b")
_GL_OBJECT = r"(?i:_?gl)"  # of Silk.NET, whose methods are OpenTK's functions
_SIGNS_OF_GL = re.compile(rf"\b{_GL_OBJECT}\.[A-Z]|gl_Position|\bSetUniform")


class CSharp(Language):
    passes_references = True
    has_implicit_this = False  # each class's scope for an object has its members

    def __init__(self, run: Interpreter) -> None:
        super().__init__(run)
        self._classes = dotnet_classes() | gl_classes() | struct_classes() | window_classes(self._run_window)
        source = run.files.named_text()
        is_sharpdx = _SIGNS_OF_SHARPDX.search(source) is not None
        uses_numerics = "Matrix4x4" in source and not re.search("UnityEngine|MonoBehaviour", source)
        self._direct3d: CSharpDirect3D | None = None
        if is_sharpdx or uses_numerics:
            self._direct3d = None if _SIGNS_OF_GL.search(source) else CSharpDirect3D(run)
            self._classes |= math_classes(is_sharpdx, self._direct3d.device.note_made if self._direct3d else None)
        self._classes |= dict.fromkeys(_NAMESPACES + _NAMESPACES_OF_DIRECT3D, Namespace({}, self._find_class))
        self._fields: list[Node] = []

    def follow(self) -> None:
        run = self.run
        run.is_fragment = True
        files = [file for file in run.files.named if file is run.files.main or file.name.lower().endswith(".cs")]
        units = [translate(file) for file in files]
        if self._direct3d:
            nodes = [node for unit in units for node in (*unit.classes, *unit.methods, *unit.statements)]
            texts = [part.value for node in nodes for part in node.walk() if isinstance(part, Literal)]
            texts += [part.value for unit in units for part in _first_values(unit.classes)]
            self._direct3d.device.literal_texts = [text for text in texts if isinstance(text, Text)]
        classes = [definition.evaluate(run, run.globals) for unit in units for definition in unit.classes]
        for each in classes:
            self._fields += each.definition.statics.initialisers + each.definition.fields.initialisers
        methods = declare_methods([method for unit in units for method in unit.methods], run.globals)
        for unit in units:
            for statement in unit.broken_lines + unit.statements:
                statement.execute(run, run.globals)
        for method in [*methods, *(method for each in classes for method in each.methods)]:
            if method.definition.name == "Main":
                run.call(method, Call(run, "Main", method.definition.where, [JavaArray()]))
        constructed = {name for unit in units for name in unit.constructed_names}
        for each in classes:
            methods += entries_of(each, constructed, run)
        self._enter(methods)

    def library_value(self, name: str) -> Any:
        """A fragment without its class is taken to be in a window's."""
        if found := self._find_class(name):
            return found
        if re.fullmatch(r"_?glControl\d*", name):
            return GameWindow()
        location = GameWindow().member(name, self.run)
        return location.load() if location else None

    def unknown_member(self, owner: Unknown, name: str) -> Any:
        if re.fullmatch(_GL_OBJECT, owner.name) and name.endswith("()"):
            return gl_function(name.removesuffix("()"))
        return self._direct3d.unknown_member(owner, name) if self._direct3d else None

    def plain_member(self, value: Any, name: str) -> Location | None:
        """A variable may be null because a call that is not followed has set it."""
        member = self.unknown_member(Unknown(name), name) if value is None else None
        return Constant(member) if member else None

    def _find_class(self, name: str) -> Any:
        return self._classes.get(name) or (self._direct3d.find(name) if self._direct3d else None)

    def operate(self, operator: str, call: Call) -> Any:
        if any(isinstance(operand, Struct) for operand in call.arguments):
            raise NotUnderstoodError(f"the operator {operator} on these values")
        return super().operate(operator, call)

    def _run_window(self, window: Value, call: Call) -> None:
        if isinstance(window, JavaObject):
            methods: dict[str, Function] = {}
            for each in window.of_class.lineage():
                methods = {method.definition.name: method.bound_to(window) for method in each.methods} | methods
            self._enter(list(methods.values()))
            raise ProgramEnded

    def _enter(self, methods: Sequence[Function]) -> None:
        entries = [method for method in methods if not _NO_ENTRIES.fullmatch(method.definition.name)]
        follow_fragment(entries, self.run, self._direct3d.device.finish_frame if self._direct3d else None, self._fields)


def _first_values(classes: Sequence[ClassDefinition]) -> list[Literal]:
    """The literals that their fields start from."""
    nodes = [node for each in classes for node in each.statics.initialisers + each.fields.initialisers]
    return [part for node in nodes for part in node.walk() if isinstance(part, Literal)]
