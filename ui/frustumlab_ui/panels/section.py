"""The section, in which the near plane, the far plane and the field of view are dragged directly."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QButtonGroup

from frustumlab.figures.chart import with_equal_scales
from frustumlab.figures.handles.drawing import with_handles
from frustumlab.figures.handles.handle import Handle
from frustumlab.figures.handles.section import section_handles
from frustumlab.figures.section import section_chart, section_ranges
from frustumlab.figures.shapes import Drawing
from frustumlab.geometry.arrays import Point2
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.handle_dragger import HandleDragger
from frustumlab_ui.widgets.buttons import toggle_button
from frustumlab_ui.widgets.layout import STRETCH, column, row

if TYPE_CHECKING:
    from frustumlab_ui.plots.chart_view import ChartView

_MOST_OUTLINES = 150  # more would take longer to paint than both views


class SectionPanel(Panel):
    least_lines = 14

    def __init__(self, context: Context) -> None:
        store = context.store
        super().__init__(store.frame_changed, store.marks_changed, store.drag_ended, context.theme.changed)
        self._context = context
        self._store = store
        self.plane = "side"
        self.view: ChartView | None = None
        self.handles: list[Handle] = []
        context.store.lock_changed.connect(self.invalidate)
        self._dragger: HandleDragger | None = None
        self._plane_buttons = QButtonGroup(self)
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
        from frustumlab_ui.plots.chart_view import ChartView  # not sooner: pyqtgraph would delay the first picture

        view = ChartView(self._with_handles)
        self._row.takeAt(0)  # the stretch that held its place
        self._row.insertWidget(0, view, 1)
        view.getViewBox().sigResized.connect(self.invalidate)
        # The viewport gets the mouse, so it is given the keys too.
        view.viewport().setFocusProxy(None)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.viewport().setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        view.viewport().setAccessibleName("Section")

        def in_plot_area(position: QPointF) -> Point2:
            offset = position - view.plot_area.topLeft()
            return np.array([offset.x(), offset.y()])

        self._dragger = HandleDragger(self._store, view.viewport(), lambda: self.handles, in_plot_area)
        self._dragger.lit_changed.connect(view.repaint_shapes)
        return view

    def _with_handles(self, drawing: Drawing) -> Drawing:
        assert self._dragger is not None
        return with_handles(drawing, self.handles, self._dragger.lit, self._context.theme.palette)

    def refresh(self) -> None:
        if self.view is None:
            self.view = self._create_view()
        frame = self._store.frame
        palette = self._context.theme.palette
        area = self.view.plot_area
        width, height = max(area.width(), 1), max(area.height(), 1)
        if self.view.chart and self._store.is_dragging:  # the axes must not move under the mouse
            ranges = self.view.chart.ranges
        else:
            # The frustum's length and the objects fill the plot. In a low one, its edges leave at the top and bottom.
            ranges = section_ranges(frame, self.plane, 0.44 * height / width)
            ranges = with_equal_scales(ranges, np.array([width, height]))
        chart = section_chart(
            frame, self.plane, palette, self._store.marks, ranges=ranges, most_outlines=_MOST_OUTLINES
        )
        handles = section_handles(frame, self.plane, ranges, (width, height), palette)
        self.handles = [handle for handle in handles if self._store.may_drag(handle.key)]
        self.view.show_chart(chart, palette)
