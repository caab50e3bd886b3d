"""A check for each type of value. Each returns the value as a scene stores it, or raises InputError."""

import math
import os
import re
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from frustumlab.common.errors import InputError, suggestion
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.linalg import Vector3
from frustumlab.geometry.mesh import InlineMesh, Mesh
from frustumlab.records.declarations import LARGEST_NUMBER, Field


def expected(what: str, value: Any) -> InputError:
    """The error for a value that is not what was expected."""
    found = f'the text "{value[:40]}"' if isinstance(value, str) else repr(value)[:60]
    return InputError(f"expected {what}, found {found}.")


def _number(field: Field, value: Any) -> float:
    # The test for Real is slow, and a large scene holds a great many plain floats.
    is_number = type(value) is float or (isinstance(value, Real) and not isinstance(value, bool))
    is_nan = is_number and not isinstance(value, int) and math.isnan(value)  # an int may be too large for isnan
    if not is_number or is_nan:
        raise expected("a number", value)
    number: Any = value
    low, high = field.spec.limits
    if not low <= number <= high or LARGEST_NUMBER < abs(number) < math.inf:
        if high >= LARGEST_NUMBER:
            raise expected("a number that fits a 32-bit float", value)
        raise expected(f"{low:g} to {high:g}", value)
    return float(number)


def _integer(field: Field, value: Any) -> int:
    if not _number(field, value).is_integer():
        raise expected("a whole number", value)
    return int(value)


def _flag(field: Field, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise expected("true or false", value)
    return bool(value)


def _text(field: Field, value: Any) -> str:
    if not isinstance(value, str):
        raise expected("text in quotes", value)
    return value


def _choice(field: Field, value: Any) -> Any:
    names = {str(choice): choice for choice in field.choices}
    word = f"{value:g}" if isinstance(value, float) else str(value).strip().lower()
    if word not in names:
        raise InputError(f'"{word[:40]}" is not one of {", ".join(names)}.')
    return names[word]


class UnchosenColor(str):
    """A colour's default. It reads as that colour, and can be told from the same colour given on purpose."""


def is_same_value(one: Any, other: Any) -> bool:
    return bool(one == other) and isinstance(one, UnchosenColor) == isinstance(other, UnchosenColor)


def _color(field: Field, value: Any) -> str:
    if isinstance(value, UnchosenColor):
        return value
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        raise expected('a colour such as "#e0a040"', value)
    if len(value) == 4:
        value = "#" + "".join(digit + digit for digit in value[1:])
    return str(value).lower()


def _path(field: Field, value: Any) -> str:
    if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
        raise expected("a file's path", value)
    path = str(value)
    if ".." in path:  # after a symbolic link, that is not the folder that the text suggests
        folder, name = os.path.split(path)
        as_text = os.path.abspath(folder)
        if os.path.isdir(folder) and os.path.realpath(folder) != os.path.realpath(as_text):
            return os.path.join(os.path.realpath(folder), name)
    return os.path.abspath(path)


def _mesh(field: Field, value: Any) -> str | Mesh:
    if isinstance(value, str) and not os.path.splitext(value)[1]:
        if value.lower() not in SHAPES:
            raise InputError(f'"{value[:40]}" is no built-in shape or model file. {suggestion(value, SHAPES)}')
        return value.lower()
    if isinstance(value, str | os.PathLike):
        return _path(field, value)
    if _is_list_of_points(value):
        return InlineMesh(tuple(_vector(field, point) for point in value))
    return Mesh.of(value)


def _is_list_of_points(value: Any) -> bool:
    """Tells a list of vertices from a (vertices, faces) pair, whose items are lists of lists."""
    if not (isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple)):
        return False
    return bool(value[0]) and isinstance(value[0][0], Real)


def as_list(value: Any, what: str, count: int | None = None) -> list[Any]:
    """The items of a sequence, which must have `count` of them if that is given."""
    if not isinstance(value, list | tuple) and (isinstance(value, str | bytes | Mapping) or not np.iterable(value)):
        raise expected(what, value)
    items = list(value)
    if count not in (None, len(items)):
        raise InputError(f"expected {what}, found {len(items)}.")
    return items


def _numbers(field: Field, value: Any, count: int | None = None) -> tuple[float, ...]:
    what = f"{count} numbers" if count else "a list of numbers"
    if isinstance(value, np.ndarray) and value.size in value.shape:  # a row or a column, as OpenCV returns them
        value = np.asarray(value).ravel()
    return tuple(_number(field, item) for item in as_list(value, what, count))


def _vector(field: Field, value: Any) -> Vector3:
    x, y, z = _numbers(field, value, 3)
    return x, y, z


def _rectangle(field: Field, value: Any) -> tuple[float, ...]:
    left, top, width, height = _numbers(field, value, 4)
    if width < 0 or height < 0:
        raise expected("left, top, width and height, of which the last two are not negative", value)
    return left, top, width, height


def _indices(field: Field, value: Any) -> tuple[int, ...]:
    """Whole numbers, sorted and each once. A single number stands for a list of one."""
    items = [value] if isinstance(value, int) else as_list(value, "a list of whole numbers")
    return tuple(sorted({_integer(field, item) for item in items}))


def _matrix(field: Field, value: Any) -> tuple[tuple[float, ...], ...]:
    # A PyGLM matrix iterates by columns but converts to rows.
    rows = value if isinstance(value, list | tuple) else np.asarray(value).tolist()
    return tuple(_numbers(field, row, 4) for row in as_list(rows, "4 rows of 4 numbers", 4))


def _changes(field: Field, value: Any) -> dict[str, Any]:
    """Nested tables as dotted keys: TOML reads `projection.near = 1` as a table within a table."""
    if not isinstance(value, Mapping):
        raise expected("a table of keys and their new values", value)
    flat: dict[str, Any] = {}
    for key, item in value.items():
        if isinstance(item, Mapping):
            flat |= {f"{key}.{inner}": leaf for inner, leaf in _changes(field, item).items()}
        else:
            flat[key] = item
    return flat


VALUE_CHECKS: dict[str, Callable[[Field, Any], Any]] = {
    "number": _number,
    "integer": _integer,
    "flag": _flag,
    "text": _text,
    "choice": _choice,
    "color": _color,
    "path": _path,
    "mesh": _mesh,
    "vector": _vector,
    "rectangle": _rectangle,
    "numbers": _numbers,
    "indices": _indices,
    "matrix": _matrix,
    "changes": _changes,
}
