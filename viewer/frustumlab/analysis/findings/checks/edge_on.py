"""`too-small`, for flat objects whose plane goes through the eye, with nothing else to see."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import pose_fix
from frustumlab.editing.navigation import orbit
from frustumlab.geometry import linalg


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    draw_indices = np.flatnonzero(evidence.is_between_sides)
    if not len(draw_indices) or any(len(sample.fragments) for sample in evidence.samples):
        return
    # The corners' x, y and w span only a plane if they all land on one line of the picture.
    corners = evidence.group.corners_clip[draw_indices][..., [0, 1, 3]]
    if linalg.is_finite(corners) and (np.linalg.matrix_rank(corners, rtol=1e-9) == 2).all():
        message = f"The camera sees {evidence.names(draw_indices)} exactly edge on, so it covers no pixel."
        fix = pose_fix(evidence, "Move the camera out of its plane", orbit(evidence.group, -20, 20))
        yield Finding("too-small", "warning", message, fix, evidence.objects(draw_indices), ("eye",))
