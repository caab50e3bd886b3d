import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from frustumlab.geometry.colors import rgb_bytes
from helpers import extent, flat
from user import CONTROL, Key, pixels_of


def place(plot, x, y):
    return plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(x, y)))


@pytest.mark.parametrize(
    ("start", "to", "key", "value"),
    [((1, 0), (2, 0), "near", 2), ((10, 0), (7, 0), "far", 7), ((2, 0.828), (3, 0.804), "fov_y", 30)],
)
def test_the_sections_handles_are_dragged_in_real_units(user, start, to, key, value):
    plot = user.panel("section").view
    user.drag(plot.viewport(), place(plot, *start), place(plot, *to) - place(plot, *start))
    assert user.scene.get(f"projection.{key}") == pytest.approx(value, rel=0.04)
    assert user.store.history.count() == 1


def test_the_sections_handles_take_escape_and_the_arrow_keys(user):
    plot = user.panel("section").view
    with user.dragging(plot.viewport(), place(plot, 1, 0), place(plot, 2, 0) - place(plot, 1, 0)):
        assert user.scene.projection.near > 1.5
        QTest.keyClick(user.window.focusWidget(), Key.Key_Escape)
    assert user.scene.projection.near == 1
    for key in (Key.Key_Tab, Key.Key_Tab):
        QTest.keyClick(user.window.focusWidget(), key)
    QTest.keyClick(user.window.focusWidget(), Key.Key_Left, CONTROL)
    assert user.scene.projection.far in (9.5, 9.8)


def test_a_cube_is_square_in_a_section_of_any_shape(user):
    user.store.reset(flat({}, {"position": (0, 0, -3)}))
    user.store.select_object(1)
    plot = user.panel("section").view
    for size in ((1280, 720), (1100, 900)):
        user.window.resize(*size)
        user.settle()
        pixels = pixels_of(plot.grab().toImage())
        left, top = place(plot, 6.3, 0.56).toTuple()  # under the cube's name
        difference = pixels[top:, left:].astype(int) - rgb_bytes(user.window.context.theme.palette.selected)
        width, height = extent(np.abs(difference).max(axis=2) < 60)
        assert width > 15 and np.isclose(width, height, atol=2)
