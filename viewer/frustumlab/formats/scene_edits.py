"""The fewest changes that make a hand-written scene file hold another scene."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from frustumlab.formats.scene_paths import SceneFolder, map_paths
from frustumlab.formats.scene_toml import default_record, record_data
from frustumlab.formats.toml_values import ListEdit, TableEdit
from frustumlab.geometry.mesh import InlineMesh
from frustumlab.records.declarations import Field
from frustumlab.records.fields import Record, checked, fields_of
from frustumlab.records.values import UnchosenColor, is_same_value
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.scene import Scene

_MOST_COMPARISONS = 250_000  # beyond this many pairs of changed items, they are paired in order


def scene_edit(written: dict[str, Any], old: Scene, new: Scene, file: Path) -> TableEdit:
    """The changes to `written`, which is the data of `old`, after which it reads as `new` from `file`."""
    return _Comparison(file).table_edit(written, old, new, "")


class _Comparison:
    """In each method, `written` is what the file has, and `prefix` or `key` the dotted key of that."""

    def __init__(self, file: Path) -> None:
        folder = SceneFolder(file)
        self._absolute = cache(folder.absolute)
        self._relative = cache(lambda path: folder.relative(path) or Path(path).as_posix())

    def table_edit(self, written: dict[str, Any], old: Record, new: Record, prefix: str) -> TableEdit:
        fields = fields_of(type(new))
        changes: dict[Any, Any] = {}
        if old.kind != new.kind:
            changes = {name: None for name in written if name not in fields} | {"kind": new.kind}
        for name, field in fields.items():
            value = getattr(new, name)
            if name not in written or written[name] == "":
                if not is_same_value(value, _when_left_out(new, name)):
                    changes[name] = self._as_written(value, prefix + name)
            elif value is None or isinstance(value, UnchosenColor):
                changes[name] = None
            else:
                change = self._change(field, written[name], getattr(old, name), value, prefix + name)
                if change != TableEdit({}):
                    changes[name] = change
        return TableEdit(changes)

    def _change(self, field: Field, written: Any, old: Any, new: Any, key: str) -> Any:
        """The change to a key that the file has; an empty TableEdit for none."""
        if field.value_type == "table":
            return self.table_edit(written, old, new, f"{key}.")
        if field.value_type == "tables" and old and new:
            return self._list_edit(written, old, new, key)
        if field.value_type == "changes":
            return self._step_edit(written, new, key)
        if field.value_type in ("mesh", "path"):  # the same text names another file from another folder
            old = checked(field, map_paths(written, self._absolute, key))
        return TableEdit({}) if old == new else self._as_written(new, key)

    def _list_edit(self, written: list[Any], old: Sequence[Record], new: Sequence[Record], key: str) -> Any:
        items: list[dict[str, Any] | tuple[int, TableEdit]] = []
        for item, index in zip(new, _old_indices(old, new), strict=True):
            if index is None:
                items.append(self._as_written(item, f"{key}.0"))
            else:
                items.append((index, self.table_edit(written[index], old[index], item, f"{key}.{index}.")))
        kept = [item for item in items if isinstance(item, tuple)]
        if len(new) == len(old) and [index for index, _ in kept] == list(range(len(old))):
            return TableEdit({index: edit for index, edit in kept if edit.changes})
        return ListEdit(items)

    def _step_edit(self, written: dict[str, Any], new: dict[str, Any], key: str) -> TableEdit:
        """The changes to a step's dotted keys, which the file may have as quoted keys or as tables within tables."""
        changes: dict[str, Any] = {}
        left = dict(new)
        for name, value in written.items():
            if isinstance(value, dict):
                inner_keys = [each for each in left if each.startswith(f"{name}.")]
                inner = {each.removeprefix(f"{name}."): left.pop(each) for each in inner_keys}
                change = self._step_edit(value, inner, f"{key}.{name}") if inner else None
                if change != TableEdit({}):
                    changes[name] = change
            elif name not in left:
                changes[name] = None
            elif map_paths(value, self._absolute, f"{key}.{name}") != left.pop(name):
                changes[name] = self._as_written(new[name], f"{key}.{name}")
        return TableEdit(changes | self._as_written(left, key))

    def _as_written(self, value: Any, key: str) -> Any:
        if isinstance(value, Record):
            value = record_data(value, with_defaults=bool(value.kind))
        elif isinstance(value, InlineMesh):
            value = value.points
        elif isinstance(value, tuple) and value and isinstance(value[0], Record):
            value = [record_data(item) for item in value]
        return map_paths(value, self._relative, key)


def _when_left_out(record: Record, name: str) -> Any:
    if name == "name" and isinstance(record, SceneObject):
        return record.mesh_name
    return getattr(default_record(type(record)), name)


def _old_indices(old: Sequence[Record], new: Sequence[Record]) -> list[int | None]:
    """For each new item, the old one that it was: an equal one, or else the most alike. None for an added one."""
    old_values = [tuple(map(_hashable, astuple(item))) for item in old]
    new_values = [tuple(map(_hashable, astuple(item))) for item in new]
    found: dict[int, int] = {}
    unused: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, values in enumerate(old_values):
        if index < len(new) and values == new_values[index] and len(old) == len(new):
            found[index] = index
        else:
            unused[values].append(index)
    for index, values in enumerate(new_values):
        if index not in found and unused[values]:
            found[index] = unused[values].popleft()
    old_left = sorted(set(range(len(old))) - set(found.values()))
    new_left = [index for index in range(len(new)) if index not in found]
    if len(old_left) * len(new_left) > _MOST_COMPARISONS:
        found |= zip(new_left, old_left, strict=False)
    else:
        default = tuple(map(_hashable, astuple(default_record(type(old[0])))))
        pairs = [(index, old_index) for index in new_left for old_index in old_left]
        found |= _best_pairs(pairs, lambda a, b: _likeness(new_values[a], old_values[b], default))
    return [found.get(index) for index in range(len(new))]


def _best_pairs(pairs: list[tuple[int, int]], likeness: Callable[[int, int], int]) -> Iterator[tuple[int, int]]:
    """Pairs of a new and an old index, the most alike and then the nearest first, with no index used twice."""
    new_taken = set()
    old_taken = set()
    for new_index, old_index in sorted(pairs, key=lambda pair: (-likeness(*pair), abs(pair[0] - pair[1]))):
        if new_index in new_taken or old_index in old_taken:
            continue
        if likeness(new_index, old_index) >= 0:
            new_taken.add(new_index)
            old_taken.add(old_index)
            yield new_index, old_index


def _likeness(one: tuple[Any, ...], other: tuple[Any, ...], default: tuple[Any, ...]) -> int:
    """How many values that are not defaults two items share. It is -1 if they share none, and differ in several."""
    shared = sum(a == b != usual for a, b, usual in zip(one, other, default, strict=True))
    different = sum(a != b for a, b in zip(one, other, strict=True))
    if one[0] == other[0] != default[0]:  # the name, or a step's text, says more than all the rest
        return shared + len(one)
    if not shared and different > 2:
        return -1
    return shared


def _hashable(value: Any) -> Hashable:
    return repr(value) if isinstance(value, dict) else value
