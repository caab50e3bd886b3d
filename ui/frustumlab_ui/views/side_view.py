"""The frustum from outside. Dragging here moves only this view."""

from dataclasses import replace

from PySide6.QtCore import QPointF, Signal

from frustumlab.figures.shapes import Drawing
from frustumlab.figures.side_view import Orbit, SideViewLayout, annotations, lay_out_side_view
from frustumlab.geometry.image_size import Size
from frustumlab.graphics.renderer import Renderer
from frustumlab.graphics.target import Target
from frustumlab.scene.frame import Frame
from frustumlab_ui.state.context import Context
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.views.gl_view import Box, GlView, SharedGpu


class SideView(GlView):
    viewpoint_changed = Signal()

    def __init__(self, context: Context, shared: SharedGpu, camera_view: CameraView) -> None:
        super().__init__(context, shared)
        self.setAccessibleName("Side view")
        self._camera_view = camera_view
        self.viewpoint = Orbit()
        self._view_layout: SideViewLayout | None = None
        self._drawn_frame: Frame | None = None
        camera_view.painted.connect(self._on_camera_view_painted)

    def _on_camera_view_painted(self) -> None:
        """Repaints if this view was painted first, as its near plane then shows the camera's previous picture."""
        if self._drawn_frame is self.store.frame:
            self.update()

    def look_from(self, viewpoint: Orbit) -> None:
        self.viewpoint = viewpoint
        self.refresh()
        self.viewpoint_changed.emit()

    def refresh(self) -> None:
        self._view_layout = None
        self._drawn_frame = None
        self.update()
        self.label_layer.update()

    def resized_to(self, size: Size) -> None:
        self._view_layout = None

    @property
    def view_layout(self) -> SideViewLayout:
        if self._view_layout is None:
            size = self.width(), self.height()
            self._view_layout = lay_out_side_view(
                self.store.frame, self.viewpoint, size, self._context.theme.palette, self.store.marks
            )
        return self._view_layout

    def draw(self, renderer: Renderer) -> tuple[Target, Box]:
        size = self.device_size
        self._drawn_frame = self.store.frame
        target = renderer.draw_side_view(
            self.store.frame, self.view_layout, self.tile(size), self._context.theme.palette, self._camera_view.picture
        )
        return target, (0, 0, *size)

    def labels(self) -> tuple[QPointF, Drawing]:
        return QPointF(), annotations(
            self.store.frame, self.view_layout, (self.width(), self.height()), self._context.theme.palette
        )

    def orbit(self, right: float, down: float) -> None:
        old = self.viewpoint
        self.look_from(replace(old, yaw=old.yaw - 180 * right, pitch=min(max(old.pitch + 180 * down, -90), 90)))

    def pan(self, right: float, down: float) -> None:
        self.look_from(replace(self.viewpoint, pan=(self.viewpoint.pan[0] + right, self.viewpoint.pan[1] + down)))

    def zoom(self, factor: float) -> None:
        old = self.viewpoint
        zoom = min(max(old.zoom / factor, 0.1), 1000)
        # The pan grows with the zoom, so that what is in the middle of the view stays there.
        pan = (old.pan[0] * zoom / old.zoom, old.pan[1] * zoom / old.zoom)
        self.look_from(replace(old, zoom=zoom, pan=pan))
