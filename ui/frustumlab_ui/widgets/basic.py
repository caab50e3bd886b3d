"""Small pieces that the panels share."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, SignalInstance
from PySide6.QtGui import QAction, QColor, QFont, QFontDatabase, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

Widget = TypeVar("Widget", bound=QWidget)


def configured(widget: Widget, **properties: object) -> Widget:
    """PySide takes inherited properties as keywords too, but its type stubs do not say so."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    return widget


def tip(text: str, call: str = "") -> str:
    """As rich text, which wraps, with the user's own words escaped."""
    return f"<p>{html.escape(text)}</p>" + (f"<p><code>{html.escape(call)}</code></p>" if call else "")


def text_label(text: str = "", *, faint: bool = False, bold: bool = False, wrap: bool = True) -> QLabel:
    """Never rich text, whatever an object is called."""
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


def button(text: str, clicked: Callable[[], object], tooltip: str = "") -> QPushButton:
    widget = configured(
        QPushButton(text.replace("&", "&&"), autoDefault=False), toolTip=tip(tooltip) if tooltip else ""
    )
    widget.clicked.connect(lambda: clicked())
    return widget


def tool_button(action: QAction) -> QToolButton:
    widget = configured(QToolButton(autoRaise=True), iconSize=QSize(16, 16))
    widget.setDefaultAction(action)
    return widget


def _filled(layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 4) -> QHBoxLayout:
    """None is stretch."""
    layout = QHBoxLayout()
    _filled(layout, items, margin, spacing)
    return layout


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 5) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, items, margin, spacing)
    return layout


def discard(widget: QWidget) -> None:
    for box in widget.findChildren(QLineEdit):
        box.setModified(False)  # or, losing the keyboard, it would send its text to a key that is gone
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


class Card(QFrame):
    """A rounded plate, with a stripe of colour if it has one."""

    stripe = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().mid().color())
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            if self.stripe:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self.stripe))
                painter.drawRoundedRect(0, 0, 4, self.height(), 2, 2)


class Panel(QWidget):
    """Refreshes when its signals fire, but only while it can be seen."""

    def __init__(self, *signals: SignalInstance) -> None:
        super().__init__()
        self._is_stale, self.is_exposed = True, False
        for signal in signals:
            signal.connect(self.invalidate)

    def refresh(self) -> None:
        raise NotImplementedError

    def invalidate(self) -> None:
        self._is_stale = not self.is_exposed
        if self.is_exposed:
            self.refresh()

    def set_exposed(self, exposed: bool) -> None:
        """Only the dock knows: one behind another's tab still counts as visible to Qt."""
        self.is_exposed = exposed
        if exposed and self._is_stale:
            self.invalidate()


def scrolling(widget: QWidget) -> QScrollArea:
    area = configured(QScrollArea(widgetResizable=True), frameShape=QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def shrinkable(widget: Widget) -> Widget:
    """Takes the width that it is given, whatever its text."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return widget


def name_filter(title: str, suffixes: tuple[str, ...]) -> str:
    """In both cases: some file dialogs tell them apart."""
    return f"{title} ({' '.join(f'*{each} *{each.upper()}' for each in suffixes)})"


def tint(label: QLabel, color: str) -> None:
    if label.palette().color(label.foregroundRole()) != QColor(color):
        colors = label.palette()
        colors.setColor(label.foregroundRole(), QColor(color))
        label.setPalette(colors)


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, kind: str) -> Path | None:
    """The dialog adds a missing suffix itself, so that it asks about overwriting the right file."""
    dialog = QFileDialog(parent, title, str(suggested.parent), f"{kind} (*{suggested.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.selectFile(suggested.name)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen
