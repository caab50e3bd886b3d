import json
import math
from pathlib import Path

import cv2
import numpy as np
import pytest
import trimesh
from PIL import Image

import frustumlab as fl
from calibrated_camera import RVEC, TVEC, K, by_opencv
from frustumlab.formats.cameras import read_dataset
from helpers import trace

ROTATION = cv2.Rodrigues(RVEC)[0]
OPENGL_TO_WORLD = np.vstack([np.c_[ROTATION.T * (1, -1, -1), -ROTATION.T @ TVEC], (0, 0, 0, 1)])
LENS = {"fl_x": K[0, 0], "fl_y": K[1, 1], "cx": K[0, 2] + 0.5, "cy": K[1, 2] + 0.5, "w": 640, "h": 480}


def write(top, *frames):
    frames = [{"file_path": "./train/r_0", "transform_matrix": OPENGL_TO_WORLD.tolist()} | each for each in frames]
    Path("transforms.json").write_text(json.dumps(top | {"frames": frames}))


@pytest.mark.parametrize(("top", "frame"), [(LENS, {}), ({"camera_angle_x": 1.0}, LENS), (LENS | {"fl_x": 9}, LENS)])
def test_a_point_lands_where_opencv_puts_it(top, frame):
    write(top, frame)
    ours = trace(fl.load("."), (1, 1, 1)).window[:2] - 0.5
    np.testing.assert_allclose(ours, by_opencv([(1, 1, 1)])[0], atol=1e-6)


def test_an_angle_gives_a_focal_length_only_with_a_size_or_a_photo():
    write({"camera_angle_x": math.pi / 2}, {})
    (camera,) = fl.load_cameras("transforms.json")
    assert (camera.fx, camera.width, camera.cx) == (None, None, None)
    assert fl.load_cameras("transforms.json", size=(800, 600))[0].fy == pytest.approx(400)
    Path("train").mkdir()
    Image.new("RGB", (80, 40)).save("train/r_0.png")
    (camera,) = fl.load_cameras("transforms.json", size=(800, 600))
    assert (camera.fx, camera.width, camera.height) == (pytest.approx(40), 80, 40)


@pytest.mark.parametrize(
    ("keys", "lens"),
    [
        ({"k1": 1, "k2": 2, "k3": 3, "p1": 4, "p2": 5}, ((1, 2, 4, 5, 3), False, None)),
        ({"k1": 1, "k4": 4, "camera_model": "OPENCV_FISHEYE"}, ((1, 0, 0, 4), True, None)),
        ({"k1": 1, "is_fisheye": True}, ((1, 0, 0, 0), True, None)),
        ({"latlong": True}, ((), False, "latlong")),
        ({"camera_model": "EQUIRECTANGULAR"}, ((), False, "EQUIRECTANGULAR")),
    ],
)
def test_the_coefficients_come_in_opencvs_order(keys, lens):
    write(LENS | keys, {})
    (camera,) = fl.load_cameras(".")
    assert (camera.distortion, camera.fisheye, camera.other_model) == lens


def test_a_frame_with_no_finite_pose_has_none_and_the_points_are_read():
    trimesh.PointCloud([(1, 2, 3), (4, 5, 6)], colors=[(9, 8, 7)] * 2).export("sparse.ply")
    write(LENS | {"ply_file_path": "sparse.ply"}, {}, {"transform_matrix": [[math.nan] * 4] * 4})
    assert [camera.centre is None for camera in fl.load_cameras(".")] == [False, True]
    points = read_dataset(Path()).points
    assert (points.positions.tolist(), points.colors[0].tolist()) == ([[1, 2, 3], [4, 5, 6]], [9, 8, 7])
