"""Edits a TOML document section by section: a header, the comments just above it, and the keys below it.

tomlkit edits the keys. It is not given the whole document, because it gathers interleaved [[tables]] together, counts
the comment above a header to the table before, and takes many seconds over thousands of tables.
"""

import re
import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

import tomlkit

from frustumlab.formats.toml_text import format_table
from frustumlab.formats.toml_values import ListEdit, TableEdit, apply_change

Key = tuple[str | int, ...]  # such as ("passes", 1, "state")

_HEADER = re.compile(r"""(?m)^[ \t]*\[\[?(?P<name>[ \t]*[A-Za-z"'][\w \t."'-]*)\]\]?[ \t]*(#.*)?\n""")


@dataclass(eq=False)
class _Section:
    key: Key
    gap: str  # blank lines and free-standing comments, which stay where they are if the section goes
    head: str  # the header, and the comments just above it
    body: str
    before: list[str] = field(default_factory=list)  # sections that are put in front of it
    after: list[str] = field(default_factory=list)

    def take(self) -> str:
        """Removes the section, and returns its text, with a blank line first."""
        text = "\n" + self.head + self.body + "".join(self.after)
        self.head = ""
        self.body = ""
        self.after = []
        return text

    def text(self) -> str:
        parts = [*self.before, *self.after]
        if self.head or self.body:
            parts.insert(len(self.before), "\n" + self.head + self.body)
        if not parts and not self.gap.strip():
            return ""
        return self.gap + "".join(parts).removeprefix("\n")


def edited_toml(text: str, edit: TableEdit) -> str:
    """The valid TOML `text`, whose lines end in LF, with these changes."""
    if not edit.changes:
        return text
    document = _Document(text if text.endswith("\n") else text + "\n")
    document.change((), edit)
    return "".join(section.text() for section in document.sections) + document.ending + "".join(document.appended)


class _Document:
    def __init__(self, text: str) -> None:
        self.sections, self.ending = _split(text)
        self.appended: list[str] = []
        self._by_key = {section.key: section for section in self.sections}
        self._within: dict[Key, list[_Section]] = defaultdict(list)  # a table's own section, and those of its tables
        for section in self.sections:
            for length in range(1, len(section.key) + 1):
                self._within[section.key[:length]].append(section)

    def change(self, key: Key, change: Any) -> None:
        if isinstance(change, TableEdit) and (not key or self._within[key]):
            for name, inner in change.changes.items():
                self.change((*key, name), inner)
        elif isinstance(change, ListEdit) and self._within[key]:
            self._change_list(key, change)
        else:
            for section in self._within[key]:
                section.take()
            self._set(key, change)

    def _set(self, key: Key, change: Any) -> None:
        """Changes a key in the section that holds it. A new table gets a section of its own."""
        host = next(self._by_key[key[:end]] for end in reversed(range(len(key))) if key[:end] in self._by_key)
        body = tomlkit.parse(host.body)
        names = key[len(host.key) :]
        is_list_of_tables = isinstance(change, list) and bool(change) and isinstance(change[0], dict)
        if is_list_of_tables and len(key) == 1:
            body.pop(key[0], None)
            self.appended += [_new_section(f"[[{key[0]}]]", table) for table in change]
        elif isinstance(change, dict) and len(names) == 1:
            section = _new_section("[" + ".".join(name for name in key if isinstance(name, str)) + "]", change)
            place = self._within[host.key][-1].after if host.key else self.appended
            place.append(section)
        else:
            apply_change(body, names, change)
        host.body = body.as_string()

    def _change_list(self, key: Key, edit: ListEdit) -> None:
        """Leaves the items that keep their order where they are, and puts each other one after the one before it."""
        old_indices = list(dict.fromkeys(section.key[len(key)] for section in self._within[key]))
        new_indices = [None if isinstance(item, dict) else item[0] for item in edit.items]
        blocks = SequenceMatcher[Any](None, old_indices, new_indices, autojunk=False).get_matching_blocks()
        staying = {index for start, _, size in blocks for index in range(start, start + size)}
        place = self._within[key][0].before
        for item in edit.items:
            if isinstance(item, dict):
                place.append(_new_section(f"[[{key[0]}]]", item))
                continue
            index, changes = item
            self.change((*key, index), changes)
            if index in staying:
                place = self._within[*key, index][-1].after
            else:
                place += [section.take() for section in self._within[*key, index]]
        for removed in set(old_indices) - set(new_indices):
            for section in self._within[*key, removed]:
                section.take()


def _new_section(header: str, table: dict[str, Any]) -> str:
    return "\n".join(format_table(header, table)) + "\n"


def _split(text: str) -> tuple[list[_Section], str]:
    """The sections, of which the first has no header, and the blank lines and comments after the last."""
    sections = [_Section((), "", "", "")]
    list_lengths: Counter[Key] = Counter()
    start = 0
    for header in _HEADER.finditer(text):
        between = text[start : header.start()]
        if not _is_complete(between):  # the line is in a string or an array
            continue
        # Comments at the very top are about the file.
        is_top_comment = start == 0 and all(line.startswith("#") for line in between.splitlines())
        body, gap, comments = _body_gap_and_comments(between, may_end_in_comments_of_next=not is_top_comment)
        sections[-1].body = body
        sections.append(_Section(_key_of(header, list_lengths), gap, comments + header[0], ""))
        start = header.end()
    sections[-1].body, ending, _ = _body_gap_and_comments(text[start:], may_end_in_comments_of_next=False)
    return sections, ending


def _is_complete(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _body_gap_and_comments(text: str, *, may_end_in_comments_of_next: bool) -> tuple[str, str, str]:
    """Divides the text after a header: its own lines, those from a blank line on, and the next header's comments."""
    lines = re.findall(r".*\n", text)
    keys_end = len(lines)
    while keys_end and lines[keys_end - 1].lstrip()[:1] in ("", "#"):
        keys_end -= 1
    if '"""' in text or "'''" in text:  # the last lines of a string can look like comments
        keys_end = next(end for end in range(keys_end, len(lines) + 1) if _is_complete("".join(lines[:end])))
    blank = [index for index in range(keys_end, len(lines)) if lines[index].isspace()]
    if not may_end_in_comments_of_next:
        gap_end = len(lines)
    elif blank:
        gap_end = blank[-1] + 1
    else:
        gap_end = keys_end
    gap_start = blank[0] if blank else gap_end
    return "".join(lines[:gap_start]), "".join(lines[gap_start:gap_end]), "".join(lines[gap_end:])


def _key_of(header: re.Match[str], list_lengths: Counter[Key]) -> Key:
    """The key of the table that the header opens. Counts it in `list_lengths` if it is an item of a list."""
    key: Key = ()
    nested = tomllib.loads(f"{header['name']} = 0")
    while nested:
        ((name, nested),) = nested.items()
        key += (name,)
        if not nested and header[0].lstrip().startswith("[["):
            list_lengths[key] += 1
        if list_lengths[key]:
            key += (list_lengths[key] - 1,)
    return key
