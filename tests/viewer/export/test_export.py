import io
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import frustumlab as fl
from frustumlab.common.errors import Cancelled
from frustumlab.export.animation import Animation
from frustumlab.export.job import export
from frustumlab.export.request import VIEWS, Request
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import LIGHT
from frustumlab.figures.shapes import Label
from frustumlab.figures.side_view import Orbit, lay_out_side_view
from frustumlab.scene.frame import Assets
from helpers import RED, SAMPLES, changed, draw, extent, flat, frame_of, mask


def pixels_in(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


@pytest.mark.parametrize(
    ("name", "kind", "error"), [("a.png", "PNG", 0), ("a.WEBP", "WEBP", 0), ("é a.jpg", "JPEG", 2)]
)
def test_the_suffix_picks_the_format(name, kind, error, cli):
    cli("render", "-o", name, "--size", "200x100", "--time", 2)
    with Image.open(name) as image:
        assert image.format == kind
    assert np.abs(pixels_in(name) - fl.render(fl.Scene(), (200, 100), time=2)[..., :3].astype(int)).mean() <= error


def test_both_has_the_camera_view_on_the_left():
    both = fl.render(fl.Scene(), (600, 300), view="both")
    assert np.array_equal(both[:, :300], fl.render(fl.Scene(), (300, 300)))
    np.testing.assert_allclose(both[:, 300:], fl.render(fl.Scene(), (300, 300), view="side").astype(int), atol=2)


WRONG = [
    {"projection__near": 0},
    {"projection__near": 10},
    {"projection__far": -1},
    {"projection__fov_y": 0},
    {"projection__fov_y": 180},
    {"camera__up": (0, 0, 1)},
    {"camera__eye": (3e38, 0, 0)},
    {"objects__0__scale": (0, 0, 0)},
    {"objects": []},
    {"projection": {"kind": "matrix", "rows": np.zeros((4, 4))}},
]


@pytest.mark.parametrize("changes", WRONG, ids=lambda changes: str(changes)[:40])
def test_a_wrong_scene_still_has_every_view(changes):
    scene = changed(display__vanishing_points=True, display__morph=0.5, **changes)
    for view in VIEWS:
        pixels = fl.render(scene, (320, 200), view=view, samples=1)
        assert pixels[..., 3].min() == 255
        assert view in ("camera", "depth") or pixels[..., 0].max() > 150  # at least its labels


@pytest.mark.parametrize(("view", "label"), [("section", "near 1"), ("precision", "16-bit"), ("side", "far 10")])
@pytest.mark.parametrize(("theme", "background"), [("light", "#ffffff"), ("dark", "#1b1f26")])
def test_figures_are_true_vectors_with_text_as_text(view, label, theme, background, cli):
    name = "<b>&é</b>"
    for suffix in ("svg", "pdf"):
        cli(
            "render",
            "--view",
            view,
            "--theme",
            theme,
            "--set",
            f"objects.0.name={name}",
            "--set",
            f"title={name}",
            "-o",
            f"a.{suffix}",
        )
    elements = list(ElementTree.parse("a.svg").iter())
    texts = [each.text.strip() for each in elements if each.tag.endswith("}text")]
    assert label in texts
    assert name in texts
    assert background in [each.get("fill") for each in elements]
    assert not {each.tag.rpartition("}")[2] for each in elements} & {"image", "b"}
    assert b"/Font" in Path("a.pdf").read_bytes()
    assert b"/Subtype /Image" not in Path("a.pdf").read_bytes()


def test_labels_that_can_fall_on_an_object_have_a_plate_behind_them():
    stage = lay_out_side_view(frame_of(fl.Scene()), Orbit(), (720, 440), LIGHT, Marks())
    plates = {shape.text: shape.plate for shape in stage.shapes if isinstance(shape, Label)}
    assert plates == dict.fromkeys(["x", "y", "z", "eye", "up", "near 1", "far 10"], LIGHT.background)


@pytest.mark.parametrize("suffix", [".gif", ".webp", ".png"])
def test_a_sweep_runs_from_one_end_to_the_other(suffix, cli):
    fl.save(flat({"mesh": "plane", "color": RED}), "a.toml")
    cli(
        "render",
        "a.toml",
        "--sweep",
        "projection.fov_y=30:90",
        "--frames",
        3,
        "--size",
        "200x200",
        "--samples",
        1,
        "-o",
        f"a{suffix}",
    )
    if suffix == ".png":
        frames = [pixels_in(f"a-000{number}.png") for number in (1, 2, 3)]
    else:
        with Image.open(f"a{suffix}") as movie:
            frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(movie)]
    assert [extent(mask(frame, RED))[1] for frame in frames] == pytest.approx(
        25 / np.tan(np.radians([15, 30, 45])), abs=1
    )


def test_frames_alone_make_one_turn_of_the_spin(cli):
    cli("render", "--frames", 4, "--size", "160x120", "--samples", 1, "-o", "a.png")
    assert np.array_equal(pixels_in("a-0004.png"), draw(fl.Scene(), time=9))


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


def test_a_scene_shows_itself_in_a_notebook():
    assert np.array_equal(pixels_in(io.BytesIO(fl.Scene()._repr_png_())), fl.render(fl.Scene(), (640, 360))[..., :3])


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
