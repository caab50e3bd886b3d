"""Holds the scene, its undo history, and the state that is not saved with it: time, view size and marks."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from frustumlab.figures.marks import Marks
from frustumlab.geometry.image_size import Size
from frustumlab.records.keys import field_at
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, edited, fixed_size
from frustumlab_ui.widgets.text import escape_mnemonics

_MERGE_SECONDS = 0.6  # wheel ticks and key repeats this close together are one undo step


class _UndoStep(QUndoCommand):
    def __init__(self, store: "Store", after: Scene, label: str) -> None:
        super().__init__(escape_mnemonics(label))
        self._store = store
        self._before = store.scene
        self.after = after

    def redo(self) -> None:
        self._store.show_scene(self.after)

    def undo(self) -> None:
        self._store.show_scene(self._before)


@dataclass(frozen=True)
class _Gesture:
    """A drag or a run of key repeats, whose edits all go into one undo step."""

    step: _UndoStep
    label: str
    last_edit_time: float


class Store(QObject):
    scene_changed = Signal()
    setup_changed = Signal()  # the frame's scene, size or assets: anything but its time
    frame_changed = Signal()  # any of those, or the time
    marks_changed = Signal()
    drag_ended = Signal()
    focused_key_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.frame = Frame(Scene(), DEFAULT_SIZE)
        self.opened_scene = self.scene  # what Reset and a lesson's steps start from
        self.marks = Marks()
        self.is_dragging = False
        self.focused_key = ""  # the scene key being edited, whose matrix cells are highlighted
        self.view_size = DEFAULT_SIZE
        self._gesture: _Gesture | None = None
        self.history.indexChanged.connect(self._end_gesture)
        self.history.cleanChanged.connect(self._end_gesture)

    @property
    def scene(self) -> Scene:
        return self.frame.scene

    def reset(self, scene: Scene, at_time: float = 0.0, *, undoable: bool = False) -> None:
        """Starts on a newly opened scene. The undo history is cleared, unless the change is `undoable`."""
        self.opened_scene = scene
        self.is_dragging = False
        if undoable:
            self.commit(scene, "open lesson")
            self.history.setClean()
        else:
            self.history.clear()
            self.show_scene(scene)
        self.set_focused_key("")
        self.marks = Marks()
        self.marks_changed.emit()
        self.set_time(at_time)

    def edit(self, changes: Mapping[str, Any], label: str = "", *, merge: bool = False) -> None:
        """Sets dotted keys, as one undo step. Raises InputError for a malformed value, and then changes nothing."""
        key = next(iter(changes))
        scene = edited(self.scene, changes, self.frame.size)
        self.set_focused_key(key)
        self.commit(scene, label or f"change {field_at(scene, key).doc.label.lower()}", merge=merge)

    def commit(self, scene: Scene, label: str, *, merge: bool = False) -> None:
        """Replaces the scene, as an undo step. With `merge`, quick repeats of the same label are one step."""
        if scene == self.scene:
            return
        step = self._step_to_extend(label, merge=merge)
        if step is None:
            step = _UndoStep(self, scene, label)
            self.history.push(step)
        else:
            step.after = scene
            self.show_scene(scene)
        self._gesture = _Gesture(step, label, time.monotonic()) if self.is_dragging or merge else None

    def _step_to_extend(self, label: str, *, merge: bool) -> _UndoStep | None:
        gesture = self._gesture
        if gesture is None or gesture.label != label:
            return None
        is_quick_repeat = merge and time.monotonic() - gesture.last_edit_time < _MERGE_SECONDS
        return gesture.step if self.is_dragging or is_quick_repeat else None

    def begin_drag(self) -> None:
        """Edits from here to end_drag are one undo step."""
        self.is_dragging = True
        self._gesture = None

    def end_drag(self) -> None:
        self.is_dragging = False
        self._gesture = None
        self.drag_ended.emit()

    def _end_gesture(self) -> None:
        self._gesture = None

    def set_focused_key(self, key: str) -> None:
        if key != self.focused_key:
            self.focused_key = key
            self.focused_key_changed.emit()

    def mark(self, **changes: Any) -> None:
        """Sets fields of `marks`, which say what the views highlight."""
        # Hits hold arrays, which != cannot compare.
        if "hits" in changes or any(getattr(self.marks, name) != value for name, value in changes.items()):
            self.marks = replace(self.marks, **changes)
            self.marks_changed.emit()

    @property
    def selected(self) -> int | None:
        """The index of the object that the panels show: the chosen one, or else the first."""
        if not self.scene.objects:
            return None
        return min(self.marks.selected or 0, len(self.scene.objects) - 1)

    def show_scene(self, scene: Scene) -> None:
        """Replaces the scene without an undo step."""
        self._rebuild_frame(scene, self.frame.assets)

    def set_assets(self, assets: Assets) -> None:
        self._rebuild_frame(self.scene, assets)

    def set_view_size(self, size: Size) -> None:
        self.view_size = size
        if (fixed_size(self.scene) or size) != self.frame.size:
            self._rebuild_frame(self.scene, self.frame.assets)

    def set_time(self, seconds: float) -> None:
        if seconds != self.frame.time:
            self.frame = replace(self.frame, time=seconds)
            self.frame_changed.emit()

    def _rebuild_frame(self, scene: Scene, assets: Assets) -> None:
        is_new = scene is not self.scene
        self.frame = Frame(scene, fixed_size(scene) or self.view_size, self.frame.time, assets)
        if is_new:
            self.scene_changed.emit()
        self.setup_changed.emit()
        self.frame_changed.emit()
