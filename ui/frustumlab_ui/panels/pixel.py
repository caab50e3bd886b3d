"""The pixel history: every triangle along one pixel's ray, and what became of it."""

from functools import partial

from frustumlab.analysis.pixel_history import Hit, PixelHistory, pixel_history
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import STRETCH, clear_layout, column, row
from frustumlab_ui.widgets.pass_text import pass_titles
from frustumlab_ui.widgets.text import text_label, tooltip
from frustumlab_ui.widgets.text_box import NumberBox

_MAX_CARDS = 40
_HINT = "Click in the camera view, or type a pixel, to see every triangle along its ray and what became of it."


class PixelPanel(Panel):
    marks_views = True

    def __init__(self, context: Context) -> None:
        super().__init__(context.store.frame_changed, context.theme.changed)
        self._context = context
        self._store = context.store
        self._worker = Worker(self)
        self.history: PixelHistory | None = None
        self._is_newly_picked = False
        self.boxes = [NumberBox(partial(self._set_coordinate, axis), whole=True) for axis in (0, 1)]
        for box, name in zip(self.boxes, ("column, from the left", "row, from the top"), strict=True):
            box.setToolTip(tooltip(f"The pixel's {name}.", "gl_FragCoord"))
        self._clear_button = button("Clear", lambda: self.pick(None), "Takes the ray out of the views.")
        self.summary = text_label()
        self._cards = column(spacing=3)
        self.setLayout(
            column(
                row(text_label("Pixel", wrap=False), *self.boxes, self._clear_button),
                self.summary,
                self._cards,
                STRETCH,
                margin=8,
            )
        )
        context.store.marks_changed.connect(self._clear_if_unmarked)
        context.store.frame_changed.connect(self._unpick_if_hidden)

    def pick(self, pixel: tuple[int, int] | None) -> None:
        if pixel is not None:
            self._context.clock.play(False)
        self._is_newly_picked = True
        self._store.mark(pixel=pixel, hits=())
        self.invalidate()

    def _clear_if_unmarked(self) -> None:
        if self._store.marks.pixel is None and self.history is not None:
            self.invalidate()

    def _unpick_if_hidden(self) -> None:
        """Clears the pixel when the frame changes behind a hidden panel, which would leave stale hits in the views."""
        if not self.is_exposed and self._store.marks.pixel is not None:
            self.pick(None)

    def _set_coordinate(self, axis: int, value: float | None) -> None:
        size = self._store.frame.size
        if value is None or not 0 <= value < size[axis]:
            raise InputError(f"The image is {size[0]}x{size[1]}, counted from 0.")
        x, y = self._store.marks.pixel or (size[0] // 2, size[1] // 2)
        self.pick((int(value), y) if axis == 0 else (x, int(value)))

    def refresh(self) -> None:
        frame = self._store.frame
        pixel = self._store.marks.pixel
        self._clear_button.setEnabled(pixel is not None)
        if pixel is None:
            for box in self.boxes:
                box.show_value(None)
            self._worker.cancel()
            self._show_history(None)
            return
        is_outside = pixel[0] >= frame.size[0] or pixel[1] >= frame.size[1]
        if is_outside or self._context.clock.is_running:
            self.pick(None)
            return
        for box, coordinate in zip(self.boxes, pixel, strict=True):
            box.show_value(coordinate)
        delay_ms = 30 if self._store.is_dragging else 0
        self._worker.submit(partial(pixel_history, frame, pixel), self._show_history, delay_ms=delay_ms)

    def _show_history(self, history: PixelHistory | None) -> None:
        self.history = history
        clear_layout(self._cards)
        self.summary.setText(history.summary if history else _HINT)
        if history is None:
            return
        for hit in history.hits[:_MAX_CARDS]:
            self._cards.addWidget(self._create_card(hit))
        if len(history.hits) > _MAX_CARDS:
            self._cards.addWidget(
                text_label(
                    f"And {len(history.hits) - _MAX_CARDS:,} more: `frustumlab trace --pixel` lists them all.",
                    faint=True,
                )
            )
        shown = [hit for hit in history.hits if hit.draw.camera == self._store.frame.shown_camera]
        self._store.mark(hits=tuple((hit.point_eye, hit.fate == "visible") for hit in shown))
        if self._is_newly_picked:
            self._is_newly_picked = False
            if history.visible:
                self._select(history.visible)

    def _select(self, hit: Hit) -> None:
        self._store.show_pass(hit.draw.pass_index)
        self._store.mark(selected=hit.object)

    def _create_card(self, hit: Hit) -> Card:
        palette = self._context.theme.palette
        card = Card()
        fate_colors = {"visible": palette.selected, "culled": palette.culled, "clipped": palette.clipped}
        card.stripe_color = fate_colors.get(hit.fate, "")
        stored = "" if hit.stored is None else f", stored {number_text(hit.stored, 7)}"
        title = text_label(f"{hit.fate.title()}: {hit.draw.object.name}, {hit.primitive_name}", bold=True)
        layout = column(
            title, text_label(f"depth {number_text(hit.depth, 7)}{stored}"), text_label(hit.why, faint=True), spacing=1
        )
        titles = pass_titles(self._store.scene)
        if len(titles) > 1 and hit.draw.pass_index < len(titles):
            layout.insertWidget(1, text_label(titles[hit.draw.pass_index]))
        card.setToolTip(tooltip("Click to select this object."))
        card.pressed.connect(partial(self._select, hit))
        layout.setContentsMargins(12, 4, 6, 5)
        card.setLayout(layout)
        return card
