"""Lets the mouse and the keys work a widget's handles."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from frustumlab.common.errors import InputError
from frustumlab.figures.handles.handle import FINE_FRACTION, Drag, Handle, handle_at
from frustumlab.geometry.arrays import Point2
from frustumlab.scene.scene import Scene
from frustumlab_ui.state.store import Store

ARROW_KEYS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}

_DRAG_THRESHOLD_PIXELS = 3
_FINE, _SNAP = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
_MODIFIER_OF_KEY = {Qt.Key.Key_Shift: _FINE, Qt.Key.Key_Control: _SNAP}


@dataclass
class _Grab:
    """A handle that the mouse holds."""

    handle: Handle
    scene_before: Scene
    scene_shown: Scene
    start: Point2
    pointer: Point2
    end: Point2  # where the handle has been taken. Fine control leaves it behind the pointer
    has_moved: bool = False
    is_cancelled: bool = False


class HandleDragger(QObject):
    """Takes the events that concern a handle, and leaves all others to the widget.

    A drag is shown without undo steps, and becomes one when it ends. So one that is cancelled leaves no trace.
    """

    lit_changed = Signal()
    edit_started = Signal()  # from here on, the view has to hold still
    clicked = Signal(QPointF)  # a handle was pressed and let go, without a drag

    def __init__(
        self,
        store: Store,
        widget: QWidget,
        handles: Callable[[], Sequence[Handle]],
        to_pixel: Callable[[QPointF], Point2],
    ) -> None:
        """`handles` gives those that are shown now, and `to_pixel` takes a place in the widget to their pixels."""
        super().__init__(widget)
        self._store = store
        self._widget = widget
        self._handles = handles
        self._to_pixel = to_pixel
        self._grab: _Grab | None = None
        self._lit_name = ""
        self._is_lit_by_key = False
        widget.setMouseTracking(True)
        widget.installEventFilter(self)

    @property
    def lit(self) -> Handle | None:
        """The handle that is dragged, pointed at, or chosen by key."""
        if not self._lit_name:
            return None
        return next((handle for handle in self._handles() if handle.name == self._lit_name), None)

    @property
    def is_editing(self) -> bool:
        """Whether the mouse holds a handle, or the keys have one."""
        return self._grab is not None or self._is_lit_by_key

    def choose_next(self, step: int = 1) -> None:
        """Gives the arrow keys to the next handle, or with -1 to the one before. After the last, none has them."""
        names = ["", *(handle.name for handle in self._handles())]
        present = self._lit_name if self._is_lit_by_key and self._lit_name in names else ""
        self._widget.setFocus()
        self._light(names[(names.index(present) + step) % len(names)], by_key=True)

    def _light(self, name: str, *, by_key: bool = False) -> None:
        self._is_lit_by_key = by_key and bool(name)
        if name != self._lit_name:
            self._lit_name = name
            self.lit_changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            return self._on_mouse(event) if self._grab is None else self._on_mouse_with_grab(self._grab, event)
        if isinstance(event, QKeyEvent):
            return self._on_key(event) if self._grab is None else self._on_key_with_grab(self._grab, event)
        if kind == QEvent.Type.Leave and not self.is_editing:
            self._light("")
        elif kind in (QEvent.Type.FocusOut, QEvent.Type.Hide) and self.is_editing:
            self._let_go()
            self._light("")
        return self._grab is not None and kind in (QEvent.Type.Wheel, QEvent.Type.NativeGesture)

    def _on_mouse(self, event: QMouseEvent) -> bool:
        is_press = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
        if event.buttons() and not is_press:  # the widget's own drag
            return False
        pixel = self._to_pixel(event.position())
        handle = handle_at(self._handles(), pixel)
        if is_press and event.buttons() != Qt.MouseButton.LeftButton:
            handle = None
        if handle is None:
            self._widget.unsetCursor()
            if is_press or not self._is_lit_by_key:
                self._light("")
            return False
        self._light(handle.name)
        self._widget.setCursor(Qt.CursorShape.ClosedHandCursor if is_press else Qt.CursorShape.OpenHandCursor)
        if is_press:
            self._grab = _Grab(handle, self._store.scene, self._store.scene, pixel, pixel, pixel)
        return event.type() != QEvent.Type.MouseButtonRelease

    def _on_mouse_with_grab(self, grab: _Grab, event: QMouseEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove:
            self._follow_pointer(grab, self._to_pixel(event.position()), event.modifiers())
        elif event.type() != QEvent.Type.MouseButtonRelease:  # a second button
            self._cancel(grab)
        elif not event.buttons():
            self._let_go()
            if not grab.has_moved and not grab.is_cancelled:
                self.clicked.emit(event.position())
            self._on_mouse(event)
        return True

    def _follow_pointer(self, grab: _Grab, pixel: Point2, modifiers: Qt.KeyboardModifier) -> None:
        if grab.is_cancelled:
            return
        if not grab.has_moved:
            if np.abs(pixel - grab.start).sum() < _DRAG_THRESHOLD_PIXELS:
                return
            grab.has_moved = True
            self.edit_started.emit()
            self._store.begin_drag()
            self._store.set_focused_key(grab.handle.key)
        is_fine = bool(modifiers & _FINE)
        grab.end = grab.end + (pixel - grab.pointer) * (FINE_FRACTION if is_fine else 1)
        grab.pointer = pixel
        if self._store.scene is not grab.scene_shown:  # a file has been reloaded, say
            grab.is_cancelled = True
            return
        with suppress(InputError), np.errstate(all="ignore"):  # beyond what a scene can hold, the handle stops
            scene = grab.handle.dragged(Drag(grab.start, grab.end, is_fine, bool(modifiers & _SNAP)))
            if scene != grab.scene_shown:
                grab.scene_shown = scene
                self._store.show_scene(scene)

    def _cancel(self, grab: _Grab) -> None:
        if not grab.is_cancelled and self._store.scene is grab.scene_shown:
            self._store.show_scene(grab.scene_before)
        grab.is_cancelled = True
        self._widget.unsetCursor()
        self._light("")

    def _let_go(self) -> None:
        grab, self._grab = self._grab, None
        if grab is None or not grab.has_moved:
            return
        if not grab.is_cancelled and self._store.scene is grab.scene_shown:
            self._store.show_scene(grab.scene_before)
            self._store.commit(grab.scene_shown, _undo_label(grab.handle))
        self._store.end_drag()

    def _on_key_with_grab(self, grab: _Grab, event: QKeyEvent) -> bool:
        event.accept()  # no shortcut may change the scene under a drag
        key, is_press = Qt.Key(event.key()), event.type() == QEvent.Type.KeyPress
        if key == Qt.Key.Key_Escape and is_press:
            self._cancel(grab)
        elif key in _MODIFIER_OF_KEY and event.type() != QEvent.Type.ShortcutOverride:
            # Platforms differ in whether a modifier's own event already counts it.
            modifier = _MODIFIER_OF_KEY[key]
            modifiers = event.modifiers() | modifier if is_press else event.modifiers() & ~modifier
            self._follow_pointer(grab, grab.pointer, modifiers)
        return True

    def _on_key(self, event: QKeyEvent) -> bool:
        key, is_press = Qt.Key(event.key()), event.type() == QEvent.Type.KeyPress
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and is_press:
            if key == Qt.Key.Key_Backtab and not self._is_lit_by_key:
                return False
            self.choose_next(1 if key == Qt.Key.Key_Tab else -1)
            return self._is_lit_by_key or key == Qt.Key.Key_Backtab  # after the last, Tab goes on to the next widget
        handle = self.lit if self._is_lit_by_key else None
        if handle is None or key not in (*ARROW_KEYS, Qt.Key.Key_Escape, Qt.Key.Key_Return):
            return False
        event.accept()  # instead of any shortcut
        if is_press and key in ARROW_KEYS:
            self._step(handle, key, event.modifiers())
        elif is_press:
            self._light("")
        return True

    def _step(self, handle: Handle, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> None:
        self.edit_started.emit()
        with suppress(InputError), np.errstate(all="ignore"):
            is_fine, is_snapped = bool(modifiers & _FINE), bool(modifiers & _SNAP)
            scene = handle.stepped(*ARROW_KEYS[key], is_fine=is_fine, is_snapped=is_snapped)
            self._store.set_focused_key(handle.key)
            self._store.commit(scene, _undo_label(handle), merge=True)


def _undo_label(handle: Handle) -> str:
    if handle.key.startswith("objects."):
        return f"{handle.name.split()[0]} object"
    return f"drag {handle.name}"
