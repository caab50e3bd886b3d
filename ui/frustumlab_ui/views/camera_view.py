"""What the GPU draws through the scene's camera. Dragging here edits that camera."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from frustumlab.editing import navigation
from frustumlab.figures.camera_marks import camera_marks, overlay_caption
from frustumlab.figures.shapes import Drawing
from frustumlab.geometry.image_size import Size, letterboxed
from frustumlab.graphics.renderer import Renderer
from frustumlab.graphics.target import Target, Texture
from frustumlab_ui.state.context import Context
from frustumlab_ui.views.gl_view import GlView, SharedGpu
from frustumlab_ui.widgets.basic import Card, column, row, text_label


class CameraView(GlView):
    picked = Signal(object, bool)  # the pixel, and whether Shift was held

    def __init__(self, context: Context, shared: SharedGpu) -> None:
        super().__init__(context, shared)
        self.setAccessibleName("Camera view")
        self.picture: Texture | None = None
        self.caption, self._had_labels = "", False
        self.reason = text_label()
        self._reason_card = Card()
        self._reason_card.setLayout(column(text_label("Why the view is empty", bold=True), self.reason, margin=12))
        self._reason_card.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._reason_card.setMaximumWidth(420)
        layout = column(None, row(self._reason_card), None, margin=14)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self._reason_card.hide()
        context.findings_runner.reported.connect(self._explain_blank)

    def hasHeightForWidth(self) -> bool:
        return False

    def _explain_blank(self) -> None:
        findings_runner, scene, text = self.ui.findings_runner, self.store.scene, ""
        if findings_runner.report.is_blank and self.store.frame.photo is None:
            if findings_runner.is_hiding:
                text = "That is the exercise. Look at the side view and the panels, or ask for the findings."
            elif not self.store.frame.placed:
                text = (
                    "The scene's models are not loaded."
                    if scene.objects
                    else "The scene has no objects. Add one in the Objects panel."
                )
            elif findings_runner.report.findings:
                text = findings_runner.report.findings[0].message
            elif not any(item.mesh.is_cloud for item in self.store.frame.placed):
                text = "No triangle covers a pixel."
        self.reason.setText(text)
        self._reason_card.setVisible(bool(text))

    def resized_to(self, size: Size) -> None:
        self.store.set_view_size(size)

    def _box(self) -> tuple[int, int, int, int]:
        return letterboxed(self.store.frame.size, self.device_size)

    def refresh(self) -> None:
        self.update()
        marks = self.store.marks
        has_labels = bool(
            self.caption or self.store.scene.display.vanishing_points or marks.objects or marks.pixel or marks.point
        )
        if has_labels or self._had_labels:
            self.label_layer.update()
        self._had_labels = has_labels

    def draw(self, renderer: Renderer) -> tuple[Target, tuple[int, int, int, int]]:
        frame, box = self.store.frame, self._box()
        target, tally = renderer.camera(frame, self.tile(box[2:]))
        self.picture = target.texture
        if (caption := overlay_caption(frame, tally.ratio)) != self.caption:
            self.caption = caption
            self.label_layer.update()
        return target, box

    def labels(self) -> tuple[QPointF, Drawing]:
        left, top, width, height = (side / self.devicePixelRatioF() for side in self._box())
        return QPointF(left, top), camera_marks(self.store.frame, (width, height), self.store.marks, self.caption)

    def orbit(self, right: float, down: float) -> None:
        self.store.commit(navigation.orbit(self.store.scene, 180 * right, 180 * down), "orbit", nudge=True)

    def pan(self, right: float, down: float) -> None:
        scale = self.device_size[1] / self._box()[3]
        self.store.commit(navigation.pan(self.store.frame, right * scale, down * scale), "pan", nudge=True)

    def zoom(self, factor: float) -> None:
        self.store.commit(navigation.dolly(self.store.scene, factor), "dolly", nudge=True)

    def click(self, event: QMouseEvent) -> None:
        (left, top, width, height), at = self._box(), event.position() * self.devicePixelRatioF()
        across, down, size = (at.x() - left) / width, (at.y() - top) / height, self.store.frame.size
        if 0 <= across < 1 and 0 <= down < 1:
            pixel = int(across * size[0] + 1e-9), int(down * size[1] + 1e-9)
            self.picked.emit(pixel, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
