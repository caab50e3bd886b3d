"""Keeps a copy of unsaved work, and offers it back after a crash."""

import secrets
import shutil
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject

from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.formats.scene_file import read_scene, write_scene
from frustumlab.formats.sources import Opened
from frustumlab.scene.scene import Scene
from frustumlab_ui.document.document import Document
from frustumlab_ui.document.unsaved_source import UnsavedSource, read_unsaved_source, unsaved_source_of
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker

_DELAY_MS = 1000
_SCENE_FILE = "unsaved.toml"
_SOURCE_FILE = "unsaved-source.json"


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

    def _unsaved_work(self) -> tuple[Scene | None, UnsavedSource | None]:
        """A scene that is just the program's needs no copy."""
        document = self._document
        is_scene_unsaved = not self._context.store.history.isClean() and not document.program.gives_scene
        scene = self._context.store.scene if is_scene_unsaved else None
        if document.files_behind_lesson:  # that is worth more than an experiment in the lesson
            scene = document.files_behind_lesson[-1].scene
        return scene, unsaved_source_of(document.program)

    def _update_copy_soon(self) -> None:
        scene, source = self._unsaved_work()
        is_needed = scene is not None or source is not None
        if is_needed and self._own_folder not in self._locks:
            with suppress(OSError):  # without a place for the copy, the window still works
                self._own_folder.mkdir(parents=True, exist_ok=True)
            if lock := _try_lock(self._own_folder):
                self._locks[self._own_folder] = lock
        if self._own_folder in self._locks:
            work = partial(self._update_copy, scene, source)
            self.worker.submit(work, lambda _: None, delay_ms=_DELAY_MS if is_needed else 0)

    def _update_copy(self, scene: Scene | None, source: UnsavedSource | None, progress: Progress) -> None:
        """Writes the copy of each, or deletes it for None."""
        if source is None:
            (self._own_folder / _SOURCE_FILE).unlink(missing_ok=True)
        else:
            source.write(self._own_folder / _SOURCE_FILE)
        if scene is None:
            (self._own_folder / _SCENE_FILE).unlink(missing_ok=True)
        else:
            write_scene(scene, self._own_folder / _SCENE_FILE, keeps_layout=False)

    def offer_to_restore(self) -> None:
        """Posts a notice for the first copy that a crashed window left behind."""
        for folder in sorted(self._root.glob("*")):
            if folder in self._locks:
                continue
            lock = _try_lock(folder)
            if lock is None:
                continue
            self._locks[folder] = lock
            if not any((folder / name).exists() for name in (_SCENE_FILE, _SOURCE_FILE)):
                if not any(folder.glob("*.ply")):  # a restored scene that was then saved may still use its meshes
                    self._remove(folder)
                continue
            buttons = {"Restore": partial(self._restore, folder), "Discard": partial(self._discard, folder)}
            self._context.notices.post("recovery", "Frustum Lab stopped with unsaved changes last time.", buttons)
            return

    def _restore(self, folder: Path) -> None:
        try:
            scene = read_scene(folder / _SCENE_FILE) if (folder / _SCENE_FILE).exists() else None
            source = read_unsaved_source(folder / _SOURCE_FILE) if (folder / _SOURCE_FILE).exists() else None
        except InputError as error:
            self._context.notices.error(str(error))
            self._remove(folder)
            return
        if source:
            self._document.worker.submit(
                lambda progress: source.open(),
                lambda opened: self._show(folder, replace(opened, scene=scene or opened.scene), source.path),
                "Reading the unsaved source",
            )
        elif scene:
            self._show(folder, Opened(scene, "new"))

    def _show(self, folder: Path, opened: Opened, source: str = "") -> None:
        self._document.replace_with(opened, source=source, is_edited=True)
        if self._context.store.scene is opened.scene:
            self._update_copy_soon()
            self._update_copy(*self._unsaved_work(), no_progress)  # our own copy first, so that there is never none
            for name in (_SCENE_FILE, _SOURCE_FILE):
                (folder / name).unlink(missing_ok=True)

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
