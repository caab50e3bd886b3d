"""The section, in which the near plane, the far plane and the field of view are dragged directly."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup

from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import significant
from frustumlab.figures.palette import Palette
from frustumlab.figures.section import section_chart, section_ranges
from frustumlab.geometry.arrays import Bounds2
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.buttons import toggle_button
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.text import tooltip

if TYPE_CHECKING:
    from frustumlab_ui.plots.chart_view import ChartView, Handle

_HEIGHT_RATIO = 0.22  # the dock is wide and low: all of a wide frustum would squash the objects flat
_HANDLE_HELP = {
    "near": "Drag to move the near plane.",
    "far": "Drag to move the far plane.",
    "fov": "Drag to widen or narrow the view.",
}
_MOST_OUTLINES = 150  # more would take longer to paint than both views


class SectionPanel(Panel):
    def __init__(self, context: Context) -> None:
        store = context.store
        super().__init__(store.frame_changed, store.marks_changed, store.drag_ended, context.theme.changed)
        self._context = context
        self._store = store
        self.plane = "side"
        self.view: ChartView | None = None
        self.handles: dict[str, Handle] = {}
        self._plane_buttons = QButtonGroup(self)
        self._handle_palette: Palette | None = None
        for plane in ("side", "top"):
            choice = toggle_button(plane.title(), f"Flatten eye space as seen from the {plane}.")
            choice.setChecked(plane == self.plane)
            choice.clicked.connect(partial(self._set_plane, plane))
            self._plane_buttons.addButton(choice)
        self._row = row(STRETCH, column(*self._plane_buttons.buttons(), STRETCH, margin=3, spacing=2), spacing=0)
        self.setLayout(self._row)

    def _set_plane(self, plane: str) -> None:
        self.plane = plane
        self.invalidate()

    def _create_view(self) -> "ChartView":
        from frustumlab_ui.plots.chart_view import (  # not sooner: pyqtgraph would delay the first picture
            ChartView,
            Handle,
        )

        view = ChartView()
        self._row.takeAt(0)  # the stretch that held its place
        self._row.insertWidget(0, view, 1)
        for name, help_text in _HANDLE_HELP.items():
            on_drag = self._drag_fov if name == "fov" else partial(self._drag_clip_plane, name)
            handle = Handle(on_drag, self._store.begin_drag, self._store.end_drag)
            handle.setToolTip(tooltip(help_text))
            handle.setCursor(Qt.CursorShape.SizeVerCursor if name == "fov" else Qt.CursorShape.SizeHorCursor)
            view.addItem(handle, ignoreBounds=True)
            self.handles[name] = handle
        return view

    def _edges_at(self, lens: Lens, distance: float) -> tuple[float, float]:
        """The heights of the frustum's lower and upper edge in the plot, at this distance from the eye."""
        low, high = sorted((lens.bottom, lens.top) if self.plane == "side" else (lens.left, lens.right))
        if lens.perspective:
            return low * distance, high * distance
        return low, high

    def refresh(self) -> None:
        if self.view is None:
            self.view = self._create_view()
        frame = self._store.frame
        palette = self._context.theme.palette
        if self.view.chart and self._store.is_dragging:  # the axes must not move under the mouse
            ranges = self.view.chart.ranges
        else:
            ranges = section_ranges(frame, self.plane, _HEIGHT_RATIO)
        chart = section_chart(
            frame, self.plane, palette, self._store.marks, ranges=ranges, most_outlines=_MOST_OUTLINES
        )
        self.view.show_chart(chart, palette)
        if palette is not self._handle_palette:
            self._handle_palette = palette
            self.handles["near"].set_color(palette.near, palette)
            self.handles["far"].set_color(palette.far, palette)
            self.handles["fov"].set_color(palette.frustum, palette)
        lens = frame.shown_camera.lens if frame.shown_camera.is_finite else None
        for handle in self.handles.values():
            handle.setVisible(lens is not None)
        if lens is not None:
            self._place_handles(lens, chart.ranges)

    def _place_handles(self, lens: Lens, ranges: Bounds2) -> None:
        """Puts each handle on its part of the frustum, as far as that keeps it inside the plot."""
        (left, bottom), (right, top) = ranges.tolist()
        rightmost = right - 0.03 * (right - left)
        near = min(max(lens.near, left), rightmost)
        far = min(max(lens.far, left), rightmost)
        for name, distance in (("near", near), ("far", far)):
            middle = sum(self._edges_at(lens, distance)) / 2
            self.handles[name].setPos(distance, min(max(middle, bottom), top))

        distance = 0.3 * near + 0.7 * far
        low, high = self._edges_at(lens, distance)
        edge = high if abs(high) >= 0.999 * abs(low) else low
        scale = 1.0
        if lens.perspective and edge != 0:  # slide along the edge towards the eye, until it is inside the plot
            limit = top if edge > 0 else bottom
            scale = min(1, 0.9 * limit / edge)
        self.handles["fov"].setPos(distance * scale, edge * scale)

    def _drag_clip_plane(self, name: str, distance: float, height: float) -> None:
        """Moves the "near" or the "far" plane to this distance."""
        frame = self._store.frame
        lens = frame.shown_camera.lens
        if lens is None:
            return
        distance = significant(distance, 3)
        near = distance if name == "near" else lens.near
        far = distance if name == "far" else lens.far
        if near == far or (lens.perspective and distance <= 0):
            return
        projection = frame.shown_camera.given_projection.with_planes(near, far, frame.shown_camera.rules)
        self._store.set_focused_key(f"projection.{name}")
        self._store.edit_tables(f"drag {name}", projection=projection)

    def _drag_fov(self, distance: float, height: float) -> None:
        """Widens or narrows the view, so that its edge passes through this point."""
        frame = self._store.frame
        lens = frame.shown_camera.lens
        if lens is None or (lens.perspective and distance <= 0):
            return
        low, high = self._edges_at(lens, distance)
        edge = max(abs(low), abs(high))
        if edge == 0:
            return
        projection = frame.shown_camera.given_projection.widened(min(max(abs(height) / edge, 0.02), 50))
        self._store.edit_field_of_view(projection, "drag fov")
