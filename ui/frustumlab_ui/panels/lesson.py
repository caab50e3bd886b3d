"""A scene's title, notes and steps."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from frustumlab.formats.lessons import lesson_paths, lesson_titled, read_lesson
from frustumlab.scene.scene import after_steps
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import Card, Panel, button, clear, column, row, scrolling, text_label


class LessonPanel(Panel):
    wants_panel = Signal(str)

    def __init__(self, context: Context, open_lesson: Callable[[str], None]) -> None:
        super().__init__(context.store.scene_changed, context.theme.changed)
        self._ui, self._store = context, context.store
        self._shown: object = None
        self._neighbours = ["", ""]
        self.steps: list[QPushButton] = []
        self._cards: list[Card] = []
        self._body = QWidget()
        self._column = column(margin=8, spacing=6)
        self._body.setLayout(self._column)
        self._area = scrolling(self._body)
        self.back = button("Back", lambda: open_lesson(self._neighbours[0]), "The lesson before this one.")
        self.next = button(
            "Next", lambda: open_lesson(self._neighbours[1]), "The next lesson. Undo brings this one back."
        )
        self._place = text_label(faint=True, wrap=False)
        footer = row(self.back, None, self._place, None, self.next)
        footer.setContentsMargins(8, 3, 8, 3)
        self.setLayout(column(self._area, footer, spacing=0))

    def _apply(self, index: int) -> None:
        """From the lesson as it was opened, so that the step shows what its text says."""
        store, scene = self._store, self._store.scene
        name = lesson_titled(scene.title)
        is_opened = (store.opened_scene.title, store.opened_scene.steps) == (scene.title, scene.steps)
        start = store.opened_scene if is_opened else read_lesson(name) if name else scene
        store.commit(after_steps(start, index + 1, store.frame.size), f"step {index + 1}")
        if is_opened:
            store.history.setClean()  # the file still holds all of this, so it can go on reloading
        store.focus(next(iter(scene.steps[index].set), ""))
        if panel := scene.steps[index].panel:
            self.wants_panel.emit(panel)
        for place, card in enumerate(self._cards):
            card.stripe = self._ui.theme.chrome("accent") * (place == index)
            card.update()
        self._area.ensureWidgetVisible(self._cards[min(index + 1, len(self._cards) - 1)], 0, 4)
        self._area.ensureWidgetVisible(self._cards[index], 0, 4)

    def refresh(self) -> None:
        scene = self._store.scene
        if (shown := (scene.title, scene.notes, scene.steps, self._ui.theme.name)) == self._shown:
            return
        self._shown, self.steps, self._cards = shown, [], []
        clear(self._column)
        self._column.addWidget(text_label(scene.title or "No lesson is open", bold=True))
        hint = (
            ""
            if scene.title or scene.steps
            else (
                "Pick one from the Lessons menu, or press Next. A scene file with a title, notes and steps is a lesson"
                " too."
            )
        )
        self._column.addWidget(text_label(_reflowed(scene.notes) or hint))
        for index, step in enumerate(scene.steps):
            go, card = (button("Try", partial(self._apply, index), "Applies this step, and those before it."), Card())
            go.setFixedWidth(self.fontMetrics().horizontalAdvance("Try") + 18)
            layout = row(text_label(_reflowed(step.text)), go)
            layout.setContentsMargins(9, 4, 4, 4)
            card.setLayout(layout)
            self._column.addWidget(card)
            self.steps.append(go)
            self._cards.append(card)
        self._column.addStretch(1)
        self._area.verticalScrollBar().setValue(0)
        names, name = list(lesson_paths()), lesson_titled(scene.title)
        at = names.index(name) if name else -1
        self._neighbours = [names[at - 1] if at > 0 else "", "".join(names[at + 1 : at + 2]) if name or hint else ""]
        self.back.setEnabled(bool(self._neighbours[0]))
        self.next.setEnabled(bool(self._neighbours[1]))
        self._place.setText(f"{at + 1} of {len(names)}" if name else "")


def _reflowed(text: str) -> str:
    """A blank line parts paragraphs; other line breaks are only the file's."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))
