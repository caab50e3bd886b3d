"""Changes that several findings offer, each with the line that makes it in the user's own program."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from frustumlab.analysis.findings.evidence import DrawIndices, RasterEvidence
from frustumlab.analysis.findings.finding import Fix
from frustumlab.analysis.precision import distance_ranges
from frustumlab.camera.poses import Pose, ViewMatrix
from frustumlab.camera.projections import Perspective, Projection, ProjectionMatrix
from frustumlab.codegen.state_calls import state_calls
from frustumlab.common.numbers import number_text, round_down, round_up, vector_text
from frustumlab.editing.framing import framed
from frustumlab.editing.keys import edited
from frustumlab.editing.navigation import as_look_at, moved_to, orbit
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.image_size import overlap
from frustumlab.records.declarations import LARGEST_NUMBER
from frustumlab.records.fields import Record
from frustumlab.scene.draw import RenderPass
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.pass_tables import key_in_pass, with_tables
from frustumlab.scene.scene import Scene

_FARTHEST = 3e38  # a round distance that a scene can still hold

_RAISED_DEGREES = 25


def scene_with(evidence: RasterEvidence, **tables: Record) -> Scene:
    """The scene in which the group uses this `projection` or `camera`."""
    return with_tables(evidence.frame.scene, evidence.group.pass_indices, **tables)


def scene_with_keys(evidence: RasterEvidence, changes: Mapping[str, Any]) -> Scene:
    return edited(evidence.frame.scene, changes, evidence.frame.size)


def scene_with_objects(evidence: RasterEvidence, changes: Mapping[int, Mapping[str, Any]]) -> Scene:
    """The scene with fields of some objects changed, by the object's index."""
    scene = evidence.frame.scene
    objects = [item.replace(**changes[index]) if index in changes else item for index, item in enumerate(scene.objects)]
    return scene.replace(objects=objects)


def group_in(evidence: RasterEvidence, scene: Scene) -> DrawGroup:
    """The same group in a changed scene."""
    return evidence.frame.with_scene(scene).group_of(evidence.group.passes[0].index)


def state_fix(evidence: RasterEvidence, render_pass: RenderPass, label: str, **changes: Any) -> Fix:
    """A fix that changes fields of the pass's state. A clear value is changed in the pass that does the clearing."""
    scene = evidence.frame.scene
    calls = state_calls(render_pass.state.replace(**changes), render_pass.state.api)
    keys, lines = {}, []
    for name, value in changes.items():
        owner = evidence.clearing_pass if name == "clear_depth" else render_pass
        if getattr(owner.state, name) != value:
            keys[key_in_pass(scene, owner.index, f"state.{name}")] = value
            lines.append(calls[name])
    return Fix(label, scene_with_keys(evidence, keys), "\n".join(dict.fromkeys(lines)))


def projection_fix(evidence: RasterEvidence, label: str, projection: Projection, line: str = "") -> Fix:
    """A fix that replaces the projection. Without a line, a perspective one gives its call."""
    if not line and isinstance(projection, Perspective):
        line = _perspective_call(projection, evidence.group.passes[0].state.api)
    return Fix(label, scene_with(evidence, projection=projection), line or label)


def matrix_fix(evidence: RasterEvidence, label: str, matrix: Matrix4, line: str) -> Fix | None:
    """A fix that replaces the projection by a raw matrix; None if a scene cannot hold that."""
    if not np.abs(matrix).max() <= LARGEST_NUMBER:  # too large, or NaN
        return None
    return projection_fix(evidence, label, ProjectionMatrix.of(matrix), line)


def view_fix(evidence: RasterEvidence, label: str, view: Matrix4, line: str) -> Fix | None:
    """A fix that replaces the camera by a raw matrix; None if a scene cannot hold that."""
    if not np.abs(view).max() <= LARGEST_NUMBER:  # too large, or NaN
        return None
    return Fix(label, scene_with(evidence, camera=ViewMatrix.of(view)), line)


def keep_color_fix(evidence: RasterEvidence, clearing: RenderPass) -> Fix:
    """A fix that stops a pass's clear from wiping what the group drew."""
    assert clearing.clear is not None
    key = f"passes.{clearing.index}"
    has_own_place = not overlap(clearing.camera.viewport, evidence.camera.viewport)
    if has_own_place:
        scene = scene_with_keys(evidence, {f"{key}.scissor": True})
        return Fix("Clear only its own viewport", scene, "glEnable(GL_SCISSOR_TEST); glScissor(x, y, width, height);")
    scene = scene_with_keys(evidence, {f"{key}.clear": "depth" if clearing.clear.depth else "none"})
    return Fix("Do not clear the colour there", scene, "// remove GL_COLOR_BUFFER_BIT from the later glClear")


def _perspective_call(projection: Perspective, api: str) -> str:
    aspect = "(float) width / height" if projection.aspect is None else number_text(projection.aspect)
    planes = f"{number_text(projection.near)}, {number_text(projection.far).replace('∞', 'INFINITY')}"
    if api == "opengl" and not projection.reversed_z and math.isfinite(projection.far):
        return f"gluPerspective({number_text(projection.fov_y)}, {aspect}, {planes});"
    return f"perspective(radians({number_text(projection.fov_y)}), {aspect}, {planes});"


def new_perspective_fix(evidence: RasterEvidence) -> Fix:
    """A fix for a projection of which nothing can be kept."""
    projection = Perspective(near=good_near(evidence), far=good_far(evidence))
    return projection_fix(evidence, "Use a 45° perspective", projection)


def planes_fix(evidence: RasterEvidence, near: float | None = None, far: float | None = None) -> Fix:
    """A fix that moves near, far or both."""
    camera, lens = evidence.camera, evidence.camera.lens
    assert lens is not None
    planes = {"near": lens.near if near is None else near, "far": lens.far if far is None else far}
    moved = {name: value for name, value in planes.items() if value != getattr(lens, name)}
    projection = camera.given_projection.with_planes(planes["near"], planes["far"], camera.rules)
    label = "Set " + " and ".join(f"{name} to {number_text(value)}" for name, value in moved.items())
    if projection.given_fov_y is not None:
        return projection_fix(evidence, label, projection)
    line = " ".join(f"z{name.title()} = {number_text(value)};" for name, value in moved.items())
    return projection_fix(evidence, label, projection, line)


def pose_fix(evidence: RasterEvidence, label: str, pose: Pose) -> Fix:
    """A fix that replaces the camera's pose."""
    return _look_at_fix(evidence, label, scene_with(evidence, camera=pose))


def framing_fix(evidence: RasterEvidence, label: str, draw_indices: DrawIndices) -> Fix:
    """A fix that moves the camera and its planes so that these draws fill the picture."""
    return _look_at_fix(evidence, label, framed(evidence.frame, evidence.group, np.asarray(draw_indices)))


def raised_view_fix(evidence: RasterEvidence, label: str) -> Fix:
    """A fix that frames all the draws, from higher up than the camera now looks."""
    raised = scene_with(evidence, camera=orbit(evidence.group, 0, _RAISED_DEGREES))
    frame = evidence.frame.with_scene(raised)
    return _look_at_fix(evidence, label, framed(frame, group_in(evidence, raised)))


def _look_at_fix(evidence: RasterEvidence, label: str, scene: Scene) -> Fix:
    pose = as_look_at(group_in(evidence, scene))
    vectors = ", ".join(vector_text(vector) for vector in (pose.eye, pose.target, pose.up))
    return Fix(label, scene, f"view = lookAt({vectors});")


def aim_fix(evidence: RasterEvidence, draw_indices: DrawIndices) -> Fix:
    """A fix that turns the camera to the nearest of these draws, and moves it too if that is not enough."""
    group = evidence.group
    eye = np.array(as_look_at(group).eye)
    distances = np.linalg.norm(group.spheres.centres[draw_indices] - eye, axis=1)
    nearest = draw_indices[int(distances.argmin())]
    centre = group.spheres.centres[nearest]
    pose = moved_to(group, eye, centre)
    clip = linalg.transform(group.camera.gl_projection @ pose.matrix(), centre)
    if np.abs(clip[:2]).max() < clip[3] and distances.min() > group.spheres.radii[nearest]:
        return pose_fix(evidence, f"Look at {evidence.names([nearest])}", pose)
    return framing_fix(evidence, "Frame the objects", draw_indices)


def closest_distance(evidence: RasterEvidence) -> float:
    """A lower bound, above 0, on the distance from the eye to anything in the picture."""
    nearest, farthest = distance_ranges(evidence.group)
    closest = float(nearest[farthest > 0].min()) if (farthest > 0).any() else 0.0
    sampled = evidence.distances_between_sides[evidence.distances_between_sides > 0]
    # Bounding boxes are safe but may reach behind the eye, as a floor's does. Samples can miss a corner.
    if len(sampled):
        closest = max(closest, 0.8 * float(sampled.min()))
    return closest if closest > 0 else evidence.group.subject_distance / 10


def good_near(evidence: RasterEvidence) -> float:
    """A round near plane that clips nothing."""
    return round_down(min(closest_distance(evidence), _FARTHEST) / 2)


def good_far(evidence: RasterEvidence, beyond: float = 0.0) -> float:
    """A round far plane that clips nothing, and is at least twice `beyond`."""
    farthest = float(np.nanmax(distance_ranges(evidence.group)[1], initial=0))
    return min(round_up(1.05 * max(farthest, 2 * beyond, evidence.group.subject_distance)), _FARTHEST)
