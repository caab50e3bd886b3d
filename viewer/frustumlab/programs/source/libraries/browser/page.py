"""The tags of an HTML page, with the bytes that each takes up, and the sizes that its style sheets give."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html.parser import HTMLParser

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.parsing import with_plain_punctuation, without_fences

_HANDLER = re.compile(r"""\s(onload|onresize)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE)


@dataclass
class Tag:
    file: SourceFile
    where: Where
    name: str
    attributes: dict[str, str]
    content_span: tuple[int, int]
    attribute_spans: dict[str, tuple[int, int]] = field(default_factory=dict)  # of those that hold code

    @property
    def content(self) -> str:
        start, end = self.content_span
        return self.file.data[start:end].decode(errors="replace")


class _Reader(HTMLParser):
    def __init__(self, file: SourceFile) -> None:
        super().__init__()
        self.file = file
        self.tags: list[Tag] = []
        self._open: dict[str, list[Tag]] = {}
        self._line_starts = [0, *(match.end() for match in re.finditer(b"\n", without_fences(file)))]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        text, start = self.get_starttag_text() or "", self._offset()
        end = start + len(text)
        attributes = {name: value or "" for name, value in attrs}
        found = Tag(self.file, self.file.where(start, end), tag, attributes, (end, len(self.file.data)))
        for match in _HANDLER.finditer(text):
            quote = int(match[2][0] in "\"'")
            found.attribute_spans[match[1].lower()] = start + match.start(2) + quote, start + match.end(2) - quote
        self.tags.append(found)
        self._open.setdefault(tag, []).append(found)

    def handle_endtag(self, tag: str) -> None:
        if self._open.get(tag):
            closed = self._open[tag].pop()
            closed.content_span = closed.content_span[0], max(self._offset(), closed.content_span[0])

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """A browser takes `<![` as a comment, where the standard parser may raise an error."""
        return self.parse_bogus_comment(i)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column


def read_page(file: SourceFile) -> list[Tag]:
    reader = _Reader(file)
    reader.feed(with_plain_punctuation(without_fences(file)).decode("latin-1"))  # so that a character is a byte
    reader.close()
    return reader.tags


def declarations(style: str) -> dict[str, str]:
    """The properties in the text of a style attribute, or of one rule."""
    pairs = (each.partition(":") for each in style.lower().split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs}


def rules(sheets: Iterable[str]) -> list[tuple[str, dict[str, str]]]:
    """The last part of each selector, with its declarations."""
    found = []
    for sheet in sheets:
        first, *commented = sheet.split("/*")
        for rule in "".join([first, *(each.partition("*/")[2] for each in commented)]).split("}"):
            selectors, _, body = rule.partition("{")
            style = declarations(body)
            found += [(selector.split()[-1], style) for selector in selectors.split(",") if selector.split()]
    return found
