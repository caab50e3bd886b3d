from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

import frustumlab as fl
from helpers import changed
from pass_scenes import SPLIT_UNDER_A_BAR
from sample_programs import WHOLE, changed_copy


def test_a_finding_is_fixed_with_one_click_and_undone(user):
    user.press("D")
    user.settle()
    (card,) = user.panel("findings").cards
    assert user.store.marks.objects == (0,)
    user.click(card.fix)
    user.settle()
    assert (user.scene, user.panel("findings").cards) == (fl.Scene(), [])
    user.press("Ctrl+Z")
    assert not user.scene.state.depth_test


def test_a_fixs_line_follows_the_scene(user):
    for key, text in (("projection.near", "3.7"), ("projection.far", "8.5")):
        user.type(key, text)
        user.settle()
    assert any(label.text().endswith("8.5);") for label in user.panel("findings").cards[0].findChildren(QLabel))


def test_of_two_findings_with_one_code_each_shows_and_fixes_its_own_pass(user):
    user.store.reset(changed(SPLIT_UNDER_A_BAR, passes__0__projection__near=0, passes__1__projection__near=0))
    user.settle()
    first, second = user.panel("findings").cards
    assert first.finding.code == second.finding.code == "near-not-positive"
    user.click(second, QPoint(30, 10))
    assert (user.store.shown_pass, user.store.marks.places) == (1, second.finding.places)
    user.press("]")
    assert user.store.marks.places == ()
    user.click(second.fix)
    assert user.scene.passes[0].projection.near == 0
    assert user.scene.passes[1].projection.near > 0
    assert user.store.shown_pass == 1


def test_of_two_flattened_objects_each_button_mends_its_own(user):
    objects = [{"scale": (1, 1, 0), "passes": [0]}, {"scale": (2, 2, 0), "passes": [1]}]
    user.store.reset(fl.Scene(passes=[{}, {"clear": "depth"}], objects=objects))
    user.settle()
    (card,) = (each for each in user.panel("findings").cards if each.finding.fix.label.endswith("(2, 2, 2)"))
    user.click(card.fix)
    assert [item.scale for item in user.scene.objects] == [(1, 1, 0), (2, 2, 2)]


def test_a_programs_finding_names_its_line_and_its_fix_shows_the_mended_picture(user):
    user.drop(WHOLE / "glfw_cubes--shader-order.cpp")
    user.settle()
    (card,) = user.panel("findings").cards
    assert (card.finding.code, card.finding.where.line) == ("matrix-order", 21)
    user.click(card.fix)
    user.settle()
    assert (user.panel("findings").cards, user.scene.objects[0].passes) == ([], (0,))


def test_what_was_not_read_of_a_program_is_said_until_another_scene_is_opened(user):
    def texts():
        user.settle()
        return " ".join(label.text() for label in user.panel("findings").findChildren(QLabel) if label.isVisible())

    user.drop(changed_copy("glut_robot.c", "glClearColor(", "set_up_state(); glClearColor(").absolute())
    assert "set_up_state" in texts()
    assert "Nothing wrong" not in texts()
    user.press("Ctrl+N")
    assert "Nothing wrong" in texts()


def test_nothing_is_called_well_before_it_is_checked(user):
    def texts():
        return [label.text() for label in user.panel("findings").findChildren(QLabel) if label.isVisibleTo(user.window)]

    user.settle()
    user.panel("findings").refresh()
    assert "Nothing wrong was found" in texts()
    user.store.reset(changed(fl.Scene(), projection__near=0))
    user.panel("findings").refresh()
    assert user.window.statusBar().findings.text() == "Checking…"
    assert "Nothing wrong was found" not in texts()
    user.settle()
    assert "problem" in user.window.statusBar().findings.text()
