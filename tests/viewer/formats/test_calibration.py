import json
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import frustumlab as fl
from frustumlab.analysis.vertex_trace import trace_vertex
from frustumlab.camera.distortion import distort, distortion_cost
from frustumlab.scene.pinhole import as_pinhole
from helpers import APIS, RED, SAMPLES, changed, draw, flat, frame_of, problems, seeds

K = np.array([[520.5, 0, 310.25], [0, 515.0, 245.75], [0, 0, 1]])
DISTORTION = np.array([-0.25, 0.1, 0.001, -0.002, 0.01])
RVEC, TVEC = np.array([0.3, -0.2, 0.1]), np.array([0.1, -0.2, 5.0])
LENS = {"kind": "intrinsics", "fx": K[0, 0], "fy": K[1, 1], "cx": K[0, 2], "cy": K[1, 2]}
POSE = {"kind": "opencv", "rvec": RVEC, "tvec": TVEC}


def by_opencv(points, k=K, rvec=RVEC, tvec=TVEC, distortion=None):
    return cv2.projectPoints(np.array(points, float), np.array(rvec), np.array(tvec), k, distortion)[0][:, 0]


def opencv_yaml():
    storage = cv2.FileStorage("by opencv.yml", cv2.FILE_STORAGE_WRITE)
    values = {"image_width": 640, "image_height": 480, "camera_matrix": K, "distortion_coefficients": DISTORTION}
    for key, value in (values | {"rvec": RVEC, "tvec": TVEC}).items():
        storage.write(key, value)
    storage.release()
    return Path("by opencv.yml").read_text()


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
    np.testing.assert_allclose(trace_vertex(frame_of(scene), point).window[:2] - 0.5, theirs, atol=1e-3)


def test_drawn_pixels_agree_with_opencv():
    scene = flat({"mesh": "plane", "color": RED}, projection=LENS, camera=POSE)
    coverage = fl.render(scene, samples=16)[..., 0] / 255
    corners = by_opencv([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)])
    ours, theirs = cv2.moments(coverage), cv2.moments(corners.astype(np.float32))
    assert ours["m00"] == pytest.approx(theirs["m00"], rel=1e-3)
    for axis in ("m10", "m01"):
        assert ours[axis] / ours["m00"] == pytest.approx(theirs[axis] / theirs["m00"], abs=0.02)


def test_any_perspective_camera_has_a_k_and_a_pose(cli):
    frame = frame_of(changed(camera__eye=(1, 2, 5)), (800, 600))
    lens, pose = as_pinhole(frame)
    theirs = by_opencv([(0.4, -0.3, 0.2)], lens.k(), pose.rvec, pose.tvec)[0]
    np.testing.assert_allclose(trace_vertex(frame, (0.4, -0.3, 0.2)).window[:2] - 0.5, theirs, atol=1e-6)
    assert json.loads(cli("matrix", "--size", "800x600", "--json"))["k"] == lens.k().tolist()


def test_rescaled_k_follows_a_resized_image():
    lens = fl.Scene(projection=LENS).projection
    x, y = by_opencv([(1, 1, 0)])[0]
    columns, rows = np.meshgrid(np.arange(640), np.arange(480))
    blob = cv2.resize(np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / 200), (160, 120), interpolation=cv2.INTER_AREA)
    moments = cv2.moments(blob)
    found = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    np.testing.assert_allclose(by_opencv([(1, 1, 0)], lens.resized(160, 120).k())[0], found, atol=0.01)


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


@pytest.mark.parametrize("opened", ["cameras.txt", "images.txt", "."])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_colmap_opens_with_its_half_pixel_and_its_poses(opened, line_end):
    angle = np.linalg.norm(RVEC)
    pose = " ".join(map(str, [np.cos(angle / 2), *(np.sin(angle / 2) * RVEC / angle), *TVEC]))
    Path("cameras.txt").write_text(
        "# list\n1 SIMPLE_PINHOLE 9 9 9 4 4\n2 PINHOLE 640 480 520.5 515 310.75 246.25\n", newline=line_end
    )
    images = f"# list\n1 1 0 0 0 0 0 1 1 a.jpg\n\n2 {pose} 2 my photo.jpg\n1.5 2.5 -1 3.5 4.5 7 1 1 -1 2 2 -1\n"
    Path("images.txt").write_text(images, newline=line_end)
    ours = trace_vertex(frame_of(fl.load(opened, camera="my photo.jpg")), (1, 1, 1)).window[:2] - 0.5
    np.testing.assert_allclose(ours, by_opencv([(1, 1, 1)])[0], atol=1e-6)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yaml", "name: x", "no camera_matrix"),
        ("a.yaml", "K: [1, 2, 3]", "found 3 numbers"),
        ("a.yaml", "K:\n\trows: 3\n  cols: 3", "indented with tabs"),
        ("a.yaml", "K: [1, 2", "not valid YAML"),
        ("a.yaml", "K: !!python/object/apply:os.mkdir [made]", "expected finite numbers"),
        ("cameras.txt", "1 PINHOLE 640 480 500", "PINHOLE needs a width, a height and 4 numbers"),
        ("cameras.txt", "1 FOV 640 480 1 1 1 1 1", '"FOV" is not one of'),
    ],
)
def test_a_bad_calibration_names_its_fault(name, text, message, cli):
    Path(name).write_text(text)
    assert message in cli("matrix", name, status=2)
    assert not Path("made").exists()


def test_r_and_t_are_a_pose_unless_they_join_a_stereo_pair():
    pose = f"width: 640\nheight: 480\nR: {cv2.Rodrigues(RVEC)[0].tolist()}\nT: {TVEC.tolist()}\n"
    Path("one.yaml").write_text(f"K: {K.tolist()}\n{pose}")
    Path("pair.yaml").write_text(f"M1: {K.tolist()}\n{pose}")
    assert fl.load("one.yaml").camera.rvec == pytest.approx(RVEC)
    assert fl.load("pair.yaml").camera.kind == "look_at"


def test_a_photo_of_another_shape_is_pointed_out():
    cv2.imwrite("photo.png", np.zeros((64, 48, 3), np.uint8))
    with pytest.warns(UserWarning, match="48x64, and is stretched to fit 640x480"):
        draw(flat(projection=LENS, photo__path="photo.png"))


def test_a_missing_size_is_assumed_aloud():
    Path("k.yaml").write_text("K: [500, 0, 319.5, 0, 500, 239.5, 0, 0, 1]")
    with pytest.warns(UserWarning, match="Assumed 640x480"):
        fl.load("k.yaml")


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
