"""What is declared about a field: its meaning for people, its limits, and the type of its value."""

from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from frustumlab.geometry.linalg import Rows, Vector3

LARGEST_NUMBER = 3.4028235e38  # what a GPU's 32-bit float holds


@dataclass(frozen=True)
class FieldSpec:
    """A field's declaration: what people are told about it, how they edit it, and the limits that are enforced."""

    label: str
    help: str
    call: str = ""  # the GL call it stands for
    unit: str = ""
    slider: tuple[float, float] | None = None
    logarithmic: bool = False
    limits: tuple[float, float] = (-LARGEST_NUMBER, LARGEST_NUMBER)  # a value outside them is refused
    unset: str = ""  # what leaving it out means
    value_type: str = ""  # where the annotation does not tell: color, path, mesh, rectangle or changes


@dataclass(frozen=True)
class Field:
    """One key of a record. Its `value_type` picks the check of its value, and its editor in the window."""

    name: str
    spec: FieldSpec
    value_type: str
    optional: bool
    choices: tuple[Any, ...]  # a choice's values, or the classes that a table may be


_VALUE_TYPES: dict[Any, str] = {
    float: "number",
    int: "integer",
    bool: "flag",
    str: "text",
    Vector3: "vector",
    Rows: "matrix",
    tuple[float, ...]: "numbers",
    tuple[int, ...]: "indices",
}


def declared_field(name: str, hint: Any, spec: FieldSpec) -> Field:
    """The field that `name: Annotated[hint, spec]` declares."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    optional = NoneType in options
    first = options[0]
    if value_type := spec.value_type or _VALUE_TYPES.get(first):
        return Field(name, spec, value_type, optional, ())
    if get_origin(first) is Literal:
        return Field(name, spec, "choice", optional, get_args(first))
    if get_origin(first) is tuple:
        return Field(name, spec, "tables", optional, get_args(first)[:1])
    return Field(name, spec, "table", optional, tuple(option for option in options if option is not NoneType))
