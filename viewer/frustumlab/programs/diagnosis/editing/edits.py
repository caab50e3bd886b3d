"""An edit: ranges of bytes with their replacements. All other bytes stay as they were saved."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile

# Each byte is one character of it, so that places in the text are places in the file.
BYTE_TEXT = "latin-1"


@dataclass(frozen=True)
class Change:
    file: str
    start: int
    end: int
    text: str  # as BYTE_TEXT


Changes = tuple[Change, ...]  # empty where the text does not allow the change


@dataclass(frozen=True)
class Edit:
    label: str
    changes: Changes


@dataclass(frozen=True)
class ChangedLines:
    """A run of whole lines, and those that take their place."""

    file: str
    line: int  # the first of the old ones, from 1
    old: tuple[str, ...]
    new: tuple[str, ...]


def replaced(where: Where | None, text: str) -> Changes:
    if where is None or where.file is None or where.start is None or where.end is None:
        return ()
    return (Change(where.file, where.start, where.end, text),)


def together(parts: Iterable[Changes]) -> Changes:
    """All of them, each once; or none, if one of them could not be made."""
    parts = list(parts)
    return tuple(dict.fromkeys(change for part in parts for change in part)) if all(parts) else ()


def edited_files(files: Mapping[str, SourceFile], changes: Changes) -> dict[str, bytes]:
    """The new bytes of the files that change. Empty if two changes overlap."""
    edited = {}
    for name in dict.fromkeys(change.file for change in changes):
        data, pieces, done = files[name].data, [], 0
        for change in sorted((each for each in changes if each.file == name), key=lambda each: (each.start, each.end)):
            if change.start < done:
                return {}
            pieces += [data[done : change.start], change.text.encode(BYTE_TEXT)]
            done = change.end
        edited[name] = b"".join([*pieces, data[done:]])
    return {name: data for name, data in edited.items() if data != files[name].data}


def changed_lines(name: str, old: bytes, new: bytes) -> list[ChangedLines]:
    before, after = old.splitlines(), new.splitlines()
    return [
        ChangedLines(name, old_start + 1, _shown(before[old_start:old_end]), _shown(after[new_start:new_end]))
        for kind, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(None, before, after).get_opcodes()
        if kind != "equal"
    ]


def unified_diff(path: str, old: bytes, new: bytes) -> bytes:
    """As git writes it. `path` has forward slashes."""
    names = f"a/{path}".encode(), f"b/{path}".encode()
    lines = difflib.diff_bytes(difflib.unified_diff, _git_lines(old), _git_lines(new), *names)
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def _git_lines(data: bytes) -> list[bytes]:
    """For git, only a line feed ends a line."""
    *whole, last = data.split(b"\n")
    lines = [line + b"\n" for line in whole]
    return [*lines, last] if last else lines


def _shown(lines: list[bytes]) -> tuple[str, ...]:
    return tuple(line.decode("utf-8-sig", "replace") for line in lines)
