import math

import pytest

import frustumlab as fl


def test_infinite_far_and_the_lens(user):
    panel = user.panel("projection")
    user.click("Infinite far")
    assert user.scene.projection.far == math.inf
    user.click("Infinite far")
    assert user.scene == fl.Scene()
    user.click("As a lens and K")
    user.settle()
    user.type(panel.lens.focal, "18")
    assert user.store.frame.shown_camera.lens.right == pytest.approx(1)
    user.store.edit({"projection": {"kind": "intrinsics"}})
    user.settle()
    user.type(panel.lens.sides[0], "320")
    assert (user.scene.projection.fx, user.scene.projection.cx, user.store.frame.size) == (300, 159.5, (320, 240))
