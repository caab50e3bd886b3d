"""The handle with which the wipe between A and B is moved."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QWidget

from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.text import tooltip

_STEPS = 2000
_WIDTH = 30
_KNOB_RADIUS = 12.5


class WipeHandle(QAbstractSlider):
    """A strip over the view, along the wipe's line. As a slider, it takes the arrow keys, Home and End."""

    def __init__(self, context: Context, view: QWidget) -> None:
        super().__init__(view)
        self._context = context
        self._view = view
        self._grip = 0.0  # how far right of the line it was taken hold of
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setRange(0, _STEPS)
        self.setSingleStep(_STEPS // 50)
        self.setPageStep(_STEPS // 10)
        self.setValue(round(context.compare.wipe * _STEPS))
        self.setAccessibleName("Wipe")
        self.setToolTip(tooltip("A is on the left, and B on the right. Drag the line, or use the arrow keys."))
        self.setCursor(Qt.CursorShape.SplitHCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.valueChanged.connect(lambda value: context.compare.move_wipe(value / _STEPS))
        context.compare.changed.connect(self.place)
        context.compare.wipe_moved.connect(self.place)
        self.hide()

    def place(self) -> None:
        compare = self._context.compare
        is_shown = compare.is_on and compare.has_wipe
        if self.hasFocus() and not is_shown:
            self._view.setFocus()
        self.setGeometry(round(compare.wipe * self._view.width()) - _WIDTH // 2, 0, _WIDTH, self._view.height())
        self.setVisible(is_shown)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().x() - _WIDTH // 2

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = self._view.mapFromGlobal(event.globalPosition()).x() - self._grip
        self.setValue(round(x / self._view.width() * _STEPS))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it goes on to the view

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._context.theme
        is_lit = self.hasFocus() or self.underMouse()
        fill = theme.widget_color("accent") if is_lit else theme.palette.background
        ink = "#ffffff" if is_lit else theme.palette.frustum
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(_WIDTH / 2, 0.8 * self.height())  # below the middle, where the subject usually is
            painter.setPen(QPen(QColor(ink), 1.5))
            painter.setBrush(QColor(fill))
            painter.drawEllipse(QPointF(), _KNOB_RADIUS, _KNOB_RADIUS)
            for side in (-1, 1):
                painter.drawPolyline([QPointF(3 * side, -4), QPointF(7 * side, 0), QPointF(3 * side, 4)])
