"""The camera as code for the user's API."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from frustumlab.codegen import TARGETS, write_code
from frustumlab.common.errors import InputError
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import Panel, button, code_font, column, configured, row, tip
from frustumlab_ui.widgets.controls import Choice


class CodePanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store.setup_changed)
        self._ui = context
        self.target = Choice({name: target.title for name, target in TARGETS.items()}, self._choose)
        self.target.setToolTip(
            tip("The matrices are rebuilt for this target's clip space, so it draws the same picture.")
        )
        self.target.show_value(context.preferences.text("code target", "glm"))
        self.text = configured(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), font=code_font(), accessibleName="Code"
        )
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.copy = button(
            "Copy", lambda: QGuiApplication.clipboard().setText(self.text.toPlainText()), "Copies all of it."
        )
        header = row(self.target, self.copy)
        header.setStretch(0, 1)
        self.setLayout(column(header, self.text, margin=8))

    def _choose(self, name: str) -> None:
        self._ui.preferences.put("code target", name)
        self.refresh()

    def refresh(self) -> None:
        try:
            code, is_code = write_code(self._ui.store.frame, self.target.value), True
        except InputError as error:
            code, is_code = f"No code: {error}", False
        self.copy.setEnabled(is_code)
        self.text.setLineWrapMode(
            QPlainTextEdit.LineWrapMode.NoWrap if is_code else QPlainTextEdit.LineWrapMode.WidgetWidth
        )
        if code != self.text.toPlainText():
            bars = [(bar, bar.value()) for bar in (self.text.verticalScrollBar(), self.text.horizontalScrollBar())]
            self.text.setPlainText(code)
            for bar, value in bars:
                bar.setValue(value)
