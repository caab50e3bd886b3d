"""Java, as the interpreter sees it."""

from typing import Any, ClassVar

from frustumlab.programs.source.arithmetic import BINARY_OPERATORS
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.languages.java.declarations import Unit, translate
from frustumlab.programs.source.languages.java.entry import follow_units
from frustumlab.programs.source.languages.java.imports import Imports
from frustumlab.programs.source.languages.java.nodes import Leaving
from frustumlab.programs.source.libraries.android.surface import CONTEXT, R_CLASS, Surface
from frustumlab.programs.source.libraries.joml.classes import joml_classes
from frustumlab.programs.source.libraries.jvm.files import CLASS_OBJECT, FILE_CLASSES
from frustumlab.programs.source.libraries.jvm.gl_bindings import GL_CLASS
from frustumlab.programs.source.libraries.jvm.lang import lang_classes, plain_method
from frustumlab.programs.source.libraries.jvm.nio import NIO_CLASSES
from frustumlab.programs.source.libraries.jvm.objects import counted
from frustumlab.programs.source.libraries.jvm.strings import STRING_CLASSES, concatenated
from frustumlab.programs.source.libraries.jvm.util import UTIL_CLASSES
from frustumlab.programs.source.libraries.lwjgl import lwjgl_classes
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.nodes.base import Breaking
from frustumlab.programs.source.values import Call, Constant, Location, returning

# What these names always mean, though a fragment does not say so.
_USUAL_NAMES = {
    "gl": GL_CLASS,
    "context": CONTEXT,
    "getClass()": returning(CLASS_OBJECT),
    "R": R_CLASS,
    "TAG": "",
}


def _shift_without_sign(number: int, bits: int) -> int:
    width = 32 if -(2**31) <= number < 2**31 else 64
    return (number % (1 << width)) >> (bits % width)


class Java(Language):
    suffixes: ClassVar[tuple[str, ...]] = (".java",)  # of the files that a program may have
    has_implicit_this = False  # each class's scope for an object has its members
    number_operators = BINARY_OPERATORS | {">>>": _shift_without_sign}

    def __init__(self, run: Interpreter) -> None:
        super().__init__(run)
        self._surface = Surface(run)
        classes = lang_classes() | STRING_CLASSES | UTIL_CLASSES | NIO_CLASSES | FILE_CLASSES
        classes |= self._surface.classes() | lwjgl_classes(run) | joml_classes()
        self._imports = Imports(run, classes, self._load, self.suffixes)
        self._units: dict[str, Unit] = {}

    def follow(self) -> None:
        main, *others = self.run.files.named
        files = [main, *(file for file in others if file.name.lower().endswith(self.suffixes))]
        units = [self._load(file) for file in files]
        classes = [self.run.globals.value(definition.name, self.run) for unit in units for definition in unit.classes]
        try:
            follow_units(units, classes, self._surface, self.run)
        except Leaving:
            raise Breaking from None

    def library_value(self, name: str) -> Any:
        value = self._imports.value_of(name)
        return _USUAL_NAMES.get(name) if value is None else value

    def plain_member(self, value: Any, name: str) -> Location | None:
        method = plain_method(value, name.removesuffix("()"))
        return Constant(method) if method else None

    def operate(self, operator: str, call: Call) -> Any:
        if operator in ("==", "!="):
            left, right = call.arguments
            is_same = left is right or (isinstance(left, str) and left == right)
            return is_same == (operator == "==")
        if operator == "+" and any(isinstance(operand, str) for operand in call.arguments):
            return counted(concatenated(call.arguments), self.run)
        raise NotUnderstoodError(f"the operator {operator} on these values")

    def translate(self, file: SourceFile) -> Unit:
        return translate(file)

    def _load(self, file: SourceFile) -> Unit:
        if file.name not in self._units:
            self.run.step(file.where(0, 0))
            unit = self._units[file.name] = self.translate(file)
            self._imports.add(unit)
            for definition in unit.classes:
                definition.evaluate(self.run, self.run.globals)
            for line in unit.broken_lines:
                line.evaluate(self.run, self.run.globals)
            if unit.statements and file not in self.run.files.named:
                self.run.leave_unchecked("This was not read: it is in no class.", unit.statements[0].where)
        return self._units[file.name]
