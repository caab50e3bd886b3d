"""Dotted keys, such as `projection.near` and `objects.0.position.2`, that address a value in a scene."""

from typing import Any, TypeVar

from frustumlab.records.declarations import Field
from frustumlab.records.fields import FieldError, Record, fields_of, find_field

AnyRecord = TypeVar("AnyRecord", bound=Record)
_ABSENT = object()  # differs from every value


def get_value(root: Record, key: str) -> Any:
    return _walk(root, key)[-1]


def field_at(root: Record, key: str) -> Field:
    """The field that a key addresses; for one number of a vector, the vector's field."""
    steps = zip(_walk(root, key), key.split("."), strict=False)
    record, name = [(node, name) for node, name in steps if isinstance(node, Record) and name != "kind"][-1]
    return find_field(type(record), name)


def with_value(root: AnyRecord, key: str, value: Any) -> AnyRecord:
    """A copy of the record with the value at the key replaced."""
    names = key.split(".")
    parents = _walk(root, key)[:-1]
    for depth in reversed(range(len(names))):
        parent, name = parents[depth], names[depth]
        if isinstance(parent, Record):
            try:
                value = parent.replace(**{name: value})
            except FieldError as error:
                raise FieldError(".".join([*names[:depth], error.key]), error.cause) from None
        else:
            value = (*parent[: int(name)], value, *parent[int(name) + 1 :])
    assert isinstance(value, type(root))
    return value


def differences(old: Any, new: Any, key: str = "") -> dict[str, Any]:
    """The dotted keys, with their new values, in which two records differ."""
    if old == new:
        return {}
    found = {}
    if isinstance(new, Record):
        names = new.__struct_fields__
        if isinstance(old, Record) and old.kind == new.kind:
            pairs = [(name, getattr(old, name), getattr(new, name)) for name in names]
        else:
            if new.kind:
                found[f"{key}.kind"] = new.kind
            pairs = [(name, _ABSENT, getattr(new, name)) for name in names]
    elif isinstance(new, tuple) and new and isinstance(new[0], Record) and len(old) == len(new):
        pairs = [(str(index), *pair) for index, pair in enumerate(zip(old, new, strict=True))]
    else:
        return {key: new}
    for name, before, after in pairs:
        found |= differences(before, after, f"{key}.{name}".lstrip("."))
    return found


def _walk(root: Record, key: str) -> list[Any]:
    """The root, and each value on the way to the key."""
    if not isinstance(key, str):
        raise FieldError(repr(key), 'expected a dotted key, such as "projection.near".')
    nodes: list[Any] = [root]
    for name in key.split("."):
        node = nodes[-1]
        if isinstance(node, Record):
            try:
                if not (name == "kind" and node.kind):
                    find_field(type(node), name)
                nodes.append(getattr(node, name))
            except FieldError as error:
                raise FieldError(key, error.cause) from None
        elif node is None:
            raise FieldError(key, f'there is no "{name}" inside a value that is left out. Set all of it first.')
        elif not isinstance(node, tuple):
            raise FieldError(key, f'there is no "{name}" inside a single value.')
        elif name.isdecimal() and int(name) < len(node):
            nodes.append(node[int(name)])
        else:
            raise FieldError(key, f'there is no entry "{name}": the list has {len(node)}, counted from 0.')
    return nodes


def number_keys(record: Record, prefix: str = "") -> list[str]:
    """The key of every single number in the record and its tables."""
    keys = []
    for name, field in fields_of(type(record)).items():
        key, value = prefix + name, getattr(record, name)
        if field.value_type in ("number", "integer"):
            keys.append(key)
        elif value is None:
            continue
        elif field.value_type in ("vector", "rectangle"):
            keys += [f"{key}.{place}" for place in range(len(value))]
        elif field.value_type == "matrix":
            keys += [f"{key}.{row}.{column}" for row in range(4) for column in range(4)]
        elif field.value_type == "table":
            keys += number_keys(value, f"{key}.")
        elif field.value_type == "tables":
            keys += [each for index, item in enumerate(value) for each in number_keys(item, f"{key}.{index}.")]
    return keys
