"""What is declared about a field: its meaning for people, and the shape of its value."""

from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from frustumlab.geometry.linalg import Rows, Vector3

LARGEST_NUMBER = 3.4028235e38  # what a GPU's 32-bit float holds


@dataclass(frozen=True)
class Doc:
    """What people are told about a field, and how they edit it."""

    label: str
    help: str
    call: str = ""  # the GL call it stands for
    unit: str = ""
    slider: tuple[float, float] | None = None
    logarithmic: bool = False
    limits: tuple[float, float] = (-LARGEST_NUMBER, LARGEST_NUMBER)
    unset: str = ""  # what leaving it out means
    shape: str = ""  # where the type does not tell: color, path, mesh, rectangle or changes


@dataclass(frozen=True)
class Field:
    """One key of a record. Its shape picks the check of its value, and its editor in the window."""

    name: str
    doc: Doc
    shape: str
    optional: bool
    choices: tuple[Any, ...]  # a choice's values, or the classes that a table may be


_SHAPES_BY_TYPE: dict[Any, str] = {
    float: "number",
    int: "integer",
    bool: "flag",
    str: "text",
    Vector3: "vector",
    Rows: "matrix",
    tuple[float, ...]: "numbers",
    tuple[int, ...]: "indices",
}


def declared_field(name: str, hint: Any, doc: Doc) -> Field:
    """The field that `name: Annotated[hint, doc]` declares."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    optional = NoneType in options
    first = options[0]
    if shape := doc.shape or _SHAPES_BY_TYPE.get(first):
        return Field(name, doc, shape, optional, ())
    if get_origin(first) is Literal:
        return Field(name, doc, "choice", optional, get_args(first))
    if get_origin(first) is tuple:
        return Field(name, doc, "tables", optional, get_args(first)[:1])
    return Field(name, doc, "table", optional, tuple(option for option in options if option is not NoneType))
