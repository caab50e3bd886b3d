"""`fov-out-of-range`: a field of view that is not between 0 and 180 degrees, or so near 180 that all is a speck."""

import math
from collections.abc import Iterator

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import projection_fix
from frustumlab.common.numbers import number_text

_WIDEST_USEFUL = 170  # degrees


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    projection = evidence.camera.given_projection
    fov = projection.given_fov_y
    if fov is None or 0 < fov < 180:
        yield from _almost_180(evidence)
        return
    message = (
        f"The field of view is {number_text(fov)}°, and must be between 0 and 180. The tangent of its half"
        f" {_tangent_of_half(fov % 360)}."
    )
    mended = -fov if 0 < -fov < 180 else 45.0
    fix = projection_fix(evidence, f"Set the fov to {number_text(mended)}°", projection.replace(fov_y=mended))
    yield Finding("fov-out-of-range", "error", message, fix, places=("sides",))


def _almost_180(evidence: RasterEvidence) -> Iterator[Finding]:
    lens, projection = evidence.camera.lens, evidence.camera.given_projection
    if lens is None or not lens.perspective or evidence.is_product:
        return
    if math.isnan(lens.fov_y) or abs(lens.fov_y) < _WIDEST_USEFUL:
        return
    shrinking = abs(lens.top - lens.bottom) / 2 / math.tan(math.radians(45 / 2))
    if not math.isfinite(shrinking):
        return
    message = (
        f"The field of view is {number_text(abs(lens.fov_y), 6)}°, so near 180 that what is ahead is"
        f" {number_text(shrinking, 2)} times smaller than at 45°."
    )
    if projection.height_on_near_plane is not None:
        height = number_text(projection.height_on_near_plane)
        message += f" The sides are {height} apart on a near plane that is only {number_text(lens.near)} away."
    narrowed = projection.widened(1 / shrinking, 6) if projection.given_fov_y is None else projection.replace(fov_y=45)
    fix = projection_fix(evidence, "Set the fov to 45°", narrowed)
    yield Finding("fov-out-of-range", "warning", message, fix, places=("sides",))


def _tangent_of_half(degrees: float) -> str:
    """The end of the sentence, for an angle within one turn."""
    if degrees == 0:
        return "is 0, and the matrix divides by it"
    if degrees == 180:
        return "is infinite, so everything shrinks to a point"
    if degrees > 180:
        return "is negative, so the picture is upside down"
    return f"is the same as for {number_text(degrees)}°"
