"""Helpers for the open and save dialogs."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def name_filter(title: str, suffixes: tuple[str, ...]) -> str:
    """A file dialog's filter for these suffixes, in lower and upper case: some dialogs tell them apart."""
    return f"{title} ({' '.join(f'*{each} *{each.upper()}' for each in suffixes)})"


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, kind: str, *, confirms: bool = True) -> Path | None:
    """The path that the user chose, or None if they cancelled. With `confirms`, it asks before choosing an old file."""
    dialog = QFileDialog(parent, title, str(suggested.parent), f"{kind} (*{suggested.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)  # so that it asks about overwriting the file that is really written
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not confirms)
    dialog.selectFile(suggested.name)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen
