"""The open program: its source as it is being edited, and the reading of it that gives the scene."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from frustumlab.common.errors import InputError, Progress
from frustumlab.editing.passes import differ_only_in_shown_pass, with_pass_shown
from frustumlab.programs.source.languages.registry import LANGUAGES
from frustumlab.scene.scene import Scene
from frustumlab_ui.document.exchange_step import ExchangeStep
from frustumlab_ui.document.saved_sources import SavedSources
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker

if TYPE_CHECKING:
    from frustumlab.programs.diagnosis.reading import Reading
    from frustumlab.programs.diagnosis.verification import VerifiedEdit
    from frustumlab.programs.machine.to_scene.scene_origins import ObjectOrigin

_TYPING_DELAY_MS = 300  # the program is read again once typing has paused for this long
_MERGE_SECONDS = 1.0  # keys this close together are one undo step


@dataclass(frozen=True)
class _Version:
    files: Mapping[str, bytes]
    lets: Mapping[str, float]
    at_frame: int | None
    reading: "Reading"  # the newest that there is, which may be of earlier text
    scene: Scene


class Program(QObject):
    """The open program. Its edits are steps in the same undo history as the scene's."""

    changed = Signal()  # the text, the lets, the frame, the reading, or what is unsaved
    line_requested = Signal(object)  # a Where, for the Source panel to show

    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(window)
        self._context = context
        self._store = context.store
        self.reading: Reading | None = None  # None unless a program is open
        self.files: dict[str, bytes] = {}  # by name, with all edits
        self.lets: Mapping[str, float] = {}
        self.at_frame: int | None = None  # None for the usual one
        self._last_change: tuple[str, float] | None = None  # of what, and when, while the undo step can grow
        self._saved = SavedSources(window)
        self._saved.changed_elsewhere.connect(self._on_changed_elsewhere)
        self._worker = Worker(self)
        self._worker.failed.connect(self._report_failure)
        self._frame_counter = Worker(self)  # if it fails, the count stays unknown
        self._trace_frame_count: int | None = None
        self._store.history.indexChanged.connect(self._end_step)

    @property
    def unsaved_files(self) -> dict[str, bytes]:
        return {name: data for name, data in self.files.items() if data != self._saved.data[name]}

    @property
    def is_read(self) -> bool:
        """Whether the reading is of the text, the lets and the frame as they now are."""
        if self.reading is None:
            return False
        if (self.reading.request.options.lets, self.reading.request.at_frame) != (self.lets, self.at_frame):
            return False
        return all(self.files[name] == file.data for name, file in self.reading.run.files.items())

    @property
    def is_checked(self) -> bool:
        """Whether the findings, too, are of that text."""
        return self.is_read and self._context.findings_runner.reported_program is self.reading

    @property
    def frame_count(self) -> int | None:
        """How many frames the program or trace has; None if that is not known."""
        if self.reading is None or self.reading.request.trace:
            return self._trace_frame_count
        return self.reading.frame_count

    @property
    def gives_scene(self) -> bool:
        """Whether the scene is the program's, with no edits of its own."""
        return self.reading is not None and differ_only_in_shown_pass(self.reading.scene, self._store.scene)

    def origin_of(self, index: int | None) -> "ObjectOrigin | None":
        """Of one of the scene's objects. None if the program does not draw it, as when objects were added or moved."""
        if index is None or self.reading is None:
            return None
        shown, read = self._store.scene.objects, self.reading.scene.objects
        if index < min(len(shown), len(read)) and shown[index].name == read[index].name:
            return self.reading.origins.objects[index]
        return None

    def open(self, reading: "Reading | None") -> None:
        """Starts on a newly opened program, or with None, on none."""
        self._worker.cancel()
        self._dismiss_notices()
        self._saved.clear()
        self._end_step()
        self.files = {}
        self.lets = reading.request.options.lets if reading else {}
        self.at_frame = reading.request.at_frame if reading else None
        for name, data in reading.request.files.edited.items() if reading else ():  # restored after a crash
            self._saved.add_as_on_disk(name)
            self.files[name] = data
        self._set_reading(reading)
        self._count_frames(reading.request.trace if reading else None)
        self.changed.emit()

    def _count_frames(self, trace: Path | None) -> None:
        """That takes all of the file, so it is done after its first frame is shown."""

        def show(count: int) -> None:
            self._trace_frame_count = count
            self.changed.emit()

        self._trace_frame_count = None
        self._frame_counter.cancel()
        if trace:
            from frustumlab.programs.capture.child_process import count_frames

            self._frame_counter.submit(partial(count_frames, trace), show)

    def type_in(self, name: str, data: bytes) -> None:
        """Sets a file's bytes. Quick repeats are one undo step."""
        if data == self.files[name]:
            return
        self._start_or_extend_step("typing", f"text of {name}")
        self.files[name] = data
        self._read_soon()
        self.changed.emit()

    def set_frame(self, number: int) -> None:
        """Shows another frame, counted from 1. Quick repeats are one undo step."""
        if self.reading is None or number == (self.at_frame or self.reading.recorded_frame.number):
            return
        self._start_or_extend_step("show another frame", "frame")
        self.at_frame = number
        self._read_soon()
        self.changed.emit()

    def _start_or_extend_step(self, label: str, subject: str) -> None:
        """Makes the change that follows part of an undo step: the last one, if that has just changed the same thing."""
        last = self._last_change
        if not last or last[0] != subject or time.monotonic() - last[1] >= _MERGE_SECONDS:
            self._push(label, {}, self.lets)
        self._last_change = (subject, time.monotonic())

    def set_let(self, name: str, value: float | None) -> None:
        """Gives an unknown name a value. None takes it away."""
        lets = {key: each for key, each in self.lets.items() if key != name}
        if value is not None:
            lets[name] = value
        self._push("change value", {}, lets)

    def apply_edit(self, edit: "VerifiedEdit", label: str) -> None:
        reading = edit.after.reading
        version = _Version({**self.files, **edit.files}, self.lets, self.at_frame, reading, self._scene_of(reading))
        self._store.history.push(ExchangeStep(label, version, self._exchange))

    def show_lesson_step(self, reading: "Reading", label: str) -> None:
        """Shows the text that a lesson's step gives. The lesson holds it, so there is nothing to save."""
        main = reading.request.files.main
        self._saved.data[main.name] = main.data
        version = _Version({main.name: main.data}, self.lets, self.at_frame, reading, self._scene_of(reading))
        self._store.history.push(ExchangeStep(label, version, self._exchange))

    def save(self) -> bool:
        """Writes the files that were edited. Returns whether nothing is left unsaved."""
        if self.reading is None or not self.unsaved_files:
            return True
        try:
            if not self._saved.write(self.unsaved_files, LANGUAGES[self.reading.run.language].suffixes[0]):
                return False
        except InputError as error:
            self._context.notices.error(f"Not saved. {error}")
            return False
        self._context.notices.dismiss("error")
        self._dismiss_notices()
        self._end_step()
        self.changed.emit()
        return True

    def _end_step(self) -> None:
        self._last_change = None

    def _dismiss_notices(self) -> None:
        self._context.notices.dismiss("not read", *map(_notice_key, self.files))

    def _push(self, label: str, changed_files: Mapping[str, bytes], lets: Mapping[str, float]) -> None:
        if self.reading:
            version = _Version({**self.files, **changed_files}, lets, self.at_frame, self.reading, self._store.scene)
            self._store.history.push(ExchangeStep(label, version, self._exchange))

    def _exchange(self, version: _Version) -> _Version:
        """Puts this version in the window, and returns the one that was there."""
        assert self.reading is not None
        previous = _Version(self.files, self.lets, self.at_frame, self.reading, self._store.scene)
        self.files = {**self._saved.data, **version.files}
        self.lets = version.lets
        self.at_frame = version.at_frame
        self._show(version.reading, version.scene)
        self._read_soon()
        return previous

    def _read_soon(self) -> None:
        if self.reading is None or self.is_read:
            self._worker.cancel()
            return
        old = self.reading.request
        options = replace(old.options, lets=self.lets)
        request = replace(old, files=old.files.with_edited(self.files), options=options, at_frame=self.at_frame)

        def read(progress: Progress) -> "Reading":
            from frustumlab.programs.capture.child_process import read_trace
            from frustumlab.programs.diagnosis.reading import read_program

            return read_trace(request.trace, request.at_frame, progress) if request.trace else read_program(request)

        self._worker.submit(read, lambda new: self._show(new, self._scene_of(new)), delay_ms=_TYPING_DELAY_MS)

    def _scene_of(self, reading: "Reading") -> Scene:
        """Its scene, with the pass that is shown now."""
        return with_pass_shown(reading.scene, min(self._store.shown_pass, len(reading.scene.all_passes) - 1))

    def _show(self, reading: "Reading", scene: Scene) -> None:
        self._context.notices.dismiss("not read")
        if reading is not self.reading:
            self._context.notices.dismiss("opened")  # it lists what was assumed in the first reading
            self._store.opened_scene = reading.scene
        self._set_reading(reading)
        if scene is not self._store.scene:
            self._store.show_scene(scene)
        self.changed.emit()

    def _set_reading(self, reading: "Reading | None") -> None:
        self.reading = reading
        if reading:
            for file in (*reading.request.files.named[:1], *reading.run.files.values()):
                self._saved.add(file.name, file.data)
                self.files.setdefault(file.name, file.data)
        self._context.findings_runner.set_program(reading)

    def _report_failure(self, cause: str) -> None:
        text = f"The picture is of earlier text. {cause}"
        if self.reading and self.at_frame != self.reading.request.at_frame:
            text = f"Frame {self.at_frame} cannot be shown: {cause}" if self.at_frame else cause
            self.at_frame = self.reading.request.at_frame
            self._read_soon()
            self.changed.emit()
        self._context.notices.post("not read", text, is_error=True)

    def _on_changed_elsewhere(self, name: str, data: bytes) -> None:
        self._context.notices.dismiss(_notice_key(name))
        if self.files[name] in (data, self._saved.data[name]):
            self._load(name, data)
        elif data != self._saved.data[name]:
            text = f"{Path(name).name} was changed elsewhere. Your unsaved changes are still here."
            self._context.notices.post(_notice_key(name), text, {"Load it": partial(self._load, name, data)})

    def _load(self, name: str, data: bytes) -> None:
        self._saved.data[name] = data
        if data == self.files[name]:
            self.changed.emit()
        else:
            self._push("reload", {name: data}, self.lets)


def _notice_key(name: str) -> str:
    return f"changed elsewhere: {name}"
