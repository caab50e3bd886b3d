import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import frustumlab as fl
from calibrated_camera import DISTORTION, LENS, RVEC, TVEC, K, by_opencv
from frustumlab.camera.distortion import distort, distortion_cost
from helpers import draw, flat, seeds


@given(seeds, st.sampled_from([4, 5, 8, 12, 14]), st.booleans())
def test_distortion_matches_opencv(random, count, fisheye):
    coefficients = random.uniform(-0.05, 0.05, 4 if fisheye else count)
    lens = fl.Scene(projection=LENS | {"distortion": coefficients, "fisheye": fisheye}).projection
    points = random.uniform(-1, 1, (9, 1, 3))
    project = cv2.fisheye.projectPoints if fisheye else cv2.projectPoints
    theirs = project(points, RVEC, TVEC, K, coefficients)[0][:, 0]
    np.testing.assert_allclose(np.transpose(distort(lens, *by_opencv(points).T)), theirs, atol=1e-6)


def test_the_photo_is_undistorted_as_opencv_does_and_the_cost_is_said():
    photo = cv2.resize(np.random.default_rng(0).integers(256, size=(24, 32, 3), dtype=np.uint8), (640, 480))
    cv2.imwrite("photo.png", photo[..., ::-1])
    scene = flat(projection=LENS | {"distortion": DISTORTION}, photo__path="photo.png")
    assert np.abs(draw(scene, None).astype(int) - cv2.undistort(photo, K, DISTORTION)).max() <= 2
    assert np.array_equal(draw(scene.set("photo.undistort", False), None), photo)
    x, y = cv2.initUndistortRectifyMap(K, DISTORTION, None, K, (640, 480), cv2.CV_32F)
    worst = np.hypot(x - np.arange(640), y - np.arange(480)[:, None]).max()
    assert distortion_cost(scene.projection)[0] == pytest.approx(worst, abs=0.01)
