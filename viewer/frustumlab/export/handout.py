"""Writes lessons as a PDF: their notes, each step with its figures, and at the end the hints and answers."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.export.handout_figures import step_figures
from frustumlab.figures.palette import LIGHT
from frustumlab.formats.assets import AssetCache
from frustumlab.formats.files import Outputs, check_not_inputs, check_writable
from frustumlab.formats.lesson_steps import at_step
from frustumlab.formats.lessons import lesson_paths, lesson_titled
from frustumlab.formats.markdown import markdown_html
from frustumlab.formats.sources import Opened
from frustumlab.qt.pages import Pages, open_pages
from frustumlab.scene.scene import Scene, image_size
from frustumlab.scene.steps import step_label

_LABEL_WIDTH = 64


def write_handout(
    lessons: Sequence[Opened],
    path: Path,
    *,
    paper: str = "a4",
    with_answers: bool = True,
    progress: Progress = no_progress,
) -> list[str]:
    """Writes the file whole or not at all. Returns remarks for the user: what the driver could not draw."""
    if path.suffix.lower() != ".pdf":
        raise InputError(f"{path}: a handout's name ends in .pdf.")
    for lesson in lessons:
        if not (lesson.scene.notes or lesson.scene.steps):
            name = lesson.files[0] if lesson.files else "this scene"
            raise InputError(f"{name} is no lesson: it has no notes and no steps.")
    check_not_inputs([path], [file for lesson in lessons for file in lesson.files])
    check_writable(path)
    content = bytearray()
    with open_pages(content, _title(lessons), paper) as pages:
        handout = _Handout(pages, sum(len(lesson.scene.steps) + 1 for lesson in lessons), progress)
        for lesson in lessons:
            handout.add_lesson(lesson)
        if with_answers:
            handout.add_answers(lessons)
    with Outputs() as outputs, outputs.open(path) as file:
        file.write(content)
    progress(1)
    return [remark for remark in dict.fromkeys(handout.remarks) if remark]


def _title(lessons: Sequence[Opened]) -> str:
    if len(lessons) == 1:
        return _heading(lessons[0].scene)
    chapters = {lesson.scene.chapter for lesson in lessons}
    return (chapters.pop() if len(chapters) == 1 else "") or "Frustum Lab: lessons"


def _heading(scene: Scene) -> str:
    """The title, after its number if it is one of the built-in lessons."""
    if name := lesson_titled(scene.title):
        return f"{list(lesson_paths()).index(name) + 1}. {scene.title}"
    return scene.title or "Lesson"


def _heading_html(text: str, pixels: int, color: str = LIGHT.ink) -> str:
    return f'<p style="font-size: {pixels}px; font-weight: bold; color: {color};">{escape(text)}</p>'


def _labelled(label: str, markdown: str) -> str:
    cell = f'<td width="{_LABEL_WIDTH}" style="color: {LIGHT.near}; font-weight: bold;">{label}</td>'
    return f'<table width="100%" cellspacing="0"><tr>{cell}<td>{markdown_html(markdown, LIGHT.ink)}</td></tr></table>'


class _Handout:
    def __init__(self, pages: Pages, row_count: int, progress: Progress) -> None:
        self._pages = pages
        self._row_count = row_count
        self._progress = progress
        self._rows_done = 0
        self._assets = AssetCache()
        self._chapter = ""
        self.remarks: list[str] = []

    def add_lesson(self, lesson: Opened) -> None:
        scene, html = lesson.scene, ""
        if scene.chapter != self._chapter:
            self._pages.start_page()
            self._chapter = scene.chapter
            html = _heading_html(scene.chapter.upper(), 12, LIGHT.near)
        self._pages.footer = scene.chapter or scene.title
        html += _heading_html(_heading(scene), 21) + markdown_html(scene.notes, LIGHT.ink)
        html += "".join(_labelled("Goal ☐", goal.text) for goal in scene.goals)
        self._add_with_figures(html, lesson, is_ruled_off=True)
        self._add_steps(lesson, is_hidden=False)
        if scene.details:
            self._pages.add(markdown_html(scene.details, LIGHT.ink))
        self.remarks.append(lesson.assumption)

    def add_answers(self, lessons: Sequence[Opened]) -> None:
        exercises = [lesson for lesson in lessons if any(step.role != "step" for step in lesson.scene.steps)]
        if not exercises:
            return
        self._pages.start_page()
        self._pages.footer = "Hints and answers"
        self._pages.add(_heading_html(self._pages.footer, 21))
        for lesson in exercises:
            self._add_steps(lesson, is_hidden=True, heading=_heading_html(_heading(lesson.scene), 15))

    def _add_steps(self, lesson: Opened, *, is_hidden: bool, heading: str = "") -> None:
        """Adds either the hints and answers, or the other steps."""
        steps = lesson.scene.steps
        for index, step in enumerate(steps):
            if (step.role != "step") != is_hidden:
                continue
            html, heading = heading + _labelled(step_label(steps, index), step.text), ""
            if step.changes_picture or step.panel or step.figure:
                self._add_with_figures(html, at_step(lesson, index + 1, image_size(lesson.scene)))
            else:
                self._pages.add(html)

    def _add_with_figures(self, html: str, lesson: Opened, *, is_ruled_off: bool = False) -> None:
        self._progress(self._rows_done / self._row_count)
        self._rows_done += 1
        self._assets.add(lesson.meshes)
        figures = step_figures(lesson, self._assets.load(lesson.scene), self.remarks)
        self._pages.add(html, figures, is_ruled_off=is_ruled_off)
