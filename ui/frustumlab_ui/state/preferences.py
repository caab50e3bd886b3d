"""What is remembered between launches. Whatever is damaged falls back to its default."""

import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths


class Preferences:
    def __init__(self) -> None:
        usual = Path(
            QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation), "frustumlab"
        )
        self.folder = Path(os.environ.get("FRUSTUMLAB_CONFIG") or usual)
        self._settings = QSettings(str(self.folder / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._settings.value(key)
        return value if isinstance(value, str) else default

    def blob(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def put(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)

    def flush(self) -> None:
        self._settings.sync()
