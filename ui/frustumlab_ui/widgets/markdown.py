"""A label that shows a lesson's Markdown."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


def markdown_label(markdown: str) -> QLabel:
    """A label that shows the Markdown. Its formulas keep the present theme's colours, so remake it for another."""
    from frustumlab.formats.markdown import markdown_html

    label = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
    label.setText(markdown_html(markdown, label.palette().windowText().color().name()))
    label.setMinimumWidth(40)  # a long formula must not widen the window
    return label
