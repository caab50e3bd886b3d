"""The painter's algorithm, against the depth test."""

import pytest

import frustumlab as fl
from helpers import changed, draw


@pytest.mark.parametrize("time", [0, 1.3, 4])
def test_without_a_depth_test_sorting_mends_nearly_all_pixels(time):
    scene = fl.Scene().add("sphere", position=(0.5, 0.2, -2), color="#ffffff").set("style.edges", False)
    untested = scene.set("state.depth_test", False)
    right = draw(scene, time=time)
    unsorted, in_order = (draw(untested.set("style.depth_sort", sorts), time=time) for sorts in (False, True))
    # Not all: a large triangle's middle can be nearer than that of the one that hides its corner.
    assert (in_order != right).any(axis=2).sum() < (unsorted != right).any(axis=2).sum() / 20


def test_findings_see_the_sorted_order():
    scene = changed(state__depth_test=False, state__cull="back", style__edges=False).add(
        "sphere", position=(0.5, 0, -2)
    )
    assert [finding.code for finding in fl.check(scene)] == ["no-depth-test"]
    assert not [finding for finding in fl.check(scene.set("style.depth_sort", True)) if finding.severity != "note"]
