"""Merged draws give the picture that the same draws give one by one."""

import numpy as np
import pytest

import frustumlab as fl
from frustumlab.graphics import batches
from helpers import changed, flat, frame_of
from pass_scenes import color_of, solids


def crowd(**changes):
    objects = solids(np.random.default_rng(1), 60, [0])
    for index in range(0, 60, 2):  # the others keep the mesh's own colours
        objects[index]["color"] = color_of(index)
    objects[30] |= {"mesh": "sphere"}  # too large to merge, so it parts the run
    return changed(fl.Scene(objects=objects), camera__eye=(1, 2, 7), projection__far=8, **changes)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"state__depth_test": False},
        {"state__cull": "back"},
        {"style__wireframe": True, "state__cull": "front"},
        {"display__draw_limit": 207, "state__depth_test": False},
        {"display__draw_limit": 2900},
        {"display__overlay": "back-faces"},
        {"display__overlay": "occlusion", "state__depth_write": False},
        {"display__overlay": "depth-linear"},
    ],
    ids=str,
)
def test_merging_changes_neither_view(changes, monkeypatch):
    merged = fl.render(crowd(**changes), (640, 320), view="both", samples=1).astype(int)
    monkeypatch.setattr(batches, "_FEWEST_TO_MERGE", 10**9)
    one_by_one = fl.render(crowd(**changes), (640, 320), view="both", samples=1)
    assert (np.abs(merged - one_by_one).max(axis=2) > 8).mean() < 0.0005


def test_a_thousand_cubes_are_one_call():
    frame = frame_of(flat(*[{"position": (index, 0, 0)} for index in range(1000)]))
    assert [batch.count for batch in batches.batches_of(frame, frame.passes[0])] == [12_000]


def test_merged_draws_stay_exact_far_from_the_origin():
    def at(offset):
        objects = [
            {"position": (offset + index % 5 - 2, index // 5 - 2, 0), "scale": (0.4, 0.4, 0.4)} for index in range(25)
        ]
        return changed(fl.Scene(objects=objects), camera__eye=(offset, 0, 7), camera__target=(offset, 0, 0))

    assert np.abs(fl.render(at(1e7), (320, 240)).astype(int) - fl.render(at(0), (320, 240))).max() <= 2
