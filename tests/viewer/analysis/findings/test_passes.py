"""Findings in scenes of several passes, and in objects with matrices, lines and points."""

import json

import numpy as np
import pytest

import frustumlab as fl
from frustumlab.analysis.findings import mend
from helpers import BLUE, GREEN, RED, changed, frame_of, problems
from pass_scenes import FLAT_CAMERA, PIXELS, SIZE

CUBE = {"name": "crate", "rotation": (25, 35, 0), "scale": (1.5, 1.5, 1.5)}
PANEL = {"name": "panel", "mesh": "plane", "color": GREEN, "position": (80, 60, -0.9), "scale": (150, 30, 1)}
HUD = fl.Scene(
    image={"width": SIZE[0], "height": SIZE[1]},
    passes=[{"name": "world"}, {"name": "hud", "projection": PIXELS, "camera": FLAT_CAMERA, "clear": "depth"}],
    objects=[CUBE, PANEL | {"passes": [1]}],
)
SPLIT = fl.Scene(
    passes=[
        {"viewport": (0, 0, 0.5, 1)},
        {"viewport": (0.5, 0, 0.5, 1), "camera": {"kind": "look_at", "eye": (4, 1, 0)}},
    ],
    objects=[CUBE | {"passes": [0, 1]}],
)
SKY = {"name": "sky", "color": BLUE, "scale": (3, 3, 3), "position": (0, 0, 4)}
TRANSLATION = np.array([[1, 0, 0, 0.3], [0, 1, 0, 0.2], [0, 0, 1, -0.5], [0, 0, 0, 1]])
ON_THE_FLOOR = np.array([[1, 0.5, 0, 0], [0, 0, 0, -1], [0, 0.3, 1, 0], [0, 0, 0, 1]])

HEALTHY = {
    "hud": HUD,
    "hud with no depth test": changed(HUD, passes__1__clear="none", passes__1__state__depth_test=False),
    "split": SPLIT,
    "sky first, with no depth writes": fl.Scene(
        passes=[{"state": {"depth_write": False}, "style": {"edges": False}}, {}], objects=[SKY, CUBE | {"passes": [1]}]
    ),
    "gizmo over everything": fl.Scene(
        passes=[{}, {"state": {"depth_test": False}}],
        objects=[CUBE, {"mesh": [(0, 0, 0), (1, 0, 0)], "primitive": "lines", "color": RED, "passes": [1]}],
    ),
    "matrix": fl.Scene(objects=[{"matrix": TRANSLATION}]),
    "flat shadow": changed(
        fl.Scene(objects=[CUBE, {"matrix": ON_THE_FLOOR, "color": "#000"}]), camera__eye=(0, 2, 5), style__edges=False
    ),
    "one level line": fl.Scene(objects=[{"mesh": [(-1, 0, 0), (1, 0, 0)], "primitive": "lines"}]),
    "a few points": fl.Scene(objects=[CUBE | {"primitive": "points"}]),
}
BROKEN = [
    ("depth-not-cleared", 1, changed(HUD, passes__1__clear="none")),
    ("near-not-positive", 0, changed(HUD, projection__near=0)),
    ("clipped-far", 1, changed(HUD, objects__1__position__2=-5)),
    ("inside-out", 1, changed(HUD, passes__1__state__cull="back")),
    ("no-depth-test", 1, changed(SPLIT, passes__1__state__depth_test=False, objects__0__rotation=(25, 125, 0))),
    ("depth-compare", 1, changed(HUD, passes__1__state__clear_depth=0)),
    ("aspect-mismatch", 0, changed(SPLIT, projection__aspect=16 / 9)),
    ("viewport-mismatch", 1, changed(SPLIT, passes__1__viewport=(640, 0, 640, 720))),
    ("behind-camera", 1, changed(SPLIT, passes__1__camera__target=(9, 1, 0))),
    (
        "coplanar",
        0,
        fl.Scene(
            passes=[{}, {"state": {"cull": "back"}}],
            objects=[{"mesh": "plane", "scale": (2, 2, 2)}, {"mesh": "plane", "color": RED, "passes": [1]}],
        ),
    ),
    ("matrix-transposed", 0, fl.Scene(objects=[{"matrix": TRANSLATION.T}])),
    ("matrix-singular", 0, fl.Scene(objects=[CUBE, {"matrix": np.zeros((4, 4))}])),
    ("inside-out", 0, fl.Scene(objects=[{"matrix": np.diag([-1, 1, 1, 1])}], state={"cull": "back"})),
    ("clipped-far", 0, fl.Scene(objects=[{"mesh": [(-1, 0, -20), (1, 1, -20)], "primitive": "lines"}])),
    ("outside-view", 0, fl.Scene(objects=[CUBE | {"primitive": "points", "position": (9, 0, 0)}])),
]


@pytest.mark.parametrize("scene", HEALTHY.values(), ids=list(HEALTHY))
def test_ordinary_uses_raise_no_alarm(scene):
    assert problems(scene) == []


@pytest.mark.parametrize(("code", "pass_index", "scene"), BROKEN, ids=[code for code, _, _ in BROKEN])
def test_a_mistake_is_found_in_its_pass_and_mended(code, pass_index, scene):
    first = fl.check(scene)[0]
    assert (first.code, first.pass_index) == (code, pass_index)
    assert mend(frame_of(scene))[1].problems == []


def test_a_fix_changes_the_table_that_the_pass_uses_and_its_keys_work_with_set(cli):
    fl.save(changed(HUD, passes__1__state__cull="back"), "a.toml")
    (finding,) = json.loads(cli("check", "a.toml", "--json", status=1))["findings"]
    assert (finding["pass"], finding["objects"]) == (1, [1])
    assert finding["message"].startswith('In pass "hud": ')
    assert finding["fix"]["set"] == {"passes.1.state.front_face": "cw"}
    cli("check", "a.toml", "--set", "passes.1.state.front_face=cw")


def test_one_mirrored_cube_is_found_among_ten_thousand():
    cubes = [
        {"position": (index % 100 - 50, index // 100 - 50, 0), "scale": (0.5, 0.5, 0.5)} for index in range(10_000)
    ]
    cubes[5252] |= {"scale": (-0.5, 0.5, 0.5), "name": "odd one"}
    scene = changed(fl.Scene(objects=cubes), camera__eye=(0, 0, 12), projection__far=20, state__cull="back")
    assert [(finding.code, finding.objects) for finding in fl.check(scene)] == [("inside-out", (5252,))]
