"""Cameras as vision code prints them. Each must project points to where OpenCV does."""

import json

import cv2
import numpy as np
import pytest

import frustumlab as fl
from frustumlab.formats.paste import decode
from helpers import camera_of

K = np.array([[1520.4, 0, 302.32], [0, 1525.9, 246.87], [0, 0, 1]])
RVEC, TVEC = np.array([[0.4], [-0.7], [2.1]]), np.array([[0.3], [-0.2], [5.0]])
R = cv2.Rodrigues(RVEC)[0]
RT = np.hstack([R, TVEC])
TO_CAMERA = np.vstack([RT, [0, 0, 0, 1]])
TO_WORLD = np.linalg.inv(TO_CAMERA)
POINTS = np.array([[0, 0, 0], [0.3, -0.2, 0.4], [-0.5, 0.1, 0.2]])
SIZE = {"width": 640, "height": 480}
ANGLE = np.linalg.norm(RVEC)
XYZW = [*(RVEC.ravel() / ANGLE * np.sin(ANGLE / 2)), np.cos(ANGLE / 2)]


def torch(array):
    body = np.array2string(array, precision=5, separator=", ", prefix="tensor(")
    return f"tensor({body}, device='cuda:0', dtype=torch.float64, grad_fn=<MmBackward0>)"


def eigen(array):
    return "\n".join(" ".join(f"{number:12.7g}" for number in row) for row in array)


def opencv(array):
    return "[" + ";\n ".join(", ".join(map(str, row)) for row in array) + "]"


def words(*numbers):
    return " ".join(f"{number:.7f}" for number in numbers)


def pixels_of(scene):
    camera = camera_of(scene)
    return camera.to_window(np.column_stack([POINTS, np.ones(3)]) @ camera.world_to_clip.T)[:, :2] - 0.5


@pytest.mark.parametrize("printed", [str, repr, torch, eigen, opencv])
@pytest.mark.parametrize(
    "parts",
    [
        {"K": K, "rvec": RVEC, "tvec": TVEC},
        {"tvec": TVEC, "camera matrix": K, "rvec": RVEC},
        {"K": K, "R": R, "t": TVEC},
        {"K": K, "Rt": RT},
        {"P": K @ RT},
        {"P2": -0.01 * K @ RT},
        {"K": K, "c2w": TO_WORLD},
        {"intrinsic": np.block([[K, np.zeros((3, 1))], [0, 0, 0, 1]]), "extrinsic": TO_CAMERA},
    ],
    ids=" ".join,
)
def test_a_whole_camera_projects_as_in_opencv(parts, printed):
    expected = cv2.projectPoints(POINTS, RVEC, TVEC, K, None)[0][:, 0]
    texts = ["\r\n".join(f"{label} =\r\n{printed(array)}" for label, array in parts.items())]
    if "c2w" not in parts and next(iter(parts)) != "tvec":
        texts.append("\n\n".join(printed(array) for array in parts.values()))
    for text in texts:
        scene = decode(text, SIZE)[0].applied_to(fl.Scene())
        assert pixels_of(scene) == pytest.approx(expected, abs=0.05)


def test_a_pose_alone_is_offered_both_ways_round_and_in_both_axes():
    flip = np.diag([1, -1, -1, 1])
    for pose in (TO_CAMERA, TO_WORLD, flip @ TO_CAMERA, TO_WORLD @ flip, TO_WORLD.T, RT):
        views = [reading.camera.matrix() for reading in decode(str(pose))]
        assert len(views) == 4
        assert sum(np.allclose(view, flip @ TO_CAMERA, atol=1e-5) for view in views) == 1


@pytest.mark.parametrize(
    "text",
    [
        "# timestamp tx ty tz qx qy qz qw\n" + words(1305031102.175, *TO_WORLD[:3, 3], *np.negative(XYZW[:3]), XYZW[3]),
        words(XYZW[3], *XYZW[:3], *TVEC.ravel()),
        repr((True, RVEC, TVEC)),
    ],
    ids=["TUM", "COLMAP", "solvePnP"],
)
def test_a_pose_with_a_convention_of_its_own_is_read_by_that(text):
    assert decode(text)[0].camera.matrix() == pytest.approx(np.diag([1, -1, -1, 1]) @ TO_CAMERA, abs=1e-5)


def test_matlab_has_a_common_factor_a_transposed_k_and_pixels_from_1():
    text = "ans =\n\n   1.0e+03 *\n\n    1.5204         0         0\n         0    1.5259         0\n"
    first, second = decode(f"{text}    0.3033    0.2479    0.0010\n", SIZE)
    assert first.intrinsics.k() == pytest.approx(K, abs=0.05)
    assert second.intrinsics.cx == pytest.approx(303.3)


def test_k_keeps_its_distortion_and_the_size_that_is_assumed_is_said(cli):
    text = f"mtx: {K}\ndist: [[-0.2 0.05 0.001 0.002 0.01]]"
    assert json.loads(cli("decode", text, "--json"))["assumed"] == {"width": 606, "height": 495}
    cli("decode", text, "--let", "width=640", "--let", "height=480", "-o", "scene.toml")
    projection = fl.load("scene.toml").projection
    assert (projection.fx, projection.width, projection.distortion) == (1520.4, 640, (-0.2, 0.05, 0.001, 0.002, 0.01))
    assert projection.assumed == "nothing"


def test_a_size_that_was_assumed_gives_way_to_the_next_and_k_stays(cli):
    cli("decode", f"mtx: {K}", "-o", "scene.toml")
    assert fl.load("scene.toml").projection.assumed == "size"
    assert json.loads(cli("matrix", "scene.toml", "--size", "640x480", "--json"))["k"] == pytest.approx(K)


@pytest.mark.parametrize("count", [7, 8, 9, 12])
def test_numbers_that_are_no_camera_are_refused(count):
    with pytest.raises(fl.InputError, match=f"{count} numbers"):
        decode(words(*np.random.default_rng(count).uniform(1, 9, count)))


@pytest.mark.parametrize("label", ["transposed view", "composed"])
def test_a_word_that_only_holds_pose_does_not_make_a_view_matrix_one(label):
    assert decode(f"{label} = {TO_CAMERA}")[0].camera.matrix() == pytest.approx(TO_CAMERA, abs=1e-5)
