import json

import pytest

import frustumlab as fl
from frustumlab.analysis.goals import goal_results
from helpers import changed, frame_of

# The cube's front face is 2 away and 1 tall, in a picture that is 4 tall there.
SCENE = changed(objects=[{}], camera__eye=[0, 0, 2.5], projection__fov_y=90, image__width=400, image__height=400)


def result(goal, **changes):
    return goal_results(frame_of(changed(SCENE, goals=[goal], **changes)), is_clean=True)[0]


@pytest.mark.parametrize(
    ("goal", "spoiler"),
    [
        ({"check": "in-view"}, {"projection__near": 2.1}),
        ({"check": "in-view"}, {"objects__0__position": [1.6, 0, 0]}),
        ({"check": "in-view"}, {"camera__up": [0, 0, 1]}),
        ({"check": "in-view"}, {"objects": []}),
        ({"check": "upright"}, {"camera__target": [0, 0.3, 0]}),
        ({"check": "upright"}, {"camera__up": [0.1, 1, 0]}),
        ({"check": "height", "least": 0.249, "most": 0.251}, {"projection__fov_y": 88}),
        ({"check": "height", "least": 0.2}, {"camera__eye": [0, 0, 0.2]}),
        ({"check": "lands", "point": [0, 1, 1.5], "ndc": [0, 1, -1]}, {"projection__near": 0.9}),
        ({"check": "value", "key": "projection.fov_y", "most": 90}, {"projection__fov_y": 91}),
        ({"check": "value", "key": "projection.fov_y", "most": 90}, {"projection__kind": "frustum"}),
        ({"check": "keys", "keys": {"camera.eye": [0, 0, 2.5], "state.cull": "none"}}, {"state__cull": "back"}),
        ({"check": "keys", "keys": {"camera.eye": [0, 0, 2.5]}}, {"camera__eye": [0, 0.1, 2.5]}),
    ],
)
def test_a_goal_is_met_until_it_is_spoilt(goal, spoiler):
    assert result(goal).is_met
    assert not result(goal, **spoiler).is_met


def test_a_roll_is_measured_in_degrees():
    assert result({"check": "upright"}, camera__up=[1, 1, 0]).measured == "45° off"


@pytest.mark.parametrize(
    ("check", "key"), [("lands", "point"), ("value", "key"), ("height", "least"), ("keys", "keys")]
)
def test_a_goal_that_could_never_fail_is_refused(check, key):
    with pytest.raises(fl.InputError, match=f"goals.0.{key}: missing"):
        changed(goals=[{"check": check}])


def test_check_reports_the_goals(cli):
    fl.save(changed(SCENE, goals=[{"text": "Mend it."}]), "a.toml")
    assert "Goal met: Mend it." in cli("check", "a.toml")
    report = json.loads(cli("check", "a.toml", "--json", "--set", "projection.near=0", status=1))
    assert report["goals"] == [{"text": "Mend it.", "met": False, "measured": ""}]
