"""`z-fighting` and `coplanar`: surfaces that are too close for the depth buffer, or for any."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import (
    closest_distance,
    good_far,
    good_near,
    planes_fix,
    scene_with_objects,
    state_fix,
)
from frustumlab.analysis.findings.sample import RasterSample
from frustumlab.analysis.precision import buffer_name, has_valid_depth_range, near_plane_for_gap, safe_gap, smallest_gap
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import number_text, round_down, round_up
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Indices, Mask

_SUBPIXELS = 256  # vertices snap to this grid, which tilts a triangle's depths a little


@dataclass(frozen=True, eq=False)
class _Pairs:
    """Samples at which two surfaces compete: the nearer fragment of each, and the one just behind it."""

    sample: RasterSample
    front: Indices
    back: Indices

    @property
    def distances(self) -> Floats:
        return self.sample.distance[self.front]

    @property
    def gaps(self) -> Floats:
        return self.sample.distance[self.back] - self.distances

    @property
    def typical_draws(self) -> list[int]:
        """The one or two draws of a pair from the middle."""
        middle = len(self.front) // 2
        return list(
            dict.fromkeys(
                int(self.sample.fragments.draw[fragment_indices[middle]])
                for fragment_indices in (self.front, self.back)
            )
        )

    def patch(self, among: Mask) -> "_Pairs | None":
        """Those of these pairs that form an area; None if none do."""
        chosen = np.flatnonzero(among)
        chosen = chosen[self.sample.is_in_patch(self.front[chosen])]
        return _Pairs(self.sample, self.front[chosen], self.back[chosen]) if len(chosen) else None


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    lens = evidence.camera.lens
    if not has_valid_depth_range(lens):
        return
    worst: dict[str, Finding] = {}
    for sample in evidence.samples:
        for finding in (*_in_pairs(evidence, sample, lens), *_against_clear_value(evidence, sample, lens)):
            if finding.code not in worst or (worst[finding.code].severity == "note" and finding.severity != "note"):
                worst[finding.code] = finding
    yield from sorted(worst.values(), key=lambda finding: finding.code)


def _is_tested(evidence: RasterEvidence, sample: RasterSample) -> Mask:
    """For each fragment, whether it goes through a depth test that is set up rightly."""
    funcs = evidence.camera.fitting_depth_funcs
    by_pass = np.array(
        [each.state.is_testing_depth and each.state.depth_func in funcs for each in evidence.frame.passes]
    )
    return np.asarray(sample.is_drawn & by_pass[sample.fragments.pass_index])


def _in_pairs(evidence: RasterEvidence, sample: RasterSample, lens: Lens) -> Iterator[Finding]:
    passes, fragments = evidence.frame.passes, sample.fragments
    is_surface = np.isfinite(fragments.normal_eye[:, 0])
    front, back = sample.nearest_pairs(_is_tested(evidence, sample) & is_surface)
    # The one that is drawn first must have written its depth, or the other has nothing to meet.
    writes = np.array([each.state.depth_write for each in passes])[fragments.pass_index[np.minimum(front, back)]]
    matters = writes & sample.look_different(front, back)
    pairs = _Pairs(sample, front[matters], back[matters])
    if not matters.any():
        return
    bits = passes[0].state.depth_bits
    coincide = (pairs.gaps <= _vertex_noise(pairs, lens)) & (sample.cosine(pairs.front, pairs.back) > 0.9999)
    safe, step = safe_gap(lens, bits, pairs.distances), smallest_gap(lens, bits, pairs.distances)
    # Rounding alone can only make a tie, and a tie is harmless if the nearer surface wins it.
    passes_ties = np.array([each.state.depth_func.endswith("equal") for each in passes])
    later_wins_tie = passes_ties[fragments.pass_index[np.maximum(pairs.front, pairs.back)]]
    front_wins_tie = (pairs.front > pairs.back) == later_wins_tie
    # The layers of a 2D picture get exactly the same depth, so a function that passes ties paints them in order.
    is_layered = evidence.is_flat_on[fragments.draw[pairs.front]] & evidence.is_flat_on[fragments.draw[pairs.back]]
    if coplanar := pairs.patch(coincide & ~(is_layered & later_wins_tie)):
        message = (
            f"{_who(evidence, coplanar)} lie in the same plane, so rounding picks the winner of each pixel. No near"
            " plane or buffer can help: move them apart."
        )
        objects, region = evidence.objects(coplanar.typical_draws), sample.region(coplanar.front)
        yield Finding("coplanar", "warning", message, _separation_fix(evidence, coplanar, lens), objects, region=region)
    if fighting := pairs.patch(~coincide & (pairs.gaps < np.where(front_wins_tie, safe - step, safe))):
        yield _z_fighting(evidence, fighting, lens)
    elif tied := pairs.patch(~coincide & (pairs.gaps < safe)):
        finding = _z_fighting(evidence, tied, lens)
        yield replace(finding, severity="note", message=finding.message + " For now the draw order hides it.")


def _against_clear_value(evidence: RasterEvidence, sample: RasterSample, lens: Lens) -> Iterator[Finding]:
    if evidence.clearing_pass.state.cleared_depth != evidence.camera.far_depth:
        return
    nearest = sample.nearest(_is_tested(evidence, sample))
    lost = nearest[(sample.winner[sample.fragments.sample[nearest]] < 0) & ~sample.is_hidden_by_earlier_group[nearest]]
    if not sample.is_in_patch(lost).any():
        return
    draws = sample.draws_of(lost)
    message = (
        f"With near = {number_text(lens.near)}, the depth of {evidence.names(draws)} rounds to the clear value in a"
        f" {buffer_name(evidence.group.passes[0])} buffer, so it fails the test against the empty background."
    )
    far = good_far(evidence, float(sample.distance[lost].max()))
    fix = planes_fix(evidence, max(lens.near, good_near(evidence)), max(lens.far, far))
    yield Finding("z-fighting", "error", message, fix, evidence.objects(draws), ("near",), sample.region(lost))


def _vertex_noise(pairs: _Pairs, lens: Lens) -> Floats:
    """How far float vertices and snapping move the front surface along the ray, whatever the depth buffer."""
    fragments, camera = pairs.sample.fragments, pairs.sample.group.camera
    points = fragments.point_eye[pairs.front]
    from_eye = np.linalg.norm(points, axis=1)
    rays = points / from_eye[:, None] if lens.perspective else np.array([0, 0, 1.0])
    cosine = np.abs((fragments.normal_eye[pairs.front] * rays).sum(axis=1)).clip(0.02, 1)
    pixel_size = abs(lens.top - lens.bottom) / camera.size[1] * (pairs.distances if lens.perspective else 1)
    float_error = 3e-7 * (from_eye + linalg.length(camera.view[:3, 3]))
    snap_error = pixel_size / _SUBPIXELS * np.sqrt(1 - cosine**2)
    return np.asarray((float_error + snap_error) / cosine)


def _who(evidence: RasterEvidence, pairs: _Pairs) -> str:
    draws = pairs.typical_draws
    return f"Two surfaces of {evidence.names(draws)}" if len(draws) == 1 else evidence.names(draws)


def _z_fighting(evidence: RasterEvidence, pairs: _Pairs, lens: Lens) -> Finding:
    render_pass = evidence.group.passes[0]
    bits = render_pass.state.depth_bits
    # Not the very worst pair, which is where two surfaces cross.
    bad = np.argsort(pairs.gaps / safe_gap(lens, bits, pairs.distances))[len(pairs.front) // 10]
    distance, gap = float(pairs.distances[bad]), max(float(pairs.gaps[bad]), 1e-300)
    cause = (
        f"near = {number_text(lens.near)}"
        if lens.perspective
        else f"near to far spanning {number_text(lens.far - lens.near)}"
    )
    message = (
        f"{_who(evidence, pairs)} are {number_text(gap, 2)} apart at distance {number_text(distance, 3)}, where a"
        f" {buffer_name(render_pass)} depth buffer with {cause} cannot tell apart less than"
        f" {number_text(float(safe_gap(lens, bits, distance)), 2)}."
    )

    def cures(near: float, far: float, with_bits: int) -> bool:
        return near < far and bool(safe_gap(replace(lens, near=near, far=far), with_bits, distance) < gap / 1.2)

    closest = closest_distance(evidence)
    tight_near, tight_far = max(lens.near, round_down(0.95 * closest, 2)), min(lens.far, good_far(evidence))
    near = near_plane_for_gap(lens, bits, distance, gap)
    more_bits_cure = bits == 16 and cures(lens.near, lens.far, 24)
    fix: Fix | None
    if near is not None and near <= tight_near:
        fix = planes_fix(evidence, near)
        message += f" Raise near to {number_text(near)} (nothing is closer than {number_text(closest, 2)})"
        message += ", or use 24 bits." if more_bits_cure else "."
    elif more_bits_cure:
        fix = state_fix(evidence, render_pass, "Use a 24-bit depth buffer", depth_bits=24)
    elif cures(tight_near, tight_far, max(bits, 24)):
        fix = planes_fix(evidence, tight_near, tight_far)
    else:
        fix = _separation_fix(evidence, pairs, lens)
        message += " No near plane is enough: move them apart, or use reversed z with a float buffer."
    objects, region = evidence.objects(pairs.typical_draws), pairs.sample.region(pairs.front)
    return Finding("z-fighting", "warning", message, fix, objects, ("near",), region)


def _separation_fix(evidence: RasterEvidence, pairs: _Pairs, lens: Lens) -> Fix | None:
    """A fix that lifts the smaller object, which is the poster and not the wall, towards the eye."""
    group, camera, fragments = evidence.group, evidence.camera, pairs.sample.fragments
    front, back = (fragment_indices[len(fragment_indices) // 2] for fragment_indices in (pairs.front, pairs.back))
    draw_index = min(sorted(pairs.typical_draws, reverse=True), key=lambda each: float(group.spheres.radii[each]))
    draw = group.draws[draw_index]
    if len(evidence.objects(pairs.typical_draws)) == 1:
        can_cull = draw.state.cull == "none" and not draw.mesh.is_double_sided[fragments.primitive[front]]
        if can_cull and fragments.is_front[front] != fragments.is_front[back]:  # two sides of a sheet
            return state_fix(evidence, evidence.frame.passes[draw.pass_index], "Cull back faces", cull="back")
        return None
    needed = safe_gap(lens, draw.state.depth_bits, pairs.distances) + _vertex_noise(pairs, lens)
    lift = round_up(max(4 * float(needed.max()), 1e-3 * group.spheres.radii[draw_index]))
    normal = fragments.normal_eye[front]
    away = fragments.point_eye[front] if lens.perspective else np.array([0, 0, camera.forward_z])
    direction = linalg.unit(linalg.inverse(camera.view)[:3, :3] @ (normal * -np.sign(normal @ away)))
    if not (linalg.is_finite(direction) and lift < 1e30):
        return None
    position = linalg.as_vector(draw.object.position + lift * direction, 9)
    line = f"position += normal * {number_text(lift)};  // or a depth bias"
    if draw.state.api == "opengl":
        line = "glEnable(GL_POLYGON_OFFSET_FILL); glPolygonOffset(-1, -1);  // while drawing it, or move it"
    scene = scene_with_objects(evidence, {draw.object_index: {"position": position}})
    return Fix(f"Move {evidence.names([draw_index])} out by {number_text(lift)}", scene, line)
