import shutil
from pathlib import Path

import pytest

import frustumlab as fl
from helpers import SAMPLES, draw
from tools import symlink

TEXT = '# mine\n[[objects]]\nmesh = "../models/t.obj"\n'


@pytest.fixture
def model(tmp_path):
    """project/scenes/a.toml names this model. In deep/er there are links to the scene and to its folder."""
    for folder in ("project/scenes", "project/models", "deep/er"):
        Path(folder).mkdir(parents=True)
    Path("project/scenes/a.toml").write_text(TEXT)
    symlink(tmp_path / "project/scenes/a.toml", "deep/er/file.toml")
    symlink(tmp_path / "project/scenes", "deep/er/folder")
    return str(shutil.copy(SAMPLES / "house.obj", tmp_path / "project/models/t.obj"))


@pytest.mark.parametrize("link", ["deep/er/file.toml", "deep/er/folder/a.toml", "deep/er/folder/../scenes/a.toml"])
def test_a_scene_opens_and_saves_through_a_link(link, model):
    scene = fl.load(link)
    assert scene.objects[0].mesh == model
    fl.save(scene.set("objects.0.spin", 3.5), link)
    assert Path("project/scenes/a.toml").read_text() == TEXT + "spin = 3.5\n"
    assert Path("deep/er/file.toml").is_symlink()


def test_new_files_written_through_a_link_open_from_both_sides(model, cli):
    scene = fl.load(model).add(([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 1, 2)]))
    fl.save(scene, "deep/er/file.toml")
    assert (draw(fl.load("project/scenes/a.toml")) == draw(scene)).all()
    cli("render", model, "--size", "9x9", "-o", "deep/er/folder/a.png")
    symlink("project/scenes/a.png", "link.png")
    for picture in ("deep/er/folder/a.png", "project/scenes/a.png", "link.png"):
        assert fl.load(picture).objects[0].mesh == model


def test_a_path_that_is_relative_to_the_link_still_works(model, tmp_path):
    Path("project/models").rename("deep/models")
    assert fl.load("deep/er/file.toml").objects[0].mesh == str(tmp_path / "deep/models/t.obj")


def test_the_real_folder_comes_before_the_link(model):
    shutil.copytree("project/models", "deep/models")
    assert fl.load("deep/er/file.toml").objects[0].mesh == model


def test_a_model_is_found_up_from_a_link(model):
    assert fl.load("deep/er/folder/../models/t.obj").objects[0].mesh == model


def test_a_link_to_a_model_finds_its_materials():
    Path("real").mkdir()
    Path("real/a.obj").write_text("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n")
    Path("real/a.mtl").write_text("newmtl red\nKd 1 0 0\n")
    symlink("real/a.obj", "link.obj")
    assert fl.load_mesh("link.obj").face_colors.tolist() == [[255, 0, 0]]
