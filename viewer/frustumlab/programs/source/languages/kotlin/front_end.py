"""Kotlin, as the interpreter sees it. A program may have Java files too."""

from typing import Any

from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.java.declarations import Unit
from frustumlab.programs.source.languages.java.front_end import Java
from frustumlab.programs.source.languages.kotlin.declarations import translate
from frustumlab.programs.source.languages.kotlin.names import member_of
from frustumlab.programs.source.libraries.kotlin.functions import standard_names
from frustumlab.programs.source.values import Call, Value

_BINARY_METHODS = {"+": "plus()", "-": "minus()", "*": "times()", "/": "div()", "%": "rem()"}
_UNARY_METHODS = {"-": "unaryMinus()", "+": "unaryPlus()"}


class Kotlin(Java):
    suffixes = (".kt", ".java")

    def __init__(self, run: Interpreter) -> None:
        super().__init__(run)
        self._standard_names = standard_names()

    def library_value(self, name: str) -> Any:
        return self._standard_names.get(name) or super().library_value("Integer" if name == "Int" else name)

    def operate(self, operator: str, call: Call) -> Any:
        left = call.value(0)
        methods = _BINARY_METHODS if len(call.arguments) == 2 else _UNARY_METHODS
        if (
            operator in methods
            and not isinstance(left, str)
            and any(isinstance(each, Value) for each in call.arguments)
        ):
            method = member_of(left, methods[operator], call.where, self.run, self.run.globals)
            return self.run.call(method.load(), call.without_first())
        return super().operate(operator, call)

    def translate(self, file: SourceFile) -> Unit:
        return super().translate(file) if file.name.lower().endswith(".java") else translate(file)
