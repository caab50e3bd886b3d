"""Where does this vertex go?"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from frustumlab.analysis.pixel_history import PixelHistory, pixel_history
from frustumlab.analysis.vertex_trace import trace_vertex
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Vector3
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.basic import Panel, code_font, column, row, shrinkable, text_label, tint, tip
from frustumlab_ui.widgets.controls import Choice, NumberBox

_STAGES = {
    "object": "As stored in the mesh.",
    "world": "After M.",
    "eye": "After V: the eye is at the origin, looking down -z.",
    "clip": "After P: gl_Position, before the divide.",
    "ndc": "After the divide by w.",
    "window": "Pixels from the top left, and depth from 0 to 1.",
}


class VertexPanel(Panel):
    def __init__(self, context: Context) -> None:
        store = context.store
        super().__init__(store.frame_changed, store.marks_changed, context.theme.changed)
        self._ui, self._store, self._worker = context, store, Worker(self)
        self._point: Vector3 = (0.5, 0.5, 0.5)
        self.space = Choice({True: "In the selected object", False: "In the world"}, lambda _: self.invalidate())
        self.space.setToolTip(tip("Whose coordinates the point is in. You can also click a vertex in the camera view."))
        self.boxes = [NumberBox(partial(self._type, axis)) for axis in range(3)]
        for box, name in zip(self.boxes, "xyz", strict=True):
            box.setToolTip(tip(f"The point's {name}."))
        grid = QGridLayout()
        grid.setSpacing(2)
        self.cells = {name: [shrinkable(text_label(wrap=False)) for _ in range(4)] for name in _STAGES}
        for line, (name, cells) in enumerate(self.cells.items()):
            label = text_label("NDC" if name == "ndc" else name.title(), faint=True, wrap=False)
            label.setToolTip(tip(_STAGES[name]))
            grid.addWidget(label, line, 0)
            for place, cell in enumerate(cells, 1):
                cell.setFont(code_font())
                cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                grid.addWidget(cell, line, place)
                grid.setColumnStretch(place, 1)
        rules = QGridLayout()
        rules.setSpacing(2)
        self.rules = [shrinkable(text_label(wrap=False)) for _ in range(6)]
        for place, rule in enumerate(self.rules):
            rules.addWidget(rule, *divmod(place, 2))
        self.verdict = text_label()
        self.setLayout(column(self.space, row(*map(shrinkable, self.boxes)), grid, rules, self.verdict, None, margin=8))

    def set_exposed(self, exposed: bool) -> None:
        super().set_exposed(exposed)
        if exposed:
            self.refresh()
        else:
            self._store.mark(point=None)

    def pick(self, pixel: tuple[int, int]) -> None:
        """The corner nearest to this pixel, of the triangle that shows there."""

        def take(history: PixelHistory) -> None:
            if hit := history.visible or next(iter(history.hits), None):
                self._point = hit.nearest_vertex
                self.space.show_value(True)
                self._store.mark(selected=hit.object)
                self.invalidate()

        self._worker.submit(partial(pixel_history, self._store.frame, pixel), take)

    def _type(self, axis: int, value: float | None) -> None:
        if value is None or not abs(value) < 1e30:
            raise InputError("This must be a finite number.")
        x, y, z = (value if place == axis else old for place, old in enumerate(self._point))
        self._point = x, y, z
        self.refresh()

    def refresh(self) -> None:
        palette = self._ui.theme.palette
        path = trace_vertex(self._store.frame, self._point, self._store.selected if self.space.value else None)
        for box, value in zip(self.boxes, self._point, strict=True):
            box.show_value(value)
        stages = dict(path.stages())
        for name, cells in self.cells.items():
            values = (
                [brief(round(value, 9), 4 if abs(value) >= 0.1 else 2) for value in stages[name].tolist()]
                if name in stages
                else []
            )
            for cell, text in zip(cells, [*values, "", "", "", ""], strict=False):
                cell.setText(text)
        for label, inequality in zip(self.rules, path.inequalities, strict=True):
            label.setText(f"{'✓' if inequality.holds else '✗'} {inequality.rule}  {inequality.plane}")
            tint(label, palette.faint if inequality.holds else palette.wrong)
        self.verdict.setText(path.verdict())
        self._store.mark(point=linalg.as_vector(path.world, 9) if linalg.is_finite(path.world) else None)
