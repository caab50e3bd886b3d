"""Findings where culling removes what should be seen."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.fixes import state_fix
from frustumlab.analysis.findings.model import Finding, Fix
from frustumlab.analysis.findings.placement import surrounding
from frustumlab.analysis.findings.survey import Moment, Survey
from frustumlab.codegen.state_calls import state_calls
from frustumlab.common.numbers import brief_vector, counted, percent
from frustumlab.geometry.linalg import Array
from frustumlab.geometry.mesh import QUICK_TRIANGLES
from frustumlab.scene.frame import Placed


def _lost_outside(survey: Survey) -> dict[int, tuple[float, Moment, Array]]:
    """For each object in sight: the largest share of its outside that culling removes, when, and where."""
    lost: dict[int, tuple[float, Moment, Array]] = {}
    around = [item.index for item in surrounding(survey)]
    for moment in survey:
        outermost = moment.nearest(~np.isin(moment.fragments.object, around))
        outermost = outermost[moment.fate[outermost] != Fate.clipped]
        for index in moment.objects(outermost):
            own = outermost[moment.fragments.object[outermost] == index]
            holes = own[moment.fragments.is_culled[own]]
            if len(own) >= 4 and (index not in lost or len(holes) / len(own) > lost[index][0]):
                lost[index] = len(holes) / len(own), moment, holes
    return lost


def culled_outside(survey: Survey) -> Iterator[Finding]:
    lost = _lost_outside(survey)
    inverted, mixed = [], []
    for item in survey.frame.placed:
        share = lost[item.index][0] if item.index in lost else 0.0
        # A large mesh's topology takes a while, so it is only asked for when there are holes to explain.
        worth_asking = 0.002 < share < 0.98 or (len(item.mesh.faces) <= QUICK_TRIANGLES and not item.mesh.is_cloud)
        miswound = item.mesh.topology.miswound_edges if worth_asking else 0
        if miswound and (share < 0.9 or miswound > 0.01 * len(item.mesh.faces)):
            mixed.append((item, miswound, share))
        elif share > 0.5:
            inverted.append(item)
    if inverted:
        yield _inside_out(survey, inverted, everything=len(inverted) == len(lost))
    for item, miswound, share in sorted(mixed, key=lambda entry: -entry[2])[:1]:
        message = (
            f"{survey.names((item.index,))} has {counted(miswound, 'edge')} whose two triangles are wound against each"
            " other"
        )
        message += (
            f", so culling cuts holes in {percent(share)} of it." if share else ". Culling would cut holes in it."
        )
        message += " The lasting cure is to recalculate its normals in the modelling program."
        fix = state_fix(survey, "Turn culling off", cull="none") if survey.scene.state.cull != "none" else None
        region = lost[item.index][1].region(lost[item.index][2]) if share else None
        yield Finding("mixed-winding", "warning" if share else "note", message, fix, (item.index,), region=region)


def _inside_out(survey: Survey, items: list[Placed], *, everything: bool) -> Finding:
    state, first, indices = survey.scene.state, items[0], tuple(item.index for item in items)
    other_face = "cw" if state.front_face == "ccw" else "ccw"
    is_mirrored = np.prod(np.sign(first.object.scale)) < 0
    if is_mirrored:
        cause = f"its scale {brief_vector(first.object.scale)} mirrors it, which reverses every triangle's winding"
    elif state.cull == "front":
        cause = "front faces are being culled"
    elif state.front_face == "cw":
        cause = "its outside is counterclockwise, but clockwise counts as the front"
    elif np.linalg.det(survey.frame.gl_projection[:2, :2]) * np.linalg.det(survey.frame.view[:3, :3]) < 0:
        cause = "the camera's matrices mirror the picture, which reverses every triangle's winding"
    else:
        cause = "its triangles are clockwise from here: it is wound the other way, or seen from behind"
    if everything and state.cull == "front":
        fix = state_fix(survey, "Cull back faces", cull="back")
    elif everything and not any(item.object.reverse_winding for item in items):
        fix = state_fix(survey, f"Set the front face to {other_face}", front_face=other_face)
    else:
        scene = survey.scene
        for item in items:
            scene = scene.set(f"objects.{item.index}.reverse_winding", not item.object.reverse_winding)
        call = state_calls(
            state.replace(front_face=state.front_face if first.object.reverse_winding else other_face), state.api
        )["front_face"]
        fix = Fix("Reverse its winding", scene, f"{call}  // while drawing this object")
    return Finding(
        "inside-out", "error", f"Culling removes the outside of {survey.names(indices)}: {cause}.", fix, indices
    )
