import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from helpers import RED, changed, extent, flat, red_object
from user import pixels_of


def show(user, scene):
    user.store.reset(scene)
    user.window.side_view.start_over()
    user.settle()
    return user.window.side_view


def reds(image):
    return red_object(pixels_of(image))


def red_middle(view):
    rows, columns = np.nonzero(reds(view.grabFramebuffer()))
    return columns.mean(), rows.mean()


def test_the_side_view_has_its_own_orbit_and_presets(user):
    view = user.window.side_view
    before = pixels_of(view.grabFramebuffer())
    user.drag(view, QPoint(20, 20), QPoint(60, 30))
    assert not np.array_equal(pixels_of(view.grabFramebuffer()), before)
    for name, key, towards_viewer in (("Top", "7", (0, 1, 0)), ("Front", "1", (0, 0, 1)), ("Side", "3", (1, 0, 0))):
        user.press(key)
        user.settle()
        assert view.view_layout.viewpoint.axes[2] == pytest.approx(towards_viewer)
        assert user.button(name, view.parentWidget()).isChecked()
    user.click("3D")
    user.settle()
    assert np.array_equal(pixels_of(view.grabFramebuffer()), before)
    assert user.store.history.count() == 0


def test_the_world_holds_still_while_the_camera_moves_and_eye_space_does_not(user):
    view = show(user, flat({"color": RED, "position": (0, 0, -1.5), "scale": (0.6, 0.6, 0.6)}))
    for button, holds_still in (("World", True), ("Eye space", False)):
        user.click(button)
        before = red_middle(view)
        user.drag(user.window.camera_view, user.in_picture(0.5, 0.5), QPoint(-60, 10))
        user.settle()
        assert (red_middle(view) == pytest.approx(before, abs=1.5)) == holds_still


def test_the_view_follows_a_frustum_that_outgrows_it_until_the_user_zooms(user):
    view = show(user, flat({"color": RED}, projection__far=5))

    def holds_everything():
        pixels = view.view_layout.to_pixels(view.view_layout.contents)
        return ((pixels > 0) & (pixels < (view.width(), view.height()))).all()

    user.store.edit({"projection.far": 10})
    user.settle()
    assert holds_everything()
    user.scroll(view, 5)
    user.store.edit({"projection.far": 11})
    user.settle()
    assert not holds_everything()


def test_zoom_keeps_what_is_under_the_pointer(user):
    view = show(user, flat({"color": RED, "position": (1, 0.5, -3)}))
    x, y = red_middle(view)
    width, _ = extent(reds(view.grabFramebuffer()))
    user.scroll(view, 7, QPoint(round(x), round(y)))
    assert red_middle(view) == pytest.approx((x, y), abs=3)
    assert extent(reds(view.grabFramebuffer()))[0] == pytest.approx(width / 0.9**7, abs=4)


def test_a_key_frames_the_selection(user):
    view = show(user, flat({"color": "#00ff00"}, {"color": RED, "position": (1, 1, -4), "scale": (0.1, 0.1, 0.1)}))
    user.store.select_object(1)
    user.press(".")
    user.settle()
    assert red_middle(view) == pytest.approx((view.width() / 2, view.height() / 2), abs=8)
    assert max(extent(reds(view.grabFramebuffer()))) > 0.4 * min(view.width(), view.height())


def test_moving_the_morph_shows_eye_space(user):
    user.store.commit(changed(display__morph=0.5), "morph")
    assert user.button("Eye space").isChecked()
    user.press("5")
    assert user.button("World").isChecked()


def test_a_copy_has_the_viewpoint_that_is_on_the_screen(user):
    view = show(user, flat({"color": RED, "position": (1, 0.5, -3)}))
    user.drag(view, QPoint(20, 20), QPoint(50, 30))
    user.scroll(view, 4, QPoint(view.width() - 60, 200))
    x, y = red_middle(view)
    user.menu("copy_side_view")
    user.settle()
    copy = QGuiApplication.clipboard().image()
    scale = min(copy.width() / view.width(), copy.height() / view.height())
    rows, columns = np.nonzero(reds(copy))
    offset = columns.mean() - copy.width() / 2, rows.mean() - copy.height() / 2
    assert np.divide(offset, scale) == pytest.approx((x - view.width() / 2, y - view.height() / 2), abs=2)
