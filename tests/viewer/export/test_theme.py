import pickle
from pathlib import Path

import pytest

import frustumlab as fl
from helpers import mask
from image_files import pixels_in
from sample_programs import WHOLE

DEFAULT, WHITE = "#14171c", "#ffffff"


def corner(scene, theme="light"):
    return "#" + bytes(fl.render(scene, (40, 30), theme=theme)[0, 0, :3]).hex()


def test_a_background_that_was_not_chosen_follows_the_theme_and_stays_unchosen_in_the_png(cli):
    cli("render", "--view", "both", "--theme", "light", "--size", "400x150", "-o", "a.png")
    assert mask(pixels_in("a.png")[:, :200], WHITE).mean() > 0.8
    assert mask(pixels_in("a.png")[1:-1, 199], "#5d6673").all()  # its edge
    assert not mask(pixels_in("a.png"), DEFAULT).any()  # not on the near plane either
    scene = fl.load("a.png")
    assert (scene.image.background, corner(scene), corner(scene, "dark")) == (DEFAULT, WHITE, DEFAULT)
    assert corner(pickle.loads(pickle.dumps(scene.set("image.width", 40)))) == WHITE


@pytest.mark.parametrize("color", ["#203040", DEFAULT])
@pytest.mark.parametrize("old_text", [None, "# mine\n", "[image]\nwidth = 40 # mine\n"])
def test_a_chosen_background_is_kept_and_saved_even_if_it_is_the_default_colour(color, old_text):
    path = Path("a.toml")
    if old_text:
        path.write_text(old_text)
    plain = fl.load(path) if old_text else fl.Scene()
    fl.save(plain.set("image.background", color), path)
    assert corner(fl.load(path)) == color
    fl.save(plain, path)
    assert corner(fl.load(path)) == WHITE


def test_a_programs_clear_colour_is_chosen():
    scene = fl.load(WHOLE / "glut_robot.c")
    assert corner(scene) == corner(scene, "dark") != WHITE
