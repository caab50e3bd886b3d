import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import frustumlab as fl
from calibrated_camera import LENS, POSE, by_opencv
from helpers import APIS, RED, flat, seeds, trace


@given(seeds, st.sampled_from(APIS))
def test_traced_points_agree_with_opencv_to_a_thousandth_of_a_pixel(random, api):
    fx, fy, cx, cy = random.uniform(200, 2000, 4)
    rvec, tvec, point = (
        random.uniform(-2, 2, 3),
        random.uniform(-1, 1, 3) + np.array([0, 0, 5]),
        random.uniform(-1, 1, 3),
    )
    lens = {"kind": "intrinsics", "fx": fx, "fy": fy, "cx": cx, "cy": cy, "width": 1920, "height": 1080}
    scene = fl.Scene(projection=lens, camera={"kind": "opencv", "rvec": rvec, "tvec": tvec}, state={"api": api})
    theirs = by_opencv([point], np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]]), rvec, tvec)[0]
    np.testing.assert_allclose(trace(scene, point).window[:2] - 0.5, theirs, atol=1e-3)


def test_drawn_pixels_agree_with_opencv():
    scene = flat({"mesh": "plane", "color": RED}, projection=LENS, camera=POSE)
    coverage = fl.render(scene, samples=16)[..., 0] / 255
    corners = by_opencv([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)])
    ours, theirs = cv2.moments(coverage), cv2.moments(corners.astype(np.float32))
    assert ours["m00"] == pytest.approx(theirs["m00"], rel=1e-3)
    for axis in ("m10", "m01"):
        assert ours[axis] / ours["m00"] == pytest.approx(theirs[axis] / theirs["m00"], abs=0.02)


def test_rescaled_k_follows_a_resized_image():
    lens = fl.Scene(projection=LENS).projection
    x, y = by_opencv([(1, 1, 0)])[0]
    columns, rows = np.meshgrid(np.arange(640), np.arange(480))
    blob = cv2.resize(np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / 200), (160, 120), interpolation=cv2.INTER_AREA)
    moments = cv2.moments(blob)
    found = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    np.testing.assert_allclose(by_opencv([(1, 1, 0)], lens.resized(160, 120).k())[0], found, atol=0.01)
