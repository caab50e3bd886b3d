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
from frustumlab.common.numbers import number_text
from frustumlab.formats.given_values import scene_with_calibration_size
from frustumlab.formats.paste import MOST_CHARACTERS, decode
from frustumlab.formats.paste.names import UnknownNames, typed_value
from frustumlab.formats.paste.reading import Reading
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import STRETCH, clear_layout, column, in_scroll_area
from frustumlab_ui.widgets.properties import with_properties
from frustumlab_ui.widgets.text import capitalized, code_font, set_text_color, text_label, tooltip

_EXAMPLE = "A matrix, K or a pose from a log, or a call such as\ngluPerspective(45, 800.0 / 600, 0.1, 100);"


_NAME_HELP = "800 is a whole number and 800.0 is a float, as in your program. A vector is 0, 1, 0."
_MAX_NAMES = 12


class PasteDialog(QDialog):
    def __init__(self, context: Context, text: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Paste a camera")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context = context
        self.readings: list[Reading] = []
        self.names: dict[str, QLineEdit] = {}
        self._suggestions: dict[str, str] = {}
        self.text = with_properties(
            QPlainTextEdit(text[: MOST_CHARACTERS + 1], placeholderText=_EXAMPLE, tabChangesFocus=True),
            font=code_font(),
        )
        self.text.setFixedHeight(7 * self.text.fontMetrics().lineSpacing())
        self.message = text_label()
        self._form = QFormLayout()
        self._cards = column()
        self.choices = QButtonGroup(self)
        body = QWidget()
        body.setLayout(column(self.message, self._form, self._cards, STRETCH))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.use = buttons.addButton("Use this camera", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        layout = column(self.text, in_scroll_area(body), buttons, margin=12, spacing=8)
        if len(context.store.scene.all_passes) > 1:
            shown = context.store.frame.shown_pass.title
            target = f"It goes to the shown {shown}. Passes that share its projection or camera change too."
            layout.insertWidget(2, text_label(target, faint=True))
        self.setLayout(layout)
        self.resize(600, 440)
        self.text.textChanged.connect(self._on_text_changed)
        self._on_text_changed()
        self._set_first_focus()

    def _set_first_focus(self) -> None:
        if self.names:
            next(iter(self.names.values())).setFocus()
        elif self.readings:
            self.use.setFocus()
        else:
            self.text.setFocus()

    def _unknown_names(self) -> dict[str, float | None]:
        """With their likely values."""
        try:
            decode(self.text.toPlainText())
        except UnknownNames as error:
            return {name: error.likely_value(name) for name in error.names[:_MAX_NAMES]}
        except InputError:
            pass  # _decode shows it
        return {}

    def _on_text_changed(self) -> None:
        """Makes a box for each unknown name, keeping what was typed for it, and decodes the text again."""
        typed = {name: box.text() for name, box in self.names.items()}
        self.names = {}
        self._suggestions = {}
        while self._form.rowCount():
            self._form.removeRow(0)
        for name, likely in self._unknown_names().items():
            suggestion = "" if likely is None else number_text(likely, 7)
            self._suggestions[name] = suggestion
            box = QLineEdit(typed.get(name, suggestion))
            box.setToolTip(tooltip(_NAME_HELP))
            box.textEdited.connect(self._decode)
            self._form.addRow(text_label(f"{name[:40]} =", wrap=False), box)
            self.names[name] = box
        self._decode()

    def _decode(self) -> None:
        self.readings = []
        try:
            values = {name: typed_value(box.text()) for name, box in self.names.items() if box.text().strip()}
            self.readings = decode(self.text.toPlainText(), values)
            message = self._hint()
        except InputError as error:
            message = capitalized(str(error))
        self.message.setText(message)
        self.message.setVisible(bool(message))
        palette = self._context.theme.palette
        set_text_color(self.message, palette.ink if self.readings or self.names else palette.wrong)
        self._show_readings()

    def _hint(self) -> str:
        if self.names:
            return "The text does not give these values. Are they right?"
        if len(self.readings) > 1:
            return "The numbers fit more than one reading. The likeliest is first."
        return ""

    def _show_readings(self) -> None:
        for old in self.choices.buttons():
            self.choices.removeButton(old)
        clear_layout(self._cards)
        for index, reading in enumerate(self.readings):
            choice = with_properties(QRadioButton(reading.title()), checked=index == 0)
            notes = [text_label(note, bold=True) for note in reading.notes]
            card = Card()
            card.setLayout(column(choice, text_label("\n".join(reading.details())), *notes, margin=9))
            self.choices.addButton(choice, index)
            self._cards.addWidget(card)
        self.use.setEnabled(bool(self.readings))
        self.use.setDefault(True)

    def _apply(self) -> None:
        store = self._context.store
        reading = self.readings[self.choices.checkedId()]
        if all(box.text() == self._suggestions[name] for name, box in self.names.items()):
            reading = reading.with_size_assumed()
        store.commit(scene_with_calibration_size(reading.applied_to(store.scene)), "paste camera")
        self._context.findings_runner.note_paste(reading.remarks)
        self.accept()
