from pathlib import Path

import frustumlab as fl
from helpers import changed
from pass_scenes import SPLIT_UNDER_A_BAR
from user import wait_until


def test_browsing_passes_leaves_nothing_to_save_or_undo(user):
    bar = user.window.pass_bar
    assert not bar.isVisible()
    fl.save(SPLIT_UNDER_A_BAR, "a.toml")
    user.drop(Path("a.toml"))
    user.choose(bar.choice, "Pass 2: hud")
    assert user.store.get("projection.kind") == "orthographic"
    assert user.store.selected == 1
    user.press("[")
    assert bar.choice.currentText() == "Pass 1: right"
    assert not user.window.document.has_unsaved_work
    assert not user.action("undo").isEnabled()
    fl.save(changed(SPLIT_UNDER_A_BAR, title="Edited"), "a.toml")
    wait_until(lambda: user.scene.title == "Edited")
    assert user.store.shown_pass == 1


def test_undo_shows_the_pass_in_which_the_edit_was_made(user):
    user.store.reset(SPLIT_UNDER_A_BAR)
    user.press("]")
    user.press("Left")
    user.press("]")
    user.press("Ctrl+Z")
    assert user.scene == changed(SPLIT_UNDER_A_BAR, display__shown_pass=1)
