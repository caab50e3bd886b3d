"""Records: the immutable tables that a scene is made of. Checks, `--set`, editors and the manual read their fields."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Self, get_args, get_type_hints

import msgspec

from frustumlab.common.errors import InputError, suggestion
from frustumlab.records.declarations import Field, declared_field
from frustumlab.records.values import VALUE_CHECKS, as_list, expected


class FieldError(InputError):
    """A value is malformed. Each table that holds it puts its own name in front of the key."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")
        self.key = key
        self.cause = cause


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """An immutable table of the scene file. However it is made, its values are checked and tidied."""

    def __post_init__(self) -> None:
        for field in fields_of(type(self)).values():
            self._store(field.name, checked(field, getattr(self, field.name)))

    def _store(self, name: str, value: Any) -> None:
        """Sets a field of the frozen record, while it is being made."""
        msgspec.structs.force_setattr(self, name, value)

    @property
    def kind(self) -> str:
        return kind_of(type(self))

    def replace(self, **changes: Any) -> Self:
        return type(self)(**msgspec.structs.asdict(self) | changes)


def kind_of(record: type[Record]) -> str:
    """The `kind` that picks this class in a scene file; empty for a table that has only one."""
    return str(record.__struct_config__.tag or "")


@cache
def fields_of(record: type[Record]) -> dict[str, Field]:
    hints = get_type_hints(record, include_extras=True)
    return {name: declared_field(name, *get_args(hints[name])) for name in record.__struct_fields__}


def find_field(record: type[Record], name: str) -> Field:
    """The record's field of this name, or an error that suggests the nearest."""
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
        if field.value_type == "table":
            return _table(field, value)
        if field.value_type == "tables":
            return _tables(field, value)
        return VALUE_CHECKS[field.value_type](field, value)
    except FieldError as error:
        raise FieldError(f"{field.name}.{error.key}", error.cause) from None
    except InputError as error:
        raise FieldError(field.name, str(error)) from None


def _table(field: Field, value: Any) -> Record:
    if isinstance(value, field.choices):
        assert isinstance(value, Record)
        return value
    if not isinstance(value, Mapping):
        raise expected("a table", value)
    values = dict(value)
    if len(field.choices) == 1:
        return build(field.choices[0], values)
    record = record_of_kind(field, values.pop("kind", None))
    return build(record, values)


def record_of_kind(field: Field, kind: Any) -> type[Record]:
    """The class that this `kind` picks among the field's choices."""
    kinds: dict[str, type[Record]] = {kind_of(record): record for record in field.choices}
    if kind is None:
        raise FieldError("kind", f"missing. Choose from: {', '.join(kinds)}.")
    if str(kind).lower() not in kinds:
        raise FieldError("kind", f'"{str(kind)[:40]}" is unknown. {suggestion(str(kind), kinds)}')
    return kinds[kind.lower()]


def _tables(field: Field, value: Any) -> tuple[Record, ...]:
    items = as_list(value, f"a list of tables, each headed [[{field.name}]]")
    if len(items) > field.spec.limits[1]:
        raise InputError(f"{len(items):,} entries; the limit is {field.spec.limits[1]:,.0f}.")
    if all(isinstance(item, field.choices) for item in items):
        return tuple(items)
    entries = (Field(str(index), field.spec, "table", False, field.choices) for index in range(len(items)))
    return tuple(map(checked, entries, items))


def build(record: type[Record], values: Mapping[str, Any]) -> Record:
    """A record from a table of values, refusing any unknown key."""
    for name in values:
        find_field(record, name)
    return record(**values)
