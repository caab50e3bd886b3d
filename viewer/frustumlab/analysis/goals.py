"""Whether a frame meets an exercise's goals."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from frustumlab.analysis.vertex_trace import trace_vertex
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text, percent, vector_text
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Points4
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame
from frustumlab.scene.goals import Goal

_MOST_LEAN_DEGREES = 0.25
_NDC_TOLERANCE = 0.002
_VALUE_TOLERANCE = 1e-4


@dataclass(frozen=True)
class GoalResult:
    is_met: bool
    measured: str = ""  # how it stands, in a few words


@linalg.allow_nan
def goal_results(frame: Frame, *, is_clean: bool) -> list[GoalResult]:
    """One for each of the scene's goals. `is_clean` is whether a check found no fault, and read all that it needed."""
    results = []
    for goal in frame.scene.goals:
        if goal.check == "clean":
            results.append(GoalResult(is_clean))  # with no more said, which would give the answer away
            continue
        try:
            results.append(_CHECKS[goal.check](goal, frame))
        except InputError as error:
            results.append(GoalResult(False, str(error)))
    return results


def _draw_of(goal: Goal, frame: Frame) -> Draw:
    draw = next((draw for draw in frame.draws if draw.object_index == goal.object), None)
    if draw is None or not len(draw.mesh.vertices):
        raise InputError(f"object {goal.object} is not drawn")
    return draw


def _in_front_of_eye(clip: Points4) -> Points4:
    if not (clip[:, 3] > 0).all():
        raise InputError("it is not all in front of the eye")
    return clip


def _is_in_range(goal: Goal, value: float) -> bool:
    return (goal.least is None or value >= goal.least) and (goal.most is None or value <= goal.most)


def _in_view(goal: Goal, frame: Frame) -> GoalResult:
    draw = _draw_of(goal, frame)
    clip = linalg.transform(draw.to_clip, draw.mesh.vertices)
    return GoalResult(bool((np.abs(clip[:, :3]) <= clip[:, 3:]).all() and (clip[:, 3] > 0).all()))


def _upright(goal: Goal, frame: Frame) -> GoalResult:
    """The four edges of the object's box that run along its own y must run straight up the picture."""
    draw = _draw_of(goal, frame)
    low, high = draw.mesh.bounds
    ends = [(x, y, z) for x in (low[0], high[0]) for z in (low[2], high[2]) for y in (low[1], high[1])]
    window = draw.camera.to_window(_in_front_of_eye(linalg.transform(draw.to_clip, np.array(ends))))
    across, down = np.abs(window[1::2, :2] - window[::2, :2]).T
    lean = float(np.degrees(np.arctan2(across, down)).max())
    if lean <= _MOST_LEAN_DEGREES:
        return GoalResult(True)
    return GoalResult(False, f"{number_text(lean, 2)}° off")


def _height(goal: Goal, frame: Frame) -> GoalResult:
    draw = _draw_of(goal, frame)
    window = draw.camera.to_window(_in_front_of_eye(linalg.transform(draw.to_clip, draw.mesh.vertices)))
    share = float(np.ptp(window[:, 1])) / frame.size[1]
    return GoalResult(_is_in_range(goal, share), percent(share))


def _lands(goal: Goal, frame: Frame) -> GoalResult:
    assert goal.point is not None and goal.ndc is not None
    trace = trace_vertex(frame.shown_camera, goal.point)
    if trace.clip[3] > 0 and np.allclose(trace.ndc, goal.ndc, rtol=0, atol=_NDC_TOLERANCE):
        return GoalResult(True)
    if trace.clip[3] <= 0:
        return GoalResult(False, f"its w is {number_text(trace.clip[3], 3)}")
    return GoalResult(False, f"now {vector_text(trace.ndc.round(6), 3)}")


def _value(goal: Goal, frame: Frame) -> GoalResult:
    value = frame.scene.get(goal.key)
    if not isinstance(value, Real):
        raise InputError(f"{goal.key} is not a number")
    return GoalResult(_is_in_range(goal, float(value)), number_text(float(value)))


def _keys(goal: Goal, frame: Frame) -> GoalResult:
    return GoalResult(all(_is_same(frame.scene.get(key), value) for key, value in goal.keys.items()))


def _is_same(found: Any, wanted: Any) -> bool:
    if isinstance(found, tuple) and isinstance(wanted, list | tuple):
        return len(found) == len(wanted) and all(map(_is_same, found, wanted))
    if isinstance(found, float) and isinstance(wanted, float | int):
        return bool(np.isclose(found, wanted, rtol=_VALUE_TOLERANCE))
    return bool(found == wanted)


_CHECKS: dict[str, Callable[[Goal, Frame], GoalResult]] = {
    "in-view": _in_view,
    "upright": _upright,
    "height": _height,
    "lands": _lands,
    "value": _value,
    "keys": _keys,
}
