"""The family of projections, against the lengths and angles that define each."""

import numpy as np
import pytest

import frustumlab as fl
from frustumlab.editing import standard_views as views
from helpers import changed, frame_of, problems

SIZE = (800, 500)
START = changed(camera__eye=(2, 1, 3))


def pixels(scene, points, pass_index=0):
    camera = frame_of(scene, SIZE).passes[pass_index].camera
    window = camera.to_window(np.column_stack([points, np.ones(len(points))]) @ camera.world_to_clip.T)
    return window[:, :2] - camera.viewport[:2]


def axes(scene):
    """The length in pixels of each unit axis, and its angle."""
    origin, *ends = pixels(scene, np.vstack([np.zeros(3), np.eye(3)]))
    assert origin == pytest.approx((400, 250))
    x, y = (ends - origin).T
    return np.hypot(x, y), np.degrees(np.arctan2(-y, x))


@pytest.mark.parametrize(
    ("make", "argument", "lengths", "angles"),
    [
        (views.axonometric, views.ISOMETRIC, (1, 1, 1), (-30, 90, -150)),
        (views.axonometric, views.DIMETRIC, (1, 1, 0.5), (-7.18, 90, -138.59)),
        (views.oblique, views.CAVALIER, (1, 1, 1), (0, 90, -135)),
        (views.oblique, views.CABINET, (1, 1, 0.5), (0, 90, -135)),
    ],
)
def test_the_axes_have_their_standard_lengths_and_angles(make, argument, lengths, angles):
    frame = frame_of(START, SIZE)
    for earlier in (START, views.oblique(frame, 0.7), views.stereo_pair(frame, is_toed_in=True)):
        scene = make(frame_of(earlier, SIZE), argument)
        found_lengths, found_angles = axes(scene)
        assert found_lengths / found_lengths[1] == pytest.approx(lengths)
        assert found_angles == pytest.approx(angles, abs=0.01)
        assert found_lengths[1] == pytest.approx(axes(make(frame, argument))[0][1])
        assert not problems(scene, SIZE)


@pytest.mark.parametrize("is_toed_in", [False, True])
def test_only_a_toed_in_pair_has_vertical_parallax(is_toed_in):
    scene = views.stereo_pair(frame_of(fl.Scene(), SIZE), is_toed_in=is_toed_in)
    points = np.array([(0, 0, 0), (1, 1, 0), (0, 0, 1), (0, 0, -3)])
    target, corner, near, far = pixels(scene, points, 1) - pixels(scene, points, 0)
    assert target == pytest.approx((0, 0), abs=1e-3)
    assert near[0] < 0 < far[0]
    assert abs(corner[1]) > 2 if is_toed_in else corner == pytest.approx((0, 0), abs=1e-3)
    assert not problems(scene, SIZE)


def test_a_scene_with_passes_of_its_own_is_left_alone():
    with pytest.raises(fl.InputError, match="passes of its own"):
        views.axonometric(frame_of(changed(passes=[{"name": "world"}, {"name": "overlay"}])), views.ISOMETRIC)
