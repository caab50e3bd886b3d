"""`no-projection`: the projection is the identity, and the scene is larger than the cube that it keeps."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import new_perspective_fix
from frustumlab.common.numbers import brief


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera = evidence.camera
    if not camera.given_projection.is_raw_matrix or not np.allclose(camera.projection, np.eye(4)):
        return
    extent = float(np.abs(evidence.group.corners_eye).max(initial=0))
    if extent > 1:
        message = (
            "The projection is the identity, so only the cube from -1 to 1 around the eye is drawn, and the scene "
            f"reaches {brief(extent, 3)}. Was the matrix never set, or never uploaded?"
        )
        yield Finding("no-projection", "error", message, new_perspective_fix(evidence), places=("sides",))
