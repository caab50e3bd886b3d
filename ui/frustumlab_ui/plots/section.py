"""The section, in which the near plane, the far plane and the field of view are dragged directly."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QToolButton

from frustumlab.camera.projections import Perspective, widened, with_planes
from frustumlab.common.numbers import significant
from frustumlab.figures.section import section_chart, section_ranges
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import Panel, column, configured, row, tip

if TYPE_CHECKING:
    from frustumlab_ui.plots.chart_view import ChartView, Handle

_HEIGHT = 0.22  # the dock is wide and low: all of a wide frustum would squash the objects flat
_HELP = {
    "near": "Drag to move the near plane.",
    "far": "Drag to move the far plane.",
    "fov": "Drag to widen or narrow the view.",
}


class SectionPanel(Panel):
    def __init__(self, context: Context) -> None:
        store = context.store
        super().__init__(store.frame_changed, store.marks_changed, store.drag_ended, context.theme.changed)
        self._ui, self._store, self.plane = context, store, "side"
        self.view: ChartView | None = None
        self.handles: dict[str, Handle] = {}
        self._group, self._colors = QButtonGroup(self), ""
        for plane in ("side", "top"):
            choice = configured(
                QToolButton(autoRaise=True), text=plane.title(), checkable=True, checked=plane == self.plane
            )
            choice.setToolTip(tip(f"Flatten eye space as seen from the {plane}."))
            choice.clicked.connect(partial(self._look_from, plane))
            self._group.addButton(choice)
        self._row = row(None, column(*self._group.buttons(), None, margin=3, spacing=2), spacing=0)
        self.setLayout(self._row)

    def _look_from(self, plane: str) -> None:
        self.plane = plane
        self.invalidate()

    def _build(self) -> "ChartView":
        """Not before it is needed: importing pyqtgraph would delay the first picture."""
        from frustumlab_ui.plots.chart_view import ChartView, Handle

        view = ChartView()
        self._row.takeAt(0)
        self._row.insertWidget(0, view, 1)
        for name, text in _HELP.items():
            self.handles[name] = handle = Handle(
                name, partial(self._drag, name), self._store.begin_drag, self._store.end_drag
            )
            handle.setToolTip(tip(text))
            handle.setCursor(Qt.CursorShape.SizeVerCursor if name == "fov" else Qt.CursorShape.SizeHorCursor)
            view.addItem(handle, ignoreBounds=True)
        return view

    def _sides(self, distance: float) -> tuple[float, float]:
        """The frustum's lower and upper edge there."""
        lens = self._store.frame.lens
        assert lens is not None
        low, high = sorted((lens.bottom, lens.top) if self.plane == "side" else (lens.left, lens.right))
        return (low * distance, high * distance) if lens.perspective else (low, high)

    def refresh(self) -> None:
        self.view = view = self.view or self._build()
        frame, palette = self._store.frame, self._ui.theme.palette
        held = (
            view.chart.ranges if view.chart and self._store.is_dragging else section_ranges(frame, self.plane, _HEIGHT)
        )
        chart = section_chart(frame, self.plane, palette, self._store.marks, ranges=held)
        view.show_chart(chart, palette)
        if self._colors != palette.background:
            self._colors = palette.background
            for handle, color in zip(self.handles.values(), (palette.near, palette.far, palette.frustum), strict=True):
                handle.set_color(color, palette)
        lens, ((left, bottom), (right, top)) = frame.lens, chart.ranges.tolist()
        is_usable = lens is not None and frame.is_drawable
        for handle in self.handles.values():
            handle.setVisible(is_usable)
        if lens is not None and is_usable:
            near, far = (min(max(at, left), right - 0.03 * (right - left)) for at in (lens.near, lens.far))
            low, high = self._sides(middle := 0.3 * near + 0.7 * far)
            edge = high if abs(high) >= 0.999 * abs(low) else low
            shrink = min(1, 0.9 * (top if edge > 0 else bottom) / edge) if edge and lens.perspective else 1
            self.handles["fov"].setPos(middle * shrink, edge * shrink)
            for name, at in (("near", near), ("far", far)):
                self.handles[name].setPos(at, min(max(sum(self._sides(at)) / 2, bottom), top))

    def _drag(self, name: str, distance: float, height: float) -> None:
        frame, store = self._store.frame, self._store
        lens, projection = frame.lens, frame.scene.projection
        if lens is None:
            return
        if name != "fov":
            planes = {"near": lens.near, "far": lens.far, name: significant(distance, 3)}
            if planes["near"] != planes["far"] and (planes[name] > 0 or not lens.perspective):
                store.focus(f"projection.{name}")
                store.commit(
                    frame.scene.replace(projection=with_planes(projection, planes["near"], planes["far"], frame.rules)),
                    f"drag {name}",
                )
        elif (distance > 0 or not lens.perspective) and (edge := max(map(abs, self._sides(distance)))):
            wider = widened(projection, min(max(abs(height) / edge, 0.02), 50))
            if isinstance(wider, Perspective):  # by key, so that the dolly zoom lock takes part
                store.edit({"projection.fov_y": wider.fov_y}, "drag fov")
            else:
                store.commit(frame.scene.replace(projection=wider), "drag fov")
