"""`camera-degenerate`: a look-at with no direction, or with up along it."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import pose_fix
from frustumlab.camera.poses import LookAt
from frustumlab.common.numbers import vector_text
from frustumlab.editing.framing import enclosing_sphere
from frustumlab.geometry import linalg


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    pose = evidence.camera.pose
    if not isinstance(pose, LookAt) or linalg.is_finite(evidence.camera.view):
        return
    mended = pose.made_valid()
    if pose.eye == pose.target:
        cause = f"The eye and the target are both {vector_text(pose.eye)}, so there is no direction to look in"
        label = f"Move the eye to {vector_text(mended.eye)}"
        if evidence.group.draws:
            centre, radius = enclosing_sphere(evidence.group)
            if radius < linalg.length(centre - pose.eye) < 1e30:  # the eye is well placed, so it stays
                mended = pose.replace(target=linalg.as_vector(centre, 4)).made_valid()
                label = f"Look at {vector_text(mended.target)}"
    else:
        direction = vector_text(linalg.unit(np.subtract(pose.target, pose.eye)), 3)
        problem = f"is parallel to the view direction {direction}" if any(pose.up) else "has no length"
        cause = f'Up {vector_text(pose.up)} {problem}, so their cross product, "right", is zero'
        label = f"Set up to {vector_text(mended.up)}"
    message = f"{cause}. The view matrix fills with NaN, and nothing is drawn."
    yield Finding("camera-degenerate", "error", message, pose_fix(evidence, label, mended), places=("eye",))
