"""Which step of which lesson is shown, and moving to another."""

from PySide6.QtCore import QObject, Signal

from frustumlab.common.errors import InputError
from frustumlab.formats.lesson_steps import at_step
from frustumlab.formats.lessons import lesson_paths, lesson_titled
from frustumlab.formats.sources import Opened
from frustumlab.scene.scene import Scene
from frustumlab.scene.steps import Step
from frustumlab_ui.document.document import Document
from frustumlab_ui.state.store import Store
from frustumlab_ui.widgets.notices import Notices


class LessonPosition(QObject):
    """Steps are numbered from 1. Step 0 is the lesson as it was opened."""

    changed = Signal()
    step_shown = Signal(object)  # the Step, for its panel, vertex and figure

    def __init__(self, store: Store, document: Document, notices: Notices) -> None:
        super().__init__(document)
        self._store = store
        self._document = document
        self._notices = notices
        self._number = 0
        self._step_scenes: dict[tuple[str, int], Scene] = {}  # by title and number, for Undo to be recognised by
        document.opened.connect(self._start_lesson)
        store.history.indexChanged.connect(self._follow_scene)

    @property
    def number(self) -> int:
        return min(self._number, len(self._store.scene.steps))  # a file that is reloaded may have lost steps

    @property
    def step(self) -> Step | None:
        return self._store.scene.steps[self.number - 1] if self.number else None

    @property
    def is_lesson(self) -> bool:
        scene = self._store.scene
        return bool(scene.title or scene.notes or scene.steps)

    @property
    def lesson_number(self) -> int | None:
        """Its place among the built-in lessons, from 1."""
        name = lesson_titled(self._store.scene.title)
        return list(lesson_paths()).index(name) + 1 if name else None

    def neighbour(self, direction: int) -> str | None:
        """The name of the built-in lesson before (-1) or after (1). With no lesson open, the first comes after."""
        if self.is_lesson and self.lesson_number is None:
            return None
        return dict(enumerate(lesson_paths(), 1)).get((self.lesson_number or 0) + direction)

    def open_neighbour(self, direction: int) -> None:
        if name := self.neighbour(direction):
            self._document.open_lesson(name)

    def move(self, direction: int) -> None:
        """Goes one step on (1) or back (-1), as through slides: from a lesson's last step to the next one's start."""
        if self._has_step(self.number + direction):
            self.go_to(self.number + direction)
        elif (name := self.neighbour(direction)) and self._document.open_lesson(name) and direction < 0:
            self.go_to(len(self._store.scene.steps))

    def _has_step(self, number: int) -> bool:
        return 0 <= number <= len(self._store.scene.steps)

    def go_to(self, number: int) -> None:
        """Applies the steps up to this one to the unedited lesson, so that the picture shows what the text says."""
        label = f"step {number}" if number else "restart the lesson"
        try:
            if self._is_opened_lesson and self._document.unedited.program:
                self._show_program_step(number, label)
            else:
                self._commit_step(number, label)
        except InputError as error:
            self._notices.error(f"This step does not fit the scene: {error} Open the lesson again.")
            return
        step = self.step or Step()
        self._store.set_focused_key(next(iter(step.set), ""))
        self.step_shown.emit(step)
        self.changed.emit()

    @property
    def _is_opened_lesson(self) -> bool:
        """False if another lesson has been swapped in from a comparison."""
        opened, shown = self._store.opened_scene, self._store.scene
        return (opened.title, opened.steps) == (shown.title, shown.steps)

    def _show_program_step(self, number: int, label: str) -> None:
        stepped = at_step(self._document.unedited, number, self._store.frame.size)
        assert stepped.program
        self._note_step(number, stepped.scene)
        self._document.program.show_lesson_step(stepped.program, label)

    def _commit_step(self, number: int, label: str) -> None:
        store, is_as_opened = self._store, self._is_opened_lesson
        start = Opened(store.opened_scene if is_as_opened else store.scene, "lesson")
        scene = at_step(start, number, store.frame.size).scene
        self._note_step(number, scene)
        store.commit(scene, label)
        if is_as_opened:
            store.history.setClean()  # the file still holds all of this, so it can go on reloading

    def _note_step(self, number: int, scene: Scene) -> None:
        self._step_scenes[scene.title, number] = scene
        self._number = number

    def _start_lesson(self, opened: Opened) -> None:
        self._note_step(0, opened.scene)
        if opened.step:
            self._note_step(opened.step, self._store.scene)
        self.changed.emit()

    def _follow_scene(self) -> None:
        """Moves to the step whose scene is shown, as after Undo. An experiment stays at the step that it began at."""
        scene = self._store.scene
        numbers = [each for each in range(len(scene.steps) + 1) if self._step_scenes.get((scene.title, each)) == scene]
        if numbers and self.number not in numbers:
            self._number = min(numbers, key=lambda each: abs(each - self.number))
            self.changed.emit()
