"""`projection-malformed`: a hand-written projection has a wrong, missing or misplaced term."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Severity
from frustumlab.analysis.findings.fixes import matrix_fix
from frustumlab.camera.projection_repair import DEPTH_OFFSET, DEPTH_SCALE, W_CONSTANT, W_FROM_Z
from frustumlab.camera.repairs import Repair
from frustumlab.common.numbers import number_text


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    repair = evidence.projection_repair
    if repair is None or not repair.cells or evidence.gives_up_depth:
        return
    subject = "The projection, with the view that it holds taken out," if evidence.is_product else "The projection"
    message = f"{subject} {_effect(evidence, repair)}. {repair.text}"
    if repair.cells == [W_CONSTANT] and repair.before[W_CONSTANT] == 1:
        message += " One way to get this is to start from the identity."
    fix = matrix_fix(evidence, repair.label, repair.after, repair.line)
    code = "projection-malformed" if evidence.camera.projection[3].any() else "matrix-singular"
    severity: Severity = "note" if _only_lacks_far_plane(evidence) else "error"
    yield Finding(code, severity, message, fix, places=("near", "far"))


def _only_lacks_far_plane(evidence: RasterEvidence) -> bool:
    """Whether depth runs the right way and just falls short of its range's end, which does no harm."""
    lens = evidence.camera.lens
    return lens is not None and lens.perspective and lens.far < -10 * lens.near < 0 and not evidence.is_blank


def _effect(evidence: RasterEvidence, repair: Repair) -> str:
    """What the matrix does as it stands."""
    matrix, lens = evidence.camera.projection, evidence.camera.lens
    if not matrix[3].any():
        return "has a last row of zeros, so w is always 0"
    if not matrix[2].any():
        return "has a z row of zeros, so everything gets the same depth"
    if repair.is_transposed:
        return "has its terms in the wrong places"
    if set(repair.cells) == {W_FROM_Z, W_CONSTANT} and repair.after[W_FROM_Z]:
        return "has the depth row of a perspective matrix, but its w does not grow with distance"
    if repair.cells == [W_CONSTANT] and repair.after[W_FROM_Z]:
        return (
            f"adds {number_text(matrix[W_CONSTANT])} to every w, which moves the centre of the perspective off the eye"
        )
    if np.array_equal(repair.after, -matrix):
        return "has every sign turned, so w is negative and everything is clipped"
    if repair.cells == [W_FROM_Z] and matrix[W_FROM_Z] == -repair.after[W_FROM_Z]:
        return "gives a negative w to everything that its depth row is made for"
    if lens is not None and set(repair.cells) <= {DEPTH_SCALE, DEPTH_OFFSET}:
        return "has a depth row that fits no near and far plane in front of the eye"
    return "is not shaped like one"
