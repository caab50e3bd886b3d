"""The side view's handles, by mouse and by key. Places on the screen come from the scale of a view along an axis."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest

from frustumlab.figures.shapes import Label
from frustumlab.qt.paint import placed_labels
from helpers import RED, flat, mask
from user import CONTROL, LEFT, NO_MODIFIER, RIGHT, SHIFT, Key, pixels_of, wait, wait_until

TOP_EDGE = math.tan(math.radians(22.5))


@pytest.fixture
def view(user):
    """From the side, of an eye at z = 4 and a cube at z = -3."""
    user.store.reset(flat({"color": RED, "position": (0, 0, -3)}))
    user.window.side_view.framing.start_over("world", "side")
    user.settle()
    return user.window.side_view


def at(view, *point):
    return QPoint(*np.rint(view.view_layout.to_pixels(np.array(point, float))).astype(int).tolist())


def knob(view, name):
    return QPoint(*np.rint(next(each.at for each in view.handles() if each.name == name)).astype(int).tolist())


def tags(view):
    return [shape.text for shape in view.labels()[1].shapes if isinstance(shape, Label) and shape.is_tag]


def type_key(user, key, modifier=NO_MODIFIER):
    QTest.keyClick(user.window.focusWidget(), key, modifier)


def test_what_is_dragged_lands_under_the_pointer_as_one_undo_step(user, view):
    before = user.scene
    for key, start, end, value in (
        ("camera.eye", (0, 0, 4), (0, 2, 3), (0, 2, 3)),
        ("camera.target", (0, 0, 0), (0, -1, 1), (0, -1, 1)),
        ("projection.near", (0, 0, 3), (0, 0, 1.5), 2.5),
        ("projection.far", (0, 2, -6), (0, 1.6, -4), 8),  # by its outline
        ("projection.fov_y", (0, 4 * TOP_EDGE, 0), (0, 1, 2), 2 * math.degrees(math.atan(0.5))),
    ):
        user.drag(view, at(view, *start), at(view, *end) - at(view, *start))
        assert user.scene.get(key) == pytest.approx(value, abs=1.5 if "fov" in key else 0.06)
        assert user.store.history.index() == 1
        user.press("Ctrl+Z")
        assert user.scene == before
        view.framing.start_over("world", "side")


def test_a_handle_lights_up_under_the_pointer_and_shows_its_number(user, view):
    def far_pixels():
        return mask(pixels_of(view.grab().toImage()), user.window.context.theme.palette.far).sum()

    QTest.mouseMove(view, QPoint(5, 5))
    wait(50)
    unlit = far_pixels()
    assert not tags(view)
    QTest.mouseMove(view, knob(view, "far"))
    wait_until(lambda: tags(view) == ["far 10"])
    assert far_pixels() > 1.5 * unlit
    assert view.cursor().shape() == Qt.CursorShape.OpenHandCursor
    with user.dragging(view, knob(view, "far"), QPoint(-40, 0)):
        assert tags(view) == [f"far {user.scene.projection.far:g}"] != ["far 10"]
    with user.dragging(view, knob(view, "eye"), QPoint(-200, 0)):  # out of the view
        drawing = view.labels()[1]
        assert tags(view)[0] in [label.text for label, _ in placed_labels(drawing, QFontMetricsF(view.font()))]
    user.settle()
    QTest.mouseMove(view, at(view, 0, 0.3, -3))
    wait_until(lambda: not tags(view))
    assert view.cursor().shape() == Qt.CursorShape.PointingHandCursor


def test_shift_is_fine_and_ctrl_snaps_even_in_mid_drag(user, view):
    start, move = knob(view, "near"), at(view, 0, 0, 1.1) - at(view, 0, 0, 3)
    user.drag(view, start, move, modifier=SHIFT)
    assert user.scene.projection.near == pytest.approx(1.19, abs=0.01)
    user.press("Ctrl+Z")
    with user.dragging(view, start, move):
        assert user.scene.projection.near == pytest.approx(2.9, abs=0.05)
        QTest.keyPress(view, Key.Key_Control)
        assert user.scene.projection.near == 3
        QTest.keyRelease(view, Key.Key_Control)
        assert user.scene.projection.near != 3
    user.drag(view, knob(view, "fov"), QPoint(3, -23), modifier=CONTROL)
    assert user.scene.projection.fov_y in (50, 55, 60, 65)


def test_escape_or_the_other_button_cancels_and_keeps_redo(user, view):
    user.store.edit({"projection.near": 2})
    user.press("Ctrl+Z")
    before = user.scene
    for cancel in (lambda: type_key(user, Key.Key_Escape), lambda: QTest.mouseClick(view, RIGHT)):
        with user.dragging(view, knob(view, "eye"), QPoint(10, -40)):
            QTest.keyClick(view, Key.Key_W)  # shortcuts wait
            assert user.scene.camera != before.camera and user.scene.style == before.style
            cancel()
            QTest.mouseMove(view, QPoint(100, 100))
        assert user.scene == before and not user.store.is_dragging
        assert user.store.history.canRedo() and not user.store.history.canUndo()


def test_a_click_gives_an_object_the_gizmos_that_move_turn_and_scale_it(user, view):
    user.click(view, at(view, 0, 0.2, -3.2))
    assert user.button("Move").isChecked()
    up = at(view, 0, 1, 0) - at(view, 0, 0, 0)
    user.drag(view, knob(view, "move y"), up + QPoint(30, 0), modifier=CONTROL)
    assert user.scene.objects[0].position == (0, 1, -3)
    user.press("S")
    user.drag(view, knob(view, "scale y"), knob(view, "scale y") - at(view, 0, 1, -3), modifier=CONTROL)
    assert user.scene.objects[0].scale == (1, 2, 1)
    user.click("Turn")
    user.drag(view, at(view, 0, 1, -3) + QPoint(43, -25), QPoint(-18, -18), modifier=CONTROL)  # from 30° to 60°
    assert user.scene.objects[0].rotation == (30, 0, 0)
    history = user.store.history
    assert [history.text(step) for step in range(history.count())] == ["move object", "scale object", "turn object"]
    user.click(view, QPoint(5, 5))
    assert not user.button("Turn").isChecked()
    assert [handle.name for handle in view.handles()] == ["eye", "target", "near", "far", "fov"]


def test_every_handle_can_be_reached_and_moved_by_key(user, view):
    user.press("0")
    user.settle()
    for tool_key, count in (("G", 9), ("T", 8), ("S", 9)):
        user.press(tool_key)
        user.press("H")
        moved = []
        while view.hasFocus():
            before = user.scene
            type_key(user, Key.Key_Up)
            assert user.scene != before
            moved.append(view.dragger.lit.name)
            type_key(user, Key.Key_Tab)
        assert len(set(moved)) == count


def test_escape_gives_the_arrow_keys_back_to_the_view(user, view):
    for key in (Key.Key_H, Key.Key_H, Key.Key_H):
        view.setFocus()
        type_key(user, key)
    for _ in range(3):
        type_key(user, Key.Key_Right, CONTROL)
    assert user.scene.projection.near in (1.6, 2.5)
    before = user.scene
    type_key(user, Key.Key_Escape)
    type_key(user, Key.Key_Right)
    assert user.scene == before and view.framing.preset is None


def test_eye_space_holds_still_under_a_drag_and_a_drag_beside_the_handles_orbits(user, view):
    user.press("5")
    user.settle()
    start = knob(view, "far")
    with user.dragging(view, start, QPoint(-50, 0)):
        assert (knob(view, "far") - start - QPoint(-50, 0)).manhattanLength() <= 1
    before = user.scene
    user.drag(view, QPoint(8, 8), QPoint(30, 30), LEFT)
    assert user.scene == before and view.framing.preset is None
