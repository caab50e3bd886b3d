"""The open file: opening, saving, asking before work is lost, and following changes made elsewhere."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.assets import asset_files
from frustumlab.formats.scene_file import read_scene, write_scene
from frustumlab.formats.sources import CALIBRATION_SUFFIXES, MODEL_SUFFIXES, Opened, open_source
from frustumlab.scene.frame import Assets
from frustumlab.scene.scene import Scene
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.basic import ask_where_to_save, name_filter

_MOST_RECENT = 10
_Button = QMessageBox.StandardButton


class Documents(QObject):
    changed = Signal()  # the name, or whether there is unsaved work
    opened = Signal(object, object, object)  # the Opened, its assets, and what could not be read

    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(window)
        self._ui, self._store, self._window = context, context.store, window
        self.worker = Worker(self)
        self.worker.failed.connect(context.notices.error)
        self.path: Path | None = None  # the scene file that Save writes
        self._source, self._kind = "", "new"
        self._stamp: object = None  # of the file as it was last read or written
        self._watcher = QFileSystemWatcher(self)
        self._settle = QTimer(self, singleShot=True, interval=200)  # editors save in several steps
        self._watcher.fileChanged.connect(lambda: self._settle.start())
        self._watcher.directoryChanged.connect(lambda: self._settle.start())
        self._settle.timeout.connect(self._reload)
        self._store.history.cleanChanged.connect(self.changed)

    @property
    def name(self) -> str:
        if self._kind == "lesson":
            return self._store.scene.title
        return os.path.basename(self._source) or self._store.scene.title or "Untitled"

    @property
    def has_unsaved_work(self) -> bool:
        return not self._store.history.isClean()

    @property
    def recent(self) -> list[str]:
        return self._ui.preferences.text("recent").splitlines()[:_MOST_RECENT]

    @property
    def folder(self) -> Path:
        return Path(next(iter(self.recent), "./.")).parent

    def may_discard(self) -> bool:
        if not self.has_unsaved_work:
            return True
        box = QMessageBox(
            QMessageBox.Icon.Question,
            "Unsaved changes",
            f'Save the changes to "{self.name}"?',
            _Button.Save | _Button.Discard | _Button.Cancel,
            self._window,
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(_Button.Save)
        answer = box.exec()
        box.deleteLater()
        return self.save() if answer == _Button.Save else answer == _Button.Discard

    def new(self) -> None:
        self.worker.cancel()
        self.adopt(Opened(Scene(), "new"))

    def choose_and_open(self) -> None:
        kinds = {"Scenes": (".toml", ".png"), "Models": MODEL_SUFFIXES, "Calibrations": CALIBRATION_SUFFIXES}
        filters = [name_filter(*each) for each in (("Everything that opens", sum(kinds.values(), ())), *kinds.items())]
        path, _ = QFileDialog.getOpenFileName(
            self._window,
            "Open",
            str(self.folder),
            ";;".join([*filters, "All files (*)"]),
            options=QFileDialog.Option.HideNameFilterDetails,
        )
        if path:
            self.open(path)

    def open(self, source: str) -> None:
        size = self._store.view_size
        self.load(lambda progress: open_source(source, size=size, progress=progress), source)

    def load(self, read: Callable[[Progress], Opened], source: str = "", *, is_edited: bool = False) -> None:
        """The open scene stays until the new one has been read."""

        def work(progress: Progress) -> tuple[Opened, Assets, dict[str, str]]:
            opened = read(progress)
            self._ui.asset_cache.add(opened.meshes)
            return opened, *self._ui.asset_cache.load_readable(asset_files(opened.scene), progress)

        self.worker.submit(
            work,
            lambda result: self.adopt(*result, source=source, is_edited=is_edited),
            f"Reading {os.path.basename(source)}",
        )

    def adopt(
        self,
        opened: Opened,
        assets: Assets | None = None,
        problems: dict[str, str] | None = None,
        *,
        source: str = "",
        is_edited: bool = False,
    ) -> None:
        # From lesson to lesson nothing is lost, since Undo leads back. So nobody is asked to save an experiment.
        undoable = opened.kind == self._kind == "lesson"
        if not (undoable or self.may_discard()):
            return
        self._ui.notices.dismiss("error", "changed elsewhere", "welcome")
        self._store.reset(opened.scene, opened.time, undoable=undoable)
        if is_edited:
            self._store.history.resetClean()
        self._name_it(source, opened.kind)
        self.opened.emit(opened, assets, problems)

    def save(self) -> bool:
        return self._write(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        suggested = self.path or self.folder / f"{Path(self._source).stem or 'scene'}.toml"
        name = ask_where_to_save(self._window, "Save the scene", suggested, "Scenes")
        return name is not None and self._write(name)

    def _write(self, path: Path) -> bool:
        try:
            write_scene(self._store.scene, path)
        except InputError as error:
            self._ui.notices.error(f"Not saved. {error}")
            return False
        self._ui.notices.dismiss("error", "changed elsewhere")
        self._store.history.setClean()
        self._name_it(str(path), "scene")
        return True

    def _name_it(self, source: str, kind: str) -> None:
        is_file = bool(source) and kind != "lesson"
        self._source, self._kind = os.path.abspath(source) if is_file else source, kind
        self.path = Path(self._source) if is_file and kind == "scene" else None
        if is_file:
            self._ui.preferences.put("recent", "\n".join(dict.fromkeys([self._source, *self.recent])))
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if self.path:
            self._watcher.addPaths([str(self.path), str(self.path.parent)])
            self._stamp = _stamp(self.path)
        self.changed.emit()

    def _reload(self) -> None:
        if self.path is None or (stamp := _stamp(self.path)) in (None, self._stamp):
            return
        self._stamp = stamp
        self._watcher.addPath(str(self.path))  # a file that was replaced is no longer watched
        try:
            scene = read_scene(self.path)
        except InputError as error:
            self._ui.notices.post("changed elsewhere", f"Not reloaded. {error}", is_error=True)
            return
        self._ui.notices.dismiss("changed elsewhere")
        if self.has_unsaved_work:
            offer = {"Load it": partial(self._take_from_disk, scene)}
            self._ui.notices.post(
                "changed elsewhere", f"{self.name} was changed elsewhere. Your unsaved changes are still here.", offer
            )
        else:
            self._take_from_disk(scene)

    def _take_from_disk(self, scene: Scene) -> None:
        self._store.opened_scene = scene
        self._store.commit(scene, "reload")
        self._store.history.setClean()


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
