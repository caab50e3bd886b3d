from pathlib import Path

import numpy as np
import pytest
from PySide6.QtTest import QTest

import frustumlab as fl
from frustumlab.editing.new_passes import with_inset
from frustumlab.formats.lessons import lesson_paths, read_lesson
from helpers import SAMPLES, changed, python
from user import LEFT, Key, User, wait, wait_until
from window_fit import misfits, misfits_of_each_tab, misfits_of_each_workspace, picture_shares

PROGRAM = """
void draw() {
    glMatrixMode(GL_PROJECTION); glLoadIdentity(); gluPerspective(45, 4.0 / 3.0, 0, 100);
    glMatrixMode(GL_MODELVIEW); glLoadIdentity(); gluLookAt(0, 0, 5, 0, 0, 0, 0, 1, 0);
    glutSolidCube(1);
}
"""


def workspace(user):
    return user.window.context.workspaces.current.id


def in_front(user):
    return {name for name, panel in user.panels.items() if panel.is_exposed}


def open_panels(user):
    return {name for name, dock in user.window.docks.by_id.items() if not dock.isHidden()}


def open_program(user):
    Path("a.c").write_text(PROGRAM)
    user.drop(Path("a.c"))


def start_lesson(user, title="The frustum"):
    name = next(name for name in lesson_paths() if title in read_lesson(name).title)
    user.pick(user.window.menus["lessons"], read_lesson(name).chapter)
    user.menu(f"lesson_{name}")
    user.window.menus["lessons"].close()
    user.settle()


def test_at_1280x720_each_picture_gets_a_quarter_and_nothing_is_cut_off(user):
    assert misfits_of_each_workspace(user) == []


def test_nothing_is_cut_off_at_scale_1_5(monkeypatch):
    code = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2] / "support")!r})
from frustumlab_ui.app.application import start_application
start_application()
from user import User
from window_fit import misfits_of_each_workspace
user = User()
print(user.window.devicePixelRatioF(), misfits_of_each_workspace(user))
user.leave()
"""
    monkeypatch.setenv("QT_SCALE_FACTOR", "1.5")
    result = python("-c", code)
    assert result.stdout == "1.5 []\n", result.stderr


def test_nothing_is_cut_off_with_passes_a_calibration_or_a_program(user):
    user.store.commit(with_inset(user.store.frame), "add pass")
    user.store.edit({"passes.1.name": "a long name " * 9})
    assert misfits_of_each_tab(user) == []
    user.store.history.setClean()
    user.drop(SAMPLES / "ros.yaml")
    assert misfits_of_each_tab(user) == []
    open_program(user)
    assert misfits_of_each_tab(user) == []


def test_every_step_of_every_lesson_fits(user):
    for name in lesson_paths():
        user.window.document.open(name)
        user.settle()
        assert misfits(user.window) == [], name
        for number, step in enumerate(user.scene.steps, 1):
            if step.panel:
                user.try_step(number)
                user.settle()
                assert misfits(user.window) == [], (name, step.panel)


def test_a_panel_that_borrowed_height_gives_it_back(user):
    height = user.panels["matrices"].height()
    tabs, at = user.tab("Objects")
    QTest.mouseClick(tabs, LEFT, pos=at)
    user.store.edit({"objects.0.matrix": np.eye(4)})
    user.settle()
    assert user.panels["matrices"].height() < height
    assert not user.panels["matrices"].grids["V"].isVisible()
    user.click(user.button("V", user.panels["matrices"]))
    assert user.panels["matrices"].grids["V"].isVisible()
    tabs.setFocus()
    QTest.keyClick(tabs, Key.Key_Left)
    user.settle()
    assert "depth" in in_front(user)
    assert user.panels["matrices"].height() == height
    assert all(grid.isVisible() for grid in user.panels["matrices"].grids.values())


def test_what_is_opened_picks_the_workspace(user):
    start_lesson(user)
    assert (workspace(user), in_front(user)) == ("learn", {"lesson", "projection"})
    open_program(user)
    assert (workspace(user), in_front(user)) == ("debug", {"source", "findings"})
    assert "lesson" not in open_panels(user)
    user.drop(SAMPLES / "ros.yaml")
    assert (workspace(user), in_front(user)) == ("calibrate", {"projection", "camera"})
    assert user.action("workspace_calibrate").isChecked()
    fl.save(changed(projection__near=0), "broken.toml")
    user.drop(Path("broken.toml"))
    assert (workspace(user), in_front(user)) == ("explore", {"projection", "findings"})


def test_a_workspace_that_a_file_opens_is_laid_out_as_by_a_reset(user):
    user.drop(SAMPLES / "ros.yaml")
    user.window.resize(1280, 1000)
    user.window.document.open("frustum")
    user.settle()
    height = user.panels["lesson"].height()
    user.menu("reset_layout")
    user.settle()
    assert user.panels["lesson"].height() == pytest.approx(height, abs=3)


def test_each_workspace_remembers_its_own_layout_and_can_be_reset(qtbot):
    user = User()
    user.click("Debug")
    default = open_panels(user)
    user.menu("panel_vertex")
    user.menu("panel_code")
    user.click("Explore")
    assert "source" not in open_panels(user)
    user.menu("panel_matrices")
    user.press("Ctrl+3")
    assert open_panels(user) == default - {"vertex"} | {"code"}
    user.leave()
    user = User()  # resets Explore, and only that
    user.press("Ctrl+3")
    assert open_panels(user) == default - {"vertex"} | {"code"}
    user.menu("reset_layout")
    assert open_panels(user) == default
    user.leave()


def test_a_panel_that_a_click_brought_in_leaves_with_the_next_file(user):
    default = open_panels(user)
    user.click(user.window.camera_view, user.in_picture(0.5, 0.5))
    user.settle()
    assert "pixel" in in_front(user)
    assert misfits(user.window) == []
    user.press("Ctrl+N")
    assert open_panels(user) == default


@pytest.mark.parametrize(
    ("way_in", "name", "expected"),
    [
        ("Check my program…", "a.c", "debug"),
        ("Open a calibration…", SAMPLES / "ros.yaml", "calibrate"),
        ("Open a model…", "a.obj", "explore"),
    ],
)
def test_the_first_launch_offers_the_ways_in(user, way_in, name, expected):
    Path("a.c").write_text(PROGRAM)
    Path("a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    user.window.show_startup_notices(is_empty=True)
    wait(10)
    assert min(picture_shares(user.window)) >= 0.25
    assert misfits(user.window) == []
    user.answering("Cancel", lambda: user.click(way_in))
    user.answering(Path(name), lambda: user.click(way_in))
    assert (workspace(user), user.window.document.name) == (expected, Path(name).name)
    user.window.show_startup_notices(is_empty=True)
    assert "welcome" not in user.notices.texts


def test_a_lesson_does_not_ask_to_save_an_experiment_and_undo_leads_back(user):
    user.type("projection.near", "2")
    start_lesson(user)
    assert user.window.windowTitle() == "The frustum - Frustum Lab"
    user.press("Ctrl+Z")
    assert user.scene == changed(projection__near=2)
    assert (user.window.windowTitle(), workspace(user)) == ("Untitled* - Frustum Lab", "explore")
    user.press("Ctrl+Shift+Z")
    assert (user.window.windowTitle(), workspace(user)) == ("The frustum - Frustum Lab", "learn")
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.scene == fl.Scene()


def test_undo_leads_back_from_a_lesson_to_a_file_or_a_program(user):
    open_program(user)
    start_lesson(user)
    user.press("Ctrl+Z")
    user.settle()
    assert (user.window.windowTitle(), user.panels["source"].editor.text) == ("a.c - Frustum Lab", PROGRAM)
    fl.save(changed(projection__near=2), "a.toml")
    user.drop(Path("a.toml"))
    start_lesson(user)
    user.press("Ctrl+Z")
    assert user.window.windowTitle() == "a.toml - Frustum Lab"
    user.type("projection.near", "3")
    start_lesson(user)
    user.click("Next")
    user.settle()
    user.click(user.panels["lesson"].step_buttons[0])
    assert fl.load("a.toml") == changed(projection__near=2)
    wait_until(lambda: [fl.load(each) for each in Path().rglob("unsaved.toml")] == [changed(projection__near=3)])
    user.answering("Cancel", lambda: user.press("Ctrl+N"))  # that would lose the way back
    assert user.window.windowTitle() == "a.toml* - Frustum Lab"
    start_lesson(user)
    user.answering("Save", lambda: user.press("Ctrl+N"))
    assert (fl.load("a.toml"), user.scene) == (changed(projection__near=3), fl.Scene())


def test_the_first_launch_is_maximised_on_a_screen_with_no_room_for_a_title_bar(monkeypatch):
    code = """
from frustumlab_ui.app.application import start_application
start_application()
from frustumlab_ui.shell.window import Window
window = Window()
print(window.screen().size().height() <= 720, window.isMaximized())
window.close()
"""
    monkeypatch.setenv("QT_SCALE_FACTOR", "2")
    result = python("-c", code)
    assert result.stdout == "True True\n", result.stderr
