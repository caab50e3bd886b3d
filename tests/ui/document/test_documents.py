import shlex
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

import frustumlab as fl
from frustumlab_ui.app.crash import CrashReporter
from helpers import ROOT, SAMPLES, changed, mask, python
from user import User, pixels_of, wait_until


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
    user.pick(user.window.menus.recent, "ma scène")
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


def test_a_dropped_model_is_framed_and_an_added_one_leaves_the_camera_alone(user):
    user.answering(SAMPLES / "house.obj", lambda: user.menu("Add a model"))
    assert (user.scene.camera, user.store.frame.triangle_count) == (fl.Scene().camera, 12 + 16)
    user.press("Ctrl+Z")
    user.drop(SAMPLES / "house.obj")
    assert user.scene.camera.target == (0, 1, 0)
    user.click("Z is up")
    assert user.scene.camera.up == (0, 0, 1)


def test_a_long_load_shows_progress_and_can_be_cancelled(user):
    Path("long.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" * 3_000_000)
    user.window.documents.open("long.obj")
    activity = user.window.status.activities[0]
    wait_until(lambda: activity.isVisible() and activity.bar.value() > 0)
    user.click(activity.cancel)
    user.settle()
    assert (user.scene, activity.isVisible()) == (fl.Scene(), False)


def test_a_missing_model_is_kept_and_can_be_located(user):
    fl.save(fl.Scene().add("gone/house.obj"), "a.toml")
    user.drop(Path("a.toml"))
    assert (user.scene, user.store.frame.triangle_count) == (fl.load("a.toml"), 12)
    user.answering(Path(shutil.copy(SAMPLES / "house.obj", ".")), lambda: user.click("Locate…"))
    assert (user.store.frame.triangle_count, user.notices.texts) == (12 + 16, {})


def test_a_dropped_photo_goes_behind_the_scene(user):
    Image.new("RGB", (8, 8), "#00ff00").save("photo.png")
    user.drop(Path("photo.png"))
    assert mask(user.sees(), "#00ff00")[0, 0]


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
    user.click(user.window.lesson.steps[0])
    fl.save(changed(lesson, title="Edited"), "a.toml")
    wait_until(lambda: user.scene.title == "Edited")
    assert user.scene.projection.near == 1


def test_export_at_any_size_and_open_the_png_again(user):
    user.type("projection.fov_y", "60")
    user.press("Ctrl+E")
    dialog = user.window.exporter.dialog
    dialog.sides[0].setValue(3000)
    user.click(dialog.transparent)
    user.choose(dialog.format, "JPEG")
    assert not dialog.save.isEnabled()
    user.choose(dialog.format, "PNG")
    user.answering(Path("shot"), lambda: user.click(dialog.save))
    with Image.open("shot.png") as image:
        assert np.array_equal(image, fl.render(user.scene, (3000, 720), transparent=True))
    user.press("Ctrl+Z")
    user.drop(Path("shot.png"))
    assert user.scene.projection.fov_y == 60


def test_export_a_figure_and_an_animation_and_copy_a_view(user):
    user.press("Ctrl+E")
    dialog = user.window.exporter.dialog
    user.choose(dialog.view, "Section")
    user.choose(dialog.format, "SVG (vector)")
    user.answering(Path("a"), lambda: user.click(dialog.save))
    assert ">near 1<" in Path("a.svg").read_text("utf-8")
    user.press("Ctrl+E")
    user.choose(dialog.format, "GIF")
    user.choose(dialog.motion, "Sweep a number")
    dialog.frames.setValue(3)
    user.answering(Path("a"), lambda: user.click(dialog.save))
    with Image.open("a.gif") as movie:
        assert movie.n_frames == 3
    user.menu("Copy both views")
    user.settle()
    assert np.array_equal(
        pixels_of(QApplication.clipboard().image()),
        fl.render(user.scene, view="both", theme=user.window.context.theme.name)[..., :3],
    )


def test_the_layout_and_the_theme_are_remembered(qtbot):
    first = User()
    first.menu("Dark")
    first.window.docks.by_name["matrices"].close()
    first.leave()
    window = type(first.window)()
    assert (window.context.theme.name, window.docks.by_name["matrices"].isHidden()) == ("dark", True)
    window.close()
    window.deleteLater()


@pytest.mark.parametrize(
    "damage",
    [bytes(range(256)) * 9, b"[General]\ntheme=pink\ngeometry=@ByteArray(x)\ndocks=7\nrecent=a,b\n"],
    ids=["noise", "wrong-values"],
)
def test_damaged_settings_do_not_stop_a_launch(qtbot, damage):
    Path(".config").mkdir()
    Path(".config/settings.ini").write_bytes(damage)
    user = User()
    assert not mask(user.sees(), user.scene.image.background).all()
    user.leave()


def test_after_a_crash_the_unsaved_scene_is_offered_back(user):
    code = """
import os, pathlib, sys
sys.path.append(sys.argv[1])
from frustumlab_ui.app.application import start_application
start_application()
from user import User, wait_until
User().type("projection.near", "2.5")
wait_until(lambda: list(pathlib.Path(".config").rglob("unsaved.toml")))
os._exit(9)
"""
    assert python("-c", code, ROOT / "tests" / "support").returncode == 9
    user.window.greet(is_empty=False)
    user.settle()
    user.click("Restore")
    assert user.scene == changed(projection__near=2.5)
    assert user.window.documents.has_unsaved_work


def test_an_unexpected_exception_gives_a_report_and_the_work_stays_open(user, monkeypatch):
    user.type("projection.near", "2")
    monkeypatch.setattr(sys, "excepthook", CrashReporter(user.notices).hook)
    monkeypatch.setattr(user.window.side_view, "draw", lambda renderer: 1 / 0)
    user.type("projection.far", "20")
    user.settle()
    user.click("Copy report")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert user.scene == changed(projection__near=2, projection__far=20)


@pytest.mark.skipif(sys.platform != "linux", reason="a desktop entry is for Linux")
def test_the_desktop_entry_names_a_program_and_an_icon_that_exist(user, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    user.menu("Add to the applications menu")
    entry = dict(line.split("=", 1) for line in Path("applications/frustumlab.desktop").read_text().splitlines()[1:])
    assert shutil.which(shlex.split(entry["Exec"])[0])
    assert Path(entry["Icon"]).is_file()


def test_show_works_between_renders_and_more_than_once():
    code = """
import frustumlab as fl
from frustumlab_ui.shell import window
from PySide6.QtCore import QTimer

def close_soon(self):
    print(self.context.store.scene.title, self.camera_view.grabFramebuffer().pixelColor(0, 0).name())
    QTimer.singleShot(0, self.close)

window.Window._after_first_frame = close_soon
for title in "ab":
    print(fl.render(fl.Scene(), (60, 40), view="both").shape)
    fl.show(fl.Scene(title=title))
"""
    result = python("-c", code)
    assert (result.returncode, result.stdout) == (0, "(40, 60, 4)\na #14171c\n(40, 60, 4)\nb #14171c\n"), result.stderr
