"""A scene's title, notes and steps."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from frustumlab.editing.keys import after_steps
from frustumlab.formats.lessons import lesson_paths, lesson_titled, read_lesson
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import STRETCH, clear_layout, column, in_scroll_area, row
from frustumlab_ui.widgets.text import text_label

_NO_LESSON_HINT = (
    "Pick one from the Lessons menu, or press Next. A scene file with a title, notes and steps is a lesson too."
)


class LessonPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context.store.scene_changed, context.theme.changed)
        self._context = context
        self._store = context.store
        self._shown_content: object = None
        self._previous_lesson = ""
        self._next_lesson = ""
        self.step_buttons: list[QPushButton] = []
        self._cards: list[Card] = []
        self._column = column(margin=8, spacing=6)
        body = QWidget()
        body.setLayout(self._column)
        self._scroll_area = in_scroll_area(body)
        self.back = button("Back", lambda: context.document.open(self._previous_lesson), "The lesson before this one.")
        self.next = button(
            "Next", lambda: context.document.open(self._next_lesson), "The next lesson. Undo brings this one back."
        )
        self._position = text_label(faint=True, wrap=False)
        self._navigation = row(self.back, STRETCH, self._position, STRETCH, self.next)
        self._navigation.setContentsMargins(8, 6, 8, 0)
        self.setLayout(column(self._navigation, self._scroll_area, spacing=0))

    def needed_height(self, width: int) -> int:
        # A scroll bar that is already there makes the text wrap more, and so would keep itself needed.
        text_width = width - self._scroll_area.verticalScrollBar().sizeHint().width()
        return self._column.heightForWidth(text_width) + self._navigation.sizeHint().height()

    def _apply_step(self, index: int) -> None:
        """Applies the steps up to this one to the unedited lesson, so that the picture shows what the text says."""
        store = self._store
        scene = store.scene
        is_opened_lesson = store.opened_scene.title == scene.title and store.opened_scene.steps == scene.steps
        if is_opened_lesson:
            start = store.opened_scene
        elif name := lesson_titled(scene.title):  # Undo has led back to an earlier lesson
            start = read_lesson(name)
        else:
            start = scene
        store.commit(after_steps(start, index + 1, store.frame.size), f"step {index + 1}")
        if is_opened_lesson:
            store.history.setClean()  # the file still holds all of this, so it can go on reloading
        step = scene.steps[index]
        store.set_focused_key(next(iter(step.set), ""))
        if step.panel:
            self._context.show_panel(step.panel)
        self._highlight_step(index)

    def _highlight_step(self, index: int) -> None:
        """Marks the step's card, and scrolls it into view, with the next one if there is room."""
        for card_index, card in enumerate(self._cards):
            card.stripe_color = self._context.theme.widget_color("accent") if card_index == index else ""
            card.update()
        self._scroll_area.ensureWidgetVisible(self._cards[min(index + 1, len(self._cards) - 1)], 0, 4)
        self._scroll_area.ensureWidgetVisible(self._cards[index], 0, 4)

    def refresh(self) -> None:
        scene = self._store.scene
        content = (scene.title, scene.notes, scene.steps, self._context.theme.name)
        if content == self._shown_content:
            return
        self._shown_content = content
        self.step_buttons = []
        self._cards = []
        clear_layout(self._column)
        is_lesson = bool(scene.title or scene.steps)
        notes = _reflowed(scene.notes)
        if not notes and not is_lesson:
            notes = _NO_LESSON_HINT
        self._column.addWidget(text_label(scene.title or "No lesson is open", bold=True))
        self._column.addWidget(text_label(notes))
        for index, step in enumerate(scene.steps):
            self._add_step(index, step.text)
        self._column.addStretch(1)
        self._scroll_area.verticalScrollBar().setValue(0)
        self._refresh_navigation(is_lesson=is_lesson)
        self.needs_changed.emit()

    def _add_step(self, index: int, text: str) -> None:
        try_button = button("Try", partial(self._apply_step, index), "Applies this step, and those before it.")
        try_button.setFixedWidth(self.fontMetrics().horizontalAdvance("Try") + 18)
        layout = row(text_label(_reflowed(text)), try_button)
        layout.setContentsMargins(9, 4, 4, 4)
        card = Card()
        card.setLayout(layout)
        self._column.addWidget(card)
        self.step_buttons.append(try_button)
        self._cards.append(card)

    def _refresh_navigation(self, *, is_lesson: bool) -> None:
        """Back and Next go through the built-in lessons. With no lesson open, Next opens the first."""
        names = list(lesson_paths())
        if name := lesson_titled(self._store.scene.title):
            index = names.index(name)
            self._previous_lesson = names[index - 1] if index > 0 else ""
            self._next_lesson = names[index + 1] if index + 1 < len(names) else ""
            self._position.setText(f"{index + 1} of {len(names)}")
        else:
            self._previous_lesson = ""
            self._next_lesson = "" if is_lesson else names[0]
            self._position.setText("")
        self.back.setEnabled(bool(self._previous_lesson))
        self.next.setEnabled(bool(self._next_lesson))


def _reflowed(text: str) -> str:
    """The text with each paragraph on one line. A blank line separates paragraphs."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))
