"""Changes that several findings offer, each with the line that makes it in the user's own program."""

import math
from typing import Any

import numpy as np

from frustumlab.analysis.findings.model import Fix
from frustumlab.analysis.findings.survey import Survey
from frustumlab.analysis.precision import object_ranges
from frustumlab.camera.projections import Perspective, Projection, with_planes
from frustumlab.codegen.state_calls import state_calls
from frustumlab.common.numbers import brief, brief_vector, round_down, round_up
from frustumlab.editing.navigation import framed, pose_of, posed
from frustumlab.geometry import linalg
from frustumlab.scene.frame import Placed
from frustumlab.scene.scene import Scene, subject_distance


def state_fix(survey: Survey, label: str, **changes: Any) -> Fix:
    old = survey.scene.state
    new = old.replace(**changes)
    calls = state_calls(new, new.api)
    lines = dict.fromkeys(calls[name] for name in changes if getattr(old, name) != getattr(new, name))
    return Fix(label, survey.scene.replace(state=new), "\n".join(lines))


def projection_fix(survey: Survey, label: str, projection: Projection, line: str = "") -> Fix:
    if not line and isinstance(projection, Perspective):
        aspect = "(float) width / height" if projection.aspect is None else brief(projection.aspect)
        planes = f"{brief(projection.near)}, {brief(projection.far).replace('∞', 'INFINITY')}"
        if survey.scene.state.api == "opengl" and not projection.reversed_z and math.isfinite(projection.far):
            line = f"gluPerspective({brief(projection.fov_y)}, {aspect}, {planes});"
        else:
            line = f"perspective(radians({brief(projection.fov_y)}), {aspect}, {planes});"
    return Fix(label, survey.scene.replace(projection=projection), line or label)


def planes_fix(survey: Survey, near: float | None = None, far: float | None = None) -> Fix:
    lens, changed = survey.frame.lens, {"near": near, "far": far}
    assert lens is not None
    wanted = {name: value for name, value in changed.items() if value is not None and value != getattr(lens, name)}
    projection = with_planes(
        survey.scene.projection, wanted.get("near", lens.near), wanted.get("far", lens.far), survey.frame.rules
    )
    label = "Set " + " and ".join(f"{name} to {brief(value)}" for name, value in wanted.items())
    line = " ".join(f"z{name.title()} = {brief(value)};" for name, value in wanted.items())
    return projection_fix(survey, label, projection, "" if isinstance(projection, Perspective) else line)


def camera_fix(label: str, scene: Scene) -> Fix:
    pose = pose_of(scene)
    return Fix(
        label, scene, f"view = lookAt({brief_vector(pose.eye)}, {brief_vector(pose.target)}, {brief_vector(pose.up)});"
    )


def aim_fix(survey: Survey, items: list[Placed]) -> Fix:
    """Turn towards the nearest of them; if that is not enough, as with an off-axis picture, move as well."""
    eye = np.array(pose_of(survey.scene).eye)
    item = min(items, key=lambda each: math.dist(each.sphere[0], eye))
    frame = survey.frame.showing(posed(survey.scene, eye, item.sphere[0]))
    clip = linalg.transform(frame.gl_projection @ frame.view, item.sphere[0])
    if np.abs(clip[:2]).max() < clip[3] and math.dist(item.sphere[0], eye) > item.sphere[1]:
        return camera_fix(f"Look at {survey.names((item.index,))}", frame.scene)
    return camera_fix("Frame the objects", framed(survey.frame, items))


def closest_distance(survey: Survey) -> float:
    """Nothing in the picture comes nearer than this."""
    bound = min((start for _, start, end in object_ranges(survey.frame) if end > 0), default=0.0)
    sighted = survey.sighted()
    sighted = sighted[sighted > 0]
    # Bounding boxes are safe but may reach behind the eye, as a floor's does. Samples can miss a corner.
    closest = max(bound, 0.8 * float(sighted.min())) if len(sighted) else bound
    return closest if closest > 0 else subject_distance(survey.scene) / 10


def roomy_near(survey: Survey) -> float:
    return round_down(closest_distance(survey) / 2)


def roomy_far(survey: Survey, beyond: float = 0.0) -> float:
    ends = [end for _, _, end in object_ranges(survey.frame)]
    return round_up(1.05 * max([*ends, 2 * beyond, subject_distance(survey.scene)]))
