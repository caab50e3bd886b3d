import json

import numpy as np
import pytest
from hypothesis import given, settings

import frustumlab as fl
from frustumlab.analysis.depth_test import run_depth_test
from frustumlab.analysis.pixel_history import pixel_history
from frustumlab.analysis.rasteriser import Grid, rasterise
from helpers import BLACK, GREEN, RED, changed, draw, flat, frame_of, mask, seeds
from pass_scenes import KINDS, SIZE


def rasterised_objects(scene):
    """The object that the rasteriser finds at each pixel, or -1."""
    frame, grid = frame_of(scene, SIZE), Grid((0.5, 0.5), 1.0, *SIZE)
    fragments = rasterise(frame, frame.passes, grid)
    winner = run_depth_test(frame, frame.passes, grid, fragments).winner
    objects = np.array([*(frame.draws[row].object_index for row in fragments.draw), -1])
    return objects[winner].reshape(SIZE[::-1])


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=settings().max_examples // 6)
@given(random=seeds)
def test_the_rasteriser_finds_the_gpus_winner_through_all_passes(kind, random):
    scene = kind(random)
    pixels = draw(scene, SIZE)
    drawn = np.full(SIZE[::-1], -1)
    for index, item in enumerate(scene.objects):
        drawn[mask(pixels, item.color)] = index
    # Drivers differ in the last pixel of a line, and in a point whose centre is just outside the viewport.
    assert (rasterised_objects(scene) != drawn).sum() <= 20


@pytest.mark.parametrize(("primitive", "most_wrong"), [("lines", 0.05), ("points", 0)])
def test_lines_and_points_cover_the_gpus_pixels(primitive, most_wrong):
    vertices = np.random.default_rng(2).uniform(-1, 1, (20, 3)).tolist()
    if primitive == "lines":
        vertices += [(0.3, -0.2, 0), (0.1, -0.4, 9)]  # through the eye plane
    scene = flat({"mesh": vertices, "primitive": primitive, "color": RED})
    drawn = mask(draw(scene, SIZE), RED)
    assert ((rasterised_objects(scene) == 0) != drawn).sum() <= most_wrong * drawn.sum()


def test_a_history_names_the_pass_the_line_and_the_clear(cli):
    line = {"name": "axis", "mesh": [(-1, 0, 0), (1, 0, 0)], "primitive": "lines", "color": GREEN}
    scene = flat({"mesh": "plane", "name": "wall", "color": RED, "position": (0.1, 0, 0)})
    scene = scene.replace(passes=[{}, {"name": "gizmo", "clear": "both"}]).add(**line, passes=[1])
    wiped, seen = pixel_history(frame_of(scene, (101, 101)), (50, 50)).hits
    assert (wiped.fate, seen.fate) == ("overwritten", "visible")
    assert wiped.why.endswith('wiped by the clear of pass "gizmo"')
    assert mask(draw(scene, (101, 101)), BLACK)[45, 50]
    fl.save(scene, "a.toml")
    words = ["trace", "a.toml", "--size", "101x101", "--pixel", "50,50"]
    assert 'It shows line 0 of "axis", 4 away, from pass "gizmo".' in cli(*words)
    assert [(each["object"], each["pass"]) for each in json.loads(cli(*words, "--json"))["fragments"]] == [
        (0, 0),
        (1, 1),
    ]


def test_the_object_under_a_pixel_is_found_among_ten_thousand():
    cubes = [
        {"position": (index % 100 - 50, index // 100 - 50, 0), "scale": (0.5, 0.5, 0.5)} for index in range(10_000)
    ]
    projection = {"kind": "orthographic", "left": -50.5, "right": 49.5, "bottom": -50.5, "top": 49.5}
    frame = frame_of(changed(flat(*cubes), projection=projection), (500, 500))
    assert pixel_history(frame, (5 * 37 + 2, 5 * 20 + 2)).visible.object == (99 - 20) * 100 + 37
