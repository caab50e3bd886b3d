"""Follows a Python program, or a fragment of one."""

from pathlib import PurePath
from typing import Any

import numpy as np
import tree_sitter_python

from frustumlab.programs.origins import NOWHERE, Unknown
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.fragments import follow_fragment
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.languages.python.imports import Importer
from frustumlab.programs.source.languages.python.translator import Translator
from frustumlab.programs.source.libraries.python.builtins import BUILTINS, type_names_of
from frustumlab.programs.source.libraries.python.classes import Decorated, PythonClass, PythonInstance
from frustumlab.programs.source.libraries.python.containers import Slice
from frustumlab.programs.source.libraries.python.dtypes import dtype_of
from frustumlab.programs.source.libraries.python.functions import PythonFunction
from frustumlab.programs.source.libraries.python.moderngl import PresumedContext
from frustumlab.programs.source.libraries.python.ndarray import from_numpy
from frustumlab.programs.source.libraries.python.objects import Raised, computing
from frustumlab.programs.source.libraries.python.operators import NUMBER_OPERATORS, operate_on_others
from frustumlab.programs.source.libraries.python.strings import text_method
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.functions import Function
from frustumlab.programs.source.parsing import parse, without_fences
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.text import part_of
from frustumlab.programs.source.values import Call, Constant, Location, Namespace, returning


class Python(Language):
    has_implicit_this = False
    logic_gives_operand = True
    number_operators = NUMBER_OPERATORS

    def __init__(self, run: Interpreter) -> None:
        super().__init__(run)
        self._importer = Importer(run, self._translate)
        self._loose_class = PythonClass("self", Scope(), [])  # for methods and statements that were cut from a class
        self._loose_self = PythonInstance(self._loose_class, run)
        if qt := self._importer.libraries.qt:
            self._loose_self.library_part = Namespace({}, qt.widget_member)

    def follow(self) -> None:
        run = self.run
        for name in ("ctx", "self.ctx"):
            run.undeclared(name, NOWHERE).store(PresumedContext(name), NOWHERE)
        try:
            self._importer.follow_file(run.files.main, "__main__", PurePath(run.files.main.name).name)
            has_drawn = run.window.frames_ended or run.machine.has_drawn
            if not (run.window.is_created and has_drawn):
                run.globals = self._importer.modules["__main__"].scope
                functions = self._fragment_functions(run.globals)
                if qt := self._importer.libraries.qt:
                    qt.application.follow_fragment(functions)
                else:
                    follow_fragment(functions, run)
        except Raised as raised:
            has_drawn = run.window.frames_ended or run.machine.has_drawn
            if "SystemExit" not in type_names_of(raised.exception) or not has_drawn:
                run.leave_unchecked("The program raises an exception here, and was followed no further.", raised.where)
        finally:
            if not run.window.is_created:
                run.is_fragment = True
                text = "This is part of a program. The rest may change the picture."
                run.assume(text, run.files.main.where(0, 0), "flow")

    def library_value(self, name: str) -> Any:
        if name == "self":
            return self._loose_self
        return BUILTINS.get(name) or self._importer.libraries.usual_meaning(name)

    def unknown_member(self, owner: Unknown, name: str) -> Any:
        qt = self._importer.libraries.qt
        return qt.unknown_member(owner, name) if qt else None

    def plain_member(self, value: Any, name: str) -> Location | None:
        if isinstance(value, str):
            method = text_method(value, name)
            return Constant(method) if method else None
        if isinstance(value, int | float) and name == "item":  # as numpy's numbers have
            return Constant(returning(value))
        if isinstance(value, int | float) and name == "astype":
            return Constant(computing(lambda call: from_numpy(np.array(value).astype(dtype_of(call.value(0)))[()])))
        if isinstance(value, int) and name in ("value", "real"):  # as an IntEnum's members have
            return Constant(value)
        return None

    def plain_element(self, value: Any, index: Any) -> Location:
        if not isinstance(value, str):
            return super().plain_element(value, index)
        if not isinstance(index, Slice):
            return Constant(value[index])
        part = index.plain()
        return Constant(part_of(value, part.start, part.stop) if part.step is None else value[part])

    def is_plain_true(self, value: Any) -> bool:
        return bool(value)

    def operate(self, operator: str, call: Call) -> Any:
        return operate_on_others(operator, call)

    def _translate(self, file: SourceFile, package: str, importer: Importer) -> Node:
        root = parse(tree_sitter_python.language(), without_fences(file))
        # An error may have swallowed the statements after it, so it matters even in code that is never run.
        pending = [root]
        while pending:
            syntax = pending.pop()
            faulty = [child for child in syntax.children if child.has_error]
            if syntax.is_error or (syntax.has_error and not faulty):
                where = file.where(syntax.start_byte, syntax.end_byte)
                self.run.leave_unchecked("This was not read: it has a syntax error.", where)
            else:
                pending += faulty
        return Translator(file, package, importer).block(root)

    def _fragment_functions(self, scope: Scope) -> list[Function]:
        """The file's own functions, and the methods of an object of each class that it does not use itself."""
        values = {name: location.load() for name, location in scope.variables.items()}
        loose_methods = {name: variable(value) for name, value in values.items() if _is_method(value)}
        classes = [value for value in values.values() if isinstance(value, PythonClass) and not value.has_instances]
        classes = [each for each in classes if not any(each in other.order[1:] for other in classes)]
        self._loose_class.scope.variables.update(loose_methods)
        functions = [value for name, value in values.items() if name not in loose_methods]
        for instance in [*map(self._instance_of, classes), self._loose_self]:
            functions += _methods(instance)
        main = self.run.files.main.name
        return [each for each in functions if isinstance(each, PythonFunction) and each.definition.where.file == main]

    def _instance_of(self, of_class: PythonClass) -> PythonInstance:
        try:
            return of_class.new_instance(Call(self.run, of_class.name, self.run.where))
        except FAILURES:
            return PythonInstance(of_class, self.run)


def _methods(instance: PythonInstance) -> list[Any]:
    of_class = instance.of_class
    own_classes = [each for each in of_class.order if isinstance(each, PythonClass)]
    methods = []
    for name in dict.fromkeys(["__init__", *(name for each in own_classes for name in each.scope.variables)]):
        declared = of_class.find(name)
        value = declared.load() if declared else None
        if name.startswith("__") and name != "__init__":
            continue
        if isinstance(value, Decorated):
            methods.append(value.function if value.kind == "staticmethod" else None)
        elif isinstance(value, PythonFunction):
            methods.append(value.bound_to(instance))
    return methods


def _is_method(value: Any) -> bool:
    return isinstance(value, PythonFunction) and [each.name for each in value.definition.parameters[:1]] == ["self"]
