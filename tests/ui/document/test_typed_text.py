from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import frustumlab as fl
from helpers import changed
from pass_scenes import SPLIT_UNDER_A_BAR
from user import Key, pixels_of


@pytest.fixture
def opened(user):
    fl.save(fl.Scene(), "a.toml")
    user.drop(Path("a.toml"))
    user.window.context.clock.play(False)
    user.activate_window()
    return user


def press_in(box, keys):
    assert box.hasFocus()
    QTest.keySequence(box, QKeySequence(keys))


def test_save_and_save_as_take_what_is_typed(opened):
    press_in(opened.start_typing("projection.far", "2.5"), "Ctrl+S")
    assert fl.load("a.toml").projection.far == 2.5
    box = opened.start_typing("projection.far", "7")
    opened.answering(Path("b.toml"), lambda: press_in(box, "Ctrl+Shift+S"))
    assert fl.load("b.toml").projection.far == 7


@pytest.mark.parametrize("way", ["close", "new", "open"])
def test_typed_text_is_unsaved_work(opened, way):
    document = opened.window.document
    leave = {"close": opened.window.close, "new": document.new, "open": lambda: document.open("other.toml")}[way]
    fl.save(fl.Scene(), "other.toml")
    opened.start_typing("projection.far", "2.5")
    opened.answering("Save", leave)
    assert fl.load("a.toml").projection.far == 2.5


def test_copy_and_export_take_what_is_typed(opened):
    opened.store.edit({"image.width": 64, "image.height": 48})
    opened.store.set_time(0)
    press_in(opened.start_typing("projection.fov_y", "90"), "Ctrl+Shift+C")
    opened.settle()
    expected = fl.render(changed(projection__fov_y=90), (64, 48))[..., :3]
    assert np.array_equal(pixels_of(QApplication.clipboard().image()), expected)
    press_in(opened.start_typing("projection.fov_y", "30"), "Ctrl+E")
    opened.answering(Path("a.png"), lambda: opened.click(opened.window.exporter.dialog.save))
    assert fl.load("a.png").projection.fov_y == 30


def test_text_that_cannot_be_used_stays_and_stops_the_save(opened):
    opened.type("projection.near", "2")
    box = opened.start_typing("projection.far", "2.5x")
    opened.press("Ctrl+S")  # the box has lost the focus by then
    assert opened.notices.texts["typed text"].startswith("Not saved. Far holds text")
    assert (box.text(), fl.load("a.toml")) == ("2.5x", fl.Scene())
    opened.answering("Save", opened.window.close)
    assert opened.window.isVisible()
    opened.activate_window()
    QTest.keyClick(box, Key.Key_Escape)
    opened.press("Ctrl+S")
    assert fl.load("a.toml") == changed(projection__near=2)
    assert "typed text" not in opened.notices.texts


def test_typed_text_goes_to_the_pass_and_the_object_that_it_was_typed_for(user):
    user.store.reset(SPLIT_UNDER_A_BAR)
    user.panel("camera")
    user.start_typing(user.control("camera.target", index=1), "0.5")
    user.scroll(user.window.camera_view, 1, user.in_picture(0.75, 0.5))
    assert (user.scene.camera.target[1], user.scene.passes[1].camera.target[1]) == (0.5, 0)
    panel = user.panel("objects")
    user.start_typing("objects.0.name", "crate")
    user.click(panel.later)
    assert [item.name for item in user.scene.objects] == ["bar", "crate"]
