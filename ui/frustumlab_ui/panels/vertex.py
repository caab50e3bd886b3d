"""The vertex trace: one point's coordinates at each stage of the pipeline, and its clip tests."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from frustumlab.analysis.pixel_history import PixelHistory, pixel_history
from frustumlab.analysis.vertex_trace import trace_vertex
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Vector3
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import STRETCH, column, row, shrinkable
from frustumlab_ui.widgets.text import code_font, set_text_color, text_label, tooltip
from frustumlab_ui.widgets.text_box import NumberBox

_STAGES = {
    "object": "As stored in the mesh.",
    "world": "After M.",
    "eye": "After V: the eye is at the origin, looking down -z.",
    "clip": "After P: gl_Position, before the divide.",
    "ndc": "After the divide by w.",
    "window": "Pixels from the top left, and depth from 0 to 1.",
}


class VertexPanel(Panel):
    marks_views = True

    def __init__(self, context: Context) -> None:
        store = context.store
        super().__init__(store.frame_changed, store.marks_changed, context.theme.changed)
        self._context = context
        self._store = store
        self._worker = Worker(self)
        self._point: Vector3 = (0.5, 0.5, 0.5)
        self.space = Choice({"object": "In the selected object", "world": "In the world"}, lambda _: self.invalidate())
        self.space.setToolTip(
            tooltip("Whose coordinates the point is in. You can also click a vertex in the camera view.")
        )
        self.boxes = [NumberBox(partial(self._set_coordinate, axis)) for axis in range(3)]
        for box, name in zip(self.boxes, "xyz", strict=True):
            box.setToolTip(tooltip(f"The point's {name}."))
        self.cells = {stage: [shrinkable(text_label(wrap=False)) for _ in range(4)] for stage in _STAGES}
        self.clip_tests = [shrinkable(text_label(wrap=False)) for _ in range(6)]
        self.verdict = text_label()
        point_row = row(*map(shrinkable, self.boxes))
        self.setLayout(
            column(self.space, point_row, self._stage_grid(), self._clip_test_grid(), self.verdict, STRETCH, margin=8)
        )

    def _stage_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(2)
        for row_index, (stage, cells) in enumerate(self.cells.items()):
            label = text_label("NDC" if stage == "ndc" else stage.title(), faint=True, wrap=False)
            label.setToolTip(tooltip(_STAGES[stage]))
            grid.addWidget(label, row_index, 0)
            for column_index, cell in enumerate(cells, 1):
                cell.setFont(code_font())
                cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                grid.addWidget(cell, row_index, column_index)
                grid.setColumnStretch(column_index, 1)
        return grid

    def _clip_test_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(2)
        for index, label in enumerate(self.clip_tests):
            grid.addWidget(label, index // 2, index % 2)
        return grid

    def set_exposed(self, exposed: bool) -> None:
        super().set_exposed(exposed)
        if exposed:
            self.refresh()
        else:
            self._store.mark(point=None)

    def pick(self, pixel: tuple[int, int]) -> None:
        """Traces the vertex nearest to this pixel, of the triangle that shows there."""
        self._worker.submit(partial(pixel_history, self._store.frame, pixel), self._trace_nearest_vertex)

    def _trace_nearest_vertex(self, history: PixelHistory) -> None:
        if not history.hits:
            return
        hit = history.visible or history.hits[0]
        self._point = hit.nearest_vertex
        self.space.show_value("object")
        self._store.show_pass(hit.draw.pass_index)
        self._store.mark(selected=hit.object)
        self.invalidate()

    def trace_in_first_object(self, point: Vector3) -> None:
        self._point = point
        self.space.show_value("object")
        self._store.mark(selected=0)
        self.invalidate()

    def _set_coordinate(self, axis: int, value: float | None) -> None:
        if value is None or not abs(value) < 1e30:
            raise InputError("This must be a finite number.")
        point = list(self._point)
        point[axis] = value
        self._point = (point[0], point[1], point[2])
        self.refresh()

    def refresh(self) -> None:
        palette = self._context.theme.palette
        object_index = self._store.selected if self.space.value == "object" else None
        frame = self._store.frame
        model = None if object_index is None else frame.scene.objects[object_index].model_matrix(frame.time)
        trace = trace_vertex(frame.shown_camera, self._point, model)
        for box, value in zip(self.boxes, self._point, strict=True):
            box.show_value(value)
        stages = dict(trace.stages())
        for stage, cells in self.cells.items():
            values = stages[stage].tolist() if stage in stages else []
            for index, cell in enumerate(cells):
                cell.setText(_coordinate_text(values[index]) if index < len(values) else "")
        for label, inequality in zip(self.clip_tests, trace.inequalities, strict=True):
            label.setText(f"{'✓' if inequality.holds else '✗'} {inequality.rule}  {inequality.plane}")
            set_text_color(label, palette.faint if inequality.holds else palette.wrong)
        self.verdict.setText(trace.verdict())
        self._store.mark(point=linalg.as_vector(trace.world, 9) if linalg.is_finite(trace.world) else None)


def _coordinate_text(value: float) -> str:
    digits = 4 if abs(value) >= 0.1 else 2
    return number_text(round(value, 9), digits)
