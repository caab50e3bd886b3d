"""What differs between two scenes, or between two versions of a text, written for people."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import numpy as np

from frustumlab.common.numbers import counted, number_text
from frustumlab.editing.passes import with_pass_shown
from frustumlab.geometry.mesh import Mesh
from frustumlab.records.fields import Record, fields_of
from frustumlab.scene.scene import Scene

ABSENT = "—"  # stands for the value of a key that only the other scene has
_MESH_ARRAYS = ("vertices", "faces", "vertex_colors", "face_colors")


@dataclass(frozen=True)
class Difference:
    key: str  # as `--set` takes it, or a line's number
    in_a: str
    in_b: str
    subject: str = ""  # the name of the object, the pass or the file that it is in


def differing_keys(a: Scene, b: Scene) -> Iterator[Difference]:
    """The keys whose values differ, in the order of a scene file. Which pass is shown is no difference."""
    return _in_records(with_pass_shown(a, 0), with_pass_shown(b, 0), "", "")


def differing_lines(a: bytes, b: bytes, subject: str = "") -> Iterator[Difference]:
    """Each line that was changed, added or removed. It is numbered as in `a`, and cut down to the words that differ."""
    lines_a, lines_b = ([line.decode("utf-8-sig", "replace").strip() for line in each.splitlines()] for each in (a, b))
    for tag, start_a, end_a, start_b, end_b in SequenceMatcher(None, lines_a, lines_b).get_opcodes():
        if tag != "equal":
            pairs = zip_longest(lines_a[start_a:end_a], lines_b[start_b:end_b], fillvalue=ABSENT)
            for index, (in_a, in_b) in enumerate(pairs, start_a):
                number = min(index, end_a) + 1  # added lines all go before the same one
                yield Difference(f"line {number}", *_without_shared_ends(in_a, in_b), subject)


def _without_shared_ends(a: str, b: str) -> tuple[str, str]:
    """Both lines from the word before the first difference to the word after the last."""
    words_a, words_b = a.split(), b.split()
    changes = [each for each in SequenceMatcher(None, words_a, words_b).get_opcodes() if each[0] != "equal"]
    if not changes:
        return a, b
    head, tail = max(changes[0][1] - 1, 0), max(len(words_a) - changes[-1][2] - 1, 0)
    before, after = "… " if head else "", " …" if tail else ""
    cut_a, cut_b = (before + " ".join(words[head : len(words) - tail]) + after for words in (words_a, words_b))
    return cut_a, cut_b


def _in_records(a: Record, b: Record, prefix: str, subject: str) -> Iterator[Difference]:
    if a.kind != b.kind:
        yield Difference(f"{prefix}kind", a.kind, b.kind, subject)
    fields_a, fields_b = fields_of(type(a)), fields_of(type(b))
    for name, field in (fields_a | fields_b).items():
        key, value_a, value_b = prefix + name, getattr(a, name, None), getattr(b, name, None)
        is_in_both = name in fields_a and name in fields_b
        if not is_in_both:
            if value_a is not None or value_b is not None:
                yield Difference(key, _text(value_a, ABSENT), _text(value_b, ABSENT), subject)
        elif _is_same(value_a, value_b):
            continue
        elif value_a is None or value_b is None:
            unset = field.spec.unset or ABSENT
            yield Difference(key, _text(value_a, unset), _text(value_b, unset), subject)
        elif field.value_type == "table":
            yield from _in_records(value_a, value_b, f"{key}.", subject)
        elif field.value_type == "tables":
            yield from _in_lists(value_a, value_b, key)
        elif field.value_type == "matrix":
            for row, column in np.argwhere(np.not_equal(value_a, value_b)).tolist():
                cells = _told_apart(value_a[row][column], value_b[row][column])
                yield Difference(f"{key}.{row}.{column}", *cells, subject)
        else:
            yield Difference(key, *_told_apart(value_a, value_b), subject)


def _in_lists(a: Sequence[Record], b: Sequence[Record], key: str) -> Iterator[Difference]:
    """Lists of one length are compared place by place. Others are paired by name, so that a removal is one line."""
    if len(a) == len(b):
        for index, (in_a, in_b) in enumerate(zip(a, b, strict=True)):
            if in_a != in_b:
                yield from _in_records(in_a, in_b, f"{key}.{index}.", _name(in_b))
        return
    places_a, places_b = _places_by_name(a), _places_by_name(b)
    for name, index in places_a.items():
        if name not in places_b:
            yield Difference(f"{key}.{index}", _text(a[index]), ABSENT)
    for name, index in places_b.items():
        if name not in places_a:
            yield Difference(f"{key}.{index}", ABSENT, _text(b[index]))
        elif a[places_a[name]] != b[index]:
            yield from _in_records(a[places_a[name]], b[index], f"{key}.{index}.", _name(b[index]))


def _name(record: Record) -> str:
    return str(getattr(record, "name", ""))


def _places_by_name(records: Sequence[Record]) -> dict[tuple[str, int], int]:
    """Each record's index, by its name and by how many of that name there are up to it."""
    seen: Counter[str] = Counter()
    places = {}
    for index, name in enumerate(map(_name, records)):
        seen[name] += 1
        places[name, seen[name]] = index
    return places


def _is_same(a: Any, b: Any) -> bool:
    """Meshes are compared by their numbers here, since each reading of a program makes its meshes anew."""
    if a is not b and isinstance(a, Mesh) and isinstance(b, Mesh):
        return all(np.array_equal(getattr(a, name), getattr(b, name)) for name in _MESH_ARRAYS)
    return bool(a == b)


def _told_apart(a: Any, b: Any) -> tuple[str, str]:
    """Both values as text, with as many digits as it takes to see the difference."""
    for digits in (4, 7, 17):
        texts = _text(a, digits=digits), _text(b, digits=digits)
        if texts[0] != texts[1]:
            return texts
    return texts[0], f"{texts[1]}, changed"


def _text(value: Any, unset: str = "", digits: int = 4) -> str:
    if value is None:
        return unset
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return number_text(value, digits)
    if isinstance(value, tuple):
        return "(" + ", ".join(_text(each, digits=digits) for each in value) + ")"
    if isinstance(value, Mesh):
        return f"a mesh of {counted(len(value.vertices), 'point')}"
    if isinstance(value, Record):
        return _name(value) or value.kind or "given"
    return " ".join(str(value).split()) or ABSENT
