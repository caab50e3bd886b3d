"""Colours comments, strings, numbers and keywords, in Python and in the languages that look like C."""

import keyword
import re
from collections.abc import Iterator

from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextDocument

from frustumlab_ui.widgets.text import utf16_length

_COLORS = {
    "light": {"comment": "#667080", "string": "#0b7048", "number": "#a35200", "keyword": "#7a34b8", "call": "#0b5cad"},
    "dark": {"comment": "#8b95a3", "string": "#8fd19e", "number": "#f0b060", "keyword": "#cf9cf2", "call": "#74b9f0"},
}
_C_KEYWORDS = (
    "abstract as async attribute auto await bool boolean break byte case catch char class const constexpr continue "
    "default delete do double else enum export extends extern false final finally float fn for fun function highp if "
    "impl implements import in inline int interface layout let long lowp mat[234] match mediump mut namespace new null "
    "nullptr operator out override package precision private protected pub public return self short signed sizeof "
    "static struct super switch template this throw throws true try typedef typename uniform union unsigned use using "
    "val var varying vec[234] virtual void while "
    "companion constructor declare init is lateinit number object readonly satisfies string undefined when"
)
_STRING = r""""(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'"""
_NUMBER = r"(?<!\w)\.?\d(?:[eE][-+]|[\w.])*"
# What can span lines: its start, its end and its kind. A line's state is the index of the one that it leaves open.
_SPANS = (("/*", "*/", "comment"), ('"""', '"""', "string"), ("'''", "'''", "string"), ("`", "`", "string"))
_SPAN_INDEX = {start: index for index, (start, _, _) in enumerate(_SPANS)}
_NO_SPAN = -1


def _token_pattern(span: str, comment: str, keywords: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<span>{span})|(?P<comment>{comment})|(?P<string>{_STRING})|(?P<number>{_NUMBER})"
        rf"|(?P<keyword>{keywords})|(?P<call>\b\w+(?=\())"
    )


_C_TOKEN = _token_pattern(r'/\*|"""|`', "//.*", rf"^\s*#\s*\w+|\b(?:{_C_KEYWORDS.replace(' ', '|')})\b")
_PYTHON_TOKEN = _token_pattern("\"\"\"|'''", "#.*", rf"\b(?:{'|'.join(keyword.kwlist)})\b")
_LONGEST_LINE = 2000  # characters; a longer one is data or minified code


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.theme_name = "light"
        self.is_python = False

    def highlightBlock(self, text: str) -> None:
        for start, end, kind in self._tokens(text):
            if len(text) <= _LONGEST_LINE:
                color = QColor(_COLORS[self.theme_name][kind])
                self.setFormat(utf16_length(text[:start]), utf16_length(text[start:end]), color)

    def _tokens(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and kind of each. It also sets the line's state."""
        pattern = _PYTHON_TOKEN if self.is_python else _C_TOKEN
        span = self.previousBlockState()
        start = position = 0
        while True:
            if span != _NO_SPAN:
                _, closing, kind = _SPANS[span]
                found = text.find(closing, position)
                if found < 0:
                    yield start, len(text), kind
                    break
                position = found + len(closing)
                span = _NO_SPAN
                yield start, position, kind
            match = pattern.search(text, position)
            if match is None:
                break
            start, position = match.span()
            if match.lastgroup == "span":
                span = _SPAN_INDEX[match[0]]
            else:
                yield start, position, str(match.lastgroup)
        self.setCurrentBlockState(span)
