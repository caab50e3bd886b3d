"""The types of C#'s variables."""

from typing import Any

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import NOWHERE, Unknown
from frustumlab.programs.source.languages.java.classes import ClassDefinition, JavaObject
from frustumlab.programs.source.languages.java.tree import class_name_of
from frustumlab.programs.source.languages.java.types import ArrayType, ObjectType
from frustumlab.programs.source.languages.syntax import part
from frustumlab.programs.source.libraries.directx.csharp_math import DirectMatrix
from frustumlab.programs.source.libraries.jvm.objects import INT, LONG, SHORT
from frustumlab.programs.source.libraries.opentk.structs import Struct, Vector, zero_of
from frustumlab.programs.source.libraries.opentk.window import EventArguments
from frustumlab.programs.source.memory import BOOL, FLOAT32, FLOAT64, Place, Scalar, Type
from frustumlab.programs.source.values import Value

NUMBER_TYPES: dict[str, Type] = {
    "bool": BOOL,
    "byte": Scalar("byte", "B"),
    "ushort": Scalar("ushort", "H"),
    "uint": Scalar("uint", "I"),
    "short": SHORT,
    "int": INT,
    "long": LONG,
    "IntPtr": LONG,
    "float": FLOAT32,
    "double": FLOAT64,
}


class StructDefinition(ClassDefinition):
    """A struct, whose objects are copied when they are assigned or passed."""


class NamedType(ObjectType):
    def convert(self, value: Any) -> Any:
        """In a fragment, nothing gives an event's arguments their value."""
        if self.name.endswith("EventArgs") and isinstance(value, Unknown):
            return EventArguments()
        if isinstance(value, JavaObject) and isinstance(value.of_class.definition, StructDefinition):
            copy = JavaObject(value.of_class)
            for name, field in value.fields.items():
                if isinstance(field, Place):
                    copy.fields[name].store(field.load(), field.block.wheres.get(0, NOWHERE))
            return copy
        return value.copy() if isinstance(value, Struct) else value

    def zero(self) -> Any:
        return DirectMatrix(self.name).set([0] * 16) if self.name in ("Matrix", "Matrix4x4") else zero_of(self.name)

    def can_refer_to(self, place: Place) -> bool:
        return True

    def holding(self, array: Value) -> Value | None:
        cells = array.cells(3)
        return Vector.of(self.name, cells.values) if self.name == "Vector3" and cells else self.zero()


INFERRED = NamedType("Object")


def type_named(node: Syntax) -> Type:
    if node.type == "implicit_type":
        return INFERRED
    if node.type == "array_type":
        return ArrayType(type_named(part(node, "type")))
    name = class_name_of(node).rpartition(".")[2]
    return NUMBER_TYPES.get(name) or NamedType("String" if name == "string" else name)
