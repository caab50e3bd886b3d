import cv2
import numpy as np
import pytest

import frustumlab as fl
from calibrated_camera import LENS
from frustumlab.export.request import VIEWS
from helpers import changed, draw, flat


def test_a_photo_of_another_shape_is_pointed_out():
    cv2.imwrite("photo.png", np.zeros((64, 48, 3), np.uint8))
    with pytest.warns(UserWarning, match="48x64, and is stretched to fit 640x480"):
        draw(flat(projection=LENS, photo__path="photo.png"))


def test_both_has_the_camera_view_on_the_left():
    both = fl.render(fl.Scene(), (600, 300), view="both")
    assert np.array_equal(both[:, :300], fl.render(fl.Scene(), (300, 300)))
    np.testing.assert_allclose(both[:, 300:], fl.render(fl.Scene(), (300, 300), view="side").astype(int), atol=2)


WRONG = [
    {"projection__near": 0},
    {"projection__near": 10},
    {"projection__far": -1},
    {"projection__fov_y": 0},
    {"projection__fov_y": 180},
    {"camera__up": (0, 0, 1)},
    {"camera__eye": (3e38, 0, 0)},
    {"objects__0__scale": (0, 0, 0)},
    {"objects": []},
    {"projection": {"kind": "matrix", "rows": np.zeros((4, 4))}},
]


@pytest.mark.parametrize("changes", WRONG, ids=lambda changes: str(changes)[:40])
def test_a_wrong_scene_still_has_every_view(changes):
    scene = changed(display__vanishing_points=True, display__morph=0.5, **changes)
    for view in VIEWS:
        pixels = fl.render(scene, (320, 200), view=view, samples=1)
        assert pixels[..., 3].min() == 255
        assert view in ("camera", "depth") or pixels[..., 0].max() > 150  # at least its labels
