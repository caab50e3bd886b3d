"""Text models, a block of lines at a time, split into words and numbers by numpy."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.geometry.arrays import Floats, Indices, Mask

# Small enough to stay in the cache, and for no single call to keep the window's thread waiting.
_BLOCK_BYTES = 1 << 19
_LONGEST_LINE = 1 << 26
_MOST_DIGITS = 10
_SPACE = ord(" ")  # this byte and all below it separate words
_LOWER_CASE_BIT = 0x20
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}".encode()  # a model copied from a web page has them
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def refuse_utf16(head: bytes) -> None:
    if head.startswith(_UTF16_MARKS) and b"\0" in head[2:4]:
        raise InputError("it is UTF-16 text. Save the file with the encoding UTF-8.")


def line_blocks(path: Path, progress: Progress, start: int = 0, line: int = 1) -> Iterator[tuple[bytes, int]]:
    """Blocks of whole lines from byte `start` on, with \\n as the line end, and each block's first line number."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(4)
        refuse_utf16(head)
        if start == 0 and head.startswith(codecs.BOM_UTF8):
            start = len(codecs.BOM_UTF8)
        file.seek(start)
        # Latin-1 passes every byte through, so names may be in any encoding.
        text = io.TextIOWrapper(file, "latin-1")
        while block := text.read(_BLOCK_BYTES):
            pieces = [block, text.readline(_LONGEST_LINE)]
            while "".join(pieces[-2:]).rstrip().endswith("\\") and pieces[-1]:
                pieces.append(text.readline(_LONGEST_LINE))
            if max(map(len, pieces)) == _LONGEST_LINE:
                raise InputError(f"a line near line {line} has no end, so this is not a text model.")
            data = "".join(pieces).encode("latin-1")
            if not data.isascii():
                data = data.replace(NO_BREAK_SPACE, b" ")
            progress(file.tell() / size)
            yield data, line
            line += int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))  # quicker than bytes.count


class Words:
    """The words of a block of text. A "line" below is an index among the block's lines that are not empty.

    A \\r stands for the end of a continued line: it separates words, and counts in the line numbers of messages.
    """

    def __init__(self, block: bytes, first_line: int) -> None:
        # The padding lets every scan look a little before and after a word with no check of bounds.
        self._text = b"\n" + block + b"\n" * (_MOST_DIGITS + 3)
        self._first_line = first_line
        self._bytes = np.frombuffer(self._text, np.uint8)
        is_in_word = self._bytes > _SPACE
        self.starts = np.flatnonzero(is_in_word[1:] > is_in_word[:-1]) + 1  # each word's offset
        firsts = np.searchsorted(self.starts, np.flatnonzero(self._bytes == ord("\n")))
        counts = np.diff(firsts)
        self.first_words = firsts[:-1][counts > 0]  # each line's first word, as an index into `starts`
        self.counts = counts[counts > 0]  # each line's number of words
        self.line_starts = self.starts[self.first_words]  # each line's offset
        self._first_letters = self._bytes[self.line_starts] | _LOWER_CASE_BIT

    def lines_of(self, keyword: bytes) -> Indices:
        """The lines that begin with this word, in either case."""
        lines = np.flatnonzero(self._first_letters == keyword[0])
        for place, letter in enumerate(keyword[1:], start=1):
            lines = lines[self._bytes[self.line_starts[lines] + place] | _LOWER_CASE_BIT == letter]
        return lines[self._bytes[self.line_starts[lines] + len(keyword)] <= _SPACE]

    def error(self, at: int, cause: str) -> InputError:
        """An error that quotes the line that holds this offset."""
        start = self._text.rfind(b"\n", 0, at) + 1
        end = self._text.find(b"\n", at)
        line = self._first_line + self._text.count(b"\n", 1, at) + self._text.count(b"\r", 0, at)
        shown = " ".join(self._text[start:end][:60].decode(errors="replace").split())
        return InputError(f"line {line}, `{shown}`: {cause}")

    def require(self, lines: Indices, is_good: Mask, cause: str) -> None:
        """Raises an error for the first of these lines that is not good."""
        if not is_good.all():
            raise self.error(self.line_starts[lines[np.argmin(is_good)]], cause)

    def argument_starts(self, lines: Indices) -> Indices:
        """The offset of each word after the first, on these lines."""
        sizes = self.counts[lines] - 1
        before = np.cumsum(sizes) - sizes
        return np.asarray(self.starts[np.repeat(self.first_words[lines] + 1 - before, sizes) + np.arange(sizes.sum())])

    def numbers(self, lines: Indices, keyword_length: int = 0) -> Floats:
        """All the numbers on these lines, after their keyword."""
        if not len(lines):
            return np.zeros(0)
        ends = np.append(self.line_starts[1:], len(self._bytes))
        spans = np.column_stack([self.line_starts[lines] + keyword_length, ends[lines]]).ravel()
        # The offsets alternately begin and end a run of bytes to keep.
        kept = np.repeat(np.arange(len(spans) + 1) % 2 == 1, np.diff(spans, prepend=0, append=len(self._bytes)))
        number_counts = self.counts[lines] - 1 if keyword_length else self.counts[lines]
        values = _parse_floats(self._bytes[kept].tobytes(), int(number_counts.sum()))
        if values is not None:
            return values
        # Only now go line by line, to find the one to name.
        for (start, end), count in zip(spans.reshape(-1, 2), number_counts, strict=True):
            if _parse_floats(self._text[start:end], count) is None:
                break
        raise self.error(start, "this should be numbers.")

    def leading_integers(self, starts: Indices) -> Indices:
        """The whole number with which each word at these offsets begins, up to a slash."""
        sign = self._bytes.take(starts)
        at = starts + ((sign == ord("-")) | (sign == ord("+")))
        values = np.zeros(len(starts), np.int64)
        digit_counts = np.zeros(len(starts), np.uint8)
        is_in_digits = np.ones(len(starts), bool)
        for place in range(_MOST_DIGITS):
            digits = self._bytes[place:].take(at) - np.uint8(ord("0"))
            is_in_digits &= digits < 10
            if not is_in_digits.any():
                break
            np.multiply(values, 10, out=values, where=is_in_digits)
            np.add(values, digits, out=values, where=is_in_digits)
            digit_counts += is_in_digits
        after = self._bytes.take(at + digit_counts)
        is_good = ((after <= _SPACE) | (after == ord("/"))) & (values > 0)
        if not is_good.all():
            raise self.error(starts[np.argmin(is_good)], "a vertex index is a whole number, counted from 1.")
        return np.where(sign == ord("-"), -values, values)

    def second_integers(self, starts: Indices) -> Indices:
        """The whole number after the first slash of each word at these offsets; 0 where there is none."""
        slashes = np.append(np.flatnonzero(self._bytes == ord("/")), len(self._bytes) - 2)
        gaps = np.flatnonzero(self._bytes <= _SPACE)
        after_slash = slashes[np.searchsorted(slashes, starts)] + 1
        has_one = (after_slash < gaps[np.searchsorted(gaps, starts)]) & (self._bytes[after_slash] != ord("/"))
        values = np.zeros(len(starts), np.int64)
        values[has_one] = self.leading_integers(after_slash[has_one])
        return values


def _parse_floats(text: bytes, count: int) -> Floats | None:
    """The numbers in the text, or None unless it is exactly this many numbers."""
    text = text.replace(b",", b".")  # words are parted by spaces, so a comma can only be a decimal one
    try:
        values = _parse_json_floats(text)
    except msgspec.DecodeError:  # JSON has no .5, +1 or nan
        try:
            values = np.fromstring(text, sep=" ")
        except ValueError:
            return None
    return values if len(values) == count else None


def _parse_json_floats(text: bytes) -> Floats:
    """The words read as a JSON list, which is four times as quick as numpy's own parser."""
    characters = np.frombuffer(b"[" + text.strip() + b"]", np.uint8).copy()
    is_gap = characters <= _SPACE
    characters[np.flatnonzero(is_gap[1:] > is_gap[:-1]) + 1] = ord(",")
    numbers = msgspec.json.decode(characters.data, type=list[float])
    return np.fromiter(numbers, float, len(numbers))
