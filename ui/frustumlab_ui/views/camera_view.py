"""What the GPU draws through the scene's camera. Dragging here edits that camera."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QLabel

from frustumlab.editing import navigation
from frustumlab.figures.camera_marks import camera_marks, overlay_caption, viewport_outline
from frustumlab.figures.comparison import Comparison, Part, comparison_marks, halves
from frustumlab.figures.marks import Marks
from frustumlab.figures.shapes import Drawing
from frustumlab.geometry.image_size import WHOLE_IMAGE, Size, letterboxed, overlap
from frustumlab.graphics.renderer import Renderer
from frustumlab.graphics.target import Target, Texture
from frustumlab.qt.paint import paint
from frustumlab.scene.frame import Frame
from frustumlab_ui.state.context import Context
from frustumlab_ui.views.camera_lock import refuses_to_move
from frustumlab_ui.views.compared_pictures import ComparedPictures
from frustumlab_ui.views.gl_view import Box, GlView, SharedGpu, has_shift
from frustumlab_ui.views.wipe_handle import WipeHandle
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.text import text_label

_USUAL_SHAPE = (4, 3)
_REASON_WIDTH = 420


class CameraView(GlView):
    picked = Signal(object, bool)  # the pixel, and whether Shift was held

    def __init__(self, context: Context, shared: SharedGpu) -> None:
        super().__init__(context, shared)
        self.setAccessibleName("Camera view")
        self.picture: Texture | None = None
        self.caption = ""
        self._had_labels = False
        self.reason = text_label()
        self._reason_card = Card()
        self._reason_card.setLayout(column(text_label("Why the view is empty", bold=True), self.reason, margin=12))
        self._reason_card.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._reason_card.setMaximumWidth(_REASON_WIDTH)
        layout = column(STRETCH, row(self._reason_card), STRETCH, margin=14)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self._reason_card.hide()
        context.findings_runner.reported.connect(self._show_blank_reason)
        self._compare = context.compare
        self._compared_pictures: ComparedPictures | None = None
        self.wipe_handle = WipeHandle(context, self)
        self._compare.changed.connect(self._on_compare_changed)
        self._compare.wipe_moved.connect(self.refresh)

    def hasHeightForWidth(self) -> bool:
        return False

    def _blank_reason(self) -> str:
        """Why nothing is drawn, or an empty string if something is."""
        runner = self._context.findings_runner
        frame = self.store.frame
        if not runner.report.is_blank or frame.photo is not None or (frame.shows_points and not frame.draws):
            return ""
        if runner.hides_findings:
            return "That is the exercise. Look at the side view and the panels, or ask for the findings."
        if not frame.scene.objects:
            return "The scene has no objects. Add one in the Objects panel."
        if not frame.draws:
            return "The scene's models are not loaded."
        if runner.report.findings:
            return runner.report.findings[0].message
        if not all(draw.is_triangles for draw in frame.draws):
            return ""
        return "Nothing covers a pixel."

    def _show_blank_reason(self) -> None:
        text = self._blank_reason()
        self.reason.setText(text)
        self._reason_card.setVisible(bool(text) and not self._compare.is_on)  # it would cover both pictures

    def set_label_scale(self, scale: float) -> None:
        super().set_label_scale(scale)
        self._reason_card.setMaximumWidth(round(scale * _REASON_WIDTH))
        for label in self._reason_card.findChildren(QLabel):
            font = label.font()
            font.setPointSizeF(scale * self.font().pointSizeF())
            label.setFont(font)

    def resized_to(self, size: Size) -> None:
        comparison = self._compare.comparison
        # A fix is made for the image's present size, so a preview keeps that.
        if comparison and comparison.wipe is None and not comparison.is_preview:
            size = halves(size, _USUAL_SHAPE)[0][2:]
        self.store.set_view_size(size)
        self.wipe_handle.place()

    def _on_compare_changed(self) -> None:
        if self._compared_pictures and not self._compare.is_on:
            self._compared_pictures.forget_other()
        self.resized_to(self.device_size)
        self._show_blank_reason()
        self.refresh()

    def _own_part(self) -> Part:
        """Where the open scene's picture is."""
        if comparison := self._compare.comparison:
            return next(part for part in comparison.parts(self.store.frame, self.device_size) if not part.is_other)
        box = letterboxed(self.store.frame.size, self.device_size)
        return Part("", False, box, box)

    def _picture_box(self) -> Box:
        return self._own_part().picture

    def refresh(self) -> None:
        self.update()
        self.refresh_marks()

    def refresh_marks(self) -> None:
        """Marks are painted over the picture, which need not be drawn again."""
        scene = self.store.scene
        marks = self.store.marks
        has_marks = bool(marks.objects or marks.region or marks.pixel or marks.point) or marks.boxed is not None
        has_labels = has_marks or bool(self.caption or scene.display.vanishing_points or scene.passes)
        has_labels = has_labels or self._compare.is_on
        if has_labels or self._had_labels:
            self.label_layer.update()
        self._had_labels = has_labels

    def draw(self, renderer: Renderer) -> tuple[Target, Box]:
        frame = self.store.frame
        box = self._picture_box()
        target, counts = renderer.draw_camera_view(frame, self.tile(box[2:]))
        self.picture = target.texture
        if (caption := overlay_caption(frame, counts.ratio)) != self.caption:
            self.caption = caption
            self.label_layer.update()
        if comparison := self._compare.comparison:
            return self._draw_with_other(comparison, renderer, target.texture), (0, 0, *self.device_size)
        return target, box

    def _draw_with_other(self, comparison: Comparison, renderer: Renderer, own_picture: Texture) -> Target:
        compared = self._compared_pictures = self._compared_pictures or ComparedPictures(renderer.gpu)
        caption_before, pictures = compared.caption, []
        for part in comparison.parts(self.store.frame, self.device_size):
            if part.is_other:
                pictures.append(
                    (part, compared.other_picture(self._compare.other_frame(), self.tile(part.picture[2:])))
                )
            else:
                pictures.append((part, own_picture))
        if compared.caption != caption_before:
            self.label_layer.update()
        return compared.together(pictures, self.device_size, self._context.theme.widget_color("soft"))

    def paint_labels(self, painter: QPainter) -> None:
        comparison, ratio = self._compare.comparison, self.devicePixelRatioF()
        if comparison is None:
            super().paint_labels(painter)
            return
        for part in comparison.parts(self.store.frame, self.device_size):
            if part.shown is not None:
                painter.save()
                painter.setClipRect(QRectF(*(side / ratio for side in part.shown)))
                if part.is_other:
                    self._paint_other_labels(painter, part)
                else:
                    super().paint_labels(painter)
                painter.restore()
        scale, palette = ratio * self.label_scale, self._context.theme.palette
        painter.scale(self.label_scale, self.label_scale)
        paint(painter, comparison_marks(comparison, self.store.frame, self.device_size, scale, palette))

    def _paint_other_labels(self, painter: QPainter, part: Part) -> None:
        """The other scene's caption and vanishing points. The marks are about the open scene only."""
        left, top, width, height = (side / self.devicePixelRatioF() / self.label_scale for side in part.picture)
        caption = self._compared_pictures.caption if self._compared_pictures else ""
        painter.scale(self.label_scale, self.label_scale)
        painter.translate(left, top)
        marks = Marks(selected=self.store.marks.selected)
        paint(painter, camera_marks(self._compare.other_frame(), (width, height), marks, caption))

    def labels(self) -> tuple[QPointF, Drawing]:
        left, top, width, height = (side / self.devicePixelRatioF() for side in self._picture_box())
        frame = self.store.frame
        drawing = camera_marks(
            frame, (width / self.label_scale, height / self.label_scale), self.store.marks, self.caption
        )
        if len(frame.passes) > 1 and frame.shown_camera.viewport_fractions != WHOLE_IMAGE:
            drawing = Drawing(drawing.size, [viewport_outline(frame, drawing.size), *drawing.shapes])
        return QPointF(left, top), drawing

    def aim_at(self, position: QPointF) -> None:
        """Shows the pass whose viewport is there, so that the mouse moves the camera of what it points at."""
        if pixel := self._pixel_at(position):
            self.store.show_pass(_pass_at(self.store.frame, pixel))

    def orbit(self, right: float, down: float) -> None:
        if refuses_to_move(self._context):
            return
        pose = navigation.orbit(self.store.frame.shown_group, 180 * right, 180 * down)
        self.store.edit_tables("orbit", camera=pose, merge=True)

    def pan(self, right: float, down: float) -> None:
        if refuses_to_move(self._context):
            return
        scale = self.device_size[1] / self._picture_box()[3]
        group = self.store.frame.shown_group
        scale *= self.store.frame.size[1] / group.camera.size[1]
        self.store.edit_tables("pan", camera=navigation.pan(group, right * scale, down * scale), merge=True)

    def zoom(self, factor: float) -> None:
        if refuses_to_move(self._context):
            return
        self.store.edit_tables("dolly", camera=navigation.dolly(self.store.frame.shown_group, factor), merge=True)

    def click(self, event: QMouseEvent) -> None:
        if pixel := self._pixel_at(event.position()):
            self.picked.emit(pixel, has_shift(event))

    def _pixel_at(self, position: QPointF) -> tuple[int, int] | None:
        """The image's pixel at this place in the view; None beside a letterboxed image, or on another scene's."""
        part = self._own_part()
        left, top, width, height = part.picture
        position = position * self.devicePixelRatioF()
        if part.shown is None or not overlap(part.shown, (int(position.x()), int(position.y()), 1, 1)):
            return None
        x_fraction = (position.x() - left) / width
        y_fraction = (position.y() - top) / height
        if not (0 <= x_fraction < 1 and 0 <= y_fraction < 1):
            return None
        columns, rows = self.store.frame.size
        # The 1e-9 keeps rounding from putting a click on a pixel's edge into the pixel before.
        return int(x_fraction * columns + 1e-9), int(y_fraction * rows + 1e-9)


def _pass_at(frame: Frame, pixel: tuple[int, int]) -> int:
    """The pass with the smallest viewport that holds the pixel. Among equals it is the shown one, or else the first."""
    areas = {}
    for render_pass in frame.passes:
        left, top, width, height = render_pass.camera.viewport
        if left <= pixel[0] < left + width and top <= pixel[1] < top + height:
            areas[render_pass.index] = width * height
    shown = frame.display.shown_pass
    return min(areas, key=lambda index: (areas[index], index != shown), default=shown)
