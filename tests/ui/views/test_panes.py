import re

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QSlider

from user import Key


def test_the_scrubbers_and_the_overlay_under_the_views(user):
    order = next(each for each in user.window.findChildren(QSlider) if each.accessibleName() == "Draw order")
    QTest.keyClick(order, Key.Key_Home)
    QTest.keyClick(order, Key.Key_Right)
    assert user.scene.display.draw_limit == 1
    QTest.keyClick(order, Key.Key_End)
    QTest.keyClick(user.control("display.morph", QSlider), Key.Key_End)
    assert (user.scene.display.draw_limit, user.scene.display.morph) == (None, 1)
    user.choose(user.control("display.overlay", QComboBox), "Wrong occlusion")
    user.press("D")
    user.settle()
    assert re.match(r"Wrong occlusion: (9.|100)%", user.window.camera_view.caption)  # the front edges are right
