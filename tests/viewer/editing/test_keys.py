import json

import numpy as np
import pytest
from hypothesis import given, settings

import frustumlab as fl
from frustumlab.cli import main
from frustumlab.editing.passes import with_pass_added, with_passes_in_order
from frustumlab.scene.passes import Pass
from helpers import changed, seeds, trace
from pass_scenes import KINDS, SIZE

TWO_PASSES = fl.Scene(projection={"kind": "perspective", "fov_y": 70}, state={"cull": "back"}, passes=[{}, {}])


def test_a_key_inside_a_shared_table_gives_the_pass_its_own_copy():
    scene = changed(TWO_PASSES, passes__1__projection__near=2, passes__1__state__depth_test=False)
    assert (scene.passes[1].projection.fov_y, scene.passes[1].state.cull) == (70, "back")
    assert (scene.projection, scene.state, scene.passes[0]) == (TWO_PASSES.projection, TWO_PASSES.state, Pass())
    assert changed(scene, passes__1__projection=None, passes__1__state=None) == TWO_PASSES


def test_the_one_pass_of_a_plain_scene_can_be_set(cli):
    words = ["trace", "--point", "0,0,0", "--size", "200x100", "--json", "--set", "passes.0.viewport=[0.5,0,0.5,0.5]"]
    assert json.loads(cli(*words))["window"][:2] == [150, 25]
    assert "the list has" in cli("matrix", "--set", "passes.1.clear=depth", status=2)


def test_a_new_kind_in_a_pass_keeps_the_subjects_size_in_that_viewport():
    scene = changed(
        TWO_PASSES, passes__1__viewport=(0, 0, 0.25, 1), passes__1__camera__eye=(0, 0, 7), display__shown_pass=1
    )
    before = trace(scene, (0.3, 0.2, 0)).window[:2]
    for kind in ("orthographic", "intrinsics", "matrix"):
        np.testing.assert_allclose(trace(scene.set("passes.1.projection.kind", kind), (0.3, 0.2, 0)).window[:2], before)


def test_a_passs_number_can_be_swept(cli):
    fl.save(TWO_PASSES.set("objects.0.passes", 1), "a.toml")
    cli(
        "render",
        "a.toml",
        "--size",
        "64x48",
        "--sweep",
        "passes.1.projection.fov_y=20:90",
        "--frames",
        "2",
        "-o",
        "n.png",
    )
    assert [fl.load(f"n-000{number}.png").passes[1].projection.fov_y for number in (1, 2)] == [20, 90]


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=4)
@given(random=seeds)
def test_passes_matrices_and_vertices_come_back_from_a_file_and_a_png(kind, random):
    scene = changed(kind(random), image__width=SIZE[0], image__height=SIZE[1])
    fl.save(scene, "a.toml")
    assert fl.load("a.toml") == scene
    assert main(["render", "a.toml", "-o", "a.png"]) == 0
    assert fl.load("a.png") == scene


def test_reordering_and_removing_passes_keeps_each_object_in_its_pass():
    scene = with_pass_added(fl.Scene(), Pass(name="inset", viewport=(0, 0, 0.3, 0.3)), like=0).add("torus", passes=[1])
    assert [item.passes for item in scene.objects] == [(0, 1), (1,)]
    swapped = with_passes_in_order(scene, [1, 0])
    assert (swapped.passes[0].name, swapped.objects[1].passes, swapped.display.shown_pass) == ("inset", (0,), 0)
    assert with_passes_in_order(swapped, [1]) == fl.Scene()  # one plain pass is not listed
