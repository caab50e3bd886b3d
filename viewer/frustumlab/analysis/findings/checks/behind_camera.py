"""`behind-camera`: objects that are behind the eye."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import aim_fix, framing_fix, new_perspective_fix, projection_fix
from frustumlab.camera.projections import ProjectionMatrix
from frustumlab.common.numbers import number_text


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera, draw_indices = evidence.camera, np.flatnonzero(evidence.is_behind)
    if not len(draw_indices):
        return
    distance = -float(evidence.group.corner_distances[draw_indices].mean(axis=1).max())
    verb = "is" if len(draw_indices) == 1 else "are"
    message = f"{evidence.names(draw_indices)} {verb} {number_text(distance, 3)} behind the eye."
    fix: Fix | None
    if (evidence.is_between_sides & ~evidence.is_behind).any():
        fix = framing_fix(evidence, "Frame all the objects", range(len(evidence.group.draws)))
        yield Finding("behind-camera", "note", message, fix, evidence.objects(draw_indices))
        return
    if np.array_equal(camera.projection, np.eye(4)):
        message += " With no projection, GL looks down +z, and the scene is at -z."
        fix = new_perspective_fix(evidence)
    elif camera.forward_z > 0:
        message += " The projection is left-handed and looks down +z, but the view matrix puts the scene at -z."
        mended = ProjectionMatrix.of(camera.projection * (1, 1, -1, 1))
        line = "XMMatrixPerspectiveFovRH(...)  // or glm::perspectiveRH, to match the view"
        if not camera.is_perspective:
            line = "XMMatrixOrthographicRH(...)  // or glm::orthoRH, to match the view"
        fix = projection_fix(evidence, "Make the projection right-handed", mended, line)
    else:
        message += (
            " The camera looks down -z in eye space. Besides a wrong aim, a left-handed view matrix or the camera's"
            " pose in place of its inverse could do this."
        )
        fix = aim_fix(evidence, draw_indices)
    yield Finding("behind-camera", "error", message, fix, evidence.objects(draw_indices), ("eye",))
