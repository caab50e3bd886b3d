"""The scene's diagram, painted by the same code as the exported figure, with handles that edit the scene."""

from contextlib import suppress

import numpy as np
from PySide6.QtCore import QEasingCurve, QPoint, QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from frustumlab.common.errors import InputError
from frustumlab.figures.diagrams.page import DrawnDiagram, PageHandle
from frustumlab.figures.diagrams.registry import draw_diagram
from frustumlab.geometry.arrays import Point2
from frustumlab.qt.paint import paint
from frustumlab.qt.surfaces import FIGURE_TEXT_PIXELS
from frustumlab.records.keys import with_value
from frustumlab.scene.diagram import DIAGRAMS
from frustumlab.scene.frame import Frame
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.guard import reports_exceptions

_GRAB_DISTANCE = 16  # on the diagram's page
_GLIDE_MILLISECONDS = 700  # from one of the pipeline's spaces to the next; a longer way is gone faster
_DEGREES_PER_PIXEL = 0.4


class DiagramView(QWidget):
    def __init__(self, context: Context, name: str) -> None:
        super().__init__()
        self.setAccessibleName(DIAGRAMS[name])
        self.setMouseTracking(True)
        self.setMinimumSize(40, 40)
        self._context = context
        self._name = name
        self._store = context.store
        self._drawn: DrawnDiagram | None = None
        self._pressed_frame: Frame | None = None  # during a drag, the axes go on fitting this one
        self._pressed_at = QPointF()
        self._handle: PageHandle | None = None
        self._stage = self._store.frame.diagram.stage
        self._glide = QVariantAnimation(self)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._redraw)
        self._glide.finished.connect(self._redraw)
        self._store.scene_changed.connect(self._follow_stage)
        for signal in (self._store.frame_changed, context.theme.changed):
            signal.connect(self._redraw)

    @property
    def is_at_rest(self) -> bool:
        return self._glide.state() == QVariantAnimation.State.Stopped

    @property
    def shown_stage(self) -> float:
        return self._stage if self.is_at_rest else float(self._glide.currentValue())

    def _follow_stage(self) -> None:
        """Goes smoothly to a stage that was set by anything but a drag."""
        diagram, start = self._store.frame.diagram, self.shown_stage
        if diagram.stage == self._stage:
            return
        self._stage = diagram.stage
        self._glide.stop()
        if self._name == "pipeline" and self.isVisible() and not self._store.is_dragging:
            self._glide.setStartValue(start)
            self._glide.setEndValue(diagram.stage)
            self._glide.setDuration(round(_GLIDE_MILLISECONDS * abs(diagram.stage - start) ** 0.7))
            self._glide.start()

    def _redraw(self) -> None:
        self._drawn = None
        self.update()

    @property
    def drawn(self) -> DrawnDiagram:
        if self._drawn is None:
            frame = self._store.frame
            if not self.is_at_rest:
                frame = frame.with_scene(with_value(frame.scene, "diagram.stage", self.shown_stage))
            size, palette = (self.width(), self.height()), self._context.theme.palette
            self._drawn = draw_diagram(self._name, frame, size, palette, [self._pressed_frame or frame])
        return self._drawn

    @property
    def _scale(self) -> float:
        """The widget's pixels to one of the page's."""
        return self.width() / self.drawn.drawing.size[0]

    def _on_page(self, position: QPointF) -> Point2:
        return np.array((position / self._scale).toTuple())

    def handle_position(self, name: str) -> QPoint:
        at = next(handle.at for handle in self.drawn.handles if handle.name == name)
        return QPointF(*(at * self._scale)).toPoint()

    def _handle_at(self, position: QPointF) -> PageHandle | None:
        pixel, handles = self._on_page(position), self.drawn.handles
        nearest = min(handles, key=lambda handle: np.hypot(*(handle.at - pixel)), default=None)
        if nearest is not None and np.hypot(*(nearest.at - pixel)) <= _GRAB_DISTANCE:
            return nearest
        return next((handle for handle in handles if handle.track and handle.track.contains(pixel)), None)

    @reports_exceptions
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    @reports_exceptions
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._context.theme.palette.background))
            painter.scale(self._scale, self._scale)
            paint(painter, self.drawn.drawing, FIGURE_TEXT_PIXELS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._handle = self._handle_at(event.position())
        self._pressed_frame, self._pressed_at = self._store.frame, event.position()
        self._store.begin_drag()
        if self._handle is not None and self._handle.track:
            self._drag_to(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_frame is not None:
            self._drag_to(event.position())
        elif self._handle_at(event.position()) is None:
            self.unsetCursor()
        else:
            self.setCursor(Qt.CursorShape.OpenHandCursor)

    def _drag_to(self, position: QPointF) -> None:
        """Moves the handle. With none, turns the pipeline's picture."""
        store, pressed = self._store, self._pressed_frame
        if pressed is None or not store.is_dragging:  # opening a file ends a drag
            return
        if self._handle is not None:
            if changes := self._handle.changes_at(self._on_page(position)):
                with suppress(InputError):  # beyond what a key can hold, the handle stays where it is
                    store.edit(changes, f"drag {self._handle.name}")
        elif self._name == "pipeline":
            move = (position - self._pressed_at) * _DEGREES_PER_PIXEL
            yaw, pitch = round(pressed.diagram.yaw - move.x()), round(pressed.diagram.pitch + move.y())
            store.edit({"diagram.yaw": yaw, "diagram.pitch": min(max(pitch, -90), 90)}, "turn the diagram")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._end_drag()

    @reports_exceptions
    def hideEvent(self, event: QHideEvent) -> None:
        self._end_drag()  # a hidden widget is not told of the release

    def _end_drag(self) -> None:
        if self._pressed_frame is not None:
            self._pressed_frame = None
            self._store.end_drag()
            self._redraw()
