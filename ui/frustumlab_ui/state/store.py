"""Holds the scene, its history, and the little that is not part of it: time, view size and marks."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from frustumlab.figures.marks import Marks
from frustumlab.geometry.image_size import Size
from frustumlab.records.keys import field_at
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, edited, fixed_size

_NUDGE_SECONDS = 0.6  # wheel ticks and key repeats this close together are one undo step


class _Step(QUndoCommand):
    def __init__(self, store: "Store", after: Scene, label: str) -> None:
        super().__init__(label.replace("&", "&&"))
        self._store, self._before, self.after = store, store.scene, after

    def redo(self) -> None:
        self._store.show_scene(self.after)

    def undo(self) -> None:
        self._store.show_scene(self._before)


class Store(QObject):
    scene_changed = Signal()
    setup_changed = Signal()  # the frame, apart from its time
    frame_changed = Signal()
    marks_changed = Signal()
    drag_ended = Signal()
    focus_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.frame = Frame(Scene(), DEFAULT_SIZE)
        self.opened_scene = self.scene  # what Reset and a lesson's steps start from
        self.marks = Marks()
        self.is_dragging = False
        self.focused_key = ""
        self.view_size = DEFAULT_SIZE
        self._open_step: tuple[_Step, str, float] | None = None  # the step that a gesture is still adding to
        self.history.indexChanged.connect(self._close_step)
        self.history.cleanChanged.connect(self._close_step)

    @property
    def scene(self) -> Scene:
        return self.frame.scene

    def reset(self, scene: Scene, at_time: float = 0.0, *, undoable: bool = False) -> None:
        """Another document."""
        self.opened_scene, self.is_dragging = scene, False
        if undoable:
            self.commit(scene, "open lesson")
            self.history.setClean()
        else:
            self.history.clear()
            self.show_scene(scene)
        self.focus("")
        self.marks = Marks()
        self.marks_changed.emit()
        self.set_time(at_time)

    def edit(self, changes: Mapping[str, Any], label: str = "", *, nudge: bool = False) -> None:
        """Raises InputError for a malformed value, and then changes nothing."""
        key = next(iter(changes))
        scene = edited(self.scene, changes, self.frame.size)
        self.focus(key)
        self.commit(scene, label or f"change {field_at(scene, key).doc.label.lower()}", nudge=nudge)

    def commit(self, scene: Scene, label: str, *, nudge: bool = False) -> None:
        if scene == self.scene:
            return
        step, step_label, last = self._open_step or (None, "", 0.0)
        if step and step_label == label and (self.is_dragging or (nudge and time.monotonic() - last < _NUDGE_SECONDS)):
            step.after = scene
            self.show_scene(scene)
        else:
            step = _Step(self, scene, label)
            self.history.push(step)
        self._open_step = (step, label, time.monotonic()) if self.is_dragging or nudge else None

    def begin_drag(self) -> None:
        """Edits from here to end_drag are one undo step."""
        self.is_dragging, self._open_step = True, None

    def end_drag(self) -> None:
        self.is_dragging, self._open_step = False, None
        self.drag_ended.emit()

    def _close_step(self) -> None:
        self._open_step = None

    def focus(self, key: str) -> None:
        if key != self.focused_key:
            self.focused_key = key
            self.focus_changed.emit()

    def mark(self, **changes: Any) -> None:
        if any(name == "hits" or getattr(self.marks, name) != value for name, value in changes.items()):
            self.marks = replace(self.marks, **changes)
            self.marks_changed.emit()

    @property
    def selected(self) -> int | None:
        """The object that the panels show: the chosen one, or else the first."""
        return min(self.marks.selected or 0, len(self.scene.objects) - 1) if self.scene.objects else None

    def show_scene(self, scene: Scene) -> None:
        """Without an undo step."""
        self._set_up(scene, self.frame.assets)

    def set_assets(self, assets: Assets) -> None:
        self._set_up(self.scene, assets)

    def set_view_size(self, size: Size) -> None:
        self.view_size = size
        if (fixed_size(self.scene) or size) != self.frame.size:
            self._set_up(self.scene, self.frame.assets)

    def set_time(self, seconds: float) -> None:
        if seconds != self.frame.time:
            self.frame = replace(self.frame, time=seconds)
            self.frame_changed.emit()

    def _set_up(self, scene: Scene, assets: Assets) -> None:
        is_new = scene is not self.scene
        self.frame = Frame(scene, fixed_size(scene) or self.view_size, self.frame.time, assets)
        if is_new:
            self.scene_changed.emit()
        self.setup_changed.emit()
        self.frame_changed.emit()
