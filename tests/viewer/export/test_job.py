import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import frustumlab as fl
from frustumlab.cli import main
from frustumlab.common.errors import Cancelled
from frustumlab.export.animation import Animation
from frustumlab.export.job import export
from frustumlab.export.request import Request
from frustumlab.scene.frame import Assets
from helpers import SAMPLES
from image_files import pixels_in


@pytest.mark.parametrize(
    ("name", "kind", "error"), [("a.png", "PNG", 0), ("a.WEBP", "WEBP", 0), ("é a.jpg", "JPEG", 2)]
)
def test_the_suffix_picks_the_format(name, kind, error, cli):
    cli("render", "-o", name, "--size", "200x100", "--time", 2)
    with Image.open(name) as image:
        assert image.format == kind
    assert np.abs(pixels_in(name) - fl.render(fl.Scene(), (200, 100), time=2)[..., :3].astype(int)).mean() <= error


def test_a_cancelled_animation_leaves_no_file():
    def stop_late(share):
        if share > 0.6:
            raise Cancelled

    with pytest.raises(Cancelled):
        export(fl.Scene(), Assets(), Request(size=(8, 8)), Path("a.png"), Animation(9), progress=stop_late)
    assert not list(Path().iterdir())


def test_a_png_brings_its_scene_back_and_holds_no_absolute_path(cli, tmp_path):
    shutil.copy(SAMPLES / "house.obj", ".")
    cli("render", "house.obj", "--set", "objects.0.spin=30", "--size", "90x60", "--time", 2, "-o", "a.png")
    assert tmp_path.name.encode() not in Path("a.png").read_bytes()
    cli("render", "a.png", "-o", "again.png", "--no-scene")
    assert np.array_equal(pixels_in("a.png"), pixels_in("again.png"))
    assert "holds no scene" in cli("check", "again.png", status=2)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-o a.bmp", '".bmp" is not one of'),
        ("-o nowhere/a.png", "no such folder"),
        ("-o a.gif --frames 1000000", "expected 1 to 3,600"),
        ("-o a.gif --frames 3000", "holds at most"),
        ("-o a.png --size 16385x1", "1 to 16384"),
        ("-o a.svg", "SVG and PDF are for"),
        ("-o a.jpg --transparent", "cannot be transparent"),
        ("-o a.jpg --frames 3", "an animation is"),
        ("-o a.png --view sied", 'Did you mean "side"'),
        ("-o a.gif --sweep state.cull=0:1", "only a number"),
        ("-o a.gif --sweep projection.near=1", "KEY=FROM:TO"),
        ("-o a.gif --sweep display.morph=0:2", "expected 0 to 1"),
        ("-o a.png --set objects.0.mesh=gone.stl", "no such file"),
    ],
)
def test_an_impossible_request_is_refused_and_leaves_no_file(words, message, cli):
    assert message in cli("render", *words.split(), status=2)
    assert not list(Path().iterdir())


def test_frames_of_an_earlier_longer_render_stay_and_are_named(capsys):
    for frames in ("5", "3"):
        assert capsys.readouterr().err == ""
        main(["render", "--size", "8x8", "--frames", frames, "-o", "n[1].png"])
    assert "left 2 frames that this one did not replace: n[1]-0004.png, n[1]-0005.png." in capsys.readouterr().err
    assert len(list(Path().iterdir())) == 5


@pytest.mark.parametrize(
    ("name", "fps", "milliseconds", "remark"),
    [("a.gif", 60, 20, "capped at 50"), ("a.gif", 50, 20, ""), ("a.gif", 35, 30, ""), ("a.webp", 100, 11, "capped")],
)
def test_a_frame_rate_that_browsers_would_slow_down_is_capped(name, fps, milliseconds, remark):
    remarks = export(fl.Scene(), Assets(), Request(size=(32, 32)), Path(name), Animation(3, fps=fps))
    with Image.open(name) as movie:
        movie.load()
        assert movie.info["duration"] == milliseconds
    assert [remark in each for each in remarks] == ([True] if remark else [])
