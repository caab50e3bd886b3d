"""`outside-view`: everything in front of the eye is off to the side."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import aim_fix
from frustumlab.common.numbers import number_text


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    draw_indices = np.flatnonzero(~evidence.is_behind & np.isfinite(evidence.group.corners_eye).all(axis=(1, 2)))
    if not len(draw_indices) or evidence.is_between_sides[draw_indices].any():
        return
    centres = evidence.group.corners_eye[draw_indices].mean(axis=1)
    centre = centres[np.hypot(centres[:, 0], centres[:, 1]).argmin()]
    x, y, _ = centre
    if abs(x) >= abs(y):
        offset = f"{number_text(abs(x), 3)} {'right' if x > 0 else 'left'} of"
    else:
        offset = f"{number_text(abs(y), 3)} {'above' if y > 0 else 'below'}"
    message = (
        f"Everything is outside the picture's sides. The nearest object is {offset} the line of sight, at a distance"
        f" of {number_text(float(evidence.camera.distance(centre)), 3)}."
    )
    yield Finding(
        "outside-view", "error", message, aim_fix(evidence, draw_indices), evidence.objects(draw_indices), ("sides",)
    )
