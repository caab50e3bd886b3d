from pathlib import Path

import cv2
import numpy as np
import pytest

import frustumlab as fl
from calibrated_camera import DISTORTION, RVEC, TVEC, K
from helpers import SAMPLES, problems


def opencv_yaml():
    storage = cv2.FileStorage("by opencv.yml", cv2.FILE_STORAGE_WRITE)
    values = {"image_width": 640, "image_height": 480, "camera_matrix": K, "distortion_coefficients": DISTORTION}
    for key, value in (values | {"rvec": RVEC, "tvec": TVEC}).items():
        storage.write(key, value)
    storage.release()
    return Path("by opencv.yml").read_text()


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: text.replace(": ", ":\N{NO-BREAK SPACE}"),
        lambda text: "%YAML:1.0\n" + text.partition("---\n")[2],
        lambda text: "%YAML 1.2\n---\n" + text.partition("---\n")[2],
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n   ", "\n\t") + "\n\n# caméra\n",
    ],
)
def test_opencvs_own_yaml_opens(resave):
    Path("Caméra 1.YAML").write_bytes(resave(opencv_yaml()).encode())
    scene = fl.load("Caméra 1.YAML")
    assert np.array_equal(scene.projection.k(), K)
    assert (scene.projection.distortion, scene.camera.rvec) == (tuple(DISTORTION), tuple(RVEC))
    assert problems(scene) == []


def test_ros_camera_info_opens():
    lens = fl.load(SAMPLES / "ros.yaml").projection
    assert np.array_equal(lens.k(), K)
    assert (lens.width, lens.height, lens.distortion) == (640, 480, tuple(DISTORTION))


def test_r_and_t_are_a_pose_unless_they_join_a_stereo_pair():
    pose = f"width: 640\nheight: 480\nR: {cv2.Rodrigues(RVEC)[0].tolist()}\nT: {TVEC.tolist()}\n"
    Path("one.yaml").write_text(f"K: {K.tolist()}\n{pose}")
    Path("pair.yaml").write_text(f"M1: {K.tolist()}\n{pose}")
    assert fl.load("one.yaml").camera.rvec == pytest.approx(RVEC)
    assert fl.load("pair.yaml").camera.kind == "look_at"


def test_a_missing_size_is_assumed_aloud():
    Path("k.yaml").write_text("K: [500, 0, 319.5, 0, 500, 239.5, 0, 0, 1]")
    with pytest.warns(UserWarning, match="Assumed 640x480"):
        fl.load("k.yaml")


@pytest.mark.parametrize("flag", [True, 1, 1.0, "1", "True", False, 0, 0.0])
def test_fisheye_model_says_what_the_coefficients_are(flag):
    storage = cv2.FileStorage("a.yml", cv2.FILE_STORAGE_WRITE)
    values = {"image_width": 640, "image_height": 480, "fisheye_model": flag, "camera_matrix": K}
    for key, value in (values | {"distortion_coefficients": np.array([-0.04, 0.02, -0.03, 0.01])}).items():
        storage.write(key, value)
    storage.release()
    lens = fl.load("a.yml").projection
    assert (lens.fisheye, lens.distortion) == (bool(flag), (-0.04, 0.02, -0.03, 0.01))


@pytest.mark.parametrize("lines", ["fisheye_model: maybe", "fisheye_model: 1\ndistortion_model: plumb_bob"])
def test_a_fisheye_model_that_is_unclear_is_refused(lines):
    Path("a.yml").write_text(f"K: {K.tolist()}\n{lines}\n")
    with pytest.raises(fl.InputError, match="fisheye_model"):
        fl.load("a.yml")
