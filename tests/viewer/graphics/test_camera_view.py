"""Passes, matrices, lines and points, against fixed-function OpenGL."""

import numpy as np
import pytest
from hypothesis import given, settings

from fixed_function import draw_fixed_function
from frustumlab.graphics.driver import Driver
from helpers import BLACK, GREEN, RED, changed, draw, flat, mask, seeds
from pass_scenes import FLAT_CAMERA, KINDS, PIXELS, SIZE, split_viewports

PANEL = {"mesh": "plane", "color": GREEN, "position": (80, 60, -0.9), "scale": (160, 40, 1), "passes": [1]}
PASSES = [{}, {"projection": PIXELS, "camera": FLAT_CAMERA, "clear": "depth"}]
WITH_OVERLAY = flat({"mesh": "plane", "color": RED, "scale": (2, 2, 2)}, passes=PASSES).add(**PANEL)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=settings().max_examples // 3)
@given(random=seeds)
def test_the_picture_is_what_fixed_function_opengl_draws(qapp, kind, random):
    scene = kind(random)
    differing = (draw(scene, SIZE) != draw_fixed_function(scene, SIZE)).any(axis=2)
    # A vertex may snap to the next 256th of a pixel, which moves a pixel here and there along an edge.
    assert differing.sum() <= 12


def test_points_beside_a_viewport_are_not_drawn():
    scene = flat({"mesh": [(0, 0, 0), (2, 0, 0)], "color": RED}, passes=[{"viewport": (0, 0, 0.5, 1)}])
    assert mask(draw(scene), RED).sum() == 4


def test_viewports_and_clears_carry_on_across_tiles(monkeypatch):
    scene = split_viewports(np.random.default_rng(4))
    whole = draw(scene, SIZE)
    monkeypatch.setattr(Driver, "largest_tile", 50)
    assert len(np.unique(whole.reshape(-1, 3), axis=0)) > 3
    assert (draw(scene, SIZE) != whole).any(axis=2).sum() <= 12


def test_the_depth_view_shows_what_is_left_in_the_buffer():
    cleared = draw(changed(WITH_OVERLAY, display__overlay="depth-raw"))[..., 0]
    kept = draw(changed(WITH_OVERLAY, display__overlay="depth-raw", passes__1__clear="none"))[..., 0]
    square_depth = (1 - 1 / 4) / (1 - 1 / 10)
    assert cleared[[30, 60], 80] == pytest.approx([255, 255 * 0.95], abs=1)
    assert kept[[30, 60], 80] == pytest.approx([255 * square_depth] * 2, abs=1)


def test_overdraw_counts_every_pass_and_an_overlay_is_not_wrong_occlusion():
    assert mask(draw(changed(WITH_OVERLAY, display__overlay="overdraw")), "#2f8f8a")[60, 80]
    below_caption = np.s_[30:]
    marked = draw(changed(WITH_OVERLAY, display__overlay="occlusion"))
    assert np.array_equal(marked[below_caption], draw(WITH_OVERLAY)[below_caption])


@pytest.mark.parametrize(("limit", "color"), [(2, RED), (4, GREEN)])
def test_the_draw_limit_runs_through_the_passes_and_holds_back_their_clears(limit, color):
    pixels = draw(changed(WITH_OVERLAY, display__draw_limit=limit, passes__1__clear="both"))
    assert mask(pixels, color)[60, 80]
    assert mask(pixels, RED if color == RED else BLACK)[30, 80]


@pytest.mark.parametrize("view", ["section", "precision"])
def test_figures_show_the_chosen_pass_as_if_it_were_the_whole_scene(view):
    alone = flat(PANEL | {"passes": [0]}, projection=PIXELS, camera=FLAT_CAMERA)
    assert np.array_equal(draw(changed(WITH_OVERLAY, display__shown_pass=1), view=view), draw(alone, view=view))
