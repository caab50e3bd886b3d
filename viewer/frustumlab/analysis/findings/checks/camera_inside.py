"""`camera-inside`: the eye is inside a closed object that was not made to be seen from inside."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import framing_fix
from frustumlab.common.numbers import vector_text


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    sample = evidence.samples[0]
    for draw_index in np.flatnonzero(evidence.is_around_eye).tolist():
        draw = evidence.group.draws[draw_index]
        walls = sample.nearest(sample.fragments.draw == draw_index)
        culls_fronts, is_culled = draw.state.cull == "front", sample.fragments.is_culled[walls].any()
        if sample.fragments.is_front[walls].mean() > 0.5 and not culls_fronts:
            continue  # a room, wound to be seen from inside
        others_show = (sample.fragments.draw[sample.winner[sample.winner >= 0]] != draw_index).any()
        is_behind_others = any(
            group.draws and group.camera.is_perspective and group.camera.viewport == evidence.camera.viewport
            for group in evidence.frame.groups
            if group is not evidence.group
        )
        is_sky = others_show or ((culls_fronts or is_behind_others) and not is_culled)
        effect = "so only its inner sides face the camera"
        if (sample.fate[walls] == Fate.clipped).all():
            effect += ", and those are clipped"
        elif is_culled:
            effect += ", and culling removes those"
        size = evidence.group.mesh_extents[draw_index] * np.linalg.norm(draw.model[:3, :3], axis=0)
        message = f"The eye is inside {evidence.names([draw_index])}, which measures {vector_text(size, 3)}, {effect}."
        fix = framing_fix(evidence, "Move the camera outside", [draw_index])
        yield Finding(
            "camera-inside", "note" if is_sky else "warning", message, fix, evidence.objects([draw_index]), ("eye",)
        )
        return
