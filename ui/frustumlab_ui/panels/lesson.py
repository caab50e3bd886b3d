"""A scene's title, notes and steps."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from frustumlab.formats.lessons import lesson_paths
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import STRETCH, clear_layout, column, in_scroll_area, row
from frustumlab_ui.widgets.text import reflowed, text_label

_NO_LESSON_HINT = (
    "Pick one from the Lessons menu, or press Next. A scene file with a title, notes and steps is a lesson too."
)


class LessonPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context.store.scene_changed, context.theme.changed, context.lesson.changed)
        self._context = context
        self._store = context.store
        self._shown_content: object = None
        self._lesson = context.lesson
        self._marked_step = 0
        self.step_buttons: list[QPushButton] = []
        self.cards: list[Card] = []
        self._column = column(margin=8, spacing=6)
        body = QWidget()
        body.setLayout(self._column)
        self._scroll_area = in_scroll_area(body)
        self.back = button("Back", partial(self._lesson.open_neighbour, -1), "The lesson before this one.")
        self.next = button("Next", partial(self._lesson.open_neighbour, 1), "The next lesson. Undo leads back.")
        self._position = text_label(faint=True, wrap=False)
        self._navigation = row(self.back, STRETCH, self._position, STRETCH, self.next)
        self._navigation.setContentsMargins(8, 6, 8, 0)
        self.setLayout(column(self._navigation, self._scroll_area, spacing=0))

    def needed_height(self, width: int) -> int:
        # A scroll bar that is already there makes the text wrap more, and so would keep itself needed.
        text_width = width - self._scroll_area.verticalScrollBar().sizeHint().width()
        return self._column.heightForWidth(text_width) + self._navigation.sizeHint().height()

    def refresh(self) -> None:
        scene = self._store.scene
        content = (scene.title, scene.notes, scene.steps, self._context.theme.name)
        if content != self._shown_content:
            self._shown_content = content
            self._show_lesson()
        if self._lesson.number != self._marked_step:
            self._mark_step(self._lesson.number)

    def _mark_step(self, number: int) -> None:
        """Marks the step's card, and scrolls it into view, with the next one if there is room."""
        self._marked_step = number
        for each, card in enumerate(self.cards, 1):
            card.stripe_color = self._context.theme.widget_color("accent") if each == number else ""
            card.update()
        if number:
            for card in reversed(self.cards[number - 1 : number + 1]):
                self._scroll_area.ensureWidgetVisible(card, 0, 4)

    def _show_lesson(self) -> None:
        scene = self._store.scene
        self._marked_step = 0
        self.step_buttons = []
        self.cards = []
        clear_layout(self._column)
        self._column.addWidget(text_label(scene.title or "No lesson is open", bold=True))
        self._column.addWidget(text_label(reflowed(scene.notes) if self._lesson.is_lesson else _NO_LESSON_HINT))
        for number, step in enumerate(scene.steps, 1):
            self._add_step(number, step.text)
        self._column.addStretch(1)
        self._scroll_area.verticalScrollBar().setValue(0)
        self._refresh_navigation()
        self.needs_changed.emit()

    def _add_step(self, number: int, text: str) -> None:
        try_button = button("Try", partial(self._lesson.go_to, number), "Applies this step, and those before it.")
        try_button.setFixedWidth(self.fontMetrics().horizontalAdvance("Try") + 18)
        layout = row(text_label(reflowed(text)), try_button)
        layout.setContentsMargins(9, 4, 4, 4)
        card = Card()
        card.setLayout(layout)
        self._column.addWidget(card)
        self.step_buttons.append(try_button)
        self.cards.append(card)

    def _refresh_navigation(self) -> None:
        number = self._lesson.lesson_number
        self._position.setText(f"{number} of {len(lesson_paths())}" if number else "")
        self.back.setEnabled(self._lesson.neighbour(-1) is not None)
        self.next.setEnabled(self._lesson.neighbour(1) is not None)
