"""Keeps a copy of unsaved work, and offers it back after a crash."""

import os
import secrets
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.scene_file import read_scene, write_scene
from frustumlab.formats.sources import Opened
from frustumlab.scene.scene import Scene
from frustumlab_ui.document.document import Document
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker

_DELAY_MS = 1000
_FILE_NAME = "unsaved.toml"


def _try_lock(folder: Path) -> QLockFile | None:
    """Locks a recovery folder. Returns None if a running window holds it."""
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(self, context: Context, document: Document) -> None:
        super().__init__(document)
        self._context = context
        self._document = document
        self._root = context.preferences.folder / "recovery"
        self._own_folder = self._root / secrets.token_hex(6)
        self._locks: dict[Path, QLockFile] = {}
        self.worker = Worker(self)
        context.store.scene_changed.connect(self._update_copy_soon)
        document.changed.connect(self._update_copy_soon)

    def _update_copy_soon(self) -> None:
        scene = self._context.store.scene if self._document.has_unsaved_work else None
        if scene is not None and self._own_folder not in self._locks:
            with suppress(OSError):  # without a place for the copy, the window still works
                self._own_folder.mkdir(parents=True, exist_ok=True)
            if lock := _try_lock(self._own_folder):
                self._locks[self._own_folder] = lock
        if self._own_folder in self._locks:
            self.worker.submit(
                partial(self._update_copy, scene), lambda _: None, delay_ms=0 if scene is None else _DELAY_MS
            )

    def _update_copy(self, scene: Scene | None, progress: Progress) -> None:
        """Writes the copy, or deletes it if the scene is None."""
        if scene is None:
            (self._own_folder / _FILE_NAME).unlink(missing_ok=True)
        else:
            # The last copy has no comments to keep, and reading it again would take seconds in a large scene.
            write_scene(scene, self._own_folder / _FILE_NAME, original=Path(os.devnull))

    def offer_to_restore(self) -> None:
        """Posts a notice for the first copy that a crashed window left behind."""
        for folder in sorted(self._root.glob("*")):
            if folder in self._locks:
                continue
            lock = _try_lock(folder)
            if lock is None:
                continue
            self._locks[folder] = lock
            if not (folder / _FILE_NAME).exists():
                if not any(folder.glob("*.ply")):  # a restored scene that was then saved may still use its meshes
                    self._remove(folder)
                continue
            buttons = {"Restore": partial(self._restore, folder), "Discard": partial(self._discard, folder)}
            self._context.notices.post("recovery", "Frustum Lab stopped with unsaved changes last time.", buttons)
            return

    def _restore(self, folder: Path) -> None:
        try:
            scene = read_scene(folder / _FILE_NAME)
        except InputError as error:
            self._context.notices.error(str(error))
            self._remove(folder)
            return
        self._document.replace_with(Opened(scene, "new"), is_edited=True)
        if self._context.store.scene is scene:
            self._update_copy_soon()
            self._update_copy(scene, lambda fraction: None)  # our own copy first, so that there is never none
            (folder / _FILE_NAME).unlink(missing_ok=True)

    def _discard(self, folder: Path) -> None:
        self._remove(folder)
        self.offer_to_restore()

    def _remove(self, folder: Path) -> None:
        self._locks.pop(folder).unlock()
        shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        """Deletes this window's copy. Others stay, so an offer that was not answered is made again next time."""
        self.worker.shut_down()
        if self._own_folder in self._locks:
            self._remove(self._own_folder)
        for lock in self._locks.values():
            lock.unlock()
        self._locks.clear()
