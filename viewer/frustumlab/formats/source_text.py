"""A source file's bytes as an editor shows them, and back. What was not edited keeps its bytes."""

import re

_BYTE_ORDER_MARK = "\ufeff"
_LINE_END = re.compile(r"(\r\n|\r|\n)")
_REPLACEMENT = "\ufffd"
# Bytes that are not UTF-8, and characters that an editor would take for the end of a line.
_NOT_SHOWN = re.compile("[\udc80-\udcff\u2028\u2029\ufdd0\ufdd1\ufffd]")


def shown_text(data: bytes) -> str:
    """The text for an editor: with no byte-order mark, and a newline at each line's end."""
    text = data.decode("utf-8-sig", "surrogateescape")
    return _NOT_SHOWN.sub(_REPLACEMENT, _LINE_END.sub("\n", text))


def with_shown_text(data: bytes, text: str) -> bytes:
    """The file's bytes after its shown text was changed to this. A new line ends as the one in its place did."""
    stored = data.decode("utf-8", "surrogateescape")
    mark = _BYTE_ORDER_MARK if stored.startswith(_BYTE_ORDER_MARK) else ""
    parts = _LINE_END.split(stored.removeprefix(mark))  # lines, with their ends between them
    old_lines, new_lines = shown_text(data).split("\n"), text.split("\n")
    most_kept = min(len(old_lines), len(new_lines)) - 1
    head = _equal_count(old_lines[:most_kept], new_lines)
    tail = _equal_count(old_lines[::-1][: most_kept - head], new_lines[::-1])
    start, end = 2 * head, len(parts) - 2 * tail
    line_end = parts[min(start + 1, len(parts) - 2)] if len(parts) > 1 else "\n"
    not_shown = iter(_NOT_SHOWN.findall("".join(parts[start:end])))
    changed = line_end.join(new_lines[head : len(new_lines) - tail])
    changed = re.sub(_REPLACEMENT, lambda match: next(not_shown, match[0]), changed)
    return "".join([mark, *parts[:start], changed, *parts[end:]]).encode("utf-8", "surrogateescape")


def _equal_count(old_lines: list[str], new_lines: list[str]) -> int:
    """How many of the old lines, from the first on, are unchanged."""
    return next((index for index, line in enumerate(old_lines) if line != new_lines[index]), len(old_lines))
