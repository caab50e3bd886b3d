"""The frustum from outside. Dragging here moves only this view."""

from dataclasses import replace

from PySide6.QtCore import QPointF, Signal

from frustumlab.figures.shapes import Drawing, SideViewLayout
from frustumlab.figures.side_view import Orbit, annotations, lay_out_side_view
from frustumlab.geometry.image_size import Size
from frustumlab.graphics.renderer import Renderer
from frustumlab.graphics.target import Target
from frustumlab_ui.state.context import Context
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.views.gl_view import GlView, SharedGpu


class SideView(GlView):
    turned = Signal()

    def __init__(self, context: Context, shared: SharedGpu, camera_view: CameraView) -> None:
        super().__init__(context, shared)
        self.setAccessibleName("Side view")
        self._camera_view, self.viewpoint = camera_view, Orbit()
        self._stage: SideViewLayout | None = None
        self._drawn_picture: object = None
        camera_view.painted.connect(self._follow_picture)

    def _follow_picture(self) -> None:
        """If this view was painted before the camera's, its near plane shows the picture before."""
        if self._drawn_picture is self.store.frame:
            self.update()

    def look_from(self, viewpoint: Orbit) -> None:
        self.viewpoint = viewpoint
        self.refresh()
        self.turned.emit()

    def refresh(self) -> None:
        self._stage = self._drawn_picture = None
        self.update()
        self.label_layer.update()

    def resized_to(self, size: Size) -> None:
        self._stage = None

    @property
    def stage(self) -> SideViewLayout:
        if self._stage is None:
            size = self.width(), self.height()
            self._stage = lay_out_side_view(
                self.store.frame, self.viewpoint, size, self.ui.theme.palette, self.store.marks
            )
        return self._stage

    def draw(self, renderer: Renderer) -> tuple[Target, tuple[int, int, int, int]]:
        size, self._drawn_picture = self.device_size, self.store.frame
        target = renderer.side(
            self.store.frame, self.stage, self.tile(size), self.ui.theme.palette, self._camera_view.picture
        )
        return target, (0, 0, *size)

    def labels(self) -> tuple[QPointF, Drawing]:
        return QPointF(), annotations(
            self.store.frame, self.stage, (self.width(), self.height()), self.ui.theme.palette
        )

    def orbit(self, right: float, down: float) -> None:
        old = self.viewpoint
        self.look_from(replace(old, yaw=old.yaw - 180 * right, pitch=min(max(old.pitch + 180 * down, -90), 90)))

    def pan(self, right: float, down: float) -> None:
        self.look_from(replace(self.viewpoint, pan=(self.viewpoint.pan[0] + right, self.viewpoint.pan[1] + down)))

    def zoom(self, factor: float) -> None:
        old = self.viewpoint
        zoom = min(max(old.zoom / factor, 0.1), 1000)
        self.look_from(replace(old, zoom=zoom, pan=(old.pan[0] * zoom / old.zoom, old.pan[1] * zoom / old.zoom)))
