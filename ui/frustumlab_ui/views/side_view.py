"""The camera and the objects from outside, in the world or in eye space."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from frustumlab.figures.handles.drawing import with_handles
from frustumlab.figures.handles.gizmos import Tool
from frustumlab.figures.handles.handle import Handle
from frustumlab.figures.handles.side_view import object_at, side_view_handles
from frustumlab.figures.shapes import Drawing
from frustumlab.figures.side_view.annotations import annotations
from frustumlab.figures.side_view.dataset import camera_at
from frustumlab.figures.side_view.layout import SideViewLayout, finite_points
from frustumlab.figures.side_view.settings import SideViewSettings, Space
from frustumlab.figures.side_view.spaces import lay_out_side_view
from frustumlab.figures.side_view.viewpoint import Preset, Viewpoint
from frustumlab.figures.side_view.world_framing import object_points
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point2
from frustumlab.geometry.image_size import Size
from frustumlab.graphics.renderer import Renderer
from frustumlab.graphics.target import Target
from frustumlab.scene.frame import Frame
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.dataset_cameras import look_through
from frustumlab_ui.state.handle_dragger import HandleDragger
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.views.gl_view import Box, GlView, SharedGpu
from frustumlab_ui.views.side_view_framing import SideViewFraming


class SideView(GlView):
    tool_changed = Signal()

    def __init__(self, context: Context, shared: SharedGpu, camera_view: CameraView) -> None:
        super().__init__(context, shared)
        self.setAccessibleName("Side view")
        self._camera_view = camera_view
        self._chosen_settings = SideViewSettings()
        self._view_layout: SideViewLayout | None = None
        self._handles: list[Handle] | None = None
        self.tool: Tool | None = None  # the gizmo that the selected object has
        self._last_tool: Tool = "move"
        self._drawn_frame: Frame | None = None
        self._zoom_position: QPointF | None = None  # None is the view's middle
        self._morph = self.store.frame.display.morph
        self._dataset_layout = self.store.frame.dataset_layout
        self.framing = SideViewFraming(self.store, self._lay_out, self)
        self.framing.changed.connect(self.refresh)
        self.dragger = HandleDragger(self.store, self, self.handles, self._in_layout)
        self.dragger.lit_changed.connect(self.label_layer.update)
        self.dragger.edit_started.connect(lambda: self.framing.hold_still(self.view_layout.viewpoint))
        self.dragger.clicked.connect(self._select_at)
        self.store.scene_changed.connect(self._follow_morph)
        self.store.shown_pass_changed.connect(lambda: self.show_space(self.framing.space))
        self.store.lock_changed.connect(self.refresh)
        self.store.frame_inputs_changed.connect(self._follow_dataset)
        context.compare.changed.connect(self._fit_again)
        camera_view.painted.connect(self._on_camera_view_painted)

    @property
    def settings(self) -> SideViewSettings:
        """What the view shows now. An export with these settings shows the same."""
        marks = replace(self.store.marks, image_size=self.store.frame.size)
        return replace(
            self._chosen_settings,
            space=self.framing.space,
            viewpoint=self.framing.viewpoint,
            marks=marks,
            comparison=self._context.compare.comparison,
        )

    def configure(self, **changes: Any) -> None:
        """Sets `label_scale`, `extras` or `other_cameras` of the settings."""
        self._chosen_settings = replace(self._chosen_settings, **changes)
        self.label_scale = self._chosen_settings.label_scale
        self._fit_again()

    def _fit_again(self) -> None:
        self.refresh()
        self.framing.fit_to_new_size()

    def set_label_scale(self, scale: float) -> None:
        self.configure(label_scale=scale)

    def start_over(self) -> None:
        """Shows a newly opened scene."""
        self.framing.start_over("eye" if self.store.frame.display.morph else "world")
        self.choose_tool(None)

    def choose_tool(self, tool: Tool | None) -> None:
        """Gives the selected object this gizmo, or none."""
        self.tool, self._last_tool = tool, tool or self._last_tool
        index = self.store.selected
        if tool is not None and index is not None:
            self.store.select_object(index)
            if tool != "move" and self.store.scene.objects[index].spin:  # or it would turn away under the pointer
                self._context.clock.play(False)
        self.tool_changed.emit()
        self.refresh()

    def toggle_tool(self, tool: Tool) -> None:
        self.choose_tool(None if tool == self.tool else tool)

    def show_space(self, space: Space) -> None:
        self.framing.start_over(space, self.framing.preset or "overview")

    def frame_selection(self) -> None:
        """Fills the view with the selected object, or with all of them if none is selected."""
        group = self.store.frame.shown_group
        row = group.row_of(self.store.marks.selected)
        in_world = object_points(group, slice(None) if row is None else slice(row, row + 1))
        points = finite_points(linalg.project(self.view_layout.from_world, in_world))
        if len(points):
            self.framing.show_points(points)

    def _follow_dataset(self) -> None:
        """Under another reading of the poses, the cameras may be anywhere."""
        before, self._dataset_layout = self._dataset_layout, self.store.frame.dataset_layout
        if self._dataset_layout is not before:
            self.show_space(self.framing.space)

    def _follow_morph(self) -> None:
        """The way to NDC starts in eye space, so that is shown when the morph is moved."""
        before, self._morph = self._morph, self.store.frame.display.morph
        if self._morph not in (0, before) and self.framing.space != "eye":
            self.show_space("eye")

    def _on_camera_view_painted(self) -> None:
        """Repaints if this view was painted first, as its near plane then shows the camera's previous picture."""
        if self._drawn_frame is self.store.frame:
            self.update()

    def refresh(self) -> None:
        self._view_layout = self._handles = None
        self._drawn_frame = None
        self.update()
        self.label_layer.update()

    def resized_to(self, size: Size) -> None:
        self._view_layout = self._handles = None
        self.framing.fit_to_new_size()

    def _lay_out(self, viewpoint: Viewpoint | Preset) -> SideViewLayout:
        is_rough = self.store.is_dragging and self.renderer is not None and self.renderer.gpu.driver.is_software
        settings, size = replace(self.settings, viewpoint=viewpoint, is_rough=is_rough), (self.width(), self.height())
        return lay_out_side_view(self.store.frame, settings, size, self._context.theme.palette)

    @property
    def view_layout(self) -> SideViewLayout:
        if self._view_layout is None:
            self._view_layout = self._lay_out(self.framing.viewpoint)
            self.framing.hold(self._view_layout)
        return self._view_layout

    def handles(self) -> list[Handle]:
        if self._handles is None:
            index = self.store.selected
            gizmo = None if self.tool is None or index is None else (index, self.tool)
            handles = side_view_handles(self.store.frame, self.view_layout, gizmo, self._context.theme.palette)
            self._handles = [handle for handle in handles if self.store.may_drag(handle.key)]
        return self._handles

    def draw(self, renderer: Renderer) -> tuple[Target, Box]:
        size = self.device_size
        self._drawn_frame = self.store.frame
        target = renderer.draw_side_view(
            self.store.frame, self.view_layout, self.tile(size), self._context.theme.palette, self._camera_view.picture
        )
        return target, (0, 0, *size)

    def labels(self) -> tuple[QPointF, Drawing]:
        palette = self._context.theme.palette
        drawing = annotations(self.store.frame, self.view_layout, palette)
        return QPointF(), with_handles(drawing, self.handles(), self.dragger.lit, palette)

    def _in_layout(self, position: QPointF) -> Point2:
        """A place in the widget, in the layout's pixels."""
        return np.array([position.x() / self.label_scale, position.y() / self.label_scale])

    def aim_at(self, position: QPointF) -> None:
        self._zoom_position = position

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            index = object_at(self.store.frame, self.view_layout, self._in_layout(event.position()))
            if index is not None:
                self.setCursor(Qt.CursorShape.PointingHandCursor)
        super().mouseMoveEvent(event)

    def click(self, event: QMouseEvent) -> None:
        self._select_at(event.position())

    def _select_at(self, position: QPointF) -> None:
        """Looks through the camera that is there, or gives the object there a gizmo. Elsewhere, puts that away."""
        if self.tool is not None and (lit := self.dragger.lit) is not None and lit.name.startswith(self.tool):
            return
        frame, layout, pixel = self.store.frame, self.view_layout, self._in_layout(position)
        if (camera := camera_at(frame, layout, pixel)) is not None:
            look_through(self._context, camera)
            return
        index = object_at(frame, layout, pixel)
        if index is not None:
            self.store.select_object(index)
        self.choose_tool(None if index is None else self._last_tool)

    def orbit(self, right: float, down: float) -> None:
        self.framing.turn_to(self.view_layout.viewpoint.turned(180 * right, 180 * down))

    def pan(self, right: float, down: float) -> None:
        layout = self.view_layout
        self.framing.move_to(layout.viewpoint.panned(np.array([right, down]) * layout.size[1], layout.size))

    def zoom(self, factor: float) -> None:
        layout = self.view_layout
        pixel = np.divide(layout.size, 2) if self._zoom_position is None else self._in_layout(self._zoom_position)
        self.framing.move_to(layout.viewpoint.zoomed(factor, pixel, layout.size))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._zoom_position = None
        super().keyPressEvent(event)
