"""The camera as code for the user's API."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from frustumlab.codegen import TARGETS, write_code
from frustumlab.common.errors import InputError
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import column, row
from frustumlab_ui.widgets.properties import with_properties
from frustumlab_ui.widgets.text import code_font, tooltip


class CodePanel(Panel):
    least_lines = 14

    def __init__(self, context: Context) -> None:
        super().__init__(context.store.frame_inputs_changed)
        self._context = context
        self.target = Choice({name: target.title for name, target in TARGETS.items()}, self._set_target)
        self.target.setToolTip(
            tooltip("The matrices are rebuilt for this target's clip space, so it draws the same picture.")
        )
        self.target.show_value(context.preferences.text("code target", "glm"))
        self.text = with_properties(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), font=code_font(), accessibleName="Code"
        )
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.copy = button(
            "Copy", lambda: QGuiApplication.clipboard().setText(self.text.toPlainText()), "Copies all of it."
        )
        header = row(self.target, self.copy)
        header.setStretch(0, 1)
        self.setLayout(column(header, self.text, margin=8))

    def _set_target(self, name: str) -> None:
        self._context.preferences.set("code target", name)
        self.refresh()

    def refresh(self) -> None:
        try:
            code = write_code(self._context.store.frame.shown_pass, self.target.value)
        except InputError as error:
            self.copy.setEnabled(False)
            self._show_text(f"No code: {error}", QPlainTextEdit.LineWrapMode.WidgetWidth)
        else:
            self.copy.setEnabled(True)
            self._show_text(code, QPlainTextEdit.LineWrapMode.NoWrap)

    def _show_text(self, text: str, wrap_mode: QPlainTextEdit.LineWrapMode) -> None:
        """Replaces the text and keeps the scroll position."""
        self.text.setLineWrapMode(wrap_mode)
        if text == self.text.toPlainText():
            return
        top = self.text.verticalScrollBar().value()
        left = self.text.horizontalScrollBar().value()
        self.text.setPlainText(text)
        self.text.verticalScrollBar().setValue(top)
        self.text.horizontalScrollBar().setValue(left)
