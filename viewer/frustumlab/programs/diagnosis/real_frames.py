"""What a whole running program does on purpose, though it would be a fault if it were all that is drawn."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.geometry.image_size import overlap
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame

_OUT_OF_SIGHT = ("outside-view", "behind-camera", "too-small")
_FEWEST_OPEN_EDGES = 0.01  # as a share; a seam that rounding keeps open is less


def with_intended_as_notes(frame: Frame, faults: list[Fault]) -> Iterator[Fault]:
    """The notes on a sky, on 2D shapes that are placed in clip space, and on winding with no culling are left out."""
    in_view = _draws_in_view(frame)
    for fault in faults:
        if fault.is_problem and (reason := _reason_to_do_it(frame, fault, in_view)):
            message = f"{fault.message} This may be meant: {reason}."
            yield _without_advice(replace(fault, severity="note", message=message))
        elif fault.severity == "note" and fault.code in (*_OUT_OF_SIGHT, "inside-out"):
            yield _without_advice(fault)
        elif not _is_routine(fault):
            yield fault


def _without_advice(fault: Fault) -> Fault:
    """A change of the camera or the state for the sake of a few objects would spoil the others."""
    return replace(fault, scene_finding=replace(fault.scene_finding, fix=None)) if fault.scene_finding else fault


def _is_routine(fault: Fault) -> bool:
    if fault.severity == "note" and fault.code == "mixed-winding":
        return not any(draw.settings["cull_enabled"].value for draw in fault.draws)
    if fault.severity == "note" and fault.code == "aspect-mismatch":
        tested = [draw for draw in fault.draws if draw.settings["depth_test"].value]
        return all(getattr(draw.mesh, "primitive_count", 0) <= 2 for draw in tested)
    return fault.severity == "note" and fault.code == "camera-inside"


def _reason_to_do_it(frame: Frame, fault: Fault, in_view: list[Draw]) -> str | None:
    if fault.code == "aspect-mismatch" and fault.scene_finding:
        draws = frame.group_of(fault.scene_finding.pass_index or 0).draws
        if sum(map(_makes_up_for_aspect, draws)) > len(draws) / 2:
            return "the objects are scaled the other way by as much"
    objects = set(fault.scene_finding.objects if fault.scene_finding else ())
    own = [draw for draw in frame.draws if draw.object_index in objects]
    if not own:
        return None
    viewport = own[0].camera.viewport
    others = [draw for draw in in_view if draw.object_index not in objects and overlap(draw.camera.viewport, viewport)]
    if fault.code in _OUT_OF_SIGHT and others:
        return "other objects are in view"
    if fault.code == "no-depth-test" and any(draw.state.is_writing_depth for draw in others):
        return "other objects have their depth tested and written"
    is_culling_sound = any(draw.state.cull != "none" for draw in others)
    if fault.code == "inside-out" and is_culling_sound and all(map(_is_open, own)):
        return "the surface is open, and other objects are culled rightly"
    return None


def _makes_up_for_aspect(draw: Draw) -> bool:
    camera = draw.camera
    across, up = np.linalg.norm((camera.view @ draw.model)[:2, :3], axis=1)
    return camera.lens is not None and math.isclose(across * camera.aspect, up * camera.lens.aspect, rel_tol=0.01)


def _is_open(draw: Draw) -> bool:
    return bool((draw.mesh.topology.neighbour < 0).mean() > _FEWEST_OPEN_EDGES)


def _draws_in_view(frame: Frame) -> list[Draw]:
    """The perspective draws whose box lies in front of the eye, with its centre in view. So no sky is among them."""
    draws = []
    for group in frame.groups:
        if group.draws and group.camera.is_perspective:
            corners = group.corners_clip
            centres = corners.mean(axis=1)
            is_in_view = (corners[..., 3] > 0).all(axis=1) & (np.abs(centres[:, :3]) <= centres[:, 3:]).all(axis=1)
            draws += [group.draws[index] for index in np.flatnonzero(is_in_view)]
    return draws
