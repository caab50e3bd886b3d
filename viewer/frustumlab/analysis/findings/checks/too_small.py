"""`too-small`: objects that are in view, but hardly a pixel across."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix, Severity
from frustumlab.analysis.findings.fixes import framing_fix, group_in
from frustumlab.common.numbers import number_text, vector_text

_SMALL_PIXELS = 2.5


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    group, is_in_view = evidence.group, evidence.samples[0].is_between_sides
    pixels_across = np.ptp(group.window_bounds, axis=1).max(axis=1)
    draw_indices = np.flatnonzero(is_in_view & (pixels_across <= _SMALL_PIXELS) & group.mesh_extents.any(axis=1))
    if not len(draw_indices) or min(evidence.camera.size) < 16:
        return
    first = draw_indices[0]
    message = (
        f"{evidence.names([first])} is in view, but only {number_text(pixels_across[first], 2)} pixels across:"
        f" it measures {number_text(2 * group.spheres.radii[first], 2)} and is"
        f" {number_text(group.corner_distances[first].mean(), 3)} away."
    )
    if _would_be_small_at_usual_angle(evidence, pixels_across[first]):
        message += " One possibility is that model and camera use different units, such as m and mm."
    fix = framing_fix(evidence, "Move the camera closer", [first])
    lens = group_in(evidence, fix.scene).camera.lens
    if lens is not None and not lens.perspective:  # where closer is no larger
        box = vector_text((lens.left, lens.right, lens.bottom, lens.top, lens.near, lens.far))
        fix = Fix("Fit the projection around it", fix.scene, f"projection = ortho{box};\n{fix.line}")
    severity: Severity = "warning" if len(draw_indices) == is_in_view.sum() else "note"
    yield Finding("too-small", severity, message, fix, evidence.objects(draw_indices))


def _would_be_small_at_usual_angle(evidence: RasterEvidence, pixels_across: float) -> bool:
    lens = evidence.camera.lens
    if lens is None or not lens.perspective:
        return True
    return pixels_across * max(abs(lens.top - lens.bottom), abs(lens.right - lens.left)) < 10 * _SMALL_PIXELS
