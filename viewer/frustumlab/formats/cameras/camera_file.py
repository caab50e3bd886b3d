"""A file that may hold cameras, in the forms in which readers look at it. Each form is made once, on first use."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.cameras.documents import Syntax, parse_document, syntax_of
from frustumlab.formats.cameras.mapping import Keys
from frustumlab.formats.files import MEGABYTE, checked_size, errors_naming, read_text
from frustumlab.geometry.arrays import Table

MOST_BYTES = 4096 * MEGABYTE  # of a COLMAP file
MOST_TEXT_BYTES = 256 * MEGABYTE  # of any other
_HEAD_BYTES = 1 << 16
_COMMENT = re.compile(r"(#|%|//).*")
_DECIMAL_COMMAS = re.compile(r"\d,\d[-+\deE]*+[\s;]+-?\d|\d[\s;]+-?\d++,\d")
_SEPARATORS = re.compile(r"[\s,;\[\]\"]+")


class SideFileError(InputError):
    """A fault in one of the files that are read with the opened one. The message begins with that file's path."""


@contextmanager
def errors_in_side_file(path: Path) -> Iterator[None]:
    try:
        with errors_naming(path):
            yield
    except InputError as error:
        raise SideFileError(str(error)) from None


class CameraFile:
    def __init__(self, path: Path, progress: Progress) -> None:
        self.path = path
        self.progress = progress

    @cached_property
    def head(self) -> bytes:
        """The file's start, which is enough to tell most formats."""
        checked_size(self.path, MOST_BYTES)
        with self.path.open("rb") as file:
            return file.read(_HEAD_BYTES)

    @property
    def is_text(self) -> bool:
        return b"\0" not in self.head

    @cached_property
    def first_lines(self) -> list[str]:
        """The lines of the file's start that are not blank or comments."""
        text = self.head.decode("utf-8-sig", "replace") if self.is_text else ""
        return [line for line in map(str.strip, text.splitlines()) if line and not _COMMENT.match(line)]

    @cached_property
    def text(self) -> str:
        return read_text(self.path, MOST_TEXT_BYTES, errors="replace")  # only names and comments have accents

    @cached_property
    def syntax(self) -> Syntax | None:
        return syntax_of(self.first_lines)

    @cached_property
    def document(self) -> Any:
        """The lists and dictionaries of JSON, YAML or XML; None for any other file."""
        return parse_document(self.text, self.syntax) if self.syntax else None

    @cached_property
    def keys(self) -> Keys:
        """The document's top level. It is empty if the file is no such document."""
        return Keys(self.document if isinstance(self.document, dict) else {})

    def lines(self) -> Iterator[tuple[int, str]]:
        """The number and the text of each line, without comments and blank lines."""
        for number, line in enumerate(self.text.split("\n"), 1):
            if content := _COMMENT.sub("", line).strip():
                yield number, content

    @cached_property
    def first_row(self) -> list[float]:
        """The numbers of the first line, or of the second if that is the first with a digit after a line of titles."""
        for line in self.first_lines[:2]:
            if _DECIMAL_COMMAS.search(line):
                break
            try:
                if row := [float(word) for word in words_of(_COMMENT.sub("", line))]:
                    return row
            except ValueError:
                if self.syntax or re.search(r"(?<!\w)\d", line):
                    break
        return []

    def rows(self, meaning: str) -> tuple[list[str], Table]:
        """Each line's first word, and its numbers, as many as in `first_row`. An error quotes their `meaning`."""
        first_words, rows = [], []
        line_count = self.text.count("\n") + 1
        for index, (number, line) in enumerate(self.lines()):
            words = words_of(line)
            try:
                row = [float(word) for word in words]
            except ValueError:
                if index == 0:  # the titles
                    continue
                raise InputError(f"line {number}: expected only numbers, {meaning}.") from None
            if row and len(row) != len(self.first_row):
                raise InputError(f"line {number}: expected {meaning}; found {len(row)} numbers.")
            if row:
                first_words.append(words[0])
                rows.append(row)
            if index % 10_000 == 0:
                self.progress(number / line_count)
        return first_words, np.reshape(rows, (-1, len(self.first_row)))

    def why_unreadable(self) -> str:
        """Why no reader took the file; empty if that cannot be told."""
        if self.head.startswith((b"\xff\xfe", b"\xfe\xff")):
            return "it is not UTF-8 text. Save the file with the encoding UTF-8."
        if self.head.startswith(b"\x80"):
            return "it is a pickle, and those are never read, since they can run code."
        if not self.is_text:
            return "it is not UTF-8 text, a COLMAP model or a .npy array."
        if not self.first_lines:
            return "it is empty, or holds only comments."
        if self.document is not None:
            return "it has no camera_matrix (or K), nor the keys of another camera format."
        if any(map(_DECIMAL_COMMAS.search, self.first_lines[:2])):
            return "its numbers seem to have decimal commas. Write them with points."
        if self.first_row:
            return f"its lines of {len(self.first_row)} numbers fit no camera format."
        words = words_of(self.first_lines[0])
        strays = [word for word in words if not re.fullmatch(r"[-+]?[0-9.]+([eE][-+]?[0-9]+)?", word)]
        if strays and len(words) > 2 * len(strays):
            return f"its first line has {strays[0][:30]!r} among its numbers."
        return ""


def words_of(line: str) -> list[str]:
    """The words between spaces, commas, semicolons, quotes and square brackets."""
    return [word for word in _SEPARATORS.split(line) if word]
