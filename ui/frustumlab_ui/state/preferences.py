"""The settings that are kept between launches. A damaged one reads as its default."""

import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths


class Preferences:
    def __init__(self) -> None:
        default_folder = Path(
            QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation), "frustumlab"
        )
        self.folder = Path(os.environ.get("FRUSTUMLAB_CONFIG") or default_folder)
        self._settings = QSettings(str(self.folder / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._settings.value(key)
        return value if isinstance(value, str) else default

    def binary(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def set(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)

    def flush(self) -> None:
        self._settings.sync()
