"""Labels, tooltips and fonts."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QLabel


def tooltip(text: str, call: str = "") -> str:
    """Tooltip HTML for plain text and, below it, an API call. HTML, because a plain tooltip does not wrap."""
    markup = f"<p>{html.escape(text)}</p>"
    if call:
        markup += f"<p><code>{html.escape(call)}</code></p>"
    return markup


def capitalized(text: str) -> str:
    """The text with a capital first letter. Unlike str.capitalize, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def utf16_length(text: str) -> int:
    """The length as Qt counts it, in which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def escape_mnemonics(text: str) -> str:
    """The text as a button or menu item must be given it, so that an ampersand shows."""
    return text.replace("&", "&&")


def text_label(text: str = "", *, faint: bool = False, bold: bool = False, wrap: bool = True) -> QLabel:
    """A plain-text label, so that a user's text is never read as markup."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if wrap:
        label.setMinimumWidth(40)  # a long path must not widen the window
    if faint:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    if bold:
        font = label.font()
        font.setBold(True)
        label.setFont(font)
    return label


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPointSizeF(max(QApplication.font().pointSizeF() - 1, 7))
    return font


def set_text_color(label: QLabel, color: str) -> None:
    if label.palette().color(label.foregroundRole()) != QColor(color):
        colors = label.palette()
        colors.setColor(label.foregroundRole(), QColor(color))
        label.setPalette(colors)
