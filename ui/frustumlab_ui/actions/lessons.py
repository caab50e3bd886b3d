"""An action for each built-in lesson."""

from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab.formats.lessons import lesson_paths, read_lesson
from frustumlab_ui.actions.action import ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    # Not before the menu opens: reading every lesson would slow the launch.
    menu.aboutToShow.connect(partial(_list_lessons, menu, context))


def _list_lessons(menu: QMenu, context: ActionContext) -> None:
    if not menu.isEmpty():
        return
    follows_exercise = False
    for number, name in enumerate(lesson_paths(), 1):
        lesson = read_lesson(name)
        if lesson.exercise and not follows_exercise:
            menu.addSeparator()
        follows_exercise = lesson.exercise
        action = menu.addAction(f"{number}.  {lesson.title}", partial(context.document.open_lesson, name))
        context.actions.register(f"lesson_{name}", action)
