"""An empty picture never gets an all-clear. The GPU's own pixels say whether it is empty."""

import numpy as np
import pytest
from hypothesis import given, settings

import frustumlab as fl
from frustumlab.analysis.findings import mend
from helpers import BLACK, BLUE, RED, changed, draw, flat, frame_of, mask, problems, seeds
from wild_scenes import BACKGROUND, wild_scene

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # of depth buffers that the driver lacks

SIZE = (160, 120)
CUBE, WALL = {"color": RED}, {"mesh": "plane", "color": RED}
OBLIQUE_BEYOND_ALL = [(1.8, 0, 0, 0), (0, 2.4, 0, 0), (0.1, 0.1, -1, -20), (0, 0, -1, 0)]
STAGES = [
    ("in any pass", flat(CUBE | {"passes": []})),
    ("draw order", flat(CUBE, display__draw_limit=0)),
    ("too thin", flat(WALL | {"scale": (2, 0.004, 1)})),
    ("too thin", flat(WALL | {"rotation": (0, 90, 0), "spin": 30})),
    ("near and far clip", flat(CUBE, projection={"kind": "matrix", "rows": OBLIQUE_BEYOND_ALL})),
    ("wipes", changed(flat(CUBE), passes=[{}, {"clear": "both"}])),
    (
        "wipes",
        changed(
            flat(CUBE),
            passes=[{"viewport": (0, 0, 0.5, 1)}, {"viewport": (0.5, 0, 0.5, 1), "clear": "both", "scissor": False}],
        ),
    ),
    ("background's colour", flat(CUBE | {"color": BLACK})),
    ("background's colour", flat(CUBE, WALL | {"color": BLACK, "position": (0, 0, 2), "scale": (9, 9, 1)})),
    ("wireframe", flat(CUBE | {"primitive": "points"}, style__wireframe=True, state__depth_func="notequal")),
    ("wireframe", flat(WALL | {"scale": (100, 100, 1), "position": (20, -20, 0)}, style__wireframe=True)),
]


@pytest.mark.parametrize(("stage", "scene"), STAGES, ids=[stage for stage, _ in STAGES])
def test_the_stage_is_named_and_the_fix_brings_the_picture_back(stage, scene):
    assert not draw(scene, SIZE).any()
    finding = fl.check(scene, SIZE)[0]
    assert (finding.code, stage in finding.message) == ("blank-picture", True)
    assert draw(finding.fix.scene, SIZE).any()


def test_only_the_moment_at_which_a_spinning_card_is_edge_on_is_blank():
    card = flat(WALL | {"rotation": (0, 90, 0), "spin": 30})
    assert [[finding.code for finding in fl.check(card, time=time)] for time in (0, 1)] == [["blank-picture"], []]


def test_an_overlay_does_not_hide_that_the_scene_under_it_is_gone():
    passes = [{"projection": {"kind": "matrix", "rows": OBLIQUE_BEYOND_ALL}}, {"clear": "depth"}]
    scene = changed(flat(CUBE, WALL | {"color": BLUE}), passes=passes, objects__1__passes=[1])
    assert not mask(draw(scene), RED).any()
    assert [(finding.code, finding.pass_index) for finding in fl.check(scene, SIZE)] == [("blank-picture", 0)]


def test_specks_that_fall_between_samples_are_no_empty_picture():
    corners = np.array([(0, 0, 0), (0.03, 0, 0), (0, 0.03, 0)])
    specks = np.vstack([np.add(corners, (x, y, 0)) for x, y in ((-2.5, -1.4), (2.5, 1.4))])
    scene = flat({"mesh": specks.tolist(), "primitive": "triangles", "color": RED})
    assert mask(draw(scene, (1280, 720)), RED).sum() > 20
    assert problems(scene) == []


@settings(max_examples=3 * settings().max_examples)
@given(seeds)
def test_an_empty_picture_gets_an_error_or_a_warning(random):
    scene = wild_scene(random)
    if mask(fl.render(scene, samples=1), BACKGROUND).all():
        assert problems(scene)


@given(seeds)
def test_any_scene_can_be_mended_as_far_as_it_goes_and_what_is_then_clean_shows(random):
    report = mend(frame_of(wild_scene(random)))[1]
    assert report.problems or not mask(fl.render(report.scene, samples=1), BACKGROUND).all()
