import io
import pickle
from pathlib import Path

import numpy as np
import pytest

import frustumlab as fl
from frustumlab.formats.paste.names import UnknownNames
from frustumlab.records.fields import FieldError
from helpers import SAMPLES
from image_files import pixels_in


def test_a_scene_shows_itself_in_a_notebook():
    assert np.array_equal(pixels_in(io.BytesIO(fl.Scene()._repr_png_())), fl.render(fl.Scene(), (640, 360))[..., :3])


@pytest.mark.parametrize("error", [fl.InputError("bad."), FieldError("a.b", "bad."), UnknownNames(["width"])])
def test_an_error_can_come_back_from_another_process(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_render_and_check_take_a_lesson_or_a_model_as_the_command_line_does(cli):
    assert [each.message for each in fl.check("z-fighting")] == [
        each.message for each in fl.check(fl.load("z-fighting"))
    ]
    cli("render", SAMPLES / "house.obj", "--size", "40x90", "-o", "a.png")
    assert np.array_equal(fl.render(SAMPLES / "house.obj", (40, 90))[..., :3], pixels_in("a.png"))


def test_an_exported_png_keeps_its_time_and_size_unless_they_are_given(cli):
    cli("render", "--size", "90x60", "--time", 2, "-o", "a.png")
    assert np.array_equal(fl.render("a.png")[..., :3], pixels_in("a.png"))
    assert np.array_equal(fl.render(Path("a.png"), (30, 20), time=0), fl.render(fl.Scene(), (30, 20)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fl.render(None), "scene: expected a Scene, a file's path or a lesson's name, found NoneType"),
        (lambda: fl.check({"title": "a"}), "scene: .* found dict"),
        (lambda: fl.render(fl.Scene(), 800), r"size: expected \(width, height\), found 800"),
        (lambda: fl.check(fl.Scene(), "800x600"), "size: expected"),
        (lambda: fl.render(fl.Scene(), time="2"), "time: expected seconds, found '2'"),
        (lambda: fl.render(fl.Scene(), samples=None), "samples: expected 1 to 16"),
        (lambda: fl.render(fl.Scene(), theme=["dark"]), "theme:"),
        (lambda: fl.render(fl.Scene(), transparent="false"), "transparent: expected True or False"),
        (lambda: fl.save("a.toml", fl.Scene()), "scene: expected a Scene, found str"),
        (lambda: fl.save(fl.Scene(), io.StringIO()), "path: expected a file's path"),
        (lambda: fl.load(fl.Scene()), "source: expected a file's path, found Scene"),
        (lambda: fl.load("a\0.toml"), "null character"),
        (lambda: fl.load("z-fighting", camera=1.5), "camera: expected a name or a number"),
        (lambda: fl.load_mesh(3), "path: expected"),
        (lambda: fl.show("z-fighting"), "scene: expected a Scene"),
        (lambda: fl.Scene().set(0, 1), "expected a dotted key"),
        (lambda: fl.Scene().get(0), "expected a dotted key"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, message):
    with pytest.raises(fl.InputError, match=message):
        call()
