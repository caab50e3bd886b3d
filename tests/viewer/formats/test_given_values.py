"""What a camera file leaves open is null and is said, and a value that is given later is not a rescaling."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import frustumlab as fl
from calibrated_camera import RVEC, TVEC, K
from camera_files import ROTATION, SAMPLE_FILES
from frustumlab.cli import main


@pytest.fixture(autouse=True)
def files():
    Path("k.yaml").write_text(f"K: {K.tolist()}\nD: [0.1, 0.2, 0.01, 0.02]\n")
    Path("nerf.json").write_text(SAMPLE_FILES["nerf-blender"][0])
    Image.new("RGB", (640, 480)).save("photo.png")


@pytest.mark.parametrize(
    ("flags", "scale"),
    [
        ("--size 640x480", 1),
        ("--set photo.path=photo.png", 1),
        ("--set photo.path=photo.png --size 1280x960", 2),
        ("--set projection.width=640 --set projection.height=480 --size 1280x960", 2),
    ],
)
@pytest.mark.parametrize("is_saved_first", [False, True])
def test_a_size_or_photo_that_is_given_later_is_the_calibrations(flags, scale, is_saved_first, capsys):
    with pytest.warns(UserWarning, match="no image size"):
        fl.save(fl.load("k.yaml"), "k.toml")
    assert main(["matrix", "k.toml" if is_saved_first else "k.yaml", "--json", *flags.split()]) == 0
    output = capsys.readouterr()
    (fx, _, cx), *_ = json.loads(output.out)["k"]
    assert (fx, cx + 0.5) == pytest.approx((scale * K[0, 0], scale * (K[0, 2] + 0.5)))
    assert "no image size" not in output.err


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_python_draws_at_the_given_size_without_rescaling_k():
    scene = fl.load("k.yaml")
    known = scene.set("projection.width", 640).set("projection.height", 480)
    assert np.array_equal(fl.render_depth(scene, (640, 480)), fl.render_depth(known))
    assert np.array_equal(fl.render_depth(scene.set("photo.path", "photo.png")), fl.render_depth(known))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("source", ["nerf.json", "nerf.toml"])
def test_an_angle_of_view_keeps_square_pixels_at_any_size(source, cli):
    fl.save(fl.load("nerf.json"), "nerf.toml")
    focal = 400 / math.tan(0.35)
    k = json.loads(cli("matrix", source, "--json", "--size", "800x800"))["k"]
    np.testing.assert_allclose(k, [[focal, 0, 399.5], [0, focal, 399.5], [0, 0, 1]])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_size_that_is_typed_into_a_scene_keeps_the_files_angle_of_view():
    lens = fl.load("nerf.json").set("projection.width", 800).set("projection.height", 800).projection
    assert (lens.fx, lens.fy, lens.assumed) == (*[pytest.approx(400 / math.tan(0.35))] * 2, "nothing")


def test_what_is_open_is_null_and_said_until_it_is_set(cli):
    listing = json.loads(cli("cameras", "k.yaml", "--json"))
    assert [listing["cameras"][0][key] for key in ("width", "centre", "fisheye")] == [None] * 3
    assert all(word in " ".join(listing["notes"]) for word in ("no image size", "no pose", "fisheye"))
    values = ["projection.fisheye=true", f"camera.rvec={RVEC.tolist()}", f"camera.tvec={TVEC.tolist()}"]
    flags = ["--json", "--size", "640x480", *(f"--set={each}" for each in values)]
    listing = json.loads(cli("cameras", "k.yaml", *flags))
    (camera,) = listing["cameras"]
    assert (camera["width"], camera["fx"], camera["fisheye"], listing["notes"]) == (640, K[0, 0], True, [])
    np.testing.assert_allclose(camera["forward"], ROTATION[2])
    np.testing.assert_allclose(json.loads(cli("matrix", "k.yaml", *flags))["view"][2][:3], -ROTATION[2])


@pytest.mark.parametrize("assignment", ["projection.near=1", "camera.rvec=[0,0,0]", "projection.fx=x"])
def test_a_value_that_cameras_cannot_take_is_refused(assignment, cli):
    assert assignment.partition("=")[0] in cli("cameras", "k.yaml", "--set", assignment, status=2)


def test_check_does_not_call_a_calibration_clean_while_its_intrinsics_are_assumed():
    assert main(["check", "k.yaml", "--size", "640x480"]) == 4
    assert main(["check", "k.yaml", "--size", "640x480", "--set", "projection.fisheye=false"]) == 0
