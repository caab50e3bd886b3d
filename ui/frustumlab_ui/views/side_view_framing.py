"""Holds the side view's viewpoint: still while the scene is edited, and gliding on when something has left it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QObject, QTimer, QVariantAnimation, Signal

from frustumlab.figures.side_view import world_framing
from frustumlab.figures.side_view.dataset import layout_to_fit
from frustumlab.figures.side_view.layout import SideViewLayout
from frustumlab.figures.side_view.settings import Space
from frustumlab.figures.side_view.viewpoint import Preset, Viewpoint
from frustumlab.geometry.arrays import Points3
from frustumlab.scene.draw_group import DrawGroup
from frustumlab_ui.state.store import Store

_GLIDE_MILLISECONDS = 240
_PAUSE_MILLISECONDS = 200  # after an edit, before the view follows it
_MOST_SPARE_ZOOM = 1.6  # contents that could be shown this much larger are too small


class SideViewFraming(QObject):
    """It follows the scene until the user zooms or pans, and again after a preset."""

    changed = Signal()

    def __init__(self, store: Store, lay_out: Callable[[Viewpoint | Preset], SideViewLayout], parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._lay_out = lay_out
        self.space: Space = "world"
        self.viewpoint: Viewpoint | Preset = "overview"
        self.preset: Preset | None = "overview"  # the one whose direction the view has
        self._is_following = True
        self._followed_group = store.frame.shown_group
        self._glide_ends = (Viewpoint(0, 0), Viewpoint(0, 0))
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setDuration(_GLIDE_MILLISECONDS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.valueChanged.connect(self._on_glide)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._follow)
        self._image_size = store.frame.size
        store.frame_inputs_changed.connect(self._on_frame_inputs_changed)
        store.drag_ended.connect(self._pause.start)

    @property
    def is_at_rest(self) -> bool:
        return not self._pause.isActive() and self._glide.state() == QAbstractAnimation.State.Stopped

    def start_over(self, space: Space, preset: Preset = "overview") -> None:
        """Cuts to the preset, fitted to the frame as it is when it is next drawn."""
        self._glide.stop()
        self.space, self.viewpoint, self.preset, self._is_following = space, preset, preset, True
        self.changed.emit()

    def hold(self, layout: SideViewLayout) -> None:
        """Keeps the viewpoint that a preset has just been fitted to. In eye space a preset goes on being fitted."""
        if self.space == "world" and isinstance(self.viewpoint, str):
            self.viewpoint, self._followed_group = layout.viewpoint, self._store.frame.shown_group

    def hold_still(self, viewpoint: Viewpoint) -> None:
        """Stops any glide and any fitting, so that a handle does not slip from under the pointer."""
        self._glide.stop()
        self.viewpoint = viewpoint

    def show_preset(self, preset: Preset) -> None:
        self.preset, self._is_following = preset, True
        self._glide_to(self._lay_out(preset).viewpoint)

    def show_points(self, points: Points3) -> None:
        """Fills the view with these points of the layout's space."""
        layout = self._lay_out(self.viewpoint)
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        self._is_following = False
        self._glide_to(self._destination(layout).fitted(middle + 1.5 * (points - middle), layout.size))

    def turn_to(self, viewpoint: Viewpoint) -> None:
        self.preset = None
        self._cut_to(viewpoint)

    def move_to(self, viewpoint: Viewpoint) -> None:
        """Takes a viewpoint that the user has zoomed or panned to."""
        self._is_following = False
        self._cut_to(viewpoint)

    def stop(self) -> None:
        self._glide.stop()
        self._pause.stop()

    def fit_to_new_size(self) -> None:
        if self._is_following and not isinstance(self.viewpoint, str):
            layout = self._lay_out(self.viewpoint)
            self._cut_to(self._destination(layout).fitted(layout.contents, layout.size))

    def _on_frame_inputs_changed(self) -> None:
        if self._store.frame.size != self._image_size:  # the camera view has been resized, and the frustum with it
            self._image_size = self._store.frame.size
            self.fit_to_new_size()
        self._pause.start()

    def _destination(self, layout: SideViewLayout) -> Viewpoint:
        """Where the view is, or is gliding to."""
        return self._glide_ends[1] if self._glide.state() == QAbstractAnimation.State.Running else layout.viewpoint

    def _cut_to(self, viewpoint: Viewpoint) -> None:
        self._glide.stop()
        self.viewpoint = viewpoint
        self.changed.emit()

    def _glide_to(self, viewpoint: Viewpoint) -> None:
        self._glide.stop()
        self._glide_ends = self._lay_out(self.viewpoint).viewpoint, viewpoint
        self._glide.start()
        self.changed.emit()

    def _on_glide(self, fraction: float) -> None:
        start, end = self._glide_ends
        if fraction < 1:
            self.viewpoint = start.towards(end, fraction)
        elif self.space == "eye" and self.preset is not None and self._is_following:
            self.viewpoint = self.preset
        else:
            self.viewpoint = end
        self.changed.emit()

    def _follow(self) -> None:
        if self._store.is_dragging or not self._is_following or isinstance(self.viewpoint, str):
            return
        before, group = self._followed_group, self._store.frame.shown_group
        self._followed_group = group
        layout = self._lay_out(self.viewpoint)
        present, up = self._destination(layout), world_framing.world_up(group)
        is_up_from_camera = self.space == "world" and layout_to_fit(self._store.frame) is None
        if is_up_from_camera and up != present.up and np.allclose(group.camera.pose.up_direction, up):
            self.show_preset(self.preset or "overview")
            return
        fitted = present.fitted(layout.contents, layout.size)
        needed, may_zoom_in = _what_to_keep_in_view(before, group, layout)
        pixels = present.to_pixels(needed, layout.size)
        is_too_small = fitted.pixels_per_unit(layout.size) > _MOST_SPARE_ZOOM * present.pixels_per_unit(layout.size)
        if ((pixels < 0) | (pixels > layout.size)).any() or (may_zoom_in and is_too_small):
            self._glide_to(fitted)


def _what_to_keep_in_view(before: DrawGroup, group: DrawGroup, layout: SideViewLayout) -> tuple[Points3, bool]:
    """The points that an edit has to leave in view, and whether it may have made the contents smaller."""
    if layout.settings.space == "eye" or before.camera.lens != group.camera.lens:
        return layout.contents, True
    objects = world_framing.object_points(group)
    if not np.array_equal(objects, world_framing.object_points(before)):
        return objects, True
    # Only the camera has moved. Its frustum may swing out of view: it matters more that the world holds still.
    eye = layout.contents[:1]
    has_come_a_long_way = group.subject_distance < before.subject_distance / 4
    return eye[: int(before.camera.pose != group.camera.pose)], has_come_a_long_way
