"""The slider under the camera view, which stops the drawing part of the way through."""

from PySide6.QtWidgets import QWidget

from frustumlab.records.keys import field_at
from frustumlab.scene.draw_order import all_batches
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
        doc = field_at(store.scene, "display.draw_limit").doc
        self.setToolTip(tooltip(doc.help, doc.call))
        self.slider = Slider(0, 1)
        self.label = text_label(faint=True, wrap=False)
        self._total = -1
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
        batches = all_batches(self._store.frame)
        limit = self._store.scene.display.draw_limit
        total = sum(batch.count for batch in batches)
        triangles = sum(batch.count for batch in batches if not batch.is_lines)
        if total != self._total:
            self._total = total
            self.slider.set_limits(0, total, min(max(total, 1), _MAX_STEPS))
            self.slider.setSingleStep(1)
        self.slider.show_value(total if limit is None else limit)
        if limit is None or limit >= total:
            self.label.setText("everything")
        elif limit > triangles:
            self.label.setText(f"line {limit - triangles:,} of {total - triangles:,}")
        elif triangles < 10_000:
            self.label.setText(f"triangle {limit:,} of {triangles:,}")
        else:
            self.label.setText(f"triangle {limit:,}")
