"""What both views share: the GL boundary, a layer for labels, and the mouse, trackpad and keys."""

import time
from functools import cached_property

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QWidget

from frustumlab.figures.shapes import Drawing
from frustumlab.geometry.colors import rgb
from frustumlab.geometry.image_size import Size
from frustumlab.graphics import gl
from frustumlab.graphics.gpu import Gpu
from frustumlab.graphics.renderer import Renderer
from frustumlab.graphics.target import Target
from frustumlab.graphics.tile import Tile
from frustumlab.qt.paint import paint
from frustumlab_ui.app.crash import guarded
from frustumlab_ui.state.context import Context

_CLICK_PIXELS = 4
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 0.9, Qt.Key.Key_Equal: 0.9, Qt.Key.Key_Minus: 1 / 0.9}
_SMOOTH_TRIANGLES = 200_000  # beyond this, a software renderer has no time to spare for antialiasing


class SharedGpu:
    """Views in one window share a context group, so a mesh is uploaded once."""

    @cached_property
    def gpu(self) -> Gpu:
        return Gpu()


class _Labels(QWidget):
    """A layer of its own: QPainter inside paintGL disturbs the GL state, and does not antialias."""

    def __init__(self, view: "GlView") -> None:
        super().__init__(view)
        self._view = view
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            origin, drawing = self._view.labels()
            painter.translate(origin)
            paint(painter, drawing)


class GlView(QOpenGLWidget):
    painted = Signal(float)  # seconds

    def __init__(self, context: Context, shared: SharedGpu) -> None:
        super().__init__()
        self.ui, self.store, self._shared = context, context.store, shared
        self.renderer: Renderer | None = None
        self.label_layer = _Labels(self)
        self._pressed_at: QPointF | None = None
        self._last_at, self._has_moved = QPointF(), False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(40, 40)
        for signal in (
            self.store.frame_changed,
            self.store.marks_changed,
            self.store.drag_ended,
            context.theme.changed,
            context.clock.changed,
        ):
            signal.connect(self.refresh)

    # What a view provides. Moves are in shares of its height.

    def draw(self, renderer: Renderer) -> tuple[Target, tuple[int, int, int, int]]:
        """The picture, and its box in device pixels."""
        raise NotImplementedError

    def labels(self) -> tuple[QPointF, Drawing]:
        raise NotImplementedError

    def orbit(self, right: float, down: float) -> None:
        raise NotImplementedError

    def pan(self, right: float, down: float) -> None:
        raise NotImplementedError

    def zoom(self, factor: float) -> None:
        """Less than 1 is closer."""
        raise NotImplementedError

    def click(self, event: QMouseEvent) -> None:
        """A press and release in one place."""

    def refresh(self) -> None:
        self.update()

    @property
    def device_size(self) -> Size:
        ratio = self.devicePixelRatioF()
        return max(1, int(self.width() * ratio + 0.5)), max(1, int(self.height() * ratio + 0.5))

    def tile(self, size: Size) -> Tile:
        driver, ratio = self._shared.gpu.driver, self.devicePixelRatioF()
        is_hurried = self.store.is_dragging or self.store.frame.triangle_count > _SMOOTH_TRIANGLES
        is_plain = ratio >= 2 or 2 * max(size) > driver.largest_tile or (driver.is_software and is_hurried)
        return Tile(size, (0, 0), size, 1 if is_plain else 2, ratio)

    @guarded
    def initializeGL(self) -> None:
        self.renderer = Renderer(self._shared.gpu)

    @guarded
    def paintGL(self) -> None:
        if self.renderer is None:
            return
        start = time.perf_counter()
        target, (left, top, width, height) = self.draw(self.renderer)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.defaultFramebufferObject())
        if (width, height) != self.device_size:
            gl.glClearColor(*rgb(self.ui.theme.chrome("soft")), 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        # Qt's own viewport is a pixel short at some display scales.
        gl.glViewport(left, self.device_size[1] - top - height, width, height)
        self.renderer.gpu.cover(target.texture)
        gl.glFlush()  # the other view reads this picture from its own context
        self.painted.emit(time.perf_counter() - start)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label_layer.resize(self.size())
        self.resized_to(self.device_size)
        super().resizeEvent(event)

    def resized_to(self, size: Size) -> None:
        """Before the view is drawn at its new size."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            self._pressed_at = self._last_at = event.position()
            self._has_moved = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        if not self._has_moved:
            if (event.position() - self._pressed_at).manhattanLength() < _CLICK_PIXELS:
                return
            self._has_moved = True
            self.store.begin_drag()
        move, self._last_at = (event.position() - self._last_at) / self.height(), event.position()
        is_orbit = (
            event.buttons() == Qt.MouseButton.LeftButton and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        )
        (self.orbit if is_orbit else self.pan)(move.x(), move.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None or event.buttons():
            return
        self._pressed_at = None
        if self._has_moved:
            self.store.end_drag()
        elif event.button() == Qt.MouseButton.LeftButton:
            self.click(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        delta = event.angleDelta()
        is_trackpad = event.device().type() == QInputDevice.DeviceType.TouchPad
        if is_trackpad and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.pan(delta.x() / 1200, delta.y() / 1200)
        else:
            self.zoom(0.9 ** min(max((delta.y() or delta.x()) / 120, -10), 10))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 / max(1 + event.value(), 0.5))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS:
            move = self.pan if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else self.orbit
            move(_ARROWS[key][0] / 36, _ARROWS[key][1] / 36)
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif key == Qt.Key.Key_Space:
            self.ui.clock.play(not self.ui.clock.is_playing)
        else:
            super().keyPressEvent(event)
