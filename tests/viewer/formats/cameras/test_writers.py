"""The formats' own readers get back what was written."""

import json
from pathlib import Path

import cv2
import numpy as np
import pycolmap
import pytest
from PIL import Image

import frustumlab as fl
from calibrated_camera import DISTORTION, RVEC, TVEC, K, by_opencv
from camera_files import SAMPLE_FILES, TO_WORLD, colmap_model
from helpers import trace

POINT = np.array([1.0, 0.5, -0.5])


@pytest.fixture(autouse=True)
def camera_file():
    Path("in.xml").write_text(SAMPLE_FILES["opencv-xml"][0])


def test_opencv_reads_the_yaml(cli):
    cli("cameras", "in.xml", "-o", "out.yaml")
    storage = cv2.FileStorage("out.yaml", cv2.FILE_STORAGE_READ)
    assert np.array_equal(storage.getNode("camera_matrix").mat(), K)
    assert np.array_equal(storage.getNode("distortion_coefficients").mat(), [DISTORTION])
    assert np.array_equal(storage.getNode("extrinsic_parameters").mat(), [[*RVEC, *TVEC]])
    assert (storage.getNode("image_width").real(), storage.getNode("image_height").real()) == (640, 480)


def test_opencv_reads_each_cameras_section_with_its_name_and_small_numbers(cli):
    document = json.loads(SAMPLE_FILES["nerfstudio"][0])
    name = 'it\'s "é": #1\\a.png'
    document["frames"].append(document["frames"][0] | {"file_path": name, "k1": 1e-05})
    Path("in.json").write_text(json.dumps(document))
    cli("cameras", "in.json", "-o", "out.yml")
    storage = cv2.FileStorage("out.yml", cv2.FILE_STORAGE_READ)
    section = storage.getNode("camera_1")
    assert section.getNode("name").string() == fl.load_cameras("out.yml")[1].name == name
    assert section.getNode("distortion_coefficients").mat()[0, 0] == 1e-05
    np.testing.assert_allclose(section.getNode("rvec").mat().ravel(), RVEC)


def test_pycolmap_projects_as_opencv_does(cli):
    cli("cameras", "in.xml", "-o", "sparse/0")
    model = pycolmap.Reconstruction("sparse/0")
    assert model.images[1].name == "view_0"
    expected = by_opencv([POINT], distortion=DISTORTION)[0]
    np.testing.assert_allclose(model.images[1].project_point(POINT) - 0.5, expected, atol=1e-9)


def test_a_scenes_own_camera_is_written(cli):
    scene = fl.Scene(image={"width": 300, "height": 200}, camera={"kind": "look_at", "eye": (1, 2, 5)})
    fl.save(scene, "a.toml")
    cli("cameras", "a.toml", "-o", "model")
    model = pycolmap.Reconstruction("model")
    np.testing.assert_allclose(model.images[1].project_point(POINT), trace(scene, POINT).window[:2], atol=1e-6)


def test_transforms_json_is_camera_to_world_with_opengls_axes(cli):
    cli("cameras", "in.xml", "-o", "transforms.json")
    document = json.loads(Path("transforms.json").read_text())
    np.testing.assert_allclose(document["frames"][0]["transform_matrix"], TO_WORLD * (1, -1, -1, 1), atol=1e-12)
    assert (document["cx"], document["p1"], document["k3"]) == (K[0, 2] + 0.5, DISTORTION[2], DISTORTION[4])


@pytest.mark.parametrize("output", ["out.yaml", "out.json", "out"])
def test_a_dataset_comes_back_the_same(output, cli):
    model = colmap_model("model", "binary")
    model.cameras[2].params[0] += 7
    model.write_binary("model")
    cli("cameras", "model", "-o", output)
    for before, after in zip(fl.load_cameras("model"), fl.load_cameras(output), strict=True):
        assert (after.name, after.width, after.distortion[0]) == (before.name, before.width, before.distortion[0])
        np.testing.assert_allclose(after.k, before.k)
        np.testing.assert_allclose(after.world_to_camera, before.world_to_camera, atol=1e-11)
    if output == "out":
        old, new = (
            {(*each.xyz, *each.color) for each in pycolmap.Reconstruction(folder).points3D.values()}
            for folder in ("model", "out")
        )
        assert old == new


def test_what_is_open_stays_open_or_is_asked_for(cli):
    Path("k.yaml").write_text(f"K: {K.tolist()}\nD: [0.1, 0.2, 0.01, 0]\n")
    cli("cameras", "k.yaml", "-o", "out.yaml")
    (camera,) = fl.load_cameras("out.yaml")
    assert (camera.width, camera.centre, camera.fisheye) == (None, None, None)
    assert "needs poses" in cli("cameras", "k.yaml", "-o", "out.json", status=2)
    assert "needs the image size" in cli("cameras", "k.yaml", "-o", "out", status=2)
    assert "projection.fisheye" in cli("cameras", "k.yaml", "-o", "out", "--size", "640x480", status=2)
    assert not Path("out").exists()
    cli("cameras", "k.yaml", "-o", "out", "--size", "640x480", "--set", "projection.fisheye=true")
    assert pycolmap.Reconstruction("out").cameras[1].model.name == "OPENCV_FISHEYE"


def test_no_input_and_no_other_model_is_written_over(cli):
    cli("cameras", "in.xml", "-o", "text")
    assert "would be lost" in cli("cameras", "text", "-o", "text/cameras.txt", status=2)
    colmap_model("binary", "binary")
    assert "another model's cameras.bin" in cli("cameras", "in.xml", "-o", "binary", status=2)


def test_a_camera_that_is_given_a_photo_is_written_under_its_name(cli):
    Path("images").mkdir()
    Image.new("RGB", (640, 480)).save("images/yard.jpg")
    fl.save(fl.Scene(photo={"path": str(Path("images/yard.jpg").absolute())}), "a.toml")
    for source in (["in.xml", "--set", "photo.path=images/yard.jpg"], ["a.toml"]):
        cli("cameras", *source, "-o", "model")
        assert pycolmap.Reconstruction("model").images[1].name == "yard.jpg"
        cli("cameras", *source, "-o", "out.json")
        assert json.loads(Path("out.json").read_text())["frames"][0]["file_path"] == "images/yard.jpg"
    assert "no such photo" in cli("cameras", "in.xml", "--set", "photo.path=yard.jpg", status=2)


def test_a_folder_with_no_dataset_is_told_what_it_lacks(cli):
    Path("empty").mkdir()
    assert "no COLMAP model" in cli("check", "empty", status=2)
