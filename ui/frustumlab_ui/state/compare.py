"""What the open scene is compared with: a scene that was pinned, or for a while, a fix's preview."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from frustumlab.editing.differing_keys import Difference, differing_keys
from frustumlab.editing.passes import with_pass_shown
from frustumlab.figures.comparison import Comparison
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import Scene
from frustumlab_ui.state.store import Store


@dataclass(frozen=True)
class FixPreview:
    label: str
    scene: Scene  # with the fix
    apply: Callable[[], None]
    changed_lines: tuple[Difference, ...] = ()  # of a program's source


class Compare(QObject):
    """None of this is saved or undone. A pinned scene stays when another is opened, so two files can be compared."""

    changed = Signal()  # what is compared, or whether it is side by side
    wipe_moved = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self.pinned: Frame | None = None
        self.preview: FixPreview | None = None  # while there is one, it is shown instead of the pinned scene
        self.has_wipe = False
        self.wipe = 0.5
        self._other_frame: Frame | None = None
        store.frame_inputs_changed.connect(self._take_late_assets)

    @property
    def comparison(self) -> Comparison | None:
        wipe = self.wipe if self.has_wipe else None
        if self.preview:
            return Comparison(self.preview.scene, self._store.frame.assets, is_preview=True, wipe=wipe)
        if self.pinned:
            return Comparison(self.pinned.scene, self.pinned.assets, wipe=wipe)
        return None

    @property
    def is_on(self) -> bool:
        return bool(self.preview or self.pinned)

    def other_frame(self) -> Frame:
        """The other scene's frame. It stays the same object while only the open scene changes."""
        comparison, kept = self.comparison, self._other_frame
        assert comparison is not None
        frame = comparison.other_frame(self._store.frame)
        frame = replace(frame, meshes_without_edges=self._store.large_meshes_without_edges(frame.scene, frame.assets))
        if kept is None or _inputs_of(kept) != _inputs_of(frame):
            self._other_frame = kept = frame
        return kept

    def differences(self) -> Iterator[Difference]:
        if self.preview:
            yield from self.preview.changed_lines
            yield from differing_keys(self._store.scene, self.preview.scene)
        elif self.pinned:
            yield from differing_keys(self.pinned.scene, self._store.scene)

    def pin(self) -> None:
        """Makes the open scene A."""
        self.pinned, self.preview = self._store.frame, None
        self.changed.emit()

    def _take_late_assets(self) -> None:
        """A scene may be pinned while its models are still being read."""
        frame = self._store.frame
        if self.pinned and self.pinned.scene is frame.scene:
            self.pinned = frame

    def swap(self) -> None:
        """Opens the pinned scene, as an undo step, and pins the one that was open."""
        if self.pinned and not self.preview:
            scene = with_pass_shown(self.pinned.scene, self._store.shown_pass)
            self.pin()
            self._store.commit(scene, "swap A and B")

    def show_preview(self, preview: FixPreview | None) -> None:
        if preview is not self.preview:
            self.preview = preview
            self.changed.emit()

    def stop(self) -> None:
        """Ends a preview, which may bring a pinned scene back; or else lets go of the pinned scene."""
        if not self.preview:
            self.pinned = None
        self.preview = self._other_frame = None
        self.changed.emit()

    def show_wipe(self, has_wipe: bool) -> None:
        self.has_wipe = has_wipe
        self.changed.emit()

    def move_wipe(self, fraction: float) -> None:
        self.wipe = fraction
        self.wipe_moved.emit()


def _inputs_of(frame: Frame) -> tuple[object, ...]:
    time = frame.time if frame.turn_seconds else 0
    return frame.scene, frame.size, time, id(frame.assets), frame.meshes_without_edges
