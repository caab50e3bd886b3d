"""`inside-out` and `mixed-winding`: culling removes what should be seen."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix, Severity
from frustumlab.analysis.findings.fixes import scene_with_objects, state_fix
from frustumlab.analysis.findings.sample import RasterSample
from frustumlab.codegen.state_calls import state_calls
from frustumlab.common.numbers import counted, percent, vector_text
from frustumlab.geometry.arrays import Floats, Indices
from frustumlab.geometry.mesh import QUICK_TRIANGLES
from frustumlab.scene.draw import Draw, RenderPass

_FEWEST_SAMPLES = 4
_SMALL_HOLES = 0.002  # of an object; many finished models have such


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    draws = evidence.group.draws
    holes, fractions_by_sample = zip(*(_culled_outside(evidence, sample) for sample in evidence.samples), strict=True)
    is_in_sight = ~np.isnan(fractions_by_sample).all(axis=0)
    fractions = np.nan_to_num(fractions_by_sample).max(axis=0)
    miswound = np.array(
        [_miswound_edges(draw, fraction) for draw, fraction in zip(draws, fractions.tolist(), strict=True)], int
    )
    triangles = np.array([len(draw.mesh.faces) for draw in draws], int)
    is_mixed = (miswound > 0) & ((fractions < 0.9) | (miswound > 0.01 * triangles))
    is_inverted = ~is_mixed & (fractions > 0.5)
    pass_indices = np.array([draw.pass_index for draw in draws], int)
    for render_pass in evidence.group.passes:
        is_own = pass_indices == render_pass.index
        if (is_own & is_inverted).any() and not _draws_insides_on_purpose(evidence, render_pass):
            everything = not (is_own & is_in_sight & ~is_inverted).any()
            yield _inside_out(evidence, render_pass, np.flatnonzero(is_own & is_inverted), everything=everything)
    if is_mixed.any():
        draw_index = int(np.where(is_mixed, fractions, -1).argmax())
        worst = int(np.nan_to_num(fractions_by_sample)[:, draw_index].argmax())
        sample = evidence.samples[worst]
        own_holes = holes[worst][sample.fragments.draw[holes[worst]] == draw_index]
        region = sample.region(own_holes) if fractions[draw_index] else None
        yield replace(
            _mixed_winding(evidence, draw_index, int(miswound[draw_index]), float(fractions[draw_index])), region=region
        )


def _draws_insides_on_purpose(evidence: RasterEvidence, render_pass: RenderPass) -> bool:
    """Whether it culls the fronts of meshes that another pass draws as usual, as an outline or a shadow map does."""
    if render_pass.state.cull != "front":
        return False
    elsewhere = {draw.mesh for draw in evidence.frame.draws if draw.state.cull != "front"}
    return all(draw.mesh in elsewhere for draw in render_pass.draws)


def _culled_outside(evidence: RasterEvidence, sample: RasterSample) -> tuple[Indices, Floats]:
    """The outermost fragments that are culled, and their fraction of each draw's; NaN for a draw out of sight."""
    outermost = sample.nearest(~evidence.is_around_eye[sample.fragments.draw])
    outermost = outermost[sample.fate[outermost] != Fate.clipped]
    holes = outermost[sample.fragments.is_culled[outermost]]
    counts = sample.count_by_draw(outermost)
    return holes, np.where(counts >= _FEWEST_SAMPLES, sample.count_by_draw(holes) / counts, np.nan)


def _miswound_edges(draw: Draw, culled_fraction: float) -> int:
    if draw.mesh.double_sided is not None and draw.mesh.double_sided.all():
        return 0
    # A large mesh's topology takes a while, so it is only asked for when there are holes to explain.
    is_worth_asking = len(draw.mesh.faces) <= QUICK_TRIANGLES or _SMALL_HOLES < culled_fraction < 0.98
    return draw.mesh.topology.miswound_edges if draw.is_triangles and is_worth_asking else 0


def _mixed_winding(evidence: RasterEvidence, draw_index: int, edges: int, culled_fraction: float) -> Finding:
    draw = evidence.group.draws[draw_index]
    message = (
        f"{evidence.names([draw_index])} has {counted(edges, 'edge')} whose two triangles are wound against each other"
    )
    if culled_fraction:
        message += f", so culling cuts holes in {percent(culled_fraction)} of it."
    else:
        message += ". Culling would cut holes in it."
    message += " The lasting cure is to recalculate its normals in the modelling program."
    fix = None
    if draw.state.cull != "none":
        fix = state_fix(evidence, evidence.frame.passes[draw.pass_index], "Turn culling off", cull="none")
    severity: Severity = "warning" if culled_fraction > _SMALL_HOLES else "note"
    return Finding("mixed-winding", severity, message, fix, evidence.objects([draw_index]), pass_index=draw.pass_index)


def _inside_out(
    evidence: RasterEvidence, render_pass: RenderPass, draw_indices: Indices, *, everything: bool
) -> Finding:
    """`everything` says that all the pass's draws in sight are inside out, so its state is the thing to change."""
    state, draws = render_pass.state, [evidence.group.draws[draw_index] for draw_index in draw_indices]
    other_face = "cw" if state.front_face == "ccw" else "ccw"
    if everything and state.cull == "front":
        fix = state_fix(evidence, render_pass, "Cull back faces", cull="back")
    elif everything and not any(draw.object.reverse_winding for draw in draws):
        fix = state_fix(evidence, render_pass, f"Set the front face to {other_face}", front_face=other_face)
    else:
        changes = {draw.object_index: {"reverse_winding": not draw.object.reverse_winding} for draw in draws}
        face = state.front_face if draws[0].object.reverse_winding else other_face
        call = state_calls(state.replace(front_face=face), state.api)["front_face"]
        fix = Fix("Reverse its winding", scene_with_objects(evidence, changes), f"{call}  // while drawing this object")
    message = f"Culling removes the outside of {evidence.names(draw_indices)}: {_cause_of_inside_out(draws[0])}."
    return Finding("inside-out", "error", message, fix, evidence.objects(draw_indices), pass_index=render_pass.index)


def _cause_of_inside_out(draw: Draw) -> str:
    camera = draw.camera
    is_mirrored = np.linalg.det(draw.model) < 0
    mirrors_picture = np.linalg.det(camera.gl_projection[:2, :2]) * np.linalg.det(camera.view[:3, :3]) < 0
    reversals = [is_mirrored, draw.state.cull == "front", draw.front_sign < 0, mirrors_picture]
    if sum(map(bool, reversals)) % 2:  # an even number of them cancel, and explain nothing
        if is_mirrored:
            transform = f"scale {vector_text(draw.object.scale)}" if draw.object.matrix is None else "matrix"
            return f"its {transform} mirrors it, which reverses every triangle's winding"
        if draw.state.cull == "front":
            return "front faces are being culled"
        if draw.front_sign < 0:
            return "its outside is counterclockwise, but clockwise counts as the front"
        return "the camera's matrices mirror the picture, which reverses every triangle's winding"
    return "the side that faces the camera is the culled one. It may be wound the other way, or seen from behind"
