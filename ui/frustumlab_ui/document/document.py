"""The open file: opening, saving, asking before work is lost, and following changes made elsewhere."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from frustumlab.common.errors import InputError, Progress
from frustumlab.editing.passes import with_pass_shown
from frustumlab.formats.assets import asset_files
from frustumlab.formats.programs import ProgramOptions, is_program
from frustumlab.formats.scene_file import read_scene, write_scene
from frustumlab.formats.sources import Opened, open_lesson, open_source
from frustumlab.scene.frame import Assets
from frustumlab.scene.scene import DEFAULT_SIZE, Scene
from frustumlab_ui.document.exchange_step import ExchangeStep
from frustumlab_ui.document.open_dialogs import ask_what_to_open, ask_which_folder_to_open
from frustumlab_ui.document.open_file import OpenFile
from frustumlab_ui.document.program import Program
from frustumlab_ui.document.saved_scene import SavedScene, file_digest
from frustumlab_ui.document.typed_text import TypedText
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.recent_files import add_recent_file, recent_files, recent_folder
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.file_dialogs import ask_where_to_save
from frustumlab_ui.widgets.questions import ask_about_changes_elsewhere, ask_to_save

_Button = QMessageBox.StandardButton


class Document(QObject):
    changed = Signal()  # the name, or whether there is unsaved work
    opened = Signal(object, object, object)  # the Opened, its assets, and the error for each unreadable file

    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(window)
        self._context = context
        self._store = context.store
        self._window = window
        self.worker = Worker(self)
        self.worker.failed.connect(context.notices.error)
        self.typed_text = TypedText(window, context.notices)
        self._other_inputs: list[Path] = []  # what was read with the scene, but for a scene file
        self.files_behind_lesson: list[OpenFile] = []  # scene files with unsaved changes, to which Undo leads back
        self._source = ""
        self._kind = "new"
        self._opened = Opened(Scene(), "new")
        self._is_opened_edited: bool | None = None  # None once the undo history has been told
        self._plain_digest: bytes | None = None  # of what was last saved, if it had no comments or layout of the user's
        self._saved = SavedScene(self)
        self._saved.changed_elsewhere.connect(self._reload)
        self._saved.changed_back.connect(lambda: context.notices.dismiss("changed elsewhere"))
        self._store.history.cleanChanged.connect(self.changed)
        self._store.history.indexChanged.connect(self._mark_if_edited)
        self.program = Program(context, window)
        self.program.changed.connect(self.changed)

    @property
    def path(self) -> Path | None:
        """The scene file that Save writes."""
        return self._saved.path

    @property
    def name(self) -> str:
        if self._kind == "lesson":
            return self._store.scene.title
        return os.path.basename(self._source) or self._store.scene.title or "Untitled"

    @property
    def has_unsaved_work(self) -> bool:
        if self.program.unsaved_files:
            return True
        return not self._store.history.isClean() and not self.program.gives_scene

    @property
    def inputs(self) -> list[Path]:
        """The files that the scene came from, which no export may replace."""
        return [self.path, *self._other_inputs] if self.path else self._other_inputs

    @property
    def unedited(self) -> Opened:
        """What was opened or last reloaded, before any step or edit."""
        if self._opened.program and self._opened.before_steps:
            return self._opened.before_steps
        return replace(self._opened, scene=self._store.opened_scene, files=tuple(self.inputs))

    @property
    def recent(self) -> list[str]:
        return recent_files(self._context.preferences)

    @property
    def folder(self) -> Path:
        """Where file dialogs start: beside the most recent file."""
        return recent_folder(self._context.preferences)

    def confirm_discard(self) -> bool:
        """Whether the open scene and its undo history may go. With unsaved work it asks, and saves if told to."""
        history = self._store.history
        while self._offer_to_save():
            if not self.files_behind_lesson or not history.canUndo():
                return True
            behind = self.files_behind_lesson[-1]
            while behind in self.files_behind_lesson and history.canUndo():
                history.undo()
        return False

    def _offer_to_save(self) -> bool:
        """Returns False if the user cancels, or if saving fails."""
        refusal = self.typed_text.commit()
        if not self.has_unsaved_work and not refusal:
            return True
        answer = ask_to_save(self._window, self.name, refusal)
        if answer == _Button.Save:
            return self.save()
        return answer == _Button.Discard

    def new(self) -> None:
        self.worker.cancel()
        self.replace_with(Opened(Scene(), "new"))

    def choose_and_open(self, kind: str = "") -> None:
        """Asks for a file. `kind` is the name of the filter to start with, such as "Models"."""
        if path := ask_what_to_open(self._window, self.folder, kind):
            self.open(path)

    def choose_and_open_folder(self) -> None:
        if path := ask_which_folder_to_open(self._window, self.folder):
            self.open(path)

    def open(self, source: str) -> None:
        """Opens a file's path or a lesson's name."""
        # A program's findings must not depend on how large the view happens to be.
        size = DEFAULT_SIZE if is_program(Path(source), ProgramOptions()) else self._store.view_size
        self.load(lambda progress: open_source(source, size=size, progress=progress), source)

    def open_lesson(self, name: str) -> bool:
        """Opens a built-in lesson at once, so that no key of a quick series is lost. Returns whether it did."""
        self.worker.cancel()
        self.replace_with(open_lesson(name), source=name)
        return self._source == name

    def open_program_text(self, text: str, language: str) -> None:
        """Opens a program that is in no file."""
        options = ProgramOptions(language=language, text=text.encode(errors="replace"))
        self.load(lambda progress: open_source("-", progress=progress, program=options))

    def load(self, read: Callable[[Progress], Opened], source: str = "", *, is_edited: bool = False) -> None:
        """Runs `read` in the background and shows what it returns. The open scene stays until then."""

        digest = None

        def work(progress: Progress) -> tuple[Opened, Assets, dict[str, str]]:
            nonlocal digest
            digest = file_digest(Path(source))  # first, so that a change while it is being read counts as one
            opened = read(progress)
            self._context.asset_cache.add(opened.meshes, opened.dataset)
            return opened, *self._context.asset_cache.load_readable(asset_files(opened.scene), progress)

        self.worker.submit(
            work,
            lambda result: self.replace_with(*result, source=source, is_edited=is_edited, digest=digest),
            f"Reading {os.path.basename(source)}",
        )

    def replace_with(
        self,
        opened: Opened,
        assets: Assets | None = None,
        problems: dict[str, str] | None = None,
        *,
        source: str = "",
        is_edited: bool = False,
        digest: bytes | None = None,
    ) -> None:
        """Makes this the open scene, unless the user chooses to keep their unsaved work."""
        before_steps = (
            replace(opened, scene=opened.before_steps.scene) if opened.step and opened.before_steps else opened
        )
        new = OpenFile(before_steps, opened.scene, assets, problems, source, digest, is_edited)
        history = self._store.history
        # Undo leads back from a lesson, so nobody is asked to save an experiment. The user's source is not one.
        if opened.kind == "lesson" and (self._kind == "lesson" or not self.program.unsaved_files):
            self.typed_text.commit()
            history.push(ExchangeStep("open lesson", new, self._exchange))
        elif self.confirm_discard():
            history.clear()
            self._exchange(new)
            self.files_behind_lesson.clear()
            self._mark_if_edited()

    def _exchange(self, new: OpenFile) -> OpenFile:
        """Puts this in the window, and returns what was there."""
        store = self._store
        opened = replace(
            self._opened, scene=store.opened_scene, kind=self._kind, time=store.frame.time, program=self.program.reading
        )
        old = OpenFile(opened, store.scene, None, None, self._source, self._saved.digest, not store.history.isClean())
        if new in self.files_behind_lesson:
            self.files_behind_lesson.remove(new)
        elif self.path and old.is_edited and new.opened.kind == "lesson":
            self.files_behind_lesson.append(old)
        self.typed_text.discard()
        self._context.notices.dismiss("error", "changed elsewhere", "welcome", "export", "reset")
        self._opened = replace(new.opened, meshes={}, step=0)
        self._is_opened_edited = new.is_edited
        store.start_on(new.opened.scene, new.scene, new.opened.time)
        scene_file = new.opened.scene_file.absolute() if new.opened.scene_file else None
        self._other_inputs = [path for path in new.opened.files if path != scene_file]
        self._set_source(new.source, new.opened.kind)
        self._saved.digest = new.digest
        self.program.open(new.opened.program)
        self.opened.emit(new.opened, new.assets, new.problems)
        return old

    def _mark_if_edited(self) -> None:
        """Tells the undo history whether what was just opened has unsaved work. It cannot be told during a step."""
        is_edited, self._is_opened_edited = self._is_opened_edited, None
        if is_edited:
            self._store.history.resetClean()
        elif is_edited is not None:
            self._store.history.setClean()

    def save(self) -> bool:
        """Saves a program's source, and the scene unless it is just that program's. Returns whether all was saved."""
        if not self.typed_text.commit_or_report("Not saved.") or not self.program.save():
            return False
        if self.path is None:
            has_source = bool(self.program.files)  # a trace has none
            return (has_source and self.program.gives_scene) or self.save_as()
        return self._write_or_ask(self.path)

    def save_as(self) -> bool:
        if not self.typed_text.commit_or_report("Not saved."):
            return False
        suggested = self.path or self.folder / f"{Path(self._source).stem or 'scene'}.toml"
        path = ask_where_to_save(self._window, "Save the scene", suggested, "Scenes")
        if path is None:
            return False
        return self._write_or_ask(path)

    def _write_or_ask(self, path: Path) -> bool:
        """Writes the file. If that would lose changes made to it elsewhere, it asks first."""
        if not self._saved.would_lose_changes(path):
            return self._write(path)
        scene = self._store.scene
        answer = ask_about_changes_elsewhere(self._window, path.name, ["Replace", "Save as…"])
        if answer is None:
            return False
        self._store.commit(scene, "keep this version")  # the file may have been reloaded while the question was open
        return self._write(path) if answer == "Replace" else self.save_as()

    def _write(self, path: Path) -> bool:
        is_plain = self._plain_digest is not None and file_digest(self.path or path) == self._plain_digest
        try:
            has_own_layout = write_scene(
                self._store.scene, path, original=self.path, inputs=self._other_inputs, keeps_layout=not is_plain
            )
        except InputError as error:
            self._context.notices.error(f"Not saved. {error}")
            return False
        self._context.notices.dismiss("error", "changed elsewhere")
        self._store.history.setClean()
        self._set_source(str(path), "scene")
        self._saved.digest = file_digest(path)
        self._plain_digest = None if has_own_layout else self._saved.digest
        return True

    def _set_source(self, source: str, kind: str) -> None:
        """Records where the scene came from, lists it among the recent files, and watches it for changes."""
        is_file = bool(source) and kind not in ("lesson", "capture")
        self._source = os.path.abspath(source) if is_file else source
        self._kind = kind
        self._saved.watch(Path(self._source) if is_file and kind == "scene" else None)
        if is_file:
            add_recent_file(self._context.preferences, self._source)
        self.changed.emit()

    def _reload(self, path: Path, digest: bytes | None) -> None:
        try:
            scene = read_scene(path)
        except InputError as error:
            self._context.notices.post("changed elsewhere", f"Not reloaded. {error}", is_error=True)
            return
        self._context.notices.dismiss("changed elsewhere")
        refusal = self.typed_text.commit()
        if self.has_unsaved_work or refusal:
            buttons = {"Load it": partial(self._apply_reloaded, scene, digest)}
            self._context.notices.post(
                "changed elsewhere", f"{self.name} was changed elsewhere. Your unsaved changes are still here.", buttons
            )
        else:
            self._apply_reloaded(scene, digest)

    def _apply_reloaded(self, scene: Scene, digest: bytes | None) -> None:
        self._saved.digest = digest
        keeps_shown_pass = scene.display.shown_pass == self._store.opened_scene.display.shown_pass
        self._store.opened_scene = scene
        if keeps_shown_pass:
            scene = with_pass_shown(scene, self._store.shown_pass)
        self._store.commit(scene, "reload")
        self._store.history.setClean()
