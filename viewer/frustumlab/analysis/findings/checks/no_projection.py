"""`no-projection`: the projection is the identity, and the scene is larger than the cube that it keeps."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import new_perspective_fix
from frustumlab.analysis.findings.raw_matrices import has_identity_projection
from frustumlab.common.numbers import number_text


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    group = evidence.group
    if not has_identity_projection(evidence.camera) or group.models[:, 3, :3].any():
        return  # a model matrix with perspective is a whole product
    reach = np.abs(group.corners_eye).max(axis=(0, 1), initial=0)
    extent = float(reach.max())
    # Drawing straight in clip space is usual, and one triangle that fills the picture reaches to 3.
    if reach[2] > 1 or extent > 4 or (extent > 1 and evidence.is_blank):
        message = (
            "The projection is the identity, so only the cube from -1 to 1 around the eye is drawn, and the scene "
            f"reaches {number_text(extent, 3)}. One possibility is that the matrix was never set or uploaded."
        )
        yield Finding("no-projection", "error", message, new_perspective_fix(evidence), places=("sides",))
