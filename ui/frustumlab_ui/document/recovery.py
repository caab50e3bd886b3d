"""Keeps a copy of unsaved work, and offers it back after a crash."""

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
from frustumlab_ui.document.documents import Documents
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker

_QUIET_MS = 1000
_NAME = "unsaved.toml"


def _lock(folder: Path) -> QLockFile | None:
    """None while the window that owns the folder still runs."""
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(self, context: Context, documents: Documents) -> None:
        super().__init__(documents)
        self._ui, self._documents = context, documents
        self._root = context.preferences.folder / "recovery"
        self._own = self._root / secrets.token_hex(6)
        self._locks: dict[Path, QLockFile] = {}
        self.worker = Worker(self)
        context.store.scene_changed.connect(self._keep_soon)
        documents.changed.connect(self._keep_soon)

    def _keep_soon(self) -> None:
        scene = self._ui.store.scene if self._documents.has_unsaved_work else None
        if scene is not None and self._own not in self._locks:
            with suppress(OSError):  # without a place for the copy, the window still works
                self._own.mkdir(parents=True, exist_ok=True)
            if lock := _lock(self._own):
                self._locks[self._own] = lock
        if self._own in self._locks:
            self.worker.submit(partial(self._keep, scene), lambda _: None, delay_ms=0 if scene is None else _QUIET_MS)

    def _keep(self, scene: Scene | None, progress: Progress) -> None:
        if scene is None:
            (self._own / _NAME).unlink(missing_ok=True)
        else:
            write_scene(scene, self._own / _NAME)

    def offer(self) -> None:
        for folder in sorted(self._root.glob("*")):
            if folder in self._locks or not (lock := _lock(folder)):
                continue
            self._locks[folder] = lock
            if not (folder / _NAME).exists():
                if not any(folder.glob("*.ply")):  # a restored scene that was then saved may still use its meshes
                    self._remove(folder)
                continue
            offers = {"Restore": partial(self._restore, folder), "Discard": partial(self._discard, folder)}
            self._ui.notices.post("recovery", "Frustum Lab stopped with unsaved changes last time.", offers)
            return

    def _restore(self, folder: Path) -> None:
        try:
            scene = read_scene(folder / _NAME)
        except InputError as error:
            self._ui.notices.error(str(error))
            self._remove(folder)
            return
        self._documents.adopt(Opened(scene, "new"), is_edited=True)
        if self._ui.store.scene is scene:
            self._keep_soon()
            self._keep(scene, lambda share: None)  # our own copy first, so that there is never none
            (folder / _NAME).unlink(missing_ok=True)

    def _discard(self, folder: Path) -> None:
        self._remove(folder)
        self.offer()

    def _remove(self, folder: Path) -> None:
        self._locks.pop(folder).unlock()
        shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        """An offer that was never answered is made again next time."""
        self.worker.shut_down()
        if self._own in self._locks:
            self._remove(self._own)
        while self._locks:
            self._locks.popitem()[1].unlock()
