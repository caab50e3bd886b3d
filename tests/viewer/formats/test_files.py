import errno
import os
import signal
from pathlib import Path

import pytest
from PIL import Image

import frustumlab as fl
from helpers import python
from tools import symlink


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Path("a.toml").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(fl.InputError, match="no space left"):
        fl.save(fl.Scene(), "a.toml")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.toml", "old")]


@pytest.mark.parametrize("words", [["check", "--fix", "a.toml"], ["render", "--size=9x9", "--frames=5", "-o", "a.png"]])
def test_sigterm_leaves_no_partial_file(words):
    code = "import os, signal; os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)"
    result = python("-c", f"{code}; from frustumlab.cli import main; main({words})")
    assert (result.returncode, result.stderr) == (128 + signal.SIGTERM, "")
    assert not list(Path().iterdir())


@pytest.fixture
def inputs():
    """Makes a scene with a photo, a model, its MTL and its texture. At the end, all must be as they were."""
    for name in ("photo.png", "other.png", "texture.png", "step.png", "n-0002.png"):
        Image.new("RGB", (4, 4), "red").save(name)
    Path("m.obj").write_text("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    Path("m.mtl").write_text("newmtl a\nmap_Kd -s 1 1 1 texture.png\n")
    Path("k.yaml").write_text("K: [9, 0, 4, 0, 9, 4, 0, 0, 1]\nwidth: 9\nheight: 9\n")
    Path("s.toml").write_text(
        'photo.path = "photo.png"\n[[objects]]\nmesh = "m.obj"\n[[steps]]\nset."photo.path" = "step.png"\n'
    )
    Path("sub").mkdir()
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    yield
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize(
    "words",
    [
        "--set photo.path=photo.png -o ./photo.png",
        "s.toml -o sub/../photo.png",
        "s.toml --set photo.path=other.png -o photo.png",
        "s.toml --set photo.path=other.png -o other.png",
        "s.toml -o step.png",
        "s.toml -o texture.png",
        "m.obj -o texture.png",
        "--set photo.path=n-0002.png --frames 3 -o n.png",
    ],
)
def test_a_render_does_not_replace_an_input(words, inputs, cli):
    assert "would be lost" in cli("render", *words.split(), status=2)


@pytest.mark.parametrize("link", [symlink, os.link])
@pytest.mark.parametrize(
    ("source", "target"), [("s.toml", "photo.png"), ("s.toml", "m.mtl"), ("m.obj", "m.obj"), ("k.yaml", "k.yaml")]
)
def test_no_output_replaces_an_input_through_a_link(link, source, target, inputs, cli):
    for name in ("out.svg", "out.toml"):
        link(target, name)
    assert "would be lost" in cli("render", source, "--view", "side", "-o", "out.svg", status=2)
    assert "would be lost" in cli("check", source, "--fix", "out.toml", status=2)
    if link is symlink or target in ("photo.png", "m.obj"):  # a scene does not know its source or side files
        with pytest.raises(fl.InputError, match="would be lost"):
            fl.save(fl.load(source), "out.toml")


def test_an_exported_png_is_not_rendered_over_itself(cli):
    cli("render", "--size", "9x9", "-o", "a.png")
    before = Path("a.png").read_bytes()
    assert "would be lost" in cli("render", "a.png", "--view", "depth", "-o", "a.png", status=2)
    assert Path("a.png").read_bytes() == before


def test_decode_does_not_replace_its_standard_input(cli, monkeypatch):
    Path("a.toml").write_text("gluPerspective(60, 1.5, 1, 10)")
    with open("a.toml") as file:
        monkeypatch.setattr("sys.stdin", file)
        assert "would be lost" in cli("decode", "-", "-o", "a.toml", status=2)


def test_a_mesh_is_not_saved_over_a_model_of_the_same_name():
    scene = fl.Scene().add(([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 1, 2)]))
    fl.save(scene, "a.toml")
    (model,) = Path().glob("*.ply")
    fl.save(scene.add(model), "a.toml")  # the same content, so there is nothing to write
    model.write_text("edited since")
    with pytest.raises(fl.InputError, match="would be lost"):
        fl.save(scene.add(model), "a.toml")
