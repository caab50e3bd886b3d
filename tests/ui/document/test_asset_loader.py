import shutil
from pathlib import Path

import frustumlab as fl
from helpers import SAMPLES


def test_a_dropped_model_is_framed_and_an_added_one_leaves_the_camera_alone(user):
    user.answering(SAMPLES / "house.obj", lambda: user.menu("add_model"))
    assert (user.scene.camera, user.store.frame.triangle_count) == (fl.Scene().camera, 12 + 16)
    user.press("Ctrl+Z")
    user.drop(SAMPLES / "house.obj")
    assert user.scene.camera.target == (0, 1, 0)
    user.click("Z is up")
    assert user.scene.camera.up == (0, 0, 1)


def test_a_missing_model_is_kept_and_can_be_located(user):
    fl.save(fl.Scene().add("gone/house.obj"), "a.toml")
    user.drop(Path("a.toml"))
    assert (user.scene, user.store.frame.triangle_count) == (fl.load("a.toml"), 12)
    user.answering(Path(shutil.copy(SAMPLES / "house.obj", ".")), lambda: user.click("Locate…"))
    assert (user.store.frame.triangle_count, user.notices.texts) == (12 + 16, {})
