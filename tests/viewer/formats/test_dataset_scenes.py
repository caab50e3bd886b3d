"""A dataset in a scene: its points through each camera, its frusta in the world, and what a saved scene keeps."""

import json
import shutil
from pathlib import Path

import numpy as np
import pycolmap
import pytest
from PIL import Image

import frustumlab as fl
from frustumlab.camera.dataset_layout import DatasetLayout
from frustumlab.cli import main
from frustumlab.formats.cameras import read_dataset
from photographed_ring import COUNT, POINTS, K, camera_to_world, photo_color, pixels_seen_by, write_model, write_ring


def assert_points_are_at(picture, pixels):
    is_green = picture[..., 1] > 100
    drawn = np.argwhere(is_green)[:, ::-1]
    distances = np.linalg.norm(drawn[:, None] - pixels, axis=2)
    assert distances.min(axis=0).max() < 1 and distances.min(axis=1).max() < 3


@pytest.mark.parametrize("scale", [1, 1000, 0.001])
def test_the_points_are_where_opencv_projects_them_in_any_unit(scale):
    scene = fl.load(write_ring(scale=scale), camera=3)
    assert scene.objects == () and fl.check(scene) == []
    picture = fl.render(scene)
    assert_points_are_at(picture, pixels_seen_by(3))
    assert tuple(picture[0, 0, :3]) == photo_color(3)


def test_points_far_from_the_origin_keep_their_place():
    folder = Path("globe")
    folder.mkdir()
    offset = np.array([4e6, 5e5, 4.9e6])
    to_world = camera_to_world(2)
    rotation = to_world[:3, :3].T
    pose = [*np.roll(pycolmap.Rotation3d(rotation).quat, 1), *-rotation @ (to_world[:3, 3] + offset)]
    (folder / "cameras.txt").write_text("1 PINHOLE 320 240 300 300 160 120\n")
    (folder / "images.txt").write_text(f"1 {' '.join(map(str, pose))} 1 a.png\n\n")
    rows = (f"{number} {x} {y} {z} 0 255 0 0.5\n" for number, (x, y, z) in enumerate(POINTS + offset))
    (folder / "points3D.txt").write_text("".join(rows))
    assert_points_are_at(fl.render(folder), pixels_seen_by(2))


def test_a_small_frustum_has_the_corners_of_its_image_and_suits_the_unit():
    layout = DatasetLayout(read_dataset(write_ring()))
    in_camera = (layout.image_corners(1)[5] - camera_to_world(5)[:3, 3]) @ camera_to_world(5)[:3, :3]
    assert (in_camera @ K.T)[:, :2] == pytest.approx(np.array([(0, 240), (320, 240), (320, 0), (0, 0)]) - 0.5)
    assert layout.up == (0, 0, 1)
    in_millimetres = DatasetLayout(read_dataset(write_ring(scale=1000)))
    assert in_millimetres.frustum_length == pytest.approx(1000 * layout.frustum_length, rel=1e-4)


def test_the_world_view_shows_the_cameras_photos_and_its_vector_form_their_frusta(cli):
    def colors_seen(*flags):
        cli("render", "ring", "--view", "world", "--size", "640x480", "-o", "a.png", *flags)
        colors = {color for _, color in Image.open("a.png").convert("RGB").getcolors(1 << 20)}
        return sum(photo_color(index) in colors for index in range(1, COUNT))

    write_ring()
    assert colors_seen() >= COUNT - 3  # some are edge on
    assert colors_seen("--set", "dataset.show_photos=false") == 0
    cli("render", "ring", "--view", "world", "-o", "a.svg")
    assert "8 cameras, 60 points" in Path("a.svg").read_text() and "#b79cff" in Path("a.svg").read_text()


def test_a_saved_scene_shows_the_same_after_a_move_and_says_if_its_dataset_is_gone(cli):
    write_ring(axes="opencv", has_photos=False)
    cli("check", "ring", "--camera", "2", "--fix", "mended.toml", status=1)
    cli("render", "ring", "--camera", "2", "--poses", "opencv", "--view", "world", "-o", "a.png")
    Path("moved").mkdir()
    for name in ("ring", "mended.toml"):
        shutil.move(name, "moved")
    assert fl.check("moved/mended.toml") == []
    assert (fl.render("moved/mended.toml", view="world")[..., :3] == np.asarray(Image.open("a.png"))).all()
    shutil.rmtree("moved/ring")
    with pytest.warns(UserWarning, match="other cameras and its points are left out"):
        fl.render("moved/mended.toml")


def test_the_first_object_can_be_set_where_points_stand_in_for_the_cube():
    scene = fl.load(write_ring()).set("objects.0.mesh", str(write_model()))
    assert (fl.render_depth(scene) > 0).mean() > 0.005


def test_setting_the_datasets_camera_or_reading_moves_the_camera(cli):
    scene = fl.load(write_ring(axes="opencv")).set("dataset.poses", "opencv").set("dataset.camera", 3)
    assert isinstance(scene, fl.Scene)
    picture = fl.render(scene)
    assert_points_are_at(picture, pixels_seen_by(3))
    assert tuple(picture[0, 0, :3]) == photo_color(3)
    printed = cli("matrix", "ring", "--set", "dataset.camera=3", "--set", "dataset.poses=opencv", "--json")
    assert json.loads(printed)["view"] == pytest.approx(np.diag([1, -1, -1, 1]) @ np.linalg.inv(camera_to_world(3)))
    with pytest.raises(fl.InputError, match="0 to 7"):
        scene.set("dataset.camera", COUNT)


@pytest.mark.parametrize(("has_points", "note"), [(True, "is empty"), (False, "cube that stands in")])
def test_a_depth_map_without_a_model_says_what_it_is_of(has_points, note):
    with pytest.warns(UserWarning, match=note):
        assert fl.render_depth(write_ring(has_points=has_points)).any() != has_points


@pytest.mark.parametrize(("size", "is_stretched"), [("160x120", False), ("160x90", True)])
def test_render_tells_of_a_size_of_another_shape(size, is_stretched, capsys):
    assert main(["render", str(write_ring(has_photos=False)), "--size", size, "--view", "depth", "-o", "a.npy"]) == 0
    assert ("is 320x240, and is stretched" in capsys.readouterr().err) == is_stretched


def test_check_gives_the_reprojection_error(capsys):
    Path("cameras.txt").write_text("1 PINHOLE 320 240 300 300 160 120\n")
    Path("images.txt").write_text("1 1 0 0 0 0 0 0 1 a.png\n163 124 1 238 124 2\n")  # each is off by 3 and 4
    Path("points3D.txt").write_text("1 0 0 4 0 0 0 0 1 0\n2 1 0 4 0 0 0 0 1 1\n")
    main(["check", "cameras.txt"])
    assert "reprojection error 5 px" in capsys.readouterr().err


def test_check_tells_of_a_photo_of_another_shape(capsys):
    Image.new("RGB", (320, 180)).save("wide.png")
    with pytest.warns(UserWarning, match="320x180"):
        fl.check(fl.load(write_ring()).set("photo.path", "wide.png"))
    main(["check", "ring", "--set", "photo.path=wide.png"])
    assert "320x180" in capsys.readouterr().err
