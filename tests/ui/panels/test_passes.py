from pathlib import Path

import pytest
from PySide6.QtWidgets import QCheckBox, QComboBox

import frustumlab as fl
from helpers import RED, mask, problems
from pass_scenes import SPLIT_UNDER_A_BAR


def names(user):
    return [each.name for each in user.scene.passes]


@pytest.mark.parametrize("title", ["2D overlay", "Second viewport", "Inset"])
def test_each_starting_point_changes_the_picture_and_is_healthy(user, title):
    before = fl.render(user.scene, (160, 90))
    user.pick(user.panel("passes").add_menu, title)
    assert user.scene.display.shown_pass == 1
    assert (fl.render(user.scene, (160, 90)) != before).any()
    assert problems(user.scene) == []


def test_passes_are_added_reordered_and_removed_with_their_objects(user):
    panel = user.panel("passes")
    assert not panel.remove.isEnabled()
    user.pick(panel.add_menu, "2D overlay")
    user.pick(panel.add_menu, "Empty")
    user.click(panel.earlier)
    assert names(user) == ["", "new", "overlay"]
    assert [item.passes for item in user.scene.objects] == [(0,), (2,)]
    user.click(panel.remove)
    user.click_row(panel.list, "overlay")
    user.click(panel.remove)
    assert user.scene == fl.Scene()
    assert not user.window.pass_bar.isVisible()


def test_the_only_pass_is_given_a_name_a_viewport_and_a_clear(user):
    user.panel("passes")
    user.type("passes.0.name", "main")
    user.type(user.control("passes.0.viewport", index=2), "1/2")
    user.choose(user.control("passes.0.clear", QComboBox), "Colour and depth")
    user.type("passes.0.background", RED)
    assert mask(user.sees(), RED)[0].mean() == pytest.approx(0.5, abs=0.01)
    user.click(user.control("passes.0.scissor", QCheckBox))
    assert mask(user.sees(), RED)[0].all()
    user.answering(Path("a.toml"), lambda: user.press("Ctrl+S"))
    assert fl.load("a.toml").passes[0].name == "main"


def test_a_pass_edits_the_scenes_table_until_it_has_its_own(user):
    user.store.reset(SPLIT_UNDER_A_BAR)
    panel = user.panel("passes")
    user.click_row(panel.list, "right")
    assert user.panel("projection").owner.label.text() == "Pass 1, shared with pass 0"
    user.type("projection.far", "20")
    user.click(user.panel("passes").has_own["projection"])
    assert user.panel("projection").owner.label.text() == "Pass 1: right"
    user.type("projection.far", "30")
    user.click(user.panel("passes").has_own["style"])
    user.press("W")
    assert (user.scene.projection.far, user.scene.passes[1].projection.far) == (20, 30)
    assert (user.scene.style.wireframe, user.scene.passes[1].style.wireframe) == (False, True)
    user.click(panel.has_own["projection"])
    user.panel("projection")
    assert user.control("projection.far").text() == "20"


def test_reset_camera_follows_a_pass_that_was_moved_and_leaves_a_new_one_alone(user):
    user.store.reset(SPLIT_UNDER_A_BAR)
    panel = user.panel("passes")
    user.click_row(panel.list, "right")
    user.click(panel.earlier)
    user.press("Left")
    user.press("R")
    assert user.scene.passes[0].camera.eye == (5, 0, 0)
    user.pick(panel.add_menu, "2D overlay")
    before = user.scene
    user.press("R")
    assert user.scene == before
