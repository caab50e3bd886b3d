"""Good datasets are scrambled in every way. The ranking must name the way, and its numpy must undo it."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import pytest

import frustumlab as fl
from frustumlab.analysis.conventions import misreading
from frustumlab.analysis.conventions.ranking import rank_readings
from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera, Observations, SparsePoints
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.cli import main

K = np.array([[500.0, 0, 320], [0, 500, 240], [0, 0, 1]])
DISTORTION = (-0.2, 0.05, 0.0, 0.0)
FLIP = np.diag([1.0, -1, -1, 1])
MIDDLE = np.array([0.3, -0.2, 0.4])
OBJECT = MIDDLE + np.random.default_rng(0).uniform(-0.5, 0.5, (300, 3))
ROOM = MIDDLE + 6 * (ball := np.random.default_rng(1).normal(size=(900, 3))) / np.linalg.norm(ball, axis=1)[:, None]


def cameras_to_world(looks_inwards=True, count=12):
    """In OpenCV's axes, on a dome around MIDDLE."""
    random, matrices = np.random.default_rng(2), []
    for azimuth, height in zip(np.linspace(0, 6, count), random.uniform(0.2, 2, count), strict=True):
        offset = np.array([3 * np.cos(azimuth), 3 * np.sin(azimuth), height])
        forward = (-offset if looks_inwards else offset) + random.normal(0, 0.1, 3)
        forward /= np.linalg.norm(forward)
        right = np.cross(forward, (0, 0, 1)) / np.linalg.norm(np.cross(forward, (0, 0, 1)))
        columns = [right, np.cross(forward, right), forward, MIDDLE + offset]
        matrices.append(np.vstack([np.column_stack(columns), (0, 0, 0, 1)]))
    return np.array(matrices)


def scrambled(to_world, is_to_world, is_opengl, scale):
    matrices = to_world @ FLIP if is_opengl else to_world.copy()
    matrices = matrices if is_to_world else np.linalg.inv(matrices)
    matrices[:, :3, 3] *= scale
    return matrices


def wxyz(matrix):
    vector = cv2.Rodrigues(matrix[:3, :3])[0].ravel()
    angle = np.linalg.norm(vector)
    return np.array([np.cos(angle / 2), *(np.sin(angle / 2) * vector / angle)])


def stored(matrices, layout, is_turned):
    """`is_turned` transposes a matrix, or puts a quaternion's w last."""
    if layout == "matrix":
        rows = [(each.T if is_turned else each).ravel() for each in matrices]
    elif layout == "rotation matrix":
        rows = [[*(each[:3, :3].T if is_turned else each[:3, :3]).ravel(), *each[:3, 3]] for each in matrices]
    else:
        rows = [[*np.roll(wxyz(each), -is_turned), *each[:3, 3]] for each in matrices]
    return StoredPoses(np.array(rows), layout)


def observations(to_world, points):
    parts = []
    for index, to_camera in enumerate(np.linalg.inv(to_world)):
        in_camera = points @ to_camera[:3, :3].T + to_camera[:3, 3]
        seen = np.flatnonzero(np.abs(in_camera[:, :2]).max(axis=1) < 0.45 * in_camera[:, 2])
        pixels = cv2.projectPoints(in_camera[seen], np.zeros(3), np.zeros(3), K, np.array(DISTORTION))[0][:, 0]
        parts.append((np.full(len(seen), index), seen, pixels))
    return Observations(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def dataset_of(poses, points=None, seen=None):
    calibration = Calibration(500, 500, 320, 240, size=(640, 480), distortion=DISTORTION)
    cameras = tuple(DatasetCamera(str(index), calibration) for index in range(len(poses.numbers)))
    return Dataset("test", cameras, poses, None if points is None else SparsePoints(points), seen)


@pytest.mark.parametrize("layout", ["matrix", "rotation matrix", "quaternion"])
@pytest.mark.parametrize("evidence", ["cameras", "points", "observations in a room"])
def test_every_scrambling_is_named_and_undone(layout, evidence):
    truth = cameras_to_world(looks_inwards="room" not in evidence)
    points = {"cameras": None, "points": OBJECT}.get(evidence, ROOM)
    seen = observations(truth, ROOM) if "room" in evidence else None
    scales = (1,) if points is None else (1, 1000, 0.001)
    for is_to_world, is_opengl, is_turned, scale in product((False, True), (False, True), (False, True), scales):
        poses = stored(scrambled(truth, is_to_world, is_opengl, scale), layout, is_turned)
        ranking = rank_readings(dataset_of(poses, points, seen))
        # Around an object near the origin, a misread rotation still aims at it: the truth leads, but not by much.
        assert ranking.is_decided if seen else len(ranking.contenders) <= 3, ranking.conclusion
        assert poses.read_as(ranking.best.convention).camera_to_world == pytest.approx(truth, abs=1e-6)
        if not (is_to_world or is_opengl or is_turned or scale != 1):
            assert not ranking.is_misread
        elif seen or is_opengl or scale != 1:
            assert ranking.is_misread
        assert not seen or ranking.best.evidence.reprojection_error_pixels < 1e-3
        if layout == "matrix":
            names = {"np": np, "T": poses.numbers[0].reshape(4, 4).copy()}
            exec(ranking.best.numpy_line, names)
            assert names["T"] == pytest.approx(np.linalg.inv(truth[0]))


def test_the_numpy_line_converts_to_the_formats_own_convention():
    truth = cameras_to_world()
    poses = stored(np.linalg.inv(truth), "quaternion", is_turned=False)
    poses = replace(poses, convention=PoseConvention(camera_to_world=True, axes="opengl", quaternion_order="xyzw"))
    names = {"np": np, "T": np.linalg.inv(truth[0]), "q": np.array(list("wxyz"))}
    exec(rank_readings(dataset_of(poses, OBJECT)).best.numpy_line, names)
    assert (names["T"], "".join(names["q"])) == (pytest.approx(truth[0] @ FLIP), "xyzw")


def test_a_room_without_observations_or_a_lone_camera_is_undecided_and_no_fault():
    outwards = np.linalg.inv(cameras_to_world(looks_inwards=False))
    for dataset in (
        dataset_of(stored(outwards, "quaternion", False), ROOM),
        dataset_of(stored(outwards[:1], "matrix", False)),
    ):
        ranking = rank_readings(dataset)
        assert (ranking.is_decided, ranking.is_misread) == (False, False)
        assert "cannot decide" in ranking.conclusion


def write_transforms(matrices):
    frames = [{"file_path": f"{index}.png", "transform_matrix": each.tolist()} for index, each in enumerate(matrices)]
    Path("transforms.json").write_text(json.dumps({"fl_x": 500, "w": 640, "h": 480, "frames": frames}))
    corners = "\n".join(
        f"v {x} {y} {z}" for x, y, z in MIDDLE + np.array([(0, 0, 0.5), *np.eye(3)[:2] / 2, (-0.3, -0.3, 0)])
    )
    Path("model.obj").write_text(f"{corners}\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n")
    return "transforms.json"


def test_check_reports_a_misread_dataset_and_its_fix_sees_the_model(cli):
    path = write_transforms(cameras_to_world())  # in OpenCV's axes, where the format has OpenGL's
    assert [(each.code, each.severity) for each in fl.check(path)][:1] == [("pose-convention", "warning")]
    result = json.loads(cli("check", path, "--model", "model.obj", "--json", "--fix", "mended.toml", status=1))
    assert [each["caused_by"] for each in result["findings"]] == [None, "pose-convention"]
    assert (result["findings"][0]["severity"], result["left"]) == ("error", [])
    assert (fl.render_depth("mended.toml") > 0).mean() > 0.005
    best = json.loads(cli("cameras", path, "--conventions", "--json"))["readings"][0]
    assert best["poses"] == "camera-to-world,opencv,rows"
    assert "--poses camera-to-world,opencv,rows" in cli("cameras", path, "--conventions", "--model", "model.obj")
    cli("check", path, "--model", "model.obj", "--poses", "OpenCV")
    assert '"opnecv" is unknown' in cli("check", path, "--poses", "opnecv", status=2)


def test_a_sound_dataset_is_clean(cli):
    cli("check", write_transforms(cameras_to_world() @ FLIP), "--model", "model.obj")


def test_the_mend_is_for_the_file_however_its_poses_are_being_read(cli):
    truth = cameras_to_world()
    matrices = scrambled(truth, is_to_world=False, is_opengl=False, scale=1000)
    path = write_transforms(matrices)
    assert "units were not tested" in fl.check(path)[0].message
    assert "add --model" in cli("cameras", path, "--conventions")
    half_mended = (path, "--model", "model.obj", "--poses", "world-to-camera,opencv", "--json")
    fix = json.loads(cli("check", *half_mended, status=1))["findings"][0]["fix"]
    assert fix["label"] == "Read the poses as world-to-camera, with OpenCV's axes, in millimetres"
    for line in (fix["line"], json.loads(cli("cameras", *half_mended, "--conventions"))["readings"][0]["numpy"]):
        names = {"np": np, "T": matrices[0].copy()}
        exec(line, names)
        assert names["T"] == pytest.approx(truth[0] @ FLIP)


def test_a_sound_file_that_is_read_wrongly_gets_no_numpy(cli):
    misread = (write_transforms(cameras_to_world() @ FLIP), "--model", "model.obj", "--poses", "opencv")
    fix = json.loads(cli("check", *misread, "--json", status=1))["findings"][0]["fix"]
    assert (fix["label"], fix["line"]) == ("Read the poses as their format does", "")
    assert "leave out --poses" in cli("cameras", *misread, "--conventions")


@pytest.mark.parametrize("is_misread", [True, False])
def test_render_says_when_the_poses_are_misread(is_misread, capsys):
    path = write_transforms(cameras_to_world() if is_misread else cameras_to_world() @ FLIP)
    assert main(["render", path, "--model", "model.obj", "--view", "depth", "-o", "depth.npy"]) == 0
    assert ("another convention" in capsys.readouterr().err) == is_misread


@pytest.mark.parametrize("command", [["matrix"], ["cameras"], ["cameras", "-o", "colmap"]])
def test_matrices_and_cameras_that_are_misread_come_with_a_note(command, capsys):
    path = write_transforms(cameras_to_world())
    for flags in ([], ["--poses", "opencv"]):
        assert main([*command, path, *flags]) == 0
        assert ("another convention" in capsys.readouterr().err) == (not flags)


def test_python_warns_of_a_depth_map_through_misread_poses():
    scene = fl.load(write_transforms(cameras_to_world())).set("objects", [{"mesh": "model.obj"}])
    with pytest.warns(UserWarning, match="another convention"):
        assert not fl.render_depth(scene).any()
    assert (fl.render_depth(scene.set("dataset.poses", "opencv")) > 0).mean() > 0.005


def test_the_finding_leaves_out_the_evidence_that_both_readings_share():
    message = fl.check(write_transforms(cameras_to_world()))[0].message
    assert "no common aim" in message and "aimed at one place" in message and "level" not in message


def test_readings_are_ranked_once_for_many_edits_and_never_for_a_sound_dataset(monkeypatch):
    ranked = []
    monkeypatch.setattr(misreading, "rank_readings", lambda *given: ranked.append(given) or rank_readings(*given))
    fl.check(write_transforms(cameras_to_world() @ FLIP))
    assert not ranked
    scene = fl.load(write_transforms(cameras_to_world())).set("objects", [{"mesh": "model.obj"}])
    for edited in (scene, scene.set("projection.fx", 510), scene.set("dataset.camera", 2)):
        assert fl.check(edited)[0].code == "pose-convention"
    assert len(ranked) == 1
    fl.check(scene.set("objects.0.position", (0, 0, 0.1)))  # the model is evidence
    assert len(ranked) == 2


def test_an_rvec_in_degrees_is_named():
    rvec = cv2.Rodrigues(np.linalg.inv(cameras_to_world()[1])[:3, :3].copy())[0].ravel()
    scene = fl.Scene(camera={"kind": "opencv", "rvec": rvec, "tvec": (0, 0, 4)})
    assert fl.check(scene) == []
    finding = fl.check(scene.set("camera.rvec", np.degrees(rvec)))[0]
    assert (finding.code, finding.fix.scene.camera.rvec) == ("pose-convention", pytest.approx(rvec))
