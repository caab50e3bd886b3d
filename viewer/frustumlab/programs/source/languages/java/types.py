"""The types of Java's variables. An object's is known by its name alone, which is enough to choose an overload."""

from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.libraries.joml.classes import sample_of
from frustumlab.programs.source.libraries.jvm.gl_bindings import GL_CLASS, GL_INTERFACES
from frustumlab.programs.source.libraries.jvm.objects import JavaArray, JavaValue
from frustumlab.programs.source.memory import ANY, CONVERTIBLE, EXACT, NO_MATCH, SIMILAR, Scalar, Type
from frustumlab.programs.source.values import Value

_HOLDERS_OF_NUMBERS = {"Object", "Number", "Integer", "Float", "Double", "Long", "Short", "Byte", "Boolean", "T"}


class ObjectType(Type):
    def convert(self, value: Any) -> Any:
        """In a fragment, nothing gives the parameter `GL10 gl` its value."""
        return GL_CLASS if self.name in GL_INTERFACES and isinstance(value, Unknown) else value

    def holding(self, array: Value) -> Value | None:
        return sample_of(self.name, array)

    def match(self, value: Any) -> int:
        if isinstance(value, int | float):
            return CONVERTIBLE if self.name in _HOLDERS_OF_NUMBERS else NO_MATCH
        names = type_names_of(value)
        if self.name in names:
            return EXACT if self.name == names[0] else SIMILAR
        return CONVERTIBLE


class ArrayType(Type):
    def __init__(self, element_type: Type) -> None:
        super().__init__(f"{element_type.name}[]")
        self.element_type = element_type

    def holding(self, array: Value) -> Value | None:
        cells = array.cells(16)
        if cells is None:
            return None
        if isinstance(self.element_type, Scalar):
            return JavaArray(cells.values, element_type=self.element_type)
        if isinstance(self.element_type, ArrayType) and len(cells.values) == 16:
            rows = [JavaArray([0] * 4, element_type=self.element_type.element_type) for _ in range(4)]
            return JavaArray(rows, element_type=self.element_type)
        return None

    def match(self, value: Any) -> int:
        if not isinstance(value, JavaArray):
            return CONVERTIBLE if value is None or isinstance(value, Unknown) else NO_MATCH
        if value.element_type.name == self.element_type.name:
            return EXACT
        return NO_MATCH if isinstance(self.element_type, Scalar) and value.element_type is not ANY else CONVERTIBLE


def array_of(element_type: Type, dimensions: int) -> Type:
    for _ in range(dimensions):
        element_type = ArrayType(element_type)
    return element_type


def type_names_of(value: Any) -> tuple[str, ...]:
    """The name of a value's class, and then those of its bases and interfaces."""
    if isinstance(value, str):
        return ("String", "CharSequence")
    if isinstance(value, JavaArray):
        return (f"{value.element_type.name}[]",)
    if isinstance(value, int | float):
        return ("Float", "Double", "Number") if isinstance(value, float) else ("Integer", "Long", "Number")
    return value.type_names() if isinstance(value, JavaValue) else ()
