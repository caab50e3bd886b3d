"""Text models, a block of lines at a time, split into words and numbers by numpy."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.geometry.linalg import Array

# Small enough to stay in the cache, and for no single call to keep the window's thread waiting.
_BLOCK_BYTES = 1 << 19
_LONGEST_LINE = 1 << 26
_MOST_DIGITS = 10
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}".encode()  # a model copied from a web page has them
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def refuse_wide_text(head: bytes) -> None:
    if head.startswith(_WIDE_MARKS) and b"\0" in head[2:4]:
        raise InputError("it is UTF-16 text. Save the file with the encoding UTF-8.")


def line_blocks(path: Path, progress: Progress, start: int = 0, line: int = 1) -> Iterator[tuple[bytes, int]]:
    """Whole lines, ended by \\n whatever ended them in the file, and the number of the first."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(4)
        refuse_wide_text(head)
        file.seek(start or 3 * head.startswith(codecs.BOM_UTF8))
        # Latin-1 passes every byte through, so names may be in any encoding.
        text = io.TextIOWrapper(file, "latin-1")
        while block := text.read(_BLOCK_BYTES):
            pieces = [block, text.readline(_LONGEST_LINE)]
            while "".join(pieces[-2:]).rstrip().endswith("\\") and pieces[-1]:
                pieces.append(text.readline(_LONGEST_LINE))
            if max(map(len, pieces)) == _LONGEST_LINE:
                raise InputError(f"a line near line {line} has no end, so this is not a text model.")
            data = "".join(pieces).encode("latin-1").replace(NO_BREAK_SPACE, b" ")
            progress(file.tell() / size)
            yield data, line
            line += data.count(b"\n")


class Words:
    """A block's lines that are not empty, and their words. \\r counts as a line's end only in messages."""

    def __init__(self, block: bytes, first_line: int) -> None:
        self._text, self._first_line = b"\n" + block + b"\n" * (_MOST_DIGITS + 3), first_line
        self._bytes = np.frombuffer(self._text, np.uint8)
        solid = self._bytes > 32
        self.starts = np.flatnonzero(solid[1:] > solid[:-1]) + 1
        firsts = np.searchsorted(self.starts, np.flatnonzero(self._bytes == 10))
        counts = np.diff(firsts)
        self.first_words, self.counts = firsts[:-1][counts > 0], counts[counts > 0]
        self.line_starts = self.starts[self.first_words]

    def lines_of(self, keyword: bytes) -> Array:
        """The lines that begin with this word, in either case."""
        lines = np.arange(len(self.line_starts))
        for place, letter in enumerate(keyword):
            lines = lines[self._bytes[self.line_starts[lines] + place] | 32 == letter]
        return lines[self._bytes[self.line_starts[lines] + len(keyword)] <= 32]

    def error(self, at: int, cause: str) -> InputError:
        start, end = self._text.rfind(b"\n", 0, at) + 1, self._text.find(b"\n", at)
        line = self._first_line + self._text.count(b"\n", 1, at) + self._text.count(b"\r", 0, at)
        shown = " ".join(self._text[start:end][:60].decode(errors="replace").split())
        return InputError(f"line {line}, `{shown}`: {cause}")

    def require(self, lines: Array, is_good: Array, cause: str) -> None:
        if not is_good.all():
            raise self.error(self.line_starts[lines[np.argmin(is_good)]], cause)

    def arguments(self, lines: Array) -> Array:
        """Where each word after the first begins, on these lines."""
        sizes = self.counts[lines] - 1
        before = np.cumsum(sizes) - sizes
        return np.asarray(self.starts[np.repeat(self.first_words[lines] + 1 - before, sizes) + np.arange(sizes.sum())])

    def numbers(self, lines: Array, keyword_length: int = 0) -> Array:
        """All the numbers on these lines, after their keyword."""
        if not len(lines):
            return np.zeros(0)
        ends = np.append(self.line_starts[1:], len(self._bytes))
        cuts = np.column_stack([self.line_starts[lines] + keyword_length, ends[lines]]).ravel()
        kept = np.repeat(np.arange(len(cuts) + 1) % 2 == 1, np.diff(cuts, prepend=0, append=len(self._bytes)))
        # Words are parted by spaces, so a comma can only be a decimal one.
        text = self._bytes[kept].tobytes().replace(b",", b".")
        values = _parsed(text, int(self.counts[lines].sum()) - len(lines) * bool(keyword_length))
        if values is not None:
            return values
        for (start, end), count in zip(cuts.reshape(-1, 2), self.counts[lines] - bool(keyword_length), strict=True):
            if _parsed(self._text[start:end].replace(b",", b"."), count) is None:
                break
        raise self.error(start, "this should be numbers.")

    def leading_integers(self, starts: Array) -> Array:
        """The whole number with which each of these words begins, up to a slash."""
        sign = self._bytes[starts]
        at = starts + ((sign == ord("-")) | (sign == ord("+")))
        values, reading = np.zeros(len(starts), np.int64), np.ones(len(starts), bool)
        for _ in range(_MOST_DIGITS):
            digits = self._bytes[at] - np.uint8(ord("0"))
            reading &= digits < 10
            if not reading.any():
                break
            values = np.where(reading, values * 10 + digits, values)
            at += reading
        is_good = ((self._bytes[at] <= 32) | (self._bytes[at] == ord("/"))) & (values > 0)
        if not is_good.all():
            raise self.error(starts[np.argmin(is_good)], "a vertex index is a whole number, counted from 1.")
        return np.where(sign == ord("-"), -values, values)


def _parsed(text: bytes, count: int) -> Array | None:
    try:
        values = np.fromstring(text, sep=" ")
    except ValueError:
        return None
    return values if len(values) == count else None
