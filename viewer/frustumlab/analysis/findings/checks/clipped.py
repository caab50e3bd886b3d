"""`clipped-near` and `clipped-far`: that plane takes away something that would be in the picture."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix, Place, Severity
from frustumlab.analysis.findings.fixes import good_far, good_near, planes_fix, raised_view_fix
from frustumlab.analysis.findings.sample import RasterSample
from frustumlab.common.numbers import number_text, percent, round_up
from frustumlab.editing.navigation import up_axis
from frustumlab.geometry.arrays import Floats, Indices, Mask

_SCENERY_FRACTION, _FEWEST_IN_SCENERY = 0.02, 5


@dataclass(frozen=True, eq=False)
class _Loss:
    """What a plane cuts away at one moment."""

    draws: Indices
    distances: Floats
    fraction: float  # of what would be seen
    region: tuple[float, float, float, float] | None


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    lens = evidence.camera.lens
    if lens is None or not lens.near < lens.far:
        return
    if loss := _first_loss(evidence, lens.near, -1, np.zeros(len(evidence.group.draws), bool)):
        closest = float(loss.distances.min())
        if closest > 0:
            fix = planes_fix(evidence, good_near(evidence))
        elif lens.perspective:
            fix = raised_view_fix(evidence, "Move the camera out of the surface")
        else:  # only an orthographic camera can be made to see behind the eye
            fix = planes_fix(evidence, -round_up(2 * abs(closest) or 1))
        yield _finding(evidence, "near", lens.near, loss, f"comes as close as {number_text(closest, 3)}", fix)
    is_ground = _is_ground_running_on(evidence, lens.far)
    if loss := _first_loss(evidence, lens.far, 1, is_ground):
        fix = planes_fix(evidence, far=good_far(evidence))
        finding = _finding(
            evidence, "far", lens.far, loss, f"reaches {number_text(float(loss.distances.max()), 3)}", fix
        )
        # Where the world goes on past far, so do some of the many things that stand in it.
        others_shown = (_shown_counts(evidence.samples[0])[~is_ground] > 0).sum()
        is_scenery = is_ground.any() and loss.fraction < _SCENERY_FRACTION and others_shown >= _FEWEST_IN_SCENERY
        yield replace(finding, severity="note") if is_scenery else finding


def _shown_counts(sample: RasterSample) -> Indices:
    return sample.count_by_draw(sample.winner[sample.winner >= 0])


def _is_ground_running_on(evidence: RasterEvidence, far: float) -> Mask:
    """Whether each draw is a ground, road or corridor that runs from the foreground on past far, or a tile of one."""
    group, sample = evidence.group, evidence.samples[0]
    nearest, farthest = group.corner_distances.min(axis=1), group.corner_distances.max(axis=1)
    sizes = group.mesh_extents * np.linalg.norm(group.models[:, :3, :3], axis=1)
    shown = _shown_counts(sample)
    is_in_foreground = (shown > 0) & (nearest < far / 2) & (sizes.min(axis=1) < sizes.max(axis=1) / 4)
    is_ground = is_in_foreground & (farthest > far)
    heights = group.corners_world[..., up_axis(evidence.camera)]
    is_level = np.ptp(heights, axis=1) < sizes.max(axis=1) / 4
    if (underfoot := heights[is_in_foreground & is_level]).size:
        is_tile = is_level & (heights.min(axis=1) <= underfoot.max() + 1e-6 * far)
        is_ground |= is_tile & (farthest[is_tile].max() > far)
    lost = sample.nearest(is_ground[sample.fragments.draw] & ~sample.fragments.is_culled)
    is_mostly_shown = (sample.distance[lost] > far).sum() < len(lost) / 2
    return np.asarray(is_ground & is_mostly_shown)


def _first_loss(evidence: RasterEvidence, plane_distance: float, outwards: int, may_be_cut: Mask) -> _Loss | None:
    """`outwards` is the sign of the distances beyond the plane: -1 for near, 1 for far."""
    for sample in evidence.samples:
        would_show = ~sample.fragments.is_culled & ~evidence.is_behind[sample.fragments.draw]
        fragment_indices = sample.nearest(would_show)
        fragment_indices = fragment_indices[
            (sample.fate[fragment_indices] == Fate.clipped)
            & (outwards * (sample.distance[fragment_indices] - plane_distance) > 0)
        ]
        fragment_indices = fragment_indices[~may_be_cut[sample.fragments.draw[fragment_indices]]]
        if len(fragment_indices):
            return _Loss(
                sample.draws_of(fragment_indices),
                sample.distance[fragment_indices],
                sample.fraction(fragment_indices, would_show),
                sample.region(fragment_indices),
            )
        if evidence.is_blank:  # what is cut off may be too small to meet a sample
            draws, distances = sample.points_between_sides
            is_lost = sample.is_between_sides & ~evidence.is_behind
            is_beyond = outwards * (distances - plane_distance) > 0  # False for NaN
            is_lost[draws[~is_beyond]] = False
            if is_lost.any():
                return _Loss(np.flatnonzero(is_lost), distances[is_lost[draws]], 1.0, None)
    return None


def _finding(evidence: RasterEvidence, plane: Place, distance: float, loss: _Loss, extent: str, fix: Fix) -> Finding:
    amount = "all of the picture" if loss.fraction == 1 else f"{percent(loss.fraction)} of what would be seen"
    message = (
        f"The {plane} plane, at {number_text(distance)}, cuts away {amount}: {evidence.names(loss.draws)} {extent}."
    )
    severity: Severity = "error" if loss.fraction == 1 else "warning"
    return Finding(f"clipped-{plane}", severity, message, fix, evidence.objects(loss.draws), (plane,), loss.region)
