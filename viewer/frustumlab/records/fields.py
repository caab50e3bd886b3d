"""Each scene field is declared once. Validation, `--set`, the editors and the manual read it here."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real
from types import NoneType, UnionType
from typing import Any, Literal, Self, Union, get_args, get_origin, get_type_hints

import msgspec
import numpy as np

from frustumlab.common.errors import InputError, suggestion
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.linalg import Rows, Vector3
from frustumlab.geometry.mesh import Mesh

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
    shape: str = ""  # where the type does not tell: color, path, mesh or changes


@dataclass(frozen=True)
class Field:
    name: str
    doc: Doc
    shape: str
    optional: bool
    choices: tuple[Any, ...]  # a choice's values, or the classes that a table may be


class FieldError(InputError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")
        self.key, self.cause = key, cause


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """An immutable table of the scene file. However it is made, its values are checked and tidied."""

    def __post_init__(self) -> None:
        for field in fields_of(type(self)).values():
            self._settle(field.name, checked(field, getattr(self, field.name)))

    def _settle(self, name: str, value: Any) -> None:
        msgspec.structs.force_setattr(self, name, value)

    @property
    def kind(self) -> str:
        return kind_of(type(self))

    def replace(self, **changes: Any) -> Self:
        return type(self)(**msgspec.structs.asdict(self) | changes)


def kind_of(record: type[Record]) -> str:
    return str(record.__struct_config__.tag or "")


_SHAPES_BY_TYPE: dict[Any, str] = {
    float: "number",
    int: "integer",
    bool: "flag",
    str: "text",
    Vector3: "vector",
    Rows: "matrix",
    tuple[float, ...]: "numbers",
}


@cache
def fields_of(record: type[Record]) -> dict[str, Field]:
    hints = get_type_hints(record, include_extras=True)
    return {name: _declared(name, *get_args(hints[name])) for name in record.__struct_fields__}


def _declared(name: str, hint: Any, doc: Doc) -> Field:
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    optional, first = NoneType in options, options[0]
    if shape := doc.shape or _SHAPES_BY_TYPE.get(first):
        return Field(name, doc, shape, optional, ())
    if get_origin(first) is Literal:
        return Field(name, doc, "choice", optional, get_args(first))
    if get_origin(first) is tuple:
        return Field(name, doc, "tables", optional, get_args(first)[:1])
    return Field(name, doc, "table", optional, options)


def find_field(record: type[Record], name: str) -> Field:
    known = fields_of(record)
    if name not in known:
        where = f' for kind "{kind_of(record)}"' if kind_of(record) else ""
        raise FieldError(name, f"unknown key{where}. {suggestion(name, known)}")
    return known[name]


def checked(field: Field, value: Any) -> Any:
    """The value as the scene stores it, or an error that names the key."""
    if value is None and field.optional:
        return None
    try:
        return _CHECKS[field.shape](field, value)
    except FieldError as error:
        raise FieldError(f"{field.name}.{error.key}", error.cause) from None
    except InputError as error:
        raise FieldError(field.name, str(error)) from None


def _expected(what: str, value: Any) -> InputError:
    found = f'the text "{value[:40]}"' if isinstance(value, str) else repr(value)[:60]
    return InputError(f"expected {what}, found {found}.")


def _number(field: Field, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise _expected("a number", value)
    number: Any = value
    low, high = field.doc.limits
    if not low <= number <= high or LARGEST_NUMBER < abs(number) < math.inf:
        plain = high >= LARGEST_NUMBER
        raise _expected("a number that fits a 32-bit float" if plain else f"{low:g} to {high:g}", value)
    return float(number)


def _integer(field: Field, value: Any) -> int:
    if not _number(field, value).is_integer():
        raise _expected("a whole number", value)
    return int(value)


def _flag(field: Field, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise _expected("true or false", value)
    return bool(value)


def _text(field: Field, value: Any) -> str:
    if not isinstance(value, str):
        raise _expected("text in quotes", value)
    return value


def _choice(field: Field, value: Any) -> Any:
    names = {str(choice): choice for choice in field.choices}
    word = f"{value:g}" if isinstance(value, float) else str(value).strip().lower()
    if word not in names:
        raise InputError(f'"{word[:40]}" is not one of {", ".join(names)}.')
    return names[word]


def _color(field: Field, value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        raise _expected('a colour such as "#e0a040"', value)
    return (value if len(value) == 7 else "#" + "".join(digit * 2 for digit in value[1:])).lower()


def _path(field: Field, value: Any) -> str:
    if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
        raise _expected("a file's path", value)
    return os.path.abspath(str(value))


def _mesh(field: Field, value: Any) -> str | Mesh:
    if isinstance(value, str) and not os.path.splitext(value)[1]:
        if value.lower() not in SHAPES:
            raise InputError(f'"{value[:40]}" is no built-in shape or model file. {suggestion(value, SHAPES)}')
        return value.lower()
    return _path(field, value) if isinstance(value, str | os.PathLike) else Mesh.of(value)


def _sequence(value: Any, what: str, count: int | None = None) -> list[Any]:
    if isinstance(value, str | bytes | Mapping) or not np.iterable(value):
        raise _expected(what, value)
    items = list(value)
    if count not in (None, len(items)):
        raise InputError(f"expected {what}, found {len(items)}.")
    return items


def _numbers(field: Field, value: Any, count: int | None = None) -> tuple[float, ...]:
    what = f"{count} numbers" if count else "a list of numbers"
    return tuple(_number(field, item) for item in _sequence(value, what, count))


def _matrix(field: Field, value: Any) -> tuple[tuple[float, ...], ...]:
    # A PyGLM matrix iterates by columns but converts to rows.
    rows = value if isinstance(value, list | tuple) else np.asarray(value).tolist()
    return tuple(_numbers(field, row, 4) for row in _sequence(rows, "4 rows of 4 numbers", 4))


def _table(field: Field, value: Any) -> Record:
    if isinstance(value, field.choices):
        assert isinstance(value, Record)
        return value
    if not isinstance(value, Mapping):
        raise _expected("a table", value)
    values = dict(value)
    record = record_of_kind(field, values.pop("kind", None)) if len(field.choices) > 1 else field.choices[0]
    return build(record, values)


def record_of_kind(field: Field, kind: Any) -> type[Record]:
    kinds: dict[str, type[Record]] = {kind_of(record): record for record in field.choices}
    if kind is None:
        raise FieldError("kind", f"missing. Choose from: {', '.join(kinds)}.")
    if str(kind).lower() not in kinds:
        raise FieldError("kind", f'"{str(kind)[:40]}" is unknown. {suggestion(str(kind), kinds)}')
    return kinds[kind.lower()]


def _tables(field: Field, value: Any) -> tuple[Record, ...]:
    items = _sequence(value, f"a list of tables, each headed [[{field.name}]]")
    if len(items) > field.doc.limits[1]:
        raise InputError(f"{len(items):,} entries; the limit is {field.doc.limits[1]:,.0f}.")
    if all(isinstance(item, field.choices) for item in items):
        return tuple(items)
    entries = (Field(str(index), field.doc, "table", False, field.choices) for index in range(len(items)))
    return tuple(map(checked, entries, items))


def _changes(field: Field, value: Any) -> dict[str, Any]:
    """Nested tables as dotted keys: TOML reads `projection.near = 1` as a table within a table."""
    if not isinstance(value, Mapping):
        raise _expected("a table of keys and their new values", value)
    flat: dict[str, Any] = {}
    for key, item in value.items():
        if isinstance(item, Mapping):
            flat |= {f"{key}.{inner}": leaf for inner, leaf in _changes(field, item).items()}
        else:
            flat[key] = item
    return flat


def build(record: type[Record], values: Mapping[str, Any]) -> Record:
    for name in values:
        find_field(record, name)
    return record(**values)


_CHECKS: dict[str, Any] = {
    "number": _number,
    "integer": _integer,
    "flag": _flag,
    "text": _text,
    "choice": _choice,
    "color": _color,
    "path": _path,
    "mesh": _mesh,
    "vector": lambda field, value: _numbers(field, value, 3),
    "numbers": _numbers,
    "matrix": _matrix,
    "table": _table,
    "tables": _tables,
    "changes": _changes,
}
