import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import frustumlab as fl
from frustumlab_ui.dialogs.paste import PasteDialog
from user import Key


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
    assert (user.scene.projection.fov_y, user.store.frame.shown_camera.aspect) == (70, 2)
    dialog = paste(user, "1.81066 0 0 0 0 2.414213 0 0 0 0 -1.222222 -1 0 0 -2.222222 0")
    user.click(dialog.choices.button(1))
    user.click(dialog.use)
    assert (user.scene.state.api, user.scene.projection.near) == ("direct3d", pytest.approx(1.818, abs=1e-3))
