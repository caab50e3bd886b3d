"""The open scene's file on disk: what it held when it was last read or written, and whether that has changed."""

import hashlib
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from frustumlab.common.errors import InputError
from frustumlab.formats.files import checked_size, is_same_file
from frustumlab.formats.scene_file import MOST_BYTES
from frustumlab_ui.document.file_watcher import FileWatcher

_FileSignature = tuple[int, int, int]  # modification time, size and inode


class SavedScene(QObject):
    changed_elsewhere = Signal(object, object)  # the path, and the digest of its new content
    changed_back = Signal()  # it was written elsewhere, with the content that the open scene came from

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.path: Path | None = None  # None unless the scene came from a scene file, or was saved as one
        self.digest: bytes | None = None  # of the content that the open scene came from, or was saved as
        self._signature: _FileSignature | None = None  # of the file as it was last looked at
        self._watcher = FileWatcher(self)
        self._watcher.touched.connect(self._look_for_change)

    def watch(self, path: Path | None) -> None:
        """Makes this the scene's file, instead of any other."""
        self.path = path
        self._watcher.clear()
        if path:
            self._watcher.watch(path)
            self._signature = _file_signature(path)

    def would_lose_changes(self, path: Path) -> bool:
        """Whether this path is the scene's file, and holds changes that were made elsewhere."""
        is_own_file = self.path is not None and is_same_file(path, self.path)
        return is_own_file and file_digest(path) not in (None, self.digest)

    def _look_for_change(self) -> None:
        if self.path is None:
            return
        signature = _file_signature(self.path)
        if signature is None or signature == self._signature:
            return
        self._signature = signature
        self._watcher.watch(self.path)
        digest = file_digest(self.path)
        if digest is not None and digest == self.digest:
            self.changed_back.emit()
        else:
            self.changed_elsewhere.emit(self.path, digest)


def file_digest(path: Path) -> bytes | None:
    """A hash of the file's content; None if it is gone, or could not be a scene file."""
    try:
        checked_size(path, MOST_BYTES)
        return hashlib.sha256(path.read_bytes()).digest()
    except (OSError, ValueError, InputError):
        return None


def _file_signature(path: Path) -> _FileSignature | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
