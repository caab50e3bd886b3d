"""A submenu for each chapter of the course, and saving lessons as a handout."""

from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab.formats.lessons import chapters, lesson_paths, lesson_titled, read_lesson
from frustumlab.formats.sources import open_lesson
from frustumlab_ui.actions.action import ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    # Not before the menu opens: reading every lesson would slow the launch.
    menu.aboutToShow.connect(partial(_refresh, menu, context))


def _refresh(menu: QMenu, context: ActionContext) -> None:
    if menu.isEmpty():
        _add_chapters(menu, context)
        menu.addSeparator()
        _add_handouts(menu.addMenu("Save a &handout"), context)
    scene, actions = context.store.scene, context.actions.by_id
    actions["handout_lesson"].setEnabled(bool(scene.notes or scene.steps))
    actions["handout_chapter"].setEnabled(lesson_titled(scene.title) is not None and scene.chapter in chapters())


def _add_chapters(menu: QMenu, context: ActionContext) -> None:
    numbers = {name: number for number, name in enumerate(lesson_paths(), 1)}
    for chapter, names in chapters().items():
        submenu = menu.addMenu(chapter)
        for name in names:
            title = f"{numbers[name]}.  {read_lesson(name).title}"
            action = submenu.addAction(title, partial(context.document.open_lesson, name))
            context.actions.register(f"lesson_{name}", action)


def _add_handouts(menu: QMenu, context: ActionContext) -> None:
    def save_lesson() -> None:
        lesson = context.document.unedited
        context.exporter.save_handout(lambda: [lesson], lesson_titled(lesson.scene.title) or "lesson")

    def save_chapter() -> None:
        chapter = context.store.scene.chapter
        context.exporter.save_handout(lambda: [open_lesson(name) for name in chapters()[chapter]], chapter)

    def save_course() -> None:
        context.exporter.save_handout(lambda: [open_lesson(name) for name in lesson_paths()], "course")

    context.actions.register("handout_lesson", menu.addAction("This &lesson…", save_lesson))
    context.actions.register("handout_chapter", menu.addAction("This &chapter…", save_chapter))
    context.actions.register("handout_course", menu.addAction("The &whole course…", save_course))
