"""`fov-out-of-range`: a field of view that is not between 0 and 180 degrees."""

from collections.abc import Iterator

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import projection_fix
from frustumlab.common.numbers import brief


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    projection = evidence.camera.given_projection
    fov = projection.given_fov_y
    if fov is None or 0 < fov < 180:
        return
    message = (
        f"The field of view is {brief(fov)}°, and must be between 0 and 180. The tangent of its half"
        f" {_tangent_of_half(fov % 360)}."
    )
    mended = -fov if 0 < -fov < 180 else 45.0
    fix = projection_fix(evidence, f"Set the fov to {brief(mended)}°", projection.replace(fov_y=mended))
    yield Finding("fov-out-of-range", "error", message, fix, places=("sides",))


def _tangent_of_half(degrees: float) -> str:
    """The end of the sentence, for an angle within one turn."""
    if degrees == 0:
        return "is 0, and the matrix divides by it"
    if degrees == 180:
        return "is infinite, so everything shrinks to a point"
    if degrees > 180:
        return "is negative, so the picture is upside down"
    return f"is the same as for {brief(degrees)}°"
