"""`near-far-order`: near equals far, or lies beyond it."""

from collections.abc import Iterator

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix, Severity
from frustumlab.analysis.findings.fixes import good_far, good_near, planes_fix, scene_with
from frustumlab.common.numbers import number_text


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera, lens = evidence.camera, evidence.camera.lens
    if lens is None or camera.given_projection.is_raw_matrix or lens.near < lens.far:
        return
    severity: Severity = "error"
    near, far = number_text(lens.near), number_text(lens.far)
    if lens.near == lens.far:
        message = f"Near and far are both {near}. The matrix divides by far - near, so nothing is drawn."
        fix = planes_fix(evidence, min(lens.near, good_near(evidence)), good_far(evidence, lens.near))
    elif lens.perspective and lens.far <= 0:
        message = f"Far is {far}, at or behind the eye. It is a distance, and must be more than near, {near}."
        fix = planes_fix(evidence, far=-lens.far if -lens.far > lens.near else good_far(evidence, lens.near))
    elif all(each.state.depth_func in camera.fitting_depth_funcs for each in evidence.group.passes):
        severity = "note"
        message = f"Near, {near}, lies beyond far, {far}. That reverses z, and the depth function matches it."
        swapped = camera.given_projection.with_planes(lens.far, lens.near, camera.rules)
        scene = scene_with(evidence, projection=swapped.replace(reversed_z=not lens.reversed_z))
        fix = Fix("Say so with reversed z", scene, planes_fix(evidence, lens.far, lens.near).line)
    else:
        message = f"Near, {near}, lies beyond far, {far}, so depth runs backwards and far things hide near ones."
        fix = planes_fix(evidence, lens.far, lens.near)
    yield Finding("near-far-order", severity, message, fix, places=("near", "far"))
