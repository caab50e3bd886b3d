"""A text box, and a number box that never rounds or clamps. Both report only what the user types."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QToolTip

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief, parse_number, significant
from frustumlab_ui.widgets.text import tooltip

_LONGEST_NUMBER = 26  # characters; longer text on the clipboard is taken for a matrix or a call


class TextBox(QLineEdit):
    """Calls `accept` with edited text. If that raises InputError, it says why and shows the old text again."""

    focused = Signal()

    def __init__(self, accept: Callable[[str], object]) -> None:
        super().__init__()
        self._accept = accept
        self._shown = ""
        self.editingFinished.connect(self._finish)

    def show_text(self, text: str) -> None:
        """Shows the text. What the user is typing is kept, unless the text has changed."""
        is_overwritten = not self.isModified() and text != self.text()
        if text != self._shown or is_overwritten:
            self._shown = text
            self._restore()

    def _restore(self) -> None:
        self.setText(self._shown)
        if not self.hasFocus():
            self.setCursorPosition(0)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._submit(self.text())

    def _submit(self, text: str) -> None:
        try:
            self._accept(text)
        except InputError as error:
            QToolTip.showText(self.mapToGlobal(QPoint(0, self.height() // 2)), tooltip(str(error)), self)
        self._restore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self._restore()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self._is_window_shortcut(event)
        ):
            return False
        return super().event(event)

    def _is_window_shortcut(self, event: QKeyEvent) -> bool:
        """Whether the key is left to the window. Undo and Redo are, unless there is typing to undo."""
        keys = QKeySequence.StandardKey
        return not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo))


class NumberBox(TextBox):
    """Up and Down step the number. Left empty, an optional one is None."""

    def __init__(
        self, accept: Callable[[float | None], object], *, optional: bool = False, whole: bool = False
    ) -> None:
        def accept_text(text: str) -> None:
            is_unset = optional and text.strip() in ("", "auto")
            accept(None if is_unset else parse_number(text))

        super().__init__(accept_text)
        self._value: float | None = None
        self._whole = whole
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0.000001") + 10, super().sizeHint().height())

    def show_value(self, value: float | None) -> None:
        self._value = value
        if value is None:
            self.show_text("")
        elif isinstance(value, int):
            self.show_text(str(value))
        else:
            self.show_text(brief(value, 7).replace("∞", "inf"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if direction and self._value is not None and math.isfinite(self._value):
            step = 1 if self._whole else 10.0 ** (math.floor(math.log10(abs(self._value) or 1)) - 1)
            self._submit(repr(significant(self._value + direction * step, 10)))
        else:
            super().keyPressEvent(event)

    def _is_window_shortcut(self, event: QKeyEvent) -> bool:
        """A pasted matrix or call is left to the window too, wherever the cursor happens to be."""
        is_paste = event.matches(QKeySequence.StandardKey.Paste)
        if is_paste and len(QGuiApplication.clipboard().text().strip()) > _LONGEST_NUMBER:
            return True
        return super()._is_window_shortcut(event)
