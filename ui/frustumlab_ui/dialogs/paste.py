"""Shows how pasted text can be read, asks for unknown names, and lets the user choose."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QWidget,
)

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief
from frustumlab.formats.paste import MOST_CHARACTERS, decode
from frustumlab.formats.paste.expressions import UnknownNames, likely_value, typed_value
from frustumlab.formats.paste.reading import Reading
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import Card, clear, code_font, column, configured, scrolling, text_label, tint, tip

_EXAMPLE = "Sixteen numbers from a log, or a call such as\ngluPerspective(45, 800.0 / 600, 0.1, 100);"


class PasteDialog(QDialog):
    def __init__(self, context: Context, text: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Paste a camera")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._ui = context
        self.readings: list[Reading] = []
        self.names: dict[str, QLineEdit] = {}
        self.text = configured(
            QPlainTextEdit(text[: MOST_CHARACTERS + 1], placeholderText=_EXAMPLE, tabChangesFocus=True),
            font=code_font(),
        )
        self.text.setFixedHeight(7 * self.text.fontMetrics().lineSpacing())
        self.message, self._form, self._cards = text_label(), QFormLayout(), column()
        self.choices = QButtonGroup(self)
        body = QWidget()
        body.setLayout(column(self.message, self._form, self._cards, None))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.use = buttons.addButton("Use this camera", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.text, scrolling(body), buttons, margin=12, spacing=8))
        self.resize(600, 440)
        self.text.textChanged.connect(self._read_afresh)
        self._read_afresh()
        (next(iter(self.names.values()), self.use) if self.readings or self.names else self.text).setFocus()

    def _read_afresh(self) -> None:
        typed, self.names = {name: box.text() for name, box in self.names.items()}, {}
        while self._form.rowCount():
            self._form.removeRow(0)
        try:
            decode(self.text.toPlainText())
        except UnknownNames as error:
            for name in error.names[:12]:
                likely = likely_value(name)
                self.names[name] = box = QLineEdit(typed.get(name, "" if likely is None else brief(likely, 7)))
                box.setToolTip(
                    tip("800 is a whole number and 800.0 is a float, as in your program. A vector is 0, 1, 0.")
                )
                box.textEdited.connect(self._read)
                self._form.addRow(text_label(f"{name[:40]} =", wrap=False), box)
        except InputError:
            pass  # shown below
        self._read()

    def _read(self) -> None:
        palette, self.readings = self._ui.theme.palette, []
        try:
            values = {name: typed_value(box.text()) for name, box in self.names.items() if box.text().strip()}
            self.readings = decode(self.text.toPlainText(), values)
            message = "The numbers fit more than one reading. The likeliest is first." * (len(self.readings) > 1)
            message = "The text uses names that it does not define. Are these their values?" if self.names else message
        except InputError as error:
            message = str(error)[:1].upper() + str(error)[1:]
        self.message.setText(message)
        self.message.setVisible(bool(message))
        tint(self.message, palette.ink if self.readings or self.names else palette.wrong)
        for old in self.choices.buttons():
            self.choices.removeButton(old)
        clear(self._cards)
        for index, reading in enumerate(self.readings):
            choice, card = configured(QRadioButton(reading.title()), checked=not index), Card()
            notes = [text_label(note, bold=True) for note in reading.notes]
            card.setLayout(column(choice, text_label("\n".join(reading.details())), *notes, margin=9))
            self.choices.addButton(choice, index)
            self._cards.addWidget(card)
        self.use.setEnabled(bool(self.readings))
        self.use.setDefault(True)

    def _apply(self) -> None:
        store = self._ui.store
        store.commit(self.readings[self.choices.checkedId()].applied_to(store.scene), "paste camera")
        self.accept()
