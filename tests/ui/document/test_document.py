import os
from functools import partial
from pathlib import Path

import pytest

import frustumlab as fl
from helpers import SAMPLES, changed
from user import wait_until


def test_save_open_recent_and_the_prompt_before_work_is_lost(user):
    path = Path("ma scène.toml")
    user.type("projection.near", "2")
    user.answering("Cancel", lambda: user.press("Ctrl+N"))
    assert user.window.windowTitle().startswith("Untitled*")
    user.answering(path, lambda: user.press("Ctrl+S"))
    assert fl.load(path) == user.scene == changed(projection__near=2)
    user.type("projection.near", "3")
    user.answering("Cancel", user.window.close)
    assert user.window.isVisible()
    user.answering("Save", lambda: user.press("Ctrl+N"))
    assert user.scene == fl.Scene()
    user.pick(user.action("open_recent").menu(), "ma scène")
    user.settle()
    assert user.scene.projection.near == 3
    user.answering(SAMPLES / "ros.yaml", lambda: user.press("Ctrl+O"))
    assert user.scene.projection.fx == 520.5


def test_a_bad_file_leaves_the_open_scene_alone(user):
    user.type("projection.near", "2")
    Path("bad.toml").write_text("[state]\ndepth_tset = true")
    user.drop(Path("bad.toml"))
    assert "state.depth_tset" in user.notices.texts["error"]
    assert user.scene == changed(projection__near=2)


def test_a_file_edited_elsewhere_is_reloaded_unless_there_are_unsaved_changes(user):
    fl.save(fl.Scene(), "a.toml")
    user.drop(Path("a.toml"))
    fl.save(changed(projection__near=2), "a.toml")
    wait_until(lambda: user.scene.projection.near == 2)
    user.type("projection.near", "3")
    fl.save(changed(projection__near=0.5), "a.toml")
    wait_until(lambda: "changed elsewhere" in user.notices.texts)
    assert user.scene.projection.near == 3


def test_trying_a_step_does_not_stop_a_lesson_from_reloading(user):
    lesson = changed(steps=[{"text": "Try", "set": {"projection.near": 2}}])
    fl.save(lesson, "a.toml")
    user.drop(Path("a.toml"))
    user.click(user.panels["lesson"].step_buttons[0])
    fl.save(changed(lesson, title="Edited"), "a.toml")
    wait_until(lambda: user.scene.title == "Edited")
    assert user.scene.projection.near == 1


@pytest.mark.parametrize("theirs", ['title = "Theirs"\n', "title = half written"])
def test_save_asks_before_replacing_changes_made_elsewhere(user, theirs):
    path = Path("a.toml")
    fl.save(fl.Scene(), path)
    user.drop(path)
    user.type("projection.near", "3")
    path.write_text(theirs)
    user.answering("Cancel", lambda: user.press("Ctrl+S"))  # before the window has noticed
    wait_until(lambda: "changed elsewhere" in user.notices.texts)
    user.answering("Cancel", lambda: user.press("Ctrl+S"))
    assert path.read_text() == theirs
    user.answering("Replace", lambda: user.press("Ctrl+S"))
    assert fl.load(path) == changed(projection__near=3)
    user.type("projection.near", "2")
    path.write_bytes(path.read_bytes())  # no change, so no question
    user.press("Ctrl+S")
    assert fl.load(path).projection.near == 2


def test_save_and_save_as_keep_the_files_comments(user):
    text = '# mine\nformat = 1\n\n[projection]\nkind = "perspective"\nfar = 10.0  # too far?\n'
    Path("a.toml").write_text(text)
    user.drop(Path("a.toml"))
    user.type("projection.far", "8.5")
    user.press("Ctrl+S")
    assert Path("a.toml").read_text() == text.replace("10.0", "8.5")
    user.type("projection.far", "7.5")
    user.answering(Path("b.toml"), lambda: user.press("Ctrl+Shift+S"))
    assert Path("b.toml").read_text() == text.replace("10.0", "7.5")


def test_a_scene_is_not_saved_over_the_file_that_it_was_made_from(user):
    calibration = (SAMPLES / "ros.yaml").read_bytes()
    Path("camera.yaml").write_bytes(calibration)
    os.link("camera.yaml", "a.toml")
    user.drop(Path("camera.yaml"))
    user.answering_each(Path("a.toml"), "Yes", partial(user.press, "Ctrl+Shift+S"))
    assert "the input" in user.notices.texts["error"]
    assert Path("camera.yaml").read_bytes() == Path("a.toml").read_bytes() == calibration


def test_a_comment_added_between_saves_is_kept_by_every_later_one(user):
    path = Path("a.toml")
    user.answering(path, lambda: user.press("Ctrl+S"))
    path.write_text("# mine\n" + path.read_text().replace("fov_y = 45.0", "fov_y = 50.0"))
    wait_until(lambda: user.scene.projection.fov_y == 50)
    for near in (2, 3):
        user.type("projection.near", str(near))
        user.press("Ctrl+S")
        assert path.read_text().startswith("# mine\n") and fl.load(path).projection.near == near
