"""The slider under the camera view, which stops the drawing part of the way through."""

from PySide6.QtWidgets import QWidget

from frustumlab.scene.draw_order import edge_line_counts, primitive_counts
from frustumlab.scene.frame import Frame
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.layout import row
from frustumlab_ui.widgets.slider import Slider
from frustumlab_ui.widgets.text import text_label, tooltip

_MAX_STEPS = 1_000_000


class DrawOrderSlider(QWidget):
    """Steps through the triangles, and then the edge lines."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        store = context.store
        self._store = store
        spec = store.field("display.draw_limit").spec
        self.setToolTip(tooltip(spec.help, spec.call))
        self.slider = Slider(0, 1)
        self.label = text_label(faint=True, wrap=False)
        self._total = -1
        self._runs: list[tuple[str, int]] = []
        self._runs_inputs: object = None
        self.slider.setAccessibleName("Draw order")
        self.label.setMinimumWidth(self.fontMetrics().horizontalAdvance("triangle 12 of 12"))
        self.setLayout(row(text_label("Draw order", wrap=False), self.slider, self.label, spacing=8))
        self.slider.sliderPressed.connect(store.begin_drag)
        self.slider.sliderReleased.connect(store.end_drag)
        self.slider.moved.connect(self._set_limit)
        store.frame_changed.connect(self._refresh)
        self._refresh()

    def _set_limit(self, count: float) -> None:
        is_all = self.slider.sliderPosition() == self.slider.maximum()
        self._store.edit(
            {"display.draw_limit": None if is_all else round(count)}, "step through the draw order", merge=True
        )

    def _refresh(self) -> None:
        frame = self._store.frame
        # Counting goes through every object, so it is not done again for a new time or camera.
        styles = [each.style or frame.scene.style for each in frame.scene.all_passes]
        inputs = (frame.scene.objects, styles, dict(frame.assets.meshes), frame.meshes_without_edges)
        if inputs != self._runs_inputs:
            self._runs_inputs = inputs
            self._runs = _runs(frame)
        runs = self._runs
        limit = frame.display.draw_limit
        total = sum(count for _, count in runs)
        if total != self._total:
            self._total = total
            self.slider.set_limits(0, total, min(max(total, 1), _MAX_STEPS))
            self.slider.setSingleStep(1)
        self.slider.show_value(total if limit is None else limit)
        self.label.setText("everything" if limit is None or limit >= total else _position_text(runs, limit))


def _runs(frame: Frame) -> list[tuple[str, int]]:
    """What is drawn, in order: a noun and a count for each pass's primitives, and for its edge lines."""
    runs = []
    for render_pass in frame.passes:
        prefix = f"pass {render_pass.index}, " if len(frame.passes) > 1 else ""
        kinds = {draw.mesh.primitive for draw in render_pass.draws}
        noun = kinds.pop().removesuffix("s") if len(kinds) == 1 else "primitive"
        runs.append((prefix + noun, sum(primitive_counts(render_pass))))
        runs.append((prefix + "line", sum(edge_line_counts(frame, render_pass))))
    return runs


def _position_text(runs: list[tuple[str, int]], limit: int) -> str:
    """Such as "triangle 3 of 12"."""
    for noun, count in runs:
        if limit <= count:
            return f"{noun} {limit:,} of {count:,}" if count < 10_000 else f"{noun} {limit:,}"
        limit -= count
    return "everything"
