from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QToolButton

import frustumlab as fl
from frustumlab.editing.keys import after_steps
from frustumlab.editing.new_passes import with_inset
from frustumlab.formats.lessons import lesson_paths, read_lesson
from frustumlab.formats.markdown import markdown_html
from frustumlab.scene.steps import Step
from helpers import SAMPLES, changed
from user import Key, User, pixels_of, wait_until
from window_fit import misfits, picture_shares


def present(user, lesson=None, screen=(1280, 720)):
    if lesson:
        user.window.document.open(lesson)
        user.settle()
    user.press("F5")
    user.window.windowHandle().resize(*screen)  # as a window manager would
    wait_until(lambda: user.window.size().toTuple() == screen)
    user.settle()
    return user.window.presentation.caption


def present_steps(user, *steps):
    fl.save(changed().replace(notes="Mine", steps=steps), "own.toml")
    return present(user, "own.toml")


def words(caption):
    return caption.words.document.toPlainText()


def shown_docks(user):
    return {name: dock.geometry() for name, dock in user.window.docks.by_id.items() if user.panels[name].is_exposed}


def ink(view):
    """How many pixels the side view's labels cover in its top right corner, where the axes are named."""
    layer = pixels_of(view.label_layer.grab().toImage())[: view.height() // 3, -view.width() // 4 :]
    return np.count_nonzero((layer != layer[0, 0]).any(axis=2))


@pytest.mark.parametrize("screen", [(1280, 720), (1920, 1080), (1024, 768)])
def test_each_picture_gets_38_percent_of_the_screen(user, screen):
    user.window.show_startup_notices(is_empty=True)
    user.store.commit(with_inset(user.store.frame), "add pass")
    user.press("A")
    present(user, screen=screen)
    user.press("M")
    user.settle()
    assert user.window.isFullScreen() and user.window.size().toTuple() == screen
    assert min(picture_shares(user.window, screen)) >= 0.38


def test_escape_brings_the_window_back_as_it_was(user):
    user.press("Ctrl+3")
    user.panel("pixel")
    user.window.docks.by_id["pixel"].setFloating(True)
    user.settle()
    docks, picture, small_labels = shown_docks(user), user.sees(), ink(user.window.side_view)
    present(user)
    assert not any(dock.isVisible() for dock in user.window.docks.by_id.values())
    assert ink(user.window.side_view) > 1.5 * small_labels
    user.press("Esc")
    user.settle()
    assert not user.window.isFullScreen() and user.window.menuBar().isVisible() and user.window.toolbar.isVisible()
    assert shown_docks(user) == docks
    assert np.array_equal(user.sees(), picture)
    user.press("Right")
    assert user.scene.camera != fl.Scene().camera  # it orbits again


def test_a_clicker_goes_through_steps_and_lessons_and_back(user):
    caption = present(user)
    slides = [(name, number) for name in list(lesson_paths())[:2] for number in range(len(read_lesson(name).steps) + 1)]

    def check(name, number):
        lesson = read_lesson(name)
        assert user.scene == after_steps(lesson, number, user.store.frame.size)
        assert caption.title.text() == lesson.title
        text = markdown_html(lesson.steps[number - 1].text if number else lesson.notes, "black")
        assert words(caption) == QTextDocumentFragment.fromHtml(text).toPlainText()

    for index, slide in enumerate(slides):
        user.press(("PgDown", "Right", "Down")[index % 3])
        check(*slide)
    for index, slide in enumerate(reversed(slides[:-1])):
        user.press(("PgUp", "Left", "Up")[index % 3])
        check(*slide)
    user.press("PgUp")
    check(*slides[0])
    user.click(user.button("On"))
    check(*slides[1])
    user.press("Ctrl+Z")
    check(*slides[0])
    user.press("Ctrl+Y")
    user.press("F5")
    user.settle()
    assert [index for index, card in enumerate(user.panels["lesson"].cards) if card.stripe_color] == [0]
    assert misfits(user.window) == []


def test_every_caption_is_whole_and_large(user):
    caption = present(user)
    for lesson in map(read_lesson, lesson_paths()):
        for text in (lesson.notes, *(step.text for step in lesson.steps)):
            caption.words.set_html(markdown_html(text, "black"))
            assert caption.words.is_whole and caption.words.document.defaultFont().pixelSize() >= 16, text


def test_the_matrix_shows_for_a_step_about_it_and_on_a_key(user):
    caption = present_steps(user, Step(set={"projection.fov_y": 90}, panel="matrices"), Step(figure="v"))
    assert not caption.matrix.isVisible()
    user.press("PgDown")
    assert caption.matrix.isVisible() and set(caption.matrix.highlights) == {(0, 0), (1, 1)}
    assert caption.matrix.matrix[1, 1] == pytest.approx(1)  # 1 / tan(45°)
    user.press("PgDown")
    assert (caption.matrix_name.text(), caption.matrix.matrix[2, 3]) == ("V", -4)
    user.press("M")
    assert (caption.matrix_name.text(), caption.matrix.matrix[2, 3]) == ("M", 0)
    user.press("M")
    assert not caption.matrix.isVisible()


def test_the_pictures_and_the_keys_still_work_and_an_experiment_keeps_its_caption(user):
    caption = present_steps(user, Step(text="Go **wide**", set={"projection.fov_y": 90}))
    user.press("PgDown")
    camera = user.scene.camera
    user.drag(user.window.camera_view, QPoint(30, 30), QPoint(40, 0))
    user.press("W")
    assert user.scene.camera != camera and user.scene.style.wireframe
    assert words(caption).strip() == "Go wide"
    user.click(user.window.camera_view, user.in_picture(0.5, 0.5))
    user.settle()
    assert user.store.marks.hits  # the ray in the side view
    assert not user.window.docks.by_id["pixel"].isVisible()


def test_escape_cancels_a_drag_before_it_ends_the_presentation(user):
    present(user)
    view = user.window.side_view
    eye = next(handle for handle in view.handles() if handle.name == "eye")
    with user.dragging(view, QPoint(*(eye.at * view.label_scale).round().astype(int).tolist()), QPoint(0, -40)):
        assert user.scene != fl.Scene()
        QTest.keyClick(view, Key.Key_Escape)
    assert user.scene == fl.Scene() and user.window.isFullScreen()


def test_a_teachers_own_lesson_ends_at_its_last_step(user):
    caption = present_steps(user, Step(text="<b>Cull</b> " + "a long text " * 60, set={"state.cull": "back"}))
    for _ in range(3):
        user.press("PgDown")
    assert (caption.title.text(), user.scene.state.cull) == ("own.toml", "back")
    assert caption.words.is_whole and words(caption).startswith("<b>Cull</b>")
    assert caption.words.document.defaultFont().pixelSize() < caption.words.font().pixelSize()


def test_what_is_opened_meanwhile_has_its_workspace_afterwards_and_an_error_shows_at_once(user):
    present(user)
    user.drop(SAMPLES / "ros.yaml")
    assert not any(dock.isVisible() for dock in user.window.docks.by_id.values())
    user.drop(Path("missing.toml"))
    assert user.notices.isVisible()
    user.click(user.button("End the presentation (Esc)"))
    user.settle()
    assert set(shown_docks(user)) == {"projection", "camera"}


def test_quitting_while_presenting_does_not_spoil_the_next_launch(qtbot):
    user = User()
    user.press("Ctrl+2")
    present(user)
    user.leave()
    user = User()
    user.press("Ctrl+2")
    user.settle()
    assert not user.window.isFullScreen() and user.window.toolbar.isVisible()
    assert set(shown_docks(user)) == {"lesson", "projection"}
    user.leave()


@pytest.mark.parametrize(("blank_key", "next_key"), [(".", "."), ("B", "PgDown"), (".", "Esc")])
def test_a_clickers_blank_button_darkens_the_screen_until_the_next_key(user, blank_key, next_key):
    present(user, "frustum")
    scene, viewpoint = user.scene, user.window.side_view.framing.viewpoint
    user.press(blank_key)
    assert pixels_of(user.window.grab().toImage())[..., :3].max() == 0
    QTest.keySequence(user.window.focusWidget(), QKeySequence(next_key))
    user.settle()
    assert pixels_of(user.window.grab().toImage())[..., :3].max() > 200
    assert (user.scene, user.window.side_view.framing.viewpoint) == (scene, viewpoint)
    assert user.window.isFullScreen() and user.window.camera_view.hasFocus()


def test_b_is_still_the_wipe_during_a_comparison(user):
    present(user)
    user.press("A")
    user.press("B")
    assert user.window.context.compare.has_wipe


def test_the_last_step_names_the_lesson_that_the_next_click_opens(user):
    caption = present(user, "frustum")
    for _ in user.scene.steps:
        assert caption.next_lesson.text() == ""
        user.press("PgDown")
    announced = caption.next_lesson.text()
    user.press("PgDown")
    assert (announced, caption.next_lesson.text()) == (f"Next: {user.scene.title}", "")


def test_the_controls_under_the_pictures_grow_with_the_screen(user):
    button = user.button("Eye space")
    usual = button.fontMetrics().height()
    present(user, screen=(1920, 1080))
    assert button.fontMetrics().height() == pytest.approx(1.5 * usual, abs=2)
    user.press("Esc")
    user.settle()
    assert button.fontMetrics().height() == usual


def test_each_view_is_named_once_in_the_window_and_in_a_presentation(user):
    def shown_names():
        widgets = [*user.window.findChildren(QLabel), *user.window.findChildren(QToolButton)]
        texts = (each.text().rstrip(" ▾") for each in widgets if each.isVisible())
        return sorted(text for text in texts if text in ("Camera view", "Side view"))

    assert shown_names() == ["Camera view", "Side view"]
    present(user)
    assert shown_names() == ["Camera view", "Side view"]
