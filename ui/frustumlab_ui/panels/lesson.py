"""A scene's title, notes, goals and steps."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from frustumlab.formats.lessons import lesson_paths
from frustumlab.scene.steps import Step, step_label
from frustumlab_ui.panels.lesson_goals import GoalsCard
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.widgets.buttons import button, toggle_button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import STRETCH, clear_layout, column, in_scroll_area, row, shrinkable
from frustumlab_ui.widgets.markdown import markdown_label
from frustumlab_ui.widgets.text import text_label

_NO_LESSON_HINT = (
    "Pick one from the Lessons menu, or press Next. A scene file with a title, notes and steps is a lesson too."
)


class LessonPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        signals = (context.store.scene_changed, context.theme.changed, context.lesson.changed)
        super().__init__(*signals, context.findings_runner.reported)
        self._context = context
        self._store = context.store
        self._shown_content: object = None
        self._lesson = context.lesson
        self._marked_step = 0
        self.step_buttons: list[QPushButton] = []
        self.cards: list[Card] = []
        self.goals: GoalsCard | None = None
        self.reveal_buttons: dict[int, QPushButton] = {}  # of hints and answers, by step number
        self._revealed: set[int] = set()
        context.document.opened.connect(self._hide_hints)
        self._column = column(margin=8, spacing=6)
        body = QWidget()
        body.setLayout(self._column)
        self._scroll_area = in_scroll_area(body)
        self.back = button("Back", partial(self._lesson.open_neighbour, -1), "The lesson before this one.")
        self.next = button("Next", partial(self._lesson.open_neighbour, 1), "The next lesson. Undo leads back.")
        self._position = shrinkable(text_label(faint=True, wrap=False))
        self._position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for each in (self.back, self.next):
            each.setFixedWidth(self.fontMetrics().horizontalAdvance("Back") + 28)
        self._navigation = row(self.back, self._position, self.next)
        self._navigation.setStretch(1, 1)
        self._navigation.setContentsMargins(8, 6, 8, 0)
        self.setLayout(column(self._navigation, self._scroll_area, spacing=0))

    def needed_height(self, width: int) -> int:
        # A scroll bar that is already there makes the text wrap more, and so would keep itself needed.
        text_width = width - self._scroll_area.verticalScrollBar().sizeHint().width()
        return self._column.heightForWidth(text_width) + self._navigation.sizeHint().height()

    def refresh(self) -> None:
        scene = self._store.scene
        content = (
            scene.title,
            scene.chapter,
            scene.notes,
            scene.details,
            scene.steps,
            scene.goals,
            self._context.theme.name,
        )
        if content != self._shown_content:
            self._shown_content = content
            self._show_lesson()
        if self._lesson.number != self._marked_step:
            self._mark_step(self._lesson.number)
        if self.goals:
            self.goals.refresh()

    def _hide_hints(self) -> None:
        self._revealed.clear()
        self._shown_content = None
        self.invalidate()

    def _mark_step(self, number: int) -> None:
        """Marks the step's card, and scrolls it into view, with the next one if there is room."""
        self._marked_step = number
        for each, card in enumerate(self.cards, 1):
            card.stripe_color = self._context.theme.widget_color("accent") if each == number else ""
            card.update()
        if number in self.reveal_buttons:
            self._reveal(number)
        if number:
            for card in reversed(self.cards[number - 1 : number + 1]):
                self._scroll_area.ensureWidgetVisible(card, 0, 4)

    def _show_lesson(self) -> None:
        scene = self._store.scene
        self._marked_step = 0
        self.step_buttons = []
        self.cards = []
        clear_layout(self._column)
        self._add_heading_and_notes()
        self.goals = GoalsCard(self._context) if scene.goals else None
        if self.goals:
            self._column.addWidget(self.goals)
        for number, step in enumerate(scene.steps, 1):
            self._add_step(number, step)
        self._add_reveal_buttons()
        self._column.addStretch(1)
        self._scroll_area.verticalScrollBar().setValue(0)
        self._refresh_navigation()
        self.needs_changed.emit()

    def _add_heading_and_notes(self) -> None:
        scene = self._store.scene
        heading = row(text_label(scene.title or "No lesson is open", bold=True))
        heading.setStretch(0, 1)
        self._column.addLayout(heading)
        self._column.addWidget(markdown_label(scene.notes) if self._lesson.is_lesson else text_label(_NO_LESSON_HINT))
        if scene.details:
            details = markdown_label(scene.details)
            self._column.addWidget(details)
            details.hide()
            more = toggle_button("More", "Shows the formulas and the reasons.")
            more.toggled.connect(partial(self._show_details, details))
            heading.addWidget(more)

    def _show_details(self, details: QLabel, is_shown: bool) -> None:
        details.setVisible(is_shown)
        self.needs_changed.emit()

    def _add_step(self, number: int, step: Step) -> None:
        try_button = button("Try", partial(self._lesson.go_to, number), "Applies this step, and those before it.")
        try_button.setFixedWidth(self.fontMetrics().horizontalAdvance("Try") + 18)
        prefix = "" if step.role == "step" else f"**{step_label(self._store.scene.steps, number - 1)}.** "
        layout = row(markdown_label(prefix + step.text), try_button)
        layout.setContentsMargins(9, 4, 4, 4)
        card = Card()
        card.setLayout(layout)
        self._column.addWidget(card)
        if step.role == "hint" and not step.changes_picture:
            try_button.hide()  # it would only undo the student's work
        self.step_buttons.append(try_button)
        self.cards.append(card)

    def _add_reveal_buttons(self) -> None:
        steps = self._store.scene.steps
        self.reveal_buttons = {}
        for number, step in enumerate(steps, 1):
            if step.role != "step":
                title = f"Show {step_label(steps, number - 1).lower()}"
                self.reveal_buttons[number] = button(title, partial(self._ask_for, number))
        if self.reveal_buttons:
            self._column.addLayout(row(*self.reveal_buttons.values(), STRETCH))
            self._show_what_is_revealed()

    def _ask_for(self, number: int) -> None:
        self._reveal(number)
        step = self._store.scene.steps[number - 1]
        if not step.changes_picture:
            self._lesson.step_shown.emit(step)

    def _reveal(self, number: int) -> None:
        self._revealed.add(number)
        self._show_what_is_revealed()
        self.needs_changed.emit()

    def _show_what_is_revealed(self) -> None:
        """Of those that are still hidden, the next hint and the next answer have a button."""
        offered_roles = set()
        for number, reveal_button in self.reveal_buttons.items():
            role, is_revealed = self._store.scene.steps[number - 1].role, number in self._revealed
            self.cards[number - 1].setVisible(is_revealed)
            reveal_button.setVisible(not is_revealed and role not in offered_roles)
            if not is_revealed:
                offered_roles.add(role)

    def _refresh_navigation(self) -> None:
        number = self._lesson.lesson_number
        place = f"{number} of {len(lesson_paths())}" if number else ""
        self._position.setText(" · ".join(filter(None, (place, self._store.scene.chapter))))
        for each in (self.back, self.next):
            each.setVisible(bool(number) or not self._lesson.is_lesson)  # a user's own lesson has no neighbours
        self.back.setEnabled(self._lesson.neighbour(-1) is not None)
        self.next.setEnabled(self._lesson.neighbour(1) is not None)
