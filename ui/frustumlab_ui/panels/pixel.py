"""Why this pixel? Every triangle along its ray."""

from functools import partial

from frustumlab.analysis.pixel_history import Hit, PixelHistory, pixel_history
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.basic import Card, Panel, button, clear, column, row, text_label, tip
from frustumlab_ui.widgets.controls import NumberBox

_MOST_CARDS = 40
_HINT = "Click in the camera view, or type a pixel, to see every triangle along its ray and what became of it."


class PixelPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store.frame_changed, context.theme.changed)
        self._ui, self._store, self._worker = context, context.store, Worker(self)
        self.history: PixelHistory | None = None
        self.boxes = [NumberBox(partial(self._type, axis), whole=True) for axis in (0, 1)]
        for box, name in zip(self.boxes, ("column, from the left", "row, from the top"), strict=True):
            box.setToolTip(tip(f"The pixel's {name}.", "gl_FragCoord"))
        self._clear = button("Clear", lambda: self.pick(None), "Takes the ray out of the views.")
        self.summary, self._cards = text_label(), column(spacing=3)
        self.setLayout(
            column(
                row(text_label("Pixel", wrap=False), *self.boxes, self._clear),
                self.summary,
                self._cards,
                None,
                margin=8,
            )
        )
        context.store.marks_changed.connect(self._follow_marks)
        context.store.frame_changed.connect(self._drop_if_unseen)

    def pick(self, pixel: tuple[int, int] | None) -> None:
        if pixel is not None:
            self._ui.clock.play(False)
        self._store.mark(pixel=pixel, hits=())
        self.invalidate()

    def _follow_marks(self) -> None:
        if self._store.marks.pixel is None and self.history is not None:
            self.invalidate()

    def _drop_if_unseen(self) -> None:
        """A hidden panel works nothing out, so the ray's hits would be left behind."""
        if not self.is_exposed and self._store.marks.pixel is not None:
            self.pick(None)

    def _type(self, axis: int, value: float | None) -> None:
        size = self._store.frame.size
        if value is None or not 0 <= value < size[axis]:
            raise InputError(f"The image is {size[0]}x{size[1]}, counted from 0.")
        x, y = self._store.marks.pixel or (size[0] // 2, size[1] // 2)
        self.pick((x, int(value)) if axis else (int(value), y))

    def refresh(self) -> None:
        frame, pixel = self._store.frame, self._store.marks.pixel
        if pixel is not None and (pixel[0] >= frame.size[0] or pixel[1] >= frame.size[1] or self._ui.clock.is_running):
            self.pick(None)
            return
        self._clear.setEnabled(pixel is not None)
        for axis, box in enumerate(self.boxes):
            box.show_value(pixel and pixel[axis])
        if pixel is None:
            self._worker.cancel()
            self._show(None)
        else:
            self._worker.submit(partial(pixel_history, frame, pixel), self._show, delay_ms=30 * self._store.is_dragging)

    def _show(self, history: PixelHistory | None) -> None:
        self.history = history
        clear(self._cards)
        self.summary.setText(history.summary if history else _HINT)
        if history is None:
            return
        for hit in history.hits[:_MOST_CARDS]:
            self._cards.addWidget(self._card(hit))
        if len(history.hits) > _MOST_CARDS:
            self._cards.addWidget(
                text_label(
                    f"And {len(history.hits) - _MOST_CARDS:,} more: `frustumlab trace --pixel` lists them all.",
                    faint=True,
                )
            )
        self._store.mark(hits=tuple((hit.point_eye, hit.fate == "visible") for hit in history.hits))

    def _card(self, hit: Hit) -> Card:
        palette, objects, card = self._ui.theme.palette, self._store.scene.objects, Card()
        card.stripe = {"visible": palette.selected, "culled": palette.culled, "clipped": palette.clipped}.get(
            hit.fate, ""
        )
        name = objects[hit.object].name if hit.object < len(objects) else ""
        stored = "" if hit.stored is None else f", stored {brief(hit.stored, 7)}"
        title = text_label(f"{hit.fate.title()}: {name}, triangle {hit.triangle}", bold=True)
        layout = column(
            title, text_label(f"depth {brief(hit.depth, 7)}{stored}"), text_label(hit.why, faint=True), spacing=1
        )
        layout.setContentsMargins(12, 4, 6, 5)
        card.setLayout(layout)
        return card
