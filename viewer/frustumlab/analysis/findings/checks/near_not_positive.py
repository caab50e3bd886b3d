"""`near-not-positive`: a perspective near plane at or behind the eye."""

import math
from collections.abc import Iterator
from dataclasses import replace

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import (
    good_far,
    good_near,
    matrix_fix,
    planes_fix,
)
from frustumlab.camera.decode_projection import candidates
from frustumlab.common.numbers import number_text, round_down


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    lens, projection = evidence.camera.lens, evidence.camera.given_projection
    if lens is None or not lens.perspective:
        return
    near, far = lens.near, lens.far
    if projection.is_raw_matrix:
        if candidates(evidence.camera.projection) or evidence.projection_repair or evidence.gives_up_depth:
            return
        near, far = sorted((near if math.isfinite(near) else 0.0, far))  # a negative near reads as reversed z
    if not near <= 0:
        return
    new_near, new_far = (-near, -far) if far < near < 0 else (good_near(evidence), far)
    if near < 0:
        message = (
            f"Near is {number_text(near)}. Near and far are distances in front of the eye, not z coordinates,"
            " so both must be positive."
        )
    elif (height := projection.height_on_near_plane) is not None:
        message = (
            "Near is 0, so the frustum's sides, which lie on the near plane, are at the eye itself. Nothing is drawn."
        )
        new_near = round_down(height) or new_near
    else:
        message = "Near is 0, so every point gets the far plane's depth, and the depth test cannot tell anything apart."
    if not new_far > new_near:
        new_far = good_far(evidence, new_near)
    if projection.is_raw_matrix:
        mended = replace(lens, near=new_near, far=new_far, reversed_z=False).matrix()
        fix = matrix_fix(evidence, f"Set near to {number_text(new_near)}", mended, f"zNear = {number_text(new_near)};")
    else:
        fix = planes_fix(evidence, new_near, new_far)
    yield Finding("near-not-positive", "error", message, fix, places=("near", "eye"))
