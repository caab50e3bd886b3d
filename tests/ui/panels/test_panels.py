import json
import math
import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLabel, QLineEdit, QScrollArea, QSlider

import frustumlab as fl
from frustumlab.formats.lessons import lesson_paths
from frustumlab.scene.scene import after_steps
from frustumlab_ui.dialogs.paste import PasteDialog
from frustumlab_ui.widgets.editors import Editor
from helpers import changed
from user import Key, wait_until

KINDS = {
    "projection": ["perspective", "frustum", "orthographic", "intrinsics", "matrix"],
    "camera": ["look_at", "opencv", "matrix"],
}
FORMS = [
    *((name, kind) for name, kinds in KINDS.items() for kind in kinds),
    ("depth", ""),
    ("objects", ""),
    ("display", ""),
]


def work(user, control, editor):
    if isinstance(control, QLineEdit):
        user.type(control, "#123456" if editor.field.shape == "color" else "7")
    elif isinstance(control, QCheckBox):
        user.click(control)
    elif isinstance(control, QComboBox):
        QTest.keyClick(control, Key.Key_Up if control.currentIndex() else Key.Key_Down)
    else:
        QTest.keyClick(control, Key.Key_PageDown if control.value() else Key.Key_PageUp)


@pytest.mark.parametrize(("name", "kind"), FORMS)
def test_every_control_has_a_tooltip_edits_its_key_and_is_undone(user, name, kind):
    start = changed(**{f"{name}__kind": kind}) if kind else fl.Scene()
    user.store.reset(start)
    editors = [each for each in user.panel(name).findChildren(Editor) if not each.isHidden()]
    assert len(editors) >= 2
    for editor in reversed(editors):  # the kind comes last, since it replaces the others
        assert len(editor.toolTip()) > 20
        for control in editor.controls():
            if isinstance(control, QLineEdit | QCheckBox | QComboBox | QSlider):
                assert control.focusPolicy() & Qt.FocusPolicy.TabFocus
                work(user, control, editor)
                assert user.scene.get(editor.key) != start.get(editor.key), editor.key
                user.press("Ctrl+Z")
                assert user.scene == start


@pytest.mark.parametrize(
    ("text", "value"),
    [("0.0001", 1e-4), ("1e6", 1e6), ("0", 0), ("0,25", 0.25), ("1/8", 0.125), ("near", 1), ("1,000", 1)],
)
def test_numbers_are_typed_exactly_and_nonsense_changes_nothing(user, text, value):
    user.type("projection.near", text)
    assert user.scene.projection.near == float(user.control("projection.near").text()) == value


def test_a_drag_is_one_undo_step_and_lights_its_cells(user):
    slider, grid = user.control("projection.near", QSlider), user.window.panels["matrices"].grids["P"]
    user.drag(slider, slider.rect().center(), QPoint(-30, 0))
    dragged = user.scene
    assert dragged.projection.near < 0.1
    assert list(grid.lit) == [(2, 2), (2, 3)]
    user.press("Ctrl+Z")
    assert user.scene == fl.Scene()
    user.press("Ctrl+Shift+Z")
    assert user.scene == dragged
    user.click("Copy P")
    np.testing.assert_allclose(json.loads(QApplication.clipboard().text()), user.store.frame.projection)
    user.click(grid, QPoint(grid.width() * 3 // 8, grid.height() * 3 // 8))
    assert "1 / tan(fov / 2)" in user.window.panels["matrices"].formula.text()


@pytest.mark.parametrize(
    ("title", "keys", "key", "value"),
    [
        ("Wireframe", "W", "style.wireframe", True),
        ("Depth test", "D", "state.depth_test", False),
        ("Cull", "C", "state.cull", "back"),
    ],
)
def test_the_toolbars_switches_have_keys(user, title, keys, key, value):
    switch = user.button(title, user.window.menus.toolbar)
    user.click(switch)
    assert (user.scene.get(key), switch.isChecked()) == (value, bool(value))
    user.press(keys)
    assert (user.scene, switch.isChecked()) == (fl.Scene(), not value)


def test_infinite_far_and_the_lens(user):
    panel = user.panel("projection")
    user.click("Infinite far")
    assert user.scene.projection.far == math.inf
    user.click("Infinite far")
    assert user.scene == fl.Scene()
    user.click("As a lens and K")
    user.settle()
    user.type(panel.lens.focal, "18")
    assert user.store.frame.lens.right == pytest.approx(1)
    user.store.edit({"projection": {"kind": "intrinsics"}})
    user.settle()
    user.type(panel.lens.sides[0], "320")
    assert (user.scene.projection.fx, user.scene.projection.cx, user.store.frame.size) == (300, 159.5, (320, 240))


def test_objects_are_added_duplicated_reordered_and_removed(user):
    def names():
        return [item.name for item in user.scene.objects]

    panel = user.panel("objects")
    user.pick(panel.add_menu, "Torus")
    user.click("Duplicate")
    user.click("Draw earlier")
    assert names() == ["cube", "torus 2", "torus"]
    user.click(panel.list.viewport(), QPoint(20, 5))
    user.click("Draw later")
    assert names() == ["torus 2", "cube", "torus"]
    for left in (["torus 2", "torus"], ["torus 2"], []):
        user.click("Remove")
        assert names() == left
    user.settle()
    assert "no objects" in user.window.camera_view.reason.text()


def test_the_scrubbers_and_the_overlay_under_the_views(user):
    order = next(each for each in user.window.findChildren(QSlider) if each.accessibleName() == "Draw order")
    QTest.keyClick(order, Key.Key_Home)
    QTest.keyClick(order, Key.Key_Right)
    assert user.scene.display.draw_limit == 1
    QTest.keyClick(order, Key.Key_End)
    QTest.keyClick(user.control("display.morph", QSlider), Key.Key_End)
    assert (user.scene.display.draw_limit, user.scene.display.morph) == (None, 1)
    user.choose(user.control("display.overlay", QComboBox), "Wrong occlusion")
    user.press("D")
    user.settle()
    assert re.match(r"Wrong occlusion: (9.|100)%", user.window.camera_view.caption)  # the front edges are right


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


def test_the_precision_question_offers_a_near_plane_that_cures_it(user):
    user.store.edit({"projection.near": 0.001, "state.depth_bits": 16})
    panel = user.panel("precision")
    user.type(panel.gap, "0.02")
    assert panel.answer.text().startswith("Yes")
    user.settle()
    user.click(panel.cure)
    assert panel.answer.text().startswith("No")


def test_the_code_panel_is_live(user):
    panel = user.panel("code")
    user.choose(panel.target, "three.js")
    user.type("projection.fov_y", "61")
    user.click(panel.copy)
    assert "PerspectiveCamera(61.0," in QApplication.clipboard().text()


def paste(user, text):
    user.settle()
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    user.settle()
    return user.window.findChildren(PasteDialog)[-1]


def test_pasting_asks_for_names_offers_readings_and_refuses_the_rest(user):
    dialog = paste(user, "1 2 3")
    assert "3 numbers" in dialog.message.text()
    assert not dialog.use.isEnabled()
    QTest.keyClick(dialog, Key.Key_Escape)
    assert user.scene == fl.Scene()
    user.type(paste(user, "gluPerspective(angle, 2, 1, 20);").names["angle"], "70")
    assert (user.scene.projection.fov_y, user.store.frame.aspect) == (70, 2)
    dialog = paste(user, "1.81066 0 0 0 0 2.414213 0 0 0 0 -1.222222 -1 0 0 -2.222222 0")
    user.click(dialog.choices.button(1))
    user.click(dialog.use)
    assert (user.scene.state.api, user.scene.projection.near) == ("direct3d", pytest.approx(1.818, abs=1e-3))


def test_a_new_student_clicks_through_every_lesson(user):
    user.window.greet(is_empty=True)
    user.settle()
    user.click("Start the first lesson")
    for name in lesson_paths():
        lesson = fl.load(name)
        wait_until(lambda lesson=lesson: user.scene == lesson)
        user.settle()
        assert user.window.context.findings_runner.is_hiding == lesson.exercise
        for count, button in enumerate(user.window.lesson.steps, 1):
            user.click(button)
            assert user.scene == after_steps(lesson, count, user.store.frame.size)
        if name != list(lesson_paths())[-1]:
            user.click("Next")
    user.pick(user.window.menus.lessons, "the empty map")
    user.settle()
    assert user.panel("findings").cards == []
    user.click("Show the findings")
    assert user.panel("findings").cards[0].finding.code == "camera-degenerate"


def test_users_text_is_never_markup(user):
    name = "<b>mine</b>"
    user.store.commit(
        changed(title=name, notes=name, steps=[{"text": name}], objects__0__name=name, projection__far=4), "x"
    )
    user.settle()
    for panel in ("findings", "lesson", "matrices"):
        labels = [label for label in user.panel(panel).findChildren(QLabel) if name in label.text()]
        assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_at_1280x720_no_panel_scrolls_sideways(user):
    assert user.window.size().toTuple() == (1280, 720)
    for name in user.window.panels:
        user.panel(name)
        user.settle()
        for area in user.window.docks.by_name[name].findChildren(QScrollArea):
            assert area.horizontalScrollBar().maximum() == 0, name
