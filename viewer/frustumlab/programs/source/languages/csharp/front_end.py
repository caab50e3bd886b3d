"""C#, as the interpreter sees it. Even a whole program is followed as a fragment."""

import re
from collections.abc import Sequence
from typing import Any

from frustumlab.programs.source.fragments import follow_fragment
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.languages.csharp.declarations import translate
from frustumlab.programs.source.languages.java.classes import JavaObject, declare_methods
from frustumlab.programs.source.languages.java.entry import entries_of
from frustumlab.programs.source.libraries.jvm.objects import JavaArray
from frustumlab.programs.source.libraries.opentk.dotnet import dotnet_classes
from frustumlab.programs.source.libraries.opentk.gl import gl_classes
from frustumlab.programs.source.libraries.opentk.structs import Struct, struct_classes
from frustumlab.programs.source.libraries.opentk.window import GameWindow, window_classes
from frustumlab.programs.source.limits import NotUnderstoodError, ProgramEnded
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.functions import Function
from frustumlab.programs.source.values import Call, Namespace, Value

_NO_ENTRIES = re.compile(r"Main|ToString|Equals|GetHashCode|.*(Unload|Closed|Closing)")
_NAMESPACES = ("System", "Drawing", "IO", "OpenTK", "Graphics", "Mathematics", "OpenGL", "OpenGL4", "Input")


class CSharp(Language):
    passes_references = True
    has_implicit_this = False  # each class's scope for an object has its members

    def __init__(self, run: Interpreter) -> None:
        super().__init__(run)
        self._classes = dotnet_classes() | gl_classes() | struct_classes() | window_classes(self._run_window)
        self._classes |= dict.fromkeys(_NAMESPACES, Namespace({}, self._classes.get))
        self._fields: list[Node] = []

    def follow(self) -> None:
        run = self.run
        run.is_fragment = True
        files = [file for file in run.files.named if file is run.files.main or file.name.lower().endswith(".cs")]
        units = [translate(file) for file in files]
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
        if name in self._classes:
            return self._classes[name]
        if re.fullmatch(r"_?glControl\d*", name):
            return GameWindow()
        location = GameWindow().member(name, self.run)
        return location.load() if location else None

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
        follow_fragment(entries, self.run, fields=self._fields)
