"""Notices when files may have been changed by another program."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

_DELAY_MS = 200  # editors save in several steps


class FileWatcher(QObject):
    touched = Signal()  # a watched file, or something else in its folder

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._watcher.fileChanged.connect(self.signal_soon)
        self._watcher.directoryChanged.connect(self.signal_soon)
        self._timer.timeout.connect(self.touched)

    def watch(self, path: Path) -> None:
        """Call it again after each change: a file that was replaced is no longer watched."""
        self._watcher.addPaths([str(path), str(path.parent)])

    def clear(self) -> None:
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)

    def signal_soon(self) -> None:
        self._timer.start()
