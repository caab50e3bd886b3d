import shutil
from pathlib import Path

import pytest

import frustumlab as fl
from frustumlab.scene.scene import image_size
from helpers import SAMPLES, changed
from pass_scenes import SPLIT_UNDER_A_BAR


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


@pytest.mark.parametrize(("shown", "size"), [(1, (1280, 720)), (2, (640, 480))])
def test_a_files_camera_goes_to_the_shown_pass_and_sizes_an_image_that_it_fills(user, shown, size):
    user.store.reset(changed(SPLIT_UNDER_A_BAR, display__shown_pass=shown))
    user.answering(SAMPLES / "ros.yaml", lambda: user.menu("import_camera"))
    assert user.scene.passes[shown].projection.fx == 520.5
    assert user.scene.projection == SPLIT_UNDER_A_BAR.projection
    assert image_size(user.scene) == size
