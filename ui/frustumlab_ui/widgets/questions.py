"""Asks before something is lost."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def ask_before_replacing(parent: QWidget, title: str, text: str, answers: Sequence[str]) -> str | None:
    """The answer that the user chose, or None for Cancel, which is the default."""
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = {answer: box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers}
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    chosen = next((answer for answer, button in buttons.items() if button is box.clickedButton()), None)
    box.deleteLater()
    return chosen


def ask_about_changes_elsewhere(parent: QWidget, file_name: str, answers: Sequence[str]) -> str | None:
    """Asks before saving over a file that another program changed. Returns the answer, or None for Cancel."""
    text = f'"{file_name}" was changed elsewhere since it was opened or saved here. Saving replaces those changes.'
    return ask_before_replacing(parent, "Changed elsewhere", text, answers)


def ask_to_save(parent: QWidget, name: str, remark: str) -> QMessageBox.StandardButton:
    """Asks what is to become of unsaved changes. Returns Save, Discard or Cancel."""
    button = QMessageBox.StandardButton
    text = f'Save the changes to "{name}"?\n\n{remark}'.strip()
    box = QMessageBox(
        QMessageBox.Icon.Question, "Unsaved changes", text, button.Save | button.Discard | button.Cancel, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(button.Save)
    answer = box.exec()
    box.deleteLater()
    return button(answer)
