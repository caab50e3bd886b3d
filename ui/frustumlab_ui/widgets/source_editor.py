"""A text editor for code, with line numbers and marked lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPen,
    QResizeEvent,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip, QWidget

from frustumlab_ui.widgets.highlighter import Highlighter
from frustumlab_ui.widgets.text import code_font, tooltip, utf16_length
from frustumlab_ui.widgets.theme import Theme

_MARK_WIDTH = 16
_PADDING = 6
_TAB_SPACES = 4
_WINDOW_SHORTCUTS = ("Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y", "Ctrl+E")


@dataclass(frozen=True)
class LineMark:
    line: int  # from 1
    text: str
    color: str
    is_fault: bool  # a disc and a tinted line; otherwise a ring


class SourceEditor(QPlainTextEdit):
    """It keeps no undo history: Undo and Redo are the window's."""

    edited = Signal()  # by the user

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._marks: list[tuple[QTextCursor, LineMark]] = []  # a cursor keeps to its line as others are typed
        self._is_setting_text = False
        self._highlighter = Highlighter(self.document())
        self.gutter = QWidget(self)
        self.gutter.installEventFilter(self)
        self.setAccessibleName("Source")
        self.setFont(code_font())
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)  # a dropped file is for the window to open
        self.setTabStopDistance(_TAB_SPACES * self.fontMetrics().horizontalAdvance(" "))
        self.blockCountChanged.connect(self._place_gutter)
        self.updateRequest.connect(lambda: self.gutter.update())
        self.cursorPositionChanged.connect(self._tint_lines)
        self.textChanged.connect(self._on_text_changed)
        theme.changed.connect(self._recolor)
        self._recolor()

    @property
    def text(self) -> str:
        """Unlike toPlainText, it keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    @property
    def line(self) -> int:
        """The number of the cursor's line, from 1."""
        return self.textCursor().blockNumber() + 1

    def show_file(self, text: str, *, is_python: bool) -> None:
        self._marks = []
        self._highlighter.is_python = is_python
        self._is_setting_text = True
        self.setPlainText(text)
        self._is_setting_text = False

    def show_version(self, text: str) -> None:
        """Replaces only what differs, and puts the cursor after it."""
        old = self.text
        if text == old:
            return
        head = _common_length(old, text)
        tail = _common_length(old[head:][::-1], text[head:][::-1])
        cursor = self.textCursor()
        cursor.setPosition(utf16_length(old[:head]))
        cursor.setPosition(utf16_length(old[: len(old) - tail]), QTextCursor.MoveMode.KeepAnchor)
        self._is_setting_text = True
        cursor.insertText(text[head : len(text) - tail])
        self._is_setting_text = False
        self.setTextCursor(cursor)

    def go_to_line(self, line: int) -> None:
        self.setTextCursor(self._cursor_at(line))
        self.centerCursor()

    def set_marks(self, marks: Sequence[LineMark]) -> None:
        """Marks these lines. Of several marks on one line, the first gives the colour."""
        self._marks = [(self._cursor_at(mark.line), mark) for mark in marks]
        self._tint_lines()
        self.gutter.update()

    def marks_by_line(self) -> dict[int, list[LineMark]]:
        marks: dict[int, list[LineMark]] = {}
        for cursor, mark in self._marks:
            marks.setdefault(cursor.blockNumber() + 1, []).append(mark)
        return marks

    def _cursor_at(self, line: int) -> QTextCursor:
        return QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1))

    def _on_text_changed(self) -> None:
        if not self._is_setting_text:
            self.edited.emit()

    def _recolor(self) -> None:
        self._highlighter.theme_name = self._theme.name
        self._is_setting_text = True
        self._highlighter.rehighlight()
        self._is_setting_text = False
        self._tint_lines()

    def _tint_lines(self) -> None:
        colors = {self.line: self._theme.widget_color("accent")}
        for line, (first, *_) in self.marks_by_line().items():
            if first.is_fault:
                colors[line] = first.color
        self.setExtraSelections([_tint(self._cursor_at(line), color) for line, color in colors.items()])

    def _place_gutter(self) -> None:
        digits = max(len(str(self.blockCount())), 2)
        width = _MARK_WIDTH + self.fontMetrics().horizontalAdvance("9" * digits) + _PADDING
        self.setViewportMargins(width, 0, 0, 0)
        area = self.contentsRect()
        self.gutter.setGeometry(area.left(), area.top(), width, area.height())

    def _paint_gutter(self) -> None:
        marks = self.marks_by_line()
        palette = self._theme.palette
        with QPainter(self.gutter) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self.font())
            painter.fillRect(self.gutter.rect(), QColor(self._theme.widget_color("window")))
            block = self.firstVisibleBlock()
            while block.isValid():
                area = self.blockBoundingGeometry(block).translated(self.contentOffset())
                if area.top() > self.gutter.height():
                    break
                line = block.blockNumber() + 1
                box = QRectF(0, area.top(), self.gutter.width() - _PADDING, self.fontMetrics().height())
                painter.setPen(QColor(palette.ink if line == self.line else palette.faint))
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(line))
                if line in marks:
                    _paint_mark(painter, marks[line][0], QPointF(_MARK_WIDTH / 2, box.center().y()))
                block = block.next()

    def _show_tooltip(self, event: QHelpEvent) -> None:
        line = self.cursorForPosition(event.pos()).blockNumber() + 1
        marks = self.marks_by_line().get(line, [])
        QToolTip.showText(event.globalPos(), "".join(tooltip(mark.text) for mark in marks), self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and watched is self.gutter:
            self._paint_gutter()
            return True
        if isinstance(event, QHelpEvent) and watched is self.gutter:
            self._show_tooltip(event)
            return True
        return super().eventFilter(watched, event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            self._show_tooltip(event)
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_gutter()

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and QKeySequence(event.keyCombination()).toString() in _WINDOW_SHORTCUTS
        ):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            cursor = self.textCursor()
            before = cursor.block().text()[: cursor.positionInBlock()]
            indent = before.removesuffix(before.lstrip(" \t"))
            self.insertPlainText(f"\n{indent}")
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)


def _common_length(one: str, other: str) -> int:
    """The length of the start that they share."""
    shorter = min(len(one), len(other))
    return next((index for index in range(shorter) if one[index] != other[index]), shorter)


def _paint_mark(painter: QPainter, mark: LineMark, center: QPointF) -> None:
    painter.setPen(QPen(QColor(mark.color), 1.5))
    painter.setBrush(QColor(mark.color) if mark.is_fault else Qt.BrushStyle.NoBrush)
    painter.drawEllipse(center, 3.5, 3.5)


def _tint(cursor: QTextCursor, color: str) -> QTextEdit.ExtraSelection:
    """A faint background for the line that starts at the cursor, however it is wrapped."""
    faint = QColor(color)
    faint.setAlpha(40)
    selection = QTextEdit.ExtraSelection()
    if not cursor.movePosition(QTextCursor.MoveOperation.NextBlock, QTextCursor.MoveMode.KeepAnchor):
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    selection.cursor = cursor
    selection.format.setBackground(faint)
    selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
    return selection
