"""The base class of both views: painting with GL, a layer for labels, and the mouse, trackpad and keys."""

import time
from functools import cached_property

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QInputDevice,
    QInputEvent,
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
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.handle_dragger import ARROW_KEYS
from frustumlab_ui.widgets.guard import reports_exceptions

Box = tuple[int, int, int, int]  # left, top, width and height, in device pixels

_DRAG_THRESHOLD_PIXELS = 4
_ZOOM_KEYS = {Qt.Key.Key_Plus: 0.9, Qt.Key.Key_Equal: 0.9, Qt.Key.Key_Minus: 1 / 0.9}
_MAX_ANTIALIASED_TRIANGLES = 200_000  # beyond this, a software renderer has no time to spare for antialiasing


def has_shift(event: QInputEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


class SharedGpu:
    """The one Gpu of a window's views, made on first use. They share a context group, so a mesh is uploaded once."""

    @cached_property
    def gpu(self) -> Gpu:
        return Gpu()


class _LabelLayer(QWidget):
    """Paints a view's labels over it. QPainter inside paintGL would disturb the GL state, and not antialias."""

    def __init__(self, view: "GlView") -> None:
        super().__init__(view)
        self._view = view
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @reports_exceptions
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._view.paint_labels(painter)


class GlView(QOpenGLWidget):
    painted = Signal(float)  # how long it took, in seconds

    def __init__(self, context: Context, shared: SharedGpu) -> None:
        super().__init__()
        self._context = context
        self.store = context.store
        self._shared_gpu = shared
        self.renderer: Renderer | None = None
        self.label_scale = 1.0  # how much larger than usual labels and lines are drawn
        self.label_layer = _LabelLayer(self)
        self._press_position: QPointF | None = None
        self._last_position = QPointF()
        self._has_moved = False
        self._is_resizing = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(40, 40)
        self.store.marks_changed.connect(self.refresh_marks)
        for signal in (self.store.frame_changed, self.store.drag_ended, context.theme.changed, context.clock.changed):
            signal.connect(self.refresh)

    # A subclass implements these. `right` and `down` are fractions of the view's height.

    def draw(self, renderer: Renderer) -> tuple[Target, Box]:
        """Renders the picture. Returns it, and where in the view to show it."""
        raise NotImplementedError

    def labels(self) -> tuple[QPointF, Drawing]:
        """Where in the view the labels' origin is, and the labels."""
        raise NotImplementedError

    def orbit(self, right: float, down: float) -> None:
        raise NotImplementedError

    def pan(self, right: float, down: float) -> None:
        raise NotImplementedError

    def zoom(self, factor: float) -> None:
        """Scales the distance to the subject: a factor under 1 moves closer."""
        raise NotImplementedError

    def click(self, event: QMouseEvent) -> None:
        """Called for a left click that did not become a drag."""

    def aim_at(self, position: QPointF) -> None:
        """Called with the mouse's position before a drag, a scroll, a pinch or a click takes effect."""

    def paint_labels(self, painter: QPainter) -> None:
        origin, drawing = self.labels()
        painter.translate(origin)
        painter.scale(self.label_scale, self.label_scale)
        paint(painter, drawing)

    def refresh(self) -> None:
        self.update()

    def set_label_scale(self, scale: float) -> None:
        self.label_scale = scale
        self.refresh()

    def refresh_marks(self) -> None:
        self.refresh()

    @property
    def device_size(self) -> Size:
        ratio = self.devicePixelRatioF()
        return max(1, int(self.width() * ratio + 0.5)), max(1, int(self.height() * ratio + 0.5))

    def tile(self, size: Size) -> Tile:
        """One tile for the whole picture, supersampled unless that is needless, too large or too slow."""
        driver = self._shared_gpu.gpu.driver
        ratio = self.devicePixelRatioF()
        is_heavy = self.store.is_dragging or self.store.frame.triangle_count > _MAX_ANTIALIASED_TRIANGLES
        is_too_slow = driver.is_software and is_heavy
        is_too_large = 2 * max(size) > driver.largest_tile
        supersampling = 1 if ratio >= 2 or is_too_large or is_too_slow else 2
        return Tile(size, (0, 0), size, supersampling, ratio * self.label_scale)

    @reports_exceptions
    def initializeGL(self) -> None:
        self.renderer = Renderer(self._shared_gpu.gpu)

    @reports_exceptions
    def paintGL(self) -> None:
        if self.renderer is None or self._is_resizing:
            return
        start = time.perf_counter()
        target, (left, top, width, height) = self.draw(self.renderer)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.defaultFramebufferObject())
        if (width, height) != self.device_size:
            gl.glClearColor(*rgb(self._context.theme.widget_color("soft")), 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        # Qt's own viewport is a pixel short at some display scales.
        gl.glViewport(left, self.device_size[1] - top - height, width, height)
        self.renderer.gpu.draw_texture(target.texture)
        self.painted.emit(time.perf_counter() - start)

    @reports_exceptions
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label_layer.resize(self.size())
        self.resized_to(self.device_size)
        # Qt would draw now, and then again for the frame. One layout can resize a view several times.
        self._is_resizing = True
        super().resizeEvent(event)
        self._is_resizing = False
        self.update()

    def resized_to(self, size: Size) -> None:
        """Called with the size in device pixels, before the view is drawn at it."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press_position is None:
            self._press_position = event.position()
            self._last_position = event.position()
            self._has_moved = False
            self.aim_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press_position is None:
            return
        if not self._has_moved:
            if (event.position() - self._press_position).manhattanLength() < _DRAG_THRESHOLD_PIXELS:
                return
            self._has_moved = True
            self.store.begin_drag()
        move = (event.position() - self._last_position) / self.height()
        self._last_position = event.position()
        if event.buttons() == Qt.MouseButton.LeftButton and not has_shift(event):
            self.orbit(move.x(), move.y())
        else:
            self.pan(move.x(), move.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press_position is None or event.buttons():
            return
        self._press_position = None
        if self._has_moved:
            self.store.end_drag()
        elif event.button() == Qt.MouseButton.LeftButton:
            self.click(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.aim_at(event.position())
        delta = event.angleDelta()
        is_trackpad = event.device().type() == QInputDevice.DeviceType.TouchPad
        if is_trackpad and has_shift(event):
            self.pan(delta.x() / 1200, delta.y() / 1200)
        else:
            notches = (delta.y() or delta.x()) / 120
            self.zoom(0.9 ** min(max(notches, -10), 10))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.aim_at(event.position())
            self.zoom(1 / max(1 + event.value(), 0.5))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROW_KEYS:
            right, down = ARROW_KEYS[key]
            if has_shift(event):
                self.pan(right / 36, down / 36)
            else:
                self.orbit(right / 36, down / 36)
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif key == Qt.Key.Key_Space:
            self._context.clock.play(not self._context.clock.is_playing)
        else:
            super().keyPressEvent(event)
