"""`clipped-near` and `clipped-far`: that plane takes away something that would be in the picture."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix, Place, Severity
from frustumlab.analysis.findings.fixes import good_far, good_near, planes_fix
from frustumlab.common.numbers import brief, percent, round_up
from frustumlab.geometry.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class _Loss:
    """What a plane cuts away at one moment."""

    draws: Indices
    distances: Floats
    share: float  # of what would be seen
    region: tuple[float, float, float, float] | None


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    lens = evidence.camera.lens
    if lens is None or not lens.near < lens.far:
        return
    if loss := _first_loss(evidence, lens.near, outwards=-1):
        closest = float(loss.distances.min())
        # Only an orthographic camera can be made to see behind the eye.
        near = good_near(evidence) if closest > 0 else -round_up(2 * abs(closest) or 1)
        yield _finding(
            evidence, "near", lens.near, loss, f"comes as close as {brief(closest, 3)}", planes_fix(evidence, near)
        )
    if loss := _first_loss(evidence, lens.far, outwards=1):
        fix = planes_fix(evidence, far=good_far(evidence))
        yield _finding(evidence, "far", lens.far, loss, f"reaches {brief(float(loss.distances.max()), 3)}", fix)


def _first_loss(evidence: RasterEvidence, plane_distance: float, outwards: int) -> _Loss | None:
    """`outwards` is the sign of the distances beyond the plane: -1 for near, 1 for far."""
    for sample in evidence.samples:
        would_show = ~sample.fragments.is_culled & ~evidence.is_behind[sample.fragments.draw]
        rows = sample.nearest(would_show)
        rows = rows[(sample.fate[rows] == Fate.clipped) & (outwards * (sample.distance[rows] - plane_distance) > 0)]
        if len(rows):
            return _Loss(
                sample.draws_of(rows), sample.distance[rows], sample.share(rows, would_show), sample.region(rows)
            )
        if evidence.is_blank:  # what is cut off may be too small to meet a sample
            draws, distances = sample.points_between_sides
            is_lost = sample.is_between_sides & ~evidence.is_behind
            is_lost[draws[~(outwards * (distances - plane_distance) > 0)]] = False
            if is_lost.any():
                return _Loss(np.flatnonzero(is_lost), distances[is_lost[draws]], 1.0, None)
    return None


def _finding(evidence: RasterEvidence, plane: Place, distance: float, loss: _Loss, extent: str, fix: Fix) -> Finding:
    amount = "all of the picture" if loss.share == 1 else f"{percent(loss.share)} of what would be seen"
    message = f"The {plane} plane, at {brief(distance)}, cuts away {amount}: {evidence.names(loss.draws)} {extent}."
    severity: Severity = "error" if loss.share == 1 else "warning"
    return Finding(f"clipped-{plane}", severity, message, fix, evidence.objects(loss.draws), (plane,), loss.region)
