"""A text box, and a number box that never rounds or clamps. Both report only what the user types."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy, QToolTip

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text, parse_number, significant
from frustumlab_ui.widgets.text import tooltip

_LONGEST_NUMBER = 26  # characters; longer text on the clipboard is taken for a matrix or a call
_MOST_DIGITS = 7
_PADDING = 8  # pixels of a box's width that its text does not get
_FITTING_EVENTS = (QEvent.Type.Show, QEvent.Type.Resize, QEvent.Type.FocusIn, QEvent.Type.FocusOut)


class TextBox(QLineEdit):
    """Calls `accept` with edited text. If that raises InputError, it says why.

    After Enter, the old text is then shown again. Otherwise the user may not be looking, so theirs stays, marked.
    """

    focused = Signal()

    def __init__(self, accept: Callable[[str], object]) -> None:
        super().__init__()
        self._accept = accept
        self._shown = ""
        self.refusal = ""  # why the text in the box was not accepted
        self.returnPressed.connect(self._commit_or_revert)
        self.editingFinished.connect(self.commit)

    def show_text(self, text: str) -> None:
        """Shows the text. What the user is typing is kept, unless the text has changed."""
        is_overwritten = not self.isModified() and text != self.text()
        if text != self._shown or is_overwritten:
            self._shown = text
            self.revert()

    def revert(self) -> None:
        """Drops what was typed."""
        self._set_refusal("")
        self.setText(self._shown)
        if not self.hasFocus():
            self.setCursorPosition(0)

    def commit(self) -> None:
        """Submits what was typed, if anything was. Text that is refused stays, and the box is still modified."""
        if not self.isModified():
            return
        text = self.text()
        self.setModified(False)
        if refusal := self._submit(text):
            self.setText(text)
            self.setModified(True)
            self._set_refusal(refusal)

    def _commit_or_revert(self) -> None:
        self.commit()
        self.revert()

    def _submit(self, text: str) -> str:
        """Returns why the text was refused, or an empty string."""
        refusal = ""
        try:
            self._accept(text)
        except InputError as error:
            refusal = str(error)
            QToolTip.showText(self.mapToGlobal(QPoint(0, self.height() // 2)), tooltip(refusal), self)
        self.revert()
        return refusal

    def _set_refusal(self, refusal: str) -> None:
        if refusal != self.refusal:
            self.refusal = refusal
            self.setProperty("refused", bool(refusal))  # the theme's style sheet gives it a border
            self.style().unpolish(self)
            self.style().polish(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.revert()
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
        if QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+E"):
            return True  # Export. Under X11, a box would take it for End.
        keys = QKeySequence.StandardKey
        return not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo))


def commit_focused_box() -> None:
    """Commits the box that is being typed in. For what acts without taking the focus: a shortcut, an icon, a wheel."""
    if isinstance(box := QApplication.focusWidget(), TextBox):
        box.commit()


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
        self._prefix = ""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_prefix(self, prefix: str) -> None:
        """Shows a faint name before the number, such as its axis."""
        self._prefix = prefix
        self.setTextMargins(self.fontMetrics().horizontalAdvance(f"{prefix} "), 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._prefix:
            with QPainter(self) as painter:
                painter.setPen(self.palette().placeholderText().color())
                area = self.rect().adjusted(_PADDING // 2, 0, 0, 0)
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, self._prefix)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0.000001") + 10, super().sizeHint().height())

    def show_value(self, value: float | None) -> None:
        self._value = value
        if value is None:
            self.show_text("")
        elif isinstance(value, int):
            self.show_text(str(value))
        else:
            self.show_text(number_text(value, _MOST_DIGITS).replace("∞", "inf"))

    def revert(self) -> None:
        super().revert()
        self._fit_digits()

    def _fit_digits(self) -> None:
        """Shows only the digits that there is room for, until the box gets the focus."""
        if self.isModified() or not isinstance(self._value, float) or not math.isfinite(self._value):
            return
        text_width = self.width() - _PADDING - self.textMargins().left()
        room = math.inf if self.hasFocus() or not self.isVisible() else text_width
        for digits in range(_MOST_DIGITS, 0, -1):
            text = number_text(self._value, digits)
            if self.fontMetrics().horizontalAdvance(text) <= room:
                break
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        if event.type() in _FITTING_EVENTS:
            self._fit_digits()
        return super().event(event)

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
