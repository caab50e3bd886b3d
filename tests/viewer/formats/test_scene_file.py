import math
import shutil
from pathlib import Path

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

import frustumlab as fl
from helpers import SAMPLES, changed, draw

CLEAN = """format = 1
title = "Café"
notes = \"\"\"
two
lines\"\"\"
[projection]
kind = "perspective"
near = 0.5
[[objects]]
mesh = "torus"
"""


def test_a_scene_saved_in_format_1_opens_whole():
    scene = fl.load(SAMPLES / "format-1.toml")
    expected = {
        "title": "Format 1",
        "exercise": True,
        "image.width": 320,
        "projection.fx": 500,
        "projection.far": math.inf,
        "projection.distortion": (-0.2, 0.05),
        "camera.tvec": (0.1, 0.2, 4),
        "state.api": "vulkan",
        "state.depth_bits": 16,
        "style.see_through": True,
        "display.draw_limit": 9,
        "photo.scene_opacity": 0.5,
        "objects.0.reverse_winding": True,
        "objects.1.mesh": str(SAMPLES / "house.obj"),
        "steps.0.set": {"projection.near": 2.0},
    }
    assert {key: scene.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(" = ", "\t=\t").replace("\n[", "\n\n\n  [").encode(),
        CLEAN.replace("perspective", "Perspective").replace("torus", "Torus").rstrip().encode(),
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(data):
    Path("clean.toml").write_bytes(CLEAN.encode())
    Path("Mi escena é.TOML").write_bytes(data)
    assert fl.load("Mi escena é.TOML") == fl.load("clean.toml")
    assert fl.load("clean.toml").notes == "two\nlines"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '[projection]\nkind="perspective"\nfovy=3',
            'projection.fovy: unknown key for kind "perspective". Did you mean "fov_y"',
        ),
        ("[projection]\nnear=1", "projection.kind: missing"),
        ('[state]\ncull="both"', 'state.cull: "both" is not one of none, back, front'),
        ("[[objects]]\n[[objects]]\nposition=[1,2]", "objects.1.position: expected 3 numbers, found 2"),
        ('[[objects]]\nmesh="cueb"', 'Did you mean "cube"'),
        ('[[objects]]\ncolor="red"', "objects.0.color: expected a colour"),
        ("[[objects]]\nspin=nan", "objects.0.spin: expected a number"),
        ("[[objects]]\nspin=1,5", "line 2.*Decimals take a point"),
        ('[[objects]]\nmesh="C:\\Users\\a.obj"', "Write a Windows path with /"),
        ("format =\N{NO-BREAK SPACE}1", "no-break space"),
        ("[[objects]]\npasses=[0, 2]", "objects.0.passes: there is no pass 2: the scene has 1"),
        ("[display]\nshown_pass=1", "display.shown_pass: there is no pass 1"),
        ("[[passes]]\nviewport=[0, 0, -1, 1]", "passes.0.viewport: expected left, top, width and height"),
        ("[[passes]]\n[passes.camera]\neye=[1,2,3]", "passes.0.camera.kind: missing"),
        ("[[objects]]\nmesh=[[0, 0, 0], [1, 1]]", "objects.0.mesh: expected 3 numbers, found 2"),
        ("[objects]", r"each headed \[\[objects\]\]"),
        ("[image]\nwidth=0", "image.width: expected 1 to 16384"),
        ("format=2", "from a newer Frustum Lab"),
        ("[[objects]]\n" * 10_001, "the limit is 10,000"),
        ("#" * (33 << 20), "the limit is 32 MB"),
        ("a=" + "[" * 5000, "nested too deeply|not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_a_malformed_file_names_the_key_and_the_cause(text, message):
    Path("bad.toml").write_text(text, "utf-8")
    with pytest.raises(fl.InputError, match=f"^bad.toml: .*({message})"):
        fl.load("bad.toml")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(encoding):
    Path("bad.toml").write_bytes(CLEAN.encode(encoding))
    with pytest.raises(fl.InputError, match="not UTF-8"):
        fl.load("bad.toml")


@given(st.text(), st.text(min_size=1), st.floats(-1e30, 1e30), st.sampled_from(["frustum", "intrinsics", "matrix"]))
def test_a_saved_scene_reads_back_equal(notes, name, number, kind):
    scene = changed(notes=notes, objects__0__name=name, camera__eye__0=number, state__clear_depth=number)
    scene = changed(scene, projection__kind=kind, steps=[{"text": notes, "set": {"title": name}}])
    fl.save(scene, "scene.toml")
    assert fl.load("scene.toml") == scene


def test_no_objects_is_not_the_default_cube():
    fl.save(fl.Scene(objects=[]), "empty.toml")
    assert fl.load("empty.toml").objects == ()


def test_a_scene_saved_elsewhere_finds_its_model_even_after_both_move():
    Path("project/scenes").mkdir(parents=True)
    shutil.copy(SAMPLES / "house.obj", "project")
    scene = fl.load("project/house.obj")
    fl.save(scene, "project/scenes/a.toml")
    before = draw(scene)
    Path("project").rename("moved")
    assert np.array_equal(draw(fl.load("moved/scenes/a.toml")), before)


def test_a_mesh_from_arrays_is_saved_beside_the_scene():
    ball = trimesh.creation.icosphere(1)
    scene = fl.Scene().add(ball, position=(1, 0, 0))
    fl.save(scene, "a.toml")
    assert scene.camera == fl.Scene().camera
    np.testing.assert_allclose(fl.load_mesh(fl.load("a.toml").objects[1].mesh).triangles, ball.triangles, atol=1e-6)
