"""A program's files on disk: what each held when it was last read or written, watching them, and writing them."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from frustumlab.common.errors import InputError
from frustumlab.formats.files import Outputs, checked_size
from frustumlab.formats.programs import STANDARD_INPUT
from frustumlab.programs.source.files import MOST_SOURCE_BYTES
from frustumlab_ui.document.file_watcher import FileWatcher
from frustumlab_ui.widgets.file_dialogs import ask_where_to_save
from frustumlab_ui.widgets.questions import ask_about_changes_elsewhere


class SavedSources(QObject):
    changed_elsewhere = Signal(str, object)  # a file's name, and its bytes

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.data: dict[str, bytes] = {}  # by name: the version that the window's text started from
        self._last_seen: dict[str, bytes] = {}
        self._paths: dict[str, Path] = {}  # text that came from no file has none until it is saved
        self._watcher = FileWatcher(self)
        self._watcher.touched.connect(self._look_for_changes)

    def clear(self) -> None:
        self.data, self._last_seen, self._paths = {}, {}, {}
        self._watcher.clear()

    def add(self, name: str, data: bytes) -> None:
        """Notes a file that has been read, unless it is known already."""
        if name in self.data:
            return
        self.data[name] = self._last_seen[name] = data
        if name != STANDARD_INPUT:
            self._paths[name] = Path(name).absolute()
            self._watcher.signal_soon()  # it may have changed since it was read

    def add_as_on_disk(self, name: str) -> None:
        """Notes a file of which only an edited version has been read. One that is not there counts as empty."""
        self.add(name, (name != STANDARD_INPUT and _read(Path(name))) or b"")

    def write(self, files: Mapping[str, bytes], new_suffix: str) -> bool:
        """Writes all of them or none. Returns False if the user cancels; raises InputError if it fails."""
        paths = {}
        for name in files:
            path = self._path_to_write(name, new_suffix)
            if path is None:
                return False
            paths[name] = path
        with Outputs() as outputs:
            for name, data in files.items():
                with outputs.open(paths[name]) as file:
                    file.write(data)
        self._paths.update(paths)
        self.data.update(files)
        self._last_seen.update(files)
        self._watcher.signal_soon()
        return True

    def _path_to_write(self, name: str, new_suffix: str) -> Path | None:
        """It asks if there is no path yet, or if changes that were made elsewhere would be lost."""
        path = self._paths.get(name)
        if path is None:
            return ask_where_to_save(self._window, "Save the source", Path(f"main{new_suffix}"), "Programs")
        if _read(path) in (None, self.data[name]):
            return path
        return path if ask_about_changes_elsewhere(self._window, path.name, ["Replace"]) else None

    def _look_for_changes(self) -> None:
        for name, path in list(self._paths.items()):
            self._watcher.watch(path)
            data = _read(path)
            if data is not None and data != self._last_seen[name]:
                self._last_seen[name] = data
                self.changed_elsewhere.emit(name, data)


def _read(path: Path) -> bytes | None:
    """None if it is gone, or could not be a source file."""
    try:
        checked_size(path, MOST_SOURCE_BYTES)
        return path.read_bytes()
    except (OSError, InputError):
        return None
