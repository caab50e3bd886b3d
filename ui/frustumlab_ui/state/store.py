"""Holds the scene, its undo history, and the state that is not saved with it: time, view size and marks."""

import time
import weakref
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from frustumlab.camera.projections import Projection
from frustumlab.editing.keys import edited, with_table_for
from frustumlab.editing.passes import with_pass_shown
from frustumlab.figures.marks import Marks
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.mesh import QUICK_TRIANGLES, Mesh
from frustumlab.records.declarations import Field
from frustumlab.records.fields import Record
from frustumlab.records.keys import field_at
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.pass_tables import key_in_pass, with_tables
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, fixed_size
from frustumlab_ui.widgets.text import escape_mnemonics
from frustumlab_ui.widgets.text_box import commit_focused_box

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
    """Holds the open scene, its frame, its undo history and the marks, and signals their changes.

    Its keys are those of the shown pass: "projection.near" is that pass's own, if it has a projection of its own.
    """

    scene_changed = Signal()
    frame_inputs_changed = Signal()  # the frame's scene, size or assets: anything but its time
    frame_changed = Signal()  # any of those, or the time
    shown_pass_changed = Signal()
    marks_changed = Signal()
    drag_ended = Signal()
    focused_key_changed = Signal()
    lock_changed = Signal()  # `is_camera_locked`, or the photo that it is about

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.frame = Frame(Scene(), DEFAULT_SIZE)
        self.opened_scene = self.scene  # what Reset and a lesson's steps start from
        self.marks = Marks()
        self.is_dragging = False
        self.focused_key = ""  # the scene key being edited, whose matrix cells are highlighted
        self.view_size = DEFAULT_SIZE
        self._unlocked_photo: str | None = None
        self._gesture: _Gesture | None = None
        self._meshes_with_edges: weakref.WeakSet[Mesh] = weakref.WeakSet()
        self.history.indexChanged.connect(self._end_gesture)
        self.history.cleanChanged.connect(self._end_gesture)

    @property
    def scene(self) -> Scene:
        return self.frame.scene

    @property
    def shown_pass(self) -> int:
        return self.scene.display.shown_pass

    @property
    def is_camera_locked(self) -> bool:
        """Whether drags must leave the camera alone, as they must over a photo until the user unlocks it."""
        return bool(self.scene.photo.path) and self.scene.photo.path != self._unlocked_photo

    def lock_camera(self, is_locked: bool) -> None:
        self._unlocked_photo = None if is_locked else self.scene.photo.path
        self.lock_changed.emit()

    def may_drag(self, key: str) -> bool:
        """Whether a handle for this key is offered. Near and far move nothing in the picture, so they always are."""
        is_of_camera = key.startswith(("camera.", "projection.")) and key not in ("projection.near", "projection.far")
        return not (is_of_camera and self.is_camera_locked)

    def full_key(self, key: str) -> str:
        """The key as `--set` takes it."""
        return key_in_pass(self.scene, self.shown_pass, key)

    def get(self, key: str) -> Any:
        return self._scene_holding(key).get(self.full_key(key))

    def field(self, key: str) -> Field:
        return field_at(self._scene_holding(key), self.full_key(key))

    def _scene_holding(self, key: str) -> Scene:
        """A scene that lists no passes still has the keys of its one plain pass, such as "passes.0.name"."""
        return self.scene if self.scene.passes else with_table_for(self.scene, key)

    def reset(self, scene: Scene, at_time: float = 0.0) -> None:
        """Starts on a scene, with an empty undo history."""
        self.history.clear()
        self.start_on(scene, scene, at_time)

    def start_on(self, opened_scene: Scene, scene: Scene, at_time: float) -> None:
        """Starts on a newly opened scene, or on one that Undo brings back with its edits."""
        self.opened_scene = opened_scene
        self.is_dragging = False
        self.show_scene(scene)
        self.lock_camera(True)
        self.set_focused_key("")
        self.marks = Marks()
        self._select_in_shown_pass()
        self.marks_changed.emit()
        self.set_time(at_time)

    def edit(self, changes: Mapping[str, Any], label: str = "", *, merge: bool = False) -> None:
        """Sets dotted keys, as one undo step. Raises InputError for a malformed value, and then changes nothing."""
        key = next(iter(changes))
        scene = edited(self.scene, {self.full_key(name): value for name, value in changes.items()}, self.frame.size)
        self.set_focused_key(key)
        self.commit(scene, label or f"change {field_at(scene, self.full_key(key)).spec.label.lower()}", merge=merge)

    def edit_tables(self, label: str, *, merge: bool = False, **tables: Record) -> None:
        """Replaces the `projection` or `camera` of the shown pass, and of the passes that are grouped with it."""
        self.commit(with_tables(self.scene, self.frame.shown_group.pass_indices, **tables), label, merge=merge)

    def edit_field_of_view(self, projection: Projection, label: str) -> None:
        """Replaces the shown projection with a wider or narrower one."""
        if projection.given_fov_y is None:
            self.edit_tables(label, projection=projection)
        else:  # by key, so that the dolly zoom lock takes part
            self.edit({"projection.fov_y": projection.given_fov_y}, label)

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

    def select_object(self, index: int) -> None:
        """Selects the object. If the shown pass does not draw it, shows one that does."""
        passes = self.scene.objects[index].passes
        self.mark(selected=index)
        if passes and self.shown_pass not in passes:
            self.show_pass(passes[0])

    def show_pass(self, index: int) -> None:
        """Sets `display.shown_pass`. That is only looking, so it is no undo step, and leaves nothing to save."""
        if index != self.shown_pass:
            commit_focused_box()  # or its text would go to the next pass's key
            self._gesture = None
            self.show_scene(with_pass_shown(self.scene, index))

    def _select_in_shown_pass(self) -> None:
        """Selects the shown pass's first object, unless it draws the selected one."""
        objects = self.scene.objects
        if self.selected is None or self.shown_pass in objects[self.selected].passes:
            return
        drawn = (index for index, item in enumerate(objects) if self.shown_pass in item.passes)
        self.mark(selected=next(drawn, self.marks.selected))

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

    def show_edges_of(self, meshes: Iterable[Mesh]) -> None:
        """Lets the views draw these large meshes' edge lines, which have now been found."""
        self._meshes_with_edges.update(meshes)
        self.frame = replace(
            self.frame, meshes_without_edges=self.large_meshes_without_edges(self.scene, self.frame.assets)
        )
        self.frame_changed.emit()

    def large_meshes_without_edges(self, scene: Scene, assets: Assets) -> frozenset[Mesh]:
        one_of_each = {(item.mesh, item.primitive): item for item in scene.objects}
        meshes = {assets.mesh_of(item) for item in one_of_each.values()}
        large = {mesh for mesh in meshes if mesh is not None and len(mesh.faces) > QUICK_TRIANGLES}
        return frozenset(mesh for mesh in large if mesh not in self._meshes_with_edges)

    def _rebuild_frame(self, scene: Scene, assets: Assets) -> None:
        is_new = scene is not self.scene
        is_another_pass = scene.display.shown_pass != self.shown_pass or len(scene.passes) != len(self.scene.passes)
        is_another_photo = scene.photo.path != self.scene.photo.path
        size = fixed_size(scene) or self.view_size
        self.frame = Frame(scene, size, self.frame.time, assets, self.large_meshes_without_edges(scene, assets))
        if is_new:
            self.scene_changed.emit()
        if is_another_photo:
            self.lock_camera(True)
        if is_another_pass:
            self._select_in_shown_pass()
            self.shown_pass_changed.emit()
        self.frame_inputs_changed.emit()
        self.frame_changed.emit()
