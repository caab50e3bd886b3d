"""Saving over a hand-written scene changes what changed, and nothing else."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import frustumlab as fl
from frustumlab.formats.scene_file import write_scene
from helpers import SAMPLES, changed, python

SECTIONS = '''# My scene
title = 'Café'   # shown above
notes = """
[camera]
# not a comment"""

[projection]  # the lens
kind = "Perspective"
near = 1e-1    # metres
far  = 1_000
# fov_y = 50

# ---- Things ----

# the first pass
[[passes]]
name = "world"

# the floor
[[objects]]
mesh = "plane"
color = "#FFF"  # floor colour
position = [0, -1.50, +2]  # floor place

# the second pass
[[passes]]
name = "overlay"
camera.kind = "look_at"  # its own
camera.eye = [0, 0, 9]

  # pass state
  [passes.state]
  cull = "back"

# the house
[[objects]]
mesh = './house.obj'
spin = 0  # house spin

# the ring
[[objects]]
mesh = "torus"
matrix = [
  [1, 0, 0, 0],  # ring row
  [0, 1, 0, 0],
  [0, 0, 1, 0],
  [0, 0, 0, 1],
]

[[steps]]
text = "Swap it"
set.objects.0.mesh = "house.obj"  # step model
set."projection.near" = 2

# The end
'''
DOTTED = """# My scene
projection.kind = "perspective"  # the lens
state.cull = "back"
projection.near = 1e-1  # metres
camera = { kind = "look_at", eye = [0, 0, 5.0] }  # from the front
image.width = 3_00
passes = [{ name = "world" }, { name = "overlay", state = { cull = "back" } }]
steps = [{ text = "Closer", set = { "projection.near" = 2 } }]
objects = [  # things
  # the floor
  { mesh = "plane", position = [0, -1.50, +2] },  # floor place
  { mesh = './house.obj' },  # the house
  { mesh = "torus" }  # the ring
]
"""


def written(text, name="a.toml"):
    shutil.copy(SAMPLES / "house.obj", ".")
    Path(name).write_bytes(text.encode())
    return fl.load(name)


def saved(scene, name="a.toml"):
    fl.save(scene, name)
    assert fl.load(name) == scene
    return Path(name).read_bytes().decode()


@pytest.mark.parametrize("text", [SECTIONS, DOTTED])
@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_the_changed_numbers_are_rewritten(text, start, newline):
    text = start + text.replace("\n", newline)
    scene = written(text)
    assert saved(scene) == text
    scene = changed(scene, projection__near=0.25, objects__0__position__0=7)
    assert saved(scene) == text.replace("1e-1", "0.25").replace("[0, -1.50", "[7, -1.50")


def test_a_new_key_goes_into_its_table_and_a_new_table_into_its_pass():
    scene = changed(written(SECTIONS), objects__1__color="#102030", passes__0__style={"lit": False})
    expected = SECTIONS.replace("house spin\n", 'house spin\ncolor = "#102030"\n')
    assert saved(scene) == expected.replace('"world"\n', '"world"\n\n[passes.style]\nlit = false\n')


def test_comments_move_and_go_with_their_objects():
    scene = written(SECTIONS)
    floor, _, ring = scene.objects
    text = saved(scene.set("objects", [ring, {"mesh": "sphere", "spin": 9}, floor.replace(spin=5)]))
    assert re.findall(r'(#.*\n)?\[\[objects\]\]\n(?:name.*\n)?mesh = "(\w+)"', text) == [
        ("# the ring\n", "torus"),
        ("", "sphere"),
        ("# the floor\n", "plane"),
    ]
    assert set(SECTIONS.splitlines()) - set(text.splitlines()) == {
        "# the house",
        "mesh = './house.obj'",
        "spin = 0  # house spin",
    }


def test_comments_move_and_go_with_inline_objects():
    scene = written(DOTTED)
    floor, _, ring = scene.objects
    assert saved(scene.set("objects", [ring, floor])).partition("objects = ")[2] == (
        '[  # things\n  { mesh = "torus" },  # the ring\n  # the floor\n'
        '  { mesh = "plane", position = [0, -1.50, +2] },  # floor place\n]\n'
    )


def test_saving_elsewhere_keeps_the_text_and_redoes_the_paths():
    scene = written(SECTIONS)
    Path("out").mkdir()
    write_scene(scene, Path("out/b.toml"), original=Path("a.toml"))
    expected = SECTIONS.replace('"house.obj"', '"../house.obj"').replace("'./house.obj'", '"../house.obj"')
    assert Path("out/b.toml").read_text("utf-8") == expected
    assert fl.load("out/b.toml") == scene


@pytest.mark.parametrize("output", ["a.toml", "./b.toml"])
def test_a_fix_keeps_the_comments(output, cli):
    text = '# Mine\n[projection]\nkind = "perspective"  # lens\nnear = 0  # too near\nfar = 1e2\n'
    written(text)
    cli("check", "a.toml", "--fix", output, status=1)
    assert re.fullmatch(re.escape(text).replace(r"near\ =\ 0", r"near = [\d.]+"), Path(output).read_text())
    cli("check", output)


VALUES = {
    "title": ["", 'a "b"\n# c'],
    "projection.kind": ["frustum", "intrinsics", "matrix", "perspective"],
    "camera.kind": ["matrix", "look_at"],
    "state.cull": ["none", "front"],
    "state.depth_test": [False, True],
    "image.width": [None, 64],
    "image.height": [None, 48],
    "photo.path": [None, "photos/a.jpg"],
    "passes.0.camera": [None, {"kind": "look_at", "eye": (1, 2, 3)}],
    "passes.1.camera": [None, {"kind": "matrix"}],
    "passes.1.state": [None, {}, {"depth_test": False}],
    "objects.0.mesh": ["sphere", "house.obj", [(0, 0, 0), (1, 0, 0), (0, 1, 0)]],
    "objects.0.name": ["", "#1"],
    "objects.0.color": [None, "#123456"],
    "objects.1.matrix": [None, [(2, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)]],
    "objects.1.passes": [(), (0, 1)],
    "steps.0.set": [{}, {"projection.near": 3, "state.cull": "back"}, {"objects.0.mesh": "cube", "objects.0.spin": 1}],
}


@settings(max_examples=150)
@given(st.sampled_from([SECTIONS, DOTTED, "# My scene", "# My scene\nobjects = []"]), st.randoms(use_true_random=True))
def test_whatever_is_changed_reads_back_equal_and_keeps_the_first_comment(text, random):
    scene = written(text)
    for _ in range(3):
        for key in random.sample(list(VALUES), 3):
            name, index, *_ = (*key.split("."), "")
            if not index.isdigit() or int(index) < len(scene.get(name)):
                scene = scene.set("passes", scene.passes or [{}, {}]).set(key, random.choice(VALUES[key]))
        objects = [*scene.objects, {"mesh": "cube", "spin": random.random()}]
        scene = scene.set("objects", random.sample(objects, random.randint(0, len(objects))))
        scene = scene.set("passes", random.sample(scene.passes, len(scene.passes)))
        text = saved(scene)
        assert text.startswith("# My scene")
        assert "could not be edited" not in text


def test_one_change_among_ten_thousand_objects_changes_one_line():
    text = "".join(f"\n# number {index}\n[[objects]]\nspin = {index}\n" for index in range(10_000))
    fl.save(written(text).set("objects.5000.spin", -1), "a.toml")
    assert Path("a.toml").read_text() == text.replace("spin = 5000\n", "spin = -1\n")


def test_tomlkit_is_loaded_only_for_a_hand_written_file():
    code = "import sys, frustumlab as fl\nfor _ in 'ab': fl.save(fl.Scene(), 'a.toml')\nprint('tomlkit' in sys.modules)"
    assert python("-c", code).stdout == "False\n"


def test_a_file_that_cannot_be_edited_stays_in_the_new_one_as_comments():
    text = "[[steps]]\n[steps.set.projection]  # mine\nnear = 2\n"
    result = saved(written(text).set("steps.0.set", {"projection.near": 2, "title": "new"}))
    assert result.endswith("# [[steps]]\n# [steps.set.projection]  # mine\n# near = 2\n")
