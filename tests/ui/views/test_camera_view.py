import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

import frustumlab as fl
from frustumlab.analysis.vertex_trace import trace_vertex
from helpers import RED, extent, flat, mask, trace
from pass_scenes import SPLIT_UNDER_A_BAR
from user import RIGHT, SHIFT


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


def test_orbit_pan_and_dolly_edit_the_camera_as_one_step_each(user):
    view = user.window.camera_view
    user.drag(view, view.rect().center(), QPoint(60, 0))
    assert user.scene.camera.eye[0] < -1
    assert math.hypot(*user.scene.camera.eye) == pytest.approx(4, abs=1e-3)
    before = trace_vertex(user.store.frame.shown_camera, (0, 0, 0)).window[:2]
    user.drag(view, view.rect().center(), QPoint(40, 20), RIGHT)
    moved = trace_vertex(user.store.frame.shown_camera, (0, 0, 0)).window[:2] - before
    assert moved / view.devicePixelRatioF() == pytest.approx([40, 20], abs=0.5)
    user.scroll(view, 2)
    assert math.dist(user.scene.camera.eye, user.scene.camera.target) == pytest.approx(4 * 0.81, abs=1e-3)
    assert user.store.history.count() == 3
    user.press("F")
    assert user.scene.camera.target == (0, 0, 0)
    user.press("Left")
    user.press("R")
    assert user.scene == fl.Scene()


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
    assert [hit.fate for hit in user.panels["pixel"].history.hits] == ["visible", "failed"]
    assert len(user.store.marks.hits) == 2
    corner = trace(user.scene, (0.45, 0.45, 0.5), 0, user.store.frame.size).window[:2] / view.devicePixelRatioF()
    user.click(view, QPoint(*corner.astype(int).tolist()), SHIFT)
    user.settle()
    assert [cell.text() for cell in user.panels["vertex"].cells["object"][:3]] == ["0.5"] * 3
    user.type(user.panels["vertex"].boxes[2], "9")
    assert any(rule.text().startswith("✗") for rule in user.panels["vertex"].clip_tests)


def test_the_mouse_moves_the_camera_of_the_viewport_that_it_is_over(user):
    user.store.reset(SPLIT_UNDER_A_BAR)
    view = user.window.camera_view
    user.drag(view, user.in_picture(0.6, 0.3), QPoint(-100, 0))  # it ends over the left half
    assert user.store.shown_pass == 1
    assert user.scene.passes[1].camera.eye[2] < -1
    assert user.scene.camera == SPLIT_UNDER_A_BAR.camera
    user.scroll(view, 1, user.in_picture(0.2, 0.3))
    assert user.scene.camera.eye == (0, 0, 3.6)
    assert user.scene.passes[2] == SPLIT_UNDER_A_BAR.passes[2]


def test_a_click_names_and_shows_the_pass_of_what_is_there(user):
    user.store.reset(SPLIT_UNDER_A_BAR)
    user.settle()
    view = user.window.camera_view
    user.click(view, user.in_picture(0.45, 0.9))
    user.settle()
    assert (user.store.shown_pass, user.store.selected) == (2, 1)
    assert "Pass 2: hud" in [label.text() for label in user.panels["pixel"].findChildren(QLabel)]
    user.click(view, user.in_picture(0.75, 0.5), SHIFT)
    user.settle()
    assert (user.store.shown_pass, user.store.selected) == (1, 0)
    user.click(view, user.in_picture(0.45, 0.9), SHIFT)
    user.settle()
    assert (user.store.shown_pass, user.store.selected) == (2, 1)
