import gc
import weakref

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import frustumlab as fl
from frustumlab.figures.shapes import Label, Lines
from frustumlab.geometry import linalg
from helpers import SAMPLES, changed
from sample_programs import changed_copy
from user import LEFT, Key, wait_until


def table_of(user):
    table = user.window.compare_bar.table
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [[item.text(column) for column in range(3)] for item in items]


def assert_alike(seen, expected):
    assert seen.shape[:2] == expected.shape[:2]
    assert (np.abs(seen.astype(int) - expected[..., :3]).max(axis=2) > 8).mean() < 0.002


def seen_part(user, name):
    view = user.window.camera_view
    parts = user.window.context.compare.comparison.parts(user.store.frame, view.device_size)
    left, top, width, height = next(part.picture for part in parts if part.name == name)
    return user.sees()[top : top + height, left : left + width]


def assert_shows(user, name, scene):
    seen = seen_part(user, name)
    assert_alike(seen, fl.render(scene, seen.shape[1::-1]))


def test_the_pinned_scene_stays_beside_the_changed_one_until_compare_is_stopped(user):
    size_before = user.store.frame.size
    user.click("Compare")
    assert "Nothing differs" in table_of(user)[0][0]
    user.type("projection.fov_y", "25")
    user.press("W")
    user.settle()
    assert table_of(user) == [["projection.fov_y", "45", "25"], ["style.wireframe", "off", "on"]]
    assert_shows(user, "A", fl.Scene())
    assert_shows(user, "B", user.scene)
    assert seen_part(user, "A").size + seen_part(user, "B").size > 0.99 * user.sees().size
    user.click(user.window.compare_bar.stop)
    user.settle()
    assert (user.store.frame.size, user.scene.projection.fov_y) == (size_before, 25)
    assert not user.action("compare").isChecked()
    assert_alike(user.sees(), fl.render(user.scene, size_before))


def test_the_wipe_moves_with_the_mouse_and_the_keys_and_leaves_the_camera_alone(user):
    view = user.window.camera_view
    user.press("A")
    user.store.edit({"image.background": "#a00000", "projection.fov_y": 25})
    scene = user.scene
    user.press("B")
    user.settle()

    def assert_wipe_at(x):
        a, b = (fl.render(each, view.device_size) for each in (fl.Scene(), scene))
        is_red = user.sees()[0, :, 0] == 0xA0
        edge = len(is_red) - is_red.sum()
        assert edge == pytest.approx(x, abs=1.5)
        assert_alike(user.sees(), np.hstack([a[:, :edge], b[:, edge:]]))

    assert_wipe_at(view.width() / 2)
    QTest.keyClick(QApplication.focusWidget(), Key.Key_Right)
    assert_wipe_at(0.52 * view.width())
    handle = view.wipe_handle
    start = handle.mapTo(user.window, handle.rect().center())
    user.drag(user.window.windowHandle(), start, QPoint(-60, 30))
    assert_wipe_at(0.52 * view.width() - 60)
    QTest.keyClick(QApplication.focusWidget(), Key.Key_Home)
    assert_wipe_at(0)
    assert user.scene == scene


def test_a_click_picks_a_pixel_of_b_and_none_of_a(user):
    user.press("A")
    user.settle()
    view = user.window.camera_view
    a, b = (part.picture for part in user.window.context.compare.comparison.parts(user.store.frame, view.device_size))
    user.click(view, QPoint(a[0] + 30, a[1] + 20))
    assert user.store.marks.pixel is None
    user.click(view, QPoint(b[0] + 30, b[1] + 20))
    user.settle()
    assert user.store.marks.pixel == (30, 20)


@pytest.mark.parametrize("space", ["world", "eye"])
def test_the_side_view_has_both_frusta(space, user):
    user.store.edit({"projection.aspect": 1, "projection.fov_y": 90, "projection.far": 6})
    user.press("A")
    user.store.edit({"camera.eye": (4, 0, 0), "projection.fov_y": 30})
    user.window.side_view.show_space(space)
    user.settle()
    layout, color = user.window.side_view.view_layout, user.window.context.theme.palette.other_camera
    lines = [shape.segments for shape in layout.shapes if isinstance(shape, Lines) and shape.color == color]
    in_world = linalg.project(linalg.inverse(layout.from_world), np.vstack(lines).reshape(-1, 3))
    for corner in [(0, 0, 4), (1, 1, 3), (-6, -6, -2)]:  # A's eye, and a corner of its near and far planes
        assert np.abs(in_world - corner).max(axis=1).min() < 1e-6
    assert {"A: pinned", "B: now"} <= {shape.text for shape in layout.shapes if isinstance(shape, Label)}


def test_swapping_and_pinning_again_by_keyboard(user):
    user.press("A")
    user.press("D")
    user.press("Shift+B")
    assert (user.scene, table_of(user)) == (fl.Scene(), [["state.depth_test", "off", "on"]])
    user.press("Shift+A")
    assert user.window.compare_bar.differences == []
    user.press("Ctrl+Z")
    assert table_of(user) == [["state.depth_test", "on", "off"]]
    user.window.compare_bar.table.setFocus()
    QTest.keyClick(QApplication.focusWidget(), Key.Key_Escape)
    assert not user.window.compare_bar.isVisible()
    assert user.window.camera_view.hasFocus()


def test_the_pinned_scene_is_let_go_when_compare_is_stopped(user):
    user.press("A")
    user.press("D")
    user.sees()
    other = weakref.ref(user.window.context.compare.other_frame())
    user.press("A")
    user.settle()
    gc.collect()
    assert other() is None


def swap_in(user, pinned, opened):
    user.window.document.open(pinned)
    user.settle()
    user.press("A")
    user.window.document.open(str(opened))
    user.settle()
    user.press("Shift+B")


def test_a_lesson_that_is_swapped_in_for_a_program_takes_its_own_steps(user):
    swap_in(user, "frustum", SAMPLES / "programs" / "glut_robot.c")
    user.click(user.button("Try", user.panel("lesson")))
    assert user.scene.projection.fov_y == 90


def test_a_lesson_that_is_swapped_in_without_its_program_says_so(user):
    swap_in(user, "hand-written", "frustum")
    before = user.scene
    user.window.lesson.go_to(len(before.steps))
    assert "no program to edit" in user.notices.texts["error"]
    assert user.scene == before


def test_a_keeps_its_model_and_its_shape_when_another_file_is_opened(user, tmp_path):
    (tmp_path / "tri.obj").write_text("v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
    first = fl.Scene(image={"width": 200, "height": 100}, objects=[{"mesh": str(tmp_path / "tri.obj")}])
    fl.save(first, tmp_path / "first.toml")
    user.drop(tmp_path / "first.toml")
    user.press("A")
    user.press("Ctrl+N")
    user.settle()
    assert_shows(user, "A", first)
    assert seen_part(user, "A").shape[1] / seen_part(user, "A").shape[0] == pytest.approx(2, abs=0.02)


def test_a_previewed_fix_changes_nothing_follows_edits_and_is_applied(user):
    user.type("projection.near", "0")
    user.settle()
    broken, steps = user.scene, user.store.history.count()
    (card,) = user.panel("findings").cards
    QTest.keyClick(card.preview, Key.Key_Space)
    user.settle()
    assert (user.scene, user.store.history.count()) == (broken, steps)
    assert [row[:2] for row in table_of(user)] == [["projection.near", "0"]]
    assert_shows(user, "A", broken)
    near = card.finding.fix.scene.projection.near
    aspect = user.store.frame.size[0] / user.store.frame.size[1]
    assert_shows(user, "B", changed(fl.Scene(), projection__near=near, projection__aspect=aspect))
    user.press("W")
    user.settle()
    assert len(table_of(user)) == 1
    user.click("Apply the fix")
    assert user.scene == changed(fl.Scene(), projection__near=near, style__wireframe=True)
    assert not user.window.compare_bar.isVisible()


def test_a_preview_ends_with_its_finding_and_gives_the_pinned_scene_back(user):
    user.press("A")
    user.press("D")
    user.settle()
    user.click(user.panel("findings").cards[0].preview)
    user.settle()
    assert table_of(user) == [["state.depth_test", "off", "on"]]
    user.press("D")
    user.press("W")
    user.settle()
    assert table_of(user) == [["style.wireframe", "off", "on"]]
    assert user.window.compare_bar.swap.isVisible()


def test_a_programs_edit_is_previewed_with_its_line_and_its_picture(user):
    path = changed_copy("glut_robot.c", "glEnable(GL_DEPTH_TEST)", "glDisable(GL_DEPTH_TEST)")
    user.drop(path.absolute())
    user.window.context.clock.play(False)
    program, broken = user.window.document.program, user.scene
    wait_until(lambda: program.is_checked)
    user.click(user.panel("findings").cards[0].preview)
    user.settle()
    key, _, in_b = table_of(user)[0]
    assert in_b == "glEnable(GL_DEPTH_TEST);"
    assert not any(".mesh" in row[0] for row in table_of(user))
    assert (user.scene, program.unsaved_files) == (broken, {})
    previewed = user.window.context.compare.preview.scene
    assert not np.array_equal(seen_part(user, "A"), seen_part(user, "B"))
    user.click("Apply the fix")
    assert user.scene == previewed
    (edited,) = program.unsaved_files.values()
    assert edited.decode().splitlines()[int(key.removeprefix("line ")) - 1].strip() == in_b


def test_a_fix_is_not_previewed_once_something_else_has_been_opened(user):
    user.drop(changed_copy("glut_robot.c", "glEnable(GL_DEPTH_TEST)", "glDisable(GL_DEPTH_TEST)").absolute())
    wait_until(lambda: user.window.document.program.is_checked)
    preview = user.panel("findings").cards[0].preview
    user.window.document.new()
    QTest.mouseClick(preview, LEFT)  # before the new scene's findings are there
    assert user.window.context.compare.preview is None


def test_a_scene_that_is_pinned_before_its_model_is_read_gets_the_model(user, tmp_path):
    (tmp_path / "tri.obj").write_text("v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
    scene = fl.Scene(objects=[{"mesh": str(tmp_path / "tri.obj")}])
    user.store.commit(scene, "add model")
    user.window.context.compare.pin()
    user.settle()
    user.press("Ctrl+Z")
    user.settle()
    assert_shows(user, "A", scene)
