"""The Open dialogs: for a file, with a filter for each kind of source, and for a folder."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from frustumlab.formats.sources import CALIBRATION_SUFFIXES, MODEL_SUFFIXES, PROGRAM_SUFFIXES
from frustumlab_ui.widgets.file_dialogs import name_filter

_SCENE_SUFFIXES = (".toml", ".png")


def ask_what_to_open(parent: QWidget, folder: Path, kind: str) -> str:
    """The chosen path; empty if the user cancels. The dialog starts on the first filter that begins with `kind`."""
    all_suffixes = (*_SCENE_SUFFIXES, *MODEL_SUFFIXES, *CALIBRATION_SUFFIXES, *PROGRAM_SUFFIXES)
    filters = [
        name_filter("Everything that opens", all_suffixes),
        name_filter("Scenes", _SCENE_SUFFIXES),
        name_filter("Programs", PROGRAM_SUFFIXES),
        name_filter("Models", MODEL_SUFFIXES),
        name_filter("Calibrations", CALIBRATION_SUFFIXES),
        "All files (*)",
    ]
    first = next(each for each in filters if each.startswith(kind))
    options = QFileDialog.Option.HideNameFilterDetails
    path, _ = QFileDialog.getOpenFileName(parent, "Open", str(folder), ";;".join(filters), first, options=options)
    return path


def ask_which_folder_to_open(parent: QWidget, folder: Path) -> str:
    """The chosen path; empty if the user cancels."""
    return QFileDialog.getExistingDirectory(parent, "Open a dataset's folder", str(folder))
