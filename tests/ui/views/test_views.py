import math

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QTimer
from PySide6.QtWidgets import QApplication

import frustumlab as fl
from frustumlab.analysis.vertex_trace import trace_vertex
from frustumlab.figures.side_view import PRESETS
from helpers import RED, extent, flat, mask
from user import RIGHT, SHIFT, pixels_of, wait, wait_until


def test_the_window_shows_what_an_export_draws(user):
    user.press("E")  # lines are wider on a dense screen
    seen = user.sees()
    assert np.abs(seen - fl.render(user.scene, seen.shape[1::-1])[..., :3].astype(int)).mean() < 0.2


@pytest.mark.parametrize("size", [(1280, 720), (1800, 700), (1100, 1000)])
def test_resizing_never_stretches(user, size):
    user.store.commit(flat({"mesh": "sphere", "color": RED}), "ball")
    user.window.resize(*size)
    user.settle()
    width, height = extent(mask(user.sees(), RED))
    assert abs(width - height) <= 1


def test_floating_a_dock_and_back_keeps_both_pictures(user):
    def pictures():
        return [pixels_of(view.grabFramebuffer()) for view in (user.window.camera_view, user.window.side_view)]

    before, dock = pictures(), user.window.docks.by_name["projection"]
    user.click(dock.findChild(QObject, "qt_dockwidget_floatbutton"))
    user.settle()
    assert dock.isFloating()
    user.type("projection.fov_y", "90")
    assert not np.array_equal(pictures()[0], before[0])
    user.type("projection.fov_y", "45")
    user.menu("Reset layout")
    user.settle()
    assert not dock.isFloating()
    assert all(map(np.array_equal, pictures(), before))


def test_orbit_pan_and_dolly_edit_the_camera_as_one_step_each(user):
    view = user.window.camera_view
    user.drag(view, view.rect().center(), QPoint(60, 0))
    assert user.scene.camera.eye[0] < -1
    assert math.hypot(*user.scene.camera.eye) == pytest.approx(4, abs=1e-3)
    before = trace_vertex(user.store.frame, (0, 0, 0)).window[:2]
    user.drag(view, view.rect().center(), QPoint(40, 20), RIGHT)
    moved = trace_vertex(user.store.frame, (0, 0, 0)).window[:2] - before
    assert moved / view.devicePixelRatioF() == pytest.approx([40, 20], abs=0.5)
    user.scroll(view, 2)
    assert math.dist(user.scene.camera.eye, user.scene.camera.target) == pytest.approx(4 * 0.81, abs=1e-3)
    assert user.store.history.count() == 3
    user.press("F")
    assert user.scene.camera.target == (0, 0, 0)
    user.press("Left")
    user.press("R")
    assert user.scene == fl.Scene()


def test_the_side_view_has_its_own_orbit_and_presets(user):
    view = user.window.side_view
    before = pixels_of(view.grabFramebuffer())
    user.drag(view, view.rect().center(), QPoint(60, 30))
    assert not np.array_equal(pixels_of(view.grabFramebuffer()), before)
    for name in ("Top", "Front", "Side"):
        user.click(user.button(name, view.parentWidget()))
        assert view.viewpoint == PRESETS[name.lower()]
    assert np.array_equal(pixels_of(view.grabFramebuffer()), before)
    assert user.store.history.count() == 0


@pytest.mark.parametrize(
    ("name", "to", "key", "value"),
    [("near", (2, 0), "near", 2), ("far", (7, 0), "far", 7), ("fov", (6, 1.608), "fov_y", 30)],
)
def test_the_sections_handles_are_dragged_in_real_units(user, name, to, key, value):
    plot = user.window.section.view

    def place(x, y):
        return plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(x, y)))

    start = place(*user.window.section.handles[name].pos())
    user.drag(plot.viewport(), start, place(*to) - start)
    assert user.scene.get(f"projection.{key}") == pytest.approx(value, rel=0.04)
    assert user.store.history.count() == 1


def test_a_blank_view_says_why(user):
    user.type("projection.near", "0")
    user.settle()
    assert mask(user.sees(), user.scene.image.background).all()
    assert user.window.camera_view.reason.isVisible()
    assert user.window.camera_view.reason.text().startswith("Near is 0")


def test_a_click_asks_about_the_pixel_and_a_shift_click_about_the_vertex(user):
    view = user.window.camera_view
    user.click(view, view.rect().center())
    user.settle()
    assert [hit.fate for hit in user.window.pixel.history.hits] == ["visible", "failed"]
    assert len(user.store.marks.hits) == 2
    corner = trace_vertex(user.store.frame, (0.45, 0.45, 0.5), 0).window[:2] / view.devicePixelRatioF()
    user.click(view, QPoint(*corner.astype(int).tolist()), SHIFT)
    user.settle()
    assert [cell.text() for cell in user.window.vertex.cells["object"][:3]] == ["0.5"] * 3
    user.type(user.window.vertex.boxes[2], "9")
    assert any(rule.text().startswith("✗") for rule in user.window.vertex.rules)


def test_it_spins_until_paused_and_then_nothing_paints_or_ticks(user):
    class Watcher(QObject):
        def eventFilter(self, target, event):
            if event.type() in (QEvent.Type.Paint, QEvent.Type.UpdateRequest):
                painted.append(target)
            return False

    user.press("P")
    wait_until(lambda: user.store.frame.time > 0.1)
    user.press("P")
    wait_until(lambda: not any(timer.isActive() for timer in user.window.findChildren(QTimer)))
    wait(300)
    painted, watcher = [], Watcher()
    QApplication.instance().installEventFilter(watcher)
    wait(600)
    assert painted == []
    user.click(user.window.menus.transport.slider, QPoint(85, 5))
    wait_until(lambda: user.window.camera_view in painted)
    QApplication.instance().removeEventFilter(watcher)
    assert user.store.frame.time == pytest.approx(6, abs=0.3)
