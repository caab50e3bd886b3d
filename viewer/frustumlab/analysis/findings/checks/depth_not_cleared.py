"""`depth-not-cleared`: a pass is tested against depths that another projection left in the buffer."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix, Severity
from frustumlab.analysis.findings.fixes import scene_with_keys
from frustumlab.common.numbers import percent
from frustumlab.geometry.image_size import overlap

_FEWEST_SAMPLES = 3


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    frame, camera, first = evidence.frame, evidence.camera, evidence.group.passes[0]
    # Under the same projection depths compare, as those of a skybox that is drawn last are meant to.
    others = [
        each
        for each in frame.passes[evidence.clearing_pass.index : first.index]
        if each.draws
        and each.state.is_writing_depth
        and overlap(each.camera.viewport, camera.viewport)
        and not (each.camera.viewport == camera.viewport and np.allclose(each.camera.projection, camera.projection))
    ]
    if not others or evidence.gives_up_depth:
        return
    for sample in evidence.samples:
        fragment_indices = sample.nearest(sample.is_drawn)
        fragment_indices = fragment_indices[sample.is_hidden_by_earlier_group[fragment_indices]]
        if len(fragment_indices) < _FEWEST_SAMPLES:
            continue
        fraction, draws = sample.fraction(fragment_indices, sample.is_drawn), sample.draws_of(fragment_indices)
        message = (
            f"The depth buffer still holds the depths of {others[-1].title}, which has"
            f" another projection or viewport. They hide {percent(fraction)} of {evidence.names(draws)}."
        )
        clear = "both" if first.clear else "depth"
        scene = scene_with_keys(evidence, {f"passes.{first.index}.clear": clear})
        fix = Fix("Clear depth before this pass", scene, "glClear(GL_DEPTH_BUFFER_BIT);")
        severity: Severity = "error" if fraction == 1 else "warning"
        yield Finding(
            "depth-not-cleared", severity, message, fix, evidence.objects(draws), region=sample.region(fragment_indices)
        )
        return
