"""The results of `cv2.calibrateCamera`, saved with numpy."""

from pathlib import Path

import cv2
import numpy as np
import pytest

import frustumlab as fl

K = np.array([[610.0, 0, 331.2], [0, 605, 228.7], [0, 0, 1]])
DISTORTION = np.array([[-0.25, 0.09, 0.001, -0.0005, 0.01]])
RVECS, TVECS = np.random.default_rng(0).normal(size=(2, 3, 3, 1))


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_each_view_is_a_camera_and_other_arrays_are_skipped(save):
    corners = np.array([np.zeros((4, 2)), np.zeros((5, 2))], dtype=object)
    others = {"ret": 0.3, "imgpoints": corners, "mapx": np.zeros((480, 640)), "note": "left"}
    save("calibration.npz", mtx=np.asfortranarray(K), dist=DISTORTION, rvecs=RVECS, tvecs=TVECS, **others)
    cameras = fl.load_cameras("calibration.npz")
    for camera, rvec, tvec in zip(cameras, RVECS, TVECS, strict=True):
        assert (camera.k, camera.distortion, camera.width) == (pytest.approx(K), pytest.approx(DISTORTION[0]), None)
        assert camera.world_to_camera[:3] == pytest.approx(np.hstack([cv2.Rodrigues(rvec)[0], tvec]))


def test_other_arrays_are_named_and_a_cut_file_is_refused():
    np.savez("other.npz", K, weights=np.ones(3))
    with pytest.raises(fl.InputError, match="weights, arr_0"):
        fl.load("other.npz")
    Path("cut.npz").write_bytes(Path("other.npz").read_bytes()[:200])
    with pytest.raises(fl.InputError, match="cut short"):
        fl.load("cut.npz")
