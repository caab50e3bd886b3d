import unicodedata
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from frustumlab.formats.lesson_steps import at_step
from frustumlab.formats.lessons import chapters, lesson_paths
from frustumlab.formats.sources import open_lesson
from user import wait_until


def open_from_menu(user, name):
    user.pick(user.window.menus["lessons"], open_lesson(name).scene.chapter)
    user.menu(f"lesson_{name}")
    user.window.menus["lessons"].close()
    user.settle()
    return user.panels["lesson"]


def visible_text(panel):
    document = QTextDocument()
    document.setHtml(" ".join(label.text() for label in panel.findChildren(QLabel) if label.isVisible()))
    return document.toPlainText()


def test_a_new_student_clicks_through_every_lesson(user):
    user.window.show_startup_notices(is_empty=True)
    user.settle()
    user.click("Take the lessons")
    for name in lesson_paths():
        lesson = open_lesson(name)
        wait_until(lambda lesson=lesson: user.scene.title == lesson.scene.title)
        user.settle()
        assert user.window.context.findings_runner.hides_findings == lesson.scene.exercise
        assert lesson.scene.chapter in visible_text(user.panels["lesson"])
        for count in range(1, len(lesson.scene.steps) + 1):
            user.try_step(count)
            stepped = at_step(lesson, count, user.store.frame.size).scene
            # Each reading of a program makes meshes of its own.
            assert user.scene == (stepped.replace(objects=user.scene.objects) if lesson.program else stepped)
        if name != list(lesson_paths())[-1]:
            user.click("Next")


def test_a_hint_the_answer_and_the_findings_wait_to_be_asked_for(user):
    panel = open_from_menu(user, "find-the-bug-1")
    assert [action.text() for action in user.window.menus["lessons"].actions()][:-2] == list(chapters())
    assert "Look at V" not in visible_text(panel)
    user.store.edit({"projection.far": 20})
    user.click("Show hint")
    user.settle()
    assert "Look at V" in visible_text(panel) and "parallel" not in visible_text(panel)
    assert user.panels["matrices"].grids["V"].isVisible() and user.scene.projection.far == 20
    assert user.panel("findings").cards == []
    user.click("Show the findings")
    assert user.panel("findings").cards[0].finding.code == "camera-degenerate"
    assert "Look at V" not in visible_text(open_from_menu(user, "find-the-bug-1"))


def test_goals_are_ticked_as_the_student_meets_them(user):
    panel = open_from_menu(user, "fit-the-tower")
    assert [tick.text() for tick in panel.goals.ticks] == ["○", "✓", "✓", "✓"]
    user.type("projection.top", "1.15")
    user.settle()
    assert [tick.text() for tick in panel.goals.ticks] == ["✓", "✓", "○", "✓"]
    user.type("projection.bottom", "-0.2")
    user.settle()
    assert panel.goals.summary.text() == "Solved"


def test_the_student_types_the_missing_cells_and_moves_on_without_a_question(user):
    panel = open_from_menu(user, "hand-written")
    editor = user.panels["source"].editor
    assert user.panels["source"].is_exposed
    user.try_step(1)
    assert "m[11] = -1" in editor.text and not user.window.document.has_unsaved_work
    assert editor.find("m[10] = 0;  m[14] = 0;") or editor.find("m[10] = 0;  m[14] = 0;", QTextDocument.FindBackward)
    QTest.keyClicks(editor, "m[10] = -11.0 / 9; m[14] = -20.0 / 9;")
    wait_until(lambda: panel.goals.summary.text() == "Solved")
    user.click("Next")
    user.settle()
    user.press("Ctrl+Z")
    user.settle()
    assert "-20.0 / 9" in editor.text
    user.try_step(1)
    assert "m[14] = 0;" in editor.text


def test_a_step_traces_its_own_vertex_whatever_was_picked(user):
    open_from_menu(user, "matrix")
    vertex = user.panel("vertex")
    user.type(vertex.boxes[2], "-2")
    user.choose(vertex.space, "In the world")
    user.try_step(3)
    user.settle()
    assert (vertex.cells["clip"][3].text(), vertex.cells["ndc"][1].text()) == ("3.5", "0.1429")


def test_a_lesson_opened_at_a_step_can_go_back(user):
    user.window.document.replace_with(at_step(open_lesson("matrix"), 3, (400, 400)), source="matrix")
    user.settle()
    assert user.scene.projection.near == 2 and user.panels["vertex"].is_exposed
    assert [bool(card.stripe_color) for card in user.panels["lesson"].cards] == [False, False, True, False]
    user.try_step(1)
    assert user.scene.projection.near == 1


def test_more_shows_the_details(user):
    panel = open_from_menu(user, "z-fighting")
    assert "0.038" not in visible_text(panel)
    user.click("More")
    assert "0.038" in visible_text(panel)


@pytest.mark.parametrize(("scope", "titles"), [("lesson", ["Z-fighting"]), ("chapter", ["Z-fighting", "Reversed z"])])
def test_a_handout_is_saved_from_the_menu(user, scope, titles):
    open_from_menu(user, "z-fighting")
    user.pick(user.window.menus["lessons"], "handout")
    user.answering(Path("notes.pdf"), lambda: user.menu(f"handout_{scope}"))
    text = " ".join(" ".join(page.extract_text() for page in PdfReader("notes.pdf").pages).split())
    text = unicodedata.normalize("NFKC", text)  # fi is one glyph
    assert [title for title in ("Z-fighting", "Reversed z") if title in text] == titles
