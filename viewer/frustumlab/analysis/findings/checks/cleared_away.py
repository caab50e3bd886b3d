"""`blank-picture`, for one group: a later pass's clear wipes all of it, and its objects are not drawn again."""

from collections.abc import Iterator

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import keep_color_fix


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    frame, group = evidence.frame, evidence.group
    if evidence.is_blank or any(sample.is_kept.any() for sample in evidence.samples):
        return
    later = frame.passes[group.passes[-1].index + 1 :]
    # A pass that only prepares another, by drawing depths or a shadow map, draws what comes again.
    if any(draw.object.passes[-1] > group.passes[-1].index for draw in group.draws):
        return
    sample = next(sample for sample in evidence.samples if (sample.winner >= 0).any())
    clearing = next(
        each
        for each in later
        if each.clear and each.clear.color and sample.grid.is_in(each.clear.box(frame.size))[sample.winner >= 0].any()
    )
    draw_indices = range(len(group.draws))
    message = (
        f"Nothing of {evidence.names(draw_indices)} is seen: the clear of {clearing.title} wipes all that was drawn."
    )
    yield Finding("blank-picture", "error", message, keep_color_fix(evidence, clearing), evidence.objects(draw_indices))
