"""Edits to TOML data, and how tomlkit makes them to keys and values, leaving all around them as it was written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.items import Array

from frustumlab.formats.toml_text import format_value

# In an array: what may come before an item, and what may follow it up to the end of its line.
_BEFORE_ITEM = re.compile(r"(?:[\s,]|#.*)*")
_AFTER_ITEM = re.compile(r"(?:[ \t]*,)?([ \t]*#.*)?")


@dataclass(frozen=True)
class TableEdit:
    """Changes to a table that is there: by key, a new value, None to remove the key, or a further edit.

    A list of tables that keeps its order is edited as a table whose keys are the indices.
    """

    changes: dict[Any, Any]


@dataclass(frozen=True)
class ListEdit:
    """The new items of a list of tables. Each is a new table, or an old item's index and the changes to it."""

    items: list[dict[str, Any] | tuple[int, TableEdit]]


def apply_change(parent: Any, names: Sequence[Any], change: Any) -> None:
    """Makes one of a TableEdit's changes at a path of keys below a tomlkit table or array."""
    name, *deeper = names
    if deeper:
        apply_change(parent[name], deeper, change)
    elif isinstance(change, TableEdit):
        for inner_name, inner_change in change.changes.items():
            apply_change(parent[name], [inner_name], inner_change)
    elif isinstance(change, ListEdit):
        parent[name] = _edited_array(parent[name], change)
    elif change is None:
        parent.pop(name, None)
    elif isinstance(parent, list) or name in parent:
        _replace(parent, name, change)
    else:
        parent[name] = tomlkit.value(format_value(change))


def _replace(parent: Any, name: str | int, value: Any) -> None:
    """Replaces only the numbers of a vector or matrix that differ, so that the rest keep their spelling."""
    old = parent[name]
    if isinstance(old, Array) and isinstance(value, list) and len(old) == len(value):
        for index, item in enumerate(value):
            _replace(old, index, item)
    elif old != value:
        if isinstance(old, int) and isinstance(value, float) and value.is_integer() and abs(value) < 1e6:
            value = int(value)
        parent[name] = tomlkit.value(format_value(value))


def _edited_array(array: Array, edit: ListEdit) -> Any:
    """An array of inline tables in its new order, each with the comments above and beside it."""
    text = array.as_string()
    surroundings = []
    position = len("[")
    for table in array:
        before = _BEFORE_ITEM.match(text, position)
        assert before
        after = _AFTER_ITEM.match(text, before.end() + len(table.as_string()))
        assert after
        surroundings.append((re.sub(r"(?m)^([ \t]*),", r"\1", before[0]), after[1] or ""))
        position = after.end()
    # A comment beside the opening bracket is about the whole array.
    opening, newline, rest = surroundings[0][0].partition("\n")
    surroundings[0] = (newline + rest, surroundings[0][1])
    indent = "\n" + rest.rpartition("\n")[2] if newline else " "
    pieces = []
    for item in edit.items:
        if isinstance(item, dict):
            pieces.append(f"{indent}{format_value(item)},")
            continue
        index, changes = item
        apply_change(array, [index], changes)
        lead, comment = surroundings[index]
        pieces.append(f"{lead or indent}{array[index].as_string()},{comment}")
    pieces.append(text[position:])
    result = "[" + opening
    for piece, previous in zip(pieces, [opening, *pieces], strict=False):
        if not piece.lstrip(" \t").startswith("\n") and "#" in previous.rpartition("\n")[2]:
            result += "\n"  # or the piece might become part of a comment
        result += piece
    return tomlkit.value(result)
