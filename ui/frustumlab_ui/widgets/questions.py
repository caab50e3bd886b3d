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
